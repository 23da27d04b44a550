//! Goes on with the next seed when a run is over, for as long as the user asks for it.

use super::command::UiCommand;
use super::screen::Screen;
use super::settings::Settings;
use crate::document::change_queue::ChangeQueue;
use crate::document::entity::Shown;
use crate::document::requests::{Change, ChangeRequest};
use crate::document::undo::Gesture;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::playhead::Mode;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::RunView;
use crate::sim::{Ending, Outcome, Seed};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        HandleRequests,
        (switch, go_on.run_if(not(in_state(Screen::Gallery))))
            .chain()
            .in_set(RequestSystems::Commands),
    );
}

fn switch(
    mut ui_commands: MessageReader<UiCommand>,
    mut settings: ResMut<Settings>,
    mut playback: MessageWriter<PlaybackRequest>,
) {
    for _ in ui_commands
        .read()
        .filter(|command| **command == UiCommand::KeepGoing)
    {
        settings.keeps_going ^= true;
        playback.write_batch(settings.keeps_going.then_some(PlaybackRequest::Play));
    }
}

fn go_on(
    settings: Res<Settings>,
    shown: Single<(RunView, &ChangeQueue), With<Shown>>,
    mut changes: MessageWriter<ChangeRequest>,
) {
    let (run, queue) = &*shown;
    // A mistake stays on screen, to be looked at.
    let has_mistake = run.world().resource::<Outcome>().ending() == Some(Ending::Error);
    let is_due = run.playback.mode == Mode::Free
        && run.playback.is_playing
        && run.is_over()
        && run.playback.has_shown_end();
    if !settings.keeps_going || !is_due || has_mistake || !queue.is_empty() {
        return;
    }
    // A map that was painted or opened is not given up for a seed, and cues fit only theirs.
    let log = run.simulation.log();
    let is_particular = log.start.spec.map.is_some()
        || log.edits.iter().any(|dated| dated.edit.changes_map())
        || !run.presentation.cues.is_empty();
    let change = match is_particular {
        true => Change::Restart,
        false => Change::Reseed(Seed(log.start.spec.seed.0.wrapping_add(1))),
    };
    changes.write(ChangeRequest {
        change,
        gesture: Some(Gesture::NextSeed),
    });
}
