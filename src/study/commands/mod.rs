//! `gridarium sweep` and `gridarium tune`.

mod sweep;
mod tune;

use crate::subcommand::commands::CommandAppExt;
use bevy::prelude::App;

pub(super) fn plugin(app: &mut App) {
    app.add_subcommand("sweep", sweep::sweep)
        .add_subcommand("tune", tune::tune);
}
