//! The summary of a run, for scripts and for people.

use crate::sim::{Occupancy, Seed, Size, clock, outcome_name, verdict, world_type};
use crate::subcommand::output::{printable, remark};
use bevy::prelude::*;
use serde::Serialize;
use std::borrow::Cow;
use std::time::Duration;

/// A run that has not ended says what is known to go wrong.
fn message(world: &World) -> String {
    if let Some(verdict) = verdict(world) {
        return verdict.words.en.to_string();
    }
    let warnings = world_type(world).report.warnings(world);
    warnings
        .iter()
        .fold("The tick limit was reached.".into(), |message, warning| {
            format!("{message} {warning}")
        })
}

#[derive(Serialize)]
struct Summary<'a> {
    world: &'a str,
    seed: u64,
    width: i32,
    height: i32,
    ticks: u64,
    outcome: String,
    message: String,
    seconds: f64,
    warnings: Vec<String>,
    stats: Stats,
}

#[derive(Serialize)]
struct Stats {
    #[serde(flatten)]
    figures: serde_json::Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<Vec<Vec<Cow<'static, str>>>>,
}

pub(super) fn as_json(world: &World, busy: Duration) -> String {
    let world_type = world_type(world);
    let Size { width, height } = world.resource::<Occupancy>().size();
    let summary = Summary {
        world: world_type.name,
        seed: world.resource::<Seed>().0,
        width,
        height,
        ticks: clock(world).tick,
        outcome: outcome_name(world),
        message: message(world),
        seconds: busy.as_secs_f64(),
        warnings: world_type
            .report
            .warnings(world)
            .into_iter()
            .map(|warning| warning.en)
            .collect(),
        stats: Stats {
            figures: world_type.report.stats(world),
            map: world_type.report.map_in_words(world),
        },
    };
    serde_json::to_string(&summary).expect("a world's `stats` are an object") + "\n"
}

pub(super) fn in_words(world: &World) -> String {
    let world_type = world_type(world);
    let Size { width, height } = world.resource::<Occupancy>().size();
    let output = world_type
        .program
        .map_or("", |program| program.output(world));
    let mut words: String = output.lines().map(|line| format!("{line}\n")).collect();
    words += &format!(
        "{}, seed {}, {width} x {height}\n",
        world_type.name,
        world.resource::<Seed>().0
    );
    for figure in world_type.report.figures(world) {
        let detail = figure
            .detail
            .as_ref()
            .map_or(String::new(), |detail| format!(" ({detail})"));
        words += &format!("  {}: {}{detail}\n", figure.name(), figure.value.words());
    }
    words += &format!(
        "{}\n{} after {} steps\n",
        message(world),
        outcome_name(world),
        clock(world).tick
    );
    printable(&words)
}

pub(super) fn print_warnings(world: &World) {
    let report = world_type(world).report;
    for warning in report.warnings(world) {
        remark(format_args!("warning: {warning}"));
    }
    report.details(world).into_iter().for_each(remark);
}
