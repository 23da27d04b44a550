//! The folder of backups, which all windows share. A lock tells which ones a window is still
//! writing to.

use crate::files;
use crate::sim::WorldType;
use bevy::prelude::*;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Resource, Clone)]
pub(crate) struct BackupFolder(pub PathBuf);

#[derive(Clone, PartialEq)]
pub(crate) struct BackupEntry {
    pub path: PathBuf,
    pub written: SystemTime,
    pub bytes: u64,
}

/// A backup's file, which no other document takes over while this exists.
pub(crate) struct BackupFile {
    pub path: PathBuf,
    lock_path: PathBuf,
    /// `None` on a file system without locks.
    _lock: Option<File>,
}

impl BackupFolder {
    /// Newest first.
    pub fn list(&self) -> Vec<BackupEntry> {
        let paths = self
            .0
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let entry = |path: PathBuf| {
            let file = path.metadata().ok()?;
            Some(BackupEntry {
                path,
                written: file.modified().ok()?,
                bytes: file.len(),
            })
        };
        let mut entries: Vec<_> = paths
            .filter(|path| files::extension(path) == "run")
            .filter_map(entry)
            .collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.written));
        entries
    }

    pub fn holds(&self, path: &Path) -> bool {
        let folder = path
            .canonicalize()
            .ok()
            .and_then(|path| path.parent().map(PathBuf::from));
        folder.is_some() && folder == self.0.canonicalize().ok()
    }

    /// A name that no other window can have chosen. It begins with the world's.
    pub fn fresh_path(&self, world_type: &WorldType) -> PathBuf {
        let now = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_millis();
        self.0.join(format!(
            "{}-{now}-{:08x}.run",
            world_type.name,
            rand::random::<u32>()
        ))
    }

    /// `None` if another document has it.
    pub fn claim(&self, path: &Path) -> Option<BackupFile> {
        let locks = self.0.with_added_extension("locks");
        let name = path.file_name()?;
        let lock_path = locks.join(name);
        let lock = std::fs::create_dir_all(&locks)
            .and_then(|()| File::create(&lock_path))
            .ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            return None;
        }
        Some(BackupFile {
            path: self.0.join(name),
            lock_path,
            _lock: lock,
        })
    }
}

impl BackupFile {
    pub fn remove(self) {
        std::fs::remove_file(&self.path).ok();
    }
}

impl Drop for BackupFile {
    fn drop(&mut self) {
        std::fs::remove_file(&self.lock_path).ok();
    }
}
