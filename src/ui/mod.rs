//! The panels. Each is a plugin with a system that draws it into a [`Slot`](slots::Slot) of the
//! layout.
//!
//! Panels read the shown document, and send what the user wants as messages. They never change its
//! run.

pub mod activity;
mod chart_export;

mod chart_panel;
pub mod code_editor;
pub mod command;
mod compare_panel;
pub mod context;
pub mod dialogs;
mod dispatch;
mod document_bar;
mod file_commands;
pub mod file_picker;
mod film_bar;
mod film_dialog;
pub mod filming;
pub mod frame_preview;
pub mod gallery;
mod glyphs;
pub mod home;
mod inspector;
mod kept_takes;
pub mod launcher;
pub mod layout;
mod next_seed;
pub mod notices;
pub mod panes;
mod parameters;
mod presenter;
pub mod tooltip;
mod warnings;

mod pointer;
pub mod portable;
mod program_dialogs;
pub mod programming;
pub mod quitting;
pub mod screen;
pub mod settings;
mod settings_dialog;
mod shortcuts;
mod shortcuts_dialog;
pub mod slots;
pub mod sounds;
mod stills;
pub mod strip;
mod study_dialog;
mod style;

mod sweep_chart;
mod takes;
mod timeline_bar;
pub mod tools;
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
        programming::plugin,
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
        film_dialog::plugin,
        study_dialog::plugin,
        file_picker::plugin,
        program_dialogs::plugin,
        notices::plugin,
        filming::plugin,
    ));
    app.add_plugins((
        strip::plugin,
        frame_preview::plugin,
        sounds::plugin,
        takes::plugin,
        stills::plugin,
        launcher::plugin,
        quitting::plugin,
        portable::plugin,
    ));
}
