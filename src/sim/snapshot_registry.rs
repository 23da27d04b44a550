//! Where plugins name the components and resources that a snapshot copies.

use super::roster::Roster;
use super::saved::Saved;
#[cfg(test)]
use crate::digest::Digest;
use bevy::prelude::*;
#[cfg(test)]
use std::hash::Hash;

pub(super) trait Column: Send + Sync {
    fn restore(&self, world: &mut World);
    fn bytes(&self) -> usize;
    #[cfg(test)]
    fn digest(&self, digest: &mut Digest);
}

pub(super) struct ResourceCopy<R>(Option<R>);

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
pub(super) struct MoverCopies<C>(Vec<C>);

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

pub(super) type Copier = fn(&World) -> Box<dyn Column>;

/// What there is to copy beside the pieces.
#[derive(Resource, Default)]
pub(super) struct SnapshotRegistry {
    pub copiers: Vec<Copier>,
}

pub(crate) trait SnapshotAppExt {
    /// Inserts a resource that is part of the state.
    fn init_state_resource<R: Resource + Saved + Default>(&mut self) -> &mut Self;

    /// For one that is inserted in another way, or not always there.
    fn snapshot_resource<R: Resource + Saved>(&mut self) -> &mut Self;

    /// For a component that every mover has.
    fn snapshot_mover_component<C: Component + Saved>(&mut self) -> &mut Self;
}

pub(super) fn add_copier(app: &mut App, copier: Copier) -> &mut App {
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
}
