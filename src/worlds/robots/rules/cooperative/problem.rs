//! Who has to go where, as it is given and as the searches take it.

use super::parking::Parking;
use super::pibt::Pibt;
use crate::jobs::JobControl;
use crate::sim::SimRng;
use crate::worlds::robots::rules::floor::Floor;
use crate::worlds::robots::rules::floor::Node;
use crate::worlds::robots::rules::floor::Obstacle;
use rand::SeedableRng;
use std::sync::Arc;

/// A node for each tick, up to the one from which the robot stays.
pub type Path = Vec<Node>;

pub fn cost(paths: &[Path]) -> u64 {
    paths.iter().map(|path| path.len() as u64 - 1).sum()
}

#[derive(Clone)]
pub struct Problem {
    pub floor: Arc<Floor>,
    pub starts: Vec<Node>,
    pub targets: Vec<Node>,
    /// A robot on its target stays there.
    pub parks: bool,
}

impl Problem {
    pub fn obstacles(&self) -> Vec<Option<Obstacle>> {
        self.floor
            .obstacles(&self.starts, &self.targets, self.parks)
    }
}

/// A problem as the searches take it. Robots are numbered by priority: the longest trip first.
#[derive(Clone)]
pub struct Instance {
    pub floor: Arc<Floor>,
    pub starts: Vec<Node>,
    /// One who cannot get home has its start as a stand-in: it keeps near there, and makes way.
    pub targets: Vec<Node>,
    pub parks: bool,
    /// For each robot, whether its target is its real one.
    pub is_bound: Vec<bool>,
    pub shortest: Vec<u32>,
    /// For each robot, its number in the problem.
    pub numbers: Vec<usize>,
}

impl Instance {
    pub fn new(
        problem: &Problem,
        obstacles: &[Option<Obstacle>],
        control: &JobControl,
    ) -> (Self, Pibt) {
        let Problem {
            floor,
            starts,
            targets,
            parks,
        } = problem;
        let robots = 0..starts.len();
        let target = |robot: usize| {
            if obstacles[robot].is_some() {
                starts[robot]
            } else {
                targets[robot]
            }
        };
        let mut pibt = Pibt::new(
            floor.clone(),
            robots.clone().map(target).collect(),
            SimRng::seed_from_u64(0),
        );
        let shortest = pibt.distances.measure(floor, starts, control);
        let mut numbers: Vec<usize> = robots.collect();
        numbers.sort_by_key(|robot| std::cmp::Reverse(shortest[*robot]));
        pibt.renumber(&numbers);
        let instance = Self {
            floor: floor.clone(),
            starts: numbers.iter().map(|robot| starts[*robot]).collect(),
            targets: pibt.targets.clone(),
            parks: *parks,
            is_bound: numbers
                .iter()
                .map(|robot| obstacles[*robot].is_none())
                .collect(),
            shortest: numbers.iter().map(|robot| shortest[*robot]).collect(),
            numbers,
        };
        pibt.parking =
            parks.then(|| Parking::new(floor, &instance.targets, instance.is_bound.clone()));
        (instance, pibt)
    }

    /// Whether it has a target to go to, or to come back to.
    pub fn is_movable(&self, robot: usize) -> bool {
        self.is_bound[robot] && !(self.parks && self.starts[robot] == self.targets[robot])
    }

    pub fn parked_from_the_start(&self) -> impl Iterator<Item = Node> {
        let robots = (0..self.starts.len())
            .filter(|robot| self.is_bound[*robot] && !self.is_movable(*robot));
        robots.map(|robot| self.starts[robot])
    }

    /// How many of those that can get home are not.
    pub fn away(&self, places: &[Node]) -> usize {
        let robots = places.iter().zip(&self.targets).zip(&self.is_bound);
        robots
            .filter(|((place, target), is_bound)| (place != target) & **is_bound)
            .count()
    }

    pub fn away_after(&self, paths: &[Path]) -> usize {
        let ends: Vec<Node> = paths
            .iter()
            .filter_map(|path| path.last().copied())
            .collect();
        self.away(&ends)
    }
}
