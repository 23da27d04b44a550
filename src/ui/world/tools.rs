//! The strip of tools beside the world.

use crate::document::entity::Shown;
use crate::document::viewing::ScoreCard;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::run_view::ShownRun;
use crate::sim::{Kind, Occupancy, Simulation, world_type};
use crate::text::Phrase;
use crate::text::Text;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::panes::Panes;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip::Tip;
use crate::ui::widgets::icon_menu;
use crate::ui::widgets::{BUTTON_SIDE, command_button, picture_button};
use crate::view::art::Sprite;
use crate::view::look::{Looks, paint_kind};
use bevy::prelude::*;
use egui::{ScrollArea, Ui};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Tool>()
        .add_panel(Slot::Tools, show)
        .add_systems(HandleRequests, choose_tool.in_set(RequestSystems::React));
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Paint(&'static Kind, u32),
    Erase,
    Turn,
}

fn brushes(world: &World) -> impl Iterator<Item = (Tool, Text)> {
    let kinds = world_type(world)
        .kinds
        .iter()
        .filter(|kind| kind.is_paintable());
    kinds.flat_map(|kind| {
        world_type(world)
            .inspector
            .brushes(world, kind)
            .into_iter()
            .map(|(tag, label)| (Tool::Paint(kind, tag), label))
    })
}

fn available(world: &World) -> Vec<Tool> {
    let plain = [Tool::Select, Tool::Erase]
        .into_iter()
        .chain(world_type(world).can_turn.then_some(Tool::Turn));
    plain
        .chain(brushes(world).map(|(brush, _)| brush))
        .collect()
}

fn next_brush(world: &World, tool: Tool) -> Tool {
    let all = || brushes(world).map(|(brush, _)| brush);
    all()
        .skip_while(|brush| *brush != tool)
        .nth(1)
        .or_else(|| all().next())
        .unwrap_or(tool)
}

fn choose_tool(
    mut ui_commands: MessageReader<UiCommand>,
    simulation: Single<&Simulation, With<Shown>>,
    mut tool: ResMut<Tool>,
) {
    let world = simulation.world();
    for command in ui_commands.read() {
        *tool = match command {
            UiCommand::Select => Tool::Select,
            UiCommand::Paint => next_brush(world, *tool),
            UiCommand::Erase => Tool::Erase,
            UiCommand::Turn if simulation.world_type().can_turn => Tool::Turn,
            _ => *tool,
        };
    }
    if *tool != Tool::Select && !available(world).contains(&tool) {
        *tool = Tool::Select;
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    looks: Res<Looks>,
    panes: Res<Panes>,
    mut tool: ResMut<Tool>,
) {
    let panel = &mut panel;
    let world = run.world();
    let theme = panel.theme();
    let look = looks.of(run.world_type());
    ScrollArea::vertical().show(ui, |ui| {
        if run.listing().is_some() {
            command_button(ui, panel, UiCommand::Editor, panes.shown.has_code);
            ui.separator();
        }
        command_button(ui, panel, UiCommand::Select, *tool == Tool::Select);
        command_button(ui, panel, UiCommand::Erase, *tool == Tool::Erase);
        if world_type(world).can_turn {
            command_button(ui, panel, UiCommand::Turn, *tool == Tool::Turn);
        }
        ui.separator();
        let map = world.resource::<Occupancy>().size();
        let is_diorama = panel.style.allows_diorama
            && !run.annotations.view.is_flat()
            && look.bulk(map).is_some();
        command_button(ui, panel, UiCommand::SwitchView, is_diorama);
        command_button(ui, panel, UiCommand::Fit, false);
        command_button(ui, panel, UiCommand::Ride, run.camera.is_riding());
        let is_shown = matches!(run.annotations.scores, ScoreCard::Auto | ScoreCard::Shown);
        command_button(ui, panel, UiCommand::Scores, is_shown);
        ui.separator();
        let all: Vec<_> = brushes(world).collect();
        let needed = all.len() as f32 * (BUTTON_SIDE + ui.spacing().item_spacing.y);
        let is_painting = matches!(*tool, Tool::Paint(..));
        let mut buttons = |ui: &mut Ui| {
            for (brush, label) in &all {
                let &Tool::Paint(kind, tag) = brush else {
                    continue;
                };
                let label = format!(
                    "{}: {}",
                    panel.say(Phrase("Paint", "Malen")),
                    label.get(panel.language())
                );
                let face = |ui: &Ui, rect: egui::Rect, _| {
                    paint_kind(ui.painter(), rect.shrink(3.0), look, kind, tag, theme)
                };
                if picture_button(ui, BUTTON_SIDE, &label, *tool == *brush, face)
                    .tip(&label)
                    .clicked()
                {
                    *tool = *brush;
                }
            }
        };
        if needed <= ui.available_height() {
            buttons(ui);
        } else {
            icon_menu(
                ui,
                Sprite::BRUSH,
                panel.say(Phrase("Brushes", "Pinsel")),
                is_painting,
                |ui| {
                    ui.set_max_width(6.0 * (BUTTON_SIDE + 6.0));
                    ui.horizontal_wrapped(buttons);
                },
            );
        }
    });
}
