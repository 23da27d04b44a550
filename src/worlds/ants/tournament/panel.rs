//! The tournament in the Study dialog: the bots on the seats, their standings, and each game to
//! replay.

use super::{MAX_GAMES, Results, Tournament};
use crate::document::requests::OpenRequest;
use crate::document::scene::Run;
use crate::document::tasks::{BackgroundTask, ResultWorth};
use crate::document::{HandleRequests, RequestSystems};
use crate::jobs::all_cores;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::ShownRun;
use crate::sim::RunLog;
use crate::sim::Value;
use crate::text::Text;
use crate::text::{Phrase, text};
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::view::theme::bold;
use crate::worlds::ants::rules::ANT_WORLD;
use crate::worlds::ants::rules::params::{BOTS, COLONIES};
use bevy::prelude::*;
use egui::{DragValue, Grid, ScrollArea, Ui};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(TournamentForm {
        games: 40,
        results: None,
    })
    .add_message::<TournamentPlayed>()
    .add_world_panel(&ANT_WORLD, Slot::WorldStudy, show)
    .add_systems(HandleRequests, keep_results.in_set(RequestSystems::React));
}

#[derive(Resource)]
struct TournamentForm {
    games: u64,
    results: Option<Results>,
}

#[derive(Message)]
struct TournamentPlayed(Results);

fn keep_results(mut played: ResMut<Messages<TournamentPlayed>>, mut form: ResMut<TournamentForm>) {
    if let Some(TournamentPlayed(results)) = played.drain().last() {
        form.results = Some(results);
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    tasks: Query<&BackgroundTask>,
    mut form: ResMut<TournamentForm>,
) {
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.label(panel.say("The bots on the seats play", "Die gesetzten Bots spielen"));
        let games = match form.games {
            1 => panel.say(" game.", " Spiel."),
            _ => panel.say(" games.", " Spiele."),
        };
        ui.add(
            DragValue::new(&mut form.games)
                .range(1..=MAX_GAMES)
                .suffix(games),
        );
        if ui
            .add_enabled(
                tasks.is_empty(),
                egui::Button::new(panel.say("Tournament", "Turnier starten")),
            )
            .clicked()
        {
            // The game on screen would call the same bots in between.
            panel.send(PlaybackRequest::Pause);
            let log = run.simulation.log().clone();
            let games = form.games;
            panel.start_task(
                Phrase("Playing", "Spielen"),
                ResultWorth::Partial,
                move |control| {
                    Ok(TournamentPlayed(
                        among_seated(&log, games).play(all_cores(), control)?,
                    ))
                },
            );
        }
    });
    if let Some(results) = &form.results {
        standings(ui, &mut panel, results);
    }
}

fn among_seated(log: &RunLog, games: u64) -> Tournament {
    let spec = log.amended_start(u64::MAX).spec;
    let bot = |seat: u32| match spec
        .external_bots
        .0
        .iter()
        .find(|(colony, _)| *colony == seat)
    {
        Some((_, bot)) => bot.clone(),
        None => spec.params.value(&BOTS[seat as usize]).to_string(),
    };
    Tournament {
        bots: (0..spec.params.number(&COLONIES)).map(bot).collect(),
        spec,
        games,
    }
}

fn standings(ui: &mut Ui, panel: &mut PanelContext, results: &Results) {
    ui.separator();
    Grid::new("standings")
        .spacing([16.0, 3.0])
        .striped(true)
        .show(ui, |ui| {
            for title in [
                "Bot",
                panel.say("Wins (95% interval)", "Siege (95-%-Intervall)"),
                panel.say("Score", "Punkte"),
                panel.say("Put out", "Ausgeschieden"),
            ] {
                ui.weak(title);
            }
            ui.end_row();
            for standing in &results.standings {
                ui.label(format!(
                    "{}: {}",
                    standing.number + 1,
                    bot_label(&standing.bot).get(panel.language())
                ));
                for cell in standing
                    .in_words()
                    .into_iter()
                    .chain([standing.put_out.to_string()])
                {
                    ui.label(Text::number(cell).get(panel.language()));
                }
                ui.end_row();
            }
        });
    ui.separator();
    ScrollArea::vertical()
        .id_salt("games")
        .max_height(170.0)
        .min_scrolled_height(120.0)
        .auto_shrink([false, true])
        .show_rows(ui, 24.0, results.games.len(), |ui, shown| {
            for game in &results.games[shown] {
                ui.horizontal(|ui| {
                    if ui
                        .button(
                            text!("Replay seed {}", "Startwert {} ansehen", game.seed)
                                .get(panel.language()),
                        )
                        .clicked()
                    {
                        let mut run = Run::new(game.log.clone());
                        run.presentation.title = Some(text!(
                            "Game with seed {}",
                            "Spiel mit Startwert {}",
                            game.seed
                        ));
                        panel.send(OpenRequest::Derived(Box::new(run)));
                    }
                    for ((bot, score), seat) in game.seats.iter().zip(&game.scores).zip(0..).take(4)
                    {
                        widgets::team(ui, seat, panel.theme());
                        let words = egui::RichText::new(format!("Bot {}: {score}", bot + 1));
                        ui.label(if game.winner == Some(*bot) {
                            words.font(bold(14.0))
                        } else {
                            words
                        });
                    }
                });
            }
        });
}

/// A built-in bot by its name for people, and any other by the start of its command.
fn bot_label(bot: &str) -> Text {
    BOTS[0].show(&Value::Name(bot.chars().take(30).collect()))
}
