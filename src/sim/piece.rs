//! The components that every entity of a world has, and the same as plain data.

use super::clock::Clock;
use super::grid::{Cell, Direction, Size, Step};
use crate::text::Phrase;
use bevy::prelude::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    /// Blocks every actor.
    Terrain,
    /// Lies on the ground, one to a cell.
    Ground,
    Actors,
}

impl Layer {
    #[inline]
    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Terrain,
    Ground,
    /// Moves when an actor walks into it.
    Pushable,
    /// Moves by its own [`Intent`].
    Mover,
}

/// A sort of entity, declared once as a `static` by its world.
#[derive(Debug)]
pub(crate) struct Kind {
    /// As in traces and files.
    pub name: &'static str,
    pub label: Phrase,
    pub role: Role,
    pub handling: Handling,
    /// [`spawn_with`] the kind's own component.
    pub spawn: fn(&mut World, Identity, &Piece) -> Entity,
}

/// What the user's hands may do with a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handling {
    Fixed,
    Paint,
    Drag,
    PaintAndDrag,
}

impl Kind {
    pub fn layer(&self) -> Layer {
        match self.role {
            Role::Terrain => Layer::Terrain,
            Role::Ground => Layer::Ground,
            Role::Pushable | Role::Mover => Layer::Actors,
        }
    }

    pub fn is_paintable(&self) -> bool {
        matches!(self.handling, Handling::Paint | Handling::PaintAndDrag)
    }

    pub fn is_draggable(&self) -> bool {
        matches!(self.handling, Handling::Drag | Handling::PaintAndDrag)
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub(crate) struct Id(pub u32);

/// Who an entity is. It never changes.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Identity {
    pub id: Id,
    pub kind: &'static Kind,
    /// What ties pieces together: the number of a robot and its target, the colony of a hill and
    /// its ants.
    pub tag: u32,
}

/// How much an entity holds or carries.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Amount(pub u8);

/// Where an actor looks, and how it got here, so that the view can let it glide and turn.
#[derive(Component, Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
pub(crate) struct Pose {
    pub facing: Direction,
    pub faced: Direction,
    pub step: Step,
    /// The tick that ends with this pose; on any other the actor rests. It wraps, so that a pose is
    /// one word.
    tick: u32,
}

impl Pose {
    pub fn resting(facing: Direction) -> Self {
        Self {
            facing,
            faced: facing,
            ..Self::default()
        }
    }

    #[inline]
    pub fn change(&mut self, facing: Direction, step: Step, clock: &Clock) {
        *self = Self {
            facing,
            faced: self.facing,
            step,
            tick: (clock.tick + 1) as u32,
        };
    }

    pub fn is_from(&self, tick: u64) -> bool {
        self.tick == tick as u32
    }
}

/// An entity as plain data, for maps, files and snapshots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piece {
    pub kind: &'static Kind,
    pub cell: Cell,
    pub extent: Size,
    pub tag: u32,
    pub amount: u8,
    pub facing: Direction,
}

impl Piece {
    pub fn new(kind: &'static Kind, cell: Cell) -> Self {
        Self {
            kind,
            cell,
            extent: Size::ONE,
            tag: 0,
            amount: 0,
            facing: Direction::North,
        }
    }

    pub fn tagged(kind: &'static Kind, cell: Cell, tag: u32) -> Self {
        Self {
            tag,
            ..Self::new(kind, cell)
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.extent.cells_from(self.cell)
    }

    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let entity = world.get_entity(entity).ok()?;
        Some(Self::from_parts((
            entity.get()?,
            entity.get()?,
            entity.get()?,
            entity.get()?,
            entity.get(),
        )))
    }

    fn from_parts(
        (identity, cell, extent, amount, pose): (&Identity, &Cell, &Size, &Amount, Option<&Pose>),
    ) -> Self {
        let facing = pose.map_or(Direction::North, |pose| pose.facing);
        Self {
            kind: identity.kind,
            cell: *cell,
            extent: *extent,
            tag: identity.tag,
            amount: amount.0,
            facing,
        }
    }
}

/// Marks terrain, so that queries can leave it out.
#[derive(Component)]
pub(crate) struct Terrain;

/// The entities that pass the filter `F`, by id.
pub(crate) fn pieces<F: bevy::ecs::query::QueryFilter>(world: &World) -> Vec<(Id, Piece)> {
    let Some(mut query) =
        world.try_query_filtered::<(&Identity, &Cell, &Size, &Amount, Option<&Pose>), F>()
    else {
        return Vec::new();
    };
    let mut all: Vec<_> = query
        .iter(world)
        .map(|parts| (parts.0.id, Piece::from_parts(parts)))
        .collect();
    all.sort_unstable_by_key(|(id, _)| *id);
    all
}
