//! The exercises that the teacher makes. Each has versions of its own, so two windows keep each
//! other's work.

use super::Workbook;
use super::versions::{Pen, Version, Versions};
use crate::document::catalog::Catalog;
use crate::document::formats::read_toml;
use crate::files;
use crate::lessons::exercise::{Exercise, ExerciseSet};
use crate::lessons::formats::exercise_file;
use crate::sim::TaskId;
use crate::text::Text;
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

const VERSION: i64 = 2;

/// What belongs to the set as a whole.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Contents {
    version: i64,
    title: Text,
    /// Exercises that are not on it come last.
    order: Vec<TaskId>,
}

impl Contents {
    fn of(set: &ExerciseSet) -> Self {
        Self {
            version: VERSION,
            title: set.title.clone(),
            order: set
                .exercises
                .iter()
                .map(|exercise| exercise.id().clone())
                .collect(),
        }
    }

    fn to_text(&self) -> String {
        toml::to_string(self).expect("the contents hold only what TOML can express")
    }
}

impl Workbook {
    fn own_versions(&self, task: &TaskId) -> Versions {
        Versions {
            files: self.files.clone(),
            folder: self.folder.join("own").join(task.as_str()),
        }
    }

    fn own_contents(&self) -> Versions {
        Versions {
            files: self.files.clone(),
            folder: self.folder.join("own-order"),
        }
    }

    fn own_tasks(&self) -> impl Iterator<Item = TaskId> {
        let folders = self.files.list(&self.folder.join("own")).into_iter();
        folders.filter_map(|folder| TaskId::try_from(files::file_name(&folder).en).ok())
    }

    /// With the problems of what cannot be read.
    pub fn own_set(&self, catalog: &Catalog) -> (ExerciseSet, Vec<Text>) {
        let contents = self
            .own_contents()
            .latest(|text| read_toml::<Contents>(text, VERSION));
        let mut problems = contents.problems;
        let contents = contents
            .found
            .map(|(_, contents)| contents)
            .unwrap_or_default();
        let mut exercises = Vec::new();
        for task in self.own_tasks() {
            let latest = self
                .own_versions(&task)
                .latest(|text| exercise_file::read(text, catalog));
            exercises.extend(latest.found.map(|(_, exercise)| exercise));
            problems.extend(latest.problems);
        }
        exercises.sort_by_key(|exercise| {
            contents
                .order
                .iter()
                .position(|task| task == exercise.id())
                .unwrap_or(usize::MAX)
        });
        (ExerciseSet::new(contents.title, exercises), problems)
    }

    /// The newest first.
    pub fn own_history(&self, task: &TaskId, catalog: &Catalog) -> Vec<(Version, Exercise)> {
        let versions = self.own_versions(task);
        let read = |version: Version| {
            let exercise = versions
                .read(&version, |text| exercise_file::read(text, catalog))
                .ok()??;
            Some((version, exercise))
        };
        versions.list().into_iter().filter_map(read).collect()
    }

    /// As versions of this time.
    pub(super) fn add_own(&self, set: &ExerciseSet, written: DateTime<Utc>) {
        for exercise in &set.exercises {
            self.own_versions(exercise.id())
                .add(written, &exercise_file::write(exercise));
        }
        self.own_contents()
            .add(written, &Contents::of(set).to_text());
    }
}

/// The teacher's exercises, as one window works on them.
pub(crate) struct OwnExercises {
    workbook: Workbook,
    set: ExerciseSet,
    pub problems: Vec<Text>,
    pens: HashMap<TaskId, Pen>,
    contents: Pen,
}

impl OwnExercises {
    pub fn open(workbook: &Workbook, catalog: &Catalog) -> Self {
        // The pens come first, so that they notice whatever is written after the set has been read.
        let pen = |task: TaskId| (task.clone(), workbook.own_versions(&task).pen());
        let pens = workbook.own_tasks().map(pen).collect();
        let contents = workbook.own_contents().pen();
        let (set, problems) = workbook.own_set(catalog);
        Self {
            workbook: workbook.clone(),
            set,
            problems,
            pens,
            contents,
        }
    }

    pub fn set(&self) -> &ExerciseSet {
        &self.set
    }

    /// Takes in what another window has written.
    pub fn catch_up(&mut self, catalog: &Catalog) {
        let is_overtaken = self.contents.is_overtaken()
            || self.pens.values_mut().any(Pen::is_overtaken)
            || self
                .workbook
                .own_tasks()
                .any(|task| !self.pens.contains_key(&task));
        if is_overtaken {
            *self = Self::open(&self.workbook, catalog);
        }
    }

    /// Writes only what differs. An exercise that is gone is removed with all its versions.
    pub fn change_to(&mut self, set: ExerciseSet) {
        for exercise in &set.exercises {
            if self.set.find(exercise.id()) != Some(exercise) {
                let pen = self.pens.entry(exercise.id().clone());
                pen.or_insert_with(|| self.workbook.own_versions(exercise.id()).pen())
                    .write(exercise_file::write(exercise));
            }
        }
        for gone in self
            .set
            .exercises
            .iter()
            .filter(|exercise| set.find(exercise.id()).is_none())
        {
            self.workbook.own_versions(gone.id()).remove_all();
        }
        if Contents::of(&set) != Contents::of(&self.set) {
            self.contents.write(Contents::of(&set).to_text());
        }
        self.set = set;
    }

    /// The present versions stay, whatever comes next.
    pub fn lift_pens(&mut self) {
        self.pens.values_mut().for_each(Pen::lift);
    }
}
