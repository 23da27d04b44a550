//! The marks that an outside bot sends with its moves. They show until its next answer.

use crate::code::sketch::{Colour, Sketch};
use crate::sim::Id;
use crate::text::{Text, text};
use serde::{Deserialize, Serialize};

/// In one answer, since a saved game holds those of every round.
const MOST_SENT: usize = 500;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Mark {
    Cell {
        cell: [i32; 2],
        #[serde(alias = "color")]
        colour: Colour,
    },
    Line {
        line: [i32; 4],
        #[serde(alias = "color")]
        colour: Colour,
    },
    /// `ant` is a position in the request.
    Say { say: String, ant: usize },
}

impl Mark {
    pub(super) fn read_all(marks: serde_json::Value) -> Result<Vec<Self>, Text> {
        let mut marks: Vec<Self> = serde_json::from_value(marks).map_err(|_| text!(
            "its `marks` are not a list of `cell` or `line` with a `colour`, and `say` with an `ant`",
            "seine `marks` sind keine Liste aus `cell` oder `line` mit `colour` und `say` mit `ant`"
        ))?;
        marks.truncate(MOST_SENT);
        Ok(marks)
    }

    /// For the answer to a later part of a request.
    pub(super) fn after_ants(self, earlier: usize) -> Self {
        match self {
            Self::Say { say, ant } => Self::Say {
                say,
                ant: ant.saturating_add(earlier),
            },
            other => other,
        }
    }

    pub(super) fn draw(&self, sketch: &mut Sketch, ant_at: impl Fn(usize) -> Option<Id>) {
        match self {
            Self::Cell { cell, colour } => sketch.colour(*cell, *colour),
            Self::Line { line, colour } => sketch.draw_line(*line, *colour),
            Self::Say { say, ant } => ant_at(*ant)
                .into_iter()
                .for_each(|Id(ant)| sketch.say(ant, say)),
        }
    }
}
