//! Speaking to the film while it plays in the strip.

use super::speaking::{AddVoice, Speaking, Speech};
use super::strip::Strip;
use crate::document::background::ShuttingDown;
use crate::document::entity::Shown;
use crate::document::notice::Notice;
use crate::document::{HandleRequests, RequestSystems};
use crate::film::preview::FilmInterest;
use crate::film::settings::FilmSettings;
use crate::film::sound::Voice;
use crate::playback::playhead::Playback;
use crate::playback::requests::PlaybackRequest;
use crate::sim::Simulation;
use crate::ui::activity::Activity;
use crate::ui::command::UiCommand;
use crate::ui::home::Home;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Speaking>().add_systems(
        HandleRequests,
        (start_and_stop, listen)
            .chain()
            .in_set(RequestSystems::Commands),
    );
}

fn start_and_stop(
    mut commands: MessageReader<UiCommand>,
    shown: Single<(Entity, &Simulation, &Playback), With<Shown>>,
    interest: Res<FilmInterest>,
    settings: Res<FilmSettings>,
    home: Res<Home>,
    mut strip: ResMut<Strip>,
    mut speaking: ResMut<Speaking>,
    mut requests: MessageWriter<PlaybackRequest>,
    mut notices: MessageWriter<Notice>,
) {
    let (document, simulation, playback) = *shown;
    for command in commands.read() {
        match (command, &mut speaking.0) {
            (UiCommand::Voice | UiCommand::PlayPause | UiCommand::Dismiss, Some(speech)) => {
                speech.is_ended = true
            }
            (UiCommand::Voice, None) if *interest == FilmInterest::Preview => {
                let is_over = playback
                    .timetable
                    .last_second()
                    .is_some_and(|last| playback.playhead() + 0.05 >= last);
                let start = if is_over {
                    playback.timetable.first_second()
                } else {
                    playback.playhead()
                };
                match settings.new_file(&home, simulation.world_type(), "wav") {
                    Ok(path) => {
                        speaking.0 = Some(Speech {
                            voice: Voice::start(path),
                            document,
                            start,
                            is_ended: false,
                        })
                    }
                    Err(failure) => _ = notices.write(Notice::refusal(failure.words())),
                }
                requests.write_batch([PlaybackRequest::Pause, PlaybackRequest::GoToTime(start)]);
            }
            (UiCommand::Voice, None) => strip.is_open = true,
            _ => {}
        }
    }
}

/// The film starts with the first sample, so that both are in step.
fn listen(
    shown: Single<Entity, With<Shown>>,
    interest: Res<FilmInterest>,
    shutting_down: Option<Res<ShuttingDown>>,
    mut speaking: ResMut<Speaking>,
    mut activity: ResMut<Activity>,
    mut commands: Commands,
) {
    let Some(speech) = &mut speaking.0 else {
        return;
    };
    activity.is_busy = true;
    let had_begun = speech.voice.seconds() > 0.0;
    let heard = speech.voice.listen(true);
    if !had_begun && speech.voice.seconds() > 0.0 {
        commands.write_message(PlaybackRequest::GoToTime(
            speech.start + speech.voice.seconds(),
        ));
        commands.write_message(PlaybackRequest::Play);
    }
    let is_shown = speech.document == *shown && shutting_down.is_none();
    let is_over = heard.is_err() || !is_shown || *interest != FilmInterest::Preview;
    let Some(Speech { voice, start, .. }) = speaking.0.take_if(|speech| speech.is_ended || is_over)
    else {
        return;
    };
    commands.write_message(PlaybackRequest::Pause);
    let result = voice.finish();
    match &result {
        Ok(path) if is_shown => {
            _ = commands.write_message(AddVoice {
                path: path.clone(),
                start,
            })
        }
        Ok(path) => _ = commands.write_message(Notice::of_file(path.clone()).lasting()),
        Err(_) => {}
    }
    if let Err(failure) = heard.and(result) {
        commands.write_message(Notice::refusal(failure.words()).lasting());
    }
}
