//! The machinery that all worlds share. It knows none of them.
//!
//! Each run has a Bevy `World` of its own, made of [`plugin`] and the plugin with its world's
//! rules. So a big one can be built on another thread, and any number can run side by side. Only
//! the schedules that are declared here run in it; `Update` does not.

mod bfs;
mod breakpoint;
mod clock;
pub mod debugger;
pub mod edit;
mod edit_handlers;
pub mod editing;
mod events;
mod footprints;
mod grid;
mod history;
mod intent;
mod layout;
mod lifecycle;
#[cfg(test)]
pub mod mangling;
mod move_log;
mod move_recorder;
mod movement;
mod occupancy;
mod outcome;
mod outside;
pub mod params;
mod piece;
mod plan_task;
mod prefetch;
mod program;
mod saved;
mod schedules;
mod snapshot_registry;
mod task;

mod recent_events;
mod repeats;
mod replay;
mod report;
mod restart;
mod rng;
mod roster;
mod run_log;
mod simulation;
mod snapshot;
pub mod spawning;
mod spec;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod tick;
mod value;
mod world_type;

use bevy::prelude::*;
use world_type::ActiveWorld;

pub(crate) use bfs::{BitBfs, Blocks, Front, set_bits};
pub(crate) use breakpoint::Breakpoint;
pub(crate) use clock::{Clock, TickReport, clock};
pub(crate) use edit::Edit;
pub(crate) use edit_handlers::{EditAppExt, EditResult, LatestEdit};
pub(crate) use events::{EventAppExt, TickEvent, events, events_as_json};
pub(crate) use footprints::{CellCounts, Heat, Trail};
pub(crate) use grid::{Cell, Direction, MAX_ACTORS, MAX_SIDE, Size, Step};
pub(crate) use history::{History, MemoryMeter};
pub(crate) use intent::Intent;
pub(crate) use layout::{Layout, too_many_actors};
pub(crate) use lifecycle::{StartLayout, load};
pub(crate) use move_log::{MoveLog, TickMoves};
pub(crate) use movement::{Movement, Policy};
pub(crate) use occupancy::{Occupancy, Occupant, TerrainStamp};
pub(crate) use outcome::{Ending, Mark, MarkKind, Outcome, Tone, Verdict, outcome_name, verdict};
pub(crate) use outside::{
    ExternalBots, Links, OpeningReply, Replies, Reply, UserCanStop, UserPresent,
};
pub(crate) use params::{Param, Params};
pub(crate) use piece::{
    Amount, Handling, Id, Identity, Kind, Layer, Piece, Pose, Role, Terrain, pieces,
};
pub(crate) use plan_task::{PlanTask, Workload};
pub(crate) use prefetch::{LOOK_AHEAD, prefetch};
pub(crate) use program::{Diagrams, Findings, Listing, Programmable, Running, StopRule};
pub(crate) use recent_events::{REMEMBERED_TICKS, recent_events};
pub(crate) use repeats::SeenStates;
pub(crate) use replay::Replay;
pub(crate) use report::{Figure, Quantity, Report, SOLVED, Series, TICKS};
pub(crate) use restart::AmendedStart;
pub(crate) use rng::{Seed, SimRng, Stream};
pub(crate) use roster::Roster;
pub(crate) use run_log::{DatedEdit, PlannedEdit, RunLog};
pub(crate) use saved::{Saved, share_of};
pub(crate) use schedules::{Interrupt, Settle, Start, Unload};
pub(crate) use schedules::{Phase, Think, Tick};
pub(crate) use simulation::{DEFAULT_TICK_LIMIT, EditLimit, Simulation, Timeline, Version};
pub(crate) use snapshot::Snapshot;
pub(crate) use snapshot_registry::SnapshotAppExt;
pub(crate) use spawning::{PieceCommands, despawn, relocate, resize, spawn_with};
pub(crate) use spec::{BuiltWorld, WorldSpec};
pub(crate) use task::{PythonEdition, SetTask, Task, TaskCase, TaskId, looks_alike};
pub(crate) use tick::{TickGate, TickResult, tick};
pub(crate) use value::Value;
pub(crate) use world_type::{
    Action, Fields, Inspector, MapGenerator, Notation, WorldType, no_such_field, world_type,
};

fn plugin(app: &mut App) {
    app.add_plugins((
        snapshot::plugin,
        tick::plugin,
        lifecycle::plugin,
        events::plugin,
        edit_handlers::plugin,
        spawning::plugin,
        movement::plugin,
        replay::plugin,
        footprints::plugin,
    ));
}

/// An empty map under a world's rules, for [`load`] or a [`Snapshot`] to fill.
pub(crate) fn empty_world(world_type: &'static WorldType) -> World {
    let mut app = App::empty();
    app.insert_resource(ActiveWorld(world_type))
        .insert_resource((world_type.params)())
        .add_plugins((plugin, world_type.rules));
    std::mem::take(app.world_mut())
}
