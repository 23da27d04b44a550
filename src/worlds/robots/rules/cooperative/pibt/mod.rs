//! One joint step by priority inheritance with backtracking (PIBT), with swap and hindrance.
//!
//! After Okumura et al. (2022); swap from arXiv 2305.03632, hindrance from arXiv 2505.12623.

mod swap;

use super::compass::Compass;
use super::costs::CostTables;
use super::distances::{Distances, Slopes};
use super::parking::NOBODY;
use super::parking::Parking;
use super::ranking::{Habits, Moves, Ranking, each};
use crate::jobs::JobControl;
use crate::sim::SimRng;
use crate::worlds::robots::rules::floor::{Floor, Node, STAY, ways};
use rand::Rng;
use std::sync::Arc;
/// A way that no robot can take.
pub const NO_HINT: u8 = STAY as u8 + 1;
/// A chain of pushes longer than this fails, which keeps the recursion within a thread's stack.
const LONGEST_CHAIN: u32 = 2000;

/// What speaks against a move: a neighbour would find the robot in its way there, or somebody
/// stands there. [`Habits`] weigh less.
const HINDRANCE: u32 = 16;
const PUSHING: u32 = 12;
/// Habits that never failed would repeat the same jam for ever.
const WHIM_ODDS: u64 = 16;

#[derive(Clone, Copy)]
struct Spot {
    standing: u32,
    coming: u32,
}

/// A node that a robot may leave, and never steps on.
#[derive(Clone, Copy)]
pub struct Bar {
    pub node: Node,
    /// A bit for each direction.
    pub departures: u8,
    pub best_departures: u8,
}

impl Bar {
    fn allows(self, floor: &Floor, from: Node, to: Node) -> bool {
        to != self.node
            && (from != self.node || ways(self.departures).any(|way| floor.beside(from, way) == to))
    }
}

pub struct Pibt {
    pub floor: Arc<Floor>,
    pub targets: Vec<Node>,
    pub distances: Distances,
    /// Where present, they count instead of the distances.
    pub costs: Option<CostTables>,
    /// Present where a robot on its target stays for good.
    pub parking: Option<Parking>,
    /// For each robot, a direction to prefer. Empty without guidance.
    pub hints: Vec<u8>,
    pub rng: SimRng,
    /// Steps of looking ahead along corridors so far.
    pub work: u64,
    /// Where two robots may be unable to pass each other.
    narrow: Vec<bool>,
    /// Where they may back up to trade places.
    may_swap: Option<Vec<bool>>,
    /// For each robot in a search backwards in time, else empty.
    pub bars: Vec<Option<Bar>>,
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
            costs: None,
            parking: None,
            hints: Vec::new(),
            may_swap: None,
            work: 0,
            bars: Vec::new(),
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

    /// Where nobody stays on a target, one can push another on round any circuit. Trading places
    /// there only lets two crowds push each other to and fro.
    pub fn swap_only_in_dead_ends(&mut self) {
        self.may_swap = Some(self.floor.dead_ends());
    }

    pub fn retarget(&mut self, targets: Vec<Node>, control: &JobControl) {
        if let Some(costs) = &mut self.costs {
            costs.aim(&self.floor, &targets, control);
        }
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

    #[inline]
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

    fn bar(&self, robot: usize) -> Option<Bar> {
        *self.bars.get(robot)?
    }

    fn goes(&self, from: Node, to: Node) -> bool {
        self.next.get(self.spots[from as usize].standing as usize) == Some(&to)
    }

    #[inline]
    fn may_enter(&mut self, robot: usize, node: Node) -> bool {
        let here = self.now[robot];
        if self.spots[node as usize].coming != NOBODY || (node != here && self.goes(node, here)) {
            return false;
        }
        if self
            .bar(robot)
            .is_some_and(|bar| node != here && !bar.allows(&self.floor, here, node))
        {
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
        if let Some(bar) = self.bar(robot).filter(|bar| bar.node == node) {
            return Slopes {
                nearer: bar.best_departures,
                level: bar.departures & !bar.best_departures,
            };
        }
        match &self.costs {
            Some(costs) => costs.slopes(&self.floor, robot, node),
            None => self.distances.slopes(&self.floor, robot, node),
        }
    }

    /// How good each of the robot's moves is.
    fn rank(&mut self, robot: usize, exits: u8) -> Ranking {
        let here = self.now[robot];
        if let Some(costs) = &self.costs {
            return Ranking::Costs(costs.detours(&self.floor, robot, here));
        }
        let mut slopes = self.slopes_underfoot(robot);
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
        Ranking::Slopes(slopes)
    }

    /// One of some equally good moves.
    #[inline]
    fn pick(&mut self, robot: usize, moves: Moves) -> usize {
        if moves.is_power_of_two() {
            moves.trailing_zeros() as usize
        } else {
            self.least_nuisance(robot, moves)
        }
    }

    /// Of equally good moves, the one that is least in the others' way.
    fn least_nuisance(&mut self, robot: usize, moves: Moves) -> usize {
        let here = self.now[robot];
        let is_unclaimed =
            |way: &usize| self.spots[self.floor.beside(here, *way) as usize].coming == NOBODY;
        let unclaimed = each(moves)
            .filter(is_unclaimed)
            .fold(0, |moves: Moves, way| moves | 1 << way);
        if unclaimed.count_ones() < 2 {
            return each(unclaimed).chain(each(moves)).next().unwrap_or(STAY);
        }
        let mut nuisance = [0; 9];
        for way in ways(self.exits(here)) {
            let beside = self.floor.beside(here, way);
            let other = self.spots[beside as usize].standing as usize;
            let Some(&next) = self.next.get(other) else {
                continue;
            };
            if next == NOBODY {
                nuisance[way] += PUSHING;
            }
            if beside == self.targets[other] {
                continue;
            }

            for onward in ways(self.slopes(other, here).nearer & !(1 << way)) {
                nuisance[onward] += HINDRANCE;
            }
        }
        let mut noise = self.rng.next_u64();

        let has_habits = !noise.is_multiple_of(WHIM_ODDS);
        let habits = Habits::at(self.floor.cell(here), self.floor.cell(self.targets[robot]));
        let key = |way: &usize| {
            noise >>= 7;
            (
                nuisance[*way] + u32::from(has_habits) * habits.dislike(*way),
                noise & 127,
            )
        };
        each(unclaimed).min_by_key(key).unwrap_or(STAY)
    }

    fn slopes_underfoot(&mut self, robot: usize) -> Slopes {
        let here = self.now[robot];
        if self.costs.is_some() || self.bar(robot).is_some_and(|bar| bar.node == here) {
            return self.slopes(robot, here);
        }
        self.distances.slopes_underfoot(&self.floor, robot, here)
    }

    /// Gives the robot its best possible move, pushing others on. False if it has to stay.
    fn choose(&mut self, robot: usize, depth: u32) -> bool {
        let here = self.now[robot];
        let exits = self.exits(here);
        let ranking = self.rank(robot, exits);
        let mut untried = Moves::from(exits) | 1 << STAY;
        let nearest = self.pick(robot, ranking.best(untried));
        let partner = self.swap_partner(robot, nearest);
        let first = match (partner, self.hints.get(robot)) {
            (Some(_), _) => self.pick(robot, ranking.worst(untried)),
            (None, Some(&hint)) if untried >> hint & 1 == 1 => hint.into(),
            (None, _) => nearest,
        };
        let mut way = first;
        if depth >= LONGEST_CHAIN {
            untried = 0;
        }
        while untried != 0 {
            if self.try_move(robot, self.floor.beside(here, way), depth) {
                if let Some(partner) =
                    partner.filter(|partner| way == first && self.next[*partner] == NOBODY)
                    && self.may_enter(partner, here)
                {
                    self.reserve(partner, here);
                }
                return true;
            }
            untried &= !(1 << way);
            if untried == 0 {
                break;
            }
            let equals = if partner.is_some() {
                ranking.worst(untried)
            } else {
                ranking.best(untried)
            };
            way = self.pick(robot, equals);
        }
        self.reserve(robot, here);
        false
    }

    #[inline]
    fn try_move(&mut self, robot: usize, node: Node, depth: u32) -> bool {
        if !self.may_enter(robot, node) {
            return false;
        }
        self.reserve(robot, node);
        let pushed = self.spots[node as usize].standing as usize;
        if self.next.get(pushed) == Some(&NOBODY) && !self.choose(pushed, depth + 1) {
            self.next[robot] = NOBODY;
            return false;
        }
        true
    }
}
