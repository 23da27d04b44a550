//! A button for each overlay of the world.

use super::context::PanelContext;
use super::slots::{PanelAppExt, Slot};
use super::widgets;
use crate::document::catalog::Catalog;
use crate::playback::requests::ViewRequest;
use crate::playback::run_view::ShownRun;
use bevy::prelude::*;
use egui::{Button, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Summary, show);
}

fn show(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun, catalog: Res<Catalog>) {
    widgets::wrapped_row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for overlay in catalog.overlays_of(run.world_type()) {
            let button = Button::new(overlay.label.get(panel.language()))
                .selected(run.annotations.overlays.contains(overlay));
            if ui.add(button).clicked() {
                panel.send(ViewRequest::ToggleOverlay(overlay));
            }
        }
    });
}
