//! What Kara can do in a tick. `cell` is where she stands afterwards, unless it says otherwise.

use crate::sim::{Cell, Direction, EventAppExt, MarkKind, TickEvent, Tone};
use crate::text::Phrase;
use bevy::prelude::*;
use serde::Serialize;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_event::<Walked>()
        .add_tick_event::<Turned>()
        .add_tick_event::<Pushed>()
        .add_tick_event::<PutLeaf>()
        .add_tick_event::<TookLeaf>()
        .add_tick_event::<PassedExit>()
        .add_tick_event::<Blocked>()
        .add_tick_event::<Failed>();
}

#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Walked {
    pub cell: Cell,
}

impl TickEvent for Walked {
    const NAME: &str = "walked";
}

#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Turned {
    pub cell: Cell,
    pub facing: Direction,
}

impl TickEvent for Turned {
    const NAME: &str = "turned";
}

/// `cell` is where the mushroom has gone.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Pushed {
    pub cell: Cell,
}

impl TickEvent for Pushed {
    const NAME: &str = "pushed";
}

#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct PutLeaf {
    pub cell: Cell,
}

impl TickEvent for PutLeaf {
    const NAME: &str = "put_leaf";
}

#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct TookLeaf {
    pub cell: Cell,
}

impl TickEvent for TookLeaf {
    const NAME: &str = "took_leaf";

    fn mark(&self) -> Option<(&'static MarkKind, Cell)> {
        Some((
            &MarkKind {
                label: Phrase("Kara takes a leaf", "Kara nimmt ein Kleeblatt"),
                tone: Tone::Good,
                is_turning_point: false,
            },
            self.cell,
        ))
    }
}

/// `cell` is the exit.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct PassedExit {
    pub cell: Cell,
}

impl TickEvent for PassedExit {
    const NAME: &str = "passed_exit";

    fn mark(&self) -> Option<(&'static MarkKind, Cell)> {
        Some((
            &MarkKind {
                label: Phrase("Kara walks past an exit", "Kara verpasst einen Ausgang"),
                tone: Tone::Warning,
                is_turning_point: false,
            },
            self.cell,
        ))
    }
}

/// Something stands on `wanted` that she cannot push.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Blocked {
    pub cell: Cell,
    pub wanted: Cell,
}

impl TickEvent for Blocked {
    const NAME: &str = "blocked";
}

/// The run has ended in a mistake of hers, or an error in her program.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Failed {
    pub cell: Cell,
}

impl TickEvent for Failed {
    const NAME: &str = "failed";

    fn mark(&self) -> Option<(&'static MarkKind, Cell)> {
        Some((
            &MarkKind {
                label: Phrase("Error", "Fehler"),
                tone: Tone::Bad,
                is_turning_point: false,
            },
            self.cell,
        ))
    }
}
