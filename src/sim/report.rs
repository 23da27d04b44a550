//! A whole run in figures and words, for charts, panels and summaries.

use super::params::Params;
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
    /// For a running total, which hides a change: the chart that shows how fast it grows.
    pub rate: Option<Phrase>,
}

impl Series {
    pub fn new(chart: Phrase, name: Phrase, tag: u32) -> Self {
        Self {
            chart,
            name: name.into(),
            tag,
            is_shown: true,
            rate: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quantity {
    Count(u64),
    /// So many of so many.
    Share(u64, u64),
    Rate(f32),
}

impl Quantity {
    pub fn number(self) -> f32 {
        match self {
            Self::Count(count) | Self::Share(count, _) => count as f32,
            Self::Rate(rate) => rate,
        }
    }

    pub fn with_number(self, number: f32) -> Self {
        match self {
            Self::Count(_) => Self::Count(number as u64),
            Self::Share(_, all) => Self::Share(number as u64, all),
            Self::Rate(_) => Self::Rate(number),
        }
    }

    pub fn words(self) -> Text {
        match self {
            Self::Count(count) => Text::same(count),
            Self::Share(count, all) => Text::same(format!("{count} / {all}")),
            Self::Rate(rate) => Text::number(format!("{rate:.2}")),
        }
    }
}

/// A live figure for people.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    pub label: Text,
    pub value: Quantity,
    /// The place of the series that has its earlier values.
    pub series: Option<usize>,
    /// The team that it belongs to, whose colour and marker go with it.
    pub tag: Option<u32>,
    pub detail: Option<Text>,
    /// Who plays for the team.
    pub player: Option<Text>,
    /// The team goes by its player's name rather than by its label.
    pub is_named: bool,
}

impl Figure {
    pub fn new(label: impl Into<Text>, value: Quantity) -> Self {
        Self {
            label: label.into(),
            value,
            series: None,
            tag: None,
            detail: None,
            player: None,
            is_named: false,
        }
    }

    pub fn name(&self) -> &Text {
        self.player
            .as_ref()
            .filter(|_| self.is_named)
            .unwrap_or(&self.label)
    }

    pub fn charted_as(self, series: usize) -> Self {
        Self {
            series: Some(series),
            ..self
        }
    }
}

/// Measures that are not among a world's `stats`.
pub(crate) const SOLVED: (&str, Phrase) = ("solved", Phrase("Solved (%)", "Gelöst (%)"));
pub(crate) const TICKS: (&str, Phrase) = ("ticks", Phrase("Ticks", "Takte"));

pub(crate) trait Report: Sync {
    /// The `stats` of the summary.
    fn stats(&self, world: &World) -> serde_json::Value;

    /// The `map` among those. It is apart because as JSON values it would take more memory than the
    /// world.
    fn map_in_words(&self, _world: &World) -> Option<Vec<Vec<Cow<'static, str>>>> {
        None
    }

    /// The names for people of the numbers and flags among the `stats`, by key.
    fn measures(&self) -> &'static [(&'static str, Phrase)];

    /// The one that a study looks at first.
    fn leading_measure(&self, _params: &Params) -> &'static str {
        self.measures().first().unwrap_or(&TICKS).0
    }

    fn measure_label(&self, key: &str) -> Text {
        let mut known = self.measures().iter().chain([&TICKS]);
        let found = known.find(|(known, _)| *known == key);
        found.map_or_else(|| Text::same(key), |(_, label)| (*label).into())
    }

    fn figures(&self, world: &World) -> Vec<Figure>;

    /// The teams with their scores, best first.
    fn ranking(&self, _world: &World) -> Vec<Figure> {
        Vec::new()
    }

    /// What is known to go wrong while the run still goes on.
    fn warnings(&self, _world: &World) -> Vec<Text> {
        Vec::new()
    }

    /// Longer notes that go with the warnings, for a terminal.
    fn details(&self, _world: &World) -> Vec<Text> {
        Vec::new()
    }

    fn series(&self, world: &World) -> Vec<Series>;

    /// Appends the present value of each series. Called every tick, so it has to be cheap.
    fn sample(&self, world: &World, values: &mut Vec<f32>);

    /// Whether no player ranks above this one.
    fn is_leading(&self, _world: &World, _tag: u32) -> bool {
        false
    }
}
