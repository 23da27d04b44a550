//! A document's typed code, and the file that its program is from.

use super::change::{Change, ChangeQueue, ChangeRequest, DocumentChanged, queue_changes};
use super::saving::SaveQueue;
use super::tabs::{Closing, Shown};
use super::undo::Gesture;
use super::work::Work;
use super::{HandleRequests, RequestSystems};
use crate::files;
use crate::files::{MAX_TEXT_BYTES, WatchedFile};
use crate::sim::{Edit, Simulation, Value};
use bevy::prelude::*;
use std::time::{Duration, Instant};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ResolveConflict>()
        .add_message::<SubmitTyping>()
        .add_systems(
            HandleRequests,
            (
                (submit_rested_typing, watch_program_file, resolve_conflict)
                    .chain()
                    .in_set(RequestSystems::Change)
                    .before(queue_changes),
                forget_applied_typing.in_set(RequestSystems::Follow),
            ),
        );
}

/// What is typed goes into the world after a rest of this length.
const TYPING_REST: Duration = Duration::from_millis(700);

/// What stands in the editor and is not in the world yet.
#[derive(Component, Default)]
pub(crate) struct TypedCode {
    text: Option<String>,
    /// `None` once it is on its way.
    typed_at: Option<Instant>,
}

impl TypedCode {
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub fn set(&mut self, text: String) {
        self.text = Some(text);
        self.typed_at = Some(Instant::now());
    }

    pub fn is_waiting(&self) -> bool {
        self.typed_at.is_some()
    }

    /// An empty text would bring the template back under the user's hands.
    pub fn value(&self) -> Option<Value> {
        self.text()
            .map(|text| Value::Name(if text.is_empty() { " " } else { text }.into()))
    }

    /// Sends it into the world, which goes back to its start.
    pub(super) fn submit(&mut self, simulation: &Simulation, queue: &mut ChangeQueue) {
        if self.typed_at.take().is_some()
            && let Some((program, value)) = simulation.world_type().program.zip(self.value())
        {
            let change = Change::Edit(Edit::set(program.own_code(), value));
            queue.push(ChangeRequest {
                change,
                gesture: Some(Gesture::Typing),
            });
        }
    }
}

/// Asks for what is typed to go into the world now.
#[derive(Message)]
pub(crate) struct SubmitTyping;

#[derive(Component, Default)]
pub(crate) struct ProgramFile {
    pub file: Option<WatchedFile>,
    /// What the file says now, while the editor has unsaved changes too.
    pub conflict: Option<String>,
}

#[derive(Message, Clone, Copy, PartialEq)]
pub(crate) enum ResolveConflict {
    KeepMine,
    TakeFile,
}

fn submit_rested_typing(
    mut hurry: MessageReader<SubmitTyping>,
    mut documents: Query<(
        &Simulation,
        &mut TypedCode,
        &mut ChangeQueue,
        &SaveQueue,
        Has<Shown>,
        Has<Closing>,
    )>,
) {
    let is_asked_for = hurry.read().count() > 0;
    for (simulation, mut typed, mut queue, saves, is_shown, is_closing) in &mut documents {
        let has_rested = typed
            .typed_at
            .is_some_and(|since| since.elapsed() >= TYPING_REST);
        if has_rested || is_asked_for || !is_shown || is_closing || !saves.is_empty() {
            typed.submit(simulation, &mut queue);
        }
    }
}

fn forget_applied_typing(
    mut changes: MessageReader<DocumentChanged>,
    mut documents: Query<&mut TypedCode>,
) {
    for changed in changes.read() {
        let Ok(mut typed) = documents.get_mut(changed.document) else {
            continue;
        };
        if matches!(&changed.change, Change::Edit(Edit::Set { value, .. }) if Some(value) == typed.value().as_ref())
        {
            *typed = TypedCode::default();
        }
    }
}

fn watch_program_file(
    shown: Single<
        (
            &Simulation,
            &Work,
            &TypedCode,
            &SaveQueue,
            &mut ProgramFile,
            &mut ChangeQueue,
        ),
        With<Shown>,
    >,
) {
    let (simulation, work, typed, saves, mut program_file, mut queue) = shown.into_inner();
    let Some(program) = simulation
        .world_type()
        .program
        .filter(|_| saves.is_empty() && queue.is_empty())
    else {
        return;
    };
    let Some(file) = program_file.file.as_mut().filter(|file| file.has_changed()) else {
        return;
    };
    *file = WatchedFile::as_of_now(&file.path);
    // A file that is being saved may be empty for a moment; its next change brings the text.
    let Ok(text) = files::read_text(&file.path, MAX_TEXT_BYTES) else {
        return;
    };
    if text
        == typed
            .text()
            .unwrap_or(simulation.params().text(program.own_code()))
    {
        return;
    }
    if typed.text().is_some() || work.has_unsaved_program() {
        program_file.conflict = Some(text);
    } else {
        queue.push(Change::Reload(text).into());
    }
}

fn resolve_conflict(
    mut choices: MessageReader<ResolveConflict>,
    shown: Single<
        (
            &Simulation,
            &mut TypedCode,
            &mut ProgramFile,
            &mut ChangeQueue,
        ),
        With<Shown>,
    >,
) {
    let (simulation, mut typed, mut program_file, mut queue) = shown.into_inner();
    for choice in choices.read() {
        if let Some(text) = program_file
            .conflict
            .take()
            .filter(|_| *choice == ResolveConflict::TakeFile)
        {
            // First, so that undo can bring it back.
            typed.submit(simulation, &mut queue);
            queue.push(Change::Reload(text).into());
        }
    }
}
