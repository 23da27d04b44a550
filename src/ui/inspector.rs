//! The selected mover, and why it does what it does.

use super::Desk;
use super::command::Command;
use super::widgets::command_button;
use crate::sim::*;
use crate::view::theme::bold;
use bevy::prelude::World;
use egui::{Align, Frame, Layout, RichText, Ui};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let Some(entity) = desk.player.selected.and_then(|identity| world.resource::<Roster>().find(identity)) else {
        return;
    };
    let Some(piece) = Piece::of(world, entity) else { return };
    let (rules, language) = (rules(world), desk.language());
    Frame::new().stroke((1.5, desk.settings.theme.accent())).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(rules.call(&piece).get(language)).font(bold(15.0)));
            ui.weak(piece.cell.to_string());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                command_button(ui, desk, Command::Dismiss, false);
                command_button(ui, desk, Command::Follow, desk.player.camera.followed.is_some());
            });
        });
        // The height only grows, or the controls below would jump with every tick.
        let id = ui.id().with(desk.player.selected.map(|identity| identity.id));
        let tallest = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
        let lines = ui.vertical(|ui| {
            ui.set_min_height(tallest);
            ui.spacing_mut().item_spacing.y = 1.0;
            rules.explain(world, entity).iter().for_each(|line| _ = ui.label(line.get(language)));
        });
        ui.data_mut(|data| data.insert_temp(id, lines.response.rect.height()));
        super::widgets::actions(ui, desk, rules.actions(), Some(piece.tag));
    });
}
