//! One exercise as a scene file, with all that it holds.

use super::task_table;
use crate::digest::Digest;
use crate::document::catalog::Catalog;
use crate::document::formats::scene_file;
use crate::lessons::exercise::Exercise;
use crate::sim::Task;
use crate::text::{Text, text};
use serde::Serialize;
use std::sync::Arc;

pub(crate) const EXTENSION: &str = "toml";

pub(crate) fn read(text: &str, catalog: &Catalog) -> Result<Exercise, Text> {
    Exercise::of_scene(&scene_file::read(text, catalog)?).ok_or_else(|| {
        text!(
            "this scene has no `[task]`",
            "diese Szene hat keine `[task]`"
        )
    })
}

/// Without a map, a program, or any parameter that is as usual.
pub(crate) fn write(exercise: &Exercise) -> String {
    #[derive(Serialize)]
    struct Head<'a> {
        version: i64,
        world: &'a str,
        title: &'a Text,
        #[serde(skip_serializing_if = "toml::Table::is_empty")]
        parameters: toml::Table,
    }

    let world_type = exercise.world_type();
    let params = exercise.base().params.iter();
    let unusual = params.filter(|(param, value)| **value != param.default_value());
    let parameters = unusual
        .filter_map(|(param, value)| Some((param.key.into(), toml::Value::try_from(value).ok()?)));
    let head = Head {
        version: scene_file::VERSION,
        world: world_type.name,
        title: &exercise.title,
        parameters: parameters.collect(),
    };
    let head = toml::to_string(&head).expect("an exercise holds only what TOML can express");
    format!("{head}\n{}", task_table::write(world_type, &exercise.task))
}

/// The same for two editions of an exercise exactly if they give every program the same mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Yardstick(pub u64);

impl Yardstick {
    pub fn of(exercise: &Exercise) -> Self {
        let mut bare = exercise.clone();
        bare.title = Text::default();
        bare.task = Arc::new(Task {
            text: Text::default(),
            hint: Text::default(),
            starter: None,
            solution: None,
            in_python: Default::default(),
            ..Task::clone(&exercise.task)
        });
        Self(Digest::of(&write(&bare)))
    }

    /// That of the worlds which a pupil's Check has.
    pub fn for_pupils(exercise: &Exercise) -> Self {
        let mut shown = exercise.without_hidden_worlds();
        Arc::make_mut(&mut shown.task).withheld = 0;
        Self::of(&shown)
    }
}
