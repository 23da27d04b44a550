//! The plan for all robots, as part of the state.

use super::lacam::Finding;
use super::problem::Problem;
use super::remedy::Remedy;
use super::solver;
use crate::jobs::JobControl;
use crate::sim::{Cell, Saved, SimRng, Step, share_of};
use crate::text::{Text, text};
use crate::worlds::robots::rules::floor::Obstacle;
use bevy::prelude::*;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Status {
    #[default]
    Missing,
    Searched(Finding, Option<Remedy>),
    TooLarge,
}

#[derive(Resource, Clone, Default)]
pub struct Plan {
    status: Status,
    /// Tick after tick, a step for each robot in the roster's order.
    steps: Arc<[Step]>,
    /// How many of them have been taken.
    taken: usize,
}

impl Hash for Plan {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.status, &self.steps[self.taken..]).hash(hasher);
    }
}

impl Saved for Plan {
    fn heap_bytes(&self) -> usize {
        share_of(&self.steps, size_of_val(&self.steps[..]))
    }
}

impl Plan {
    pub fn is_missing(&self) -> bool {
        self.status == Status::Missing
    }

    /// The steps of the next tick; none after the end.
    pub fn take_tick(&mut self, robots: usize) -> &[Step] {
        let first = self.taken;
        self.taken = (first + robots).min(self.steps.len());
        &self.steps[first..self.taken]
    }

    /// The cells that a robot will be on, tick by tick, until it stays.
    pub fn route(&self, robot: usize, robots: usize, mut cell: Cell) -> Vec<Cell> {
        let mut steps: Vec<Step> = self
            .steps
            .iter()
            .skip(self.taken + robot)
            .step_by(robots)
            .copied()
            .collect();
        while steps.pop_if(|step| *step == Step::STAY).is_some() {}
        let walk = |step: Step| {
            cell = cell + step;
            cell
        };
        steps.into_iter().map(walk).collect()
    }

    /// Why the plan does not bring all home who could get there, and what would help.
    pub fn failure(&self) -> Option<Text> {
        let (cause, remedy) = match self.status {
            Status::Missing | Status::Searched(Finding::Solved, _) => return None,
            Status::Searched(Finding::Impossible, remedy) => (
                text!(
                    "The search has tried everything: the robots cannot all get past each other.",
                    "Die Suche hat alles probiert: Die Roboter kommen nicht alle aneinander vorbei."
                ),
                remedy,
            ),
            Status::Searched(Finding::GaveUp, remedy) => (
                text!(
                    "The search found no plan for all, so as many as it can go home.",
                    "Die Suche fand keinen Plan für alle, darum fahren möglichst viele ins Ziel."
                ),
                remedy,
            ),
            Status::TooLarge => {
                return Some(text!(
                    "So many robots on so large a field need too much memory to plan together. Choose the strategy sidestep.",
                    "So viele Roboter auf so großem Gelände brauchen zu viel Speicher für einen gemeinsamen Plan. Wähle die Strategie Ausweichen."
                ));
            }
        };
        Some(cause.join(" ", advice(remedy)))
    }
}

fn advice(remedy: Option<Remedy>) -> Text {
    match remedy {
        Some(Remedy::MakingWay) => text!(
            "From the start, it is solved if robots at home make way (`parked=yield`).",
            "Von Anfang an geht es auf, wenn Roboter im Ziel Platz machen (`parked=yield`)."
        ),
        Some(Remedy::Diagonals) => text!(
            "From the start, it is solved with diagonal steps (`diagonal=true`).",
            "Von Anfang an geht es mit schrägen Schritten auf (`diagonal=true`)."
        ),
        Some(Remedy::Both) => text!(
            "From the start, it is solved with diagonal steps, if robots at home make way (`diagonal=true`, `parked=yield`).",
            "Von Anfang an geht es mit schrägen Schritten auf, wenn Roboter im Ziel Platz machen (`diagonal=true`, `parked=yield`)."
        ),
        None => text!(
            "Try fewer robots (`robots`) or wider passages (`passage`).",
            "Versuche weniger Roboter (`robots`) oder breitere Durchgänge (`passage`)."
        ),
    }
}

pub struct Planned {
    pub plan: Plan,
    /// What keeps each robot from its target.
    pub obstacles: Vec<Option<Obstacle>>,
}

pub fn make(problem: &Problem, effort: u32, rng: SimRng, control: &JobControl) -> Planned {
    let floor = &problem.floor;
    let robots = problem.starts.len();
    if !solver::fits_in_memory(floor, robots) {
        let plan = Plan {
            status: Status::TooLarge,
            ..default()
        };
        return Planned {
            plan,
            obstacles: Vec::new(),
        };
    }
    let solver::Solution {
        paths,
        obstacles,
        finding,
        remedy,
    } = solver::solve(problem, effort, rng, control);
    let ticks = paths.iter().map(|path| path.len() - 1).max().unwrap_or(0);
    let mut steps = vec![Step::STAY; robots * ticks];
    for (robot, path) in paths.into_iter().enumerate() {
        for (tick, ends) in path.windows(2).enumerate() {
            steps[tick * robots + robot] = floor.step(ends[0], ends[1]);
        }
    }
    // A tick in which all wait would end the run.
    let moving = steps
        .chunks(robots)
        .filter(|tick| tick.iter().any(|step| *step != Step::STAY));
    let plan = Plan {
        status: Status::Searched(finding, remedy),
        steps: moving.collect::<Vec<_>>().concat().into(),
        taken: 0,
    };
    Planned { plan, obstacles }
}
