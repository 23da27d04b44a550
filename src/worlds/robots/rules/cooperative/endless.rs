//! Endless mode's planner: one joint step at a time, by PIBT. Effort adds tolls, and then sketches.

use super::costs::CostTables;
use super::guidance::Guidance;
use super::pibt::Pibt;
use super::sketch::{Sketch, Traffic};
use super::tolls;
use crate::jobs::JobControl;
use crate::sim::SimRng;
use crate::worlds::robots::rules::floor::{Floor, Node, Obstacle};
use std::sync::Arc;

/// The cost tables may take this much. Beyond it there are no tolls.
const MAX_COST_BYTES: usize = 128 << 20;
/// The least effort at which robots sketch ahead. With less work, sketches do harm.
const SKETCHING_EFFORT: u32 = 5;
/// Nodes a robot and tick, for each level of effort from there on.
const SKETCHING_WORK: u64 = 40;
/// The rounds in which tolls are found, and those that each level of effort adds.
const MIN_ROUNDS: usize = 24;
const ROUNDS_AN_EFFORT: usize = 8;
/// In the order of turns, being a step nearer counts as much as having waited this long.
const TICKS_FOR_A_STEP: i64 = 4;
/// In the times that it takes to cross the floor.
const CROSSINGS_TO_BE_LATE: u64 = 2;
/// One that leads for long without arriving holds everybody up, so it goes to the back.
const CROSSINGS_IN_THE_LEAD: u64 = 16;

/// All that a step follows from.
pub struct StepProblem {
    pub floor: Arc<Floor>,
    pub places: Vec<Node>,
    pub targets: Vec<Node>,
    /// For each robot, the ticks since it got its target.
    pub waited: Vec<u64>,
    /// From the step before.
    pub sketches: Vec<Sketch>,
    pub effort: u32,
    /// Whether the distances that are left are wanted.
    pub measures: bool,
    pub rng: SimRng,
}

/// Only a cache: its tables follow from floor, effort and targets.
pub struct Memory {
    pibt: Pibt,
    guidance: Option<Guidance>,
    effort: u32,
}

pub struct Stepped {
    pub places: Vec<Node>,
    pub obstacles: Vec<Option<Obstacle>>,
    pub sketches: Vec<Sketch>,
    /// The steps that each robot had left before this one, if they were asked for.
    pub distances: Vec<u32>,
    pub memory: Memory,
}

impl Memory {
    fn new(problem: &StepProblem, control: &JobControl) -> Self {
        let StepProblem { floor, effort, .. } = problem;
        let robots = problem.places.len();
        let mut pibt = Pibt::new(floor.clone(), problem.targets.clone(), problem.rng.clone());
        pibt.swap_only_in_dead_ends();
        if *effort > 0 && robots * CostTables::bytes_a_robot(floor) <= MAX_COST_BYTES {
            let rounds = MIN_ROUNDS + ROUNDS_AN_EFFORT * *effort as usize;
            pibt.costs = Some(CostTables::new(tolls::fares(
                floor, robots, rounds, control,
            )));
        }
        let sketches =
            *effort >= SKETCHING_EFFORT && pibt.costs.is_some() && robots <= Traffic::MAX_ROBOTS;
        Self {
            pibt,
            guidance: sketches.then(|| Guidance::new(floor, false)),
            effort: *effort,
        }
    }

    pub fn sketches_ahead(&self) -> bool {
        self.guidance.is_some()
    }

    pub fn serves(&self, problem: &StepProblem) -> bool {
        Arc::ptr_eq(&self.pibt.floor, &problem.floor)
            && self.pibt.targets.len() == problem.targets.len()
            && self.effort == problem.effort
    }
}

/// `known` has to serve the problem.
pub fn step(mut problem: StepProblem, known: Option<Memory>, control: &JobControl) -> Stepped {
    let obstacles = problem
        .floor
        .obstacles(&problem.places, &problem.targets, false);
    // One who cannot get home keeps where it is, and makes way.
    for robot in (0..obstacles.len()).filter(|robot| obstacles[*robot].is_some()) {
        problem.targets[robot] = problem.places[robot];
    }
    let mut memory = known.unwrap_or_else(|| Memory::new(&problem, control));
    let mut order = priorities(&problem, &obstacles);
    let StepProblem {
        floor,
        places,
        targets,
        mut sketches,
        effort,
        measures,
        rng,
        ..
    } = problem;
    let Memory { pibt, guidance, .. } = &mut memory;
    pibt.rng = rng;
    pibt.retarget(targets, control);

    if let (Some(guidance), Some(costs)) = (guidance, &pibt.costs)
        && !control.is_cancelled()
    {
        let allowance =
            places.len() as u64 * SKETCHING_WORK * u64::from(effort + 1 - SKETCHING_EFFORT);
        guidance.sketches = sketches;
        pibt.hints = guidance.hints(
            &floor,
            costs,
            (&places, &pibt.targets),
            allowance,
            &mut pibt.rng,
        );
        sketches = std::mem::take(&mut guidance.sketches);
    } else {
        sketches = Vec::new();
    }

    let mut tries = (0..places.len().min(16)).filter_map(|turn| {
        // If nobody can move, the hints are dropped and another robot gets to go first.
        if turn > 0 {
            pibt.hints.clear();
            order.rotate_left(1);
        }
        pibt.step(&places, &order, &[])
            .filter(|next| *next != places)
    });
    let next = tries.next().unwrap_or_else(|| places.clone());
    let measured = places.iter().enumerate().filter(|_| measures);
    let distances = measured
        .map(|(robot, place)| pibt.distances.walk(&floor, robot, *place))
        .collect();
    Stepped {
        places: next,
        obstacles,
        sketches,
        distances,
        memory,
    }
}

/// Who is nearly there goes first, and who has been under way for long.
fn priorities(problem: &StepProblem, obstacles: &[Option<Obstacle>]) -> Vec<u32> {
    let floor = &problem.floor;
    let crossing = (floor.size.width + floor.size.height) as u64;
    let mut order: Vec<u32> = (0..problem.places.len() as u32).collect();
    order.sort_by_cached_key(|robot| {
        let robot = *robot as usize;
        let waited = problem.waited[robot] % (CROSSINGS_IN_THE_LEAD * crossing);
        // Two that push each other to and fro would take the lead in turn, so for the late ones nearness no longer counts.
        let left = if waited > CROSSINGS_TO_BE_LATE * crossing {
            0
        } else {
            floor.beeline(
                floor.cell(problem.places[robot]),
                floor.cell(problem.targets[robot]),
            )
        };
        (
            obstacles[robot].is_some(),
            TICKS_FOR_A_STEP * i64::from(left) - waited as i64,
        )
    });
    order
}
