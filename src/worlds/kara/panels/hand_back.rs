//! Takes a program that was mended on a failing world back to the document that was checked.

use crate::document::change_queue::ChangeQueue;
use crate::document::entity::{Closing, Document, Shown};
use crate::document::requests::{Change, TabRequest};
use crate::document::typed_code::TypedCode;
use crate::sim::{Edit, Simulation, Value};
use crate::text::text;
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::worlds::kara::rules::KARA_WORLD;
use crate::worlds::kara::rules::params::SOURCE;
use bevy::prelude::*;
use egui::{Button, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_world_panel(&KARA_WORLD, Slot::Editor, show);
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    shown: Single<(&Document, &Simulation, &TypedCode), With<Shown>>,
    mut others: Query<(Entity, &Document, &Simulation, &mut ChangeQueue), Without<Closing>>,
) {
    let (document, simulation, typed) = *shown;
    let parent = document
        .parent
        .and_then(|parent| others.get_mut(parent).ok());
    let Some((parent, original, its_simulation, mut changes)) = parent else {
        return;
    };
    if its_simulation.world_type() != &KARA_WORLD {
        return;
    }
    let code = typed.text().unwrap_or(simulation.params().text(&SOURCE));
    let is_new = !code.trim().is_empty() && code != its_simulation.params().text(&SOURCE);
    let name = original.name.get(panel.language());
    let label = text!(
        "Use this program in “{name}”",
        "Programm in „{name}“ übernehmen"
    );
    if ui
        .add_enabled(is_new, Button::new(label.get(panel.language())).wrap())
        .clicked()
    {
        changes.push(Change::Edit(Edit::set(&SOURCE, Value::Name(code.into()))).into());
        panel.send(TabRequest::Show(parent));
    }
}
