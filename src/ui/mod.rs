//! The panels. Each is a plugin with a system that draws it into a [`Slot`](slots::Slot) of the
//! layout.
//!
//! Panels read the shown document, and send what the user wants as messages. They never change its
//! run.

pub mod activity;
mod chart_export;
mod charts;
pub mod code_editor;
pub mod command;
mod compare_panel;
pub mod context;
pub mod dialogs;
mod dispatch;
mod document_bar;
pub mod editor_pane;
mod file_commands;
pub mod file_picker;
mod film_dialog;
pub mod filming;
mod gallery;
mod inspector;
pub mod layout;
pub mod notices;
mod overlay_buttons;
mod param_panel;
mod pointer;
mod program_dialogs;
pub mod screen;
pub mod settings;
mod settings_dialog;
mod shortcuts;
mod shortcuts_dialog;
pub mod slots;
mod study_dialog;
mod style;
mod summary;
mod sweep_chart;
mod timeline_bar;
mod tools;
mod top_bar;
mod transport;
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
    ));
    // Panels that share a slot come in this order.
    app.add_plugins((
        top_bar::plugin,
        document_bar::plugin,
        gallery::plugin,
        transport::plugin,
        tools::plugin,
        viewport::plugin,
        editor_pane::plugin,
    ));
    app.add_plugins((
        summary::plugin,
        inspector::plugin,
        overlay_buttons::plugin,
        param_panel::plugin,
        compare_panel::plugin,
        charts::plugin,
        chart_export::plugin,
    ));
    app.add_plugins((
        dialogs::plugin,
        settings_dialog::plugin,
        shortcuts_dialog::plugin,
        film_dialog::plugin,
        study_dialog::plugin,
        file_picker::plugin,
        program_dialogs::plugin,
        notices::plugin,
        filming::plugin,
    ));
}
