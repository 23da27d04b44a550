//! Many runs at once: sweeps, their statistics, the Study dialog and the command `sweep`.

pub mod batch;
mod command;
pub mod estimate;
pub mod panels;
pub mod sweep;

use crate::subcommand::commands::CommandAppExt;
use bevy::prelude::*;

/// All that works without a window.
pub(crate) fn register(app: &mut App) {
    app.add_subcommand("sweep", command::sweep);
}

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(panels::dialog::plugin);
}
