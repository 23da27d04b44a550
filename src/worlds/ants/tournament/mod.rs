//! A league on many seeds, and a knockout of its best.

mod command;
mod entering;
mod folder;
mod kept_trials;
mod knockout;
mod page;
mod plan;
mod results;
mod schedule;
pub mod settings;
pub mod table;

#[cfg(test)]
mod tests;
mod trial;

use super::rules::colonies::Colonies;
use super::rules::params::{BOTS, BotKind, COLONIES, SOURCES};
use super::rules::seating::Player;
use crate::document::scene::Run;
use crate::files::Failure;
use crate::jobs::JobControl;
use crate::sim::{BuiltWorld, ExternalBots, Seed, Value, WorldSpec};
use crate::study::batch::{play, run_batch, threads_for};
use crate::text::Text;
use bevy::prelude::*;
use knockout::Bracket;
use plan::Fixture;
use results::{Game, Results};
use std::sync::{Mutex, PoisonError};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((command::plugin, settings::plugin, page::plugin));
}

/// All that it takes to play a plan's games.
struct Arena {
    spec: WorldSpec,
    /// One for each of the plan's entrants.
    players: Vec<Player>,
    threads: usize,
}

/// Hears of each game as it ends.
trait OnGameEnd: FnMut(&Game, Run) -> Result<(), Failure> + Send {}

impl<F: FnMut(&Game, Run) -> Result<(), Failure> + Send> OnGameEnd for F {}

/// A saved scene holds the map that its seed has generated, while each game is to have its own.
fn without_generated_map(mut spec: WorldSpec) -> WorldSpec {
    let generated = WorldSpec {
        map: None,
        ..spec.clone()
    }
    .build();
    spec.map
        .take_if(|map| generated.is_ok_and(|generated| generated.layout == *map));
    spec
}

/// A colony for each of the players, in order.
fn seated<'a>(
    spec: &WorldSpec,
    players: impl ExactSizeIterator<Item = &'a Player>,
) -> Result<BuiltWorld, Text> {
    let mut spec = WorldSpec {
        external_bots: ExternalBots::default(),
        task: None,
        ..spec.clone()
    };
    for (source, bot) in SOURCES.iter().zip(&BOTS) {
        spec.params.store(source, source.default_value());
        if spec.params.choice::<BotKind>(bot) == BotKind::Own {
            spec.params.store(bot, bot.default_value());
        }
    }
    spec.set(COLONIES.key, &Value::Number(players.len() as i64))?;
    for (seat, player) in players.enumerate() {
        player.take_seat(&mut spec, seat)?;
    }
    spec.build()
}

impl Arena {
    /// `None` if it is cancelled.
    fn game(&self, fixture: &Fixture, control: &JobControl) -> Result<Option<(Game, Run)>, Text> {
        let seed = self.spec.seed.0.wrapping_add(fixture.number);
        let spec = WorldSpec {
            seed: Seed(seed),
            ..self.spec.clone()
        };
        let players = fixture.seats.iter().map(|entrant| &self.players[*entrant]);
        let Some(simulation) = play(seated(&spec, players)?, u64::MAX, control) else {
            return Ok(None);
        };
        let colonies = simulation.world().resource::<Colonies>();
        let faults = colonies
            .all
            .iter()
            .map(|colony| Some(colony.expulsion.as_ref()?.in_brief()));
        let game = Game {
            number: fixture.number,
            seed,
            seats: fixture.seats.clone(),
            scores: colonies.all.iter().map(|colony| colony.score).collect(),
            faults: faults.collect(),
            winner: colonies.leader().map(|seat| fixture.seats[seat as usize]),
        };
        let mut run = Run::new(simulation.log().clone());
        run.presentation.title = Some(fixture.title.clone());
        Ok(Some((game, run)))
    }

    fn play(
        &self,
        fixtures: &[Fixture],
        results: &mut Results,
        control: &JobControl,
        keep: &mut impl OnGameEnd,
    ) -> Result<(), Failure> {
        // Not in their order, or a slow game would keep all later ones from being saved.
        let ledger = Mutex::new((results, keep));
        let play = |number: u64| {
            if let Some((game, run)) = self.game(&fixtures[number as usize], control)? {
                let (results, keep) = &mut *ledger.lock().unwrap_or_else(PoisonError::into_inner);
                keep(&game, run)?;
                results.add(game);
            }
            Ok(())
        };
        let threads = threads_for(
            self.players.iter().filter_map(Player::outside),
            self.threads,
        );
        run_batch(
            0..fixtures.len() as u64,
            threads,
            control,
            play,
            |_, played| played,
        )
    }

    /// Those of its games that are not in the results yet.
    fn play_league(
        &self,
        results: &mut Results,
        control: &JobControl,
        keep: &mut impl OnGameEnd,
    ) -> Result<(), Failure> {
        let open = results
            .plan
            .league_fixtures()
            .filter(|fixture| results.game(fixture.number).is_none());
        self.play(&open.collect::<Vec<_>>(), results, control, keep)
    }

    fn play_knockout(
        &self,
        results: &mut Results,
        control: &JobControl,
        keep: &mut impl OnGameEnd,
    ) -> Result<(), Failure> {
        loop {
            let fixtures = Bracket::of(results).next_fixtures();
            if fixtures.is_empty() || control.is_cancelled() {
                return Ok(());
            }
            self.play(&fixtures, results, control, keep)?;
        }
    }
}
