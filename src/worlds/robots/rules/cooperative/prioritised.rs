//! Prioritised planning: each robot gets a whole path, round those of the robots before it.

use super::hub;
use super::pibt::Pibt;
use super::solver::{Path, Task};
use super::timetable::Timetable;
use crate::jobs::JobControl;
use std::cmp::Reverse;

/// The most that the timetable can rank.
const LATEST_TICK: u32 = (1 << 20) - 1;

/// The remotest targets are taken first, so that nobody parks in the way to one. A robot that finds
/// no way goes first next time. It expands about `allowance` nodes.
pub fn plan(
    task: &Task,
    pibt: &mut Pibt,
    allowance: u64,
    control: &JobControl,
) -> Option<Vec<Path>> {
    let robots = 0..task.starts.len();
    let rest = |robot: usize| {
        if task.is_movable(robot) {
            Path::new()
        } else {
            vec![task.starts[robot]]
        }
    };
    let resting: Vec<Path> = robots.clone().map(rest).collect();
    let mut order: Vec<usize> = robots.filter(|robot| task.is_movable(*robot)).collect();

    let depths = hub::depths(&task.floor, &task.targets, None);
    order.sort_by_key(|robot| Reverse(depths[task.targets[*robot] as usize]));
    let mut work = 0;
    while work < allowance {
        let mut paths = resting.clone();
        let mut timetable = Timetable::new(task.floor.nodes(), &resting);
        let failed = order.iter().position(|&robot| {
            if work + timetable.work >= allowance || control.is_cancelled() {
                return true;
            }
            let start = (task.starts[robot], task.shortest[robot]);
            paths[robot] = timetable
                .route(pibt, robot, start, LATEST_TICK)
                .unwrap_or_default();
            timetable.book(robot as u32, &paths[robot]);
            paths[robot].is_empty()
        });
        let Some(failed) = failed else {
            return Some(paths);
        };
        order[..=failed].rotate_right(1);
        work += timetable.work + task.floor.nodes() as u64;
    }
    None
}
