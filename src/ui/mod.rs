//! The panels. Each is a plugin with a system that draws it into a [`Slot`](slots::Slot) of the
//! layout.
//!
//! Panels read the shown document, and send what the user wants as messages. They never change its
//! run.

pub mod activity;
pub mod bars;
pub mod command;
pub mod context;
pub mod dialogs;
pub mod dropped_files;
pub mod file_dialog;
pub mod gallery;
mod glyphs;
pub mod home;
pub mod keys;
pub mod launcher;
pub mod layout;
mod next_seed;
pub mod notices;
pub mod panes;
pub mod parameters;
pub mod portable;
pub mod quitting;
pub mod recent_files;
pub mod screen;
pub mod settings;
mod settings_dialog;
mod slider_keys;
pub mod slots;
pub mod stored;
mod style;
pub mod tooltip;
pub mod widgets;
pub mod world;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        context::plugin,
        settings::plugin,
        screen::plugin,
        activity::plugin,
        keys::dispatch::plugin,
        keys::shortcuts::plugin,
        file_dialog::commands::plugin,
        next_seed::plugin,
        glyphs::plugin,
        world::steering::plugin,
    ));
    // Panels that share a slot come in this order.
    app.add_plugins((
        bars::top_bar::plugin,
        bars::document_bar::plugin,
        gallery::plugin,
        bars::transport::plugin,
        world::tools::plugin,
        world::viewport::plugin,
        panes::plugin,
        bars::presenter::plugin,
    ));
    app.add_plugins((
        parameters::plugin,
        world::warnings::plugin,
        world::inspector::plugin,
        world::compare_panel::plugin,
        world::chart_export::plugin,
    ));
    app.add_plugins((
        dialogs::plugin,
        settings_dialog::plugin,
        keys::shortcuts_dialog::plugin,
        file_dialog::picker::plugin,
        dropped_files::plugin,
        notices::plugin,
    ));
    app.add_plugins((launcher::plugin, quitting::plugin, portable::plugin));
}
