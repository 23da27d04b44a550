//! Gallery, working and presenting.

use super::command::UiCommand;
use crate::document::requests::DocumentShown;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::PlaybackSystems;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        FixedUpdate,
        PlaybackSystems::Ticks.run_if(not(in_state(Screen::Gallery))),
    )
    .init_resource::<StaysInGallery>()
    .add_systems(HandleRequests, switch_screen.in_set(RequestSystems::React));
}

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    /// The shown document waits behind it.
    Gallery,
    Working,
    /// The world with its figures, on the full screen.
    Presenting,
}

/// Set when the next document to be shown only takes the place of the one behind the gallery.
#[derive(Resource, Default)]
pub(crate) struct StaysInGallery(pub bool);

fn switch_screen(
    mut ui_commands: MessageReader<UiCommand>,
    mut shown: MessageReader<DocumentShown>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
    mut stays: ResMut<StaysInGallery>,
) {
    let mut wanted = *screen.get();
    if shown.read().count() > 0 && !std::mem::take(&mut stays.0) && wanted == Screen::Gallery {
        wanted = Screen::Working;
    }
    for command in ui_commands.read() {
        wanted = match (command, wanted) {
            (UiCommand::Gallery, Screen::Gallery) | (UiCommand::Present, Screen::Presenting) => {
                Screen::Working
            }
            (UiCommand::Gallery, _) => Screen::Gallery,
            (UiCommand::Present, _) => Screen::Presenting,
            _ => wanted,
        };
    }
    if wanted != *screen.get() {
        next.set(wanted);
    }
}
