//! A lesson from setting exercises to their marks.
//!
//! The model runs without a window: an [`exercise`] and its [`formats`], the [`workbook`] that keeps
//! what pupils and teachers type, and [`marking`]. [`sheets`] and [`opening`] tie it to the open
//! documents, and [`panels`] show it.

mod command;
pub mod course;
pub mod exercise;
pub mod formats;
pub mod marking;
pub mod opening;
pub mod panels;
pub mod sheets;
pub mod task_note;
pub mod workbook;

use crate::document::late_files::LateWriter;
use crate::subcommand::commands::CommandAppExt;
use crate::ui::home::Home;
use bevy::prelude::*;
use workbook::Workbook;

/// All that works without a window.
pub(crate) fn register(app: &mut App) {
    app.add_plugins(formats::plugin)
        .add_subcommand("check", command::check);
}

pub(crate) fn plugin(app: &mut App) {
    let folder = app.world().resource::<Home>().workbook.clone();
    let files = app.world().resource::<LateWriter>().files.clone();
    app.insert_resource(Workbook::new(folder, files))
        .add_plugins((register, sheets::plugin, opening::plugin, panels::plugin));
}
