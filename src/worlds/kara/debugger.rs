//! Stopping between the statements of a beat.
//!
//! The run itself only ever stands between two beats. To stop inside one, the debugger plays it ahead on a copy of the
//! runner and shows that copy, so debugging never changes a run, and going back is a matter of playing less far.

use super::runner::look_ahead;
use super::*;
use std::collections::BTreeSet;

pub(crate) struct Pause {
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
    pub(super) pause: Option<Pause>,
}

fn pause(world: &World) -> Option<&Pause> {
    world.get_resource::<Debugger>()?.pause.as_ref().filter(|pause| pause.beat == clock(world).beat)
}

/// The program as the user should see it, and whether its line is still to run.
pub(crate) fn shown(world: &World) -> (&Runner, bool) {
    pause(world).map_or((world.resource(), false), |pause| (&pause.runner, true))
}

fn stop_at(world: &mut World, found: Option<(u32, Runner)>) -> bool {
    let (beat, is_found) = (clock(world).beat, found.is_some());
    world.get_resource_or_init::<Debugger>().pause = found.map(|(statement, runner)| Pause { beat, statement, runner });
    is_found
}

/// Whether the coming beat must wait, because a breakpoint or a step ends inside it.
pub(super) fn holds(world: &mut World) -> bool {
    let Some(debugger) = world.get_resource::<Debugger>().filter(|debugger| debugger.is_armed) else { return false };
    if debugger.has_hit || (debugger.step.is_none() && debugger.breakpoints.is_empty()) {
        return debugger.has_hit;
    }
    let passed = pause(world).map_or(0, |pause| pause.statement);
    let found = look_ahead(world, |statement, runner| {
        let depth = runner.machine.as_ref().map(java::Machine::depth);
        statement > passed
            && (debugger.breakpoints.contains(&runner.line) || (debugger.step.is_some() && depth <= debugger.step))
    });
    let has_hit = stop_at(world, found);
    world.resource_mut::<Debugger>().has_hit = has_hit;
    has_hit
}

/// Goes one statement back within the coming beat. False if that is its first.
pub(crate) fn back_in_beat(world: &mut World) -> bool {
    let now = pause(world).map_or(0, |pause| pause.statement);
    let found = (now > 1).then(|| look_ahead(world, |statement, _| statement == now - 1)).flatten();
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
