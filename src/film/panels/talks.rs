//! A talk by the clicker: from stop to stop, and from scene to scene.

use crate::document::catalog::Catalog;
use crate::document::entity::{Document, Shown};
use crate::document::formats::holds_everything;
use crate::document::requests::{Change, ChangeRequest, DocumentShown, OpenRequest};
use crate::document::undo::{Travel, UndoStack};
use crate::document::work::{Revision, Work};
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::playhead::Playback;
use crate::playback::requests::PlaybackRequest;
use crate::ui::command::UiCommand;
use crate::ui::screen::Screen;
use bevy::prelude::*;
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Arrival>().add_systems(
        HandleRequests,
        ((note_arrival, obey_clicker).chain(), change_scene).in_set(RequestSystems::Commands),
    );
}

/// The last stop at which the talk was as planned, and the document as it came there.
#[derive(Resource, Default)]
struct Arrival(Option<(f64, Revision)>);

fn note_arrival(
    mut shown: MessageReader<DocumentShown>,
    run: Single<(&Playback, &Work), With<Shown>>,
    mut arrival: ResMut<Arrival>,
) {
    let (playback, work) = *run;
    if shown.read().count() > 0 || !playback.waits_at_stops {
        arrival.0 = None;
    } else if !playback.is_working()
        && arrival
            .0
            .is_none_or(|(_, revision)| revision == work.present)
    {
        arrival.0 = Some((playback.playhead(), work.present));
    }
}

fn obey_clicker(
    mut commands: MessageReader<UiCommand>,
    run: Single<(&Playback, &Work, &UndoStack), With<Shown>>,
    screen: Res<State<Screen>>,
    arrival: Res<Arrival>,
    mut requests: MessageWriter<PlaybackRequest>,
    mut changes: MessageWriter<ChangeRequest>,
) {
    let (playback, work, undo) = *run;
    let table = &playback.timetable;
    for command in commands.read().filter(|_| *screen == Screen::Presenting) {
        let departure = arrival.0.filter(|(_, revision)| *revision != work.present);
        let target = match command {
            UiCommand::TalkOn if !playback.waits_at_stops => {
                requests.write(PlaybackRequest::Toggle);
                continue;
            }
            UiCommand::TalkOn if !playback.is_playing => {
                requests.write(PlaybackRequest::Play);
                continue;
            }
            UiCommand::TalkOn => playback.next_stop().or(table.last_second()),
            UiCommand::TalkBack
                if let Some((time, revision)) = departure
                    && let Some(steps) = undo.steps_back_to(revision) =>
            {
                changes.write_batch((0..steps).map(|_| Change::Travel(Travel::Back).into()));
                Some(time)
            }
            UiCommand::TalkBack => playback.previous_stop().or(Some(table.first_second())),
            _ => None,
        };
        if let Some(time) = target {
            requests.write_batch([PlaybackRequest::Pause, PlaybackRequest::GoToTime(time)]);
        }
    }
}

/// The scenes of a file's folder are a talk's slides, and so are the presets.
fn change_scene(
    mut commands: MessageReader<UiCommand>,
    document: Single<&Document, With<Shown>>,
    catalog: Res<Catalog>,
    mut openings: MessageWriter<OpenRequest>,
) {
    for command in commands.read() {
        let goes_on = match command {
            UiCommand::NextScene => true,
            UiCommand::PreviousScene => false,
            _ => continue,
        };
        let file = document
            .file
            .as_ref()
            .map(|file| &file.path)
            .or(document.source.as_ref());
        let (mut scenes, present) = match file.filter(|file| file.is_file()) {
            Some(file) => (scenes_beside(file), std::path::absolute(file).ok()),
            None => (
                catalog
                    .presets()
                    .iter()
                    .map(|preset| preset.name.into())
                    .collect(),
                document.preset.clone(),
            ),
        };
        if !goes_on {
            scenes.reverse();
        }
        let number = scenes
            .iter()
            .position(|scene| Some(scene) == present.as_ref());
        let next = scenes.get(number.map_or(0, |number| number + 1));
        openings.write_batch(next.cloned().map(OpenRequest::Source));
    }
}

/// By name.
fn scenes_beside(file: &Path) -> Vec<PathBuf> {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.into());
    let entries = file
        .parent()
        .into_iter()
        .flat_map(Path::read_dir)
        .flatten()
        .flatten();
    let mut scenes: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|path| holds_everything(path) || *path == file)
        .collect();
    scenes.sort();
    scenes
}
