//! Copies of a simulation's whole state.

use super::clock::{Clock, clock};
use super::grid::Size;
use super::lifecycle::clear;
use super::occupancy::{Occupancy, TerrainStamp};
use super::piece::{Id, Identity, Piece, Terrain, pieces};
use super::roster::Roster;
use super::schedules::Interrupt;
use super::snapshot_registry::{Column, SnapshotRegistry};
use super::spawning::{despawn, spawn_as};
#[cfg(test)]
use crate::digest::Digest;
use bevy::prelude::*;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SnapshotRegistry>()
        .init_resource::<LatestTerrain>();
}

struct TerrainCopy {
    stamp: TerrainStamp,
    size: Size,
    pieces: Vec<(Id, Piece)>,
}

/// Terrain seldom changes, so snapshots share it.
#[derive(Resource, Default)]
struct LatestTerrain(Option<Arc<TerrainCopy>>);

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
            .resource::<LatestTerrain>()
            .0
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
        world.resource_mut::<LatestTerrain>().0 = Some(terrain.clone());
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
            world.resource_mut::<LatestTerrain>().0 = Some(self.terrain.clone());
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
        use std::hash::{Hash, Hasher};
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
