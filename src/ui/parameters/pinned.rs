//! The parameters that stay in view: below the list, and in presentation mode.

use super::help::Pointed;
use super::live_row;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::Param;
use crate::sim::params::Relevance;
use crate::text::Phrase;
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use bevy::prelude::{App, InMut, ResMut};
use egui::{RichText, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Details, show_below_list);
}

const NARROWEST: f32 = 300.0;

fn present(run: &RunViewItem) -> Vec<&'static Param> {
    let pinned = run.annotations.pinned.iter().copied();
    pinned
        .filter(|param| (param.relevance)(run.simulation.params()) != Relevance::Absent)
        .collect()
}

fn show_below_list(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    mut pointed: ResMut<Pointed>,
) {
    let pinned = present(&run);
    if pinned.is_empty() {
        return;
    }
    let height = 28.0 + 35.0 * pinned.len() as f32;
    widgets::details(ui, "pinned", height, |ui| {
        ui.label(
            RichText::new(panel.say(Phrase("Pinned", "Angeheftet")))
                .small()
                .weak(),
        );
        for param in pinned {
            live_row(ui, &mut panel, &run, param, Some(&mut pointed));
        }
    });
}

/// In as many columns as fit.
pub(crate) fn show_side_by_side(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem) {
    let across = ((ui.available_width() / NARROWEST) as usize).max(1);
    for line in present(run).chunks(across) {
        ui.columns(across, |columns| {
            for (ui, param) in columns.iter_mut().zip(line) {
                live_row(ui, panel, run, param, None);
            }
        });
    }
}
