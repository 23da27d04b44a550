//! Takes a program that was mended on a failing world back to the document that was checked.

use crate::document::change_queue::ChangeQueue;
use crate::document::entity::{Closing, Document, Shown};
use crate::document::requests::{Change, TabRequest};
use crate::document::typed_code::TypedCode;
use crate::document::{HandleRequests, RequestSystems};
use crate::sim::{Edit, Simulation};
use crate::text::text;
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};

use bevy::prelude::*;
use egui::{Button, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<HandBack>()
        .add_panel(Slot::Task, show)
        .add_systems(HandleRequests, hand_back.in_set(RequestSystems::Commands));
}

#[derive(Message)]
struct HandBack {
    document: Entity,
    program: Edit,
}

fn hand_back(
    mut requests: MessageReader<HandBack>,
    mut queues: Query<&mut ChangeQueue, Without<Closing>>,
    mut tabs: MessageWriter<TabRequest>,
) {
    for HandBack { document, program } in requests.read() {
        if let Ok(mut changes) = queues.get_mut(*document) {
            changes.push(Change::Edit(program.clone()).into());
            tabs.write(TabRequest::Show(*document));
        }
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    shown: Single<(&Document, &Simulation, &TypedCode), With<Shown>>,
    others: Query<(Entity, &Document, &Simulation), Without<Closing>>,
) {
    let (document, simulation, typed) = *shown;
    if simulation.log().start.spec.task.is_some() {
        // Its task has a button of its own for this.
        return;
    }
    let parent = document.parent.and_then(|parent| others.get(parent).ok());
    let Some((parent, original, its_simulation)) = parent else {
        return;
    };
    let Some(program) = simulation
        .world_type()
        .program
        .filter(|_| its_simulation.world_type() == simulation.world_type())
    else {
        return;
    };
    let source = typed.or_own(simulation).cloned().unwrap_or_default();
    let is_new = !source.is_blank() && its_simulation.own_source() != Some(&source);
    let name = original.name.get(panel.language());
    let label = text!(
        "Use this program in “{name}”",
        "Programm in „{name}“ übernehmen"
    );
    if ui
        .add_enabled(
            is_new,
            Button::new(label.get(panel.language()))
                .selected(is_new)
                .wrap(),
        )
        .clicked()
    {
        let program = Edit::set(program.own_code(), source.into());
        panel.send(HandBack {
            document: parent,
            program,
        });
    }
}
