//! Reloads a scene that another program has changed.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::background::{BackgroundJob, ResultWorth};
use super::catalog::Catalog;
use super::change_queue::ChangeQueue;
use super::entity::{Document, Shown};
use super::notice::Notice;
use super::opening::OPENING;
use super::program::ResolveConflict;
use super::recue::fit_cues;
use super::requests::Change;
use super::saving::SaveQueue;
use super::scene::{Run, Scene};
use super::typed_code::TypedCode;
use super::work::Work;
use super::{HandleRequests, RequestSystems};
use crate::files::{self, WatchedFile};
use crate::jobs::JobControl;
use crate::sim::{Simulation, Tone};
use crate::text::{Text, text};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Document, SceneConflict>();
    app.add_message::<Reread>()
        .add_message::<ResolveSceneConflict>()
        .add_systems(
            HandleRequests,
            (watch, take_reread, resolve)
                .chain()
                .after(RequestSystems::Tasks)
                .before(RequestSystems::Change),
        );
}

#[derive(Component, Default)]
pub(crate) struct SceneConflict {
    /// The state of the file that has been read last.
    seen: Option<WatchedFile>,
    /// What it holds, while the document has unsaved changes too.
    theirs: Option<Arc<Run>>,
}

impl SceneConflict {
    pub fn is_open(&self) -> bool {
        self.theirs.is_some()
    }

    /// The document's file, if it is a scene, as it was last seen.
    pub fn watched<'a>(&'a self, document: &'a Document) -> Option<&'a WatchedFile> {
        let file = document
            .file
            .as_ref()
            .filter(|file| files::extension(&file.path) == "toml")?;
        let seen = self
            .seen
            .as_ref()
            .filter(|seen| seen.path == file.path && file.has_changed());
        Some(seen.unwrap_or(file))
    }
}

#[derive(Message)]
pub(crate) struct ResolveSceneConflict(pub ResolveConflict);

#[derive(Message)]
struct Reread {
    document: Entity,
    file: WatchedFile,
    run: Arc<Run>,
}

fn watch(
    shown: Single<(Entity, &Document, &SaveQueue, &mut SceneConflict), With<Shown>>,
    catalog: Res<Catalog>,
    mut commands: Commands,
) {
    let (entity, document, saves, mut conflict) = shown.into_inner();
    let Some(file) = conflict
        .watched(document)
        .filter(|file| saves.is_empty() && file.has_changed())
    else {
        return;
    };
    let file = WatchedFile::as_of_now(&file.path);
    conflict.seen = Some(file.clone());
    // An editor may remove or empty the file for a moment while it saves.
    if !file.path.metadata().is_ok_and(|file| file.len() > 0) {
        return;
    }
    let catalog = catalog.clone();
    commands.spawn(BackgroundJob::start(
        OPENING,
        ResultWorth::Disposable,
        move |control| {
            let run = Arc::new(read(file.path.clone(), &catalog, control)?);
            Ok(Reread {
                document: entity,
                file,
                run,
            })
        },
    ));
}

fn read(path: PathBuf, catalog: &Catalog, control: &JobControl) -> Result<Run, Text> {
    let scene = Scene::read(&path, catalog, None)?;
    let mut run = scene
        .build()
        .map_err(|problem| files::about(&path, problem))?;
    fit_cues(&mut run, control);
    Ok(run)
}

fn take_reread(
    mut rereads: MessageReader<Reread>,
    mut documents: Query<(
        &Simulation,
        &Work,
        &TypedCode,
        &mut Document,
        &mut SceneConflict,
        &mut ChangeQueue,
    )>,
    mut notices: MessageWriter<Notice>,
) {
    for reread in rereads.read() {
        let Ok((simulation, work, typed, mut document, mut conflict, mut queue)) =
            documents.get_mut(reread.document)
        else {
            continue;
        };
        if conflict.watched(&document) != Some(&reread.file) {
            continue;
        }
        if reread.run.world_type() != simulation.world_type() {
            let words = text!(
                "it now holds another world. Open it to see that.",
                "sie enthält jetzt eine andere Welt. Öffne sie, um diese zu sehen."
            );
            notices.write(Notice::new(
                files::about(&reread.file.path, words),
                Tone::Warning,
            ));
        } else if work.needs_backup() || typed.source().is_some() || !queue.is_empty() {
            conflict.theirs = Some(reread.run.clone());
        } else {
            document.file = Some(reread.file.clone());
            queue.push(Change::Reopen(reread.run.clone()).into());
        }
    }
}

fn resolve(
    mut choices: MessageReader<ResolveSceneConflict>,
    shown: Single<
        (
            &Simulation,
            &mut TypedCode,
            &mut Document,
            &mut SceneConflict,
            &mut ChangeQueue,
        ),
        With<Shown>,
    >,
) {
    let (simulation, mut typed, mut document, mut conflict, mut queue) = shown.into_inner();
    for ResolveSceneConflict(choice) in choices.read() {
        if let Some(run) = conflict
            .theirs
            .take()
            .filter(|_| *choice == ResolveConflict::TakeFile)
        {
            // First, so that undo can bring it back.
            typed.submit(simulation, &mut queue);
            document.file = conflict.seen.clone();
            queue.push(Change::Reopen(run).into());
        }
    }
}
