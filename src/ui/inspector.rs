//! The selected mover, and why it does what it does.

use super::command::UiCommand;
use super::context::PanelContext;
use super::slots::{PanelAppExt, Slot};
use super::widgets;
use super::widgets::command_button;
use crate::playback::run_view::ShownRun;
use crate::sim::{Piece, Roster};
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::{Align, Frame, Layout, RichText, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Summary, show);
}

fn show(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun) {
    let panel = &mut panel;
    let world = run.world();
    let Some(entity) = run
        .annotations
        .selected
        .and_then(|identity| world.resource::<Roster>().find(identity))
    else {
        return;
    };
    let Some(piece) = Piece::of(world, entity) else {
        return;
    };
    let world_type = run.world_type();
    let language = panel.language();
    Frame::new()
        .stroke((1.5, panel.theme().accent()))
        .corner_radius(6)
        .inner_margin(8)
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(
                    RichText::new(world_type.inspector.label(&piece).get(language))
                        .font(bold(15.0)),
                );
                ui.weak(piece.cell.to_string());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    command_button(ui, panel, UiCommand::Dismiss, false);
                    command_button(ui, panel, UiCommand::Follow, run.camera.followed.is_some());
                });
            });
            // The height only grows, or the controls below would jump with every tick.
            let id = ui
                .id()
                .with(run.annotations.selected.map(|identity| identity.id));
            let tallest = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
            let lines = ui.vertical(|ui| {
                ui.set_min_height(tallest);
                ui.spacing_mut().item_spacing.y = 1.0;
                for line in world_type.inspector.explain(world, entity).iter() {
                    ui.label(line.get(language));
                }
            });
            ui.data_mut(|data| data.insert_temp(id, lines.response.rect.height()));
            widgets::actions(ui, panel, world_type.actions, Some(piece.tag));
        });
}
