//! The folder in which this computer keeps exercises, answers and comments, without being asked to.
//!
//! Whatever is typed is kept as [`versions`], so no window, crash or mistake writes over it.

pub mod answers;
pub mod comments;
pub mod library;
pub mod own;
pub mod pupils;
pub mod upgrade;
pub mod versions;

use crate::files::LateFiles;
use bevy::prelude::Resource;
use std::path::PathBuf;

/// Cheap to copy, so that work in the background can take one along.
#[derive(Resource, Clone)]
pub(crate) struct Workbook {
    folder: PathBuf,
    files: LateFiles,
}

impl Workbook {
    pub fn new(folder: PathBuf, files: LateFiles) -> Self {
        Self { folder, files }
    }
}
