//! A set of exercises as one TOML file. Each `[[exercise]]` holds what its own file would.

use super::{Exercise, ExerciseSet};
use crate::document::catalog::Catalog;
use crate::document::formats::{read_toml, scene_file};
use crate::text::{Text, text};
use serde::{Deserialize, Serialize};

pub(crate) const EXTENSION: &str = "tasks";
pub(crate) const MAX_EXERCISES: usize = 100;
const VERSION: i64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: Option<i64>,
    #[serde(default)]
    title: Text,
    #[serde(default)]
    exercise: Vec<toml::Table>,
}

pub(crate) fn read(text: &str, catalog: &Catalog) -> Result<ExerciseSet, Text> {
    let stored: Stored = read_toml(text, VERSION)?;
    if stored.exercise.len() > MAX_EXERCISES {
        return Err(text!(
            "a set has at most {MAX_EXERCISES} exercises",
            "eine Sammlung hat höchstens {MAX_EXERCISES} Aufgaben"
        ));
    }
    let mut exercises: Vec<Exercise> = Vec::new();
    for (table, number) in stored.exercise.iter().zip(1..) {
        let place = text!("exercise {number}", "Aufgabe {number}");
        let exercise = read_exercise(&table.to_string(), catalog)
            .map_err(|problem| place.clone().join(": ", problem))?;
        if exercises
            .iter()
            .any(|earlier| earlier.id() == exercise.id())
        {
            return Err(place.join(
                ": ",
                text!(
                    "an earlier one has the same `id`",
                    "eine frühere hat dieselbe `id`"
                ),
            ));
        }
        exercises.push(exercise);
    }
    Ok(ExerciseSet {
        title: stored.title,
        exercises,
    })
}

pub(crate) fn read_exercise(text: &str, catalog: &Catalog) -> Result<Exercise, Text> {
    Exercise::of_scene(&scene_file::read(text, catalog)?).ok_or_else(|| {
        text!(
            "this scene has no `[task]`",
            "diese Szene hat keine `[task]`"
        )
    })
}

pub(crate) fn write(set: &ExerciseSet) -> String {
    let table = |exercise| {
        scene_file::write_exercise(exercise)
            .parse()
            .expect("an exercise is written as TOML")
    };
    let stored = Stored {
        version: Some(VERSION),
        title: set.title.clone(),
        exercise: set.exercises.iter().map(table).collect(),
    };
    toml::to_string(&stored).expect("a set holds only what TOML can express")
}
