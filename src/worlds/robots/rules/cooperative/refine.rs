//! Large neighbourhood search (after Li et al. 2021): plans a few robots anew round all others, and
//! keeps what is no worse.

use super::pibt::Pibt;
use super::problem::{Instance, Path};
use super::reservations::Reservations;
use crate::jobs::JobControl;
use crate::worlds::robots::rules::floor::{Node, ways};
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

/// How many robots are planned anew together. Each size is drawn by what it has lately gained for
/// its work.
const GROUP_SIZES: [usize; 5] = [1, 2, 4, 8, 16];
/// Tries a robot without any gain, after which more would be in vain.
const FRUITLESS_TRIES: usize = 200;

struct Refiner<'a> {
    pibt: &'a mut Pibt,
    paths: &'a mut [Path],
    /// Each robot's shortest path; `None` for one whose path has to stay as it is.
    shortest: &'a [Option<u32>],
    reservations: Reservations,
}

pub fn refine(
    instance: &Instance,
    pibt: &mut Pibt,
    paths: &mut [Path],
    allowance: u64,
    control: &JobControl,
) {
    let gets_home = |robot: usize| {
        instance.is_movable(robot) && paths[robot].last() == Some(&instance.targets[robot])
    };
    let shortest: &Vec<_> = &(0..paths.len())
        .map(|robot| gets_home(robot).then_some(instance.shortest[robot]))
        .collect();
    let reservations = Reservations::new(pibt.floor.nodes(), paths);
    let mut refiner = Refiner {
        pibt,
        paths,
        shortest,
        reservations,
    };
    let mut delay: u64 = (0..shortest.len())
        .map(|robot| u64::from(refiner.delay(robot)))
        .sum();
    let mut yields = [(1.0f64, 1.0f64); GROUP_SIZES.len()];
    let mut fruitless = 0;
    while refiner.reservations.work < allowance
        && delay > 0
        && fruitless < FRUITLESS_TRIES * shortest.len()
        && !control.is_cancelled()
    {
        control.report(refiner.reservations.work, allowance);
        let rate = |size: &usize| yields[*size].0 / yields[*size].1;
        let best = (0..yields.len())
            .max_by(|a, b| rate(a).total_cmp(&rate(b)))
            .filter(|_| !refiner.pibt.rng.random_ratio(1, 4));
        let size =
            best.unwrap_or_else(|| refiner.pibt.rng.random_range(0..yields.len() as u32) as usize);
        let before = refiner.reservations.work;
        let group = refiner.group(GROUP_SIZES[size]);
        let gain = refiner.replan(&group);
        refiner.reservations.work += 4;
        yields[size] = (
            0.99 * yields[size].0 + gain as f64,
            0.99 * yields[size].1 + (refiner.reservations.work - before) as f64,
        );
        delay -= gain;
        fruitless = if gain == 0 { fruitless + 1 } else { 0 };
    }
}

impl Refiner<'_> {
    fn delay(&self, robot: usize) -> u32 {
        self.shortest[robot].map_or(0, |shortest| self.paths[robot].len() as u32 - 1 - shortest)
    }

    /// A delayed robot, and those that are in the way of a quicker path for it.
    fn group(&mut self, size: usize) -> Vec<usize> {
        let robots = self.paths.len() as u32;
        let drawn: Vec<usize> = (0..3)
            .map(|_| self.pibt.rng.random_range(0..robots) as usize)
            .collect();
        let mut group: Vec<usize> = drawn
            .into_iter()
            .max_by_key(|robot| self.delay(*robot))
            .filter(|robot| self.delay(*robot) > 0)
            .into_iter()
            .collect();
        for attempt in 0..2 * size {
            if group.is_empty() || group.len() >= size {
                break;
            }
            for robot in self.obstacles(group[attempt / 2 % group.len()]) {
                if group.len() < size && self.shortest[robot].is_some() && !group.contains(&robot) {
                    group.push(robot);
                }
            }
        }
        if group.len() > 1 {
            let keep_first = usize::from(self.pibt.rng.random_ratio(3, 4));
            group[keep_first..].shuffle(&mut self.pibt.rng);
        }
        group
    }

    /// Heads straight home from some point of the robot's path. Those who cross its target late
    /// come first.
    fn obstacles(&mut self, robot: usize) -> Vec<usize> {
        let path = &self.paths[robot];
        let target = self.pibt.targets[robot];
        let mut time = self.pibt.rng.random_range(0..path.len() as u32);
        let mut node: Node = path[time as usize];
        let mut met = Vec::new();
        while let Some(way) = ways(
            self.pibt
                .distances
                .slopes(&self.pibt.floor, robot, node)
                .nearer,
        )
        .choose(&mut self.pibt.rng)
        {
            node = self.pibt.floor.beside(node, way);
            time += 1;
            met.extend(self.reservations.occupant(node, time));
            self.reservations.work += 1;
        }
        let late = self
            .reservations
            .since(target, time)
            .iter()
            .rev()
            .map(|stay| stay.robot);
        late.chain(met).map(|other| other as usize).collect()
    }

    /// Returns the steps that were saved.
    fn replan(&mut self, group: &[usize]) -> u64 {
        for robot in group.iter() {
            self.reservations.cancel(*robot as u32, &self.paths[*robot]);
        }
        let mut slack: u32 = group.iter().map(|robot| self.delay(*robot)).sum();
        let mut fresh: Vec<Path> = Vec::new();
        for &robot in group {
            let start = self.paths[robot][0];
            let shortest = self.shortest[robot].unwrap_or(0);
            let Some(path) =
                self.reservations
                    .route(self.pibt, robot, (start, shortest), shortest + slack)
            else {
                break;
            };
            slack -= path.len() as u32 - 1 - shortest;
            self.reservations.book(robot as u32, &path);
            fresh.push(path);
        }
        if fresh.len() == group.len() {
            for (robot, path) in group.iter().zip(fresh) {
                self.paths[*robot] = path;
            }
            return slack.into();
        }
        for (robot, path) in group.iter().zip(&fresh) {
            self.reservations.cancel(*robot as u32, path);
        }
        for robot in group.iter() {
            self.reservations.book(*robot as u32, &self.paths[*robot]);
        }
        0
    }
}
