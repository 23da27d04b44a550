//! What every panel needs: the language and theme, and a way to send requests.

use super::activity::Activity;
use super::slider_keys;
use super::slots::{PanelAppExt, Slot};
use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::requests::{Change, ChangeRequest};
use crate::document::undo::Gesture;
use crate::files::Failure;
use crate::jobs::JobControl;
use crate::playback::requests::PlaybackRequest;
use crate::sim::{Action, Edit};
use crate::text::{Language, Phrase};
use crate::view::Style;
use crate::view::theme::Theme;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use egui::{Key, Ui};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PointerPresses>()
        .add_panel(Slot::Input, count_presses);
}

/// Ties the changes of one stroke, drag or run of arrow keys on a slider together.
#[derive(Resource, Default)]
pub(crate) struct PointerPresses {
    count: u64,
    is_down: bool,
}

impl PointerPresses {
    pub fn gesture(&self) -> Option<Gesture> {
        self.is_down.then_some(Gesture::Pointer(self.count))
    }
}

fn count_presses(InMut(ui): InMut<Ui>, mut presses: ResMut<PointerPresses>) {
    let is_on_slider = slider_keys::has_focus(ui.ctx());
    ui.input(|input| {
        let is_nudged = is_on_slider
            && [Key::ArrowLeft, Key::ArrowRight]
                .into_iter()
                .any(|key| input.key_pressed(key));
        let is_typed = input
            .events
            .iter()
            .any(|event| matches!(event, egui::Event::Key { pressed: true, .. }));
        presses.count +=
            u64::from(input.pointer.any_pressed() || (is_typed && !is_nudged && !presses.is_down));
        presses.is_down = input.pointer.any_down() || input.pointer.any_released() || is_nudged;
    });
}

#[derive(SystemParam)]
pub(crate) struct PanelContext<'w, 's> {
    pub style: Res<'w, Style>,
    presses: Res<'w, PointerPresses>,
    commands: Commands<'w, 's>,
}

impl PanelContext<'_, '_> {
    pub fn language(&self) -> Language {
        self.style.language
    }

    pub fn theme(&self) -> Theme {
        self.style.theme
    }

    pub fn say(&self, words: Phrase) -> &'static str {
        words.get(self.language())
    }

    pub fn send(&mut self, request: impl Message) {
        self.commands.write_message(request);
    }

    /// Asks for another frame, while the panel waits for something.
    pub fn stay_awake(&mut self) {
        self.commands
            .queue(|world: &mut World| world.resource_mut::<Activity>().is_busy = true);
    }

    /// The stroke or drag that is under way.
    pub fn gesture(&self) -> Option<Gesture> {
        self.presses.gesture()
    }

    pub fn change(&mut self, change: Change) {
        self.send(ChangeRequest {
            change,
            gesture: self.presses.gesture(),
        });
    }

    /// `document/change.rs` takes it to the simulation.
    pub fn edit(&mut self, edit: Edit) {
        self.change(Change::Edit(edit));
    }

    /// One of the world's actions, for the mover with this tag or for all.
    pub fn act(&mut self, action: &Action, tag: Option<u32>) {
        self.edit(Edit::Act {
            name: action.name.into(),
            tag,
        });
        if action.key.is_some() {
            self.send(PlaybackRequest::Step);
        }
    }

    /// Its result is sent as a message.
    pub fn start_job<M: Message>(
        &mut self,
        label: Phrase,
        worth: ResultWorth,
        work: impl FnOnce(&JobControl) -> Result<M, Failure> + Send + 'static,
    ) {
        self.commands
            .spawn(BackgroundJob::start(label, worth, work));
    }
}
