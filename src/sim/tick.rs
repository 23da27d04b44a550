//! One tick: its phases, their order, and the clock.

use super::events::clear_events;
use super::outcome::{Outcome, verdict};
use super::replay::Replay;
use super::snapshot::{Saved, SnapshotAppExt};
use crate::jobs::{Deadline, JobControl};
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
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

/// Gives brains time before a tick, without changing the state. One that is not ready holds the [`TickGate`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Think;

/// One step of the simulation, in [`Phase`]s.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tick;

/// The order of a tick. Edits come between ticks, so they also work on a paused world.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// Brains write intents.
    Decide,
    /// Intents become moves, as far as the occupancy allows.
    Move,
    /// What follows from the moves: picking up, fighting, hatching.
    Interact,
    /// Has the run ended?
    Judge,
    /// Footprints and the clock.
    Log,
}

/// Systems whose order would matter and is not given are an error, so a run never depends on the scheduler.
pub(super) fn ordered_schedule(label: impl ScheduleLabel) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    });
    schedule
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// Counted ticks, as users see them.
    pub tick: u64,
    /// Every run of [`Tick`], also one in which a program only computed or the run was found to
    /// be over. Edits are filed under beats.
    pub beat: u64,
}

impl Saved for Clock {}

/// What the systems of one tick tell each other and the timeline.
#[derive(Resource, Default)]
pub(crate) struct TickReport {
    pub moved: u32,
    /// Nothing happened but the end of the run, so the tick is not counted.
    pub idle: bool,
    /// The tick took much work, so a seek should not have to repeat it.
    pub costly: bool,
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
    world.run_schedule(Tick);
    TickResult::Ticked
}

pub(crate) fn clock(world: &World) -> Clock {
    *world.resource()
}
