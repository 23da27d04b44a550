//! Choosing in what a second run, beside the first, differs.

use crate::document::requests::Change;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::params::{Domain, Relevance};
use crate::sim::{Param, Value};
use crate::text::Phrase;
use crate::ui::context::PanelContext;
use crate::ui::parameters::row::Row;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets::section;
use crate::ui::widgets::wrapped_row;
use bevy::prelude::*;
use egui::Ui;

pub(crate) fn plugin(app: &mut App) {
    app.add_panel(Slot::Parameters, show);
}

/// A value that differs from the present one, to start a comparison with.
fn another(param: &Param, value: &Value) -> Value {
    match (&param.domain, value) {
        (Domain::Choice { options, .. }, Value::Name(name)) => options
            .iter()
            .find(|option| option.name != name)
            .map_or(value.clone(), |option| Value::Name(option.name.into())),
        (Domain::Number { range, .. }, Value::Number(number)) => {
            Value::Number(if number * 2 < (*range.end()).into() {
                (number * 2).max(1)
            } else {
                number - 1
            })
        }
        _ => Value::Flag(*value != Value::Flag(true)),
    }
}

fn show(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun) {
    section(
        ui,
        Phrase("Compare", "Vergleichen"),
        panel.language(),
        run.is_comparing(),
        |ui| choose_differences(ui, &mut panel, &run),
    );
}

fn choose_differences(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem) {
    let language = panel.language();
    let params = run.simulation.params();
    let mut differences = run.presentation.compare.clone();
    ui.weak(panel.say(Phrase(
        "A second run on the same clock, which differs in:",
        "Ein zweiter Lauf im selben Takt, mit anderem Wert für:",
    )));
    for (key, value) in &mut differences {
        let chosen = params.find(key).ok().and_then(|param| {
            let value = &param.accept(value).ok()?;
            let row = Row {
                param,
                value,
                relevance: Relevance::Active,
                is_pinned: None,
                is_selected: false,
            };
            row.show(ui, *panel.style).chosen
        });
        *value = chosen.unwrap_or(value.clone());
    }
    wrapped_row(ui, |ui| {
        ui.menu_button(
            panel.say(Phrase("Add a parameter", "Parameter wählen")),
            |ui| {
                egui::ScrollArea::vertical()
                    .max_height(320.0)
                    .show(ui, |ui| {
                        for (param, value) in params
                            .iter()
                            .filter(|(param, _)| (param.relevance)(params) != Relevance::Absent)
                        {
                            if !differences.contains_key(param.key)
                                && !run.simulation.withholds(param)
                                && ui.button(param.label.get(language)).clicked()
                            {
                                differences.insert(param.key.into(), another(param, value));
                            }
                        }
                    });
            },
        );
        if !differences.is_empty()
            && ui
                .button(panel.say(Phrase("Stop comparing", "Vergleich beenden")))
                .clicked()
        {
            differences.clear();
        }
    });
    if differences != run.presentation.compare {
        panel.change(Change::Compare(differences));
    }
}
