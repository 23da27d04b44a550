//! Writing and debugging a program: the editor, and the panels round it.

pub mod checker;
pub mod code_editor;
pub mod panels;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(panels::plugin);
}
