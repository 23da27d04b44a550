//! The panels. Each is a plugin with a system that draws it into a [`Slot`](slots::Slot) of the
//! layout.
//!
//! Panels read the shown document, and send what the user wants as messages. They never change its
//! run.

pub mod activity;
mod chart_export;
pub mod dropped_files;
pub mod file_request;
pub mod recent_files;
pub mod speed;
pub mod stored;

mod chart_panel;
pub mod command;
mod compare_panel;
pub mod context;
pub mod dialogs;
mod dispatch;
mod document_bar;
pub mod file_commands;
pub mod file_picker;
pub mod gallery;
mod glyphs;
pub mod home;
mod inspector;
pub mod launcher;
pub mod layout;
mod next_seed;
pub mod notices;
pub mod panes;
pub mod parameters;
mod presenter;
pub mod tooltip;
mod warnings;

mod pointer;
pub mod portable;
pub mod quitting;
pub mod screen;
pub mod settings;
mod settings_dialog;
mod shortcuts;
mod shortcuts_dialog;
pub mod slots;
mod style;

mod timeline_bar;
pub mod tools;
pub mod top_bar;
pub mod transport;
pub mod viewport;
pub mod widgets;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        context::plugin,
        settings::plugin,
        screen::plugin,
        activity::plugin,
        dispatch::plugin,
        shortcuts::plugin,
        file_commands::plugin,
        next_seed::plugin,
        glyphs::plugin,
    ));
    // Panels that share a slot come in this order.
    app.add_plugins((
        top_bar::plugin,
        document_bar::plugin,
        gallery::plugin,
        transport::plugin,
        tools::plugin,
        viewport::plugin,
        panes::plugin,
        presenter::plugin,
    ));
    app.add_plugins((
        parameters::plugin,
        warnings::plugin,
        inspector::plugin,
        compare_panel::plugin,
        chart_export::plugin,
    ));
    app.add_plugins((
        dialogs::plugin,
        settings_dialog::plugin,
        shortcuts_dialog::plugin,
        file_picker::plugin,
        dropped_files::plugin,
        notices::plugin,
    ));
    app.add_plugins((launcher::plugin, quitting::plugin, portable::plugin));
}
