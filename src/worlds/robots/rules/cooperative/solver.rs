//! From starts and targets to a path for every robot: a first plan by LaCAM, then better ones as
//! far as the effort goes.

use super::distances::Distances;
use super::guidance::Guidance;
use super::lacam;
use super::lacam::Finding;
use super::parking::Parking;
use super::pibt::Pibt;
use super::refine::refine;
use super::timetable::Timetable;
use crate::jobs::JobControl;
use crate::sim::SimRng;
use crate::worlds::robots::rules::floor::{Floor, Node, Obstacle};
use std::sync::Arc;

/// The distance tables may take this much.
const MAX_TABLE_BYTES: usize = 2 << 30;

/// A node of the neighbourhood search takes about this many times as long as one of the guidance.
const REFINING_COST: u64 = 2;
/// It takes one time more for every so many steps of the plan, as the timetable outgrows the
/// processor's cache.
const CACHED_STEPS: u64 = 600_000;
/// Guidance needs at least about this much work for each step of the plan.
const GUIDING_COST: u64 = 30;

/// Robot-steps without progress before other ways are tried, and before the search gives up.
const FIRST_PATIENCE: u64 = 1_000_000;
const PATIENCE: u64 = 30_000_000;
/// Nodes that prioritised planning may expand.
const ORDERING_ALLOWANCE: u64 = 10_000_000;
/// The most that the timetable can rank.
const LATEST_TICK: u32 = (1 << 20) - 1;

/// A node for each tick, up to the one from which the robot stays.
pub type Path = Vec<Node>;

pub fn cost(paths: &[Path]) -> u64 {
    paths.iter().map(|path| path.len() as u64 - 1).sum()
}

pub struct Problem {
    pub floor: Arc<Floor>,
    pub starts: Vec<Node>,
    pub targets: Vec<Node>,
    /// A robot on its target stays there.
    pub parks: bool,
    /// Nodes that the searches for a better plan may expand.
    pub allowance: u64,
    pub rng: SimRng,
}

pub struct Solution {
    pub paths: Vec<Path>,
    /// For each robot, what keeps it from its target whatever the others do.
    pub obstacles: Vec<Option<Obstacle>>,
    pub finding: Finding,
}

pub fn fits_in_memory(floor: &Floor, robots: usize) -> bool {
    robots * Distances::bytes_a_robot(floor) <= MAX_TABLE_BYTES
}

pub fn solve(problem: Problem, control: &JobControl) -> Solution {
    let Problem {
        floor,
        starts,
        targets,
        parks,
        allowance,
        rng,
    } = problem;
    let obstacles = floor.obstacles(&starts, &targets, parks);
    // One who cannot get home keeps near its start, and makes way.
    let targets: Vec<Node> = (0..starts.len())
        .map(|robot| {
            if obstacles[robot].is_some() {
                starts[robot]
            } else {
                targets[robot]
            }
        })
        .collect();
    let mut pibt = Pibt::new(floor, targets, rng);
    let mut shortest = vec![0; starts.len()];
    for (robot, start) in starts
        .iter()
        .enumerate()
        .take_while(|_| !control.is_cancelled())
    {
        shortest[robot] = pibt.distances.measure(robot, *start).unwrap_or(0);
    }

    // From here on robots are numbered by priority: the longest trip first.
    let mut ranked: Vec<usize> = (0..starts.len()).collect();
    ranked.sort_by_key(|robot| std::cmp::Reverse(shortest[*robot]));
    pibt.renumber(&ranked);
    let starts: Vec<Node> = ranked.iter().map(|robot| starts[*robot]).collect();
    let bound: Vec<bool> = ranked
        .iter()
        .map(|robot| obstacles[*robot].is_none())
        .collect();
    pibt.parking = parks.then(|| Parking::new(&pibt.floor, &pibt.targets, bound.clone()));
    let is_movable = |rank: usize| bound[rank] && !(parks && starts[rank] == pibt.targets[rank]);
    let shortest: Vec<_> = ranked
        .iter()
        .enumerate()
        .map(|(rank, robot)| is_movable(rank).then_some(shortest[*robot]))
        .collect();
    let (mut paths, finding) = first_plan(&mut pibt, &starts, &bound, &shortest, control);

    // Setting up the search for a better plan costs about as much as the plan is long.
    if finding == Finding::Solved && allowance > 4 * cost(&paths) {
        let spent = guide(&mut pibt, &mut paths, &bound, allowance, control);
        pibt.forget_parked_robots();
        let nodes = allowance.saturating_sub(spent) / (REFINING_COST + cost(&paths) / CACHED_STEPS);
        refine(&mut pibt, &mut paths, &shortest, nodes, control);
    }
    let mut in_order = vec![Path::new(); paths.len()];
    for (robot, path) in ranked.into_iter().zip(paths) {
        in_order[robot] = path;
    }
    Solution {
        paths: in_order,
        obstacles,
        finding,
    }
}

fn first_plan(
    pibt: &mut Pibt,
    starts: &[Node],
    bound: &[bool],
    shortest: &[Option<u32>],
    control: &JobControl,
) -> (Vec<Path>, Finding) {
    let (paths, finding) = lacam::search(
        pibt,
        starts,
        bound,
        None,
        FIRST_PATIENCE + 1000 * starts.len() as u64,
        control,
    );
    if finding != Finding::GaveUp || control.is_cancelled() {
        return (paths, finding);
    }
    // Parked robots narrow the ways, which a search that goes step by step notices too late. Whole
    // paths do better there.
    pibt.forget_parked_robots();
    if let Some(paths) = one_after_another(pibt, starts, shortest, control) {
        return (paths, Finding::Solved);
    }
    let (second, finding) = lacam::search(pibt, starts, bound, None, PATIENCE, control);
    let home = |paths: &[Path]| {
        paths
            .iter()
            .zip(&pibt.targets)
            .filter(|(path, target)| path.last() == Some(target))
            .count()
    };
    (
        if finding == Finding::Solved || home(&second) > home(&paths) {
            second
        } else {
            paths
        },
        finding,
    )
}

/// Prioritised planning: each robot goes round those before it, and one that finds no way goes
/// first next time.
fn one_after_another(
    pibt: &mut Pibt,
    starts: &[Node],
    shortest: &[Option<u32>],
    control: &JobControl,
) -> Option<Vec<Path>> {
    let resting: Vec<Path> = starts
        .iter()
        .zip(shortest)
        .map(|(start, shortest)| {
            if shortest.is_some() {
                Path::new()
            } else {
                vec![*start]
            }
        })
        .collect();
    let mut order: Vec<(usize, u32)> = shortest
        .iter()
        .enumerate()
        .filter_map(|(robot, shortest)| Some((robot, (*shortest)?)))
        .collect();
    let mut work = 0;
    while work < ORDERING_ALLOWANCE {
        let mut paths = resting.clone();
        let mut timetable = Timetable::new(pibt.floor.nodes(), &resting);
        let failed = order.iter().position(|&(robot, distance)| {
            let goes_on = work + timetable.work < ORDERING_ALLOWANCE && !control.is_cancelled();
            paths[robot] = goes_on
                .then(|| timetable.route(pibt, robot, (starts[robot], distance), LATEST_TICK))
                .flatten()
                .unwrap_or_default();
            timetable.book(robot as u32, &paths[robot]);
            paths[robot].is_empty()
        });
        let Some(failed) = failed else {
            return Some(paths);
        };
        order[..=failed].rotate_right(1);
        work += timetable.work + pibt.floor.nodes() as u64;
    }
    None
}

/// Searches again with local guidance, and keeps the better plan. Returns the work done.
fn guide(
    pibt: &mut Pibt,
    paths: &mut Vec<Path>,
    bound: &[bool],
    allowance: u64,
    control: &JobControl,
) -> u64 {
    if allowance < GUIDING_COST * cost(paths) {
        return 0;
    }
    let starts: Vec<Node> = paths.iter().map(|path| path[0]).collect();
    let mut guidance = Guidance::new(pibt, allowance * 3 / 4);
    let (guided, finding) =
        lacam::search(pibt, &starts, bound, Some(&mut guidance), PATIENCE, control);
    pibt.hints.clear();
    if finding == Finding::Solved && cost(&guided) < cost(paths) {
        *paths = guided;
    }
    guidance.work
}
