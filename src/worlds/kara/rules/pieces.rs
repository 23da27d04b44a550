//! The kinds of entity: trees, leaves, mushrooms and Kara.

use crate::sim::EditResult;
use crate::sim::editing::check_room;
use crate::sim::editing::place;
use crate::sim::relocate;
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

/// There is only one, so a second stroke moves her. Exclusive, because her program's `setPosition`
/// calls it too.
pub(super) fn put_kara(In(piece): In<Piece>, world: &mut World) -> EditResult {
    let Some((kara, _)) = kara(world) else {
        return place(
            world,
            Piece {
                facing: Direction::East,
                ..piece
            },
        );
    };
    check_room(world, &KARA, piece.cell)?;
    relocate(world, kara, piece.cell);
    Ok(())
}
