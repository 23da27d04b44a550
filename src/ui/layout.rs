//! Divides the window into its slots.

use super::panes::Panes;
use super::screen::Screen;
use super::slots::{Slot, show_slot};
use super::style;
use super::widgets::BUTTON_SIDE;
use crate::view::Style;
use bevy::prelude::{State, World};
use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};

/// One pass over the window. Exclusive, because egui nests its panels in closures, and each is lent
/// to a system.
pub(crate) fn show(ui: &mut Ui, world: &mut World) {
    let screen = *world.resource::<State<Screen>>().get();
    if !style::is_applied(
        ui.ctx(),
        world.resource(),
        world.resource::<Style>().theme,
        screen,
    ) {
        return;
    }
    show_slot(ui, Slot::Input, world);
    let frame = Frame::new().fill(world.resource::<Style>().theme.panel());
    if screen != Screen::Presenting {
        Panel::top("top")
            .frame(frame.inner_margin(Margin::symmetric(10, 6)))
            .show(ui, |ui| top_bar(ui, world));
    }
    show_slot(ui, Slot::NoticeBar, world);
    match screen {
        Screen::Gallery => {}
        Screen::Working => working_panels(ui, frame, world),
        Screen::Presenting => presenting_panels(ui, frame, world),
    }
    let middle: &[Slot] = match screen {
        Screen::Gallery => &[Slot::Gallery],
        _ => &[Slot::StandIn, Slot::Viewport],
    };
    CentralPanel::no_frame().show(ui, |ui| {
        for slot in middle {
            show_slot(ui, *slot, world);
        }
    });
    show_slot(ui, Slot::Overlay, world);
    show_slot(ui, Slot::EndOfPass, world);
}

fn top_bar(ui: &mut Ui, world: &mut World) {
    ui.horizontal(|ui| {
        ui.set_height(BUTTON_SIDE);
        show_slot(ui, Slot::TopBar, world);
        let from_the_right = egui::Layout::right_to_left(egui::Align::Center);
        ui.with_layout(from_the_right, |ui| show_slot(ui, Slot::TopBarEnd, world));
    });
}

fn working_panels(ui: &mut Ui, frame: Frame, world: &mut World) {
    show_slot(ui, Slot::DocumentBar, world);
    show_slot(ui, Slot::Strip, world);
    show_slot(ui, Slot::Beside, world);
    let width = ui.available_width();
    let panes = world.resource_mut::<Panes>().decide(ui.available_size());
    if panes.has_parameters {
        Panel::right("side")
            .frame(frame)
            .default_size(316.0)
            .size_range(296.0..=(0.44 * width).max(296.0))
            .show(ui, |ui| side_panel(ui, world));
    }
    Panel::bottom("transport")
        .frame(frame.inner_margin(Margin::symmetric(10, 4)))
        .show(ui, |ui| show_slot(ui, Slot::Transport, world));
    if panes.has_code {
        let (name, least, usual) = match world.resource::<Panes>() {
            panes if panes.has_diagram => ("diagram editor", 400.0, 450.0),
            panes if panes.is_exercise => ("exercise editor", 340.0, (0.4 * width).min(500.0)),
            _ => ("editor", 324.0, 350.0),
        };
        Panel::left(name)
            .frame(frame.inner_margin(Margin::symmetric(8, 6)))
            .default_size(usual)
            .size_range(least..=(0.55 * width).max(least))
            .show(ui, |ui| {
                for slot in [
                    Slot::Task,
                    Slot::ProgramBar,
                    Slot::CheckResult,
                    Slot::Editor,
                ] {
                    show_slot(ui, slot, world);
                }
            });
    }
    Panel::left("tools")
        .frame(frame.inner_margin(Margin::symmetric(5, 8)))
        .resizable(false)
        .exact_size(44.0)
        .show(ui, |ui| show_slot(ui, Slot::Tools, world));
}

fn side_panel(ui: &mut Ui, world: &mut World) {
    const MARGIN: Margin = Margin {
        left: 8,
        right: 4,
        top: 2,
        bottom: 6,
    };
    ui.spacing_mut().scroll = egui::style::ScrollStyle {
        bar_width: 6.0,
        bar_inner_margin: 0.0,
        ..egui::style::ScrollStyle::solid()
    };
    show_slot(ui, Slot::Details, world);
    // The bar is always there, so that no slider changes its length when the list gets long.
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysVisible)
        .show(ui, |ui| {
            Frame::new().inner_margin(MARGIN).show(ui, |ui| {
                for slot in [Slot::Parameters, Slot::World] {
                    show_slot(ui, slot, world);
                }
            });
        });
}

fn presenting_panels(ui: &mut Ui, frame: Frame, world: &mut World) {
    Panel::bottom("presenting")
        .frame(frame.inner_margin(Margin::symmetric(10, 2)))
        .show(ui, |ui| show_slot(ui, Slot::PresenterBar, world));
    show_slot(ui, Slot::PresentedCode, world);
}
