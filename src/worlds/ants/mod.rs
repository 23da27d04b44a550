//! Ant colonies that compete for food on a fair map.

mod flags;
pub mod library;
pub mod lobby;
mod look;
pub mod rules;
mod starter_bots;
mod territory_table;
mod tournament;

use crate::document::catalog::{CatalogAppExt, Preset, presets};
use bevy::prelude::*;
use rules::ANT_WORLD;

pub(super) fn plugin(app: &mut App) {
    app.add_world(&ANT_WORLD).add_presets(PRESETS).add_plugins((
        look::plugin,
        territory_table::plugin,
        lobby::plugin,
        flags::plugin,
        tournament::command::plugin,
        tournament::panel::plugin,
        starter_bots::plugin,
    ));
}

static PRESETS: &[Preset] = presets![
    "ants-exercise" at 80,
    "ants-duel" at 150,
    "ants-trails" at 120,
    "ants-tiles" at 40,
    "ants-sixteen" at 60,
    "ants-tour" at 120,
];
