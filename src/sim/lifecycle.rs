//! Loading a starting position, and leaving it.

use super::clock::{Clock, TickReport};
use super::edit::Edit;
use super::edit_handlers::LatestEdit;
use super::empty_world;
use super::events::clear_events;
use super::events::forget_events_from;
use super::footprints::Heat;
use super::grid::Size;
use super::layout::Layout;
use super::occupancy::Occupancy;
use super::outcome::Outcome;
use super::outside::{ExternalBots, Links, OpeningReply, Reply, dismiss_all};
use super::params::Params;
use super::piece::Identity;
use super::repeats::SeenStates;
use super::rng::Seed;
use super::roster::Roster;
use super::saved::Saved;
use super::schedules::ordered_schedule;
use super::schedules::{Interrupt, Settle, Start, Unload};
use super::snapshot_registry::SnapshotAppExt;
use super::spawning::{NextId, spawn};
use super::spec::BuiltWorld;
use super::task::SetTask;
use super::world_type::world_type;
use bevy::prelude::*;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.add_schedule(ordered_schedule(Start))
        .add_schedule(ordered_schedule(Settle))
        .add_schedule(ordered_schedule(Interrupt))
        .add_schedule(ordered_schedule(Unload))
        .snapshot_resource::<Params>()
        .init_state_resource::<Seed>()
        .init_state_resource::<StartLayout>()
        .init_state_resource::<ExternalBots>()
        .init_state_resource::<SeenStates>()
        .init_state_resource::<SetTask>()
        .init_resource::<Reply>()
        .init_resource::<Links>()
        .init_resource::<OpeningReply>()
        .add_systems(Unload, dismiss_all);
}

/// The map that was loaded.
#[derive(Resource, Clone, Default)]
pub(crate) struct StartLayout(pub Arc<Layout>);

impl Hash for StartLayout {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.reserve.len().hash(hasher);
    }
}

impl Saved for StartLayout {}

impl BuiltWorld {
    /// A new simulation at tick 0.
    pub fn spawn(&self) -> World {
        let mut world = empty_world(self.spec.world_type);
        load(&mut world, self);
        world
    }
}

/// Replaces the run in a simulation of the same world.
pub(crate) fn load(world: &mut World, built: &BuiltWorld) {
    clear(world, built.layout.size);
    world.insert_resource(built.spec.seed);
    world.insert_resource(built.spec.external_bots.clone());
    world.insert_resource(built.spec.params.clone());
    world.insert_resource(SetTask(built.spec.task.clone()));
    world.insert_resource(StartLayout(built.layout.clone()));
    world.insert_resource(Clock::default());
    world.insert_resource(NextId::default());
    world.insert_resource(Outcome::default());
    world.insert_resource(SeenStates::default());
    for piece in &built.layout.pieces {
        spawn(world, *piece);
    }
    world.run_schedule(Start);
    settle(world, None);
}

pub(super) fn settle(world: &mut World, edit: Option<&Edit>) {
    world.resource_mut::<LatestEdit>().0 = edit.cloned();
    world.run_schedule(Settle);
}

/// Leaves an empty map.
pub(super) fn clear(world: &mut World, size: Size) {
    // The first load has nothing to stop, and is spared building these schedules.
    if world.resource::<Occupancy>().size().area() > 0 {
        world.run_schedule(Interrupt);
        world.run_schedule(Unload);
    }
    let entities: Vec<_> = world
        .query_filtered::<Entity, With<Identity>>()
        .iter(world)
        .collect();
    for entity in entities {
        world.despawn(entity);
    }
    world.insert_resource(Occupancy::new(size, world_type(world).wraps));
    world.insert_resource(Roster::default());
    world.insert_resource(Reply::default());
    world.insert_resource(TickReport::default());
    clear_events(world);
    forget_events_from(world, 0);
    if let Some(mut heat) = world.get_resource_mut::<Heat>() {
        heat.0.clear();
    }
}
