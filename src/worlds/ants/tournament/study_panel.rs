//! The tournament in the Study dialog: the bots on the seats, their standings, and each game to
//! replay.

use super::plan::{MAX_GAMES, Plan};
use super::results::{Game, Results};
use super::{Arena, without_generated_map};
use crate::document::requests::OpenRequest;
use crate::document::scene::Run;
use crate::document::tasks::{BackgroundTask, ResultWorth};
use crate::document::{HandleRequests, RequestSystems};
use crate::files::Failure;
use crate::jobs::JobControl;
use crate::jobs::all_cores;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::ShownRun;
use crate::sim::RunLog;
use crate::worlds::ants::rules::seating::Player;
use std::collections::BTreeMap;

use crate::text::Text;
use crate::text::{Phrase, text};
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::view::theme::bold;
use crate::worlds::ants::rules::ANT_WORLD;
use crate::worlds::ants::rules::params::COLONIES;
use bevy::prelude::*;
use egui::{DragValue, Grid, ScrollArea, Ui};

pub(super) fn plugin(app: &mut App) {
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
    results: Option<TournamentPlayed>,
}

#[derive(Message)]
struct TournamentPlayed {
    results: Results,
    /// By the game's number.
    runs: BTreeMap<u64, Run>,
}

fn keep_results(mut played: ResMut<Messages<TournamentPlayed>>, mut form: ResMut<TournamentForm>) {
    if let Some(results) = played.drain().last() {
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
                move |control| play_among_seated(&log, games, control),
            );
        }
    });
    if let Some(results) = &form.results {
        standings(ui, &mut panel, results);
    }
}

fn play_among_seated(
    log: &RunLog,
    games: u64,
    control: &JobControl,
) -> Result<TournamentPlayed, Failure> {
    let spec = without_generated_map(log.amended_start(u64::MAX).spec);
    let seated: Vec<_> = (0..spec.params.number(&COLONIES))
        .map(|seat| Player::seated(&spec, seat))
        .collect();
    let mut results = Results::new(Plan::new(&seated, seated.len(), games, None)?);
    let arena = Arena {
        spec,
        players: results.plan.cast(&seated)?,
        threads: all_cores(),
    };
    let mut runs = BTreeMap::new();
    arena.play_league(&mut results, control, &mut |game: &Game, run| {
        runs.insert(game.number, run);
        Ok(())
    })?;
    Ok(TournamentPlayed { results, runs })
}

fn standings(
    ui: &mut Ui,
    panel: &mut PanelContext,
    TournamentPlayed { results, runs }: &TournamentPlayed,
) {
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
            for standing in results.standings() {
                ui.label(format!(
                    "{}: {}",
                    standing.number + 1,
                    results.name(standing.number).get(panel.language())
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
        .show_rows(ui, 24.0, runs.len(), |ui, shown| {
            for (game, run) in results
                .league_games()
                .zip(runs.values())
                .take(shown.end)
                .skip(shown.start)
            {
                ui.horizontal(|ui| {
                    if ui
                        .button(
                            text!("Replay seed {}", "Startwert {} ansehen", game.seed)
                                .get(panel.language()),
                        )
                        .clicked()
                    {
                        panel.send(OpenRequest::Derived(Box::new(run.clone())));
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
