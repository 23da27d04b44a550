//! Noticing that another program has written a file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WatchedFile {
    pub path: PathBuf,
    written: Option<SystemTime>,
}

impl WatchedFile {
    pub fn as_of_now(path: &Path) -> Self {
        let written = path.metadata().and_then(|file| file.modified()).ok();
        Self {
            path: std::path::absolute(path).unwrap_or_else(|_| path.into()),
            written,
        }
    }

    /// For a file whose contents may be other than they were.
    pub fn unseen(path: PathBuf) -> Self {
        Self {
            path,
            written: None,
        }
    }

    pub fn has_changed(&self) -> bool {
        *self != Self::as_of_now(&self.path)
    }
}
