//! What a pupil's program has to do: the `[task]` of an exercise.

use super::grid::{Cell, Direction};
use super::layout::Layout;
use super::piece::Role;
use super::saved::Saved;
use crate::code::{Form, Source, python};
use crate::text::{Text, text};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Ties a pupil's program to its task. It is safe as a file's name and inside a comment.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct TaskId(String);

impl TaskId {
    pub fn of_number(number: u64) -> Self {
        Self(format!("{number:016x}"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for TaskId {
    type Error = &'static str;

    fn try_from(id: String) -> Result<Self, &'static str> {
        let is_word = |word: &str| {
            !word.is_empty()
                && word
                    .bytes()
                    .all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit())
        };
        match id.len() <= 64 && id.split('-').all(is_word) {
            true => Ok(Self(id)),
            false => {
                Err("the `id` of a task has up to 64 small letters, digits and single hyphens")
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Task {
    pub id: TaskId,
    pub text: Text,
    /// It may be empty.
    pub hint: Text,
    pub starter: Option<Source>,
    pub solution: Option<Source>,
    pub in_python: PythonEdition,
    /// Without any, it is the world's own task of that id, whose worlds are generated.
    pub cases: Vec<TaskCase>,
    /// The number of hidden cases that this copy lacks.
    pub withheld: usize,
    /// In ticks.
    pub max_steps: Option<u64>,
    pub max_states: Option<usize>,
    /// Whether a program may change the world by calls, instead of through its mover.
    pub may_change_world: bool,
}

/// What takes the place of a task's own for a pupil who writes Python.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PythonEdition {
    pub text: Option<Text>,
    pub hint: Option<Text>,
    pub starter: Option<Source>,
    pub solution: Option<Source>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TaskCase {
    pub start: Arc<Layout>,
    pub goal: Option<Arc<Layout>>,
    /// It counts, but the pupil is not shown it.
    pub is_hidden: bool,
}

impl Task {
    pub const MAX_CASES: usize = 50;
    /// Of a case's map.
    pub const MAX_SIDE: i32 = 200;

    pub fn new(id: TaskId, text: Text) -> Self {
        Self {
            id,
            text,
            hint: Text::default(),
            starter: None,
            solution: None,
            in_python: PythonEdition::default(),
            cases: Vec::new(),
            withheld: 0,
            max_steps: None,
            max_states: None,
            may_change_world: false,
        }
    }

    pub fn shown_cases(&self) -> impl Iterator<Item = &TaskCase> {
        self.cases.iter().filter(|case| !case.is_hidden)
    }

    pub fn has_hidden_cases(&self) -> bool {
        self.cases.iter().any(|case| case.is_hidden)
    }

    /// As it may be given to pupils.
    pub fn without_hidden_cases(&self) -> Self {
        let cases: Vec<TaskCase> = self.shown_cases().cloned().collect();
        Self {
            withheld: self.withheld + self.cases.len() - cases.len(),
            cases,
            ..self.clone()
        }
    }

    pub fn without_solutions(mut self) -> Self {
        (self.solution, self.in_python.solution) = (None, None);
        self
    }

    fn edition_for(&self, form: Form) -> Option<&PythonEdition> {
        (form == Form::Code(&python::LANGUAGE)).then_some(&self.in_python)
    }

    pub fn text_in(&self, form: Form) -> &Text {
        self.edition_for(form)
            .and_then(|edition| edition.text.as_ref())
            .unwrap_or(&self.text)
    }

    pub fn hint_in(&self, form: Form) -> &Text {
        self.edition_for(form)
            .and_then(|edition| edition.hint.as_ref())
            .unwrap_or(&self.hint)
    }

    pub fn starter_in(&self, form: Form) -> Option<&Source> {
        let mut starters = self.in_python.starter.iter().chain(&self.starter);
        starters.find(|starter| starter.form() == form && !starter.is_blank())
    }

    /// An emptied one is none.
    pub fn solutions(&self) -> impl Iterator<Item = &Source> {
        self.solution
            .iter()
            .chain(&self.in_python.solution)
            .filter(|solution| !solution.is_blank())
    }

    /// Whether the world's built-in programs may be chosen beside the pupil's own.
    pub fn allows_samples(&self) -> bool {
        self.solutions().next().is_some()
    }

    /// The case that begins like this.
    pub fn case_of(&self, map: &Layout) -> Option<&TaskCase> {
        self.cases.iter().find(|case| looks_alike(&case.start, map))
    }

    /// What is wrong with a run of this length.
    pub fn too_many_steps(&self, ticks: u64) -> Option<Text> {
        let most = self.max_steps.filter(|most| ticks > *most)?;
        Some(text!(
            "It took {ticks} ticks, and the task allows {most}.",
            "Es waren {ticks} Takte, und die Aufgabe erlaubt {most}."
        ))
    }
}

/// However the pieces are listed, and however the terrain is divided among them.
pub(crate) fn looks_alike(first: &Layout, second: &Layout) -> bool {
    let picture = |layout: &Layout| -> HashSet<(Cell, &str, u32, Option<Direction>)> {
        let cells = layout.pieces.iter().flat_map(|piece| {
            let facing = (piece.kind.role == Role::Mover).then_some(piece.facing);
            piece
                .cells()
                .map(move |cell| (cell, piece.kind.name, piece.tag, facing))
        });
        cells.collect()
    };
    std::ptr::eq(first, second) || (first.size == second.size && picture(first) == picture(second))
}

/// The task of the exercise that this run belongs to.
#[derive(Resource, Clone, Default)]
pub(crate) struct SetTask(pub Option<Arc<Task>>);

impl Hash for SetTask {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_ref().map(|task| &task.id).hash(hasher);
    }
}

impl Saved for SetTask {}
