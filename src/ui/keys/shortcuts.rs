//! Reads the keyboard, key by key, however many have come in one frame.

use super::dispatch::Steer;
use crate::playback::requests::ViewRequest;
use crate::playback::run_view::ShownRun;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::dialogs::OpenDialog;
use crate::ui::file_dialog::picker::FilePicker;
use crate::ui::screen::Screen;
use crate::ui::slider_keys;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::world::steering::nudge_for;
use crate::ui::world::viewport::Viewport;
use bevy::prelude::{App, InMut, Res, State};
use egui::{Event, Key, KeyboardShortcut, Modifiers, Ui};

pub(crate) fn plugin(app: &mut App) {
    app.add_panel(Slot::Input, read_shortcuts);
}

fn command_for(modifiers: Modifiers, key: Key) -> Option<UiCommand> {
    let own = UiCommand::ALL
        .iter()
        .map(|command| (*command, command.shortcut()));
    let redo = (
        UiCommand::Redo,
        KeyboardShortcut::new(Modifiers::COMMAND, Key::Y),
    );
    let matching = own.chain([redo]).filter(|(_, shortcut)| {
        shortcut.logical_key == key && modifiers.matches_logically(shortcut.modifiers)
    });
    // A shortcut also matches with Shift held, so one that needs Shift goes first.
    let best = matching.max_by_key(|(_, shortcut)| shortcut.modifiers.shift);
    best.map(|(command, _)| command)
}

/// While the user types, only keys that mean nothing to a text field count.
fn works_while_typing(command: UiCommand) -> bool {
    (Key::F1..=Key::F12).contains(&command.shortcut().logical_key)
        || matches!(
            command,
            UiCommand::Save | UiCommand::SaveAs | UiCommand::Open
        )
}

fn read_shortcuts(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    picker: Res<FilePicker>,
    dialog: Res<OpenDialog>,
    screen: Res<State<Screen>>,
    viewport: Res<Viewport>,
) {
    let context = ui.ctx();
    if picker.is_open() || egui::Popup::is_any_open(context) {
        return;
    }
    // Keys that are meant for a question must not act on the world behind it.
    let is_asking =
        dialog.0.is_none() && context.memory(|memory| memory.top_modal_layer().is_some());
    let is_sliding = slider_keys::has_focus(context) && !context.text_edit_focused();
    let has_focus = context.egui_wants_keyboard_input();
    let is_in_text = context.text_edit_focused();
    let in_gallery = *screen == Screen::Gallery;
    let mut take = |event: &mut Event| {
        let &mut Event::Key {
            key,
            modifiers,
            pressed: true,
            repeat,
            ..
        } = event
        else {
            return false;
        };
        let is_typing = match key {
            _ if is_asking => true,
            _ if is_sliding => slider_keys::is_for_slider(key),
            // A clicker works whichever button was used last.
            Key::PageUp | Key::PageDown => is_in_text,
            _ => has_focus,
        };
        let mut actions = run.world_type().actions.iter();
        let action = actions.find(|action| action.key.and_then(Key::from_name) == Some(key));
        if let Some(action) = action.filter(|_| modifiers.is_none() && !is_typing && !in_gallery) {
            panel.send(Steer {
                action,
                is_repeat: repeat,
            });
            return true;
        }
        if let Some(projection) = viewport.projection.filter(|_| !is_typing && !in_gallery)
            && let Some(nudge) = nudge_for(modifiers, key, &projection)
        {
            panel.send(ViewRequest::Nudge(nudge));
            return true;
        }
        let command = command_for(modifiers, key)
            .filter(|command| !is_typing || works_while_typing(*command));
        if let Some(command) = command.filter(|command| !in_gallery || command.works_in_gallery()) {
            panel.send(command);
        }
        command.is_some()
    };
    context.input_mut(|input| input.events.retain_mut(|event| !take(event)));
}
