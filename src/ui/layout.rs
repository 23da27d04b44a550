//! Divides the window into its slots.

use super::editor_pane::EditorPane;
use super::screen::Screen;
use super::slots::{Slot, show_slot};
use super::style;
use crate::view::Style;
use bevy::prelude::*;
use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};

/// One pass over the window. Exclusive, because egui nests its panels in closures, and each is lent
/// to a system.
pub(crate) fn show(ui: &mut Ui, world: &mut World) {
    if !style::is_applied(ui.ctx(), world.resource()) {
        return;
    }
    show_slot(ui, Slot::Input, world);
    let screen = *world.resource::<State<Screen>>().get();
    let frame = Frame::new().fill(world.resource::<Style>().theme.panel());
    if screen != Screen::Presenting {
        Panel::top("top")
            .frame(frame.inner_margin(Margin::symmetric(10, 6)))
            .show(ui, |ui| show_slot(ui, Slot::TopBar, world));
    }
    if screen == Screen::Working {
        show_slot(ui, Slot::DocumentBar, world);
        working_panels(ui, frame, world);
    }
    let middle = if screen == Screen::Gallery {
        Slot::Gallery
    } else {
        Slot::Viewport
    };
    CentralPanel::no_frame().show(ui, |ui| show_slot(ui, middle, world));
    show_slot(ui, Slot::Overlay, world);
}

fn working_panels(ui: &mut Ui, frame: Frame, world: &mut World) {
    let is_wide = ui.available_width() >= ROOM_FOR_BOTH;
    let has_editor = world.resource_mut::<EditorPane>().decide(is_wide);
    if !has_editor || is_wide {
        Panel::right("side")
            .frame(frame)
            .default_size(330.0)
            .size_range(290.0..=520.0)
            .show(ui, |ui| side_panel(ui, world));
    }
    Panel::bottom("transport")
        .frame(frame.inner_margin(Margin::symmetric(10, 6)))
        .show(ui, |ui| show_slot(ui, Slot::Transport, world));
    if has_editor {
        Panel::left("editor")
            .frame(frame.inner_margin(Margin::symmetric(8, 6)))
            .default_size(350.0)
            .size_range(280.0..=800.0)
            .show(ui, |ui| show_slot(ui, Slot::Editor, world));
    }
    Panel::left("tools")
        .frame(frame.inner_margin(Margin::symmetric(5, 8)))
        .resizable(false)
        .exact_size(44.0)
        .show(ui, |ui| show_slot(ui, Slot::Tools, world));
}

/// A narrower window has room for the editor or the side panel, not both.
const ROOM_FOR_BOTH: f32 = 1180.0;

fn side_panel(ui: &mut Ui, world: &mut World) {
    ui.spacing_mut().scroll = egui::style::ScrollStyle {
        bar_width: 6.0,
        ..egui::style::ScrollStyle::solid()
    };
    // The chart stays in sight while the parameters scroll, so that one sees what they do.
    let frame = Frame::new().inner_margin(Margin {
        left: 12,
        right: 12,
        top: 4,
        bottom: 6,
    });
    Panel::bottom("chart")
        .frame(frame)
        .resizable(false)
        .show(ui, |ui| show_slot(ui, Slot::Chart, world));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Frame::new()
            .inner_margin(Margin {
                left: 12,
                right: 8,
                top: 10,
                bottom: 10,
            })
            .show(ui, |ui| {
                for slot in [Slot::Summary, Slot::World, Slot::Parameters] {
                    show_slot(ui, slot, world);
                }
            });
    });
}
