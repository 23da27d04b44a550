//! Local guidance: every robot keeps a sketch of its next moves, and PIBT prefers the first of them
//! (after Arita and Okumura 2025). Robots then wait or turn off before a jam instead of pushing
//! into it.
//!
//! Sketches last from step to step. Before each they are improved one by one, and then in small
//! groups as in a large neighbourhood search.

use super::compass::Compass;
use super::sketch::{LENGTH, Sketch, SketchSearch, Traffic};
use crate::jobs::{all_cores, in_parallel};
use crate::sim::SimRng;
use crate::worlds::robots::rules::floor::{Floor, Node, STAY};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

/// From this many robots on, batches of them are sketched at once, on all cores.
const CROWD: usize = 2000;
/// Those in one batch do not see each other, so it holds few of the robots.
const BATCHES: usize = 64;
const MAX_GROUP: u32 = 4;
/// Tries a robot without any gain, after which more would be in vain.
const FRUITLESS_TRIES: usize = 4;

pub struct Guidance {
    pub sketches: Vec<Sketch>,
    traffic: Traffic,
    /// One for each core.
    searches: Vec<SketchSearch>,
    /// What is done beside the searches, in their unit.
    upkeep: u64,
}

impl Guidance {
    pub fn new(floor: &Floor, robots_stay: bool) -> Self {
        Self {
            sketches: Vec::new(),
            traffic: Traffic::new(floor, robots_stay),
            searches: (0..all_cores()).map(|_| SketchSearch::new()).collect(),
            upkeep: 0,
        }
    }

    pub fn work(&self) -> u64 {
        self.upkeep + self.searches.iter().map(|search| search.work).sum::<u64>()
    }

    /// The way that each robot should take now. It expands about `allowance` nodes.
    pub fn hints(
        &mut self,
        floor: &Floor,
        compass: &impl Compass,
        (places, targets): (&[Node], &[Node]),
        allowance: u64,
        rng: &mut SimRng,
    ) -> Vec<u8> {
        let limit = self.work() + allowance;
        let mut order = self.carry_on(floor, compass, places, targets);
        let strayed = order.len();
        let mut is_listed = vec![false; places.len()];
        for robot in &order {
            is_listed[*robot] = true;
        }
        order.extend((0..places.len()).filter(|robot| !is_listed[*robot]));
        order[..strayed].shuffle(rng);
        order[strayed..].shuffle(rng);

        let batch = if places.len() < CROWD {
            1
        } else {
            places.len() / BATCHES
        };
        for (done, robots) in (0..).step_by(batch).zip(order.chunks(batch)) {
            if done >= strayed && self.work() >= limit {
                break;
            }
            self.redraw(floor, compass, robots, rng.next_u32());
        }
        let mut fruitless = 0;
        while self.work() < limit && fruitless < FRUITLESS_TRIES * places.len() && batch == 1 {
            let has_gained = self.redraw_group(floor, compass, rng);
            fruitless = if has_gained { 0 } else { fruitless + 1 };
        }

        for (robot, sketch) in self.sketches.iter().enumerate() {
            self.traffic.remove(floor, robot, sketch);
        }
        self.sketches.iter().map(|sketch| sketch.ways[0]).collect()
    }

    /// Moves the sketches on by a step and enters them. Returns who has strayed from theirs.
    fn carry_on(
        &mut self,
        floor: &Floor,
        compass: &impl Compass,
        places: &[Node],
        targets: &[Node],
    ) -> Vec<usize> {
        self.sketches.resize(places.len(), Sketch::empty(0, 0));
        let mut strayed = Vec::new();
        for (robot, sketch) in self.sketches.iter_mut().enumerate() {
            self.traffic
                .note_rest(targets[robot], places[robot] == targets[robot]);
            let reached = sketch.moves(floor).next().map(|(.., to)| to);
            if reached == Some(places[robot]) && sketch.target == targets[robot] {
                sketch.start = places[robot];
                sketch.ways.copy_within(1.., 0);
                sketch.ways[LENGTH - 1] = STAY as u8;
                sketch.length -= 1;
            } else {
                *sketch = Sketch::empty(places[robot], targets[robot]);
                strayed.push(robot);
            }
            self.traffic.extend(floor, compass, robot, sketch);
            self.traffic.enter(floor, robot, sketch);
        }
        self.upkeep += 3 * places.len() as u64;
        strayed
    }

    fn redraw(&mut self, floor: &Floor, compass: &impl Compass, robots: &[usize], noise: u32) {
        let Self {
            sketches,
            traffic,
            searches,
            upkeep,
        } = self;
        for &robot in robots {
            traffic.remove(floor, robot, &sketches[robot]);
        }
        let shares = robots
            .chunks(robots.len().div_ceil(searches.len()))
            .zip(searches);
        let drawn = in_parallel(shares, |(robots, search)| {
            let redrawn = |&robot: &usize| {
                let old = sketches[robot];
                let cost = traffic.cost(floor, compass, robot, &old);
                let turn = noise.wrapping_add(robot as u32) % 8;
                let better = (cost > 0)
                    .then(|| search.best((floor, compass, traffic), robot, &old, cost, turn));
                better.flatten().map_or(old, |(sketch, _)| sketch)
            };
            robots.iter().map(redrawn).collect::<Vec<_>>()
        });
        for (&robot, sketch) in robots.iter().zip(drawn.into_iter().flatten()) {
            sketches[robot] = sketch;
            traffic.enter(floor, robot, &sketch);
        }
        *upkeep += 5 * robots.len() as u64;
    }

    /// Takes out a robot and some that are in its way, and keeps their new sketches unless those
    /// are worse. True if they are better.
    fn redraw_group(&mut self, floor: &Floor, compass: &impl Compass, rng: &mut SimRng) -> bool {
        let first = rng.random_range(0..self.sketches.len() as u32) as usize;
        self.traffic.remove(floor, first, &self.sketches[first]);
        self.upkeep += 5;
        let mut slack = self
            .traffic
            .cost(floor, compass, first, &self.sketches[first]);
        let mut group = vec![first];
        if slack == 0 {
            self.traffic.enter(floor, first, &self.sketches[first]);
            return false;
        }
        let size = rng.random_range(1..=MAX_GROUP) as usize;
        for other in self.obstacles(floor, compass, first, rng) {
            if group.len() < size && !group.contains(&other) {
                self.traffic.remove(floor, other, &self.sketches[other]);
                slack += self
                    .traffic
                    .cost(floor, compass, other, &self.sketches[other]);
                group.push(other);
            }
        }
        self.upkeep += 5 * group.len() as u64;

        let mut fresh = Vec::new();
        for &robot in &group {
            let turn = rng.next_u32() % 8;
            let Some((sketch, cost)) = self.searches[0].best(
                (floor, compass, &self.traffic),
                robot,
                &self.sketches[robot],
                slack,
                turn,
            ) else {
                break;
            };
            slack -= cost;
            self.traffic.enter(floor, robot, &sketch);
            fresh.push(sketch);
        }
        if fresh.len() == group.len() {
            for (robot, sketch) in group.into_iter().zip(fresh) {
                self.sketches[robot] = sketch;
            }
            return slack > 0;
        }
        for (robot, sketch) in group.iter().zip(&fresh) {
            self.traffic.remove(floor, *robot, sketch);
        }
        for robot in group {
            self.traffic.enter(floor, robot, &self.sketches[robot]);
        }
        false
    }

    /// Whom a robot would meet if it left its sketch at some point and went straight on.
    fn obstacles(
        &self,
        floor: &Floor,
        compass: &impl Compass,
        robot: usize,
        rng: &mut SimRng,
    ) -> Vec<usize> {
        let mut straight = self.sketches[robot];
        straight.length = rng.random_range(0..=straight.length) / 2;
        self.traffic.extend(floor, compass, robot, &mut straight);
        let mut met = Vec::new();
        for (time, from, way, to) in straight.moves(floor) {
            met.extend(self.traffic.lone_visitor(to, time));
            if self.traffic.is_oncoming(from, way, time) {
                met.extend(self.traffic.lone_visitor(from, time));
            }
        }
        met
    }
}
