//! From starts and targets to a path for every robot: a first plan, then better ones as far as the
//! effort goes.

use super::distances::Distances;
use super::first_plan::{self, Budget, FirstPlan};
use super::guidance::Guidance;
use super::lacam::{self, Finding, Guide, Limits};
use super::parking::Parking;
use super::pibt::Pibt;
use super::refine::refine;
use super::remedy::{self, Remedy};
use crate::jobs::JobControl;
use crate::sim::SimRng;
use crate::worlds::robots::rules::floor::{Floor, Node, Obstacle};
use rand::SeedableRng;
use std::sync::Arc;

/// The distance tables may take this much.
const MAX_TABLE_BYTES: usize = 2 << 30;
/// A node of the neighbourhood search takes about this many times as long as one of the guidance.
const REFINING_COST: u64 = 2;
/// It takes one time more for every so many steps of the plan, as the timetable outgrows the
/// processor's cache.
const CACHED_STEPS: u64 = 600_000;
/// Guidance needs at least about this much work for each step of the plan.
const MIN_GUIDING_WORK: u64 = 25;
/// More than this is better spent on the neighbourhood search.
const MAX_GUIDING_WORK: u64 = 300;
const GUIDED_STEPS_IN_VAIN: u64 = 3000;
const MAX_THOUSANDS: u64 = 10;
/// Nodes that the searches for a better plan may expand at effort 1.
const MIN_ALLOWANCE: u64 = 4000;
const ALLOWANCE_GROWTH: u64 = 3;
/// Nodes spent on a slack first plan, whatever the effort.
const TIGHTENING_ALLOWANCE: u64 = 500_000;

/// A node for each tick, up to the one from which the robot stays.
pub type Path = Vec<Node>;

pub fn cost(paths: &[Path]) -> u64 {
    paths.iter().map(|path| path.len() as u64 - 1).sum()
}

#[derive(Clone)]
pub struct Problem {
    pub floor: Arc<Floor>,
    pub starts: Vec<Node>,
    pub targets: Vec<Node>,
    /// A robot on its target stays there.
    pub parks: bool,
}

impl Problem {
    pub fn obstacles(&self) -> Vec<Option<Obstacle>> {
        self.floor
            .obstacles(&self.starts, &self.targets, self.parks)
    }
}

/// A problem as the searches take it. Robots are numbered by priority: the longest trip first.
#[derive(Clone)]
pub struct Task {
    pub floor: Arc<Floor>,
    pub starts: Vec<Node>,
    /// One who cannot get home has its start as a stand-in: it keeps near there, and makes way.
    pub targets: Vec<Node>,
    pub parks: bool,
    /// For each robot, whether its target is its real one.
    pub is_bound: Vec<bool>,
    pub shortest: Vec<u32>,
    /// For each robot, its number in the problem.
    pub numbers: Vec<usize>,
}

impl Task {
    pub fn new(
        problem: &Problem,
        obstacles: &[Option<Obstacle>],
        control: &JobControl,
    ) -> (Self, Pibt) {
        let Problem {
            floor,
            starts,
            targets,
            parks,
        } = problem;
        let robots = 0..starts.len();
        let target = |robot: usize| {
            if obstacles[robot].is_some() {
                starts[robot]
            } else {
                targets[robot]
            }
        };
        let mut pibt = Pibt::new(
            floor.clone(),
            robots.clone().map(target).collect(),
            SimRng::seed_from_u64(0),
        );
        let shortest = pibt.distances.measure(floor, starts, control);
        let mut numbers: Vec<usize> = robots.collect();
        numbers.sort_by_key(|robot| std::cmp::Reverse(shortest[*robot]));
        pibt.renumber(&numbers);
        let task = Self {
            floor: floor.clone(),
            starts: numbers.iter().map(|robot| starts[*robot]).collect(),
            targets: pibt.targets.clone(),
            parks: *parks,
            is_bound: numbers
                .iter()
                .map(|robot| obstacles[*robot].is_none())
                .collect(),
            shortest: numbers.iter().map(|robot| shortest[*robot]).collect(),
            numbers,
        };
        pibt.parking = parks.then(|| Parking::new(floor, &task.targets, task.is_bound.clone()));
        (task, pibt)
    }

    /// Whether it has a target to go to, or to come back to.
    pub fn is_movable(&self, robot: usize) -> bool {
        self.is_bound[robot] && !(self.parks && self.starts[robot] == self.targets[robot])
    }

    pub fn parked_from_the_start(&self) -> impl Iterator<Item = Node> {
        let robots = (0..self.starts.len())
            .filter(|robot| self.is_bound[*robot] && !self.is_movable(*robot));
        robots.map(|robot| self.starts[robot])
    }

    /// How many of those that can get home are not.
    pub fn away(&self, places: &[Node]) -> usize {
        let robots = places.iter().zip(&self.targets).zip(&self.is_bound);
        robots
            .filter(|((place, target), is_bound)| (place != target) & **is_bound)
            .count()
    }

    pub fn away_after(&self, paths: &[Path]) -> usize {
        let ends: Vec<Node> = paths
            .iter()
            .filter_map(|path| path.last().copied())
            .collect();
        self.away(&ends)
    }
}

pub struct Solution {
    pub paths: Vec<Path>,
    /// For each robot, what keeps it from its target whatever the others do.
    pub obstacles: Vec<Option<Obstacle>>,
    pub finding: Finding,
    /// Where there is no plan for all.
    pub remedy: Option<Remedy>,
}

pub fn fits_in_memory(floor: &Floor, robots: usize) -> bool {
    robots * Distances::bytes_a_robot(floor) <= MAX_TABLE_BYTES
}

/// Only the searches for a better plan draw from `rng`.
pub fn solve(problem: &Problem, effort: u32, rng: SimRng, control: &JobControl) -> Solution {
    let obstacles = problem.obstacles();
    let (task, mut pibt) = Task::new(problem, &obstacles, control);
    let FirstPlan {
        mut paths,
        finding,
        is_slack,
    } = first_plan::find(&task, &mut pibt, Budget::full(&task), control);

    let remedy = (finding != Finding::Solved)
        .then(|| remedy::find(problem, control))
        .flatten();

    pibt.rng = rng;
    if is_slack {
        refine(&task, &mut pibt, &mut paths, TIGHTENING_ALLOWANCE, control);
    }
    if finding == Finding::Solved && effort > 0 {
        improve(
            &task,
            &mut pibt,
            &mut paths,
            MIN_ALLOWANCE * ALLOWANCE_GROWTH.pow(effort - 1),
            control,
        );
    }
    let mut in_order = vec![Path::new(); paths.len()];
    for (robot, path) in task.numbers.iter().zip(paths) {
        in_order[*robot] = path;
    }
    Solution {
        paths: in_order,
        obstacles,
        finding,
        remedy,
    }
}

/// The searches may expand `allowance` nodes.
fn improve(
    task: &Task,
    pibt: &mut Pibt,
    paths: &mut Vec<Path>,
    allowance: u64,
    control: &JobControl,
) {
    // Setting them up costs about as much as the plan is long.
    if allowance <= 4 * cost(paths) {
        return;
    }
    // Guidance only helps if it lasts to the end, so a crowd gets as much for each robot as a thousand do.
    let thousands = (task.starts.len() as u64 / 1000).clamp(1, MAX_THOUSANDS);
    let spent = guide(task, pibt, paths, allowance * thousands, control) / thousands;
    pibt.forget_parked_robots();
    let nodes = allowance.saturating_sub(spent) / (REFINING_COST + cost(paths) / CACHED_STEPS);
    refine(task, pibt, paths, nodes, control);
}

/// Searches again with local guidance, and keeps the better plan. Returns the work done.
fn guide(
    task: &Task,
    pibt: &mut Pibt,
    paths: &mut Vec<Path>,
    allowance: u64,
    control: &JobControl,
) -> u64 {
    let work_a_step = (allowance * 3 / 4 / cost(paths).max(1)).min(MAX_GUIDING_WORK);
    if work_a_step < MIN_GUIDING_WORK {
        return 0;
    }
    pibt.forget_parked_robots();
    pibt.distances.complete(&task.floor);
    let mut guidance = Guidance::new(&task.floor, true);
    let guide = Guide {
        guidance: &mut guidance,
        allowance,
        work_a_step,
    };
    let limits = Limits {
        patience: GUIDED_STEPS_IN_VAIN * task.starts.len() as u64,
        allowance: u64::MAX,
    };
    let (guided, finding) = lacam::search(task, pibt, Some(guide), limits, control);

    pibt.hints.clear();
    if finding == Finding::Solved && cost(&guided) < cost(paths) {
        *paths = guided;
    }
    guidance.work()
}
