//! Unsaved work is written to the platform's data folder a moment after each change, so it survives a crash.

use crate::files::{self, Failure};
use crate::scene::Run;
use crate::sim::{Deadline, Job};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const DELAY: Duration = Duration::from_secs(1);
const MAX_KEPT: usize = 12;

#[derive(Default)]
pub(super) struct Backup {
    /// One file for each document that has been changed.
    path: Option<PathBuf>,
    changed: Option<Instant>,
    writing: Option<Job<Result<(), Failure>>>,
}

/// The backups in a folder, newest first, each with its age.
pub(super) fn list(folder: &Path) -> Vec<(PathBuf, Duration)> {
    let entries =
        folder.read_dir().into_iter().flatten().flatten().filter(|entry| files::extension(&entry.path()) == "run");
    let dated = entries.filter_map(|entry| {
        Some((entry.path(), entry.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default()))
    });
    let mut backups: Vec<_> = dated.collect();
    backups.sort_by_key(|(_, age)| *age);
    backups
}

impl Backup {
    /// Goes on with a backup that has been opened again.
    pub fn resuming(path: PathBuf) -> Self {
        Self { path: Some(path), ..Self::default() }
    }

    pub fn note_change(&mut self) {
        self.changed.get_or_insert_with(Instant::now);
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.path.is_some() || self.changed.is_some()
    }

    pub fn is_due(&self) -> bool {
        self.changed.is_some() || self.writing.is_some()
    }

    pub fn tend(&mut self, folder: &Path, document: impl FnOnce() -> Run) -> Result<(), Failure> {
        let finished = self.writing.as_mut().and_then(Job::poll);
        self.writing.take_if(|_| finished.is_some());
        if self.writing.is_none() && self.changed.is_some_and(|since| since.elapsed() >= DELAY) {
            self.write(folder, document());
        }
        finished.and_then(Result::ok).unwrap_or(Ok(()))
    }

    fn write(&mut self, folder: &Path, document: Run) {
        let stamp = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let name = || folder.join(format!("{}-{stamp}.run", document.log.built.spec.rules.name()));
        let (path, folder) = (self.path.get_or_insert_with(name).clone(), folder.to_owned());
        self.changed = None;
        self.writing = Some(Job::start(move |_| {
            files::make_folder(&folder)?;
            document.save_backup(&path)?;
            list(&folder).iter().skip(MAX_KEPT).for_each(|(oldest, _)| _ = std::fs::remove_file(oldest));
            Ok(())
        }));
    }

    fn wait(&mut self) {
        self.writing.take().map(|mut job| job.wait(Deadline::Never));
    }

    /// Writes the last state of a document that is being left, and starts afresh.
    pub fn close(&mut self, folder: &Path, document: Run) {
        self.wait();
        if self.has_unsaved_work() {
            self.write(folder, document);
            self.wait();
        }
        *self = Self::default();
    }

    /// The work has been saved properly.
    pub fn discard(&mut self) {
        self.wait();
        std::mem::take(self).path.map(std::fs::remove_file);
    }
}
