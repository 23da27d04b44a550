//! What a world with a program registers so that it can be taught and marked.

use super::exercise::{Exercise, ExerciseSet};
use crate::code::{Source, java, python};
use crate::document::catalog::Catalog;
use crate::sim::{
    Cell, Layout, Param, Params, PythonEdition, Size, Task, TaskCase, TaskId, Value, WorldSpec,
    WorldType,
};
use crate::text::{Language, Phrase, Text, text};
use bevy::prelude::World;
use std::sync::Arc;

/// The courses that the worlds have added to the catalog.
pub(crate) trait Courses {
    /// The easiest first.
    fn courses(&self) -> impl Iterator<Item = &'static Course>;

    fn course(&self, world_type: &WorldType) -> Result<&'static Course, Text> {
        let name = world_type.name;
        let found = self
            .courses()
            .find(|course| course.world_type == world_type);
        found.ok_or_else(|| {
            text!(
                "`{name}` has no program to set a task for",
                "`{name}` hat kein Programm, für das es Aufgaben gäbe"
            )
        })
    }
}

impl Courses for Catalog {
    fn courses(&self) -> impl Iterator<Item = &'static Course> {
        let mut courses: Vec<&'static Course> = self.entries().collect();
        courses.sort_by_key(|course| course.place);
        courses.into_iter()
    }
}

/// Gives the text of the file with this name, if the pupil has one beside their program.
pub(crate) type OtherFiles<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(crate) struct Course {
    pub world_type: &'static WorldType,
    pub title: Phrase,
    /// Where it stands among the courses.
    pub place: u8,
    /// The text of a set of exercises that come before the generated ones.
    pub first_steps: Option<&'static str>,
    pub generated: Option<Generated>,
    pub limits: Limits,
    /// The machine steps that a run has taken so far.
    pub steps: fn(&World) -> u64,
    pub scoring: Option<Scoring>,
    /// What passes any case. Without it, each case says how the world has to look in the end.
    pub fixed_goal: Option<Phrase>,
    /// The world that a new exercise begins with.
    pub blank_rows: &'static [&'static str],
    /// Whether a file's code has a place to start, unlike a helper class.
    pub is_program: fn(&Source) -> bool,
    /// The code together with the classes that it needs.
    pub assemble: fn(&Source, OtherFiles) -> Source,
    /// A program as people read it on paper.
    pub in_print: fn(&Source, Language) -> String,
    /// Its words and signs, without what can be changed to no effect.
    pub essence: fn(&Source) -> Vec<String>,
}

/// A world's own tasks, which are tried on generated worlds.
pub(crate) struct Generated {
    /// The choice among them.
    pub task: &'static Param,
    /// The easiest first.
    pub tasks: fn() -> Vec<BuiltInTask>,
    /// Sets the size of the world with this number, from 0 to 99.
    pub vary: fn(&mut Params, usize),
}

pub(crate) struct BuiltInTask {
    /// Its option of [`Generated::task`].
    pub name: &'static str,
    pub text: Phrase,
    pub hint: Phrase,
    /// In Java.
    pub solution: &'static str,
    pub python_solution: &'static str,
    /// Where `hint` does not fit.
    pub python_hint: Option<Phrase>,
}

/// When marking stops waiting for a program.
pub(crate) struct Limits {
    /// In one world.
    pub ticks: u64,
    pub steps_a_world: u64,
    /// In all worlds together.
    pub steps: u64,
    /// After a world in which it does not end, no further one is tried.
    pub gives_up: bool,
}

/// For a world in which a program can do a part of the job.
pub(crate) struct Scoring {
    pub label: Phrase,
    /// So many of so many.
    pub share: fn(&World) -> [u64; 2],
    /// The built-in programs to compare with.
    pub rivals: &'static [&'static str],
}

impl Course {
    pub fn has_goals(&self) -> bool {
        self.fixed_goal.is_none()
    }

    pub fn exercises(&self) -> ExerciseSet {
        let exercises = self.generated.iter().flat_map(|generated| {
            let tasks = (generated.tasks)().into_iter();
            tasks.filter_map(|task| self.exercise(generated.task, &task))
        });
        ExerciseSet::new(self.title.into(), exercises.collect())
    }

    fn exercise(&self, choice: &Param, built_in: &BuiltInTask) -> Option<Exercise> {
        let name = Value::Name(built_in.name.into());
        let id = TaskId::try_from(built_in.name.to_owned()).ok()?;
        let task = Task {
            hint: built_in.hint.into(),
            solution: Some(Source::code(&java::LANGUAGE, built_in.solution)),
            in_python: PythonEdition {
                hint: built_in.python_hint.map(Text::from),
                solution: Some(Source::code(&python::LANGUAGE, built_in.python_solution)),
                ..PythonEdition::default()
            },
            ..Task::new(id, built_in.text.into())
        };
        let mut spec = WorldSpec {
            task: Some(Arc::new(task)),
            ..WorldSpec::new(self.world_type)
        };
        spec.set(choice.key, &name).ok()?;
        Exercise::of(&spec, Some(choice.show(&name)))
    }

    /// For a teacher to fill in. Its goal is its start.
    pub fn blank_exercise(&self, title: Text) -> Option<Exercise> {
        let size = Size::new(
            self.blank_rows.first()?.len() as i32,
            self.blank_rows.len() as i32,
        );
        let glyphs = self.blank_rows.iter().flat_map(|row| row.chars());
        let piece = |(cell, glyph): (Cell, char)| self.world_type.notation.piece_for(glyph, cell);
        let start = Arc::new(Layout::new(
            size,
            size.cells().zip(glyphs).filter_map(piece).collect(),
        ));
        let case = TaskCase {
            goal: self.has_goals().then(|| start.clone()),
            start,
            is_hidden: false,
        };
        let task = Task {
            cases: vec![case],
            ..Task::new(TaskId::of_number(rand::random()), Text::default())
        };
        let spec = WorldSpec {
            task: Some(Arc::new(task)),
            ..WorldSpec::new(self.world_type)
        };
        Exercise::of(&spec, Some(title))
    }
}
