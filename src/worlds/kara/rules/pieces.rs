//! The kinds of entity: trees, leaves, mushrooms and Kara.

use crate::sim::{Direction, Handling, Kind, Piece, Role, Roster, spawn_with};
use crate::text::Phrase;
use bevy::prelude::*;

/// JavaKara numbers its directions counterclockwise.
pub(crate) const DIRECTIONS: [Direction; 4] = [
    Direction::North,
    Direction::West,
    Direction::South,
    Direction::East,
];
/// The longest side of a Kara world, as in JavaKara.
pub(crate) const LONGEST_SIDE: i32 = 1000;

#[derive(Component, Default)]
pub(crate) struct Tree;

pub(crate) static TREE: Kind = Kind {
    name: "tree",
    label: Phrase("Tree", "Baum"),
    role: Role::Terrain,
    handling: Handling::Paint,
    spawn: spawn_with::<Tree>,
};

#[derive(Component, Default)]
pub(crate) struct Leaf;

pub(crate) static LEAF: Kind = Kind {
    name: "leaf",
    label: Phrase("Leaf", "Kleeblatt"),
    role: Role::Ground,
    handling: Handling::PaintAndDrag,
    spawn: spawn_with::<Leaf>,
};

#[derive(Component, Default)]
pub(crate) struct Mushroom;

pub(crate) static MUSHROOM: Kind = Kind {
    name: "mushroom",
    label: Phrase("Mushroom", "Pilz"),
    role: Role::Pushable,
    handling: Handling::PaintAndDrag,
    spawn: spawn_with::<Mushroom>,
};

/// A world has one, or none.
#[derive(Component, Default)]
pub(crate) struct Kara;

pub(crate) static KARA: Kind = Kind {
    name: "kara",
    label: Phrase("Kara", "Kara"),
    role: Role::Mover,
    handling: Handling::PaintAndDrag,
    spawn: spawn_with::<Kara>,
};

pub(super) fn kara(world: &World) -> Option<(Entity, Piece)> {
    let entity = world.resource::<Roster>().entities().next()?;
    Some((entity, Piece::of(world, entity)?))
}
