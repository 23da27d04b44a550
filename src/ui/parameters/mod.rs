//! The side panel: a fitting control for each parameter, all from its declaration.
//!
//! What acts live comes first. Every row has a fixed height, and whatever comes and goes lies below
//! the list, so that no control moves under the pointer.

mod group;
mod help;
pub mod pinned;
pub mod row;

use super::command::UiCommand;
use super::context::PanelContext;
use super::slots::{PanelAppExt, Slot};
use super::widgets;
use crate::document::catalog::Catalog;
use crate::document::requests::Change;
use crate::playback::requests::ViewRequest;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::params::Effect;
use crate::sim::{Edit, Param, Seed};
use crate::text::Phrase;
use crate::view::theme::bold;
use bevy::prelude::{App, InMut, Res, ResMut};
use egui::{Align, Button, DragValue, Layout, Ui};
use help::Pointed;
use row::Row;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((help::plugin, pinned::plugin))
        .add_panel(Slot::Parameters, show);
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    catalog: Res<Catalog>,
    mut pointed: ResMut<Pointed>,
) {
    let panel = &mut panel;
    let language = panel.language();
    let mut rows = |ui: &mut Ui, panel: &mut PanelContext, effect: Effect| {
        let params = run.simulation.params().iter().map(|(param, _)| param);
        for param in params.filter(|param| param.effect == effect) {
            match catalog.group_of(param) {
                None => live_row(ui, panel, &run, param, Some(&mut pointed)),
                Some(group) if group.params.first() == Some(param) => {
                    group::show(ui, panel, &run, group)
                }
                Some(_) => {}
            }
        }
    };
    let rules = widgets::heading(
        ui,
        Phrase("Rules", "Regeln"),
        Some(Phrase("apply at once", "wirken sofort")),
        language,
    );
    rules.default_open(true).show_unindented(ui, |ui| {
        rows(ui, panel, Effect::Live);
        widgets::actions(ui, panel, run.world_type().actions, None);
    });
    overlay_buttons(ui, panel, &run, &catalog);
    // An exercise with worlds of its own generates none.
    let task = run.simulation.log().start.spec.task.as_ref();
    if task.is_some_and(|task| !task.cases.is_empty()) {
        return;
    }
    ui.separator();
    let rebuilds = Phrase("builds a new world", "baut die Welt neu auf");
    let map = widgets::heading(ui, Phrase("Map", "Karte"), Some(rebuilds), language);
    map.default_open(true).show_unindented(ui, |ui| {
        seed(ui, panel, *run.world().resource());
        rows(ui, panel, Effect::Rebuild);
    });
}

/// The row of a parameter of the shown run. Without `pointed` it gives no help.
fn live_row(
    ui: &mut Ui,
    panel: &mut PanelContext,
    run: &RunViewItem,
    param: &'static Param,
    pointed: Option<&mut Pointed>,
) {
    if run.simulation.withholds(param) {
        return;
    }
    let params = run.simulation.params();
    let is_selected = run.annotations.explained == Some(param);
    let row = Row {
        param,
        value: params.value(param),
        relevance: (param.relevance)(params),
        is_pinned: Some(run.annotations.pinned.contains(&param)),
        is_selected,
    };
    let response = row.show(ui, *panel.style);
    if let Some(value) = response.chosen {
        panel.edit(Edit::set(param, value));
    }
    if response.toggles_pin {
        panel.send(ViewRequest::TogglePin(param));
    }
    if let Some(selects) = response.selects.filter(|selects| *selects != is_selected) {
        panel.send(ViewRequest::Explain(selects.then_some(param)));
    }
    if let Some((pointed, rect)) = pointed.zip(response.hovered) {
        *pointed = Pointed(Some((param, rect)));
    }
}

fn overlay_buttons(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem, catalog: &Catalog) {
    widgets::wrapped_row(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
        ui.label(egui::RichText::new(panel.say(Phrase("Show", "Zeigen"))).font(bold(14.0)));
        ui.spacing_mut().button_padding.x = 6.0;
        for overlay in catalog.overlays_of(run.world_type()) {
            let button = Button::new(overlay.label.get(panel.language()));
            if ui
                .add(button.selected(run.annotations.overlays.contains(overlay)))
                .clicked()
            {
                panel.send(ViewRequest::ToggleOverlay(overlay));
            }
        }
    });
}

fn seed(ui: &mut Ui, panel: &mut PanelContext, Seed(mut seed): Seed) {
    ui.horizontal(|ui| {
        ui.add_space(row::INSET);
        let label = ui.label(panel.say(Phrase("Seed", "Startwert")));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let button = ui.button(UiCommand::NewSeed.label().get(panel.language()));
            widgets::obey(button, panel, UiCommand::NewSeed);
            let field = DragValue::new(&mut seed)
                .speed(0.1)
                .update_while_editing(false);
            if ui.add(field).labelled_by(label.id).changed() {
                panel.change(Change::Reseed(Seed(seed)));
            }
        });
    });
}
