//! The selected mover, and why it does what it does.

use crate::playback::run_view::ShownRun;
use crate::sim::{Piece, Roster};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::ui::widgets::command_button;
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::{Align, Layout, RichText, Ui};

pub(crate) fn plugin(app: &mut App) {
    app.add_panel(Slot::Details, show);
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
    widgets::details(ui, "inspector", 170.0, |ui| {
        ui.horizontal(|ui| {
            ui.label(
                RichText::new(world_type.inspector.label(&piece).get(language)).font(bold(15.0)),
            );
            ui.weak(piece.cell.to_string());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                command_button(ui, panel, UiCommand::Dismiss, false);
                command_button(
                    ui,
                    panel,
                    UiCommand::Follow,
                    run.camera.followed().is_some(),
                );
            });
        });
        // The buttons come first, since the number of lines changes from tick to tick.
        widgets::actions(ui, panel, world_type.actions, Some(piece.tag));
        ui.spacing_mut().item_spacing.y = 1.0;
        for line in world_type.inspector.explain(world, entity) {
            widgets::prose(ui, line.get(language), panel.theme().text());
        }
    });
}
