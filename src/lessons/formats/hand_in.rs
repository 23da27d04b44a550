//! What a pupil hands in, as one TOML file: a name, all their programs, and what it takes to go on
//! with them on another computer.

use super::set_file::StoredSet;
use crate::code::Source;
use crate::document::catalog::Catalog;
use crate::document::catalog::{FeatureFormat, Opening};
use crate::document::formats::read_toml;
use crate::document::scene::Scene;
use crate::files;
use crate::files::MAX_TEXT_BYTES;
use crate::lessons::course::Courses;
use crate::sim::Breakpoint;
use crate::sim::{TaskId, WorldSpec};
use crate::text::{Text, text};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;

pub(crate) const EXTENSION: &str = "handin";
pub(crate) const MAX_BYTES: u64 = 8 << 20;
const VERSION: i64 = 2;

pub(super) static FORMAT: FeatureFormat = FeatureFormat {
    extension: EXTENSION,
    most_bytes: MAX_TEXT_BYTES,
    read: open_program,
};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HandIn {
    version: Option<i64>,
    pub name: String,
    /// Drawn by lot for each workbook. It tells a second version from a namesake's hand-in.
    pub workbook: Option<String>,
    #[serde(default, rename = "program")]
    pub programs: Vec<HandedProgram>,
    /// These never count for a mark.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<HandedProgram>,
    #[serde(default, rename = "set", skip_serializing_if = "Vec::is_empty")]
    pub sets: Vec<StoredSet>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HandedProgram {
    pub task: TaskId,
    /// For a teacher who does not have the task.
    #[serde(default)]
    pub title: String,
    pub written: Option<DateTime<Utc>>,
    /// The tick that the pupil's own Check has given it.
    pub passed: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub breakpoints: BTreeSet<Breakpoint>,
    pub source: Source,
}

impl HandedProgram {
    pub fn new(task: TaskId, source: Source) -> Self {
        Self {
            task,
            title: String::new(),
            written: None,
            passed: None,
            breakpoints: BTreeSet::new(),
            source,
        }
    }
}

impl HandIn {
    pub fn new(name: String, programs: Vec<HandedProgram>) -> Self {
        Self {
            version: Some(VERSION),
            name,
            workbook: None,
            programs,
            earlier: Vec::new(),
            sets: Vec::new(),
        }
    }

    pub fn parse(text: &str) -> Result<Self, Text> {
        read_toml(text, VERSION)
    }

    pub fn read(path: &Path) -> Result<Self, Text> {
        Self::parse(&files::read_text(path, MAX_BYTES)?)
    }

    /// Never more than can be read again: the oldest earlier versions go first, and then the sets.
    pub fn into_text(mut self) -> Result<String, Text> {
        self.earlier
            .sort_by_key(|program| std::cmp::Reverse(program.written));
        loop {
            let text = toml::to_string(&self).expect("a hand-in holds only what TOML can express");
            if text.len() as u64 <= MAX_BYTES && Self::parse(&text).is_ok() {
                return Ok(text);
            }
            if !self.earlier.is_empty() {
                self.earlier.truncate(self.earlier.len() / 2);
            } else if self.sets.pop().is_none() {
                return Err(files::too_large(MAX_BYTES));
            }
        }
    }
}

/// One of its programs, in its exercise if the hand-in has that.
fn open_program(file: &Opening, catalog: &Catalog) -> Result<Scene, Text> {
    let hand_in = HandIn::parse(file.text)?;
    let (count, number) = (hand_in.programs.len(), file.number);
    let program = hand_in
        .programs
        .get(number.wrapping_sub(1))
        .ok_or_else(|| {
            text!(
                "it has {count} programs, and no number {number}",
                "sie hat {count} Programme und keine Nummer {number}"
            )
        })?;
    let sets = hand_in.sets.iter().filter_map(|set| set.read(catalog).ok());
    let mut sets = sets.chain(catalog.courses().map(|course| course.exercises()));
    if let Some(exercise) = sets.find_map(|set| set.find(&program.task).cloned()) {
        return exercise.scene_with(&program.source);
    }
    let course = catalog
        .courses()
        .find(|course| (course.is_program)(&program.source));
    let course = course.or(catalog.courses().next());
    let (world_type, programmable) = course
        .and_then(|course| Some((course.world_type, course.world_type.program?)))
        .ok_or_else(|| {
            text!(
                "no world runs its programs",
                "keine Welt führt ihre Programme aus"
            )
        })?;
    let mut spec = WorldSpec::new(world_type);
    spec.set(programmable.own_code().key, &program.source.clone().into())?;
    Ok(Scene::new(spec))
}
