//! A roomy place in the middle of the floor. If targets are taken from the outside towards it, no
//! parked robot closes the way to one that is still to be taken.

use crate::sim::SimRng;
use crate::worlds::robots::rules::floor::{Floor, Node};
use rand::seq::IndexedRandom;

pub const UNREACHED: u32 = u32::MAX;
/// The hub is the roomiest of this many nodes round the middle.
const CANDIDATES: usize = 60;
/// Room is counted within this many steps.
const ROOM_RADIUS: u32 = 3;

/// For each node, its distance from the hub of its part of the floor. With `rng`, the hubs are near
/// random nodes instead.
pub fn depths(floor: &Floor, targets: &[Node], mut rng: Option<&mut SimRng>) -> Vec<u32> {
    let mut is_target = vec![false; floor.nodes()];
    for target in targets {
        is_target[*target as usize] = true;
    }
    let mut depths = vec![UNREACHED; floor.nodes()];
    for &target in targets {
        if depths[target as usize] != UNREACHED {
            continue;
        }
        let part = spread(floor, target, UNREACHED, &mut depths);
        let drawn = rng.as_mut().and_then(|rng| part.choose(rng).copied());
        let middle = drawn.unwrap_or_else(|| centroid(floor, &part, &depths));
        forget(&part, &mut depths);
        let near = spread(floor, middle, UNREACHED, &mut depths);
        forget(&near, &mut depths);
        let room = |node: &&Node| {
            let around = spread(floor, **node, ROOM_RADIUS, &mut depths);
            forget(&around, &mut depths);
            around
                .iter()
                .map(|node| if is_target[*node as usize] { 1 } else { 2 })
                .sum::<u32>()
        };
        let hub = near
            .iter()
            .take(CANDIDATES)
            .rev()
            .max_by_key(room)
            .map_or(middle, |hub| *hub);
        spread(floor, hub, UNREACHED, &mut depths);
    }
    depths
}

/// Enters the distances from a node up to `radius`, and returns the nodes, nearest first.
fn spread(floor: &Floor, source: Node, radius: u32, depths: &mut [u32]) -> Vec<Node> {
    let mut reached = vec![source];
    depths[source as usize] = 0;
    let mut done = 0;
    while let Some(&node) = reached
        .get(done)
        .filter(|node| depths[**node as usize] < radius)
    {
        done += 1;
        for next in floor.neighbours(node) {
            if depths[next as usize] == UNREACHED {
                depths[next as usize] = depths[node as usize] + 1;
                reached.push(next);
            }
        }
    }
    reached
}

fn forget(nodes: &[Node], depths: &mut [u32]) {
    for node in nodes {
        depths[*node as usize] = UNREACHED;
    }
}

/// The deepest node of the search's tree that has half of the part below it.
fn centroid(floor: &Floor, part: &[Node], depths: &[u32]) -> Node {
    let mut below = std::collections::HashMap::<Node, usize>::new();
    for &node in part.iter().rev() {
        let weight = below.remove(&node).unwrap_or(0) + 1;
        let parent = floor
            .neighbours(node)
            .find(|next| depths[*next as usize] < depths[node as usize]);
        match parent.filter(|_| 2 * weight < part.len()) {
            Some(parent) => *below.entry(parent).or_default() += weight,
            None => return node,
        }
    }
    part[0]
}
