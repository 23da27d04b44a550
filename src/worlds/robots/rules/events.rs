//! What can happen to a robot in a tick.

use crate::sim::{Cell, EventAppExt, Id, MarkKind, TickEvent, Tone};
use crate::text::Phrase;
use bevy::prelude::*;
use serde::Serialize;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_event::<Arrived>().add_tick_event::<Blocked>();
}

/// It has stepped onto its target.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Arrived {
    pub robot: Id,
    pub cell: Cell,
}

impl TickEvent for Arrived {
    const NAME: &str = "arrived";

    fn mark(&self) -> Option<(&'static MarkKind, Cell)> {
        Some((
            &MarkKind {
                label: Phrase("A robot arrives", "Ein Roboter kommt an"),
                tone: Tone::Good,
                is_turning_point: false,
            },
            self.cell,
        ))
    }
}

/// It stays on `cell`, because none of the steps that it tried was free. `wanted` is its first
/// choice.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Blocked {
    pub robot: Id,
    pub cell: Cell,
    pub wanted: Cell,
}

impl TickEvent for Blocked {
    const NAME: &str = "blocked";
}
