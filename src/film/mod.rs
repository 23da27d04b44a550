//! Films: the strip that directs them, live takes, sound, and the files that they become.
//!
//! [`cue_table`] stores a scene's cues, the [`director`] writes and a [`script`] edits them,
//! [`graphics`] draws them, and [`export`] plays them into [`encoding`]. All of that runs without
//! a window. [`panels`] show it.

mod captioning;
mod command;
mod cue_table;
pub mod delivery;
pub mod director;
pub mod encoding;
pub mod export;
pub mod format;
mod graphics;
mod outline;
mod page;
pub mod panels;
pub mod preview;
pub mod script;
pub mod settings;
pub mod size_limit;
pub mod sound;
mod subtitles;
pub mod survey;
pub mod takes;
#[cfg(test)]
mod tests;

use crate::subcommand::commands::CommandAppExt;
use bevy::prelude::*;

/// All that works without a window.
pub(crate) fn register(app: &mut App) {
    app.add_plugins((cue_table::plugin, graphics::plugin, page::plugin))
        .add_subcommand("record", command::record);
}

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((register, settings::plugin, preview::plugin, panels::plugin));
}
