//! The bar at the top: worlds, files, undo and settings.

use crate::document::catalog::Catalog;
use crate::document::entity::Shown;
use crate::document::presentation::Presentation;
use crate::document::requests::OpenRequest;
use crate::document::requests::TabRequest;
use crate::document::undo::{Travel, UndoStack};
use crate::sim::{Simulation, WorldType};
use crate::text::Phrase;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::file_dialog::commands::SaveAs;
use crate::ui::panes::Panes;
use crate::ui::recent_files::recent_files;
use crate::ui::screen::Screen;
use crate::ui::settings::Settings;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::ui::widgets::command_button;
use crate::ui::widgets::menu_entry;
use crate::ui::world::{chart_export, chart_panel};
use crate::view::art::Sprite;
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::Response;
use egui::ScrollArea;
use egui::{Button, RichText, Ui, vec2};
use std::path::PathBuf;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<BarRoom>()
        .add_panel(Slot::TopBar, show_start)
        .add_panel(Slot::TopBarEnd, show_end);
}

/// In a narrower bar the less frequent commands fold into a menu, and in a still narrower one the
/// worlds too.
const ROOM_FOR_ALL: f32 = 1060.0;
const ROOM_FOR_TABS: f32 = 680.0;

/// What the buttons at the end take with their words, in the longer language.
const ROOM_FOR_WORDS: f32 = 770.0;

/// How the buttons at the end of the bar are shown.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum BarRoom {
    /// Most of them are in a menu.
    #[default]
    Folded,
    Icons,
    Words,
}

impl BarRoom {
    pub fn button(
        self,
        ui: &mut Ui,
        icon: Sprite,
        word: &str,
        name: &str,
        selected: bool,
    ) -> Response {
        let word = (self == Self::Words).then_some(word);
        widgets::bar_button(ui, icon, word, name, selected)
    }

    pub fn command(
        self,
        ui: &mut Ui,
        panel: &mut PanelContext,
        command: UiCommand,
        word: Phrase,
        selected: bool,
    ) {
        let [word, name] = [word, command.label()].map(|words| words.get(panel.language()));
        widgets::obey(
            self.button(ui, command.icon(), word, name, selected),
            panel,
            command,
        );
    }
}

fn is_enabled(command: UiCommand, screen: Screen, undo: &UndoStack) -> bool {
    match command {
        _ if screen == Screen::Gallery => command.works_in_gallery(),
        UiCommand::Undo => undo.can_go(Travel::Back),
        UiCommand::Redo => undo.can_go(Travel::Forward),
        _ => true,
    }
}

fn show_start(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    shown: Single<(&Simulation, &UndoStack, &Presentation), With<Shown>>,
    screen: Res<State<Screen>>,
    catalog: Res<Catalog>,
    settings: Res<Settings>,
    mut room: ResMut<BarRoom>,
) {
    let panel = &mut panel;
    let (simulation, undo, presentation) = *shown;
    let in_view = (*screen != Screen::Gallery).then(|| simulation.world_type());
    let width = ui.available_width();
    if width >= ROOM_FOR_TABS {
        tabs(ui, panel, &catalog, in_view);
    } else {
        let title = in_view.map_or(UiCommand::Gallery.label(), |world_type| world_type.title);
        ui.menu_button(title.get(panel.language()), |ui| {
            tabs(ui, panel, &catalog, in_view)
        });
    }
    ui.separator();
    ui.menu_button(panel.say(Phrase("File", "Datei")), |ui| {
        ScrollArea::vertical().show(ui, |ui| file_menu(ui, panel, &catalog, &settings, in_view));
    });
    if in_view.is_some() && presentation.siblings.len() > 1 {
        siblings_menu(ui, panel, &presentation.siblings);
    }
    if width < ROOM_FOR_ALL {
        *room = BarRoom::Folded;
        return;
    }
    let study = Button::new(UiCommand::Study.label().get(panel.language()));
    widgets::obey(
        ui.add_enabled(in_view.is_some(), study),
        panel,
        UiCommand::Study,
    );
    for command in [UiCommand::Undo, UiCommand::Redo] {
        ui.add_enabled_ui(is_enabled(command, *screen.get(), undo), |ui| {
            command_button(ui, panel, command, false)
        });
    }
    *room = match ui.available_width() >= ROOM_FOR_WORDS {
        true => BarRoom::Words,
        false => BarRoom::Icons,
    };
}

fn show_end(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    undo: Single<&UndoStack, With<Shown>>,
    screen: Res<State<Screen>>,
    panes: Res<Panes>,
    room: Res<BarRoom>,
) {
    let screen = *screen.get();
    let buttons = [
        (UiCommand::Parameters, Phrase("Sliders", "Regler")),
        (UiCommand::Settings, Phrase("Settings", "Einstellungen")),
        (UiCommand::Shortcuts, Phrase("Keys", "Tasten")),
        (UiCommand::Present, Phrase("Present", "Vorführen")),
    ];
    let shown = if *room == BarRoom::Folded {
        1
    } else {
        buttons.len()
    };
    ui.spacing_mut().item_spacing.x = 4.0;
    for (command, word) in buttons.into_iter().take(shown) {
        let is_on = command == UiCommand::Parameters
            && screen != Screen::Gallery
            && panes.shown.has_parameters;
        ui.add_enabled_ui(is_enabled(command, screen, &undo), |ui| {
            room.command(ui, &mut panel, command, word, is_on)
        });
    }
    if *room == BarRoom::Folded {
        widgets::icon_menu(
            ui,
            Sprite::MORE,
            panel.say(Phrase("More", "Mehr")),
            false,
            |ui| {
                ScrollArea::vertical().show(ui, |ui| {
                    for command in UiCommand::FOLDED {
                        menu_entry(ui, &mut panel, command, is_enabled(command, screen, &undo));
                    }
                });
            },
        );
    }
}

/// The choice among the worlds of one file.
fn siblings_menu(ui: &mut Ui, panel: &mut PanelContext, siblings: &[(String, PathBuf)]) {
    let menu = ui.menu_button(panel.say(Phrase("Worlds", "Welten")), |ui| {
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for (name, source) in siblings {
                if ui.button(name).clicked() {
                    panel.send(OpenRequest::Source(source.clone()));
                }
            }
        });
    });
    menu.response.tip(panel.say(Phrase(
        "Other worlds of this file",
        "Andere Welten dieser Datei",
    )));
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
    let save_run = Button::new(panel.say(Phrase(
        "Save the whole run as…",
        "Ganzen Lauf speichern unter…",
    )));
    if ui.add_enabled(in_view.is_some(), save_run).clicked() {
        panel.send(SaveAs::pick("run"));
    }
    for format in catalog
        .formats()
        .filter(|format| Some(format.world_type) == in_view)
    {
        if format
            .export
            .is_some_and(|label| ui.button(label.get(language)).clicked())
        {
            panel.send(SaveAs::pick_export(format.extension));
        }
    }
    if ui
        .add_enabled(
            in_view.is_some(),
            Button::new(chart_panel::EXPORT.get(language)),
        )
        .clicked()
    {
        panel.send(chart_export::pick_file());
    }
    ui.separator();
    entry(ui, panel, UiCommand::StartHere);
    if !settings.recent.is_empty() {
        ui.separator();
        recent_files(ui, panel, settings);
    }
}
