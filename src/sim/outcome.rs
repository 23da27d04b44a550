//! How a run ends, and the events worth a mark on the timeline.

use super::grid::Cell;
use super::saved::Saved;
use crate::text::{Phrase, Text};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    Solved,
    Finished,
    Stuck,
    Looping,
    Failed,
    Error,
}

impl Ending {
    pub fn tone(self) -> Tone {
        match self {
            Self::Solved | Self::Finished => Tone::Good,
            Self::Looping => Tone::Warning,
            Self::Stuck | Self::Failed | Self::Error => Tone::Bad,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub ending: Ending,
    pub words: Text,
    /// Where it went wrong, to be marked in the picture.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Cell>,
}

/// Empty while the run goes on.
#[derive(Resource, Clone, Debug, Default, Hash)]
pub(crate) struct Outcome(pub Option<Verdict>);

impl Saved for Outcome {}

impl Outcome {
    pub fn end(&mut self, ending: Ending, words: Text) {
        self.0 = Some(Verdict {
            ending,
            words,
            cells: Vec::new(),
        });
    }

    pub fn ending(&self) -> Option<Ending> {
        self.0.as_ref().map(|verdict| verdict.ending)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Neutral,
    Good,
    Warning,
    Bad,
}

/// A sort of notable event, declared by a world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MarkKind {
    pub label: Phrase,
    pub tone: Tone,
    /// It changes how the run goes, and stands out among the others.
    pub is_turning_point: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub tick: u64,
    pub what: &'static MarkKind,
    pub cell: Cell,
}

pub(crate) fn verdict(world: &World) -> Option<&Verdict> {
    world.resource::<Outcome>().0.as_ref()
}

/// As the summary and tables give it.
pub(crate) fn outcome_name(world: &World) -> String {
    let name = verdict(world).and_then(|verdict| serde_json::to_value(verdict.ending).ok());
    name.as_ref()
        .and_then(|name| name.as_str())
        .unwrap_or("tick_limit")
        .into()
}
