//! The strategy `cooperative`: one plan for all robots, or in endless mode one joint step at a
//! time.

mod distances;
mod guidance;
mod lacam;
mod parking;
mod pibt;
mod refine;
mod solver;
pub mod timetable;

use super::floor::{Node, Obstacle, PresentFloor};
use super::params::{EFFORT, ENDLESS, Strategy, parks, strategy};
use super::pieces::{Journey, Robot};
use crate::jobs::JobControl;
use crate::sim::{
    Cell, Clock, Intent, Params, PlanTask, Roster, Saved, Seed, Step, Stream, TickGate, TickReport,
    Workload, share_of,
};
use crate::text::{Text, text};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use lacam::Finding;
use pibt::Pibt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Nodes that the search for a better plan may expand at effort 1.
const LEAST_ALLOWANCE: u64 = 4000;
const ALLOWANCE_GROWTH: u64 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Status {
    #[default]
    Missing,
    Searched(Finding),
    TooLarge,
}

#[derive(Resource, Clone, Default)]
pub(super) struct Plan {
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
    /// Why the plan does not bring all home who could get there.
    pub fn failure(&self) -> Option<Text> {
        match self.status {
            Status::Missing | Status::Searched(Finding::Solved) => None,
            Status::Searched(Finding::Impossible) => Some(text!(
                "The search has tried everything: the robots cannot all get past each other.",
                "Die Suche hat alles probiert: Die Roboter kommen nicht alle aneinander vorbei."
            )),
            Status::Searched(Finding::GaveUp) => Some(text!(
                "The search gave up before it found a plan for all.",
                "Die Suche hat aufgegeben, bevor sie einen Plan für alle fand."
            )),
            Status::TooLarge => Some(text!(
                "So many robots on so large a field need too much memory to plan together. Choose the strategy sidestep.",
                "So viele Roboter auf so großem Gelände brauchen zu viel Speicher für einen gemeinsamen Plan. Wähle die Strategie Ausweichen."
            )),
        }
    }

    /// The cells that a robot will be on, tick by tick, until it stays.
    pub fn route(&self, world: &World, robot: Entity, mut cell: Cell) -> Vec<Cell> {
        let roster = world.resource::<Roster>();
        let Some(index) = roster.entities().position(|other| other == robot) else {
            return Vec::new();
        };
        let mut steps: Vec<Step> = self
            .steps
            .iter()
            .skip(self.taken + index)
            .step_by(roster.count())
            .copied()
            .collect();
        while steps.pop_if(|step| *step == Step::STAY).is_some() {}
        let walk = |step: Step| {
            cell = cell + step;
            cell
        };
        steps.into_iter().map(walk).collect()
    }
}

/// A new plan, and what keeps each robot from its target.
pub(super) struct Planned(Plan, Vec<Option<Obstacle>>);

/// Endless mode's step for each robot, and the working memory to make the next one with.
pub(super) struct Stepped(Vec<(Step, Option<Obstacle>)>, Pibt);

/// Only a cache: its tables follow from floor and targets.
#[derive(Resource, Default)]
pub(super) struct PibtCache(Option<Pibt>);

/// What both sorts of planning start from.
#[derive(SystemParam)]
pub(super) struct Situation<'w, 's> {
    params: Res<'w, Params>,
    seed: Res<'w, Seed>,
    clock: Res<'w, Clock>,
    roster: Res<'w, Roster>,
    floor: PresentFloor<'w>,
    robots: Query<'w, 's, (&'static Cell, &'static Robot, &'static Journey)>,
}

impl Situation<'_, '_> {
    fn problem(&mut self) -> (Workload, solver::Problem) {
        let floor = self.floor.get();
        let robots = self.robots.iter_many(self.roster.entities());
        let (starts, targets): (Vec<Node>, _) = robots
            .map(|(cell, robot, _)| (floor.node(*cell), floor.node(robot.target)))
            .unzip();
        let rng = self.seed.rng(Stream::Brain(0), self.clock.beat);
        let effort = self.params.number(&EFFORT).checked_sub(1);
        let allowance = effort.map_or(0, |steps| LEAST_ALLOWANCE * ALLOWANCE_GROWTH.pow(steps));
        let is_light = self.params.flag(&ENDLESS) && starts.len() * floor.nodes() < 5_000_000;
        let workload = if is_light {
            Workload::Light
        } else {
            Workload::Heavy
        };
        (
            workload,
            solver::Problem {
                floor,
                starts,
                targets,
                parks: parks(&self.params),
                allowance,
                rng,
            },
        )
    }

    fn sent_at(&self) -> Vec<u64> {
        self.robots
            .iter_many(self.roster.entities())
            .map(|(.., journey)| journey.sent_at)
            .collect()
    }
}

pub(super) fn think(
    known: Res<Plan>,
    mut situation: Situation,
    mut cache: ResMut<PibtCache>,
    mut whole_plan: ResMut<PlanTask<Planned>>,
    mut one_step: ResMut<PlanTask<Stepped>>,
    mut gate: ResMut<TickGate>,
) {
    if strategy(&situation.params) != Strategy::Cooperative || known.status != Status::Missing {
        return;
    }
    if situation.params.flag(&ENDLESS)
        && solver::fits_in_memory(&situation.floor.get(), situation.roster.count())
    {
        one_step.pursue(&mut gate, || {
            let (workload, problem) = situation.problem();
            let sent_at = situation.sent_at();
            let pibt = cache.0.take();
            (workload, move |_: &JobControl| {
                step(problem, &sent_at, pibt)
            })
        });
    } else {
        whole_plan.pursue(&mut gate, || {
            let (workload, problem) = situation.problem();
            (workload, move |control: &JobControl| plan(problem, control))
        });
    }
}

pub(super) fn forget_plan(mut plan: ResMut<Plan>) {
    *plan = Plan::default();
}

fn plan(problem: solver::Problem, control: &JobControl) -> Planned {
    let floor = problem.floor.clone();
    let robots = problem.starts.len();
    if !solver::fits_in_memory(&floor, robots) {
        return Planned(
            Plan {
                status: Status::TooLarge,
                ..default()
            },
            Vec::new(),
        );
    }
    let solver::Solution {
        paths,
        obstacles,
        finding,
    } = solver::solve(problem, control);
    let mut steps =
        vec![Step::STAY; robots * paths.iter().map(|path| path.len() - 1).max().unwrap_or(0)];
    for (robot, path) in paths.iter().enumerate() {
        for (tick, ends) in path.windows(2).enumerate() {
            steps[tick * robots + robot] = floor.step(ends[0], ends[1]);
        }
    }
    // A tick in which all wait would end the run.
    let moving = steps
        .chunks(robots)
        .filter(|tick| tick.iter().any(|step| *step != Step::STAY));
    Planned(
        Plan {
            status: Status::Searched(finding),
            steps: moving.collect::<Vec<_>>().concat().into(),
            taken: 0,
        },
        obstacles,
    )
}

/// One step of PIBT, in which the robot that has been under way the longest goes first.
fn step(
    solver::Problem {
        floor,
        starts,
        mut targets,
        rng,
        ..
    }: solver::Problem,
    sent_at: &[u64],
    known: Option<Pibt>,
) -> Stepped {
    let obstacles = floor.obstacles(&starts, &targets, false);
    for robot in (0..starts.len()).filter(|robot| obstacles[*robot].is_some()) {
        targets[robot] = starts[robot];
    }
    let mut pibt = match known
        .filter(|pibt| Arc::ptr_eq(&pibt.floor, &floor) && pibt.targets.len() == targets.len())
    {
        Some(mut pibt) => {
            pibt.retarget(targets);
            pibt.rng = rng;
            pibt
        }
        None => Pibt::new(floor.clone(), targets, rng),
    };
    let mut order: Vec<u32> = (0..starts.len() as u32).collect();
    order.sort_by_key(|robot| {
        (
            obstacles[*robot as usize].is_some(),
            sent_at[*robot as usize],
        )
    });
    let mut tries = (0..starts.len().min(16)).filter_map(|turn| {
        // If nobody can move, another robot gets to go first.
        order.rotate_left(turn.min(1));
        pibt.step(&starts, &order, &[])
            .filter(|next| *next != starts)
    });
    let next = tries.next().unwrap_or_else(|| starts.clone());
    Stepped(
        starts
            .iter()
            .zip(next)
            .map(|(from, to)| floor.step(*from, to))
            .zip(obstacles)
            .collect(),
        pibt,
    )
}

type Followers<'w, 's> = Query<'w, 's, (&'static mut Journey, &'static mut Intent)>;

pub(super) fn follow_plan(
    mut task: ResMut<PlanTask<Planned>>,
    roster: Res<Roster>,
    mut plan: ResMut<Plan>,
    mut report: ResMut<TickReport>,
    mut robots: Followers,
) {
    let mut obstacles = Vec::new();
    if let Some(planned) = task.take() {
        *plan = planned.0;
        obstacles = planned.1;
        report.costly = true;
    }
    if plan.status == Status::Missing {
        return;
    }
    let mut steps = plan.steps[plan.taken..].iter();
    let mut obstacles = obstacles.into_iter();
    let mut followers = robots.iter_many_mut(roster.entities());
    while let Some((mut journey, mut intent)) = followers.fetch_next() {
        *intent = Intent::step(steps.next().copied().unwrap_or(Step::STAY));
        if let Some(obstacle) = obstacles.next() {
            journey.obstacle = obstacle;
        }
    }
    plan.taken = (plan.taken + roster.count()).min(plan.steps.len());
}

pub(super) fn take_endless_step(
    mut task: ResMut<PlanTask<Stepped>>,
    mut cache: ResMut<PibtCache>,
    roster: Res<Roster>,
    mut robots: Followers,
) {
    let Some(Stepped(steps, pibt)) = task.take() else {
        return;
    };
    cache.0 = Some(pibt);
    for (robot, (step, obstacle)) in roster.entities().zip(steps) {
        if let Ok((mut journey, mut intent)) = robots.get_mut(robot) {
            journey.obstacle = obstacle;
            *intent = Intent::step(step);
        }
    }
}
