//! Reads the keyboard.

use super::command::UiCommand;
use super::context::PanelContext;
use super::file_picker::FilePicker;
use super::screen::Screen;
use super::slots::{PanelAppExt, Slot};
use crate::playback::run_view::ShownRun;
use bevy::prelude::*;
use egui::{Key, KeyboardShortcut, Modifiers, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Input, read_shortcuts);
}

fn read_shortcuts(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    picker: Res<FilePicker>,
    screen: Res<State<Screen>>,
) {
    let context = ui.ctx();
    if picker.is_open() || egui::Popup::is_any_open(context) {
        return;
    }
    let is_typing = context.egui_wants_keyboard_input();
    let in_gallery = *screen == Screen::Gallery;
    let is_pressed =
        |shortcut: KeyboardShortcut| context.input_mut(|input| input.consume_shortcut(&shortcut));
    if !is_typing && !in_gallery && context.input(|input| input.modifiers.is_none()) {
        for action in run.world_type().actions {
            if action
                .key
                .and_then(Key::from_name)
                .is_some_and(|key| is_pressed(KeyboardShortcut::new(Modifiers::NONE, key)))
            {
                panel.act(action, None);
            }
        }
    }
    let mut shortcuts: Vec<_> = UiCommand::ALL
        .iter()
        .map(|command| (*command, command.shortcut()))
        .collect();
    shortcuts.push((
        UiCommand::Redo,
        KeyboardShortcut::new(Modifiers::COMMAND, Key::Y),
    ));
    // A shortcut also matches with Shift held, so those that need Shift are asked first.
    shortcuts.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
    for (command, shortcut) in shortcuts {
        // While the user types, only keys that mean nothing to a text field count.
        let is_free = !is_typing
            || (Key::F1..=Key::F12).contains(&shortcut.logical_key)
            || matches!(
                command,
                UiCommand::Save | UiCommand::SaveAs | UiCommand::Open
            );
        if is_free && is_pressed(shortcut) && (!in_gallery || command.works_in_gallery()) {
            panel.send(command);
        }
    }
}
