//! Turns commands into requests to the document and to playback. Panels take their own commands.

use super::command::UiCommand;
use super::dialogs::OpenDialog;
use super::notices::ShownNotice;
use super::screen::Screen;
use super::tools::Tool;
use super::transport::speed_beside;
use crate::document::entity::Shown;
use crate::document::presentation::Speed;
use crate::document::program::SubmitTyping;
use crate::document::requests::{Change, ChangeRequest};
use crate::document::undo::Travel;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::pace::Playback;
use crate::playback::requests::{PlaybackRequest, ViewRequest};
use crate::sim::Seed;
use bevy::prelude::*;
use std::ops::Range;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<UiCommand>().add_systems(
        HandleRequests,
        (dispatch, dismiss).in_set(RequestSystems::Commands),
    );
}

/// Short enough to be read out to a class.
const NEW_SEEDS: Range<u64> = 1..100_000;

fn dispatch(
    mut ui_commands: MessageReader<UiCommand>,
    playing: Single<&Playback, With<Shown>>,
    mut typing: MessageWriter<SubmitTyping>,
    mut changes: MessageWriter<ChangeRequest>,
    mut playback: MessageWriter<PlaybackRequest>,
    mut view: MessageWriter<ViewRequest>,
) {
    for command in ui_commands.read() {
        typing.write(SubmitTyping);
        changes.write_batch(change_for(*command).map(ChangeRequest::from));
        playback.write_batch(playback_request_for(*command, playing.speed));
        view.write_batch(match command {
            UiCommand::Fit => Some(ViewRequest::Fit),
            UiCommand::Follow => Some(ViewRequest::ToggleFollowing),
            _ => None,
        });
    }
}

fn change_for(command: UiCommand) -> Option<Change> {
    Some(match command {
        UiCommand::Restart | UiCommand::RunProgram => Change::Restart,
        UiCommand::NewSeed => Change::Reseed(Seed(rand::random_range(NEW_SEEDS))),
        UiCommand::StartHere => Change::StartHere,
        UiCommand::Undo => Change::Travel(Travel::Back),
        UiCommand::Redo => Change::Travel(Travel::Forward),
        _ => return None,
    })
}

fn playback_request_for(command: UiCommand, speed: Speed) -> Option<PlaybackRequest> {
    Some(match command {
        UiCommand::PlayPause => PlaybackRequest::Toggle,
        UiCommand::RunProgram => PlaybackRequest::Play,
        UiCommand::Step => PlaybackRequest::Step,
        UiCommand::StepBack => PlaybackRequest::StepBack,
        UiCommand::Faster => PlaybackRequest::SetSpeed(speed_beside(speed, 1)),
        UiCommand::Slower => PlaybackRequest::SetSpeed(speed_beside(speed, -1)),
        _ => return None,
    })
}

/// Escape closes whatever lies on top.
fn dismiss(
    mut ui_commands: MessageReader<UiCommand>,
    screen: Res<State<Screen>>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut dialog: ResMut<OpenDialog>,
    mut tool: ResMut<Tool>,
    mut notice: ResMut<ShownNotice>,
    mut view: MessageWriter<ViewRequest>,
) {
    for _ in ui_commands
        .read()
        .filter(|command| **command == UiCommand::Dismiss)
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
