//! Steps a second against bare walkers, and the cost of a step in a large crowd against a small
//! one.

use super::gauges::{median, seconds};
use super::walkers::walkers;
use super::{Crowd, Measurement};
use crate::files::Failure;
use crate::jobs::Deadline;
use crate::sim::{Roster, Snapshot, TickResult, empty_world, tick, world_type};
use bevy::prelude::*;

const FEW: u32 = 10_000;
const MANY: u32 = 100_000;
/// All that is compared is timed in turn this often.
const ROUNDS: usize = 9;

/// A world from which on the ticks are timed: robots while nearly all are under way, ants once they
/// have spread out.
fn start(crowd: Crowd, actors: u32) -> Result<(World, Snapshot), Failure> {
    let mut world = crowd.scene(actors)?.spec.build()?.spawn();
    if let Crowd::Ants | Crowd::RoadBuilders = crowd {
        for _ in 0..Crowd::side(actors) / 2 {
            tick(&mut world, Deadline::Never);
        }
    }
    let snapshot = Snapshot::take(&mut world);
    Ok((world, snapshot))
}

/// Millions of steps a second, where a step is one actor's turn.
fn rate(crowd: Crowd, (world, start): &mut (World, Snapshot)) -> f64 {
    const TICKS: u32 = 60;
    // Ants play on, since restoring would put them into a tidier order than a real game has.
    if let Crowd::Robots = crowd {
        *world = empty_world(world_type(world));
        start.restore(world);
    }
    let mut steps = 0;
    let spent = seconds(|| {
        for _ in 0..TICKS {
            let actors = world.resource::<Roster>().count();
            steps += if tick(world, Deadline::Never) == TickResult::Ticked {
                actors
            } else {
                0
            };
        }
    });
    steps as f64 / spent / 1e6
}

fn bare_rate() -> f64 {
    const TICKS: u32 = 200;
    let mut tick = walkers(MANY, Crowd::side(MANY));
    f64::from(MANY * TICKS)
        / seconds(|| {
            for _ in 0..TICKS {
                tick();
            }
        })
        / 1e6
}

pub(super) fn measure() -> Result<Vec<Measurement>, Failure> {
    let mut figures = Vec::new();
    for crowd in Crowd::ALL {
        let mut few = start(crowd, FEW)?;
        let mut many = start(crowd, MANY)?;
        let rounds: Vec<_> = (0..ROUNDS)
            .map(|_| [bare_rate(), rate(crowd, &mut many), rate(crowd, &mut few)])
            .collect();
        let [rate, bare] = median(rounds.iter().map(|[bare, many, _]| [*many, *bare]));
        let [many, few] = median(rounds.iter().map(|[_, many, few]| [1e3 / many, 1e3 / few]));
        let name = format!("100,000 {}", crowd.name());
        figures.push(Measurement::new(
            format!("{name}: steps"),
            (rate, "million/s"),
            (bare, "bare walkers"),
        ));
        figures.push(Measurement::new(
            format!("{name}: one step"),
            (many, "ns"),
            (few, "with 10,000"),
        ));
    }
    Ok(figures)
}
