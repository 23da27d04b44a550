//! Spawns, shifts and removes pieces, and keeps the occupancy and the roster in step with them.

use super::footprints::{Heat, Trail};
use super::grid::{Cell, Size};
use super::intent::Intent;
use super::occupancy::{Occupancy, Occupant};
use super::piece::{Amount, Id, Identity, Piece, Pose, Role, Terrain};
use super::roster::Roster;
use super::saved::Saved;
use super::snapshot_registry::SnapshotAppExt;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Occupancy::new(Size::default(), false))
        .init_resource::<Roster>()
        .init_state_resource::<NextId>();
    // Read-only queries need these to be known before anything is spawned.
    app.world_mut()
        .register_bundle::<(Body, Terrain, Pose, Intent, Trail)>();
}

/// For systems. The change shows from the next system on.
pub(crate) trait PieceCommands {
    fn spawn_pieces(&mut self, pieces: Vec<Piece>);
    fn despawn_pieces(&mut self, entities: Vec<Entity>);
}

impl PieceCommands for Commands<'_, '_> {
    fn spawn_pieces(&mut self, pieces: Vec<Piece>) {
        if !pieces.is_empty() {
            self.queue(move |world: &mut World| spawn_all(world, pieces));
        }
    }

    fn despawn_pieces(&mut self, entities: Vec<Entity>) {
        if !entities.is_empty() {
            self.queue(move |world: &mut World| despawn(world, &entities));
        }
    }
}

/// The components that every piece has.
type Body = (Identity, Cell, Size, Amount);

/// The `spawn` of a [`Kind`] whose entities have the components `C`.
pub(crate) fn spawn_with<C: Bundle + Default>(
    world: &mut World,
    identity: Identity,
    piece: &Piece,
) -> Entity {
    let body: Body = (identity, piece.cell, piece.extent, Amount(piece.amount));
    let pose = Pose::resting(piece.facing);
    match piece.kind.role {
        Role::Terrain => world.spawn((C::default(), body, Terrain)).id(),
        Role::Ground => world.spawn((C::default(), body)).id(),
        Role::Pushable => world.spawn((C::default(), body, pose)).id(),
        Role::Mover => world
            .spawn((
                C::default(),
                body,
                pose,
                Intent::default(),
                Trail::default(),
            ))
            .id(),
    }
}

pub(super) fn spawn_as(world: &mut World, id: Id, piece: Piece) -> Entity {
    let identity = Identity {
        id,
        kind: piece.kind,
        tag: piece.tag,
    };
    let entity = (piece.kind.spawn)(world, identity, &piece);
    world
        .resource_mut::<Occupancy>()
        .admit(Occupant { entity, identity }, piece.cells());
    if piece.kind.role == Role::Mover {
        world.resource_mut::<Roster>().enrol(identity, entity);
    }
    entity
}

#[derive(Resource, Clone, Copy, Default, Hash)]
pub(super) struct NextId(pub u32);

impl Saved for NextId {}

pub(crate) fn spawn(world: &mut World, piece: Piece) -> Entity {
    let mut next = world.resource_mut::<NextId>();
    let id = Id(next.0);
    next.0 += 1;
    spawn_as(world, id, piece)
}

/// Much quicker than one by one where movers join in the middle of a long roster.
pub(crate) fn spawn_all(world: &mut World, pieces: impl IntoIterator<Item = Piece>) {
    Roster::in_bulk(world, |world| {
        for piece in pieces {
            spawn(world, piece);
        }
    });
}

pub(crate) fn despawn(world: &mut World, entities: &[Entity]) {
    let mut movers = Vec::new();
    for &entity in entities {
        let Some(piece) = Piece::of(world, entity) else {
            continue;
        };
        world
            .resource_mut::<Occupancy>()
            .dismiss(entity, piece.cells());
        if piece.kind.role == Role::Mover {
            movers.extend(
                world
                    .get::<Identity>(entity)
                    .map(|mover| (mover.tag, mover.id)),
            );
        }
        world.despawn(entity);
    }
    world.resource_mut::<Roster>().strike_off(movers);
}

/// Puts a piece on another cell without a step, as a hand does. The caller has checked that it may
/// be there.
pub(crate) fn relocate(world: &mut World, entity: Entity, to: Cell) {
    let Some(piece) = Piece::of(world, entity) else {
        return;
    };
    world
        .resource_mut::<Occupancy>()
        .shift(entity, piece.cell, to);
    let mut entity = world.entity_mut(entity);
    entity.insert(to);
    if piece.kind.role == Role::Mover {
        entity.insert((Pose::resting(piece.facing), Trail::default()));
    }
}

/// Gives the map another size. The caller has removed what would lie outside.
pub(crate) fn resize(world: &mut World, size: Size) {
    let mut occupancy = Occupancy::new(size, world.resource::<Occupancy>().wraps());
    for (entity, identity, cell, extent) in world
        .query::<(Entity, &Identity, &Cell, &Size)>()
        .iter(world)
    {
        occupancy.admit(
            Occupant {
                entity,
                identity: *identity,
            },
            extent.cells_from(*cell),
        );
    }
    world.insert_resource(occupancy);
    if let Some(mut heat) = world.get_resource_mut::<Heat>() {
        heat.0.clear();
    }
}
