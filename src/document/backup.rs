//! Each document's unsaved work is written to a file of its own a moment after a change, so it
//! survives a crash.
//!
//! Only saving, undoing the work, or the user removes a backup.

use super::backup_folder::{BackupFile, BackupFolder};
use super::catalog::Catalog;
use super::entity::ProgramFile;
use super::entity::{Closing, Document};
use super::formats::run_file;
use super::formats::run_file::Origin;
use super::notice::Notice;
use super::presentation::Presentation;
use super::scene::Run;
use super::work::{Revision, Work};
use super::{HandleRequests, RequestSystems};
use crate::files;
use crate::files::{Failure, WatchedFile};
use crate::jobs::Job;
use crate::sim::{Clock, Simulation, Timeline, Version};
use crate::text::{Text, text};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(HandleRequests, tend_backups.in_set(RequestSystems::Switch));
}

const DELAY: Duration = Duration::from_millis(500);
const RETRY_AFTER: Duration = Duration::from_secs(2);

#[derive(Component, Default)]
pub(crate) struct Backup {
    file: Option<BackupFile>,
    /// The state that the file has, and how far the run had been played.
    written: Option<(Version, Clock)>,
    changed_at: Option<Instant>,
    /// Earlier states that get a file each.
    set_aside: Vec<(Presentation, Timeline)>,
    writing: Option<Job<Result<(), Failure>>>,
    /// Why the latest try has failed, and when.
    failure: Option<(Text, Instant)>,
    /// Whether closing has had its further try after a failure.
    has_retried: bool,
    revision: Option<Revision>,
}

impl Backup {
    /// Goes on with a backup that has been opened again.
    pub(super) fn resuming(file: BackupFile, simulation: &Simulation, work: &Work) -> Self {
        Self {
            file: Some(file),
            written: Some((simulation.version(), simulation.log().end)),
            revision: Some(work.present),
            ..default()
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    /// For a painting that the document is about to lose, though undo could still bring it back.
    pub(super) fn set_aside(&mut self, presentation: Presentation, timeline: Timeline) {
        self.set_aside.push((presentation, timeline));
    }

    pub fn is_due(&self) -> bool {
        self.changed_at.is_some() || self.writing.is_some() || !self.set_aside.is_empty()
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn problem(&self) -> Option<&Text> {
        self.failure.as_ref().map(|(problem, _)| problem)
    }

    /// False while it is still being written.
    fn finish_writing(&mut self, notices: &mut MessageWriter<Notice>) -> bool {
        let Some(job) = &mut self.writing else {
            return true;
        };
        let Some(result) = job.poll() else {
            return false;
        };
        self.writing = None;
        let problem = result
            .map_err(Text::from)
            .and_then(|result| result.map_err(Failure::words))
            .err();
        let is_news = !self.has_failed();
        self.failure = problem.clone().map(|problem| (problem, Instant::now()));
        if let Some(problem) = problem.filter(|_| is_news) {
            let head = text!(
                "Your work has no backup. Save it.",
                "Deine Arbeit hat keine Sicherung. Speichere sie."
            );
            notices.write(Notice::refusal(head.join("\n", problem)).lasting());
        }
        true
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct BackedUp {
    document: &'static Document,
    simulation: &'static Simulation,
    presentation: &'static Presentation,
    program_file: &'static ProgramFile,
    work: &'static Work,
    backup: &'static mut Backup,
    is_closing: Has<Closing>,
}

pub(super) fn tend_backups(
    mut documents: Query<BackedUp>,
    folder: Res<BackupFolder>,
    catalog: Res<Catalog>,
    mut notices: MessageWriter<Notice>,
) {
    for mut document in &mut documents {
        if document.backup.finish_writing(&mut notices) {
            document.tend(&folder, &catalog);
        }
    }
}

impl BackedUpItem<'_, '_> {
    fn tend(&mut self, folder: &BackupFolder, catalog: &Catalog) {
        let world_type = self.simulation.world_type();
        let has_retried = std::mem::replace(&mut self.backup.has_retried, self.is_closing);
        if let Some((_, failed_at)) = &self.backup.failure
            && (failed_at.elapsed() >= RETRY_AFTER || (self.is_closing && !has_retried))
        {
            self.backup.revision = None;
        }
        let set_aside = std::mem::take(&mut self.backup.set_aside);
        if !set_aside.is_empty() && !self.is_secret() {
            // First, because the document's own file still holds that painting.
            let states = set_aside
                .into_iter()
                .map(|state| (folder.fresh_path(world_type), state))
                .collect();
            let name = text!("Earlier", "Früher").join(": ", self.document.name.clone());
            self.write(folder, catalog, states, Origin { name, ..default() });
        } else if !self.work.needs_backup() || self.is_secret() {
            if let Some(file) = self.backup.file.take() {
                file.remove();
            }
            *self.backup = Backup::default();
        } else if self.is_outdated() {
            let since = *self.backup.changed_at.get_or_insert_with(Instant::now);
            if self.is_closing || since.elapsed() >= DELAY {
                self.write_present(folder, catalog);
            }
        } else {
            self.backup.changed_at = None;
        }
    }

    /// A tab that is only for trying may show a hidden world, which must not stay on the computer.
    fn is_secret(&self) -> bool {
        let task = self.simulation.log().start.spec.task.as_ref();
        self.document.is_apart && task.is_some_and(|task| task.has_hidden_cases())
    }

    /// Playing on is no reason to write it again, until the document is closed.
    fn is_outdated(&self) -> bool {
        let has_played_on =
            self.backup.written != Some((self.simulation.version(), self.simulation.log().end));
        self.backup.revision != Some(self.work.present) || (self.is_closing && has_played_on)
    }

    fn write_present(&mut self, folder: &BackupFolder, catalog: &Catalog) {
        if self.backup.file.is_none() {
            self.backup.file = folder.claim(&folder.fresh_path(self.simulation.world_type()));
        }
        let Some(path) = self.backup.path().map(PathBuf::from) else {
            return;
        };
        self.backup.changed_at = None;
        self.backup.revision = Some(self.work.present);
        self.backup.written = Some((self.simulation.version(), self.simulation.log().end));
        // JSON cannot hold a path that is not Unicode.
        let path_of = |file: &Option<WatchedFile>| {
            Some(file.as_ref()?.path.clone()).filter(|path| path.to_str().is_some())
        };
        let origin = Origin {
            name: self.document.name.clone(),
            file: path_of(&self.document.file),
            program_file: path_of(&self.program_file.file),
            saved: self.work.saved_parts(),
        };
        let state = (
            self.presentation.clone(),
            self.simulation.timeline().clone(),
        );
        self.write(folder, catalog, vec![(path, state)], origin);
    }

    fn write(
        &mut self,
        folder: &BackupFolder,
        catalog: &Catalog,
        states: Vec<(PathBuf, (Presentation, Timeline))>,
        origin: Origin,
    ) {
        let folder = folder.0.clone();
        let catalog = catalog.clone();
        self.backup.writing = Some(Job::start(move |_| {
            files::make_folder(&folder)?;
            for (path, (presentation, timeline)) in states {
                run_file::write(
                    &path,
                    &Run {
                        presentation,
                        log: timeline.log_with_moves(),
                    },
                    Some(origin.clone()),
                    &catalog,
                )?;
            }
            Ok(())
        }));
    }
}
