//! The schedules of a simulation, and the phases of a tick.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use std::hash::Hash;

/// Gives brains time before a tick, without changing the state. One that is not ready holds the
/// [`TickGate`].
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

/// Systems whose order would matter and is not given are an error, so a run never depends on the
/// scheduler.
pub(super) fn ordered_schedule(label: impl ScheduleLabel) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    });
    schedule
}

/// Resets a world's resources, once the pieces of a new map are spawned.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Start;

/// Brings what is derived up to date, after [`Start`] or the [`LatestEdit`]. It may end the run.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Settle;

/// Drops unfinished planning, because the state has changed under it.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interrupt;

/// Lets go of what lies outside the state, such as connections, because the map is being left.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Unload;
