//! Marks a class: pupils by exercises.

use super::answers::PupilsWork;
use super::mark::{Grade, Mark, what_is_missing};
use super::marker::{KnownMarks, Marker};
use super::roll::{Pupil, Roll, is_a_stranger};
use super::submissions::{Contents, LeftOut};
use super::trial;
use crate::code::Source;
use crate::document::catalog::Catalog;
use crate::files;
use crate::jobs::JobControl;
use crate::lessons::course::{Course, Courses};
use crate::lessons::exercise::Exercise;
use crate::lessons::formats::exercise_file::Yardstick;
use crate::lessons::workbook::pupils::Name;
use crate::sim::TaskId;
use crate::text::{Text, text};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

/// Programs that add fewer words and signs to the starter are equal by chance: about five commands.
const SHORTEST_TELLING_PROGRAM: usize = 30;

pub(crate) struct Assignment {
    /// The exercises that a program may be for.
    pub exercises: Vec<Exercise>,
    /// The one for programs that name none.
    pub fallback: Option<TaskId>,
    /// Whether an exercise that nobody has answered gets a column too.
    pub lists_all: bool,
}

impl Assignment {
    /// On just these. A single one is also that of the programs that name none.
    pub fn on(exercises: Vec<Exercise>) -> Self {
        let fallback = match &exercises[..] {
            [only] => Some(only.id().clone()),
            _ => None,
        };
        Self {
            exercises,
            fallback,
            lists_all: true,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Cell {
    pub file: PathBuf,
    /// Empty if it cannot be read.
    pub code: Source,
    pub mark: Arc<Mark>,
    /// The pupils who have the same program.
    pub same_as: Vec<String>,
    pub is_the_solution: bool,
    /// How many other programs the pupil has delivered for this exercise.
    pub others: usize,
    versions: Vec<Source>,
    /// The program does not pass, and one of those versions does.
    pub has_passing_version: bool,
}

#[derive(Clone)]
pub(crate) struct Row {
    /// With what tells it from a namesake's.
    pub name: String,
    pub key: String,
    /// The first of the pupil's hand-ins, if there is one.
    pub hand_in: Option<PathBuf>,
    /// The hand-ins that cannot be read, and why.
    pub unreadable: Vec<LeftOut>,
    /// The name on a hand-in that is not this pupil's.
    pub other_name: Option<String>,
    /// One for each exercise.
    pub cells: Vec<Option<Cell>>,
}

#[derive(Clone)]
pub(crate) struct Class {
    pub exercises: Vec<Exercise>,
    pub rows: Vec<Row>,
    pub left_out: Vec<LeftOut>,
    /// The titles of those that hand-ins answer, and that are not being marked.
    pub unknown_exercises: BTreeSet<String>,
    /// Why the teacher's own solution does not pass.
    failing_solutions: HashMap<TaskId, Text>,
    /// Those that a pupil has had with other worlds or rules.
    changed_exercises: HashSet<TaskId>,
}

impl Class {
    /// `None` if it is cancelled.
    pub fn mark(
        roll: Roll,
        assignment: &Assignment,
        known: &mut KnownMarks,
        catalog: &Catalog,
        control: &JobControl,
    ) -> Option<Self> {
        let mut class = Self {
            exercises: assignment.exercises.clone(),
            rows: Vec::new(),
            left_out: roll.left_out,
            unknown_exercises: BTreeSet::new(),
            failing_solutions: HashMap::new(),
            changed_exercises: HashSet::new(),
        };
        let mut readable = Vec::new();
        for pupil in &roll.pupils {
            class.add_row(pupil, assignment, catalog, &mut readable);
            class.note_changed_exercises(pupil, catalog);
        }
        class.give_marks(&readable, known, catalog, control)?;
        for column in 0..class.exercises.len() {
            if let Ok(course) = catalog.course(class.exercises[column].world_type()) {
                class.point_out_equal_programs(column, course);
            }
        }
        class.keep_exercises(|_, is_answered| is_answered || assignment.lists_all);
        class.try_solutions(catalog, control);
        class
            .left_out
            .sort_by(|first, second| first.0.cmp(&second.0));
        class.left_out.dedup();
        Some(class)
    }

    /// A hand-in holds the exercises as its pupil had them.
    fn note_changed_exercises(&mut self, pupil: &Pupil, catalog: &Catalog) {
        let hand_ins = pupil.files.iter().filter_map(|file| match &file.contents {
            Contents::HandIn(Ok(hand_in)) => Some(hand_in),
            _ => None,
        });
        let sets = hand_ins.flat_map(|hand_in| &hand_in.sets);
        for set in sets.filter_map(|set| set.read(catalog).ok()) {
            let is_changed = |exercise: &&Exercise| {
                let theirs = set.find(exercise.id()).map(Yardstick::for_pupils);
                theirs.is_some_and(|theirs| theirs != Yardstick::for_pupils(exercise))
            };
            let changed = self.exercises.iter().filter(is_changed);
            self.changed_exercises
                .extend(changed.map(|exercise| exercise.id().clone()));
        }
    }

    /// A slip in a correction can make an exercise that nobody can pass.
    fn try_solutions(&mut self, catalog: &Catalog, control: &JobControl) {
        let is_painted =
            |exercise: &&Exercise| exercise.has_solution() && !exercise.task.cases.is_empty();
        for exercise in self.exercises.iter().filter(is_painted) {
            let course = catalog.course(exercise.world_type()).ok();
            let fault = course.and_then(|course| {
                trial::fault_of(course, exercise, &exercise.solution(), control)
            });
            self.failing_solutions
                .extend(fault.map(|fault| (exercise.id().clone(), fault)));
        }
    }

    /// Why the marks of an exercise may not be the right ones.
    pub fn warnings(&self) -> Vec<Text> {
        let mut warnings = Vec::new();
        for exercise in &self.exercises {
            let failing = self.failing_solutions.get(exercise.id()).map(|fault| {
                let words = text!(
                    "Even the sample solution fails, so check the exercise before you use these marks.",
                    "Auch die Musterlösung scheitert. Prüfe die Aufgabe, bevor du diese Ergebnisse verwendest."
                );
                words.join(" ", fault.clone())
            });
            let changed = self.changed_exercises.contains(exercise.id()).then(|| {
                text!(
                    "It has been changed since it was handed out. The marks follow it as it is now, so they may differ from what the pupils' Check said.",
                    "Die Aufgabe wurde seit dem Austeilen geändert. Bewertet wird ihr jetziger Stand. Bei der Klasse kann „Prüfen“ ein anderes Ergebnis gezeigt haben."
                )
            });
            let reasons = what_is_missing(exercise)
                .into_iter()
                .chain(failing)
                .chain(changed);
            warnings.extend(reasons.map(|reason| exercise.title.clone().join(": ", reason)));
        }
        warnings
    }

    /// Notes in `readable` the row and column of each program that is still to be tried.
    fn add_row(
        &mut self,
        pupil: &Pupil,
        assignment: &Assignment,
        catalog: &Catalog,
        readable: &mut Vec<(usize, usize)>,
    ) {
        let tasks: Vec<&TaskId> = assignment.exercises.iter().map(Exercise::id).collect();
        let mut work = PupilsWork::of(pupil, &tasks, assignment.fallback.as_ref());
        let mut row = Row::of(pupil);
        for (column, exercise) in assignment.exercises.iter().enumerate() {
            let course = catalog.course(exercise.world_type()).ok();
            let answer = course.and_then(|course| work.answer(exercise, course));
            row.cells.push(answer.map(|answer| {
                readable.extend(answer.code.is_ok().then_some((self.rows.len(), column)));
                Cell {
                    file: answer.file,
                    mark: Arc::new(Mark::broken(
                        exercise,
                        answer.code.clone().err().unwrap_or_default(),
                    )),
                    code: answer.code.unwrap_or_default(),
                    same_as: Vec::new(),
                    is_the_solution: false,
                    others: answer.others,
                    versions: answer.versions,
                    has_passing_version: false,
                }
            }));
        }
        self.unknown_exercises
            .extend(work.unknown_exercises.iter().map(|title| title.to_string()));
        self.left_out.extend(work.into_left_out());
        if pupil.is_certain || row.cells.iter().any(Option::is_some) {
            self.rows.push(row);
        }
    }

    fn give_marks(
        &mut self,
        places: &[(usize, usize)],
        known: &mut KnownMarks,
        catalog: &Catalog,
        control: &JobControl,
    ) -> Option<()> {
        let mut marker = Marker::new(&self.exercises, known, catalog, control);
        marker.try_all(cells_at(&self.rows, places).map(|(column, cell)| (column, &cell.code)));
        for &(row, column) in places {
            let cell = self.rows[row].cells[column].as_mut()?;
            cell.mark = marker.mark(column, &cell.code)?;
        }

        // On a shared login, somebody else may have typed over a program that passed.
        let has_failed = |cell: &Cell| matches!(cell.mark.grade, Grade::Failed | Grade::Broken);
        let failed = cells_at(&self.rows, places).filter(|(_, cell)| has_failed(cell));
        marker.try_all(
            failed.flat_map(|(column, cell)| {
                cell.versions.iter().map(move |version| (column, version))
            }),
        );
        for &(row, column) in places {
            let cell = self.rows[row].cells[column].as_mut()?;
            let mut marks = cell
                .versions
                .iter()
                .filter_map(|version| marker.mark(column, version));
            cell.has_passing_version =
                has_failed(cell) && marks.any(|mark| mark.grade == Grade::Passed);
        }
        (!control.is_cancelled()).then_some(())
    }

    fn point_out_equal_programs(&mut self, column: usize, course: &Course) {
        let exercise = &self.exercises[column];
        let least =
            |form| (course.essence)(&exercise.starter_in(form)).len() + SHORTEST_TELLING_PROGRAM;
        let solutions: Vec<_> = exercise.task.solutions().map(course.essence).collect();
        let mut authors: HashMap<Vec<String>, Vec<usize>> = HashMap::new();
        for (number, row) in self.rows.iter().enumerate() {
            let essence = row.cells[column].as_ref().and_then(|cell| {
                Some((course.essence)(&cell.code))
                    .filter(|essence| essence.len() >= least(cell.code.form()))
            });
            if let Some(essence) = essence {
                authors.entry(essence).or_default().push(number);
            }
        }
        for (essence, rows) in authors {
            for &own in &rows {
                let others = rows.iter().filter(|other| **other != own);
                let same_as = others.map(|other| self.rows[*other].name.clone()).collect();
                if let Some(cell) = &mut self.rows[own].cells[column] {
                    cell.same_as = same_as;
                    cell.is_the_solution = solutions.contains(&essence);
                }
            }
        }
    }

    /// `keeps` is told whether anybody has answered the exercise.
    pub fn keep_exercises(&mut self, keeps: impl Fn(&Exercise, bool) -> bool) {
        for column in (0..self.exercises.len()).rev() {
            let is_answered = self.rows.iter().any(|row| row.cells[column].is_some());
            if !keeps(&self.exercises[column], is_answered) {
                self.exercises.remove(column);
                self.rows
                    .iter_mut()
                    .for_each(|row| _ = row.cells.remove(column));
            }
        }
    }
}

/// Each with its column.
fn cells_at<'a>(
    rows: &'a [Row],
    places: &'a [(usize, usize)],
) -> impl Iterator<Item = (usize, &'a Cell)> {
    places
        .iter()
        .filter_map(|&(row, column)| Some((column, rows[row].cells[column].as_ref()?)))
}

impl Row {
    fn of(pupil: &Pupil) -> Self {
        let mut row = Self {
            name: pupil.shown_name.clone(),
            key: pupil.key.clone(),
            hand_in: None,
            unreadable: Vec::new(),
            other_name: None,
            cells: Vec::new(),
        };
        for submission in &pupil.files {
            let Contents::HandIn(hand_in) = &submission.contents else {
                continue;
            };
            row.hand_in.get_or_insert_with(|| submission.file.clone());
            match hand_in.as_ref().map(|hand_in| Name::new(&hand_in.name)) {
                Ok(name) if is_a_stranger(&name, &pupil.name) => {
                    row.other_name = Some(name.as_str().into())
                }
                Ok(_) => {}
                Err(problem) => row
                    .unreadable
                    .push((submission.file.clone(), problem.clone().abridged())),
            }
        }
        row
    }

    pub fn passed(&self) -> usize {
        self.cells
            .iter()
            .flatten()
            .filter(|cell| cell.mark.grade == Grade::Passed)
            .count()
    }

    /// What the teacher should know of the pupil's files.
    pub fn remark(&self) -> Option<Text> {
        let unreadable = self.unreadable.iter().map(|(file, problem)| {
            text!(
                "{} cannot be read",
                "{} lässt sich nicht lesen",
                files::file_name(file)
            )
            .join(": ", problem.clone())
        });
        let signed = self.other_name.iter().map(|name| {
            text!(
                "The hand-in in this pupil's folder has the name “{name}”.",
                "Im Ordner dieser Person liegt eine Abgabe mit dem Namen „{name}“."
            )
        });
        unreadable
            .chain(signed)
            .reduce(|all, next| all.join(" ", next))
    }
}

impl Cell {
    /// What the teacher should know beside the mark.
    pub fn remark(&self) -> Option<Text> {
        let names = self.same_as.join(", ");
        let count = self.others + 1;
        let is_hidden = self
            .mark
            .failure
            .as_ref()
            .is_some_and(|failure| failure.is_hidden);
        let remarks = [
            self.has_passing_version.then(|| {
                text!(
                    "An earlier version passes. Ask the pupil.",
                    "Eine frühere Fassung besteht. Bitte nachfragen."
                )
            }),
            is_hidden.then(|| {
                text!(
                    "It fails on hidden worlds only.",
                    "Es scheitert nur auf verborgenen Welten."
                )
            }),
            (!names.is_empty()).then(|| {
                text!(
                    "The same program as {names}.",
                    "Dasselbe Programm wie {names}."
                )
            }),
            self.is_the_solution.then(|| {
                text!(
                    "It equals the sample solution.",
                    "Es gleicht der Musterlösung."
                )
            }),
            (count > 1).then(|| text!("One of {count} versions.", "Eine von {count} Fassungen.")),
        ];
        remarks
            .into_iter()
            .flatten()
            .reduce(|all, next| all.join(" ", next))
    }
}
