//! Draws no further frame until there is a reason.

use super::Remote;
use crate::sim::Job;
use crate::ui::{Desk, WatchedFile};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{UpdateMode, WinitSettings};
use std::time::Duration;

/// The renderer is a few frames behind, and needs more at the start.
const TRAILING_FRAMES: u32 = 4;
const OPENING: Duration = Duration::from_secs(3);

/// The longest wait for the next frame: while something moves, while something is due, and otherwise.
const AWAKE: Duration = Duration::from_millis(4);
const DOZING: Duration = Duration::from_millis(500);
const ASLEEP: Duration = Duration::from_secs(3600);

/// While this exists the window draws frame after frame.
#[derive(Resource)]
pub(crate) struct Restless;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, super::frame::catch_up.pipe(plan_next_frame));
}

fn plan_next_frame(
    In(was_busy): In<bool>,
    world: &mut World,
    mut frames_to_go: Local<u32>,
    mut lookout: Local<Option<(WatchedFile, Job<()>)>>,
) {
    let desk = world.resource::<Desk>();
    let is_busy = was_busy || desk.is_busy(world);
    let has_news = desk.watched_file() != lookout.as_ref().map(|(file, _)| file);
    if has_news {
        *lookout =
            desk.watched_file().map(|file| (file.clone(), look_out(file.clone(), world.resource::<Remote>().clone())));
    }
    let is_restless = world.contains_resource::<Restless>() || world.resource::<Time<Real>>().elapsed() < OPENING;
    *frames_to_go = if is_busy || has_news || is_restless { TRAILING_FRAMES } else { frames_to_go.saturating_sub(1) };
    let mode = UpdateMode::reactive_low_power(match *frames_to_go {
        1.. => AWAKE,
        0 if desk.has_something_due() => DOZING,
        0 => ASLEEP,
    });
    world.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
    if *frames_to_go > 0 {
        world.write_message(RequestRedraw);
    }
}

/// Wakes the window when the file has changed. Looking at it costs a thousandth of a frame.
fn look_out(file: WatchedFile, remote: Remote) -> Job<()> {
    const LOOKING_EVERY: Duration = Duration::from_millis(500);
    Job::start(move |control| {
        while !control.is_cancelled() {
            if file.has_changed() {
                remote.wake();
            }
            std::thread::sleep(LOOKING_EVERY);
        }
    })
}
