//! The pane left of the world: the task, the editor, the debugger and Check.

mod check;
mod code_panel;
mod debug_panes;
mod hand_back;
mod help_bar;
pub mod open_program;
mod program_bar;
mod stepping;
mod task_bar;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    // From the top of the pane down.
    app.add_plugins((
        hand_back::plugin,
        task_bar::plugin,
        program_bar::plugin,
        check::plugin,
        code_panel::plugin,
        stepping::plugin,
    ));
}
