//! From starts and targets to a path for every robot: a first plan, then better ones as far as the
//! effort goes.

use super::distances::Distances;
use super::first_plan::{self, Budget, FirstPlan};
use super::guidance::Guidance;
use super::lacam::{self, Finding, Guide, Limits};
use super::pibt::Pibt;
use super::problem::{Instance, Path, Problem, cost};
use super::refine::refine;
use super::remedy::{self, Remedy};
use crate::jobs::JobControl;
use crate::sim::SimRng;
use crate::worlds::robots::rules::floor::{Floor, Obstacle};

/// The distance tables may take this much.
const MAX_TABLE_BYTES: usize = 2 << 30;
/// A node of the neighbourhood search takes about this many times as long as one of the guidance.
const REFINING_COST: u64 = 2;
/// It takes one time more for every so many steps of the plan, as the reservations outgrows the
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
    let (instance, mut pibt) = Instance::new(problem, &obstacles, control);
    let FirstPlan {
        mut paths,
        finding,
        is_slack,
    } = first_plan::find(&instance, &mut pibt, Budget::full(&instance), control);

    let remedy = (finding != Finding::Solved)
        .then(|| remedy::find(problem, control))
        .flatten();

    pibt.rng = rng;
    if is_slack {
        refine(
            &instance,
            &mut pibt,
            &mut paths,
            TIGHTENING_ALLOWANCE,
            control,
        );
    }
    if finding == Finding::Solved && effort > 0 {
        improve(
            &instance,
            &mut pibt,
            &mut paths,
            MIN_ALLOWANCE * ALLOWANCE_GROWTH.pow(effort - 1),
            control,
        );
    }
    let mut in_order = vec![Path::new(); paths.len()];
    for (robot, path) in instance.numbers.iter().zip(paths) {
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
    instance: &Instance,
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
    let thousands = (instance.starts.len() as u64 / 1000).clamp(1, MAX_THOUSANDS);
    let spent = guide(instance, pibt, paths, allowance * thousands, control) / thousands;
    pibt.forget_parked_robots();
    let nodes = allowance.saturating_sub(spent) / (REFINING_COST + cost(paths) / CACHED_STEPS);
    refine(instance, pibt, paths, nodes, control);
}

/// Searches again with local guidance, and keeps the better plan. Returns the work done.
fn guide(
    instance: &Instance,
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
    pibt.distances.complete(&instance.floor);
    let mut guidance = Guidance::new(&instance.floor, true);
    let guide = Guide {
        guidance: &mut guidance,
        allowance,
        work_a_step,
    };
    let limits = Limits {
        patience: GUIDED_STEPS_IN_VAIN * instance.starts.len() as u64,
        allowance: u64::MAX,
    };
    let (guided, finding) = lacam::search(instance, pibt, Some(guide), limits, control);

    pibt.hints.clear();
    if finding == Finding::Solved && cost(&guided) < cost(paths) {
        *paths = guided;
    }
    guidance.work()
}
