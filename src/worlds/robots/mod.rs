//! Robots that find their targets among barriers.

pub mod formats;
mod look;
pub mod rules;

use crate::document::catalog::{CatalogAppExt, Preset, presets};
use bevy::prelude::*;
use rules::ROBOT_WORLD;

pub(super) fn plugin(app: &mut App) {
    app.add_world(&ROBOT_WORLD)
        .add_presets(PRESETS)
        .add_plugins((look::plugin, formats::plugin));
}

static PRESETS: &[Preset] = presets![
    "robots-exercise" at 8,
    "robots-stuck" at 40,
    "robots-traffic" at 20,
    "robots-swarm" at 20,
    "robots-race" at 50,
    "robots-warehouse" at 30,
    "robots-puzzle" at 2,
    "robots-tour" at 30,
];
