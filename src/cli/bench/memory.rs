//! The peak memory of a million actors, and what an hour of play adds.

use super::gauges::peak_mib;
use super::{Crowd, Measurement};
use crate::document::memory::DEFAULT_BUDGET_MIB;
use crate::files::Failure;
use crate::jobs::Deadline;
use crate::jobs::JobControl;
use crate::playback::offscreen::OffscreenPlayback;
use crate::sim::{MAX_ACTORS, Simulation};

/// Builds the world and runs it as `gridarium run` does.
pub(super) fn of_a_million(crowd: Crowd) -> Result<Vec<Measurement>, Failure> {
    const TICKS: u64 = 200;
    Simulation::start(crowd.scene(MAX_ACTORS)?.build()?.log, None).seek(TICKS, Deadline::Never);
    let name = format!("peak memory, a million {}", crowd.name());
    Ok(peak_mib()
        .map(|peak| Measurement::new(name, (peak, "MiB"), (1024.0, "1 GiB")))
        .into_iter()
        .collect())
}

/// Plays as the window does, with enough ants to fill the history's budget several times over.
pub(super) fn of_an_hour() -> Result<Vec<Measurement>, Failure> {
    const FRAMES_A_SECOND: u32 = 10;
    let mut playback =
        OffscreenPlayback::new(Crowd::Ants.scene(4000)?.build()?, 0, DEFAULT_BUDGET_MIB)?;
    playback.reach_goal(&JobControl::default());
    let before = peak_mib();
    for _ in 0..3600 * FRAMES_A_SECOND {
        playback.advance(1.0 / f64::from(FRAMES_A_SECOND), Deadline::Never);
    }
    let name = format!("growth in an hour, {} ticks", playback.view().tick());
    let budget = (DEFAULT_BUDGET_MIB.into(), "the history's budget");
    let growth =
        |(after, before): (f64, f64)| Measurement::new(name, (after - before, "MiB"), budget);
    Ok(peak_mib().zip(before).map(growth).into_iter().collect())
}
