//! What one program has earned on one exercise.

use super::trial::{self, FailedWorld};
use crate::code::Source;
use crate::document::catalog::Catalog;
use crate::jobs::{Crashed, JobControl};
use crate::lessons::course::Courses;
use crate::lessons::exercise::Exercise;
use crate::text::{Phrase, Text, text};
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grade {
    Passed,
    Failed,
    /// It does not run at all.
    Broken,
    /// It passes on the worlds that there are, but the exercise is a pupil's copy that lacks some.
    Incomplete,
}

impl Grade {
    /// In English it is also the value in files.
    pub fn label(self) -> Phrase {
        match self {
            Self::Passed => Phrase("passed", "bestanden"),
            Self::Failed => Phrase("failed", "nicht bestanden"),
            Self::Broken => Phrase("broken", "läuft nicht"),
            Self::Incomplete => Phrase("incomplete", "nicht ganz geprüft"),
        }
    }
}

pub(crate) const MISSING: Phrase = Phrase("missing", "fehlt");

pub(crate) struct Mark {
    pub grade: Grade,
    pub passed: usize,
    pub worlds: usize,
    pub share: Option<[u64; 2]>,
    pub reason: Text,
    pub failure: Option<FailedWorld>,
}

impl Mark {
    pub fn broken(exercise: &Exercise, reason: Text) -> Self {
        Self {
            grade: Grade::Broken,
            passed: 0,
            worlds: trial::world_count(Some(&exercise.task)),
            share: None,
            reason: reason.abridged(),
            failure: None,
        }
    }

    /// A bad program costs only its own mark.
    pub fn of(exercise: &Exercise, code: &Source, catalog: &Catalog) -> Self {
        let marks = catch_unwind(AssertUnwindSafe(|| {
            let course = catalog.course(exercise.world_type())?;
            trial::mark(course, &exercise.spec_with(code)?, &JobControl::default())
        }));
        let marks = match marks.unwrap_or_else(|_| Err(Crashed.into())) {
            Ok(marks) => marks,
            Err(fault) => return Self::broken(exercise, fault),
        };
        let (grade, reason) = match (&marks.failure, what_is_missing(exercise)) {
            (Some(failure), _) => (Grade::Failed, failure.reason.clone()),
            (None, Some(missing)) => (Grade::Incomplete, missing),
            (None, None) => (Grade::Passed, marks.warning.unwrap_or_default()),
        };
        Self {
            grade,
            passed: marks.passed,
            worlds: marks.worlds,
            share: marks.share,
            reason: reason.abridged(),
            failure: marks.failure,
        }
    }

    /// Such as "passes 3 of 5 worlds", for a program that fails on some of several.
    pub fn count_in_words(&self) -> Option<Text> {
        let Self { passed, worlds, .. } = self;
        (self.grade == Grade::Failed && *worlds > 1).then(|| {
            text!(
                "passes {passed} of {worlds} worlds",
                "schafft {passed} von {worlds} Welten"
            )
        })
    }
}

/// For a pupil's copy of an exercise.
pub(super) fn what_is_missing(exercise: &Exercise) -> Option<Text> {
    let count = Text::count(
        exercise.task.withheld as u64,
        Phrase("hidden world", "verborgene Welt"),
        Phrase("hidden worlds", "verborgene Welten"),
    );
    (exercise.task.withheld > 0).then(|| {
        text!(
            "This is a pupil's copy of the exercise, without",
            "Das ist die ausgeteilte Aufgabe, ohne"
        )
        .join(" ", count)
        .join(
            ". ",
            text!(
                "Mark with the teacher's copy.",
                "Werte mit der Datei für die Lehrkraft aus."
            ),
        )
    })
}
