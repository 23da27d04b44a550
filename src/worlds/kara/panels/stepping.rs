//! Ties the debugger to playback: breakpoints and steps stop a run that plays, but never a seek.

use crate::document::comparison::Comparison;
use crate::document::entity::{Document, Shown};
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::PlaybackSystems;
use crate::playback::playhead::Playback;
use crate::sim::{Simulation, verdict};
use crate::ui::command::UiCommand;
use crate::worlds::kara::rules::debugger::Debugger;
use crate::worlds::kara::rules::{KARA_WORLD, debugger};
use bevy::prelude::*;
use std::collections::BTreeSet;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Document, Stepping>();
    app.add_systems(HandleRequests, take_step.in_set(RequestSystems::React))
        .add_systems(
            FixedUpdate,
            (
                arm_debugger.before(PlaybackSystems::Ticks),
                halt_at_stop
                    .after(PlaybackSystems::Ticks)
                    .before(PlaybackSystems::Picture),
            ),
        );
}

/// Beats without a statement that one step back goes past.
const MAX_SILENT_BEATS: usize = 64;

/// Where a document's program is to stop. It outlasts a rebuild of the world.
#[derive(Component, Default)]
pub(super) struct Stepping {
    pub breakpoints: BTreeSet<u32>,
    /// As [`Debugger::step`].
    depth: Option<usize>,
}

type Debugged<'w, 's> = Single<
    'w,
    's,
    (
        &'static mut Stepping,
        &'static mut Simulation,
        &'static mut Comparison,
        &'static mut Playback,
    ),
    With<Shown>,
>;

fn take_step(mut ui_commands: MessageReader<UiCommand>, shown: Debugged) {
    let (mut stepping, mut simulation, mut comparison, mut playback) = shown.into_inner();
    let is_kara = simulation.world_type() == &KARA_WORLD;
    for command in ui_commands.read().filter(|_| is_kara) {
        match command {
            UiCommand::DebugInto | UiCommand::DebugOver => {
                let (runner, is_inside) = debugger::shown(simulation.world());
                let has_begun = is_inside || runner.line > 0;
                stepping.depth = Some(match *command == UiCommand::DebugOver && has_begun {
                    true => runner.engine.depth_after_step(),
                    false => usize::MAX,
                });
                playback.is_playing = true;
            }
            UiCommand::DebugBack => {
                step_back(&mut simulation);
                playback.halt(&simulation, &mut comparison);
            }
            _ => {}
        }
    }
}

fn step_back(simulation: &mut Simulation) {
    if debugger::back_in_beat(simulation.world_mut()) {
        return;
    }
    for beat in (0..simulation.clock().beat).rev().take(MAX_SILENT_BEATS) {
        if !simulation.go_to_beat(beat) || debugger::to_end_of_beat(simulation.world_mut()) {
            break;
        }
    }
}

fn arm_debugger(shown: Debugged) {
    let (stepping, mut simulation, _, playback) = shown.into_inner();
    let Some(mut debugger) = simulation.world_mut().get_resource_mut::<Debugger>() else {
        return;
    };
    debugger.is_armed = playback.is_playing && playback.seeking().is_none();
    debugger.breakpoints.clone_from(&stepping.breakpoints);
    debugger.step = stepping.depth;
}

fn halt_at_stop(shown: Debugged) {
    let (mut stepping, mut simulation, mut comparison, mut playback) = shown.into_inner();
    let Some(mut debugger) = simulation.world_mut().get_resource_mut::<Debugger>() else {
        return;
    };
    debugger.is_armed = false;
    if std::mem::take(&mut debugger.has_hit) {
        playback.halt(&simulation, &mut comparison);
    }
    if !playback.is_playing || verdict(simulation.world()).is_some() {
        stepping.depth = None;
    }
}
