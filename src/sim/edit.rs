//! Every change from outside, as data.

use super::grid::Cell;
use super::params::Param;
use super::value::Value;
use super::world_type::WorldType;
use crate::text::{Text, text};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Edit {
    Set {
        key: String,
        value: Value,
    },
    Paint {
        kind: String,
        tag: u32,
        cell: Cell,
    },
    /// Removes the topmost thing on the cell.
    Erase {
        cell: Cell,
    },
    Drag {
        from: Cell,
        to: Cell,
    },
    /// A quarter turn to the right.
    Turn {
        cell: Cell,
    },
    /// One of the world's own actions, for the mover with this tag or for all.
    Act {
        name: String,
        tag: Option<u32>,
    },
    /// To a brain's question; `None` declines.
    Answer(Option<String>),
}

impl Edit {
    pub fn set(param: &Param, value: Value) -> Self {
        Self::Set {
            key: param.key.into(),
            value,
        }
    }

    pub fn sets(&self, param: &Param) -> bool {
        matches!(self, Self::Set { key, .. } if key == param.key)
    }

    pub fn describe(&self, world_type: &WorldType) -> Text {
        match self {
            Self::Set { key, value } => match (world_type.params)().find(key) {
                Ok(param) => Text::from(param.label).join(": ", param.show(value)),
                Err(problem) => problem,
            },
            Self::Paint { kind, cell, .. } => world_type
                .kind(kind)
                .map_or_else(|problem| problem, |kind| kind.label.into())
                .join(" ", text!("placed on {cell}", "auf {cell} gesetzt")),
            Self::Answer(answer) => text!(
                "Answer: {}",
                "Antwort: {}",
                answer.as_deref().unwrap_or("–")
            ),
            Self::Erase { cell } => text!("Erased on {cell}", "Auf {cell} radiert"),
            Self::Drag { from, to } => text!(
                "Dragged from {from} to {to}",
                "Von {from} nach {to} gezogen"
            ),
            Self::Turn { cell } => text!("Turned on {cell}", "Auf {cell} gedreht"),
            Self::Act { name, .. } => world_type
                .action(name)
                .map_or_else(|problem| problem, |action| action.label.into()),
        }
    }

    /// Whether it is a stroke of one of the tools.
    pub fn changes_map(&self) -> bool {
        matches!(
            self,
            Self::Paint { .. } | Self::Erase { .. } | Self::Drag { .. } | Self::Turn { .. }
        )
    }
}
