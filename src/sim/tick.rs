//! One tick: the order of its phases, and the wait for slow brains.

use super::clock::{Clock, TickReport};
use super::events::clear_events;
use super::events::remember_events;
use super::footprints::Heat;
use super::outcome::{Outcome, verdict};
use super::replay::Replay;
use super::schedules::{Phase, Think, Tick, ordered_schedule};
use super::snapshot_registry::SnapshotAppExt;
use crate::jobs::{Deadline, JobControl};
use bevy::prelude::*;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.add_schedule(ordered_schedule(Think))
        .add_schedule(ordered_schedule(Tick))
        .init_state_resource::<Clock>()
        .init_state_resource::<Outcome>()
        .init_resource::<TickReport>()
        .init_resource::<TickGate>()
        .configure_sets(
            Tick,
            (
                Phase::Decide,
                Phase::Move,
                Phase::Interact,
                Phase::Judge,
                Phase::Log,
            )
                .chain(),
        )
        .add_systems(Tick, advance_clock.in_set(Phase::Log));
}

/// Between the caller of a tick and the systems of [`Think`].
#[derive(Resource, Default)]
pub(crate) struct TickGate {
    /// How long the caller can wait.
    pub deadline: Deadline,
    /// Set by a brain that is not ready.
    pub is_held: bool,
    /// The progress of the planning that holds it.
    pub planning: Option<Arc<JobControl>>,
}

fn advance_clock(mut clock: ResMut<Clock>, report: Res<TickReport>) {
    clock.beat += 1;
    clock.tick += u64::from(!report.idle);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TickResult {
    Ticked,
    /// A brain needs more time. The world is unchanged.
    Thinking,
    Ended,
}

pub(crate) fn tick(world: &mut World, deadline: Deadline) -> TickResult {
    if verdict(world).is_some() {
        return TickResult::Ended;
    }
    if !world.resource::<Replay>().has_diverged {
        *world.resource_mut() = TickGate {
            deadline,
            ..default()
        };
        world.run_schedule(Think);
        if world.resource::<TickGate>().is_held {
            return TickResult::Thinking;
        }
    }
    *world.resource_mut() = TickReport::default();
    clear_events(world);
    let tick = world.resource::<Clock>().tick + 1;
    world.run_schedule(Tick);
    if world.contains_resource::<Heat>() {
        remember_events(world, tick);
    }
    TickResult::Ticked
}
