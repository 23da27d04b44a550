//! A seek against one tick of the same run.

use super::gauges::seconds;
use super::{Measurement, scene};
use crate::digest::Digest;
use crate::files::Failure;
use crate::jobs::Deadline;
use crate::sim::{Edit, MemoryMeter, Simulation};
use crate::text::Text;

pub(super) fn measure() -> Result<Vec<Measurement>, Failure> {
    Ok(vec![
        seek(
            "robots",
            &[],
            Some(Edit::Act {
                name: "new-targets".into(),
                tag: None,
            }),
        )?,
        seek("kara", &[("width", &200), ("corridors", &80)], None)?,
        seek("ants", &[("rounds", &10_000)], None)?,
    ])
}

/// The cost of a seek in ticks. `settings` and `keep_going` make a default world last for 10,000 of
/// them.
fn seek(
    source: &str,
    settings: &[(&str, &dyn ToString)],
    keep_going: Option<Edit>,
) -> Result<Measurement, Text> {
    const TICKS: u64 = 10_000;
    const SEEKS: u64 = 500;
    let mut simulation = Simulation::start(
        scene(source, settings)?.build()?.log,
        Some(MemoryMeter::default()),
    );
    let playing = seconds(|| {
        while simulation.seek(TICKS, Deadline::Never) && simulation.clock().tick < TICKS {
            let Some(Ok(())) = keep_going.clone().map(|edit| simulation.edit(edit)) else {
                break;
            };
        }
    });
    let ticks = simulation.clock().tick.max(1);
    let seeking = seconds(|| {
        for number in 0..SEEKS {
            simulation.seek(Digest::of(&number) % ticks, Deadline::Never);
        }
    });
    let name = format!("{source}: a seek in {ticks} ticks");
    Ok(Measurement::new(
        name,
        (seeking / SEEKS as f64 * 1e6, "µs"),
        (playing / ticks as f64 * 1e6, "one tick"),
    ))
}
