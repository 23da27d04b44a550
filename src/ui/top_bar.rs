//! The bar at the top: worlds, files, undo, recording and settings.

use super::chart_panel;
use super::command::UiCommand;
use super::context::PanelContext;
use super::file_picker::{PickFile, Purpose};
use super::filming::Filming;
use super::panes::Panes;
use super::screen::Screen;
use super::settings::Settings;
use super::slots::{PanelAppExt, Slot};
use super::stills;
use super::strip::Strip;
use super::tooltip::Tip;
use super::widgets;
use super::widgets::{BUTTON_SIDE, command_button};
use crate::document::catalog::Catalog;
use crate::document::entity::Shown;
use crate::document::presentation::Presentation;
use crate::document::requests::OpenRequest;
use crate::document::requests::TabRequest;
use crate::document::undo::{Travel, UndoStack};
use crate::files;
use crate::sim::{Simulation, Tone, WorldType};
use crate::text::Phrase;
use crate::view::art::Sprite;
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::ScrollArea;
use egui::load::SizedTexture;
use egui::{Align, Button, Image, Layout, RichText, Ui, vec2};
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::TopBar, show);
}

/// In a narrower bar the less frequent commands fold into a menu, and in a still narrower one the
/// worlds too.
const ROOM_FOR_ALL: f32 = 1060.0;
const ROOM_FOR_TABS: f32 = 680.0;

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    shown: Single<(&Simulation, &UndoStack, &Presentation), With<Shown>>,
    screen: Res<State<Screen>>,
    catalog: Res<Catalog>,
    settings: Res<Settings>,
    filming: Res<Filming>,
    panes: Res<Panes>,
    strip: Res<Strip>,
) {
    use UiCommand::{Film, Present, Redo, Shortcuts, Study, Undo};
    let panel = &mut panel;
    let (simulation, undo, presentation) = *shown;
    let in_view = Some(simulation.world_type()).filter(|_| *screen != Screen::Gallery);
    let is_enabled = |command: UiCommand| match command {
        _ if in_view.is_none() => command.works_in_gallery(),
        Undo => undo.can_go(Travel::Back),
        Redo => undo.can_go(Travel::Forward),
        _ => true,
    };
    let icon = |ui: &mut Ui, panel: &mut PanelContext, command, selected| {
        ui.add_enabled_ui(is_enabled(command), |ui| {
            command_button(ui, panel, command, selected)
        });
    };
    let width = ui.available_width();
    ui.horizontal(|ui| {
        ui.set_height(BUTTON_SIDE);
        if width >= ROOM_FOR_TABS {
            tabs(ui, panel, &catalog, in_view);
        } else {
            let title = in_view.map_or(UiCommand::Gallery.label(), |world_type| world_type.title);
            ui.menu_button(title.get(panel.language()), |ui| {
                tabs(ui, panel, &catalog, in_view)
            });
        }
        ui.separator();
        ui.menu_button(panel.say("File", "Datei"), |ui| {
            ScrollArea::vertical()
                .show(ui, |ui| file_menu(ui, panel, &catalog, &settings, in_view));
        });
        if in_view.is_some() && presentation.siblings.len() > 1 {
            siblings_menu(ui, panel, &presentation.siblings);
        }
        if width >= ROOM_FOR_ALL {
            let study = Button::new(Study.label().get(panel.language()));
            widgets::obey(ui.add_enabled(is_enabled(Study), study), panel, Study);
            icon(ui, panel, Undo, false);
            icon(ui, panel, Redo, false);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            icon(
                ui,
                panel,
                UiCommand::Parameters,
                in_view.is_some() && panes.shown.has_parameters,
            );
            if width >= ROOM_FOR_ALL {
                for command in [UiCommand::Settings, Shortcuts, Present, Film] {
                    icon(ui, panel, command, false);
                }
                ui.add_enabled_ui(in_view.is_some(), |ui| {
                    widgets::icon_menu(
                        ui,
                        Sprite::CAMERA,
                        panel.say("Picture", "Bild"),
                        false,
                        |ui| {
                            for command in stills::COMMANDS {
                                menu_entry(ui, panel, command, true);
                            }
                        },
                    );
                });
            } else {
                widgets::icon_menu(ui, Sprite::MORE, panel.say("More", "Mehr"), false, |ui| {
                    let commands = [
                        Undo,
                        Redo,
                        Study,
                        Film,
                        Present,
                        Shortcuts,
                        UiCommand::Settings,
                    ];
                    ScrollArea::vertical().show(ui, |ui| {
                        for command in commands.into_iter().chain(stills::COMMANDS) {
                            menu_entry(ui, panel, command, is_enabled(command));
                        }
                    });
                });
            }
            icon(
                ui,
                panel,
                UiCommand::Strip,
                strip.is_open && in_view.is_some(),
            );
            ui.add_enabled_ui(in_view.is_some() || filming.seconds().is_some(), |ui| {
                record_button(ui, panel, filming.seconds())
            });
            if filming.seconds().is_some() {
                icon(ui, panel, UiCommand::PauseTake, filming.is_paused());
                if let Some(status) = filming.status().filter(|_| !filming.is_paused()) {
                    ui.colored_label(
                        panel.theme().tone(Tone::Warning),
                        panel.say("slow", "langsam"),
                    )
                    .tip(status.get(panel.language()));
                }
            }
        });
    });
}

fn menu_entry(ui: &mut Ui, panel: &mut PanelContext, command: UiCommand, is_enabled: bool) {
    let language = panel.language();
    let button =
        Button::new(command.label().get(language)).shortcut_text(command.keys(ui.ctx(), language));
    if ui.add_enabled(is_enabled, button).clicked() {
        panel.send(command);
    }
}

/// The choice among the worlds of one file.
fn siblings_menu(ui: &mut Ui, panel: &mut PanelContext, siblings: &[(String, PathBuf)]) {
    let menu = ui.menu_button(panel.say("Worlds", "Welten"), |ui| {
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for (name, source) in siblings {
                if ui.button(name).clicked() {
                    panel.send(OpenRequest::Source(source.clone()));
                }
            }
        });
    });
    menu.response
        .tip(panel.say("Other worlds of this file", "Andere Welten dieser Datei"));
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
        menu_entry(
            ui,
            panel,
            command,
            in_view.is_some() || command.works_in_gallery(),
        )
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
    if ui
        .add_enabled(
            in_view.is_some(),
            Button::new(chart_panel::EXPORT.get(language)),
        )
        .clicked()
    {
        panel.send(PickFile(Purpose::Csv));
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
            .tip(&path.display().to_string())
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
