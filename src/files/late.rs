//! Small files that change at once in memory, and reach the disk a moment later.
//!
//! Reading sees what is still to be written. So a slow or full disk neither holds up the window nor
//! hides a change from it.

use super::{Failure, MAX_TEXT_BYTES, make_folder, read_text, save};
use crate::text::Text;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// `None` stands for a file that is to be removed.
type Changes = BTreeMap<PathBuf, Option<Arc<str>>>;

/// Clones share their changes.
#[derive(Clone, Default)]
pub(crate) struct LateFiles(Arc<Mutex<Changes>>);

impl LateFiles {
    fn changes(&self) -> MutexGuard<'_, Changes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self, path: &Path, text: &str) {
        self.changes().insert(path.into(), Some(text.into()));
    }

    /// It leaves the disk only when all that was written before it has arrived there.
    pub fn remove(&self, path: &Path) {
        self.changes().insert(path.into(), None);
    }

    /// `None` if there is no such file.
    pub fn read(&self, path: &Path) -> Result<Option<String>, Text> {
        if let Some(change) = self.changes().get(path) {
            return Ok(change.as_deref().map(String::from));
        }
        match read_text(path, MAX_TEXT_BYTES) {
            Err(_) if !path.exists() => Ok(None),
            result => result.map(Some),
        }
    }

    /// The files and folders in a folder, by name.
    pub fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = BTreeSet::new();
        let mut removed = BTreeSet::new();
        for (path, text) in self.changes().iter() {
            if text.is_none() {
                removed.insert(path.clone());
            } else if let Some(name) = path
                .strip_prefix(folder)
                .ok()
                .and_then(|rest| rest.iter().next())
            {
                paths.insert(folder.join(name));
            }
        }
        let entries = folder.read_dir().into_iter().flatten().flatten();
        paths.extend(entries.map(|entry| entry.path()));
        paths.difference(&removed).cloned().collect()
    }

    pub fn are_written(&self) -> bool {
        self.changes().is_empty()
    }

    /// What fails stays, to be tried again.
    pub fn flush(&self) -> Result<(), Failure> {
        let changes = self.changes().clone();
        let mut outcome = Ok(());
        for (path, change) in &changes {
            let Some(text) = change else { continue };
            let folder = path.parent().map_or(Ok(()), make_folder);
            match folder.and_then(|()| save(path, text.as_bytes())) {
                Ok(()) => self.note_done(path, change),
                Err(failure) => outcome = Err(failure),
            }
        }
        outcome?;
        for (path, change) in changes.iter().filter(|(_, change)| change.is_none()) {
            // A file too many does no harm.
            std::fs::remove_file(path).ok();
            self.note_done(path, change);
        }
        Ok(())
    }

    /// Unless the file has been changed again meanwhile.
    fn note_done(&self, path: &Path, change: &Option<Arc<str>>) {
        let mut changes = self.changes();
        if changes.get(path) == Some(change) {
            changes.remove(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::FullDisk;

    #[test]
    fn on_a_full_disk_the_old_file_stays_and_readers_see_the_new_one() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|name| folder.path().join("inner").join(name));
        let files = LateFiles::default();
        files.write(&old, "1");
        files.flush().unwrap();

        let disk = FullDisk::at(folder.path());
        files.write(&new, "2");
        files.remove(&old);
        assert!(files.flush().is_err() && old.exists() && !new.exists());
        assert_eq!(
            files.list(&folder.path().join("inner")),
            std::slice::from_ref(&new)
        );
        assert_eq!(files.read(&new), Ok(Some("2".into())));
        assert_eq!(files.read(&old), Ok(None));

        drop(disk);
        files.flush().unwrap();
        assert!(files.are_written() && new.exists() && !old.exists());
    }
}
