//! Steps a second against bare walkers, and the cost of a step in a large crowd against a small one.

use super::gauges::{median, seconds};
use super::{Crowd, Measurement, walkers::walkers};
use crate::files::Failure;
use crate::sim::*;
use bevy::prelude::World;

const FEW: u32 = 10_000;
const MANY: u32 = 100_000;
/// All that is compared is timed in turn this often, and the medians count.
const ROUNDS: usize = 5;

/// Millions of steps a second, where a step is one actor's turn.
fn rate(crowd: Crowd, setup: &Setup) -> f64 {
    // Robots are timed while nearly all are under way, and ants from when they have spread out and met.
    let (untimed, timed) = match crowd {
        Crowd::Robots => (0, 50),
        Crowd::Ants => (setup.layout.size.width / 2, 100),
    };
    let (world, mut steps) = (&mut World::new(), 0);
    load(world, setup);
    (0..untimed).for_each(|_| _ = tick(world, Patience::Endless));
    let spent = seconds(|| {
        for _ in 0..timed {
            let actors = world.resource::<Roster>().count();
            steps += if tick(world, Patience::Endless) == Progress::Ticked { actors } else { 0 };
        }
    });
    steps as f64 / spent / 1e6
}

fn bare_rate() -> f64 {
    const TICKS: u32 = 200;
    let mut tick = walkers(MANY, Crowd::side(MANY));
    f64::from(MANY * TICKS) / seconds(|| (0..TICKS).for_each(|_| tick())) / 1e6
}

pub(super) fn measure() -> Result<Vec<Measurement>, Failure> {
    let mut figures = Vec::new();
    for crowd in Crowd::ALL {
        let (few, many) = (crowd.document(FEW)?.script.setup, crowd.document(MANY)?.script.setup);
        let rounds: Vec<_> = (0..ROUNDS).map(|_| [bare_rate(), rate(crowd, &few), rate(crowd, &many)]).collect();
        let [bare, few, many] = [0, 1, 2].map(|column| median(rounds.iter().map(|round| round[column]).collect()));
        let name = format!("100,000 {}", crowd.name());
        figures.push(Measurement::new(format!("{name}: steps"), (many, "million/s"), (bare, "bare walkers")));
        figures.push(Measurement::new(format!("{name}: one step"), (1e3 / many, "ns"), (1e3 / few, "with 10,000")));
    }
    Ok(figures)
}
