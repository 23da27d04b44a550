//! The peak memory of a million actors, and what an hour of play adds.

use super::{Crowd, Measurement, gauges::peak_mib};
use crate::files::Failure;
use crate::play::Player;
use crate::sim::*;
use bevy::prelude::World;

/// Builds the world and runs it as `gridarium run` does.
pub(super) fn of_a_million(crowd: Crowd) -> Result<Vec<Measurement>, Failure> {
    const TICKS: u64 = 200;
    let world = &mut World::new();
    Timeline::start(world, crowd.document(MAX_ACTORS)?.log, None).seek(world, TICKS, Deadline::Never);
    let name = format!("peak memory, a million {}", crowd.name());
    Ok(peak_mib().map(|peak| Measurement::new(name, (peak, "MiB"), (1024.0, "1 GiB"))).into_iter().collect())
}

/// Plays as the window does, with enough ants to fill the history's budget several times over.
pub(super) fn of_an_hour() -> Result<Vec<Measurement>, Failure> {
    const FRAMES_A_SECOND: u32 = 10;
    let world = &mut World::new();
    let mut player = Player::new(world, Crowd::Ants.document(4000)?, Some(MemoryMeter::default()))?;
    let before = peak_mib();
    (0..3600 * FRAMES_A_SECOND).for_each(|_| player.advance(world, 1.0 / f64::from(FRAMES_A_SECOND), Deadline::Never));
    let name = format!("growth in an hour, {} ticks", player.tick());
    let budget = (player.budget_mib.into(), "the history's budget");
    let growth = |(after, before): (f64, f64)| Measurement::new(name, (after - before, "MiB"), budget);
    Ok(peak_mib().zip(before).map(growth).into_iter().collect())
}
