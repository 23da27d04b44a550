//! A whole run in figures and words, for charts, panels and summaries.

use crate::text::{Phrase, Text};
use bevy::prelude::*;
use std::borrow::Cow;

/// One line of a live chart.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Series {
    pub chart: Phrase,
    pub name: Text,
    /// Picks the line's colour and marker.
    pub tag: u32,
    /// False where it means nothing under the present settings. It is sampled all the same.
    pub is_shown: bool,
}

impl Series {
    pub fn new(chart: Phrase, name: Phrase, tag: u32) -> Self {
        Self {
            chart,
            name: name.into(),
            tag,
            is_shown: true,
        }
    }
}

/// A live figure for people.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    pub label: Text,
    pub value: String,
    /// The team that it belongs to, whose colour and marker go with it.
    pub tag: Option<u32>,
    pub detail: Option<Text>,
}

impl Figure {
    pub fn new(label: impl Into<Text>, value: impl ToString) -> Self {
        Self {
            label: label.into(),
            value: value.to_string(),
            tag: None,
            detail: None,
        }
    }
}

pub(crate) trait Report: Sync {
    /// The `stats` of the summary.
    fn stats(&self, world: &World) -> serde_json::Value;

    /// The `map` among those. It is apart because as JSON values it would take more memory than the
    /// world.
    fn map_in_words(&self, _world: &World) -> Option<Vec<Vec<Cow<'static, str>>>> {
        None
    }

    fn figures(&self, world: &World) -> Vec<Figure>;

    /// The teams, best first, for the result of a game.
    fn ranking(&self, _world: &World) -> Vec<Figure> {
        Vec::new()
    }

    /// What is known to go wrong while the run still goes on.
    fn warnings(&self, _world: &World) -> Vec<Text> {
        Vec::new()
    }

    fn series(&self, world: &World) -> Vec<Series>;

    /// Appends the present value of each series. Called every tick, so it has to be cheap.
    fn sample(&self, world: &World, values: &mut Vec<f32>);
}
