//! Kara's programming panel: the task, the editor, the debugger and Check.

mod check;
mod code_panel;
mod debug_panes;
mod hand_back;
mod machine_editor;
mod program_bar;
mod stepping;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        hand_back::plugin,
        code_panel::plugin,
        stepping::plugin,
        check::plugin,
    ));
}
