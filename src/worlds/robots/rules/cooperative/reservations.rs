//! Who is on each node when, and the quickest way for one more robot through the gaps (safe
//! interval path planning).

use super::pibt::Pibt;
use super::problem::Path;
use crate::worlds::robots::rules::floor::{Node, ways};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const FOREVER: u32 = u32::MAX - 1;

#[derive(Clone, Copy)]
pub struct Stay {
    first: u32,
    pub last: u32,
    pub robot: u32,
    /// Where the robot goes from here.
    leaves_to: Node,
}

#[derive(Clone, Copy)]
struct Arrival {
    node: Node,
    /// The gap before the node's stay of this number.
    gap: u32,
    time: u32,
    distance: u32,
    parent: u32,
}

pub struct Reservations {
    /// For each node, in order.
    stays: Vec<Vec<Stay>>,
    arrivals: Vec<Arrival>,
    open: BinaryHeap<Reverse<u64>>,
    /// For each node, the search that has been there and where its gaps begin in `earliest`.
    visits: Vec<(u32, u32)>,
    earliest: Vec<u32>,
    searches: u32,
    pub work: u64,
}

fn stays(robot: u32, path: &[Node]) -> impl Iterator<Item = (Node, Stay)> {
    path.chunk_by(|a, b| a == b).scan(0, move |time, run| {
        let first = *time;
        *time += run.len() as u32;
        let next = path.get(*time as usize);
        Some((
            run[0],
            Stay {
                first,
                last: next.map_or(FOREVER, |_| *time - 1),
                robot,
                leaves_to: next.copied().unwrap_or(run[0]),
            },
        ))
    })
}

impl Reservations {
    pub fn new(nodes: usize, paths: &[Path]) -> Self {
        let mut all = vec![Vec::new(); nodes];
        let mut work = 0;
        for (node, stay) in paths
            .iter()
            .zip(0..)
            .flat_map(|(path, robot)| stays(robot, path))
        {
            all[node as usize].push(stay);
            work += 1;
        }
        for stays in &mut all {
            stays.sort_unstable_by_key(|stay| stay.first);
        }
        Self {
            stays: all,
            arrivals: Vec::new(),
            open: BinaryHeap::new(),
            visits: vec![(0, 0); nodes],
            earliest: Vec::new(),
            searches: 0,
            work,
        }
    }

    pub fn book(&mut self, robot: u32, path: &[Node]) {
        for (node, stay) in stays(robot, path) {
            let stays = &mut self.stays[node as usize];
            stays.insert(
                stays.partition_point(|other| other.first < stay.first),
                stay,
            );
        }
        self.work += path.len() as u64 / 2;
    }

    pub fn cancel(&mut self, robot: u32, path: &[Node]) {
        for (node, stay) in stays(robot, path) {
            let stays = &mut self.stays[node as usize];
            stays.remove(stays.partition_point(|other| other.first < stay.first));
        }
        self.work += path.len() as u64 / 2;
    }

    /// The stays on a node that end at `time` or later.
    pub fn since(&self, node: Node, time: u32) -> &[Stay] {
        let stays = &self.stays[node as usize];
        &stays[stays.partition_point(|stay| stay.last < time)..]
    }

    pub fn occupant(&self, node: Node, time: u32) -> Option<u32> {
        self.since(node, time)
            .first()
            .filter(|stay| stay.first <= time)
            .map(|stay| stay.robot)
    }

    /// Whether somebody steps from one node to the other, to arrive at `time`.
    fn is_crossed(&self, from: Node, to: Node, time: u32) -> bool {
        self.since(from, time - 1)
            .first()
            .is_some_and(|stay| stay.last == time - 1 && stay.leaves_to == to)
    }

    fn earliest(&mut self, node: Node, gap: u32) -> &mut u32 {
        let visit = &mut self.visits[node as usize];
        if visit.0 != self.searches {
            *visit = (self.searches, self.earliest.len() as u32);
            self.earliest.resize(
                self.earliest.len() + self.stays[node as usize].len() + 1,
                u32::MAX,
            );
        }
        &mut self.earliest[(visit.1 + gap) as usize]
    }

    /// A path on which the robot is home for good by `deadline`, as early as can be. `distance` is
    /// that of its start.
    pub fn route(
        &mut self,
        pibt: &mut Pibt,
        robot: usize,
        (start, distance): (Node, u32),
        deadline: u32,
    ) -> Option<Path> {
        const INDEX_BITS: u32 = 26;
        let target = pibt.targets[robot];
        let last_gap = self.stays[target as usize].len() as u32;
        let free_from = self.stays[target as usize]
            .last()
            .map_or(0, |stay| stay.last + 1);
        self.searches += 1;
        self.earliest.clear();
        self.arrivals.clear();
        self.open.clear();
        self.arrivals.push(Arrival {
            node: start,
            gap: 0,
            time: 0,
            distance,
            parent: 0,
        });
        self.open
            .extend((free_from <= deadline).then_some(Reverse(0)));
        while let Some(Reverse(key)) = self
            .open
            .pop()
            .filter(|_| self.arrivals.len() < 1 << (INDEX_BITS - 1))
        {
            let index = key as u32 & ((1 << INDEX_BITS) - 1);
            let Arrival {
                node,
                gap,
                time,
                distance,
                ..
            } = self.arrivals[index as usize];
            if node == target && gap == last_gap {
                return Some(self.path_to(index));
            }
            // A robot that has to stay on its target cannot pass through it.
            if *self.earliest(node, gap) < time || (node == target && pibt.parking.is_some()) {
                continue;
            }
            self.work += 1;
            let leave_by = self.stays[node as usize]
                .get(gap as usize)
                .map_or(FOREVER, |stay| stay.first);
            let slopes = pibt.distances.slopes(&pibt.floor, robot, node);
            for way in ways(pibt.floor.exits(node)) {
                let next = pibt.floor.beside(node, way);
                let distance = distance + slopes.detour(way) - 1;
                let latest = leave_by.min(deadline.saturating_sub(distance));
                let first_gap =
                    self.stays[next as usize].partition_point(|stay| stay.first <= time + 1);
                for gap in first_gap..=self.stays[next as usize].len() {
                    let stays = &self.stays[next as usize];
                    let before = gap.checked_sub(1).map(|gap| stays[gap]);
                    let ends = stays.get(gap).map_or(FOREVER, |stay| stay.first - 1);
                    let mut time = before.map_or(0, |stay| stay.last + 1).max(time + 1);
                    if time > latest {
                        break;
                    }
                    time += u32::from(
                        before.is_some_and(|stay| stay.last + 1 == time && stay.leaves_to == node),
                    );
                    if let Some((a, b)) = pibt.floor.flanks(node, next) {
                        while time <= latest.min(ends)
                            && (self.is_crossed(a, b, time) || self.is_crossed(b, a, time))
                        {
                            time += 1;
                        }
                    }
                    if time <= latest.min(ends) && time < *self.earliest(next, gap as u32) {
                        *self.earliest(next, gap as u32) = time;
                        let rank = u64::from((time + distance).max(free_from)) << 18
                            | u64::from(distance.min((1 << 18) - 1));
                        self.open
                            .push(Reverse(rank << INDEX_BITS | self.arrivals.len() as u64));
                        self.arrivals.push(Arrival {
                            node: next,
                            gap: gap as u32,
                            time,
                            distance,
                            parent: index,
                        });
                    }
                }
            }
        }
        None
    }

    fn path_to(&self, last: u32) -> Path {
        let mut arrival = self.arrivals[last as usize];
        let mut path = vec![arrival.node; arrival.time as usize + 1];
        while arrival.time > 0 {
            let parent = self.arrivals[arrival.parent as usize];
            path[parent.time as usize..arrival.time as usize].fill(parent.node);
            arrival = parent;
        }
        path
    }
}
