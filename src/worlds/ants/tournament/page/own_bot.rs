//! Enters the bot that is in the editor.

use crate::document::entity::{Document, Shown};
use crate::document::notice::Notice;
use crate::lessons::sheets::Pupil;
use crate::playback::run_view::ShownRun;
use crate::programming::panels::open_program::OpenProgram;
use crate::text::Phrase;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::gallery::page::TurnPage;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::worlds::ants::places::TOURNAMENT;
use crate::worlds::ants::rules::ANT_WORLD;
use crate::worlds::ants::rules::seating::Player;
use crate::worlds::ants::tournament::settings::TournamentSettings;
use bevy::prelude::*;
use egui::Ui;

pub(super) fn plugin(app: &mut App) {
    app.add_world_panel(&ANT_WORLD, Slot::CheckResult, show);
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    shown: Single<(OpenProgram, &Document), With<Shown>>,
    pupil: Res<Pupil>,
    mut settings: ResMut<TournamentSettings>,
) {
    let (open, document) = &*shown;
    let Some(code) = open
        .source(&run, panel.language())
        .filter(|_| !document.is_apart)
    else {
        return;
    };
    if !ui
        .small_button(panel.say(Phrase(
            "Enter this bot in the tournament",
            "Diesen Bot zum Turnier anmelden",
        )))
        .clicked()
    {
        return;
    }
    let author = pupil
        .0
        .as_ref()
        .map(|name| name.as_str())
        .filter(|name| !name.is_empty());
    let title = document.name.get(panel.language());
    let name = author.unwrap_or(title);
    // The same name again replaces its earlier bot.
    match settings.enter(Player::written(name, name.as_ref(), code)) {
        Ok(()) => {
            panel.send(TurnPage(&TOURNAMENT));
            panel.send(UiCommand::Gallery);
        }
        Err(problem) => panel.send(Notice::refusal(problem)),
    }
}
