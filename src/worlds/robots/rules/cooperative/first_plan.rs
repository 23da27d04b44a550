//! Any plan for all, by one method after another. No seed has a say in it, so what one seed solves,
//! every seed solves.

use super::lacam::{self, Finding, Limits};
use super::pibt::Pibt;
use super::problem::{Instance, Path};
use super::{backwards, outside_in, overlap, prioritised};
use crate::jobs::JobControl;

/// Robots times ticks. A longer plan takes too much memory, and is cut off.
const MAX_PLAN_STEPS: usize = 50_000_000;

/// What each method may spend. What a smaller budget solves, a larger one solves too.
#[derive(Clone, Copy)]
pub struct Budget {
    forwards: Limits,
    /// In nodes.
    prioritised: u64,
    backwards: Limits,
    /// In nodes.
    one_at_a_time: u64,
}

impl Budget {
    /// About three seconds in all, and more for a crowd whose plain trips are more than that.
    pub fn full(instance: &Instance) -> Self {
        Self::in_quarters(instance, 4)
    }

    /// For trying whether other rules would do.
    pub fn brief(instance: &Instance) -> Self {
        Self::in_quarters(instance, 1)
    }

    fn in_quarters(instance: &Instance, quarters: u64) -> Self {
        let robots = instance.starts.len() as u64;
        let longest = u64::from(instance.shortest.iter().copied().max().unwrap_or(0));
        let limits = |patience: u64, allowance: u64| Limits {
            patience: (patience + 1000 * robots) / 4 * quarters,
            allowance: (allowance + robots * longest.min(robots) * 3) / 4 * quarters,
        };
        Self {
            forwards: limits(1_000_000, 8_000_000),
            prioritised: 125_000 * quarters,
            backwards: limits(1_000_000, 8_000_000),
            one_at_a_time: 12_000_000 * quarters,
        }
    }
}

pub struct FirstPlan {
    pub paths: Vec<Path>,
    pub finding: Finding,
    /// Its robots wait much longer than they have to.
    pub is_slack: bool,
}

/// If no method finds a plan for all, it is the one that brings most robots home.
pub fn find(
    instance: &Instance,
    pibt: &mut Pibt,
    budget: Budget,
    control: &JobControl,
) -> FirstPlan {
    let (paths, finding) = lacam::search(instance, pibt, None, budget.forwards, control);
    let mut best = FirstPlan {
        paths,
        finding,
        is_slack: false,
    };
    let is_open = |best: &FirstPlan| best.finding != Finding::Solved && !control.is_cancelled();
    if is_open(&best) {
        pibt.forget_parked_robots();

        if let Some(paths) = prioritised::plan(instance, pibt, budget.prioritised, control) {
            return FirstPlan {
                paths,
                finding: Finding::Solved,
                is_slack: false,
            };
        }
    }
    if is_open(&best)
        && instance.parks
        && let Some(paths) = backwards::plan(instance, budget.backwards, control)
    {
        best.take_if_better(instance, paths);
    }
    if is_open(&best) {
        let moves = outside_in::plan(instance, budget.one_at_a_time, control);
        let last_tick = MAX_PLAN_STEPS / instance.starts.len();
        best.take_if_better(
            instance,
            overlap::paths(&instance.floor, &instance.starts, &moves, last_tick),
        );
    }
    best
}

impl FirstPlan {
    fn take_if_better(&mut self, instance: &Instance, paths: Vec<Path>) {
        let away = instance.away_after(&paths);
        if away < instance.away_after(&self.paths) {
            self.paths = paths;
            self.is_slack = true;
        }
        if away == 0 {
            self.finding = Finding::Solved;
        }
    }
}
