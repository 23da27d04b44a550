//! The bar at the top: worlds, files, undo, recording and settings.

use super::command::UiCommand;
use super::context::PanelContext;
use super::file_picker::{PickFile, Purpose};
use super::filming::Filming;
use super::screen::Screen;
use super::settings::Settings;
use super::slots::{PanelAppExt, Slot};
use super::widgets;
use super::widgets::{BUTTON_SIDE, command_button};
use crate::document::catalog::Catalog;
use crate::document::entity::Shown;
use crate::document::requests::OpenRequest;
use crate::document::requests::TabRequest;
use crate::document::undo::{Travel, UndoStack};
use crate::files;
use crate::sim::{Simulation, Tone, WorldType};
use crate::text::Phrase;
use crate::view::art::Sprite;
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::load::SizedTexture;
use egui::{Align, Button, Image, Layout, RichText, Ui, vec2};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::TopBar, show);
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    shown: Single<(&Simulation, &UndoStack), With<Shown>>,
    screen: Res<State<Screen>>,
    catalog: Res<Catalog>,
    settings: Res<Settings>,
    filming: Res<Filming>,
) {
    let panel = &mut panel;
    let (simulation, undo) = *shown;
    let in_view = Some(simulation.world_type()).filter(|_| *screen != Screen::Gallery);
    let is_working = in_view.is_some();
    ui.horizontal(|ui| {
        ui.set_height(BUTTON_SIDE);
        tabs(ui, panel, &catalog, in_view);
        ui.separator();
        ui.menu_button(panel.say("File", "Datei"), |ui| {
            file_menu(ui, panel, &catalog, &settings, in_view)
        });
        let study = ui.add_enabled(
            is_working,
            Button::new(UiCommand::Study.label().get(panel.language())),
        );
        widgets::obey(study, panel, UiCommand::Study);
        for (command, way) in [
            (UiCommand::Undo, Travel::Back),
            (UiCommand::Redo, Travel::Forward),
        ] {
            ui.add_enabled_ui(is_working && undo.can_go(way), |ui| {
                command_button(ui, panel, command, false)
            });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_button(ui, panel, UiCommand::Settings, false);
            command_button(ui, panel, UiCommand::Shortcuts, false);
            ui.add_enabled_ui(is_working, |ui| {
                command_button(ui, panel, UiCommand::Present, false);
                ui.separator();
                command_button(ui, panel, UiCommand::Film, false);
            });
            ui.add_enabled_ui(is_working || filming.seconds().is_some(), |ui| {
                record_button(ui, panel, filming.seconds())
            });
        });
    });
}

/// `in_view` is `None` in the gallery.
fn tabs(ui: &mut Ui, panel: &mut PanelContext, catalog: &Catalog, in_view: Option<&WorldType>) {
    let language = panel.language();
    let tab = |selected, label: Phrase| {
        Button::selectable(
            selected,
            RichText::new(label.get(language)).font(bold(14.0)),
        )
        .min_size(vec2(0.0, 30.0))
    };
    widgets::obey(
        ui.add(tab(in_view.is_none(), UiCommand::Gallery.label())),
        panel,
        UiCommand::Gallery,
    );
    for &world_type in catalog.worlds() {
        if ui
            .add(tab(in_view == Some(world_type), world_type.title))
            .clicked()
        {
            panel.send(TabRequest::ShowWorld(world_type));
        }
    }
}

fn file_menu(
    ui: &mut Ui,
    panel: &mut PanelContext,
    catalog: &Catalog,
    settings: &Settings,
    in_view: Option<&WorldType>,
) {
    let language = panel.language();
    let entry = |ui: &mut Ui, panel: &mut PanelContext, command: UiCommand| {
        let button = Button::new(command.label().get(language))
            .shortcut_text(command.keys(ui.ctx(), language));
        if ui
            .add_enabled(in_view.is_some() || command.works_in_gallery(), button)
            .clicked()
        {
            panel.send(command);
        }
    };
    for command in [UiCommand::Open, UiCommand::Save, UiCommand::SaveAs] {
        entry(ui, panel, command);
    }
    let save_run = Button::new(panel.say("Save the whole run as…", "Ganzen Lauf speichern unter…"));
    if ui.add_enabled(in_view.is_some(), save_run).clicked() {
        panel.send(PickFile(Purpose::Save("run")));
    }
    for format in catalog
        .formats()
        .filter(|format| Some(format.world_type) == in_view)
    {
        if format
            .export
            .is_some_and(|label| ui.button(label.get(language)).clicked())
        {
            panel.send(PickFile(Purpose::Export(format.extension)));
        }
    }
    ui.separator();
    entry(ui, panel, UiCommand::StartHere);
    if !settings.recent.is_empty() {
        ui.separator();
        recent_files(ui, panel, settings);
    }
}

pub(super) fn recent_files(ui: &mut Ui, panel: &mut PanelContext, settings: &Settings) {
    for path in &settings.recent {
        if ui
            .button(files::file_name(path).en)
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            panel.send(OpenRequest::Source(path.clone()));
        }
    }
}

/// `seconds` is the length of the take that is running.
fn record_button(ui: &mut Ui, panel: &mut PanelContext, seconds: Option<u64>) {
    let (icon, label) = match seconds {
        Some(seconds) => (
            Sprite::STOP,
            format!(
                "{} {}:{:02}",
                panel.say("Stop", "Stopp"),
                seconds / 60,
                seconds % 60
            ),
        ),
        None => (
            Sprite::RECORD,
            UiCommand::Record.label().get(panel.language()).into(),
        ),
    };
    let red = panel.theme().tone(Tone::Bad);
    let icon = Image::new(SizedTexture::new(icon.texture(ui.ctx(), 18.0), [18.0; 2])).tint(red);
    let button = Button::image_and_text(icon, label).min_size(vec2(96.0, 30.0));
    let response = ui.add(if seconds.is_some() {
        button.stroke((1.5, red))
    } else {
        button
    });
    widgets::obey(response, panel, UiCommand::Record);
}
