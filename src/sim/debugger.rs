//! Stopping between the statements of a beat.
//!
//! The run itself only ever stands between two beats. To stop inside one, the debugger plays it
//! ahead on a copy of the program and shows that copy, so debugging never changes a run, and going
//! back is a matter of playing less far.

use super::breakpoint::Breakpoint;
use super::clock::clock;
use super::piece::Identity;
use super::program::{Running, StopRule};
use super::schedules::{Interrupt, Think};
use super::tick::TickGate;
use super::world_type::world_type;
use bevy::prelude::*;
use std::collections::BTreeSet;

/// For the rules of a world with a program.
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Debugger>()
        .add_systems(
            Think,
            find_stop
                .pipe(hold_at_stop)
                .run_if(is_watching)
                .in_set(Debugging),
        )
        .add_systems(Interrupt, forget_pause);
}

/// A world's own systems of [`Think`] go before it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Debugging;

struct Pause {
    beat: u64,
    /// The statement of that beat that is about to run, from 1.
    statement: u32,
    program: Box<dyn Running>,
}

/// Not part of the state.
#[derive(Resource, Default)]
pub(crate) struct Debugger {
    pub breakpoints: BTreeSet<Breakpoint>,
    /// Stop at the next statement that is at most this many calls deep.
    pub step: Option<usize>,
    /// Whether to stop at all. A seek does not.
    pub is_armed: bool,
    /// It has just stopped the run.
    pub has_hit: bool,
    followed: Option<Identity>,
    pause: Option<Pause>,
}

impl Debugger {
    /// The mover whose program is shown, where each has its own.
    pub fn followed(&self) -> Option<Identity> {
        self.followed
    }

    pub fn follow(&mut self, mover: Option<Identity>) {
        if std::mem::replace(&mut self.followed, mover) != mover {
            self.pause = None;
        }
    }
}

fn pause(world: &World) -> Option<&Pause> {
    let pause = world.get_resource::<Debugger>()?.pause.as_ref();
    pause.filter(|pause| pause.beat == clock(world).beat)
}

/// The program as the user should see it.
pub(crate) fn shown(world: &World) -> Option<&dyn Running> {
    match pause(world) {
        Some(pause) => Some(&*pause.program),
        None => world_type(world).program?.at_rest(world),
    }
}

fn look_ahead(world: &World, stops: StopRule) -> Option<Pause> {
    let (statement, program) = world_type(world).program?.look_ahead(world, stops)?;
    Some(Pause {
        beat: clock(world).beat,
        statement,
        program,
    })
}

fn stop_at(world: &mut World, pause: Option<Pause>) -> bool {
    let is_found = pause.is_some();
    world.resource_mut::<Debugger>().pause = pause;
    is_found
}

/// Where a breakpoint or a step ends inside the coming beat, if it does.
fn find_stop(world: &World) -> Option<Pause> {
    let debugger = world.resource::<Debugger>();
    let passed = pause(world).map_or(0, |pause| pause.statement);
    look_ahead(world, &mut |statement, program| {
        let ends_step = debugger.step.is_some_and(|depth| program.depth() <= depth);
        let breaks = program
            .breakpoint()
            .is_some_and(|here| debugger.breakpoints.contains(&here));
        statement > passed && (breaks || ends_step)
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
    let found = (now > 1).then(|| look_ahead(world, &mut |statement, _| statement == now - 1));
    stop_at(world, found.flatten())
}

/// Stops before the last statement of the coming beat. False if it has none.
pub(crate) fn to_end_of_beat(world: &mut World) -> bool {
    let mut count = 0;
    look_ahead(world, &mut |statement, _| {
        count = statement;
        false
    });
    let found = look_ahead(world, &mut |statement, _| statement == count);
    stop_at(world, found)
}
