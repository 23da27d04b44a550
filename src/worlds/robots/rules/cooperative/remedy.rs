//! Which change of the rules lets all robots get home, found by trying it.

use super::first_plan::{self, Budget};
use super::lacam::Finding;
use super::problem::{Instance, Problem};
use crate::jobs::{JobControl, in_parallel};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Remedy {
    MakingWay,
    Diagonals,
    Both,
}

pub fn find(problem: &Problem, control: &JobControl) -> Option<Remedy> {
    let may_add_diagonals = !problem.floor.diagonal;
    let single = [
        (Remedy::MakingWay, problem.parks),
        (Remedy::Diagonals, may_add_diagonals),
    ];
    let single = single
        .into_iter()
        .filter_map(|(remedy, applies)| applies.then_some(remedy));
    let tried = |remedy: Remedy| helps(remedy, problem, control).then_some(remedy);
    let found = in_parallel(single, tried).into_iter().flatten().next();
    found.or_else(|| {
        (problem.parks && may_add_diagonals)
            .then_some(Remedy::Both)
            .and_then(tried)
    })
}

fn helps(remedy: Remedy, problem: &Problem, control: &JobControl) -> bool {
    let mut eased = problem.clone();
    if remedy != Remedy::Diagonals {
        eased.parks = false;
    }
    if remedy != Remedy::MakingWay {
        eased.floor = Arc::new(problem.floor.with_diagonals());
    }
    let (instance, mut pibt) = Instance::new(&eased, &eased.obstacles(), control);
    first_plan::find(&instance, &mut pibt, Budget::brief(&instance), control).finding
        == Finding::Solved
}
