//! Plays the shown document through time, the same for the window and for an export: pace, cues and
//! camera.

pub mod actors;
pub mod annotations;
pub mod camera;
mod far_seek;
mod former_curve;
pub mod moment;
pub mod narration;
pub mod offscreen;
pub mod pace;
pub mod placement;
pub mod playhead;
pub mod requests;
pub mod run_view;
pub mod timetable;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use pace::{PlayTime, Played, TickBudget};

/// What a window and a film share. Whoever adds it sets the [`PlayTime`] of each fixed step.
fn shared_plugin(app: &mut App) {
    app.init_resource::<PlayTime>()
        .init_resource::<Messages<Played>>()
        .edit_schedule(FixedUpdate, |schedule| {
            _ = schedule.set_executor(SingleThreadedExecutor::new())
        })
        .configure_sets(
            FixedUpdate,
            (
                PlaybackSystems::Time,
                PlaybackSystems::Ticks,
                PlaybackSystems::Picture,
            )
                .chain(),
        )
        .add_systems(
            FixedUpdate,
            (
                pace::run_ticks.in_set(PlaybackSystems::Ticks),
                (annotations::follow_run, former_curve::follow_changes)
                    .in_set(PlaybackSystems::Picture),
            ),
        );
}

/// For the window, where the fixed timestep is the clock.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((shared_plugin, requests::plugin, far_seek::plugin))
        .insert_resource(Time::<Fixed>::from_hz(FIXED_STEPS_A_SECOND))
        .init_resource::<TickBudget>()
        .add_systems(First, pace::begin_frame)
        .add_systems(
            FixedUpdate,
            pace::measure_time.in_set(PlaybackSystems::Time),
        );
}

/// Fine enough that gliding looks even on any screen.
const FIXED_STEPS_A_SECOND: f64 = 240.0;

/// The order of a fixed step.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PlaybackSystems {
    /// How much playing time passes.
    Time,
    /// The ticks that fall due in it.
    Ticks,
    /// Captions, overlays and the camera follow.
    Picture,
}
