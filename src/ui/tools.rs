//! The strip of tools beside the world.

use super::Desk;
use super::command::Command;
use super::widgets::{BUTTON_SIDE, command_button, picture_button};
use crate::sim::{Kind, rules};
use crate::text::Text;
use crate::view::looks;
use bevy::prelude::World;
use egui::{ScrollArea, Ui};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Select,
    Paint(&'static Kind, u32),
    Erase,
    Turn,
}

fn brushes(world: &World) -> impl Iterator<Item = (Tool, Text)> {
    let kinds = rules(world).kinds().iter().filter(|kind| kind.is_paintable());
    kinds.flat_map(|kind| {
        rules(world).brushes(world, kind).into_iter().map(|(tag, label)| (Tool::Paint(kind, tag), label))
    })
}

pub(super) fn available(world: &World) -> Vec<Tool> {
    let plain = [Tool::Select, Tool::Erase].into_iter().chain(rules(world).can_turn().then_some(Tool::Turn));
    plain.chain(brushes(world).map(|(brush, _)| brush)).collect()
}

pub(super) fn next_brush(world: &World, tool: Tool) -> Tool {
    let all = || brushes(world).map(|(brush, _)| brush);
    all().skip_while(|brush| *brush != tool).nth(1).or_else(|| all().next()).unwrap_or(tool)
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let (theme, look) = (desk.settings.theme, looks::of(rules(world)));
    ScrollArea::vertical().show(ui, |ui| {
        if super::workshop::applies(world) {
            command_button(ui, desk, Command::Editor, desk.workshop.was_shown);
            ui.separator();
        }
        command_button(ui, desk, Command::Select, desk.tool == Tool::Select);
        command_button(ui, desk, Command::Erase, desk.tool == Tool::Erase);
        if rules(world).can_turn() {
            command_button(ui, desk, Command::Turn, desk.tool == Tool::Turn);
        }
        command_button(ui, desk, Command::Fit, false);
        ui.separator();
        for (brush, label) in brushes(world) {
            let Tool::Paint(kind, tag) = brush else { continue };
            let label = format!("{}: {}", desk.say("Paint", "Malen"), label.get(desk.language()));
            let face = |ui: &Ui, rect: egui::Rect, _| {
                looks::paint_kind(ui.painter(), rect.shrink(3.0), look, kind, tag, theme)
            };
            if picture_button(ui, BUTTON_SIDE, &label, desk.tool == brush, face).on_hover_text(&label).clicked() {
                desk.tool = brush;
            }
        }
    });
}
