//! Marks a class: pupils by tasks. A bad program costs only its own cell.

use super::batch::run_batch;
use super::marking::{self, FailedWorld, Marks};
use super::submissions::{Code, Contents, LeftOut, Submission, Submissions};
use crate::document::catalog::Catalog;
use crate::document::exercises::Exercise;
use crate::document::exercises::hand_in::HandIn;
use crate::files::{self, table::Field};
use crate::jobs::{Crashed, JobControl};
use crate::sim::{TaskId, WorldSpec};
use crate::text::{Language, Phrase, Text, text};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

pub(crate) struct Assignment {
    /// The exercises that a program may be for.
    pub exercises: Vec<Exercise>,
    /// The one for programs that name none of them.
    pub fallback: Option<usize>,
    /// Whether an exercise that nobody has answered gets a column too.
    pub lists_all: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grade {
    Passed,
    Failed,
    /// It does not run at all.
    Broken,
}

impl Grade {
    /// In English it is also the value in files.
    pub fn label(self) -> Phrase {
        match self {
            Self::Passed => Phrase("passed", "bestanden"),
            Self::Failed => Phrase("failed", "nicht bestanden"),
            Self::Broken => Phrase("broken", "läuft nicht"),
        }
    }
}

pub(crate) const MISSING: Phrase = Phrase("missing", "fehlt");

pub(crate) struct Marked {
    pub file: PathBuf,
    pub grade: Grade,
    pub passed: usize,
    pub worlds: usize,
    pub share: Option<[u64; 2]>,
    pub reason: Text,
    /// The program on its failing world, or else on the first. `None` if there is no code to show.
    pub spec: Option<WorldSpec>,
}

pub(crate) struct Pupil {
    pub name: String,
    /// The file, if the row comes from a hand-in.
    pub hand_in: Option<PathBuf>,
    /// Why the hand-in cannot be read.
    pub problem: Option<Text>,
    /// One for each exercise.
    pub cells: Vec<Option<Marked>>,
}

pub(crate) struct Class {
    pub exercises: Vec<Exercise>,
    pub pupils: Vec<Pupil>,
    pub left_out: Vec<LeftOut>,
}

/// A program that waits to be marked.
struct Entry {
    pupil: usize,
    exercise: usize,
    file: PathBuf,
    code: Code,
}

/// Sorts the submissions into rows and columns.
struct Roll<'a> {
    assignment: &'a Assignment,
    pupils: Vec<Pupil>,
    entries: Vec<Entry>,
    left_out: Vec<LeftOut>,
}

impl Roll<'_> {
    fn column(&self, task: &TaskId) -> Option<usize> {
        self.assignment
            .exercises
            .iter()
            .position(|exercise| exercise.id() == task)
    }

    fn is_taken(&self, pupil: usize, exercise: usize) -> bool {
        self.entries
            .iter()
            .any(|entry| (entry.pupil, entry.exercise) == (pupil, exercise))
    }

    fn add_pupil(
        &mut self,
        name: String,
        hand_in: Option<PathBuf>,
        problem: Option<Text>,
    ) -> usize {
        let cells = self.assignment.exercises.iter().map(|_| None).collect();
        self.pupils.push(Pupil {
            name,
            hand_in,
            problem,
            cells,
        });
        self.pupils.len() - 1
    }

    fn take(
        &mut self,
        Submission {
            file,
            pupil,
            contents,
        }: Submission,
    ) {
        match contents {
            Contents::HandIn(Ok(hand_in)) => self.take_hand_in(file, pupil, hand_in),
            Contents::HandIn(Err(problem)) => {
                _ = self.add_pupil(pupil, Some(file), Some(problem.abridged()))
            }
            Contents::Program(task, code) => self.take_program(file, pupil, task.as_ref(), code),
        }
    }

    fn take_hand_in(&mut self, file: PathBuf, name: String, hand_in: HandIn) {
        const MAX_NAMED: usize = 5;
        let pupil = self.add_pupil(name, Some(file.clone()), None);
        let mut others = Vec::new();
        for program in hand_in.programs {
            match self
                .column(&program.task)
                .filter(|exercise| !self.is_taken(pupil, *exercise))
            {
                Some(exercise) => self.entries.push(Entry {
                    pupil,
                    exercise,
                    file: file.clone(),
                    code: Code::Read(Ok(program.source)),
                }),
                None if others.len() < MAX_NAMED => others.push(if program.title.is_empty() {
                    program.task.as_str().into()
                } else {
                    program.title
                }),
                None => others[MAX_NAMED - 1] = "…".into(),
            }
        }
        if !others.is_empty() {
            let reason = text!(
                "its programs for other tasks: {}. Their exercises have to be opened here first, or named with --task",
                "die Programme für andere Aufgaben: {}. Deren Datei musst du hier erst öffnen, oder mit --task nennen",
                others.join(", ")
            );
            self.left_out.push((file, reason.abridged()));
        }
    }

    fn take_program(&mut self, file: PathBuf, name: String, task: Option<&TaskId>, code: Code) {
        let Some(exercise) = task
            .and_then(|task| self.column(task))
            .or(self.assignment.fallback)
        else {
            let reason = match code {
                Code::Read(Err(problem)) => problem,
                _ => text!(
                    "the program names none of the tasks",
                    "das Programm nennt keine der Aufgaben"
                ),
            };
            return self.left_out.push((file, reason));
        };
        // A pupil's single programs share a row, as far as they are for different tasks.
        let has_room = |row: &usize| {
            self.pupils[*row].name == name
                && self.pupils[*row].hand_in.is_none()
                && !self.is_taken(*row, exercise)
        };
        let pupil = (0..self.pupils.len())
            .find(has_room)
            .unwrap_or_else(|| self.add_pupil(name, None, None));
        self.entries.push(Entry {
            pupil,
            exercise,
            file,
            code,
        });
    }
}

impl Class {
    pub fn mark(
        submissions: Submissions,
        assignment: &Assignment,
        catalog: &Catalog,
        threads: usize,
        control: &JobControl,
    ) -> Self {
        let mut roll = Roll {
            assignment,
            pupils: Vec::new(),
            entries: Vec::new(),
            left_out: submissions.left_out,
        };
        for submission in submissions.all {
            roll.take(submission);
        }
        let Roll {
            mut pupils,
            entries,
            left_out,
            ..
        } = roll;
        let Ok(()) = run_batch(
            0..entries.len() as u64,
            threads,
            control,
            |number| entries[number as usize].mark(assignment, catalog),
            |number, marked| {
                let entry = &entries[number as usize];
                pupils[entry.pupil].cells[entry.exercise] = Some(marked);
                Ok::<(), std::convert::Infallible>(())
            },
        );

        tell_namesakes_apart(&mut pupils);
        let mut class = Self {
            exercises: assignment.exercises.clone(),
            pupils,
            left_out,
        };
        for column in (0..class.exercises.len())
            .rev()
            .filter(|_| !assignment.lists_all)
        {
            if class
                .pupils
                .iter()
                .all(|pupil| pupil.cells[column].is_none())
            {
                class.drop_exercise(column);
            }
        }
        class
    }

    pub fn drop_exercise(&mut self, column: usize) {
        self.exercises.remove(column);
        for pupil in &mut self.pupils {
            pupil.cells.remove(column);
        }
    }

    /// A row a pupil, with a result and a reason for each task.
    pub fn table(&self, language: Language) -> Vec<Vec<Field>> {
        let mut header = Vec::from(["Name", language.pick("Passed", "Bestanden")].map(Field::text));
        for exercise in &self.exercises {
            let title = exercise.title.get(language);
            header.extend([
                Field::text(title),
                Field::text(format!("{title}: {}", language.pick("reason", "Grund"))),
            ]);
        }
        let row = |pupil: &Pupil| {
            let mut row = vec![Field::text(&pupil.name), Field::number(pupil.passed())];
            for cell in &pupil.cells {
                let (result, reason) = match (cell, &pupil.problem) {
                    (Some(marked), _) => (marked.grade.label(), marked.reason_with_count()),
                    (None, Some(problem)) => (Phrase("unreadable", "unlesbar"), problem.clone()),
                    (None, None) => (MISSING, Text::default()),
                };
                row.extend(
                    [result.get(language), &reason.get(language).replace('`', "")].map(Field::text),
                );
            }
            row
        };
        [header]
            .into_iter()
            .chain(self.pupils.iter().map(row))
            .collect()
    }
}

/// Two hand-ins under one name get their files' names too.
fn tell_namesakes_apart(pupils: &mut [Pupil]) {
    let names: Vec<_> = pupils
        .iter()
        .map(|pupil| pupil.name.to_lowercase())
        .collect();
    for (pupil, name) in pupils.iter_mut().zip(&names) {
        if let Some(file) = &pupil.hand_in
            && names.iter().filter(|other| *other == name).count() > 1
        {
            pupil.name += &format!(" ({})", files::file_name(file));
        }
    }
}

impl Pupil {
    pub fn passed(&self) -> usize {
        self.cells
            .iter()
            .flatten()
            .filter(|marked| marked.grade == Grade::Passed)
            .count()
    }
}

impl Entry {
    fn mark(&self, assignment: &Assignment, catalog: &Catalog) -> Marked {
        let exercise = &assignment.exercises[self.exercise];
        let spec = || {
            let code = match &self.code {
                Code::InFile => (catalog.course(exercise.world_type())?.read_program)(&self.file)?,
                Code::Read(code) => code.clone()?,
            };
            // An empty text would stand for no program of the pupil's own.
            exercise.spec_with(if code.is_empty() { " " } else { &code })
        };
        let marked = catch_unwind(AssertUnwindSafe(|| {
            Marked::of(&self.file, exercise, spec(), catalog)
        }));
        marked.unwrap_or_else(|_| Marked::of(&self.file, exercise, Err(Crashed.into()), catalog))
    }
}

impl Marked {
    pub fn of(
        file: &Path,
        exercise: &Exercise,
        spec: Result<WorldSpec, Text>,
        catalog: &Catalog,
    ) -> Self {
        let mut marked = Self {
            file: file.into(),
            grade: Grade::Broken,
            passed: 0,
            worlds: marking::world_count(Some(&exercise.task)),
            share: None,
            reason: Text::default(),
            spec: spec.clone().ok(),
        };
        let marks = spec.and_then(|spec| {
            marking::mark(
                catalog.course(spec.world_type)?,
                &spec,
                &JobControl::default(),
            )
        });
        match marks {
            Ok(marks) => marked.take(marks),
            Err(fault) => marked.reason = fault,
        }
        marked.reason = marked.reason.abridged();
        marked
    }

    fn reason_with_count(&self) -> Text {
        let Self { passed, worlds, .. } = self;
        match self.grade {
            Grade::Failed if *worlds > 1 => text!(
                "{passed} of {worlds} worlds",
                "{passed} von {worlds} Welten"
            )
            .join(". ", self.reason.clone()),
            _ => self.reason.clone(),
        }
    }

    fn take(&mut self, marks: Marks) {
        self.passed = marks.passed;
        self.share = marks.share;
        self.grade = Grade::Passed;
        self.reason = marks.warning.unwrap_or_default();
        if let Some(FailedWorld { start, reason, .. }) = marks.failure {
            self.grade = Grade::Failed;
            self.reason = reason;
            self.spec = Some(start.spec);
        }
    }
}
