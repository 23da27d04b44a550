//! A seek against one tick of the same run.

use super::{Measurement, document, gauges::seconds};
use crate::files::Failure;
use crate::sim::*;
use crate::text::Text;
use bevy::prelude::World;

pub(super) fn measure() -> Result<Vec<Measurement>, Failure> {
    Ok(vec![
        seek("robots", &[], Some(Edit::Act { name: "new-targets".into(), tag: None }))?,
        seek("kara", &[("width", &200), ("corridors", &80)], None)?,
        seek("ants", &[("rounds", &10_000)], None)?,
    ])
}

/// The cost of a seek in ticks. `settings` and `keep_going` make a default world last for 10,000 of them.
fn seek(source: &str, settings: &[(&str, &dyn ToString)], keep_going: Option<Edit>) -> Result<Measurement, Text> {
    const TICKS: u64 = 10_000;
    const SEEKS: u64 = 500;
    let mut world = World::new();
    let mut timeline = Timeline::start(&mut world, document(source, settings)?.log, Some(MemoryMeter::default()));
    let playing = seconds(|| {
        while timeline.seek(&mut world, TICKS, Deadline::Never) && clock(&world).tick < TICKS {
            let Some(Ok(())) = keep_going.clone().map(|edit| timeline.edit(&mut world, edit)) else { break };
        }
    });
    let ticks = clock(&world).tick.max(1);
    let seeking = seconds(|| {
        (0..SEEKS).for_each(|number| _ = timeline.seek(&mut world, Digest::of(&number) % ticks, Deadline::Never))
    });
    let name = format!("{source}: a seek in {ticks} ticks");
    Ok(Measurement::new(name, (seeking / SEEKS as f64 * 1e6, "µs"), (playing / ticks as f64 * 1e6, "one tick")))
}
