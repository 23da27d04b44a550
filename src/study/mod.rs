//! Many runs at once: sweeps, a map of two parameters, the search for the best setting, their panel
//! and their commands.

pub mod batch;
mod commands;
pub mod estimate;
mod export;
mod panels;
mod scene_table;
pub mod search;
pub mod span;
pub mod sweep;
mod tally;

use bevy::prelude::*;

/// All that works without a window.
pub(crate) fn register(app: &mut App) {
    app.add_plugins((commands::plugin, scene_table::plugin));
}

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((scene_table::plugin, panels::plugin));
}
