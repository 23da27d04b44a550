//! The side panel: a fitting control for each parameter, all from its declaration.
//!
//! The pinned ones come first, then what acts live, by subject. Every row has a fixed height, and none
//! folds away under the pointer.

mod group;
mod help;
pub mod pinned;
pub mod row;

use super::command::UiCommand;
use super::context::PanelContext;
use super::slots::{PanelAppExt, Slot};
use super::widgets;
use crate::document::catalog::{Catalog, ParamSubject};
use crate::document::entity::Shown;
use crate::document::requests::Change;
use crate::playback::requests::ViewRequest;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::params::{Effect, Relevance};
use crate::sim::{Edit, Param, Seed};
use crate::text::Phrase;
use crate::view::theme::bold;
use bevy::prelude::{App, Entity, InMut, Local, Res, ResMut, Single, With};
use egui::{Align, Button, DragValue, Layout, Ui};
use help::Pointed;
use row::Row;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(help::plugin)
        .add_panel(Slot::Parameters, show);
}

/// The parameters that do nothing under the present settings, and lie in a section of their own.
#[derive(Default)]
struct Folded {
    document: Option<Entity>,
    params: Vec<&'static Param>,
    /// The scene came with pinned parameters, so all other sections begin closed.
    has_own: bool,
}

impl Folded {
    fn follow(&mut self, ui: &Ui, document: Entity, run: &RunViewItem) {
        let params = run.simulation.params();
        let is_idle = |param: &&Param| matches!((param.relevance)(params), Relevance::Greyed(_));
        let is_new = self.document.replace(document) != Some(document);
        if is_new {
            self.has_own = !run.presentation.view.pinned.is_empty();
        }
        if is_new
            || !ui.rect_contains_pointer(ui.clip_rect())
                && !ui.input(|input| input.pointer.any_down())
        {
            self.params = params
                .iter()
                .map(|(param, _)| param)
                .filter(is_idle)
                .collect();
        } else if !ui.input(|input| input.pointer.any_down()) {
            self.params.retain(is_idle);
        }
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    document: Single<Entity, With<Shown>>,
    catalog: Res<Catalog>,
    mut pointed: ResMut<Pointed>,
    mut folded: Local<Folded>,
) {
    folded.follow(ui, *document, &run);
    let list = List {
        run: &run,
        catalog: &catalog,
        folded: &folded,
        pinned: pinned::present(&run),
    };
    ui.push_id((run.world_type().name, folded.has_own), |ui| {
        list.show(ui, &mut panel, &mut pointed)
    });
}

struct List<'a, 'w, 's> {
    run: &'a RunViewItem<'w, 's>,
    catalog: &'a Catalog,
    folded: &'a Folded,
    pinned: Vec<&'static Param>,
}

impl List<'_, '_, '_> {
    fn show(&self, ui: &mut Ui, panel: &mut PanelContext, pointed: &mut Pointed) {
        let (run, language) = (self.run, panel.language());
        let is_open = !self.folded.has_own;
        if !self.pinned.is_empty() {
            let heading = widgets::heading(ui, Phrase("Pinned", "Angeheftet"), None, language);
            heading.default_open(true).show_unindented(ui, |ui| {
                for param in &self.pinned {
                    live_row(ui, panel, run, param, Some(pointed));
                }
            });
        }
        let subjects: Vec<&ParamSubject> = self.catalog.entries().collect();
        let has_subject = |param: &Param| {
            subjects
                .iter()
                .any(|subject| subject.params.contains(&param))
        };
        let at_once = Phrase("apply at once", "wirken sofort");
        let rules = widgets::heading(ui, Phrase("Rules", "Regeln"), Some(at_once), language);
        rules.default_open(is_open).show_unindented(ui, |ui| {
            let rules = self.listed(|param| param.effect == Effect::Live && !has_subject(param));
            self.rows(ui, panel, pointed, &rules);
            widgets::actions(ui, panel, run.world_type().actions, None);
        });
        for subject in &subjects {
            let params = self.listed(|param| subject.params.contains(&param));
            if !params.is_empty() {
                widgets::heading(ui, subject.label, None, language)
                    .default_open(is_open && subject.is_open)
                    .show_unindented(ui, |ui| self.rows(ui, panel, pointed, &params));
            }
        }
        overlay_buttons(ui, panel, run, self.catalog);

        // An exercise with worlds of its own generates none.
        let task = run.simulation.log().start.spec.task.as_ref();
        let generates = task.is_none_or(|task| task.cases.is_empty());
        if generates {
            ui.separator();
            let rebuilds = Phrase("builds a new world", "baut die Welt neu auf");
            let map = widgets::heading(ui, Phrase("Map", "Karte"), Some(rebuilds), language);
            map.default_open(is_open).show_unindented(ui, |ui| {
                seed(ui, panel, *run.world().resource());
                self.rows(
                    ui,
                    panel,
                    pointed,
                    &self.listed(|param| param.effect == Effect::Rebuild),
                );
            });
        }
        let mut idle = self.folded.params.clone();
        idle.retain(|param| {
            !self.pinned.contains(param) && (generates || param.effect == Effect::Live)
        });
        if !idle.is_empty() {
            let title = Phrase("Without effect now", "Jetzt ohne Wirkung");
            widgets::section(ui, title, language, false, |ui| {
                self.rows(ui, panel, pointed, &idle)
            });
        }
    }

    /// Those that are `wanted`, and stand in no other place.
    fn listed(&self, wanted: impl Fn(&'static Param) -> bool) -> Vec<&'static Param> {
        let params = self.run.simulation.params().iter().map(|(param, _)| param);
        let is_elsewhere = |param: &&'static Param| {
            let is_pinned = self.pinned.contains(param) && self.catalog.group_of(param).is_none();
            is_pinned || self.folded.params.contains(param)
        };
        params
            .filter(|param| wanted(param) && !is_elsewhere(param))
            .collect()
    }

    fn rows(
        &self,
        ui: &mut Ui,
        panel: &mut PanelContext,
        pointed: &mut Pointed,
        params: &[&'static Param],
    ) {
        for &param in params {
            match self.catalog.group_of(param) {
                None => live_row(ui, panel, self.run, param, Some(pointed)),
                Some(group) if group.params.first() == Some(param) => {
                    group::show(ui, panel, self.run, group)
                }
                Some(_) => {}
            }
        }
    }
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
