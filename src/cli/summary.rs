//! The summary of a run, for scripts and for people.

use super::output::printable;
use crate::sim::*;
use bevy::prelude::World;
use std::time::Duration;

fn message(world: &World) -> &str {
    verdict(world).map_or("The tick limit was reached.", |verdict| &verdict.words.en)
}

pub(super) fn as_json(world: &World, busy: Duration) -> serde_json::Value {
    let size = world.resource::<Occupancy>().size();
    let mut summary = serde_json::json!({
        "world": rules(world).name(),
        "seed": world.resource::<Seed>().0,
        "width": size.width,
        "height": size.height,
        "ticks": clock(world).tick,
        "outcome": outcome_name(world),
        "message": message(world),
        "seconds": busy.as_secs_f64(),
    });
    // The macro would copy them, and the ants' hold the whole map.
    summary["stats"] = rules(world).stats(world);
    summary
}

pub(super) fn in_words(world: &World) -> String {
    let (rules, Size { width, height }) = (rules(world), world.resource::<Occupancy>().size());
    let mut words: String = rules.output(world).lines().map(|line| format!("{line}\n")).collect();
    words += &format!("{}, seed {}, {width} x {height}\n", rules.name(), world.resource::<Seed>().0);
    for figure in rules.figures(world) {
        let detail = figure.detail.map_or(String::new(), |detail| format!(" ({detail})"));
        words += &format!("  {}: {}{detail}\n", figure.label, figure.value);
    }
    words.extend(rules.warnings(world).iter().map(|warning| format!("{warning}\n")));
    words += &format!("{}\n{} after {} steps\n", message(world), outcome_name(world), clock(world).tick);
    printable(&words)
}
