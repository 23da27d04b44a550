//! The strategy `cooperative`: one plan for all robots, or in endless mode one joint step at a time.

mod backwards;
mod compass;
mod costs;
mod departures;
mod distances;
mod endless;
mod first_plan;
mod guidance;
mod hub;
mod lacam;
mod outside_in;
mod overlap;
mod parking;
mod pibt;
mod plan;
mod prioritised;
pub mod problem;
mod ranking;
mod refine;
mod remedy;
mod reservations;
mod shunting;
mod sketch;
mod solver;
#[cfg(test)]
mod tests;
mod tolls;

use super::floor::{Floor, Node};
use super::floor_cache::PresentFloor;
use super::jams::is_time_to_look;
use super::params::{EFFORT, ENDLESS, PASS_THROUGH, Strategy, parks, strategy};
use super::pieces::{Journey, Robot};
use crate::jobs::JobControl;
use crate::sim::{
    Cell, Clock, Intent, Params, PlanTask, Roster, Saved, Seed, Settle, SimRng, SnapshotAppExt,
    Step, Stream, TickGate, TickReport, Workload, share_of,
};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use endless::{Memory, StepProblem, Stepped};
pub(super) use plan::Plan;
use plan::Planned;
use problem::Problem;
use sketch::Sketch;
use std::collections::HashSet;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((PlanTask::<Planned>::plugin, PlanTask::<Stepped>::plugin))
        .init_resource::<EndlessCache>()
        .init_state_resource::<Plan>()
        .init_state_resource::<Sketches>()
        .add_systems(Settle, forget_plans);
}

/// Up to this many robots times nodes, a step without sketches is made on the spot.
const LIGHT_STEP: usize = 5_000_000;

/// What the robots of endless mode have in mind, in the roster's order.
#[derive(Resource, Clone, Default, Hash)]
pub(super) struct Sketches(Arc<[Sketch]>);

impl Saved for Sketches {
    fn heap_bytes(&self) -> usize {
        share_of(&self.0, size_of_val(&self.0[..]))
    }
}

#[derive(Resource, Default)]
pub(super) struct EndlessCache(Option<Memory>);

/// The cells that a robot means to be on, tick by tick.
pub(super) fn route(world: &World, robot: Entity, cell: Cell) -> Vec<Cell> {
    let roster = world.resource::<Roster>();
    let Some(index) = roster.entities().position(|other| other == robot) else {
        return Vec::new();
    };
    let Some(sketch) = world.resource::<Sketches>().0.get(index) else {
        return world.resource::<Plan>().route(index, roster.count(), cell);
    };
    let floor = Floor::of(world);
    let mut cells = sketch.moves(&floor).map(|(.., to)| floor.cell(to));
    if cells.next() == Some(cell) {
        cells.collect()
    } else {
        Vec::new()
    }
}

/// What both sorts of planning start from.
#[derive(SystemParam)]
pub(super) struct Situation<'w, 's> {
    params: Res<'w, Params>,
    seed: Res<'w, Seed>,
    clock: Res<'w, Clock>,
    roster: Res<'w, Roster>,
    sketches: Res<'w, Sketches>,
    floor: PresentFloor<'w>,
    robots: Query<'w, 's, (&'static Cell, &'static Robot, &'static Journey)>,
}

impl Situation<'_, '_> {
    fn problem(&mut self) -> Problem {
        let floor = self.floor.get();
        let robots = self.robots.iter_many(self.roster.entities());
        let (starts, targets): (Vec<Node>, _) = robots
            .map(|(cell, robot, _)| (floor.node(*cell), floor.node(robot.target)))
            .unzip();
        Problem {
            floor,
            starts,
            targets,
            parks: parks(&self.params),
        }
    }

    fn step_problem(&mut self) -> StepProblem {
        let Problem {
            floor,
            starts,
            targets,
            ..
        } = self.problem();
        let journeys = self.robots.iter_many(self.roster.entities());
        StepProblem {
            floor,
            places: starts,
            targets,
            waited: journeys
                .map(|(.., journey)| self.clock.tick.saturating_sub(journey.sent_at))
                .collect(),
            sketches: self.sketches.0.to_vec(),
            effort: self.params.number(&EFFORT),
            measures: is_time_to_look(&self.clock),
            rng: self.rng(),
        }
    }

    fn rng(&self) -> SimRng {
        self.seed.rng(Stream::Brain(0), self.clock.beat)
    }

    /// No planner can start from there.
    fn has_shared_cell(&self) -> bool {
        let mut cells = HashSet::new();
        self.params.flag(&PASS_THROUGH) && !self.robots.iter().all(|(cell, ..)| cells.insert(*cell))
    }
}

pub(super) fn think(
    known: Res<Plan>,
    mut situation: Situation,
    mut cache: ResMut<EndlessCache>,
    mut whole_plan: ResMut<PlanTask<Planned>>,
    mut one_step: ResMut<PlanTask<Stepped>>,
    mut gate: ResMut<TickGate>,
) {
    if strategy(&situation.params) != Strategy::Cooperative
        || !known.is_missing()
        || situation.has_shared_cell()
    {
        return;
    }
    if situation.params.flag(&ENDLESS)
        && solver::fits_in_memory(&situation.floor.get(), situation.roster.count())
    {
        one_step.pursue(&mut gate, || {
            let problem = situation.step_problem();
            let memory = cache.0.take().filter(|memory| memory.serves(&problem));
            let is_light = memory
                .as_ref()
                .is_some_and(|memory| !memory.sketches_ahead())
                && problem.places.len() * problem.floor.nodes() < LIGHT_STEP;
            let workload = if is_light {
                Workload::Light
            } else {
                Workload::Heavy
            };
            (workload, move |control: &JobControl| {
                endless::step(problem, memory, control)
            })
        });
    } else {
        whole_plan.pursue(&mut gate, || {
            let problem = situation.problem();
            let effort = situation.params.number(&EFFORT);
            let rng = situation.rng();
            (Workload::Heavy, move |control: &JobControl| {
                plan::make(&problem, effort, rng, control)
            })
        });
    }
}

fn forget_plans(mut plan: ResMut<Plan>, mut sketches: ResMut<Sketches>) {
    *plan = Plan::default();
    *sketches = Sketches::default();
}

type Followers<'w, 's> = Query<'w, 's, (&'static Cell, &'static mut Journey, &'static mut Intent)>;

pub(super) fn follow_plan(
    mut task: ResMut<PlanTask<Planned>>,
    roster: Res<Roster>,
    mut plan: ResMut<Plan>,
    mut report: ResMut<TickReport>,
    mut robots: Followers,
) {
    let mut obstacles = Vec::new();
    if let Some(planned) = task.take() {
        *plan = planned.plan;
        obstacles = planned.obstacles;
        report.costly = true;
    }
    if plan.is_missing() {
        return;
    }
    let mut steps = plan.take_tick(roster.count()).iter();
    let mut obstacles = obstacles.into_iter();
    let mut followers = robots.iter_many_mut(roster.entities());
    while let Some((_, mut journey, mut intent)) = followers.fetch_next() {
        *intent = Intent::step(steps.next().copied().unwrap_or(Step::STAY));
        if let Some(obstacle) = obstacles.next() {
            journey.obstacle = obstacle;
        }
    }
}

pub(super) fn take_endless_step(
    mut task: ResMut<PlanTask<Stepped>>,
    mut cache: ResMut<EndlessCache>,
    mut sketches: ResMut<Sketches>,
    mut floor: PresentFloor,
    clock: Res<Clock>,
    roster: Res<Roster>,
    mut robots: Followers,
) {
    let Some(stepped) = task.take() else {
        return;
    };
    let floor = floor.get();
    for (index, robot) in roster.entities().enumerate() {
        if let Ok((cell, mut journey, mut intent)) = robots.get_mut(robot) {
            *intent = Intent::step(floor.step(floor.node(*cell), stepped.places[index]));
            journey.obstacle = stepped.obstacles[index];
            if let Some(steps_left) = stepped.distances.get(index) {
                journey.headway.note(*steps_left, clock.tick);
            }
        }
    }
    cache.0 = Some(stepped.memory);
    sketches.0 = stepped.sketches.into();
}
