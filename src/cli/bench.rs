//! `gridarium bench`: each figure beside a baseline from the same run.

use crate::files::Failure;
use crate::record::export::Export;
use crate::scene::{Document, Scene};
use crate::sim::*;
use crate::text::Text;
use bevy::prelude::World;
use serde::Serialize;
use std::time::Instant;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Print the figures as a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Measurement {
    name: String,
    value: f64,
    unit: &'static str,
    baseline_name: &'static str,
    baseline: f64,
    ratio: f64,
}

impl Measurement {
    fn new(name: String, (value, unit): (f64, &'static str), (baseline, baseline_name): (f64, &'static str)) -> Self {
        Self { name, value, unit, baseline_name, baseline, ratio: value / baseline }
    }
}

fn document(source: &str, settings: &[(&str, &str)]) -> Result<Document, Text> {
    let mut scene = Scene::open(source.as_ref())?;
    settings.iter().try_for_each(|(key, value)| scene.recipe.set(key, &Value::Name((*value).into())))?;
    scene.build()
}

fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The cost of a seek in ticks. `settings` and `keep_going` make a default world last for 10,000 of them.
fn seek(source: &str, settings: &[(&str, &str)], keep_going: Option<Edit>) -> Result<Measurement, Text> {
    const TICKS: u64 = 10_000;
    const SEEKS: u64 = 500;
    let mut world = World::new();
    let mut timeline = Timeline::start(&mut world, document(source, settings)?.script, Some(Meter::default()));
    let playing = seconds(|| {
        while timeline.seek(&mut world, TICKS, Patience::Endless) && clock(&world).tick < TICKS {
            let Some(Ok(())) = keep_going.clone().map(|edit| timeline.edit(&mut world, edit)) else { break };
        }
    });
    let ticks = clock(&world).tick.max(1);
    let seeking = seconds(|| {
        (0..SEEKS).for_each(|number| _ = timeline.seek(&mut world, Digest::of(&number) % ticks, Patience::Endless))
    });
    let name = format!("{source}: a seek in {ticks} ticks");
    Ok(Measurement::new(name, (seeking / SEEKS as f64 * 1e6, "µs"), (playing / ticks as f64 * 1e6, "one tick")))
}

/// The most memory that this process has held, where the system tells.
fn peak_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

/// Films `length` seconds at 720p and 30 frames a second, and returns how long that took.
fn film(document: Document, length: u64) -> Result<f64, Failure> {
    let folder = tempfile::tempdir().map_err(|error| Failure::writing(&std::env::temp_dir(), &error))?;
    let export =
        Export { frames: Some(length * 30), ..Export::new(document, folder.path().join("bench.mp4"), u64::MAX) };
    let started = Instant::now();
    export.run(&Control::default(), || false)?;
    Ok(started.elapsed().as_secs_f64())
}

fn recording(measurements: &mut Vec<Measurement>) -> Result<(), Failure> {
    // These lengths end before the runs do, so every frame has movement in it.
    for (source, length) in [("robots", 4), ("kara", 8), ("ants", 10)] {
        let rate = (length * 30) as f64 / film(document(source, &[])?, length)?;
        measurements.push(Measurement::new(format!("{source}: recording 720p"), (rate, "frames/s"), (30.0, "playing")));
    }
    let short = peak_mib();
    film(document("ants", &[("rounds", "600")])?, 60)?;
    if let Some((long, short)) = peak_mib().zip(short) {
        measurements.push(Measurement::new(
            "peak memory, recording 60 s".into(),
            (long, "MiB"),
            (short, "recording 10 s"),
        ));
    }
    Ok(())
}

pub(super) fn bench(arguments: &Arguments) -> Result<(), Failure> {
    let mut measurements = Vec::new();
    // First, because the peak of memory never falls again.
    recording(&mut measurements)?;
    measurements.push(seek("robots", &[], Some(Edit::Act { name: "new-targets".into(), tag: None }))?);
    measurements.push(seek("kara", &[("width", "200"), ("corridors", "80")], None)?);
    measurements.push(seek("ants", &[("rounds", "10000")], None)?);
    if arguments.json {
        return super::print(format_args!("{:#}\n", serde_json::json!(measurements)));
    }
    let line = |Measurement { name, value, unit, baseline_name, baseline, ratio }: &Measurement| {
        format!("{name:<40} {value:>9.1} {unit:<10} {ratio:>7.2} × {baseline_name} ({baseline:.1})\n")
    };
    super::print(measurements.iter().map(line).collect::<String>())
}
