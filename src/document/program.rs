//! A document's typed code, and the file that its program is from.

use super::change::queue_changes;
use super::change_queue::ChangeQueue;
use super::entity::ProgramFile;
use super::entity::{Closing, Shown};
use super::requests::{Change, DocumentChanged};
use super::saving::SaveQueue;
use super::typed_code::TypedCode;
use super::work::Work;
use super::{HandleRequests, RequestSystems};
use crate::code::Source;
use crate::files;
use crate::files::{MAX_TEXT_BYTES, WatchedFile};
use crate::sim::{Edit, Simulation};
use bevy::prelude::*;
use std::time::Duration;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ResolveConflict>()
        .add_message::<SubmitTyping>()
        .add_systems(
            HandleRequests,
            (
                (submit_typing, watch_program_file, resolve_conflict)
                    .chain()
                    .in_set(RequestSystems::Change)
                    .before(queue_changes),
                forget_applied_typing.in_set(RequestSystems::Follow),
            ),
        );
}

/// A key waits this long before it goes into the world, and from there into the backup.
const TYPING_DELAY: Duration = Duration::from_millis(500);

/// Asks for what is typed to go into the world now.
#[derive(Message)]
pub(crate) struct SubmitTyping;

#[derive(Message, Clone, Copy, PartialEq)]
pub(crate) enum ResolveConflict {
    KeepMine,
    TakeFile,
}

fn submit_typing(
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
        let is_due = typed
            .typed_at
            .is_some_and(|since| since.elapsed() >= TYPING_DELAY);
        if is_due
            || typed.is_complete
            || is_asked_for
            || !is_shown
            || is_closing
            || !saves.is_empty()
        {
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
    if simulation.world_type().program.is_none() || !saves.is_empty() || !queue.is_empty() {
        return;
    }
    let Some(file) = program_file.file.as_mut().filter(|file| file.has_changed()) else {
        return;
    };
    *file = WatchedFile::as_of_now(&file.path);
    // A file that is being saved may be empty for a moment; its next change brings the text.
    let Ok(text) = files::read_text(&file.path, MAX_TEXT_BYTES) else {
        return;
    };
    let source = Source::of_file(&files::extension(&file.path), &text);
    if typed.or_own(simulation) == Some(&source) {
        return;
    }
    if typed.source().is_some() || work.has_unsaved_program() {
        program_file.conflict = Some(source);
    } else {
        queue.push(Change::Reload(source).into());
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
        if let Some(source) = program_file
            .conflict
            .take()
            .filter(|_| *choice == ResolveConflict::TakeFile)
        {
            // First, so that undo can bring it back.
            typed.submit(simulation, &mut queue);
            queue.push(Change::Reload(source).into());
        }
    }
}
