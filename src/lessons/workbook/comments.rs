//! What the teacher writes to the pupils of a class.

use super::Workbook;
use super::versions::Versions;
use crate::digest::Digest;
use crate::document::formats::read_toml;
use crate::sim::TaskId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

const VERSION: i64 = 1;

/// To one pupil.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Comments {
    version: i64,
    pub overall: String,
    pub on_tasks: BTreeMap<TaskId, String>,
}

impl Default for Comments {
    fn default() -> Self {
        Self {
            version: VERSION,
            overall: String::new(),
            on_tasks: BTreeMap::new(),
        }
    }
}

impl Comments {
    pub fn is_empty(&self) -> bool {
        self.on_tasks
            .values()
            .chain([&self.overall])
            .all(|words| words.trim().is_empty())
    }

    pub fn to_text(&self) -> String {
        toml::to_string(self).expect("comments hold only what TOML can express")
    }
}

impl Workbook {
    /// `class` is the folder or zip, and `pupil` the key of a row in it.
    pub fn comment_versions(&self, class: &Path, pupil: &str) -> Versions {
        let class = class.canonicalize().unwrap_or_else(|_| class.into());
        let name = format!("{:016x}", Digest::of(&(class.to_string_lossy(), pupil)));
        Versions {
            files: self.files.clone(),
            folder: self.folder.join("comments").join(name),
        }
    }

    pub fn comments(&self, class: &Path, pupil: &str) -> Comments {
        let latest = self
            .comment_versions(class, pupil)
            .latest(|text| read_toml(text, VERSION));
        latest
            .found
            .map(|(_, comments)| comments)
            .unwrap_or_default()
    }
}
