//! The panels, as plain functions over a `Ui`. They read the world, and leave their wishes on the [`Desk`].

mod backup;
mod charts;
mod command;
mod compare_panel;
mod desk;
mod dialogs;
mod file_picker;
mod film_dialog;
mod filming;
mod gallery;
mod inspector;
mod lobby;
mod notices;
mod param_panel;
pub mod settings;
mod side_panel;
mod study_dialog;
mod style;
mod tasks;
#[cfg(test)]
mod tests;
mod timeline_bar;
mod tools;
mod top_bar;
mod transport;
mod viewport;
mod widgets;
mod workshop;

pub(crate) use {desk::Desk, workshop::WatchedFile};

use bevy::prelude::World;
use egui::{CentralPanel, Frame, Margin, Panel, Ui};

pub(crate) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    if !style::is_applied(ui.ctx(), desk) {
        return;
    }
    desk.begin_pass(ui.ctx());
    command::read_shortcuts(ui.ctx(), desk, world);
    let fill = desk.style().theme.panel();
    let bar = |x, y| Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y));
    let (wide_bar, strip, panel) = (bar(10, 6), bar(5, 8), bar(0, 0));
    if !desk.presenting {
        Panel::top("top").frame(wide_bar).show(ui, |ui| top_bar::show(ui, desk, world));
    }
    if desk.in_gallery {
        CentralPanel::no_frame().show(ui, |ui| gallery::show(ui, desk));
    } else {
        if !desk.presenting {
            let side = Panel::right("side").frame(panel).default_size(330.0).size_range(290.0..=520.0);
            let width = ui.available_width();
            let has_workshop = desk.workshop.is_shown(world, width);
            if !has_workshop || width >= workshop::ROOM_FOR_BOTH {
                side.show(ui, |ui| side_panel::show(ui, desk, world));
            }
            Panel::bottom("transport").frame(wide_bar).show(ui, |ui| transport::show(ui, desk, world));
            if has_workshop {
                Panel::left("workshop")
                    .frame(bar(8, 6))
                    .default_size(350.0)
                    .size_range(280.0..=800.0)
                    .show(ui, |ui| workshop::show(ui, desk, world));
            }
            Panel::left("tools")
                .frame(strip)
                .resizable(false)
                .exact_size(44.0)
                .show(ui, |ui| tools::show(ui, desk, world));
        }
        CentralPanel::no_frame().show(ui, |ui| viewport::show(ui, desk, world));
    }
    let context = ui.ctx();
    dialogs::show(context, desk);
    film_dialog::show(context, desk);
    study_dialog::show(context, desk, world);
    file_picker::show(context, desk);
    workshop::ask(context, desk, world);
    notices::show(context, desk);
    filming::paint_pointer(context, desk);
}
