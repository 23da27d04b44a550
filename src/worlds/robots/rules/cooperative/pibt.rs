//! One joint step by priority inheritance with backtracking (PIBT), with swap and hindrance.
//!
//! After Okumura et al. (2022); swap from arXiv 2305.03632, hindrance from arXiv 2505.12623.

use super::distances::{Distances, Slopes};
use super::parking::Parking;
use crate::sim::SimRng;
use crate::worlds::robots::rules::floor::{Floor, Node, STAY, ways};
use rand::Rng;
use std::sync::Arc;

pub const NOBODY: u32 = u32::MAX;
/// A chain of pushes longer than this fails, which keeps the recursion within a thread's stack.
const LONGEST_CHAIN: u32 = 2000;

#[derive(Clone, Copy)]
struct Spot {
    standing: u32,
    coming: u32,
}

pub struct Pibt {
    pub floor: Arc<Floor>,
    pub targets: Vec<Node>,
    pub distances: Distances,
    /// Present where a robot on its target stays for good.
    pub parking: Option<Parking>,
    /// For each robot, a direction to prefer. Empty without guidance.
    pub hints: Vec<u8>,
    pub rng: SimRng,
    /// Where two robots may be unable to pass each other.
    narrow: Vec<bool>,
    spots: Vec<Spot>,
    now: Vec<Node>,
    next: Vec<Node>,
}

impl Pibt {
    pub fn new(floor: Arc<Floor>, targets: Vec<Node>, rng: SimRng) -> Self {
        let is_narrow = |node| {
            floor
                .neighbours(node)
                .filter(|next| floor.exits(*next).count_ones() > 1)
                .count()
                < 3
        };
        Self {
            distances: Distances::new(&floor, &targets),
            narrow: (0..floor.nodes() as Node).map(is_narrow).collect(),
            spots: vec![
                Spot {
                    standing: NOBODY,
                    coming: NOBODY
                };
                floor.nodes()
            ],
            parking: None,
            hints: Vec::new(),
            now: Vec::new(),
            next: Vec::new(),
            floor,
            targets,
            rng,
        }
    }

    /// Robot `ranked[n]` becomes robot `n`.
    pub fn renumber(&mut self, ranked: &[usize]) {
        self.targets = ranked.iter().map(|robot| self.targets[*robot]).collect();
        self.distances.renumber(ranked);
    }

    /// The tables have learnt to go round parked robots, and would misjudge the time before those
    /// arrive.
    pub fn forget_parked_robots(&mut self) {
        if let Some(parking) = &mut self.parking {
            parking.follow(
                &vec![NOBODY; self.targets.len()],
                &self.targets,
                &mut self.distances,
            );
        }
    }

    pub fn retarget(&mut self, targets: Vec<Node>) {
        for (robot, target) in targets
            .iter()
            .enumerate()
            .filter(|(robot, target)| self.targets[*robot] != **target)
        {
            self.distances.aim(robot, *target);
        }
        self.targets = targets;
    }

    /// Where all go from `now`, taking turns in `order`, with some moves `fixed` beforehand. `None`
    /// if those cannot be.
    pub fn step(
        &mut self,
        now: &[Node],
        order: &[u32],
        fixed: &[(u32, Node)],
    ) -> Option<Vec<Node>> {
        self.now.clear();
        self.now.extend(now);
        self.next = vec![NOBODY; now.len()];
        for (node, robot) in now.iter().zip(0..) {
            self.spots[*node as usize].standing = robot;
        }
        if let Some(parking) = &mut self.parking {
            parking.follow(now, &self.targets, &mut self.distances);
        }
        let is_sound = fixed.iter().all(|&(robot, node)| {
            let possible = self.may_enter(robot as usize, node);
            if possible {
                self.reserve(robot as usize, node);
            }
            possible
        }) && order.iter().map(|robot| *robot as usize).all(|robot| {
            let here = now[robot];
            if self.next[robot] == NOBODY
                && here == self.targets[robot]
                && self.spots[here as usize].coming == NOBODY
            {
                self.reserve(robot, here);
            }
            let is_displaced = self.spots[here as usize].coming != NOBODY;
            self.next[robot] != NOBODY || self.choose(robot, 0) || !is_displaced
        });
        for (now, next) in now.iter().zip(&self.next) {
            self.spots[*now as usize] = Spot {
                standing: NOBODY,
                coming: NOBODY,
            };
            if let Some(spot) = self.spots.get_mut(*next as usize) {
                spot.coming = NOBODY;
            }
        }
        if !is_sound {
            for (_, node) in fixed.iter() {
                self.spots[*node as usize].coming = NOBODY;
            }
        }
        is_sound.then(|| std::mem::take(&mut self.next))
    }

    fn reserve(&mut self, robot: usize, node: Node) {
        self.next[robot] = node;
        self.spots[node as usize].coming = robot as u32;
        if let Some(parking) = self
            .parking
            .as_mut()
            .filter(|_| node == self.targets[robot])
        {
            parking.seal(robot, node);
        }
    }

    fn goes(&self, from: Node, to: Node) -> bool {
        self.next.get(self.spots[from as usize].standing as usize) == Some(&to)
    }

    fn may_enter(&mut self, robot: usize, node: Node) -> bool {
        let here = self.now[robot];
        if self.spots[node as usize].coming != NOBODY || (node != here && self.goes(node, here)) {
            return false;
        }
        if self.floor.diagonal
            && self
                .floor
                .flanks(here, node)
                .is_some_and(|(a, b)| self.goes(a, b) || self.goes(b, a))
        {
            return false;
        }
        let Self {
            parking: Some(parking),
            floor,
            spots,
            now,
            targets,
            ..
        } = self
        else {
            return true;
        };
        parking.allows(floor, robot, node, now, targets, |node| {
            spots[node as usize].standing
        })
    }

    pub fn exits(&self, node: Node) -> u8 {
        self.parking
            .as_ref()
            .map_or(self.floor.exits(node), |parking| {
                parking.exits(&self.floor, node)
            })
    }

    fn slopes(&mut self, robot: usize, node: Node) -> Slopes {
        self.distances.slopes(&self.floor, robot, node)
    }

    /// The robot's moves, best first, each as a sort key with the direction in its lowest bits.
    fn rank(&mut self, robot: usize) -> ([u32; 9], usize) {
        let here = self.now[robot];
        let exits = self.exits(self.now[robot]);
        let mut slopes = self.slopes(robot, here);
        if slopes.nearer & exits == 0
            && here != self.targets[robot]
            && self
                .parking
                .as_mut()
                .is_some_and(|parking| parking.is_outdated(robot))
        {
            self.distances.aim(robot, self.targets[robot]);
            slopes = self.slopes(robot, here);
        }
        // For each direction, how many neighbours would find the robot in their way there.
        let mut hindrance = [0; 8];
        for way in ways(exits) {
            let other = self.spots[self.floor.beside(here, way) as usize].standing as usize;
            if other != NOBODY as usize && self.now[other] != self.targets[other] {
                for onward in ways(self.slopes(other, here).nearer & !(1 << way)) {
                    hindrance[onward] += 1;
                }
            }
        }
        let hint = self.hints.get(robot).map(|way| *way as usize);
        let mut noise = self.rng.next_u64();
        let mut key = |way: usize, detour: u32, nuisance: u32| {
            noise >>= 7;
            u32::from(hint != Some(way)) << 28
                | detour << 24
                | nuisance << 12
                | (noise as u32 & 127) << 4
                | way as u32
        };
        let mut moves = [key(STAY, 1, 0); 9];
        let mut count = 1;
        for way in ways(exits) {
            let spot = self.spots[self.floor.beside(here, way) as usize];
            let other = spot.standing as usize;
            let is_taken = other != NOBODY as usize && self.next[other] == NOBODY;
            // Of equal steps a straight one looks calmer than a diagonal.
            let nuisance = 2 * (hindrance[way] + u32::from(is_taken)) + way as u32 % 2;
            let key = key(way, slopes.detour(way), nuisance);
            let mut at = count;
            while at > 0 && moves[at - 1] > key {
                moves[at] = moves[at - 1];
                at -= 1;
            }
            moves[at] = key;
            count += 1;
        }
        (moves, count)
    }

    /// Gives the robot its best possible move, pushing others on. False if it has to stay.
    fn choose(&mut self, robot: usize, depth: u32) -> bool {
        let here = self.now[robot];
        let (mut moves, count) = self.rank(robot);
        let moves = &mut moves[..if depth < LONGEST_CHAIN { count } else { 0 }];
        const UNHINTED: u32 = (1 << 28) - 1;
        let nearest = moves
            .iter()
            .take(2)
            .min_by_key(|key| *key & UNHINTED)
            .map_or(STAY, |key| *key as usize & 15);
        let partner = self.swap_partner(robot, nearest);
        if partner.is_some() {
            moves.sort_unstable_by_key(|key| std::cmp::Reverse(key & UNHINTED));
        }
        for (rank, key) in moves.iter().enumerate() {
            let node = self.floor.beside(here, *key as usize & 15);
            if !self.may_enter(robot, node) {
                continue;
            }
            self.reserve(robot, node);
            let pushed = self.spots[node as usize].standing as usize;
            if self.next.get(pushed) == Some(&NOBODY) && !self.choose(pushed, depth + 1) {
                self.next[robot] = NOBODY;
                continue;
            }
            if let Some(partner) =
                partner.filter(|partner| rank == 0 && self.next[*partner] == NOBODY)
                && self.may_enter(partner, here)
            {
                self.reserve(partner, here);
            }
            return true;
        }
        self.reserve(robot, here);
        false
    }

    /// The robot that this one has to trade places with, by backing up to a fork and drawing it
    /// along.
    fn swap_partner(&mut self, robot: usize, way: usize) -> Option<usize> {
        let here = self.now[robot];
        let ahead = self.floor.beside(here, way);
        if way == STAY
            || !(self.narrow[ahead as usize]
                || (self.parking.is_some() && self.exits(ahead).count_ones() < 3))
        {
            return None;
        }
        let in_front = self.spots[ahead as usize].standing as usize;
        if self.next.get(in_front) == Some(&NOBODY) && self.must_swap(robot, in_front, here, way) {
            return self.has_fork_behind(ahead, here).then_some(in_front);
        }
        // One who follows would have to trade places with this robot further in, so it is let past
        // now.
        for behind in ways(self.exits(here) & !(1 << way)) {
            let follower = self.spots[self.floor.beside(here, behind) as usize].standing;
            if follower != NOBODY && self.must_swap(follower as usize, robot, here, way) {
                return self
                    .has_fork_behind(ahead, here)
                    .then_some(follower as usize);
            }
        }
        None
    }

    /// The ways on from `node` for one who comes from `from`, but for dead ends in which a robot is
    /// at home.
    fn onward(&self, from: Node, node: Node) -> u8 {
        let is_closed = |next: Node| {
            next == from
                || (self.floor.exits(next).count_ones() == 1
                    && self
                        .targets
                        .get(self.spots[next as usize].standing as usize)
                        == Some(&next))
        };
        ways(self.exits(node))
            .filter(|way| !is_closed(self.floor.beside(node, *way)))
            .fold(0, |open, way| open | 1 << way)
    }

    /// Plays through how `pusher` on `back` drives `pushed` before it. True if that ends with them
    /// in each other's way.
    fn must_swap(&mut self, pusher: usize, pushed: usize, mut back: Node, mut way: usize) -> bool {
        loop {
            let front = self.floor.beside(back, way);
            let goes_on = self.slopes(pusher, back).nearer >> way & 1 == 1;
            if goes_on {
                if self
                    .parking
                    .as_ref()
                    .is_some_and(|parking| parking.would_stay(pushed))
                    && front == self.targets[pushed]
                {
                    return true;
                }
                match self.onward(back, front) {
                    0 => {}
                    onward if onward.is_power_of_two() => {
                        back = front;
                        way = onward.trailing_zeros() as usize;
                        continue;
                    }
                    _ => return false,
                }
            }
            let wants_back = self.slopes(pushed, front).nearer >> ((way + 4) % 8) & 1 == 1;
            return wants_back && (goes_on || back == self.targets[pusher]);
        }
    }

    fn has_fork_behind(&self, start: Node, mut node: Node) -> bool {
        let mut from = start;
        for _ in 0..self.spots.len() {
            match self.onward(from, node) {
                onward if onward.is_power_of_two() && node != start => {
                    from = node;
                    node = self.floor.beside(node, onward.trailing_zeros() as usize);
                }
                onward => return onward != 0 && node != start,
            }
        }
        false
    }
}
