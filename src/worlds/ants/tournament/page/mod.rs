//! The gallery's page for the day: entering bots, the league and the final.

mod actions;
mod bots;
mod bracket;
mod consent;
mod league;
pub mod own_bot;
mod request;
mod watching;

use super::folder::SavedTournament;
use super::knockout::Bracket;
use super::results::{Game, Results};
use super::settings::TournamentSettings;
use super::trial::Trial;
use crate::files;
use crate::text::{Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::file_dialog::request::PickFile;
use crate::ui::gallery::page::PageAppExt;
use crate::ui::home::Home;
use crate::ui::launcher::Launch;
use crate::ui::widgets;
use crate::view::podium::{self, Place};
use crate::view::theme::bold;
use crate::worlds::ants::lobby::Lobby;
use crate::worlds::ants::places::TOURNAMENT;
use crate::worlds::ants::places::tournaments_folder;
use actions::ExportStandings;
use actions::Playing;
use bevy::prelude::*;
use egui::{Button, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use request::Action;
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TournamentPage>()
        .add_plugins((
            actions::plugin,
            consent::plugin,
            own_bot::plugin,
            watching::plugin,
        ))
        .add_gallery_page(&TOURNAMENT, show);
}

/// A narrower page has its columns one below the other.
const ROOM_FOR_COLUMNS: f32 = 900.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Bots,
    League,
    Final,
}

#[derive(Resource, Default)]
struct TournamentPage {
    tab: Tab,
    tournament: Option<SavedTournament>,
    trials: Vec<Trial>,
    /// The files of the latest folder that are no bots.
    left_out: Vec<Text>,
    typed: String,
    /// The entrant whose games alone are listed.
    chosen: Option<usize>,
    /// A game that the bracket must not give away before it is on the screen.
    withheld: Option<Game>,
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    home: Res<Home>,
    playing: Query<&Playing>,
    mut state: ResMut<TournamentPage>,
    mut settings: ResMut<TournamentSettings>,
    mut lobby: ResMut<Lobby>,
) {
    let panel = &mut panel;
    let state = &mut *state;
    let is_idle = playing.is_empty();
    ui.add_space(6.0);
    widgets::wrapped_row(ui, |ui| {
        tabs(ui, panel, state);
        ui.add_space(18.0);
        ui.add_enabled_ui(is_idle, |ui| saved_menu(ui, panel, state, &home));
        let export = panel.say(Phrase(
            "Export for a spreadsheet…",
            "Für die Tabellenkalkulation speichern…",
        ));
        if state.tab != Tab::Bots && ui.button(export).clicked() {
            let name = panel.say(Phrase("standings", "Rangliste"));
            panel.send(PickFile::to_write("csv", ExportStandings).named(name));
        }
    });
    ui.separator();
    match (state.tab, &state.tournament) {
        (Tab::League, Some(saved)) => {
            league::show(ui, panel, &saved.results, &mut state.chosen, is_idle)
        }
        (Tab::Final, Some(saved)) => bracket::show(ui, panel, &saved.results, is_idle),
        _ => bots::BotsTab {
            state,
            settings: &mut settings,
            lobby: &mut lobby,
            is_idle,
        }
        .show(ui, panel),
    }
}

fn tabs(ui: &mut Ui, panel: &PanelContext, state: &mut TournamentPage) {
    let plan = state.tournament.as_ref().map(|saved| &saved.results.plan);
    for (tab, label, is_there) in [
        (Tab::Bots, Phrase("1. Bots", "1. Bots"), true),
        (Tab::League, Phrase("2. League", "2. Liga"), plan.is_some()),
        (
            Tab::Final,
            Phrase("3. Final", "3. Finale"),
            plan.is_some_and(|plan| plan.knockout.is_some()),
        ),
    ] {
        let button = Button::selectable(
            state.tab == tab,
            RichText::new(label.get(panel.language())).font(bold(15.0)),
        );
        if ui.add_enabled(is_there, button).clicked() {
            state.tab = tab;
        }
    }
}

/// Those that this computer keeps, the latest first.
fn kept_tournaments(home: &Home) -> Vec<(u32, PathBuf)> {
    let entries = tournaments_folder(home)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let numbered = |folder: PathBuf| Some((files::file_name(&folder).en.parse().ok()?, folder));
    let mut kept: Vec<_> = entries.filter_map(|entry| numbered(entry.path())).collect();
    kept.sort_by(|a, b| b.cmp(a));
    kept
}

fn saved_menu(ui: &mut Ui, panel: &mut PanelContext, state: &TournamentPage, home: &Home) {
    const MAX_LISTED: usize = 12;
    ui.menu_button(
        panel.say(Phrase("Saved tournaments", "Gespeicherte Turniere")),
        |ui| {
            let shown = state.tournament.as_ref().map(|saved| &saved.folder);
            for (number, folder) in kept_tournaments(home).into_iter().take(MAX_LISTED) {
                let label = text!("Tournament {number}", "Turnier {number}");
                if ui
                    .selectable_label(shown == Some(&folder), label.get(panel.language()))
                    .clicked()
                {
                    panel.send(Action::Open(folder));
                }
            }
            if ui
                .button(panel.say(Phrase("From a folder…", "Aus einem Ordner…")))
                .clicked()
            {
                panel.send(PickFile::folder(Action::Open));
            }
            if let Some(folder) = shown
                && ui
                    .button(panel.say(Phrase("Show in folder", "Im Ordner zeigen")))
                    .clicked()
            {
                panel.send(Launch(folder.clone()));
            }
        },
    );
}

/// The one to press next.
fn main_button(ui: &mut Ui, label: &str, is_enabled: bool) -> bool {
    let button = Button::new(RichText::new(label).font(bold(15.0))).selected(is_enabled);
    ui.add_enabled(is_enabled, button.min_size(vec2(0.0, 32.0)))
        .clicked()
}

/// Side by side where there is room. `share` is the first one's part of the width.
fn two_columns(ui: &mut Ui, share: f32, mut column: impl FnMut(&mut Ui, Column)) {
    const GAP: f32 = 28.0;
    let width = ui.available_width();
    if width < ROOM_FOR_COLUMNS {
        column(ui, Column::First);
        ui.add_space(GAP / 2.0);
        return column(ui, Column::Second);
    }
    ui.horizontal_top(|ui| {
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, GAP);
        for (which, share) in [(Column::First, share), (Column::Second, 1.0 - share)] {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.x = gap;
                ui.set_width(((width - GAP) * share).floor());
                column(ui, which);
            });
        }
    });
}

#[derive(Clone, Copy)]
enum Column {
    First,
    Second,
}

/// Once all has been played.
fn podium(ui: &mut Ui, panel: &PanelContext, results: &Results) {
    const MAX_WIDTH: f32 = 480.0;
    let place = |entrant: &usize| Place {
        name: results.name(*entrant).get(panel.language()).into(),
        remark: String::new(),
        team: None,
        shares_first: false,
    };
    let places: Vec<_> = Bracket::of(results).placing().iter().map(place).collect();
    let Some(champion) = places.first() else {
        return;
    };
    let size = podium::PROPORTIONS * ui.available_width().min(MAX_WIDTH);
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 0.72 * size.y), Sense::hover());
    let words = text!(
        "{} wins the tournament",
        "{} gewinnt das Turnier",
        champion.name
    );
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words.get(panel.language())));
    let steps = egui::Align2::CENTER_BOTTOM.align_size_within_rect(size, room);
    podium::paint(ui.painter(), steps, &places, panel.theme());
    ui.add_space(8.0);
}
