//! An exercise is a scene with a task. Exercises come in sets.

use crate::code::{Form, Source};
use crate::document::presentation::Presentation;
use crate::document::scene::Scene;
use crate::sim::{Programmable, Task, TaskCase, TaskId, WorldSpec, WorldType};
use crate::text::{Language, Text};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Exercise {
    pub title: Text,
    pub task: Arc<Task>,
    /// Its world and parameters. Map, program and task are put in for each run.
    base: WorldSpec,
    program: &'static dyn Programmable,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct ExerciseSet {
    pub title: Text,
    pub exercises: Vec<Exercise>,
    /// `None` for a set that was typed by hand, or written at version 1.
    pub audience: Option<Audience>,
    pub written: Option<DateTime<Utc>>,
}

/// Whom a set was written for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Audience {
    /// It holds no hidden world.
    Pupils,
    /// It holds everything.
    Teacher,
}

impl ExerciseSet {
    pub fn new(title: Text, exercises: Vec<Exercise>) -> Self {
        Self {
            title,
            exercises,
            ..Self::default()
        }
    }

    pub fn find(&self, id: &TaskId) -> Option<&Exercise> {
        self.exercises.iter().find(|exercise| exercise.id() == id)
    }

    /// With each exercise changed like this.
    pub fn map(&self, change: impl Fn(&Exercise) -> Exercise) -> Self {
        Self {
            exercises: self.exercises.iter().map(change).collect(),
            ..self.clone()
        }
    }
}

impl Exercise {
    /// `None` for a spec without a task.
    pub fn of(spec: &WorldSpec, title: Option<Text>) -> Option<Self> {
        let program = spec.world_type.program?;
        let mut base = WorldSpec {
            seed: spec.seed,
            params: spec.params.clone(),
            ..WorldSpec::new(spec.world_type)
        };
        for param in [program.own_code(), program.chooser()] {
            base.params.store(param, param.default_value());
        }
        Some(Self {
            title: title.unwrap_or_else(|| spec.world_type.title.into()),
            task: spec.task.clone()?,
            base,
            program,
        })
    }

    pub fn of_scene(scene: &Scene) -> Option<Self> {
        Self::of(&scene.spec, scene.presentation.title.clone())
    }

    pub fn id(&self) -> &TaskId {
        &self.task.id
    }

    pub fn world_type(&self) -> &'static WorldType {
        self.base.world_type
    }

    pub fn program(&self) -> &'static dyn Programmable {
        self.program
    }

    pub fn base(&self) -> &WorldSpec {
        &self.base
    }

    pub fn starter(&self) -> Source {
        starter_of(&self.task, self.program)
    }

    /// The task's own in that language, or else an empty program.
    pub fn starter_in(&self, form: Form) -> Source {
        let blank = || {
            self.program
                .blanks(Language::English)
                .find(|blank| blank.form() == form)
        };
        self.task
            .starter_in(form)
            .cloned()
            .or_else(blank)
            .unwrap_or_else(|| self.starter())
    }

    pub fn is_starter(&self, code: &Source) -> bool {
        *code == self.starter_in(code.form())
    }

    /// An empty program if it has none.
    pub fn solution(&self) -> Source {
        self.task.solutions().next().cloned().unwrap_or_default()
    }

    /// Or else in the language that it has one in.
    pub fn solution_in(&self, form: Form) -> Source {
        let own = self
            .task
            .solutions()
            .find(|solution| solution.form() == form);
        own.cloned().unwrap_or_else(|| self.solution())
    }

    /// On the first world that a pupil is shown.
    pub fn spec_with(&self, code: &Source) -> Result<WorldSpec, Text> {
        let mut spec = WorldSpec {
            task: Some(self.task.clone()),
            ..self.base.clone()
        };

        spec.set(self.program.own_code().key, &code.clone().into())?;
        Ok(match self.task.shown_cases().next() {
            Some(case) => on_case(spec, case),
            None => spec,
        })
    }

    pub fn scene_with(&self, code: &Source) -> Result<Scene, Text> {
        let presentation = Presentation {
            title: Some(self.title.clone()),
            ..Presentation::default()
        };
        Ok(Scene {
            presentation,
            ..Scene::new(self.spec_with(code)?)
        })
    }

    pub fn without_solution(&self) -> Self {
        Self {
            task: Arc::new(Task::clone(&self.task).without_solutions()),
            ..self.clone()
        }
    }

    pub fn without_hidden_worlds(&self) -> Self {
        Self {
            task: Arc::new(self.task.without_hidden_cases()),
            ..self.clone()
        }
    }

    pub fn has_solution(&self) -> bool {
        self.task.allows_samples()
    }
}

/// The task's own, or else an empty program of the kind that it asks for.
pub(crate) fn starter_of(task: &Task, program: &'static dyn Programmable) -> Source {
    let own = task.starter.clone().filter(|starter| !starter.is_blank());
    let is_asked_for = |blank: &Source| {
        blank.is_diagram() == (task.max_states.is_some() && program.diagrams().is_some())
    };
    own.or_else(|| program.blanks(Language::English).find(is_asked_for))
        .unwrap_or_default()
}

pub(crate) fn on_case(mut spec: WorldSpec, case: &TaskCase) -> WorldSpec {
    spec.world_type
        .generator
        .adopt(&case.start, &mut spec.params);
    spec.map = Some(case.start.clone());
    spec
}

impl PartialEq for Exercise {
    fn eq(&self, other: &Self) -> bool {
        (&self.title, &self.task, &self.base.params)
            == (&other.title, &other.task, &other.base.params)
    }
}
