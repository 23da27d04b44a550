//! Tolls on going against the traffic, from which lanes and one-way aisles arise by themselves
//! (after the traffic flow guidance of Chen et al. 2024).
//!
//! Random trips take their cheapest ways, those ways raise the tolls, and so on for some rounds.
//! The result follows from the floor and the number of robots alone.

use super::compass::STEP;
use super::costs::{CostSearch, Fares};
use crate::jobs::JobControl;
use crate::sim::SimRng;
use crate::worlds::robots::rules::floor::{Floor, Node, ways};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const TARGETS_A_ROUND: usize = 8;
const TRIPS_A_TARGET: usize = 32;
/// How often the flows are replaced over all rounds.
const RENEWALS: f32 = 2.5;
/// The toll for each robot that passes a node, and for each that comes the other way.
const CROWDING_RATE: f32 = 0.1;
const RATE_IN_THE_OPEN: f32 = 0.3;
const RATE_WITH_DIAGONALS: f32 = 0.1;
const RATE_IN_A_GAP: f32 = 1.0;

/// For each node and direction, how many of the robots have that step in their present trip.
type Flows = Vec<[f32; 8]>;

pub fn fares(floor: &Floor, robots: usize, rounds: usize, control: &JobControl) -> Fares {
    let open: Vec<Node> = (0..floor.nodes() as Node)
        .filter(|node| floor.is_open(*node))
        .collect();
    let mut rng = SimRng::seed_from_u64(0);
    let mut search = CostSearch::new(floor);
    let mut flows: Flows = vec![[0.0; 8]; floor.nodes()];
    let mut fares: Fares = vec![[STEP as u8; 8]; floor.nodes()];
    // The share of the flows that a round replaces.
    let renewal = RENEWALS / rounds as f32;
    let weight = renewal * robots as f32 / (TARGETS_A_ROUND * TRIPS_A_TARGET) as f32;
    for _ in (0..rounds).take_while(|_| !control.is_cancelled()) {
        for flow in flows.as_flattened_mut() {
            *flow *= 1.0 - renewal;
        }
        for _ in 0..TARGETS_A_ROUND {
            let Some(&target) = open.choose(&mut rng) else {
                break;
            };
            search.fill(floor, &fares, target);
            for _ in 0..TRIPS_A_TARGET {
                let mut node = open[rng.random_range(0..open.len() as u32) as usize];
                let turn = rng.random_range(0..8u32) as usize;
                while let Some(way) = search.best_way(floor, &fares, node, turn) {
                    flows[node as usize][way] += weight;
                    node = floor.beside(node, way);
                }
            }
        }
        for &node in &open {
            fares[node as usize] = fares_onto(floor, node, &flows[node as usize]);
        }
    }
    fares
}

/// `leaving` is the flow out of the node.
fn fares_onto(floor: &Floor, node: Node, leaving: &[f32; 8]) -> [u8; 8] {
    let crowding = CROWDING_RATE * leaving.iter().sum::<f32>();
    let is_open = |node: Node, way: usize| floor.is_open(floor.beside(node, way % 8));
    let is_gap = |way: usize| !is_open(node, way) && !is_open(node, way + 4);
    let rate = match (is_gap(0) || is_gap(2), floor.diagonal) {
        (true, _) => RATE_IN_A_GAP,
        (false, false) => RATE_IN_THE_OPEN,
        (false, true) => RATE_WITH_DIAGONALS,
    };
    let mut fares = [STEP as u8; 8];
    for from in ways(floor.exits(node)) {
        let oncoming = leaving[from] + (leaving[(from + 1) % 8] + leaving[(from + 7) % 8]) / 2.0;
        fares[from] = (f32::from(STEP) + crowding + rate * oncoming) as u8;
    }
    fares
}
