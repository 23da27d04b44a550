//! The cheapest way to a target where steps carry tolls.

use super::compass::{Compass, Detours, STEP};
use super::distances::Slopes;
use crate::jobs::{JobControl, all_cores, in_parallel};
use crate::worlds::robots::rules::floor::{Floor, Node, opposite, ways};

/// For each node and direction, what it costs to step onto the node from there.
pub type Fares = Vec<[u8; 8]>;

const UNREACHED: u32 = u32::MAX;

/// Dijkstra's search, with a bucket for each cost that a step can add.
pub struct CostSearch {
    pub costs: Vec<u32>,
    buckets: Vec<Vec<Node>>,
}

impl CostSearch {
    pub fn new(floor: &Floor) -> Self {
        Self {
            costs: vec![UNREACHED; floor.nodes()],
            buckets: vec![Vec::new(); 256],
        }
    }

    pub fn fill(&mut self, floor: &Floor, fares: &Fares, target: Node) {
        self.costs.fill(UNREACHED);
        self.costs[target as usize] = 0;
        self.buckets[0].push(target);
        let mut waiting = 1;
        let mut cost = 0;
        while waiting > 0 {
            while let Some(node) = self.buckets[cost as usize % 256].pop() {
                waiting -= 1;
                if self.costs[node as usize] < cost {
                    continue;
                }
                for way in ways(floor.exits(node)) {
                    let from = floor.beside(node, way);
                    let total = cost + u32::from(fares[node as usize][way]);
                    if total < self.costs[from as usize] {
                        self.costs[from as usize] = total;
                        self.buckets[total as usize % 256].push(from);
                        waiting += 1;
                    }
                }
            }
            cost += 1;
        }
    }

    /// The first direction of a cheapest way. `None` on the target, and where no way leads there.
    pub fn best_way(&self, floor: &Floor, fares: &Fares, node: Node, turn: usize) -> Option<usize> {
        let exits = floor.exits(node).rotate_right(turn as u32);
        ways(exits).map(|way| (way + turn) % 8).find(|way| {
            let next = floor.beside(node, *way) as usize;
            self.costs[next].checked_add(fares[next][opposite(*way)].into())
                == Some(self.costs[node as usize])
        })
    }
}

/// Each robot's cost from every node, modulo 2¹⁶. That is enough to compare neighbours.
pub struct CostTables {
    fares: Fares,
    tables: Vec<(Option<Node>, Vec<u16>)>,
}

impl CostTables {
    pub fn bytes_a_robot(floor: &Floor) -> usize {
        floor.nodes() * size_of::<u16>()
    }

    pub fn new(fares: Fares) -> Self {
        Self {
            fares,
            tables: Vec::new(),
        }
    }

    /// Fills the tables of those whose target is new.
    pub fn aim(&mut self, floor: &Floor, targets: &[Node], control: &JobControl) {
        /// Fewer nodes than this are searched sooner than another thread wakes.
        const MIN_SHARE: usize = 20_000;
        self.tables.resize(targets.len(), Default::default());
        let tables = self.tables.iter_mut().zip(targets);
        let mut stale: Vec<_> = tables
            .filter(|((known, _), target)| *known != Some(**target))
            .collect();
        let share = stale
            .len()
            .div_ceil(all_cores())
            .max(MIN_SHARE.div_ceil(floor.nodes()));
        in_parallel(stale.chunks_mut(share), |stale| {
            let mut search = CostSearch::new(floor);
            for ((known, table), target) in stale {
                if !control.is_cancelled() {
                    search.fill(floor, &self.fares, **target);
                }
                table.clear();
                table.extend(search.costs.iter().map(|cost| *cost as u16));
                *known = Some(**target);
            }
        });
    }

    pub fn slopes(&self, floor: &Floor, robot: usize, node: Node) -> Slopes {
        let table = &self.tables[robot].1;
        let mut slopes = Slopes::default();
        for way in ways(floor.exits(node)) {
            let change = table[floor.beside(node, way) as usize].wrapping_sub(table[node as usize]);
            slopes.nearer |= u8::from((change as i16) < 0) << way;
        }
        slopes
    }
}

impl Compass for CostTables {
    #[inline]
    fn detours(&self, floor: &Floor, robot: usize, node: Node) -> Detours {
        let table = &self.tables[robot].1;
        let mut detours = [STEP; 9];
        for way in ways(floor.exits(node)) {
            let next = floor.beside(node, way) as usize;
            let change = table[next].wrapping_sub(table[node as usize]);
            detours[way] = change.wrapping_add(self.fares[next][opposite(way)].into());
        }
        detours
    }
}
