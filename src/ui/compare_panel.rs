//! Choosing in what a second run, beside the first, differs.

use super::{Desk, param_panel};
use crate::play::Change;
use crate::sim::params::{Domain, Relevance};
use crate::sim::*;
use bevy::prelude::World;
use egui::Ui;

/// A value that differs from the present one, to start a comparison with.
fn another(param: &Param, value: &Value) -> Value {
    match (&param.domain, value) {
        (Domain::Choice { options, .. }, Value::Name(name)) => options
            .iter()
            .find(|option| option.name != name)
            .map_or(value.clone(), |option| Value::Name(option.name.into())),
        (Domain::Number { range, .. }, Value::Number(number)) => {
            Value::Number(if number * 2 < (*range.end()).into() { (number * 2).max(1) } else { number - 1 })
        }
        _ => Value::Flag(*value != Value::Flag(true)),
    }
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let (language, params, mut differences) =
        (desk.language(), world.resource::<Params>(), desk.player.presentation().compare.clone());
    ui.weak(desk.say(
        "A second run on the same clock, which differs in:",
        "Ein zweiter Lauf im selben Takt, mit anderem Wert für:",
    ));
    for (key, value) in &mut differences {
        let chosen = params
            .find(key)
            .ok()
            .and_then(|param| param_panel::row(ui, param, &param.accept(value).ok()?, Relevance::Active, language));
        *value = chosen.unwrap_or(value.clone());
    }
    ui.horizontal(|ui| {
        ui.menu_button(desk.say("Add a parameter", "Parameter wählen"), |ui| {
            egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                for (param, value) in params.iter().filter(|(param, _)| (param.relevance)(params) != Relevance::Absent)
                {
                    if !differences.contains_key(param.key) && ui.button(param.label.get(language)).clicked() {
                        differences.insert(param.key.into(), another(param, value));
                    }
                }
            });
        });
        if !differences.is_empty() && ui.button(desk.say("Stop comparing", "Vergleich beenden")).clicked() {
            differences.clear();
        }
    });
    if differences != desk.player.presentation().compare {
        desk.change(Change::Compare(differences));
    }
}
