//! The parameters that stay in view: at the top of the list, and in presentation mode.

use super::live_row;
use crate::playback::run_view::RunViewItem;
use crate::sim::Param;
use crate::sim::params::Relevance;
use crate::ui::context::PanelContext;
use crate::ui::slider_keys;
use egui::Ui;

const NARROWEST: f32 = 300.0;

pub(super) fn present(run: &RunViewItem) -> Vec<&'static Param> {
    let pinned = run.annotations.pinned.iter().copied();
    pinned
        .filter(|param| (param.relevance)(run.simulation.params()) != Relevance::Absent)
        .collect()
}

/// In as many columns as fit.
pub(crate) fn show_side_by_side(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem) {
    slider_keys::follow_clicks(ui);
    let across = ((ui.available_width() / NARROWEST) as usize).max(1);
    for line in present(run).chunks(across) {
        ui.columns(across, |columns| {
            for (ui, param) in columns.iter_mut().zip(line) {
                live_row(ui, panel, run, param, None);
            }
        });
    }
}
