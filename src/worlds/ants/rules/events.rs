//! What can happen in a round of the ant game. A colony goes by its number.

use crate::sim::Pose;
use crate::sim::{Cell, EventAppExt, Id, MarkKind, TickEvent, Tone};
use crate::text::Phrase;
use bevy::prelude::*;
use serde::Serialize;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_event::<Took>()
        .add_tick_event::<Delivered>()
        .add_tick_event::<Stole>()
        .add_tick_event::<Fought>()
        .add_tick_event::<FoodDropped>()
        .add_tick_event::<Hatched>()
        .add_tick_event::<FoodGrew>()
        .add_tick_event::<PutOut>()
        .add_tick_event::<TookLead>()
        .add_tick_event::<Raided>()
        .add_tick_event::<WipedOut>();
}

/// From a pile.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Took {
    pub ant: Id,
    pub cell: Cell,
}

impl TickEvent for Took {
    const NAME: &str = "took";
}

/// To its own hill.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Delivered {
    pub ant: Id,
    pub cell: Cell,
    pub colony: u32,
}

impl TickEvent for Delivered {
    const NAME: &str = "delivered";
}

/// From the store in another colony's hill.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Stole {
    pub ant: Id,
    pub cell: Cell,
    pub colony: u32,
    pub victim: u32,
}

impl TickEvent for Stole {
    const NAME: &str = "stole";
}

/// One for each ant that has fallen.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Fought {
    pub ant: Id,
    pub cell: Cell,
    pub colony: u32,
    /// How it came there, since its entity is gone.
    #[serde(skip)]
    pub pose: Pose,
    #[serde(skip)]
    pub had_food: bool,
}

impl TickEvent for Fought {
    const NAME: &str = "fought";

    fn mark(&self) -> Option<(&'static MarkKind, Cell)> {
        Some((
            &MarkKind {
                label: Phrase("A fight", "Ein Kampf"),
                tone: Tone::Bad,
                is_turning_point: false,
            },
            self.cell,
        ))
    }
}

/// By an ant that has fallen or was taken off the map.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct FoodDropped {
    pub cell: Cell,
    pub amount: u64,
}

impl TickEvent for FoodDropped {
    const NAME: &str = "food_dropped";
}

#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Hatched {
    pub cell: Cell,
    pub colony: u32,
    pub count: u64,
}

impl TickEvent for Hatched {
    const NAME: &str = "hatched";

    fn mark(&self) -> Option<(&'static MarkKind, Cell)> {
        Some((
            &MarkKind {
                label: Phrase("An ant hatches", "Eine Ameise schlüpft"),
                tone: Tone::Good,
                is_turning_point: false,
            },
            self.cell,
        ))
    }
}

#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct FoodGrew {
    pub cell: Cell,
    pub amount: u8,
}

impl TickEvent for FoodGrew {
    const NAME: &str = "food_grew";
}

/// The colony's outside bot has failed. `cell` is its hill.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct PutOut {
    pub cell: Cell,
    pub colony: u32,
}

impl TickEvent for PutOut {
    const NAME: &str = "put_out";

    fn mark(&self) -> Option<(&'static MarkKind, Cell)> {
        Some((
            &MarkKind {
                label: Phrase("A bot is put out", "Ein Bot scheidet aus"),
                tone: Tone::Warning,
                is_turning_point: true,
            },
            self.cell,
        ))
    }
}

/// `cell` is the new leader's hill.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct TookLead {
    pub cell: Cell,
    pub colony: u32,
    pub from: u32,
}

impl TickEvent for TookLead {
    const NAME: &str = "took_lead";

    fn mark(&self) -> Option<(&'static MarkKind, Cell)> {
        Some((
            &MarkKind {
                label: Phrase("The lead changes", "Die Führung wechselt"),
                tone: Tone::Neutral,
                is_turning_point: true,
            },
            self.cell,
        ))
    }
}

/// The first theft from a hill for some time.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct Raided {
    pub cell: Cell,
    pub colony: u32,
    pub victim: u32,
}

impl TickEvent for Raided {
    const NAME: &str = "raided";

    fn mark(&self) -> Option<(&'static MarkKind, Cell)> {
        Some((
            &MarkKind {
                label: Phrase("A raid", "Ein Raubzug"),
                tone: Tone::Warning,
                is_turning_point: true,
            },
            self.cell,
        ))
    }
}

/// The colony has lost its last ant. `cell` is its hill.
#[derive(Message, Clone, Debug, Serialize)]
pub(crate) struct WipedOut {
    pub cell: Cell,
    pub colony: u32,
}

impl TickEvent for WipedOut {
    const NAME: &str = "wiped_out";

    fn mark(&self) -> Option<(&'static MarkKind, Cell)> {
        Some((
            &MarkKind {
                label: Phrase("A colony is wiped out", "Ein Volk wird ausgelöscht"),
                tone: Tone::Bad,
                is_turning_point: true,
            },
            self.cell,
        ))
    }
}
