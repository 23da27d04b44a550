//! Live takes on disk: a folder each, with a run for each part.

use super::take::TakePart;
use crate::document::catalog::Catalog;
use crate::document::formats::{check_version, run_file};
use crate::files;
use crate::files::Failure;
use crate::ui::home::Home;
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const VERSION: i64 = 1;
const INDEX: &str = "take.json";
const MAX_TAKES: usize = 40;

#[derive(Serialize, Deserialize)]
struct Index {
    version: i64,
    began: DateTime<Utc>,
    /// Of each part.
    seconds: Vec<f64>,
}

#[derive(Clone)]
pub(crate) struct KeptTake {
    folder: PathBuf,
    pub began: DateTime<Utc>,
}

/// The latest first.
fn folders(root: &Path) -> Vec<PathBuf> {
    let entries = root.read_dir().into_iter().flatten().flatten();
    let mut folders: Vec<_> = entries.map(|entry| entry.path()).collect();
    folders.retain(|folder| folder.join(INDEX).exists());
    folders.sort_by(|a, b| b.cmp(a));
    folders
}

fn root(home: &Home) -> PathBuf {
    home.data.join("takes")
}

impl KeptTake {
    pub fn begin(home: &Home) -> Self {
        let began = Utc::now();
        Self {
            folder: root(home).join(began.format("%Y%m%d-%H%M%S%.3f").to_string()),
            began,
        }
    }

    /// The latest first, each with the seconds of its parts.
    pub fn all(home: &Home) -> Vec<(Self, Vec<f64>)> {
        let read = |folder: PathBuf| {
            let text = files::read_text(&folder.join(INDEX), files::MAX_TEXT_BYTES).ok()?;
            let index: Index = serde_json::from_str(&text).ok()?;
            check_version(index.version, VERSION).ok()?;
            let began = index.began;
            Some((Self { folder, began }, index.seconds))
        };
        folders(&root(home)).into_iter().filter_map(read).collect()
    }

    /// Parts are counted from 1.
    pub fn file_of(&self, part: usize) -> PathBuf {
        self.folder.join(format!("{part}.run"))
    }

    /// Again and again while it is being recorded. The oldest takes make room.
    pub fn write(&self, parts: &[TakePart], catalog: &Catalog) -> Result<(), Failure> {
        if parts.is_empty() {
            return Ok(());
        }
        files::make_folder(&self.folder)?;
        for (part, number) in parts.iter().zip(1..) {
            run_file::write(&self.file_of(number), &part.run, None, catalog)?;
        }
        let index = Index {
            version: VERSION,
            began: self.began,
            seconds: parts.iter().map(|part| part.seconds).collect(),
        };
        files::save_with(&self.folder.join(INDEX), |file| {
            Ok(serde_json::to_writer(file, &index)?)
        })?;
        let all = self.folder.parent().map(folders).unwrap_or_default();
        for folder in all.iter().skip(MAX_TAKES).filter(|it| **it != self.folder) {
            std::fs::remove_dir_all(folder).ok();
        }
        Ok(())
    }
}
