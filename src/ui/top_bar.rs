//! The bar at the top: worlds, files, undo, recording and settings.

use super::Desk;
use super::command::Command;
use super::widgets::{self, BUTTON_SIDE, command_button};
use crate::sim::{Tone, rules};
use crate::view::art::Sprite;
use crate::view::theme::bold;
use crate::worlds;
use bevy::prelude::World;
use egui::load::SizedTexture;
use egui::{Align, Button, Image, Layout, RichText, Ui, vec2};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let language = desk.language();
    ui.horizontal(|ui| {
        ui.set_height(BUTTON_SIDE);
        let tab = |selected, label: &str| {
            Button::selectable(selected, RichText::new(label).font(bold(14.0))).min_size(vec2(0.0, 30.0))
        };
        widgets::obey(ui.add(tab(desk.in_gallery, Command::Gallery.label().get(language))), desk, Command::Gallery);
        for offered in worlds::ALL {
            let is_loaded = offered.name() == rules(world).name();
            if ui.add(tab(is_loaded && !desk.in_gallery, offered.title().get(language))).clicked() {
                if is_loaded { desk.in_gallery = false } else { desk.open(offered.name()) }
            }
        }
        ui.separator();
        ui.menu_button(desk.say("File", "Datei"), |ui| file_menu(ui, desk, world));
        let study = ui.add_enabled(!desk.in_gallery, Button::new(Command::Study.label().get(language)));
        widgets::obey(study, desk, Command::Study);
        for (command, possible) in [(Command::Undo, desk.player.can_undo()), (Command::Redo, desk.player.can_redo())] {
            ui.add_enabled_ui(possible && !desk.in_gallery, |ui| command_button(ui, desk, command, false));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_button(ui, desk, Command::Settings, false);
            command_button(ui, desk, Command::Shortcuts, false);
            ui.add_enabled_ui(!desk.in_gallery, |ui| {
                command_button(ui, desk, Command::Present, false);
                ui.separator();
                command_button(ui, desk, Command::Film, false);
            });
            ui.add_enabled_ui(!desk.in_gallery || desk.filming.is_some(), |ui| record_button(ui, desk));
        });
    });
}

fn file_menu(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let language = desk.language();
    for command in [Command::Open, Command::SaveScene, Command::SaveRun, Command::StartHere] {
        let button = Button::new(command.label().get(language)).shortcut_text(command.keys(ui.ctx(), language));
        if ui.add_enabled(!desk.in_gallery || command.works_in_gallery(), button).clicked() {
            desk.command(command);
        }
    }
    if super::workshop::applies(world)
        && !desk.in_gallery
        && ui.button(desk.say("Save as JavaKara world…", "Als JavaKara-Welt speichern…")).clicked()
    {
        desk.pick(super::file_picker::Purpose::SaveWorld);
    }
    if !desk.settings.recent.is_empty() {
        ui.separator();
        recent_files(ui, desk);
    }
}

pub(super) fn recent_files(ui: &mut Ui, desk: &mut Desk) {
    for path in desk.settings.recent.clone() {
        if ui
            .button(path.file_name().unwrap_or_default().to_string_lossy())
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            desk.open(path);
        }
    }
}

fn record_button(ui: &mut Ui, desk: &mut Desk) {
    let (icon, label) = match desk.filming.as_ref().map(|filming| filming.seconds()) {
        Some(seconds) => (Sprite::Stop, format!("{} {}:{:02}", desk.say("Stop", "Stopp"), seconds / 60, seconds % 60)),
        None => (Sprite::Record, Command::Record.label().get(desk.language()).into()),
    };
    let red = desk.settings.theme.tone(Tone::Bad);
    let icon = Image::new(SizedTexture::new(icon.texture(ui.ctx(), 18.0), [18.0; 2])).tint(red);
    let button = Button::image_and_text(icon, label).min_size(vec2(96.0, 30.0));
    let response = ui.add(if desk.filming.is_some() { button.stroke((1.5, red)) } else { button });
    widgets::obey(response, desk, Command::Record);
}
