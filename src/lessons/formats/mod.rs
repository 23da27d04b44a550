//! The files of a lesson: a scene's `[task]`, one exercise, a set, and a hand-in.

pub mod exercise_file;
pub mod hand_in;
pub mod set_file;
mod task_table;

use crate::document::catalog::CatalogAppExt;
use bevy::prelude::App;

pub(super) fn plugin(app: &mut App) {
    app.add_entry(&task_table::TABLE)
        .add_entry(&set_file::FORMAT)
        .add_entry(&hand_in::FORMAT);
}
