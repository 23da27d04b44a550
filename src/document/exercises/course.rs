//! What a world with a program registers so that it can be taught and marked.

use super::{Exercise, ExerciseSet};
use crate::sim::{
    Cell, Layout, Param, Params, Size, Task, TaskCase, TaskId, Value, WorldSpec, WorldType,
};
use crate::text::{Phrase, Text};
use bevy::prelude::World;
use std::path::Path;
use std::sync::Arc;

pub(crate) struct Course {
    pub world_type: &'static WorldType,
    pub title: Phrase,
    /// The choice among the world's own tasks.
    pub task: &'static Param,
    /// The easiest first.
    pub tasks: fn() -> Vec<BuiltInTask>,
    /// Sets the size of the generated world with this number, from 0 to 99.
    pub vary: fn(&mut Params, usize),
    pub limits: Limits,
    /// The machine steps that a run has taken so far.
    pub steps: fn(&World) -> u64,
    pub scoring: Option<Scoring>,
    /// Whether a case says how the world has to look in the end.
    pub has_goals: bool,
    /// The world that a new exercise begins with.
    pub blank_rows: &'static [&'static str],
    /// The code in a pupil's file.
    pub read_program: fn(&Path) -> Result<String, Text>,
}

pub(crate) struct BuiltInTask {
    /// Its option of [`Course::task`].
    pub name: &'static str,
    pub text: Phrase,
    pub solution: &'static str,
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
    pub fn exercises(&self) -> ExerciseSet {
        let exercises = (self.tasks)()
            .into_iter()
            .filter_map(|task| self.exercise(&task));
        ExerciseSet {
            title: self.title.into(),
            exercises: exercises.collect(),
        }
    }

    fn exercise(&self, built_in: &BuiltInTask) -> Option<Exercise> {
        let name = Value::Name(built_in.name.into());
        let id = TaskId::try_from(built_in.name.to_owned()).ok()?;
        let task = Task {
            solution: built_in.solution.into(),
            ..Task::new(id, built_in.text.into())
        };
        let mut spec = WorldSpec {
            task: Some(Arc::new(task)),
            ..WorldSpec::new(self.world_type)
        };
        spec.set(self.task.key, &name).ok()?;
        Exercise::of(&spec, Some(self.task.show(&name)))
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
            goal: self.has_goals.then(|| start.clone()),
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
