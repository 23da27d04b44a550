//! Carries out what the page asks for, and has the user confirm before any bot is started.

use super::watching::{GameLoaded, Viewing};
use super::{BOT_FOLDER, Day, SAVED_FOLDER, STANDINGS, Tab, kept_tournaments};
use crate::code::outside::Bot;
use crate::document::catalog::Catalog;
use crate::document::entity::Document;
use crate::document::notice::Notice;
use crate::document::scene::{Run, Scene};
use crate::document::tasks::{BackgroundTask, ResultWorth};
use crate::document::{HandleRequests, RequestSystems};
use crate::files::table::TableStyle;
use crate::files::{self, Failure};
use crate::jobs::{JobControl, all_cores};
use crate::sim::{RunLog, Seed, Simulation, Value, WorldSpec};
use crate::text::{Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::dialogs::{CANCEL, ask_with};
use crate::ui::file_picker::FilePicked;
use crate::ui::settings::Home;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::view::Style;
use crate::worlds::ants::rules::ANT_WORLD;
use crate::worlds::ants::rules::params::ROUNDS;
use crate::worlds::ants::rules::seating::Player;
use crate::worlds::ants::tournament::desk::{Desk, Rules, tournaments_folder};
use crate::worlds::ants::tournament::entering::Entries;
use crate::worlds::ants::tournament::folder::SavedTournament;
use crate::worlds::ants::tournament::plan::Fixture;
use crate::worlds::ants::tournament::results::Game;
use crate::worlds::ants::tournament::trial::Trial;
use crate::worlds::ants::tournament::{Arena, seated};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use egui::{Label, RichText, ScrollArea, Ui};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Consent>()
        .add_message::<Action>()
        .add_message::<Played>()
        .add_panel(Slot::Overlay, ask_for_consent)
        .add_systems(
            HandleRequests,
            (open_remembered, use_picked_files, act, take_news)
                .chain()
                .in_set(RequestSystems::Commands),
        );
}

#[derive(Message, Clone)]
pub(super) enum Action {
    Open(PathBuf),
    ShowFinal,
    TrialRound,
    /// One game of all, live.
    Exhibition,
    NewTournament,
    GoOnWithLeague,
    PlayAndWatch(Fixture),
    PlayKnockout,
}

/// The bots that the user has agreed to start since the window opened.
#[derive(Resource, Default)]
struct Consent {
    given: Vec<String>,
    asked: Option<(Action, Vec<Bot>)>,
}

enum News {
    Trial(Box<Trial>),
    Game(Game),
    Watch(Box<Run>),
}

/// There while games are played in the background. The mutex only makes the receiver `Sync`.
#[derive(Component)]
pub(super) struct Playing(Mutex<Receiver<News>>);

/// The task's result. All that it had to tell has come as news.
#[derive(Message)]
struct Played;

fn open_remembered(
    desk: Res<Desk>,
    day: Res<Day>,
    mut is_done: Local<bool>,
    mut actions: MessageWriter<Action>,
) {
    if let Some(folder) = desk.shown.as_ref().filter(|_| !*is_done) {
        *is_done = true;
        if day.tournament.is_none() && SavedTournament::is_in(folder) {
            actions.write(Action::Open(folder.clone()));
        }
    }
}

fn use_picked_files(
    mut picked: MessageReader<FilePicked>,
    style: Res<Style>,
    mut day: ResMut<Day>,
    mut desk: ResMut<Desk>,
    mut commands: Commands,
) {
    for FilePicked { purpose, path } in picked.read() {
        if *purpose == BOT_FOLDER {
            let entered = Entries::in_folder(path).and_then(|entries| {
                day.left_out = entries.left_out;
                entries
                    .bots
                    .into_iter()
                    .try_for_each(|bot| desk.enter(Player::Outside(bot)))
            });
            if let Err(problem) = entered {
                commands.write_message(Notice::refusal(problem).lasting());
            }
        } else if *purpose == SAVED_FOLDER {
            commands.write_message(Action::Open(path.clone()));
        } else if let Some(saved) = day.tournament.as_ref().filter(|_| *purpose == STANDINGS) {
            let table = saved
                .results
                .table(TableStyle::Spreadsheet(style.language), style.language);
            commands.write_message(Notice::of_saving(path, files::save(path, table)));
        }
    }
}

#[derive(SystemParam)]
struct Organiser<'w, 's> {
    day: ResMut<'w, Day>,
    desk: ResMut<'w, Desk>,
    home: Res<'w, Home>,
    catalog: Res<'w, Catalog>,
    documents: Query<'w, 's, (&'static Document, &'static Simulation)>,
    commands: Commands<'w, 's>,
}

fn act(
    mut actions: MessageReader<Action>,
    playing: Query<(), With<Playing>>,
    mut consent: ResMut<Consent>,
    mut organiser: Organiser,
) {
    let Some(action) = actions.read().last().filter(|_| playing.is_empty()) else {
        return;
    };
    let outcome = organiser
        .players_for(action)
        .map_err(Failure::from)
        .and_then(|players| {
            let bots = players.iter().filter_map(Player::outside);
            let unconfirmed: Vec<_> = bots
                .filter(|bot| !consent.given.contains(&bot.address))
                .cloned()
                .collect();
            if unconfirmed.is_empty() {
                return organiser.carry_out(action.clone(), players);
            }
            consent.asked = Some((action.clone(), unconfirmed));
            Ok(())
        });
    if let Err(failure) = outcome {
        organiser
            .commands
            .write_message(Notice::refusal(failure.words()).lasting());
    }
}

impl Organiser<'_, '_> {
    fn players_for(&self, action: &Action) -> Result<Vec<Player>, Text> {
        match (action, &self.day.tournament) {
            (Action::Open(_) | Action::ShowFinal, _) => Ok(Vec::new()),
            (
                Action::GoOnWithLeague | Action::PlayAndWatch(_) | Action::PlayKnockout,
                Some(saved),
            ) => saved.results.plan.cast(&self.desk.players),
            _ => Ok(self.desk.players.clone()),
        }
    }

    fn carry_out(&mut self, action: Action, players: Vec<Player>) -> Result<(), Failure> {
        match action {
            Action::Open(folder) => self.show(SavedTournament::open(&folder, &self.catalog)?),
            Action::ShowFinal => self.day.tab = Tab::Final,
            Action::TrialRound => {
                self.day.trials.clear();
                let arena = Arena {
                    spec: self.chosen_spec()?,
                    players,
                    threads: all_cores(),
                };
                self.start(Phrase("Trial round", "Proberunde"), move |control, news| {
                    arena.play_trials(control, |trial| {
                        _ = news.send(News::Trial(Box::new(trial)))
                    })?;
                    Ok(None)
                });
            }
            Action::Exhibition => {
                let mut run = Run::new(RunLog::new(seated(&self.chosen_spec()?, players.iter())?));
                run.presentation.title = Some(text!("All against all", "Alle gegen alle"));
                self.commands
                    .write_message(GameLoaded(Box::new(run), Viewing::Projector));
            }
            Action::NewTournament => {
                let number = kept_tournaments(&self.home)
                    .first()
                    .map_or(1, |(latest, _)| latest + 1);
                let folder = tournaments_folder(&self.home).join(number.to_string());
                self.show(SavedTournament::begin(
                    &folder,
                    &self.chosen_spec()?,
                    self.desk.plan()?,
                    &self.catalog,
                )?);
                self.play(Action::GoOnWithLeague, players)?;
            }
            games => self.play(games, players)?,
        }
        Ok(())
    }

    fn show(&mut self, saved: SavedTournament) {
        let has_reached_final =
            saved.results.is_league_over() && saved.results.plan.knockout.is_some();
        self.day.tab = if has_reached_final {
            Tab::Final
        } else {
            Tab::League
        };
        self.day.chosen = None;
        self.desk.shown = Some(saved.folder.clone()).filter(|folder| folder.to_str().is_some());
        self.day.tournament = Some(saved);
    }

    /// Each tournament has maps of its own, which nobody can have trained for.
    fn chosen_spec(&self) -> Result<WorldSpec, Text> {
        const SEEDS: std::ops::Range<u64> = 1..100_000;
        let source = match self.desk.rules {
            Rules::Usual => ANT_WORLD.name,
            Rules::Course => "ants-course",
            Rules::Tab => return Ok(self.spec_in_tab()),
        };
        let mut spec = Scene::open(Path::new(source), &self.catalog, None)?.spec;
        spec.set(ROUNDS.key, &Value::Number(self.desk.rounds.into()))?;
        spec.seed = Seed(rand::random_range(SEEDS));
        Ok(spec)
    }

    fn spec_in_tab(&self) -> WorldSpec {
        let own = self.documents.iter().filter(|(document, simulation)| {
            !document.is_apart && *simulation.world_type() == ANT_WORLD
        });
        let latest = own.max_by_key(|(document, _)| document.shown_last);
        latest.map_or(WorldSpec::new(&ANT_WORLD), |(_, simulation)| {
            simulation.log().amended_start(u64::MAX).spec
        })
    }

    fn play(&mut self, action: Action, players: Vec<Player>) -> Result<(), Failure> {
        let Some(saved) = &mut self.day.tournament else {
            return Ok(());
        };
        let journal = saved.journal()?;
        // Another window may have played on.
        *saved = SavedTournament::open(&saved.folder, &self.catalog)?;
        let mut results = saved.results.clone();
        let arena = Arena {
            spec: saved.spec.clone(),
            players,
            threads: all_cores(),
        };
        self.start(Phrase("Playing", "Spielen"), move |control, news| {
            let mut latest = None;
            let mut keep = |game: &Game, run| {
                journal.add(game, &run)?;
                news.send(News::Game(game.clone())).ok();
                latest = Some(run);
                Ok(())
            };
            match action {
                Action::PlayAndWatch(fixture) => {
                    arena.play(&[fixture], &mut results, control, &mut keep)?;
                    return Ok(latest);
                }
                Action::PlayKnockout => arena.play_knockout(&mut results, control, &mut keep)?,
                _ => arena.play_league(&mut results, control, &mut keep)?,
            }
            Ok(None)
        });
        Ok(())
    }

    /// The run that the work returns goes on the projector.
    fn start(
        &mut self,
        label: Phrase,
        work: impl FnOnce(&JobControl, &Sender<News>) -> Result<Option<Run>, Failure> + Send + 'static,
    ) {
        let (sender, receiver) = mpsc::channel();
        let task = BackgroundTask::start(label, ResultWorth::Partial, move |control| {
            if let Some(run) = work(control, &sender)? {
                sender.send(News::Watch(Box::new(run))).ok();
            }
            Ok(Played)
        });
        self.commands.spawn(task);
        self.commands.spawn(Playing(Mutex::new(receiver)));
    }
}

fn take_news(
    mut playing: Query<(Entity, &mut Playing)>,
    mut day: ResMut<Day>,
    mut commands: Commands,
) {
    for (entity, mut playing) in &mut playing {
        let Ok(receiver) = playing.0.get_mut() else {
            continue;
        };
        loop {
            match (receiver.try_recv(), &mut day.tournament) {
                (Ok(News::Trial(trial)), _) => day.trials.push(*trial),
                (Ok(News::Game(game)), Some(saved)) => saved.results.add(game),
                (Ok(News::Game(_)), None) => {}
                (Ok(News::Watch(run)), _) => {
                    _ = commands.write_message(GameLoaded(run, Viewing::Projector))
                }
                (Err(mpsc::TryRecvError::Empty), _) => break,
                (Err(mpsc::TryRecvError::Disconnected), _) => {
                    commands.entity(entity).despawn();
                    break;
                }
            }
        }
    }
}

fn ask_for_consent(InMut(ui): InMut<Ui>, mut panel: PanelContext, mut consent: ResMut<Consent>) {
    let Some((action, bots)) = consent.asked.clone() else {
        return;
    };
    let language = panel.language();
    let subject = match bots.len() {
        1 => text!("Start this bot?", "Diesen Bot starten?"),
        count => text!("Start these {count} bots?", "Diese {count} Bots starten?"),
    };
    let warning = Phrase(
        "A bot on this computer runs with your rights, so it can read and change your files.",
        "Ein Bot auf diesem Computer läuft mit deinen Rechten, kann also deine Dateien lesen und ändern.",
    );
    let answers = [(true, Phrase("Start", "Starten")), (false, CANCEL)];
    let answer = ask_with(
        ui.ctx(),
        subject.get(language),
        warning,
        answers,
        language,
        |ui| {
            let height = 0.35 * ui.ctx().content_rect().height();
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| {
                    for bot in &bots {
                        ui.add(
                            Label::new(
                                RichText::new(bot.address.trim_start_matches("file:"))
                                    .small()
                                    .monospace(),
                            )
                            .wrap(),
                        );
                    }
                });
        },
    );
    if let Some(agrees) = answer {
        consent.asked = None;
        if agrees {
            consent
                .given
                .extend(bots.into_iter().map(|bot| bot.address));
            panel.send(action);
        }
    }
}
