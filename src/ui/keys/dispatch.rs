//! Turns commands into requests to the document and to playback. Panels take their own commands.

use crate::document::entity::Shown;
use crate::document::program::SubmitTyping;
use crate::document::requests::{Change, ChangeRequest};
use crate::document::undo::Travel;
use crate::document::viewing::Speed;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::playhead::Playback;
use crate::playback::requests::{PlaybackRequest, ViewRequest};
use crate::sim::Seed;
use crate::sim::{Action, Edit, Simulation};
use crate::ui::activity::Activity;
use crate::ui::bars::speed::speed_beside;
use crate::ui::command::UiCommand;
use crate::ui::dialogs::OpenDialog;
use crate::ui::notices::ShownNotice;
use crate::ui::screen::Screen;
use crate::ui::world::tools::Tool;
use bevy::prelude::*;
use std::collections::VecDeque;
use std::ops::Range;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<UiCommand>()
        .add_message::<Steer>()
        .add_systems(
            HandleRequests,
            (dispatch, dismiss, steer).in_set(RequestSystems::Commands),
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
    let mut speed = playing.speed;
    for command in ui_commands.read() {
        typing.write(SubmitTyping);
        changes.write_batch(change_for(*command).map(ChangeRequest::from));
        let request = playback_request_for(*command, speed);
        if let Some(PlaybackRequest::SetSpeed(changed)) = request {
            speed = changed;
        }
        playback.write_batch(request);
        view.write_batch(match command {
            UiCommand::Fit => Some(ViewRequest::Fit),
            UiCommand::Follow => Some(ViewRequest::ToggleFollowing),
            UiCommand::Ride => Some(ViewRequest::ToggleRiding),
            UiCommand::Scores => Some(ViewRequest::ToggleCard),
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

/// A key that steers by hand.
#[derive(Message)]
pub(crate) struct Steer {
    pub action: &'static Action,
    pub is_repeat: bool,
}

/// Each action needs its tick before the next can be given, so quick keys wait their turn. A key
/// that is held down does not pile up.
fn steer(
    mut keys: MessageReader<Steer>,
    shown: Single<(&Playback, &Simulation), With<Shown>>,
    mut waiting: Local<VecDeque<&'static Action>>,
    mut changes: MessageWriter<ChangeRequest>,
    mut playback: MessageWriter<PlaybackRequest>,
    mut activity: ResMut<Activity>,
) {
    let (playing, simulation) = *shown;
    for key in keys.read() {
        if !key.is_repeat || waiting.is_empty() {
            waiting.push_back(key.action);
        }
    }
    waiting.retain(|action| simulation.world_type().action(action.name).is_ok());
    activity.is_busy |= !waiting.is_empty();
    if !playing.is_working()
        && let Some(action) = waiting.pop_front()
    {
        let name = action.name.into();
        changes.write(Change::Edit(Edit::Act { name, tag: None }).into());
        playback.write(PlaybackRequest::Step);
    }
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
