//! Prioritised planning: each robot gets a whole path, round those of the robots before it.

use super::hub;
use super::pibt::Pibt;
use super::problem::{Instance, Path};
use super::reservations::Reservations;
use crate::jobs::JobControl;
use std::cmp::Reverse;

/// The most that the reservations can rank.
const LATEST_TICK: u32 = (1 << 20) - 1;

/// The remotest targets are taken first, so that nobody parks in the way to one. A robot that finds
/// no way goes first next time. It expands about `allowance` nodes.
pub fn plan(
    instance: &Instance,
    pibt: &mut Pibt,
    allowance: u64,
    control: &JobControl,
) -> Option<Vec<Path>> {
    let robots = 0..instance.starts.len();
    let rest = |robot: usize| {
        if instance.is_movable(robot) {
            Path::new()
        } else {
            vec![instance.starts[robot]]
        }
    };
    let resting: Vec<Path> = robots.clone().map(rest).collect();
    let mut order: Vec<usize> = robots.filter(|robot| instance.is_movable(*robot)).collect();

    let depths = hub::depths(&instance.floor, &instance.targets, None);
    order.sort_by_key(|robot| Reverse(depths[instance.targets[*robot] as usize]));
    let mut work = 0;
    while work < allowance {
        let mut paths = resting.clone();
        let mut reservations = Reservations::new(instance.floor.nodes(), &resting);
        let failed = order.iter().position(|&robot| {
            if work + reservations.work >= allowance || control.is_cancelled() {
                return true;
            }
            let start = (instance.starts[robot], instance.shortest[robot]);
            paths[robot] = reservations
                .route(pibt, robot, start, LATEST_TICK)
                .unwrap_or_default();
            reservations.book(robot as u32, &paths[robot]);
            paths[robot].is_empty()
        });
        let Some(failed) = failed else {
            return Some(paths);
        };
        order[..=failed].rotate_right(1);
        work += reservations.work + instance.floor.nodes() as u64;
    }
    None
}
