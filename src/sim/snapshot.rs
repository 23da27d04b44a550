//! Copies of a simulation's whole state.

use super::events::{TickEvent, events};
use super::grid::Size;
use super::lifecycle::{Interrupt, clear};
use super::occupancy::{Occupancy, TerrainStamp};
use super::piece::{Id, Identity, Piece, Terrain, pieces};
use super::rng::Seed;
use super::roster::Roster;
use super::spawning::{despawn, spawn_as};
use super::tick::{Clock, clock};
#[cfg(test)]
use crate::digest::Digest;
use bevy::prelude::*;
use std::hash::Hash;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SnapshotRegistry>();
}

/// A component or resource that snapshots copy.
pub(crate) trait Saved: Clone + Hash + Send + Sync + 'static {
    /// False for what only the view reads.
    #[cfg(test)]
    const IS_STATE: bool = true;

    /// Roughly what a copy takes beyond its own size, for the history's budget.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// One more holder's part of `bytes` behind an `Arc`.
pub(crate) fn share_of<T: ?Sized>(shared: &Arc<T>, bytes: usize) -> usize {
    let others = Arc::strong_count(shared).saturating_sub(1).max(1);
    bytes / (others * others)
}

impl Saved for Seed {}

trait Column: Send + Sync {
    fn restore(&self, world: &mut World);
    fn bytes(&self) -> usize;
    #[cfg(test)]
    fn digest(&self, digest: &mut Digest);
}

struct ResourceCopy<R>(Option<R>);

impl<R: Resource + Saved> Column for ResourceCopy<R> {
    fn restore(&self, world: &mut World) {
        if let Some(resource) = &self.0 {
            world.insert_resource(resource.clone());
        }
    }

    fn bytes(&self) -> usize {
        size_of::<R>() + self.0.as_ref().map_or(0, R::heap_bytes)
    }

    #[cfg(test)]
    fn digest(&self, digest: &mut Digest) {
        if R::IS_STATE {
            self.0.hash(digest);
        }
    }
}

/// One component of every mover, in the roster's order.
struct MoverCopies<C>(Vec<C>);

impl<C: Component + Saved> Column for MoverCopies<C> {
    fn restore(&self, world: &mut World) {
        world.insert_batch(Roster::of(world).into_iter().zip(self.0.iter().cloned()));
    }

    fn bytes(&self) -> usize {
        self.0
            .iter()
            .map(|component| size_of::<C>() + component.heap_bytes())
            .sum()
    }

    #[cfg(test)]
    fn digest(&self, digest: &mut Digest) {
        if C::IS_STATE {
            self.0.hash(digest);
        }
    }
}

struct EventCopies<E>(Vec<E>);

impl<E: TickEvent> Column for EventCopies<E> {
    fn restore(&self, world: &mut World) {
        let mut messages = world.resource_mut::<Messages<E>>();
        messages.clear();
        messages.write_batch(self.0.iter().cloned());
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// No rule reads the events of an earlier tick.
    #[cfg(test)]
    fn digest(&self, _: &mut Digest) {}
}

type Copier = fn(&World) -> Box<dyn Column>;

/// What there is to copy beside the pieces.
#[derive(Resource, Default)]
struct SnapshotRegistry {
    copiers: Vec<Copier>,
    /// Terrain seldom changes, so snapshots share it.
    terrain: Option<Arc<TerrainCopy>>,
}

pub(crate) trait SnapshotAppExt {
    /// Inserts a resource that is part of the state.
    fn init_state_resource<R: Resource + Saved + Default>(&mut self) -> &mut Self;

    /// For one that is inserted in another way, or not always there.
    fn snapshot_resource<R: Resource + Saved>(&mut self) -> &mut Self;

    /// For a component that every mover has.
    fn snapshot_mover_component<C: Component + Saved>(&mut self) -> &mut Self;

    fn snapshot_events<E: TickEvent>(&mut self) -> &mut Self;
}

fn add_copier(app: &mut App, copier: Copier) -> &mut App {
    app.world_mut()
        .resource_mut::<SnapshotRegistry>()
        .copiers
        .push(copier);
    app
}

impl SnapshotAppExt for App {
    fn init_state_resource<R: Resource + Saved + Default>(&mut self) -> &mut Self {
        self.init_resource::<R>().snapshot_resource::<R>()
    }

    fn snapshot_resource<R: Resource + Saved>(&mut self) -> &mut Self {
        add_copier(self, |world| {
            Box::new(ResourceCopy(world.get_resource::<R>().cloned()))
        })
    }

    fn snapshot_mover_component<C: Component + Saved>(&mut self) -> &mut Self {
        add_copier(self, |world| {
            let movers = world.resource::<Roster>().entities();
            Box::new(MoverCopies(
                movers
                    .filter_map(|mover| world.get::<C>(mover).cloned())
                    .collect(),
            ))
        })
    }

    fn snapshot_events<E: TickEvent>(&mut self) -> &mut Self {
        add_copier(self, |world| {
            Box::new(EventCopies(events::<E>(world).cloned().collect()))
        })
    }
}

struct TerrainCopy {
    stamp: TerrainStamp,
    size: Size,
    pieces: Vec<(Id, Piece)>,
}

pub(crate) struct Snapshot {
    pub clock: Clock,
    terrain: Arc<TerrainCopy>,
    pieces: Vec<(Id, Piece)>,
    columns: Vec<Box<dyn Column>>,
    /// Roughly the memory that this copy has added.
    pub bytes: usize,
}

impl Snapshot {
    pub fn take(world: &mut World) -> Self {
        let occupancy = world.resource::<Occupancy>();
        let stamp = occupancy.stamp();
        let size = occupancy.size();
        let mut bytes = size_of::<Self>();
        let known = world
            .resource::<SnapshotRegistry>()
            .terrain
            .clone()
            .filter(|terrain| terrain.stamp == stamp);
        let terrain = known.unwrap_or_else(|| {
            let pieces = pieces::<With<Terrain>>(world);
            bytes += size_of_val(&pieces[..]);
            Arc::new(TerrainCopy {
                stamp,
                size,
                pieces,
            })
        });
        world.resource_mut::<SnapshotRegistry>().terrain = Some(terrain.clone());
        let mut pieces = pieces::<Without<Terrain>>(world);
        // In the roster's order, restoring only ever appends to it.
        pieces.sort_by_key(|(_, piece)| piece.tag);
        let columns: Vec<_> = world
            .resource::<SnapshotRegistry>()
            .copiers
            .iter()
            .map(|copy| copy(world))
            .collect();
        bytes += size_of_val(&pieces[..])
            + columns
                .iter()
                .map(|column| column.bytes() + 32)
                .sum::<usize>();
        Self {
            clock: clock(world),
            terrain,
            pieces,
            columns,
            bytes,
        }
    }

    /// Roughly how much a restore has to write.
    pub fn restored_bytes(&self) -> usize {
        size_of_val(&self.pieces[..])
            + size_of_val(&self.terrain.pieces[..])
            + self.terrain.size.area()
    }

    /// Into a simulation of the same world.
    pub fn restore(&self, world: &mut World) {
        if world.resource::<Occupancy>().stamp() == self.terrain.stamp {
            world.run_schedule(Interrupt);
            world.insert_resource(Roster::default());
            let loose: Vec<_> = world
                .query_filtered::<Entity, (With<Identity>, Without<Terrain>)>()
                .iter(world)
                .collect();
            despawn(world, &loose);
        } else {
            clear(world, self.terrain.size);
            for (id, piece) in &self.terrain.pieces {
                spawn_as(world, *id, *piece);
            }
            world
                .resource_mut::<Occupancy>()
                .restamp(self.terrain.stamp);
            world.resource_mut::<SnapshotRegistry>().terrain = Some(self.terrain.clone());
        }
        for (id, piece) in &self.pieces {
            spawn_as(world, *id, *piece);
        }
        for column in self.columns.iter() {
            column.restore(world);
        }
    }

    /// Equal for equal states, and all but certainly different for others.
    #[cfg(test)]
    pub fn digest(&self) -> u64 {
        use std::hash::Hasher;
        let mut digest = Digest::default();
        for (id, piece) in self.terrain.pieces.iter().chain(&self.pieces) {
            (
                id,
                piece.kind.name,
                piece.cell,
                piece.extent,
                piece.tag,
                piece.amount,
                piece.facing,
            )
                .hash(&mut digest);
        }
        for column in self.columns.iter() {
            column.digest(&mut digest);
        }
        digest.finish()
    }
}
