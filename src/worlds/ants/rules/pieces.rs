//! The kinds of entity: water, hills, food and ants. The tag of a hill or an ant is its colony.

use crate::sim::{Handling, Kind, Role, spawn_with};
use crate::text::Phrase;
use bevy::prelude::*;

pub(super) const MAX_FOOD: u8 = 99;
/// What a brush stroke adds, and what a `*` in a typed map holds.
pub(super) const FOOD_PER_STROKE: u8 = 20;

#[derive(Component, Default)]
pub(crate) struct Water;

pub(crate) static WATER: Kind = Kind {
    name: "water",
    label: Phrase("Water", "Wasser"),
    role: Role::Terrain,
    handling: Handling::Paint,
    spawn: spawn_with::<Water>,
};

#[derive(Component, Default)]
pub(crate) struct Hill;

pub(crate) static HILL: Kind = Kind {
    name: "hill",
    label: Phrase("Hill", "Hügel"),
    role: Role::Ground,
    handling: Handling::Fixed,
    spawn: spawn_with::<Hill>,
};

/// A pile, of the size in its [`Amount`].
#[derive(Component, Default)]
pub(crate) struct Food;

pub(crate) static FOOD: Kind = Kind {
    name: "food",
    label: Phrase("Food", "Nahrung"),
    role: Role::Ground,
    handling: Handling::PaintAndDrag,
    spawn: spawn_with::<Food>,
};

/// Its [`Amount`] is 1 while it carries food.
#[derive(Component, Default)]
pub(crate) struct Ant;

pub(crate) static ANT: Kind = Kind {
    name: "ant",
    label: Phrase("Ant", "Ameise"),
    role: Role::Mover,
    handling: Handling::PaintAndDrag,
    spawn: spawn_with::<Ant>,
};
