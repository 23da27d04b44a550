//! Saves a document, in the background and one file after the other.

use super::background::Progress;
use super::backup::Backup;
use super::catalog::Catalog;
use super::catalog::Contents;
use super::change_queue::ChangeQueue;
use super::entity::ProgramFile;
use super::entity::{Document, Shown};
use super::formats::{SaveFormat, holds_everything};
use super::notice::Notice;
use super::presentation::Presentation;
use super::presentation::View;
use super::requests::FileUsed;
use super::scene::Run;
use super::undo::UndoStack;
use super::work::{Revision, Work};
use super::{HandleRequests, RequestSystems};
use crate::files;
use crate::files::{Failure, WatchedFile};
use crate::jobs::{Job, JobControl};
use crate::sim::{RunLog, Simulation, Tone};
use crate::text::{Phrase, Text, text};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SaveRequest>().add_systems(
        HandleRequests,
        (
            queue_saves.in_set(RequestSystems::Tasks),
            (finish_saves, start_saves)
                .chain()
                .in_set(RequestSystems::Save),
        ),
    );
}

pub(crate) const SAVING: Phrase = Phrase("Saving", "Speichern");

/// For the document that is shown.
#[derive(Message, Clone)]
pub(crate) struct SaveRequest {
    pub path: PathBuf,
    /// A copy of the run as it stands, which does not become the document's file.
    pub is_export: bool,
    /// What is on screen. A scene with cues takes only the pins from it.
    pub view: View,
}

struct Saving {
    request: SaveRequest,
    revision: Revision,
    contents: Contents,
    job: Job<Result<Vec<Text>, Failure>>,
}

#[derive(Component, Default)]
pub(crate) struct SaveQueue {
    waiting: VecDeque<SaveRequest>,
    /// With the entity that shows its progress.
    running: Option<(Saving, Entity)>,
}

impl SaveQueue {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.running.is_none()
    }
}

fn queue_saves(
    mut requests: MessageReader<SaveRequest>,
    mut queue: Single<&mut SaveQueue, With<Shown>>,
) {
    queue.waiting.extend(requests.read().cloned());
}

fn start_saves(
    mut documents: Query<(
        &Simulation,
        &Presentation,
        &Work,
        &ChangeQueue,
        &mut UndoStack,
        &mut SaveQueue,
    )>,
    catalog: Res<Catalog>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    for (simulation, presentation, work, changes, mut undo, mut queue) in &mut documents {
        let is_ready = changes.is_empty() && queue.running.is_none();
        let Some(request) = queue.waiting.pop_front_if(|_| is_ready) else {
            continue;
        };
        let format = match SaveFormat::of(&request.path, simulation.world_type(), &catalog) {
            Ok(format) => format,
            Err(problem) => {
                notices.write(Notice::refusal(problem).lasting());
                continue;
            }
        };
        let mut run = Run::of(simulation, presentation);
        if !presentation.is_scripted() {
            run.presentation.view = request.view.clone();
        }
        run.presentation.view.pinned = request.view.pinned.clone();
        if request.is_export {
            run.log = run.log.up_to(simulation.clock());
        }
        let saves_start = !request.is_export && format.contents() == Contents::Map;
        let path = request.path.clone();
        let catalog = catalog.clone();
        let job = Job::start(move |control| {
            if saves_start {
                save_start(format, run, &path, &catalog, control)
            } else {
                format.write(&run, &path, &catalog, control)
            }
        });
        undo.end_gesture();
        let progress = commands.spawn(Progress::of(SAVING, &job)).id();
        queue.running = Some((
            Saving {
                request,
                revision: work.present,
                contents: format.contents(),
                job,
            },
            progress,
        ));
    }
}

/// A map's own file gets the start, or saving after a run would spoil the exercise.
fn save_start(
    format: SaveFormat,
    run: Run,
    path: &Path,
    catalog: &Catalog,
    control: &JobControl,
) -> Result<Vec<Text>, Failure> {
    let start = run.log.amended_start(u64::MAX);
    format.write(
        &Run {
            log: RunLog::new(start.spec.build()?),
            ..run
        },
        path,
        catalog,
        control,
    )?;
    Ok(start.left_out)
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Savable {
    simulation: &'static Simulation,
    presentation: &'static Presentation,
    document: &'static mut Document,
    program_file: &'static mut ProgramFile,
    work: &'static mut Work,
    backup: &'static mut Backup,
    queue: &'static mut SaveQueue,
}

fn finish_saves(
    mut documents: Query<Savable>,
    mut notices: MessageWriter<Notice>,
    mut used: MessageWriter<FileUsed>,
    mut commands: Commands,
) {
    for mut document in &mut documents {
        let result = document
            .queue
            .running
            .as_mut()
            .and_then(|(saving, _)| saving.job.poll());
        let Some(result) = result else { continue };
        let Some((saving, progress)) = document.queue.running.take() else {
            continue;
        };
        commands.entity(progress).despawn();
        match result
            .map_err(Text::from)
            .and_then(|result| result.map_err(Failure::words))
        {
            Ok(left_out) => {
                used.write(FileUsed(saving.request.path.clone()));
                notices.write(document.note_saved(saving, &left_out));
            }
            Err(problem) => {
                // A later success must not hide this.
                document.queue.waiting.clear();
                notices.write(Notice::refusal(problem).lasting());
            }
        }
    }
}

impl SavableItem<'_, '_> {
    fn has_file_for_everything(&self) -> bool {
        let file = self.document.file.as_ref();
        file.is_some_and(|file| holds_everything(&file.path))
    }

    fn note_saved(&mut self, saving: Saving, left_out: &[Text]) -> Notice {
        let Saving {
            request: SaveRequest {
                path, is_export, ..
            },
            revision,
            contents,
            ..
        } = saving;
        let mut notice = Notice::of_file(path.clone());
        if is_export || contents == Contents::Other {
            return notice.lasting();
        }
        if let Some(warning) = Notice::left_out(left_out) {
            if self.work.has_painting_at_risk() {
                self.backup.set_aside(
                    self.presentation.clone(),
                    self.simulation.timeline().clone(),
                );
            }
            notice = Notice {
                words: notice.words.join("\n", warning.words),
                ..warning
            };
        }
        let file = WatchedFile::as_of_now(&path);
        if contents != Contents::Program || self.document.file.is_none() {
            self.document.name = files::file_name(&path);
        }
        if contents == Contents::Program {
            *self.program_file = ProgramFile {
                file: Some(file),
                conflict: None,
            };
        } else {
            self.document.file = Some(file);
        }
        // A scene or a run holds the program too, and is behind until it is saved itself.
        if contents != Contents::Program || !self.has_file_for_everything() {
            self.work.note_saved(revision, contents);
        }
        if self.work.present == revision && self.work.needs_backup() && self.queue.is_empty() {
            let rest = text!(
                "This kind of file does not hold all your changes. To keep them, save a scene with “Save as…”.",
                "Diese Dateiart kann nicht alle Änderungen speichern. Speichere mit „Speichern unter…“ eine Szene, um sie zu behalten."
            );
            notice = Notice {
                words: notice.words.join("\n", rest),
                tone: Tone::Warning,
                ..notice
            };
        }
        notice
    }
}
