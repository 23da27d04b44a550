//! The pane left of the world: the editor, the debugger and their buttons.

mod code_panel;
mod debug_panes;
mod dialogs;
mod hand_back;
mod help_bar;
pub mod open_program;
pub mod presented_code;
pub mod program_bar;
mod stepping;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    // From the top of the pane down.
    app.add_plugins((
        open_program::plugin,
        hand_back::plugin,
        program_bar::plugin,
        code_panel::plugin,
        stepping::plugin,
        dialogs::plugin,
        presented_code::plugin,
    ));
}
