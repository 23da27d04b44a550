//! `gridarium run`

use super::source::{self, Common};
use super::terminal::Terminal;
use super::trace::Trace;
use crate::files::Failure;
use crate::scene::staging::Speed;
use crate::scene::{Document, SaveFormat};
use crate::sim::*;
use bevy::prelude::World;
use serde_json::json;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gridarium run robots --set strategy=classic --ascii\n  gridarium run ants --seed 3 --json --save game.run"
)]
pub(super) struct Arguments {
    /// `robots`, `kara`, `ants`, a preset's name, or a file
    source: PathBuf,
    #[command(flatten)]
    common: Common,
    /// Stop after N ticks; 0 only builds the world [default: 100000, or the end of a stored run]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    /// Write every tick as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw in the terminal
    #[arg(long)]
    ascii: bool,
    /// Ticks a second for --ascii on a terminal
    #[arg(long, value_name = "T", default_value = "1")]
    speed: Speed,
    /// Save by extension: .toml the scene, .run the whole run, .txt the robots' solution
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    arguments.save.as_deref().map(SaveFormat::of).transpose()?;
    let document = arguments.common.open(&arguments.source)?;
    let last_tick = arguments.ticks.unwrap_or(source::default_last_tick(&document));
    let mut trace = arguments.trace.as_deref().map(Trace::create).transpose()?;
    let mut terminal = arguments.ascii.then(|| Terminal::new(arguments.speed));
    let mut world = World::new();
    let mut timeline = Timeline::start(&mut world, document.script, None);
    let (mut busy, mut shown) = (Duration::ZERO, None);
    loop {
        let tick = clock(&world).tick;
        if shown.replace(tick) != Some(tick) {
            trace.as_mut().map(|trace| trace.write(&world)).transpose()?;
            if let Some(screen) = &mut terminal
                && !screen.draw(&world)?
            {
                terminal = None;
            }
        }
        let started = Instant::now();
        // With nobody watching, the whole run is one stretch.
        let goal = if trace.is_some() || terminal.is_some() { (tick + 1).min(last_tick) } else { last_tick };
        timeline.seek(&mut world, goal, Patience::Endless);
        busy += started.elapsed();
        if clock(&world).tick == tick {
            break;
        }
    }
    trace.map(Trace::finish).transpose()?;
    if let Some(path) = &arguments.save {
        Document { staging: document.staging, script: timeline.script().up_to(clock(&world)) }
            .save(path, &Control::default())?;
    }
    let summary = summary(&world, busy);
    super::print(if arguments.json { format!("{summary}\n") } else { in_words(&world, &summary) })
}

fn summary(world: &World, busy: Duration) -> serde_json::Value {
    let size = world.resource::<Occupancy>().size();
    json!({
        "world": rules(world).name(),
        "seed": world.resource::<Seed>().0,
        "width": size.width,
        "height": size.height,
        "ticks": clock(world).tick,
        "outcome": verdict(world).map_or(json!("tick_limit"), |verdict| json!(verdict.ending)),
        "message": verdict(world).map_or("The tick limit was reached.", |verdict| &verdict.words.en),
        "seconds": busy.as_secs_f64(),
        "stats": rules(world).stats(world),
    })
}

fn in_words(world: &World, summary: &serde_json::Value) -> String {
    let word = |key: &str| summary[key].as_str().map_or_else(|| summary[key].to_string(), String::from);
    let mut words = format!("{}, seed {}, {} x {}\n", word("world"), word("seed"), word("width"), word("height"));
    for figure in rules(world).figures(world) {
        let detail = figure.detail.map_or(String::new(), |detail| format!(" ({detail})"));
        words += &format!("  {}: {}{detail}\n", figure.label, figure.value);
    }
    words + &format!("{}\n{} after {} steps\n", word("message"), word("outcome"), word("ticks"))
}
