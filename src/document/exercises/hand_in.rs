//! What a pupil hands in: a name and all their programs, as one TOML file.

use crate::document::formats::read_toml;
use crate::files;
use crate::sim::TaskId;
use crate::text::Text;
use serde::{Deserialize, Serialize};
use std::path::Path;

pub(crate) const EXTENSION: &str = "handin";
const VERSION: i64 = 1;
const MAX_BYTES: u64 = 8 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HandIn {
    version: Option<i64>,
    pub name: String,
    #[serde(default, rename = "program")]
    pub programs: Vec<HandedProgram>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HandedProgram {
    pub task: TaskId,
    /// For a teacher who does not have the task.
    #[serde(default)]
    pub title: String,
    pub source: String,
}

impl HandIn {
    pub fn new(name: String, programs: Vec<HandedProgram>) -> Self {
        Self {
            version: Some(VERSION),
            name,
            programs,
        }
    }

    pub fn read(path: &Path) -> Result<Self, Text> {
        read_toml(&files::read_text(path, MAX_BYTES)?, VERSION)
    }

    pub fn to_text(&self) -> String {
        toml::to_string(self).expect("a hand-in holds only what TOML can express")
    }
}
