//! A pupil's programs: the answer to each exercise with its earlier versions, and their way into a
//! hand-in and back.

use super::Workbook;
use super::library::time_of;
use super::pupils::Name;
use super::versions::{Latest, Version, Versions};
use crate::code::Source;
use crate::document::catalog::Catalog;
use crate::document::formats::read_toml;
use crate::files;
use crate::lessons::course::Courses;
use crate::lessons::exercise::Exercise;
use crate::lessons::formats::exercise_file::Yardstick;
use crate::lessons::formats::hand_in::{HandIn, HandedProgram};
use crate::lessons::formats::set_file::StoredSet;
use crate::sim::Breakpoint;
use crate::sim::TaskId;
use crate::text::{Language, Text};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};
use std::path::Path;

const VERSION: i64 = 2;

/// One version of a pupil's work on one task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Answer {
    version: i64,
    /// Of the exercise, for when that is not on this computer.
    pub title: String,
    pub breakpoints: BTreeSet<Breakpoint>,
    /// The edition of the exercise on which this very program has passed Check.
    pub(super) passed: Option<String>,
    pub source: Source,
}

/// Version 1 did not note the edition.
pub(super) const ANY_EDITION: &str = "any";

impl Answer {
    pub fn new(title: String, source: Source) -> Self {
        Self {
            version: VERSION,
            title,
            breakpoints: BTreeSet::new(),
            passed: None,
            source,
        }
    }

    /// A tick does not hold for an exercise that has been changed since.
    pub fn has_passed(&self, Yardstick(edition): Yardstick) -> bool {
        let passed = self.passed.as_deref();
        passed.is_some_and(|passed| passed == ANY_EDITION || passed == format!("{edition:016x}"))
    }

    pub fn with_pass(self, edition: Option<Yardstick>) -> Self {
        let passed = edition.map(|Yardstick(edition)| format!("{edition:016x}"));
        Self { passed, ..self }
    }

    pub fn parse(text: &str) -> Result<Self, Text> {
        read_toml(text, VERSION)
    }

    pub fn to_text(&self) -> String {
        toml::to_string(self).expect("an answer holds only what TOML can express")
    }

    fn handed(self, task: &TaskId, version: &Version) -> HandedProgram {
        HandedProgram {
            task: task.clone(),
            title: self.title,
            written: Some(version.written),
            passed: self.passed,
            breakpoints: self.breakpoints,
            source: self.source,
        }
    }

    fn of_handed(program: &HandedProgram) -> Self {
        Self {
            breakpoints: program.breakpoints.clone(),
            passed: program.passed.clone(),
            ..Self::new(program.title.clone(), program.source.clone())
        }
    }
}

/// What a program is to its exercise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// Its newest version is handed in.
    Answer,
    /// It is kept, and not marked.
    Draft,
}

impl Workbook {
    pub fn versions(&self, name: &Name, task: &TaskId, role: Role) -> Versions {
        let kind = match role {
            Role::Answer => "answers",
            Role::Draft => "drafts",
        };
        Versions {
            files: self.files.clone(),
            folder: self.folder_of(name).join(kind).join(task.as_str()),
        }
    }

    pub fn answer(&self, name: &Name, task: &TaskId) -> Latest<Answer> {
        self.versions(name, task, Role::Answer)
            .latest(Answer::parse)
    }

    /// Those that the pupil has worked on.
    pub fn tasks_of(&self, name: &Name) -> BTreeSet<TaskId> {
        let folders =
            ["answers", "drafts"].map(|kind| self.files.list(&self.folder_of(name).join(kind)));
        let names = folders
            .iter()
            .flatten()
            .map(|folder| files::file_name(folder).en);
        names
            .filter_map(|name| TaskId::try_from(name).ok())
            .collect()
    }

    /// Each program that the pupil has had for this task, once, and the newest first.
    pub fn history(&self, name: &Name, task: &TaskId) -> Vec<(Version, Answer)> {
        let mut all = Vec::new();
        for role in [Role::Answer, Role::Draft] {
            let versions = self.versions(name, task, role);
            for version in versions.list() {
                let answer = versions.read(&version, Answer::parse).ok().flatten();
                all.extend(answer.map(|answer| (version, answer)));
            }
        }
        all.sort_by(|(first, _), (second, _)| second.cmp(first));
        let mut distinct: Vec<(Version, Answer)> = Vec::new();
        for (version, answer) in all {
            match distinct
                .iter_mut()
                .find(|(_, newer)| newer.source == answer.source)
            {
                Some((_, newer)) => newer.passed = newer.passed.take().or(answer.passed),
                None => distinct.push((version, answer)),
            }
        }
        distinct
    }

    /// With every answer, whether or not its exercise is still on this computer.
    pub fn hand_in(&self, name: &Name, catalog: &Catalog, language: Language) -> HandIn {
        let library = self.library(Some(name), catalog);
        let mut hand_in = HandIn::new(name.as_str().into(), Vec::new());
        hand_in.workbook = Some(self.enrol(name));
        let tasks = self.tasks_of(name);
        for task in &tasks {
            let latest = self.answer(name, task).found;
            let is_earlier = |answer: &Answer| {
                latest
                    .as_ref()
                    .is_none_or(|(_, latest)| latest.source != answer.source)
            };
            let history = self.history(name, task).into_iter();
            let earlier = history.filter(|(_, answer)| is_earlier(answer));
            hand_in
                .earlier
                .extend(earlier.map(|(version, answer)| answer.handed(task, &version)));
            if let Some((version, mut answer)) = latest {
                if let Some(exercise) = library.find(task) {
                    answer.title = exercise.title.get(language).into();
                }
                hand_in.programs.push(answer.handed(task, &version));
            }
        }
        let order: Vec<&TaskId> = library.exercises().into_iter().map(Exercise::id).collect();
        hand_in.programs.sort_by_key(|program| {
            order
                .iter()
                .position(|task| **task == program.task)
                .unwrap_or(usize::MAX)
        });
        for set in library.sets_to_take_along() {
            if set
                .exercises
                .iter()
                .any(|exercise| tasks.contains(exercise.id()))
            {
                hand_in.sets.push(StoredSet::of(&set));
            }
        }
        hand_in
    }

    /// Whether it is more than the starter with other spaces or comments.
    fn has_real_answer(&self, name: &Name, task: &TaskId, catalog: &Catalog) -> bool {
        let Some((_, answer)) = self.answer(name, task).found else {
            return false;
        };
        let library = self.library(Some(name), catalog);
        let is_starter = |exercise: &Exercise| {
            let course = catalog.course(exercise.world_type());
            course.is_ok_and(|course| {
                (course.essence)(&answer.source)
                    == (course.essence)(&exercise.starter_in(answer.source.form()))
            })
        };
        !library.find(task).is_some_and(is_starter)
    }

    /// Takes in a hand-in that is about to be replaced, and changes no answer that is here.
    pub fn keep_what_is_missing(
        &self,
        name: &Name,
        hand_in: &HandIn,
        file: &Path,
        catalog: &Catalog,
    ) -> Result<(), Text> {
        let mut hand_in = hand_in.clone();
        let is_answered =
            |program: &mut HandedProgram| self.has_real_answer(name, &program.task, catalog);
        let answered: Vec<_> = hand_in.programs.extract_if(.., is_answered).collect();
        hand_in.earlier.extend(answered);
        let library = self.library(Some(name), catalog);
        hand_in.sets.retain(|set| {
            set.read(catalog).is_ok_and(|set| {
                set.exercises
                    .iter()
                    .any(|exercise| library.find(exercise.id()).is_none())
            })
        });
        self.go_on_from(name, &hand_in, time_of(file), catalog)
    }

    /// Adds a hand-in to the pupil's work here. Where both have an answer, the newer one counts, and
    /// the other becomes an earlier version. `saved` is the time of the file.
    pub fn go_on_from(
        &self,
        name: &Name,
        hand_in: &HandIn,
        saved: DateTime<Utc>,
        catalog: &Catalog,
    ) -> Result<(), Text> {
        let sets: Vec<_> = hand_in
            .sets
            .iter()
            .map(|set| set.read(catalog))
            .collect::<Result<_, _>>()?;
        for set in sets.iter().rev() {
            self.keep(Some(name), set, catalog);
        }
        match &hand_in.workbook {
            Some(id) if Name::new(&hand_in.name) == *name => self.write_cover(name, id),
            _ => _ = self.enrol(name),
        }
        let mut answered = HashSet::new();
        let programs = hand_in
            .programs
            .iter()
            .filter(|program| answered.insert(&program.task));
        let programs = programs.map(|program| (program, Role::Answer));
        for (program, role) in
            programs.chain(hand_in.earlier.iter().map(|program| (program, Role::Draft)))
        {
            let text = Answer::of_handed(program).to_text();
            let versions = self.versions(name, &program.task, role);
            let added = versions.add(program.written.unwrap_or(saved), &text);
            if role == Role::Answer
                && versions.newest() != Some(added)
                && !self.has_real_answer(name, &program.task, catalog)
            {
                versions.pen().write(text);
            }
        }
        Ok(())
    }
}
