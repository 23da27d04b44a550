//! Ties the debugger to playback: breakpoints and steps stop a run that plays, but never a seek.

use crate::document::comparison::Comparison;
use crate::document::entity::{Breakpoints, Document, Shown};
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::PlaybackSystems;
use crate::playback::annotations::Annotations;
use crate::playback::playhead::Playback;
use crate::sim::debugger;
use crate::sim::debugger::Debugger;
use crate::sim::{Simulation, verdict};
use crate::ui::command::UiCommand;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Document, Stepping>();
    app.add_systems(
        HandleRequests,
        (follow_selection, take_step)
            .chain()
            .in_set(RequestSystems::React),
    )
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

/// The step that is under way, as [`Debugger::step`].
#[derive(Component, Default)]
struct Stepping(Option<usize>);

#[derive(QueryData)]
#[query_data(mutable)]
struct Debugged {
    stepping: &'static mut Stepping,
    breakpoints: &'static Breakpoints,
    simulation: &'static mut Simulation,
    comparison: &'static mut Comparison,
    playback: &'static mut Playback,
}

fn follow_selection(shown: Single<(&mut Simulation, &Annotations), With<Shown>>) {
    let (mut simulation, annotations) = shown.into_inner();
    if let Some(mut debugger) = simulation.world_mut().get_resource_mut::<Debugger>() {
        debugger.follow(annotations.selected);
    }
}

fn take_step(mut ui_commands: MessageReader<UiCommand>, shown: Single<Debugged, With<Shown>>) {
    let mut run = shown.into_inner();
    let has_program = run.simulation.listing().is_some();
    for command in ui_commands.read().filter(|_| has_program) {
        match command {
            UiCommand::DebugInto | UiCommand::DebugOver => {
                let begun =
                    debugger::shown(run.simulation.world()).filter(|program| program.line() > 0);
                let over = begun.filter(|_| *command == UiCommand::DebugOver);
                run.stepping.0 =
                    Some(over.map_or(usize::MAX, |program| program.depth_after_step()));
                run.playback.is_playing = true;
            }
            UiCommand::DebugBack => {
                step_back(&mut run.simulation);
                run.playback.halt(&run.simulation, &mut run.comparison);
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

fn arm_debugger(shown: Single<Debugged, With<Shown>>) {
    let mut run = shown.into_inner();
    let Some(mut debugger) = run.simulation.world_mut().get_resource_mut::<Debugger>() else {
        return;
    };
    debugger.is_armed = run.playback.is_playing && run.playback.seeking().is_none();
    debugger.breakpoints.clone_from(&run.breakpoints.0);
    debugger.step = run.stepping.0;
}

fn halt_at_stop(shown: Single<Debugged, With<Shown>>) {
    let mut run = shown.into_inner();
    let Some(mut debugger) = run.simulation.world_mut().get_resource_mut::<Debugger>() else {
        return;
    };
    debugger.is_armed = false;
    if std::mem::take(&mut debugger.has_hit) {
        run.playback.halt(&run.simulation, &mut run.comparison);
    }
    if !run.playback.is_playing || verdict(run.simulation.world()).is_some() {
        run.stepping.0 = None;
    }
}
