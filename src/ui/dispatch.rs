//! Turns commands into requests to the document and to playback. Panels take their own commands.

use super::command::Command;
use super::dialogs::OpenDialog;
use super::notices::ShownNotice;
use super::screen::Screen;
use super::tools::Tool;
use super::transport::speed_beside;
use crate::document::change::{Change, ChangeRequest};
use crate::document::presentation::Speed;
use crate::document::program::SubmitTyping;
use crate::document::tabs::Shown;
use crate::document::undo::Travel;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::pace::Playback;
use crate::playback::requests::{PlaybackRequest, ViewRequest};
use crate::sim::Seed;
use bevy::prelude::*;
use std::ops::Range;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Command>().add_systems(
        HandleRequests,
        (dispatch, dismiss).in_set(RequestSystems::Commands),
    );
}

/// Short enough to be read out to a class.
const NEW_SEEDS: Range<u64> = 1..100_000;

fn dispatch(
    mut commands: MessageReader<Command>,
    playing: Single<&Playback, With<Shown>>,
    mut typing: MessageWriter<SubmitTyping>,
    mut changes: MessageWriter<ChangeRequest>,
    mut playback: MessageWriter<PlaybackRequest>,
    mut view: MessageWriter<ViewRequest>,
) {
    for command in commands.read() {
        typing.write(SubmitTyping);
        changes.write_batch(change_for(*command).map(ChangeRequest::from));
        playback.write_batch(playback_request_for(*command, playing.speed));
        view.write_batch(match command {
            Command::Fit => Some(ViewRequest::Fit),
            Command::Follow => Some(ViewRequest::ToggleFollowing),
            _ => None,
        });
    }
}

fn change_for(command: Command) -> Option<Change> {
    Some(match command {
        Command::Restart | Command::RunProgram => Change::Restart,
        Command::NewSeed => Change::Reseed(Seed(rand::random_range(NEW_SEEDS))),
        Command::StartHere => Change::StartHere,
        Command::Undo => Change::Travel(Travel::Back),
        Command::Redo => Change::Travel(Travel::Forward),
        _ => return None,
    })
}

fn playback_request_for(command: Command, speed: Speed) -> Option<PlaybackRequest> {
    Some(match command {
        Command::PlayPause => PlaybackRequest::Toggle,
        Command::RunProgram => PlaybackRequest::Play,
        Command::Step => PlaybackRequest::Step,
        Command::StepBack => PlaybackRequest::StepBack,
        Command::Faster => PlaybackRequest::SetSpeed(speed_beside(speed, 1)),
        Command::Slower => PlaybackRequest::SetSpeed(speed_beside(speed, -1)),
        _ => return None,
    })
}

/// Escape closes whatever lies on top.
fn dismiss(
    mut commands: MessageReader<Command>,
    screen: Res<State<Screen>>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut dialog: ResMut<OpenDialog>,
    mut tool: ResMut<Tool>,
    mut notice: ResMut<ShownNotice>,
    mut view: MessageWriter<ViewRequest>,
) {
    for _ in commands
        .read()
        .filter(|command| **command == Command::Dismiss)
    {
        if dialog.0.is_some() {
            dialog.0 = None;
        } else if *screen == Screen::Presenting {
            next_screen.set(Screen::Working);
        } else {
            view.write(ViewRequest::Select(None));
            *tool = Tool::Select;
            *notice = ShownNotice::default();
        }
    }
}
