//! Where a robot on its target stays for good, parking builds a wall. This lets none park where it
//! cuts another off.

use super::distances::Distances;
use crate::worlds::robots::rules::floor::{Floor, Node, ways};

pub struct Parking {
    /// Robots that cannot get home have a stand-in target, on which they do not park.
    is_bound: Vec<bool>,
    parked: Vec<bool>,
    walls: Vec<bool>,
    /// Targets that are being parked on in this step.
    sealed: Vec<Node>,
    is_sealed: Vec<bool>,
    /// For each node, the robot whose target it is.
    owners: Vec<u32>,
    /// Counts the changes of the walls; for each robot, the count that its table knows.
    changes: u64,
    known_changes: Vec<u64>,
    marks: Vec<u32>,
    floods: u32,
    /// Nodes flooded so far.
    pub work: u64,
}

impl Parking {
    pub fn new(floor: &Floor, targets: &[Node], is_bound: Vec<bool>) -> Self {
        let mut owners = vec![NOBODY; floor.nodes()];
        for (target, robot) in targets
            .iter()
            .zip(0..)
            .filter(|(_, robot)| is_bound[*robot as usize])
        {
            owners[*target as usize] = robot;
        }
        let robots = targets.len();
        let flags = vec![false; floor.nodes()];
        Self {
            is_bound,
            parked: vec![false; robots],
            walls: flags.clone(),
            sealed: Vec::new(),
            is_sealed: flags,
            owners,
            changes: 0,
            known_changes: vec![0; robots],
            marks: vec![0; floor.nodes()],
            floods: 0,
            work: 0,
        }
    }

    /// Puts the walls where robots are parked now, which may also be earlier than in the last call.
    pub fn follow(&mut self, now: &[Node], targets: &[Node], distances: &mut Distances) {
        for node in self.sealed.drain(..) {
            self.is_sealed[node as usize] = false;
        }
        let mut has_opened = false;
        for (robot, &target) in targets.iter().enumerate() {
            let parked = self.is_bound[robot] && now[robot] == target;
            if std::mem::replace(&mut self.parked[robot], parked) != parked {
                self.walls[target as usize] = parked;
                distances.set_open(target, !parked);
                self.changes += 1;
                has_opened |= !parked;
            }
        }
        if has_opened {
            for (robot, target) in targets.iter().enumerate() {
                distances.aim(robot, *target);
            }
        }
    }

    pub fn would_stay(&self, robot: usize) -> bool {
        self.is_bound[robot]
    }

    /// Whether walls have come up since this was last asked for the robot.
    pub fn is_outdated(&mut self, robot: usize) -> bool {
        std::mem::replace(&mut self.known_changes[robot], self.changes) != self.changes
    }

    pub fn exits(&self, floor: &Floor, node: Node) -> u8 {
        ways(floor.exits(node)).fold(0, |exits, way| {
            exits | u8::from(!self.walls[floor.beside(node, way) as usize]) << way
        })
    }

    pub fn seal(&mut self, robot: usize, target: Node) {
        if self.is_bound[robot] && !self.parked[robot] {
            self.sealed.push(target);
            self.is_sealed[target as usize] = true;
        }
    }

    fn is_passable(&self, floor: &Floor, node: Node) -> bool {
        floor.is_open(node) && !self.walls[node as usize] && !self.is_sealed[node as usize]
    }

    pub fn allows(
        &mut self,
        floor: &Floor,
        robot: usize,
        node: Node,
        now: &[Node],
        targets: &[Node],
        standing: impl Fn(Node) -> u32,
    ) -> bool {
        if self.parked[robot] || self.walls[node as usize] {
            return node == now[robot];
        }
        self.owners[node as usize] != robot as u32
            || !self.cuts_off(floor, robot, now, targets, standing)
    }

    /// Floods from each side of the target in growing rounds, so that a small pocket is found at
    /// little cost.
    fn cuts_off(
        &mut self,
        floor: &Floor,
        robot: usize,
        now: &[Node],
        targets: &[Node],
        standing: impl Fn(Node) -> u32,
    ) -> bool {
        let target = targets[robot];
        let mut sides: Vec<Node> = floor
            .neighbours(target)
            .filter(|side| self.is_passable(floor, *side))
            .collect();
        let mut limit = 16;
        let mut turn = 0;
        while sides.len() > 1 {
            let start = sides[turn % sides.len()];
            let (part, is_whole) = self.flood(floor, start, target, limit);
            let is_inside = |node: Node| self.marks[node as usize] == self.floods;
            let reaches_all = sides.iter().all(|side| is_inside(*side));
            sides.retain(|side| !is_inside(*side) || (!is_whole && *side == start));
            if is_whole && !reaches_all {
                let concerned = part
                    .iter()
                    .flat_map(|node| [standing(*node), self.owners[*node as usize]])
                    .chain([standing(target)]);
                let mut others = concerned
                    .map(|other| other as usize)
                    .filter(|other| *other != robot && self.is_bound.get(*other) == Some(&true));
                let is_arriving = |other: usize| self.is_sealed[targets[other] as usize];
                if others.any(|other| {
                    !is_arriving(other)
                        && (now[other] == target
                            || is_inside(now[other]) != is_inside(targets[other]))
                }) {
                    return true;
                }
            }
            turn += 1;
            limit += limit / 2;
        }
        false
    }

    /// The nodes reached from `start` without crossing `shut`, and whether that is all of them.
    fn flood(&mut self, floor: &Floor, start: Node, shut: Node, limit: usize) -> (Vec<Node>, bool) {
        self.floods += 1;
        self.marks[start as usize] = self.floods;
        let mut reached = vec![start];
        let mut done = 0;
        while done < reached.len() && done < limit {
            for next in floor.neighbours(reached[done]) {
                if next != shut
                    && self.marks[next as usize] != self.floods
                    && self.is_passable(floor, next)
                {
                    self.marks[next as usize] = self.floods;
                    reached.push(next);
                }
            }
            done += 1;
        }
        self.work += done as u64;
        let is_whole = done == reached.len();
        (reached, is_whole)
    }
}

pub const NOBODY: u32 = u32::MAX;
