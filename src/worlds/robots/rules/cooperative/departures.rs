//! Which way each robot may leave its target in a search backwards in time.
//!
//! Two robots that leave their targets towards each other, with no fork in between, are stuck for
//! good: neither may step back. So each such stretch of corridor goes to one of the two.

use super::parking::NOBODY;
use crate::worlds::robots::rules::floor::{Floor, Node, opposite, ways};

/// A bit for each direction.
#[derive(Clone, Copy)]
pub struct Exits {
    /// From there the robot can reach its start.
    pub usable: u8,
    pub shortest: u8,
}

/// For each robot, the directions that it may take. None is left for one that has to give way to a
/// neighbour for good, or that had none.
pub fn allot(floor: &Floor, targets: &[Node], exits: &[Exits]) -> Vec<u8> {
    let mut owners = vec![NOBODY; floor.nodes()];
    let mut allowed: Vec<u8> = exits.iter().map(|exits| exits.usable).collect();
    for (robot, target) in targets
        .iter()
        .enumerate()
        .filter(|(robot, _)| allowed[*robot] != 0)
    {
        owners[*target as usize] = robot as u32;
    }
    let mut is_decided = vec![false; targets.len()];
    // Those without a choice are taken first.
    let mut pending: Vec<usize> = (0..targets.len()).rev().collect();
    pending.sort_by_key(|robot| allowed[*robot].is_power_of_two());
    while let Some(robot) = pending.pop() {
        if std::mem::replace(&mut is_decided[robot], true) {
            continue;
        }
        let best = ways(allowed[robot] & exits[robot].shortest)
            .chain(ways(allowed[robot]))
            .next();
        for way in ways(allowed[robot]) {
            let Some((other, back)) = facing(floor, &owners, targets[robot], way) else {
                continue;
            };
            if Some(way) == best {
                allowed[other] &= !(1 << back);
                pending.extend(allowed[other].is_power_of_two().then_some(other));
            } else if allowed[other] >> back & 1 == 1 {
                allowed[robot] &= !(1 << way);
            }
        }
    }
    allowed
}

/// The robot whose target comes before any fork, and the direction that leads back from there.
fn facing(floor: &Floor, owners: &[u32], target: Node, mut way: usize) -> Option<(usize, usize)> {
    let mut node = target;
    loop {
        node = floor.beside(node, way);
        if owners[node as usize] != NOBODY {
            let is_open_floor = floor.exits(target).count_ones() > 2
                && floor.exits(node).count_ones() > 2
                && floor.beside(target, way) == node;
            return (node != target && !is_open_floor)
                .then_some((owners[node as usize] as usize, opposite(way)));
        }
        let onward = floor.exits(node) & !(1 << opposite(way));
        way = ways(onward).next().filter(|_| onward.is_power_of_two())?;
    }
}
