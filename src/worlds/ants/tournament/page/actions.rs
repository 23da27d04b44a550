//! Carries out what the page asks for.

use super::consent::Consent;
use super::request::Action;
use super::watching::{GameLoaded, Viewing};
use super::{Tab, TournamentPage, kept_tournaments};
use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::catalog::Catalog;
use crate::document::entity::Document;
use crate::document::notice::Notice;
use crate::document::scene::{Run, Scene};
use crate::document::{HandleRequests, RequestSystems};
use crate::files::table::TableStyle;
use crate::files::{self, Failure};
use crate::jobs::{JobControl, all_cores};
use crate::sim::{RunLog, Seed, Simulation, Value, WorldSpec};
use crate::text::{Phrase, Text, text};
use crate::ui::home::Home;
use crate::ui::screen::Screen;
use crate::view::Style;
use crate::worlds::ants::places::EnterFolder;
use crate::worlds::ants::places::tournaments_folder;
use crate::worlds::ants::rules::ANT_WORLD;
use crate::worlds::ants::rules::params::ROUNDS;
use crate::worlds::ants::rules::seating::Player;
use crate::worlds::ants::tournament::entering::Entries;
use crate::worlds::ants::tournament::folder::SavedTournament;
use crate::worlds::ants::tournament::kept_trials::KeptTrials;
use crate::worlds::ants::tournament::results::Game;
use crate::worlds::ants::tournament::settings::{Rules, TournamentSettings};
use crate::worlds::ants::tournament::trial::Trial;
use crate::worlds::ants::tournament::{Arena, seated, without_generated_map};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .add_message::<EnterFolder>()
        .add_message::<ExportStandings>()
        .add_message::<Played>()
        .add_systems(OnExit(Screen::Gallery), reveal_result)
        .add_systems(
            HandleRequests,
            (
                open_remembered,
                recall_trials,
                enter_folder,
                export_standings,
                act,
                take_news,
            )
                .chain()
                .in_set(RequestSystems::Commands),
        );
}

enum News {
    Trial(Box<Trial>),
    Game(Game),
    Watch(Game, Box<Run>),
}

/// There while games are played in the background. The mutex only makes the receiver `Sync`.
#[derive(Component)]
pub(super) struct Playing(Mutex<Receiver<News>>);

/// The task's result. All that it had to tell has come as news.
#[derive(Message)]
struct Played;

fn open_remembered(
    settings: Res<TournamentSettings>,
    state: Res<TournamentPage>,
    mut is_done: Local<bool>,
    mut actions: MessageWriter<Action>,
) {
    if let Some(folder) = settings.shown.as_ref().filter(|_| !*is_done) {
        *is_done = true;
        if state.tournament.is_none() && SavedTournament::is_in(folder) {
            actions.write(Action::Open(folder.clone()));
        }
    }
}

/// Once, for the list that the window has found.
fn recall_trials(
    settings: Res<TournamentSettings>,
    home: Res<Home>,
    mut state: ResMut<TournamentPage>,
    mut is_done: Local<bool>,
) {
    if !settings.players.is_empty() && !std::mem::replace(&mut *is_done, true) {
        let kept = KeptTrials::of(&home);
        state.trials = settings
            .players
            .iter()
            .filter_map(|player| kept.read(player))
            .collect();
    }
}

#[derive(Message)]
pub(super) struct ExportStandings(pub PathBuf);

fn enter_folder(
    mut requests: MessageReader<EnterFolder>,
    mut state: ResMut<TournamentPage>,
    mut settings: ResMut<TournamentSettings>,
    mut commands: Commands,
) {
    for EnterFolder(path) in requests.read() {
        let entered = Entries::in_folder(path).and_then(|entries| {
            state.left_out = entries.left_out;
            entries
                .bots
                .into_iter()
                .try_for_each(|bot| settings.enter(bot))
        });
        if let Err(problem) = entered {
            commands.write_message(Notice::refusal(problem).lasting());
        }
    }
}

fn export_standings(
    mut requests: MessageReader<ExportStandings>,
    style: Res<Style>,
    state: Res<TournamentPage>,
    mut commands: Commands,
) {
    for ExportStandings(path) in requests.read() {
        if let Some(saved) = &state.tournament {
            let table = saved
                .results
                .table(TableStyle::Spreadsheet(style.language), style.language);
            commands.write_message(Notice::of_saving(path, files::save(path, table)));
        }
    }
}

#[derive(SystemParam)]
struct Organiser<'w, 's> {
    state: ResMut<'w, TournamentPage>,
    settings: ResMut<'w, TournamentSettings>,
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
    let Some(action) = actions
        .read()
        .last()
        .filter(|action| playing.is_empty() || matches!(action, Action::ShowFinal))
    else {
        return;
    };
    let outcome = organiser
        .players_for(action)
        .map_err(Failure::from)
        .and_then(|players| match consent.covers(action, &players) {
            true => organiser.carry_out(action.clone(), players),
            false => Ok(()),
        });
    if let Err(failure) = outcome {
        organiser
            .commands
            .write_message(Notice::refusal(failure.words()).lasting());
    }
}

impl Organiser<'_, '_> {
    fn players_for(&self, action: &Action) -> Result<Vec<Player>, Text> {
        match (action, &self.state.tournament) {
            (Action::Open(_) | Action::ShowFinal, _) => Ok(Vec::new()),
            (
                Action::GoOnWithLeague | Action::PlayAndWatch(_) | Action::PlayKnockout,
                Some(saved),
            ) => saved.results.plan.cast(&self.settings.players),
            (Action::Trials(players), _) => Ok(players.clone()),
            _ => Ok(self.settings.players.clone()),
        }
    }

    fn carry_out(&mut self, action: Action, players: Vec<Player>) -> Result<(), Failure> {
        match action {
            Action::Open(folder) => self.show(SavedTournament::open(&folder, &self.catalog)?),
            Action::ShowFinal => self.state.tab = Tab::Final,
            Action::Trials(_) => {
                self.state
                    .trials
                    .retain(|trial| !players.contains(&trial.player));
                let arena = Arena {
                    spec: self.chosen_spec()?,
                    players,
                    threads: all_cores(),
                };
                let kept = KeptTrials::of(&self.home);
                self.start(Phrase("Trial round", "Proberunde"), move |control, news| {
                    let mut written = Ok(());
                    arena.play_trials(control, |trial| {
                        written = kept.write(&trial).and(written.clone());
                        news.send(News::Trial(Box::new(trial))).ok();
                    })?;
                    written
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
                    self.settings.plan()?,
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
        self.state.tab = if has_reached_final {
            Tab::Final
        } else {
            Tab::League
        };
        self.state.chosen = None;
        self.state.withheld = None;
        self.settings.shown = Some(saved.folder.clone()).filter(|folder| folder.to_str().is_some());
        self.state.tournament = Some(saved);
    }

    /// Unless the tab gives the seed, each tournament has maps that nobody can have trained for.
    fn chosen_spec(&self) -> Result<WorldSpec, Text> {
        const SEEDS: std::ops::Range<u64> = 1..100_000;
        let source = match self.settings.rules {
            Rules::Usual => ANT_WORLD.name,
            Rules::Course => "ants-course",
            Rules::Tab => return Ok(without_generated_map(self.spec_in_tab())),
        };
        let mut spec = Scene::open(Path::new(source), &self.catalog, None)?.spec;
        spec.set(ROUNDS.key, &Value::Number(self.settings.rounds.into()))?;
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
        let Some(saved) = &mut self.state.tournament else {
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
        self.start(
            Phrase("The games are being played", "Die Spiele laufen"),
            move |control, news| {
                let is_watched = matches!(action, Action::PlayAndWatch(_));
                let mut keep = |game: &Game, run| {
                    journal.add(game, &run)?;
                    let game = game.clone();
                    news.send(if is_watched {
                        News::Watch(game, Box::new(run))
                    } else {
                        News::Game(game)
                    })
                    .ok();
                    Ok(())
                };
                match action {
                    Action::PlayAndWatch(fixture)
                        if results
                            .game(fixture.number)
                            .is_some_and(|game| game.seats == fixture.seats) =>
                    {
                        Ok(())
                    }
                    Action::PlayAndWatch(fixture) => {
                        arena.play(&[fixture], &mut results, control, &mut keep)
                    }
                    Action::PlayKnockout => arena.play_knockout(&mut results, control, &mut keep),
                    _ => arena.play_league(&mut results, control, &mut keep),
                }
            },
        );
        Ok(())
    }

    fn start(
        &mut self,
        label: Phrase,
        work: impl FnOnce(&JobControl, &Sender<News>) -> Result<(), Failure> + Send + 'static,
    ) {
        let (sender, receiver) = mpsc::channel();
        let task = BackgroundJob::start(label, ResultWorth::Partial, move |control| {
            work(control, &sender).map(|()| Played)
        });
        self.commands.spawn(task);
        self.commands.spawn(Playing(Mutex::new(receiver)));
    }
}

fn take_news(
    mut playing: Query<(Entity, &mut Playing)>,
    mut state: ResMut<TournamentPage>,
    mut commands: Commands,
) {
    for (entity, mut playing) in &mut playing {
        let Ok(receiver) = playing.0.get_mut() else {
            continue;
        };
        loop {
            match (receiver.try_recv(), &mut state.tournament) {
                (Ok(News::Trial(trial)), _) => state.trials.push(*trial),
                (Ok(News::Game(game)), Some(saved)) => saved.results.add(game),
                (Ok(News::Game(_)), None) => {}
                (Ok(News::Watch(game, run)), _) => {
                    state.withheld = Some(game);
                    commands.write_message(GameLoaded(run, Viewing::Projector));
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

fn reveal_result(mut state: ResMut<TournamentPage>) {
    if let Some(game) = state.withheld.take()
        && let Some(saved) = &mut state.tournament
    {
        saved.results.add(game);
    }
}
