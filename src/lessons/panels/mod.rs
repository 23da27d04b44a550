//! The lesson in the window: three pages of the gallery, and what an exercise adds to the editor.

mod authoring;
mod check;
mod class;
mod exercises;
pub mod handing_in;
mod history;
mod name;
mod opened_file;
pub mod pages;
mod shelf;
mod task_bar;

use bevy::prelude::App;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        shelf::plugin,
        exercises::plugin,
        authoring::plugin,
        class::plugin,
        task_bar::plugin,
        check::plugin,
        handing_in::plugin,
        history::plugin,
        name::plugin,
        opened_file::plugin,
    ));
}
