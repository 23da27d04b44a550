//! A set of exercises as one TOML file. Each `[[exercise]]` holds what its own file would.

use super::exercise_file;
use crate::document::catalog::Catalog;
use crate::document::catalog::FeatureFormat;
use crate::document::formats::read_toml;
use crate::document::scene::file_and_number;
use crate::files::{self, MAX_TEXT_BYTES};
use crate::lessons::exercise::{Audience, Exercise, ExerciseSet};
use crate::text::{Text, text};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use std::path::Path;

pub(crate) const EXTENSION: &str = "tasks";
pub(crate) const MAX_EXERCISES: usize = 100;
const VERSION: i64 = 2;

pub(super) static FORMAT: FeatureFormat = FeatureFormat {
    extension: EXTENSION,
    most_bytes: MAX_TEXT_BYTES,
    read: |file, catalog| {
        let set = read(file.text, catalog)?;
        let exercise = numbered(&set, file.number)?;
        exercise.scene_with(&exercise.starter())
    },
};

/// Also as a part of a hand-in.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredSet {
    version: Option<i64>,
    #[serde(rename = "for")]
    audience: Option<Audience>,
    written: Option<DateTime<Utc>>,
    #[serde(default)]
    title: Text,
    #[serde(default)]
    exercise: Vec<toml::Table>,
}

impl StoredSet {
    pub fn of(set: &ExerciseSet) -> Self {
        let table = |exercise| {
            let text = exercise_file::write(exercise);
            text.parse().expect("an exercise is written as TOML")
        };
        Self {
            version: Some(VERSION),
            audience: set.audience,
            written: set.written,
            title: set.title.clone(),
            exercise: set.exercises.iter().map(table).collect(),
        }
    }

    pub fn read(&self, catalog: &Catalog) -> Result<ExerciseSet, Text> {
        if self.exercise.len() > MAX_EXERCISES {
            return Err(text!(
                "a set has at most {MAX_EXERCISES} exercises",
                "eine Sammlung hat höchstens {MAX_EXERCISES} Aufgaben"
            ));
        }
        let mut set = ExerciseSet {
            title: self.title.clone(),
            exercises: Vec::new(),
            audience: self.audience,
            written: self.written,
        };
        for (table, number) in self.exercise.iter().zip(1..) {
            let place = text!("exercise {number}", "Aufgabe {number}");
            let exercise = exercise_file::read(&table.to_string(), catalog)
                .map_err(|problem| place.clone().join(": ", problem))?;
            if set.find(exercise.id()).is_some() {
                let problem = text!(
                    "an earlier one has the same `id`",
                    "eine frühere hat dieselbe `id`"
                );
                return Err(place.join(": ", problem));
            }
            set.exercises.push(exercise);
        }
        Ok(set)
    }
}

pub(crate) fn read(text: &str, catalog: &Catalog) -> Result<ExerciseSet, Text> {
    read_toml::<StoredSet>(text, VERSION)?.read(catalog)
}

pub(crate) fn write(set: &ExerciseSet) -> String {
    toml::to_string(&StoredSet::of(set)).expect("a set holds only what TOML can express")
}

/// A set, one exercise's own file, or `FILE#2` for the second exercise of a set.
pub(crate) fn open(source: &Path, catalog: &Catalog) -> Result<ExerciseSet, Text> {
    let (file, number) = file_and_number(source);
    let opened = files::read_text(file, MAX_TEXT_BYTES).and_then(|text| {
        if files::extension(file) != EXTENSION {
            let exercise = exercise_file::read(&text, catalog)?;
            return Ok(ExerciseSet::new(exercise.title.clone(), vec![exercise]));
        }
        let mut set = read(&text, catalog)?;
        if file != source {
            set.exercises = vec![numbered(&set, number)?.clone()];
        }
        Ok(set)
    });
    opened.map_err(|problem| files::about(file, problem))
}

/// From 1.
fn numbered(set: &ExerciseSet, number: usize) -> Result<&Exercise, Text> {
    let count = set.exercises.len();
    set.exercises.get(number.wrapping_sub(1)).ok_or_else(|| {
        text!(
            "it has {count} exercises, and no number {number}",
            "sie hat {count} Aufgaben und keine Nummer {number}"
        )
    })
}
