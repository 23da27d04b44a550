//! What happened in a tick, as typed messages.
//!
//! They last until the next tick begins, and snapshots copy them. So at any moment of a run,
//! however it was reached, the world holds the events of the tick that led there.

use super::clock::clock;
use super::grid::Cell;
use super::outcome::{Mark, MarkKind};
use super::recent_events::{self, RecentEvents};
use super::snapshot_registry::{Column, SnapshotAppExt, add_copier};
#[cfg(test)]
use crate::digest::Digest;
use bevy::prelude::*;
use serde::Serialize;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EventTypes>();
}

pub(crate) trait TickEvent: Message + Clone + Serialize {
    /// As in `run --events`.
    const NAME: &'static str;

    /// For the few that are worth a mark on the timeline.
    fn mark(&self) -> Option<(&'static MarkKind, Cell)> {
        None
    }
}

#[derive(Clone, Copy)]
struct EventType {
    clear: fn(&mut World),
    remember: fn(&mut World, u64),
    forget_from: fn(&mut World, u64),
    first_mark: fn(&World) -> Option<(&'static MarkKind, Cell)>,
    as_json: fn(&World) -> Vec<serde_json::Value>,
}

#[derive(Resource, Default)]
struct EventTypes(Arc<Vec<EventType>>);

pub(crate) trait EventAppExt {
    fn add_tick_event<E: TickEvent>(&mut self) -> &mut Self;
}

impl EventAppExt for App {
    fn add_tick_event<E: TickEvent>(&mut self) -> &mut Self {
        let event_type = EventType {
            clear: |world| world.resource_mut::<Messages<E>>().clear(),
            remember: recent_events::remember::<E>,
            forget_from: recent_events::forget_from::<E>,
            first_mark: |world| events::<E>(world).next()?.mark(),
            as_json: |world| events::<E>(world).map(as_json).collect(),
        };
        Arc::make_mut(&mut self.world_mut().resource_mut::<EventTypes>().0).push(event_type);
        self.init_resource::<Messages<E>>()
            .init_state_resource::<RecentEvents<E>>();
        add_copier(self, |world| {
            Box::new(EventCopies(events::<E>(world).cloned().collect()))
        })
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

fn as_json<E: TickEvent>(event: &E) -> serde_json::Value {
    #[derive(Serialize)]
    struct Named<'a, E> {
        event: &'static str,
        #[serde(flatten)]
        fields: &'a E,
    }
    serde_json::json!(Named {
        event: E::NAME,
        fields: event
    })
}

/// Those of the latest tick.
pub(crate) fn events<E: TickEvent>(world: &World) -> impl Iterator<Item = &E> {
    world
        .resource::<Messages<E>>()
        .iter_current_update_messages()
}

pub(crate) fn events_as_json(world: &World) -> Vec<serde_json::Value> {
    let types = world.resource::<EventTypes>().0.iter();
    types
        .flat_map(|event_type| (event_type.as_json)(world))
        .collect()
}

/// One mark of a sort is enough for a tick.
pub(super) fn marks(world: &World) -> Vec<Mark> {
    let tick = clock(world).tick;
    let types = world.resource::<EventTypes>().0.iter();
    let found = types.filter_map(|event_type| (event_type.first_mark)(world));
    found
        .map(|(what, cell)| Mark { tick, what, cell })
        .collect()
}

pub(super) fn clear_events(world: &mut World) {
    for event_type in world.resource::<EventTypes>().0.clone().iter() {
        (event_type.clear)(world);
    }
}

/// Adds those of the beat that has just run to the recent ones.
pub(super) fn remember_events(world: &mut World, tick: u64) {
    for event_type in world.resource::<EventTypes>().0.clone().iter() {
        (event_type.remember)(world, tick);
    }
}

pub(super) fn forget_events_from(world: &mut World, tick: u64) {
    for event_type in world.resource::<EventTypes>().0.clone().iter() {
        (event_type.forget_from)(world, tick);
    }
}
