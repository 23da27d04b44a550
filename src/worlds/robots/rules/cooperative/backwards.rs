//! Plans for robots that stay on their targets, by a search backwards in time.
//!
//! Forwards, each robot that parks is a wall for the rest. Backwards, all begin on their targets,
//! and the rule is only that none comes back to its own. As they walk away from there, that is
//! seldom in the way.

use super::departures::{self, Exits};
use super::lacam::{self, Finding, Limits};
use super::pibt::{Bar, Pibt};
use super::problem::{Instance, Path};
use crate::jobs::JobControl;
use crate::sim::SimRng;
use crate::worlds::robots::rules::floor::{Floor, Node, ways};
use rand::SeedableRng;
use std::collections::HashSet;
use std::sync::Arc;

/// The plan leaves out those that cannot get past a neighbour's target.
pub fn plan(instance: &Instance, limits: Limits, control: &JobControl) -> Option<Vec<Path>> {
    let floor = Arc::new(instance.floor.without(instance.parked_from_the_start()));
    let mut pibt = Pibt::new(
        floor.clone(),
        instance.starts.clone(),
        SimRng::seed_from_u64(0),
    );
    pibt.bars = bars(instance, &mut pibt, control);
    let reversed = Instance {
        starts: ends(instance, &floor, &pibt.bars)?,
        targets: instance.starts.clone(),
        is_bound: vec![true; instance.starts.len()],
        ..instance.clone()
    };

    let (mut paths, finding) = lacam::search(&reversed, &mut pibt, None, limits, control);

    if finding != Finding::Solved {
        return None;
    }
    let ticks = paths.iter().map(Path::len).max()?;
    for (path, start) in paths.iter_mut().zip(&instance.starts) {
        path.resize(ticks, *start);
        path.reverse();
        while path.len() > 1 && path[path.len() - 2] == path[path.len() - 1] {
            path.pop();
        }
    }
    Some(paths)
}

fn bars(instance: &Instance, pibt: &mut Pibt, control: &JobControl) -> Vec<Option<Bar>> {
    let Pibt {
        floor, distances, ..
    } = pibt;
    let mut exits = vec![
        Exits {
            usable: 0,
            shortest: 0
        };
        instance.starts.len()
    ];
    for robot in
        (0..exits.len()).filter(|robot| instance.is_movable(*robot) && !control.is_cancelled())
    {
        let target = instance.targets[robot];
        exits[robot].shortest = distances.slopes(floor, robot, target).nearer;
        distances.aim_round(robot, instance.starts[robot], target);
        for way in ways(floor.exits(target)) {
            exits[robot].usable |=
                u8::from(distances.has_reached(robot, floor.beside(target, way))) << way;
        }
    }
    let bar = |(robot, departures): (usize, u8)| {
        let best = departures & exits[robot].shortest;
        instance.is_movable(robot).then_some(Bar {
            node: instance.targets[robot],
            departures,
            best_departures: if best == 0 { departures } else { best },
        })
    };
    departures::allot(floor, &instance.targets, &exits)
        .into_iter()
        .enumerate()
        .map(bar)
        .collect()
}

/// Where each robot is at the end: on its target, or else on a free node near its start.
fn ends(instance: &Instance, floor: &Floor, bars: &[Option<Bar>]) -> Option<Vec<Node>> {
    let home = |bar: &Option<Bar>| bar.filter(|bar| bar.departures != 0).map(|bar| bar.node);
    let mut taken: HashSet<Node> = bars.iter().filter_map(home).collect();
    let end = |(bar, &start): (&Option<Bar>, &Node)| {
        if let Some(home) = home(bar) {
            return Some(home);
        }
        let mut known: HashSet<Node> = bar.iter().map(|bar| bar.node).chain([start]).collect();
        let mut reached = vec![start];
        let mut done = 0;
        while !taken.insert(*reached.get(done)?) {
            reached.extend(
                floor
                    .neighbours(reached[done])
                    .filter(|next| known.insert(*next)),
            );
            done += 1;
        }
        Some(reached[done])
    };
    bars.iter().zip(&instance.starts).map(end).collect()
}
