//! Turns moves that follow one another into paths that run at the same time.

use super::problem::Path;
use super::shunting::Move;
use crate::worlds::robots::rules::floor::{Floor, Node};

/// Each move is made as early as the order of the visitors on each node allows. The plan ends after
/// `last_tick`, wherever the robots are.
pub fn paths(floor: &Floor, starts: &[Node], moves: &[Move], last_tick: usize) -> Vec<Path> {
    let mut paths: Vec<Path> = starts.iter().map(|start| vec![*start]).collect();
    let mut moved_at = vec![0; starts.len()];
    let mut left_at = vec![0; floor.nodes()];
    // By its top left node, the tick of the last diagonal step through a square of four.
    let mut crossed_at = vec![0; floor.nodes()];
    for Move { robot, from, to } in without_idle_trips(floor, starts, moves) {
        let mut tick = left_at[to as usize].max(moved_at[robot as usize] + 1);
        if let Some((one, other)) = floor.flanks(from, to) {
            let crossed_at = &mut crossed_at[from.min(to).min(one).min(other) as usize];
            tick = tick.max(*crossed_at + 1);
            *crossed_at = tick;
        }
        moved_at[robot as usize] = tick;
        left_at[from as usize] = tick;
        if tick <= last_tick {
            paths[robot as usize].resize(tick, from);
            paths[robot as usize].push(to);
        }
    }
    paths
}

/// A robot that comes back to a node which nobody has needed in between might as well have stayed.
fn without_idle_trips(floor: &Floor, starts: &[Node], moves: &[Move]) -> Vec<Move> {
    let mut is_kept = vec![true; moves.len()];
    // The numbers of the moves that have left each node, and of those that each robot has made.
    let mut departures: Vec<Vec<u32>> = vec![Vec::new(); floor.nodes()];
    let mut made: Vec<Vec<u32>> = vec![Vec::new(); starts.len()];
    for (step, number) in moves.iter().zip(0..) {
        let own = &mut made[step.robot as usize];
        own.push(number);
        departures[step.from as usize].push(number);
        let earlier = &mut departures[step.to as usize];
        while earlier
            .pop_if(|earlier| !is_kept[*earlier as usize])
            .is_some()
        {}
        if let Some(&left) = earlier
            .last()
            .filter(|left| moves[**left as usize].robot == step.robot)
        {
            while let Some(idle) = own.pop_if(|number| *number >= left) {
                is_kept[idle as usize] = false;
            }
        }
    }
    moves
        .iter()
        .zip(is_kept)
        .filter(|(_, is_kept)| *is_kept)
        .map(|(step, _)| *step)
        .collect()
}
