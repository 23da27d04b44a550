//! Draws no further frame until there is a reason.

use super::input;
use super::remote::Remote;
use crate::document::entity::Document;
use crate::document::entity::ProgramFile;
use crate::document::entity::Shown;
use crate::document::scene_watch::SceneConflict;
use crate::files::WatchedFile;
use crate::film::panels::clips::Clips;
use crate::jobs::Job;
use crate::ui::activity::Activity;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiInput, EguiPreUpdateSet};
use std::time::Duration;

/// The renderer is a few frames behind, and needs more at the start.
const TRAILING_FRAMES: u32 = 4;
const OPENING: Duration = Duration::from_secs(3);

/// The longest wait for the next frame: while something moves, while something is due, and
/// otherwise.
const AWAKE: Duration = Duration::from_millis(4);
const DOZING: Duration = Duration::from_millis(500);
const ASLEEP: Duration = Duration::from_secs(3600);

/// While this exists the window draws frame after frame.
#[derive(Resource)]
pub(crate) struct Restless;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, (watch_files, plan_next_frame).chain())
        .add_systems(
            PreUpdate,
            note_input
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass)
                .after(input::drop_unchanged_modifiers),
        );
}

/// What a click or a key asks for is carried out in the frames that follow.
fn note_input(inputs: Query<&EguiInput>, mut activity: ResMut<Activity>) {
    activity.is_busy |= inputs.iter().any(|input| !input.events.is_empty());
}

fn watch_files(
    shown: Single<(&Document, &SceneConflict, &ProgramFile), With<Shown>>,
    clips: Res<Clips>,
    remote: Res<Remote>,
    mut activity: ResMut<Activity>,
    mut lookout: Local<(Vec<WatchedFile>, Option<Job<()>>)>,
) {
    let (document, scene, program) = *shown;
    let files: Vec<_> = program
        .file
        .iter()
        .chain(scene.watched(document))
        .chain(clips.files())
        .cloned()
        .collect();
    if files != lookout.0 {
        *lookout = (
            files.clone(),
            (!files.is_empty()).then(|| look_out(files, remote.clone())),
        );
        activity.is_busy = true;
    }
}

fn plan_next_frame(
    time: Res<Time<Real>>,
    restless: Option<Res<Restless>>,
    mut activity: ResMut<Activity>,
    mut winit: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut frames_to_go: Local<u32>,
) {
    let Activity { is_busy, is_due } = std::mem::take(&mut *activity);
    let is_wanted = is_busy || restless.is_some() || time.elapsed() < OPENING;
    *frames_to_go = if is_wanted {
        TRAILING_FRAMES
    } else {
        frames_to_go.saturating_sub(1)
    };
    let mode = UpdateMode::reactive_low_power(match *frames_to_go {
        1.. => AWAKE,
        0 if is_due => DOZING,
        0 => ASLEEP,
    });
    *winit = WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    };
    if *frames_to_go > 0 {
        redraw.write(RequestRedraw);
    }
}

/// Wakes the window when a file has changed. Looking at it costs a thousandth of a frame.
fn look_out(files: Vec<WatchedFile>, remote: Remote) -> Job<()> {
    const LOOKING_EVERY: Duration = Duration::from_millis(500);
    Job::start_blocking(move |control| {
        while !control.is_cancelled() {
            if files.iter().any(WatchedFile::has_changed) {
                remote.wake();
            }
            std::thread::sleep(LOOKING_EVERY);
        }
    })
}
