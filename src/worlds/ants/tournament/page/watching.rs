//! From the page to one of its games, and back.

use super::TournamentPage;
use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::catalog::Catalog;
use crate::document::entity::{Document, Shown};
use crate::document::opening::OPENING;
use crate::document::requests::{DocumentShown, OpenRequest};
use crate::document::scene::Run;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::requests::{PlaybackRequest, ViewRequest};
use crate::playback::run_view::ShownRun;
use crate::sim::{Identity, Roster, Simulation};
use crate::text::Phrase;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::dialogs::OpenDialog;
use crate::ui::gallery::page::TurnPage;
use crate::ui::home::Home;
use crate::ui::screen::Screen;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::ui::world::viewport::Viewport;
use crate::worlds::ants::highlights;
use crate::worlds::ants::places::TOURNAMENT;
use crate::worlds::ants::rules::ANT_WORLD;
use crate::worlds::ants::rules::seating::Player;
use crate::worlds::ants::tournament::folder::read_game;
use crate::worlds::ants::tournament::kept_trials::KeptTrials;
use bevy::prelude::*;
use egui::{Align2, Area, Order, Ui, vec2};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Watch>()
        .add_message::<WatchTrial>()
        .add_message::<GameLoaded>()
        .add_world_panel(&ANT_WORLD, Slot::Overlay, way_back)
        .add_systems(
            HandleRequests,
            (load_game, load_trial, open_game)
                .chain()
                .in_set(RequestSystems::Commands),
        );
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Viewing {
    Projector,
    Highlights,
    /// With the bot's messages, at the end.
    AtFault,
    /// Likewise, in the first round.
    FirstAnt,
}

/// The game with this number.
#[derive(Message)]
pub(super) struct Watch(pub u64, pub Viewing);

#[derive(Message)]
pub(super) struct WatchTrial(pub Player);

#[derive(Message)]
pub(super) struct GameLoaded(pub Box<Run>, pub Viewing);

fn load_game(
    mut requests: MessageReader<Watch>,
    state: Res<TournamentPage>,
    catalog: Res<Catalog>,
    mut commands: Commands,
) {
    if let Some(&Watch(number, viewing)) = requests.read().last()
        && let Some(saved) = &state.tournament
        && let Some(game) = saved.results.game(number)
    {
        let file = saved.run_file(game);
        let catalog = catalog.clone();
        commands.spawn(BackgroundJob::start(
            OPENING,
            ResultWorth::Disposable,
            move |control| {
                let mut run = read_game(&file, &catalog)?;
                if viewing == Viewing::Highlights {
                    run = highlights::film_of(&run, control)?;
                }
                Ok(GameLoaded(Box::new(run), viewing))
            },
        ));
    }
}

fn load_trial(
    mut requests: MessageReader<WatchTrial>,
    state: Res<TournamentPage>,
    home: Res<Home>,
    catalog: Res<Catalog>,
    mut commands: Commands,
) {
    if let Some(WatchTrial(player)) = requests.read().last()
        && let Some(trial) = state.trials.iter().find(|trial| trial.player == *player)
    {
        let viewing = match trial.fault {
            Some(_) => Viewing::AtFault,
            None => Viewing::FirstAnt,
        };
        let (run, catalog) = (trial.run.clone(), catalog.clone());
        let file = KeptTrials::of(&home).game_of(player);
        let task = BackgroundJob::start(OPENING, ResultWorth::Disposable, move |_| {
            let run = run.map_or_else(|| read_game(&file, &catalog), Ok)?;
            Ok(GameLoaded(Box::new(run), viewing))
        });
        commands.spawn(task);
    }
}

fn open_game(
    mut loaded: ResMut<Messages<GameLoaded>>,
    mut switches: MessageReader<DocumentShown>,
    shown: Single<(&Document, &Simulation), With<Shown>>,
    screen: Res<State<Screen>>,
    mut opening: Local<Option<(Viewing, u64)>>,
    mut commands: Commands,
) {
    let (document, simulation) = *shown;
    if switches.read().count() > 0 {
        match opening.take().filter(|_| document.is_apart) {
            Some((Viewing::Projector, _)) if *screen != Screen::Presenting => {
                _ = commands.write_message(UiCommand::Present)
            }
            Some((Viewing::FirstAnt, _)) => {
                let world = simulation.world();
                let ant = world
                    .resource::<Roster>()
                    .tagged(0)
                    .next()
                    .and_then(|ant| world.get::<Identity>(ant));
                commands.write_message(PlaybackRequest::GoTo(1));
                commands.write_message(ViewRequest::Select(ant.copied()));
            }
            Some((Viewing::AtFault, last_tick)) => {
                _ = commands.write_message(PlaybackRequest::GoTo(last_tick))
            }
            Some((Viewing::Highlights, _)) => _ = commands.write_message(highlights::advice()),
            _ => {}
        }
    }
    if let Some(GameLoaded(run, viewing)) = loaded.drain().last() {
        *opening = Some((viewing, run.log.end.tick));
        commands.write_message(OpenRequest::Apart(run));
    }
}

fn way_back(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    shown: Single<&Document, With<Shown>>,
    run: ShownRun,
    screen: Res<State<Screen>>,
    dialog: Res<OpenDialog>,
    viewport: Res<Viewport>,
) {
    let is_game = shown.is_apart && run.simulation.log().start.spec.task.is_none();
    let is_wanted = is_game && *screen != Screen::Gallery && dialog.0.is_none();
    let Some(projection) = viewport.projection.filter(|_| is_wanted) else {
        return;
    };
    let corner = projection.room.left_bottom() + vec2(6.0, -6.0);
    let area = Area::new("way back".into())
        .order(Order::Middle)
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(corner);
    area.show(ui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let label = panel.say(Phrase("Back to the tournament", "Zurück zum Turnier"));
        let back = ui.button(panel.say(Phrase("‹ Tournament", "‹ Turnier")));
        if widgets::named(back, label).tip(label).clicked() {
            panel.send(TurnPage(&TOURNAMENT));
            panel.send(UiCommand::Gallery);
        }
    });
}
