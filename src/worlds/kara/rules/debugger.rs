//! Stopping between the statements of a beat.
//!
//! The run itself only ever stands between two beats. To stop inside one, the debugger plays it
//! ahead on a copy of the runner and shows that copy, so debugging never changes a run, and going
//! back is a matter of playing less far.

use super::program::{look_ahead, wait_for_answer};
use super::runner::Runner;

use crate::sim::{Interrupt, Think, TickGate, clock};
use bevy::prelude::*;
use std::collections::BTreeSet;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Debugger>()
        .add_systems(
            Think,
            find_stop
                .pipe(hold_at_stop)
                .run_if(is_watching)
                .after(wait_for_answer),
        )
        .add_systems(Interrupt, forget_pause);
}

struct Pause {
    beat: u64,
    /// The statement of that beat that is about to run, from 1.
    statement: u32,
    runner: Runner,
}

/// Not part of the state.
#[derive(Resource, Default)]
pub(crate) struct Debugger {
    pub breakpoints: BTreeSet<u32>,
    /// Stop at the next statement that is at most this many calls deep.
    pub step: Option<usize>,
    /// Whether to stop at all. A seek does not.
    pub is_armed: bool,
    /// It has just stopped the run.
    pub has_hit: bool,
    pause: Option<Pause>,
}

fn pause(world: &World) -> Option<&Pause> {
    world
        .resource::<Debugger>()
        .pause
        .as_ref()
        .filter(|pause| pause.beat == clock(world).beat)
}

/// The program as the user should see it, and whether its line is still to run.
pub(crate) fn shown(world: &World) -> (&Runner, bool) {
    pause(world).map_or((world.resource(), false), |pause| (&pause.runner, true))
}

fn stop_at(world: &mut World, found: Option<(u32, Runner)>) -> bool {
    let beat = clock(world).beat;
    let is_found = found.is_some();
    world.resource_mut::<Debugger>().pause = found.map(|(statement, runner)| Pause {
        beat,
        statement,
        runner,
    });
    is_found
}

/// Where a breakpoint or a step ends inside the coming beat, if it does.
fn find_stop(world: &World) -> Option<Pause> {
    let debugger = world.resource::<Debugger>();
    let passed = pause(world).map_or(0, |pause| pause.statement);
    let (statement, runner) = look_ahead(world, |statement, runner| {
        let ends_step = debugger
            .step
            .is_some_and(|depth| runner.engine.depth() <= depth);
        let breaks = runner
            .engine
            .breakpoint()
            .is_some_and(|number| debugger.breakpoints.contains(&number));
        statement > passed && (breaks || ends_step)
    })?;
    Some(Pause {
        beat: clock(world).beat,
        statement,
        runner,
    })
}

fn hold_at_stop(
    In(stop): In<Option<Pause>>,
    mut debugger: ResMut<Debugger>,
    mut gate: ResMut<TickGate>,
) {
    debugger.has_hit = stop.is_some();
    debugger.pause = stop;
    gate.is_held = debugger.has_hit;
}

fn is_watching(debugger: Res<Debugger>, gate: Res<TickGate>) -> bool {
    debugger.is_armed
        && !gate.is_held
        && (debugger.step.is_some() || !debugger.breakpoints.is_empty())
}

fn forget_pause(mut debugger: ResMut<Debugger>) {
    debugger.pause = None;
}

/// Goes one statement back within the coming beat. False if that is its first.
pub(crate) fn back_in_beat(world: &mut World) -> bool {
    let now = pause(world).map_or(0, |pause| pause.statement);
    let found = (now > 1)
        .then(|| look_ahead(world, |statement, _| statement == now - 1))
        .flatten();
    stop_at(world, found)
}

/// Stops before the last statement of the coming beat. False if it has none.
pub(crate) fn to_end_of_beat(world: &mut World) -> bool {
    let mut count = 0;
    look_ahead(world, |statement, _| {
        count = statement;
        false
    });
    let found = look_ahead(world, |statement, _| statement == count);
    stop_at(world, found)
}
