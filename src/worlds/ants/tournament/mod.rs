//! Ant games on many seeds, with the bots moving on one seat each game.

pub mod command;
pub mod panel;

use super::rules::colonies::Colonies;
use super::rules::params::COLONIES;
use super::rules::seating::seat_bot;
use crate::jobs::JobControl;
use crate::sim::{BuiltWorld, RunLog, Seed, Value, WorldSpec};
use crate::study::batch::{play, run_batch, threads_for};
use crate::study::estimate::{Estimate, wilson};
use crate::text::{Text, text};
use serde::Serialize;

pub(crate) const MAX_GAMES: u64 = 100_000;

pub(crate) struct Tournament {
    pub spec: WorldSpec,
    /// One a colony.
    pub bots: Vec<String>,
    pub games: u64,
}

#[derive(Serialize)]
pub(crate) struct TournamentGame {
    pub seed: u64,
    /// For each seat: the bot's number, its score, and why it was put out.
    pub seats: Vec<usize>,
    pub scores: Vec<u64>,
    pub faults: Vec<Option<String>>,
    /// The winning bot's number.
    pub winner: Option<usize>,
    #[serde(skip)]
    pub log: RunLog,
}

#[derive(Serialize)]
pub(crate) struct Standing {
    pub bot: String,
    pub number: usize,
    pub wins: usize,
    pub win_rate: f64,
    /// Wilson's 95% interval.
    pub win_interval: [f64; 2],
    pub score: Estimate,
    pub put_out: usize,
}

#[derive(Serialize)]
pub(crate) struct Results {
    /// The best first.
    pub standings: Vec<Standing>,
    /// The score of each seat, whoever sat there.
    pub seats: Vec<Estimate>,
    pub games: Vec<TournamentGame>,
}

impl Tournament {
    fn seating(&self, game: u64) -> Result<(BuiltWorld, Vec<usize>), Text> {
        let mut spec = WorldSpec {
            seed: Seed(self.spec.seed.0.wrapping_add(game)),
            ..self.spec.clone()
        };
        spec.set(COLONIES.key, &Value::Number(self.bots.len() as i64))?;
        let seats: Vec<usize> = (0..self.bots.len())
            .map(|seat| (seat + game as usize) % self.bots.len())
            .collect();
        for (seat, bot) in seats.iter().enumerate() {
            seat_bot(&mut spec, seat, &self.bots[*bot])?;
        }
        Ok((spec.build()?, seats))
    }

    fn game(&self, number: u64, control: &JobControl) -> Result<Option<TournamentGame>, Text> {
        let (start, seats) = self.seating(number)?;
        let Some(simulation) = play(start, u64::MAX, control) else {
            return Ok(None);
        };
        let world = simulation.world();
        let log = simulation.log().clone();
        let colonies = &world.resource::<Colonies>().all;
        Ok(Some(TournamentGame {
            seed: log.start.spec.seed.0,
            scores: colonies.iter().map(|colony| colony.score).collect(),
            faults: colonies
                .iter()
                .map(|colony| {
                    colony
                        .expulsion
                        .as_ref()
                        .map(|expulsion| expulsion.reason.en.clone())
                })
                .collect(),
            winner: world
                .resource::<Colonies>()
                .leader()
                .map(|seat| seats[seat as usize]),
            seats,
            log,
        }))
    }

    pub fn play(&self, threads: usize, control: &JobControl) -> Result<Results, Text> {
        if self.bots.len() < 2 || !(1..=MAX_GAMES).contains(&self.games) {
            return Err(text!(
                "a tournament takes at least two bots, and 1 to {MAX_GAMES} games",
                "ein Turnier braucht mindestens zwei Bots und 1 bis {MAX_GAMES} Spiele"
            ));
        }
        let threads = threads_for(self.bots.iter(), threads);
        let mut games = Vec::new();
        run_batch(
            0..self.games,
            threads,
            control,
            |number| self.game(number, control),
            |_, game| game.map(|game| games.extend(game)),
        )?;
        let standing = |(number, bot): (usize, &String)| {
            let played: Vec<_> = games
                .iter()
                .filter_map(|game| {
                    Some((
                        game,
                        game.seats.iter().position(|seated| *seated == number)?,
                    ))
                })
                .collect();
            let wins = games
                .iter()
                .filter(|game| game.winner == Some(number))
                .count();
            Standing {
                bot: bot.clone(),
                number,
                wins,
                win_rate: wins as f64 / games.len().max(1) as f64,
                win_interval: wilson(wins, games.len()),
                score: Estimate::of(
                    &played
                        .iter()
                        .map(|(game, seat)| game.scores[*seat] as f64)
                        .collect::<Vec<_>>(),
                ),
                put_out: played
                    .iter()
                    .filter(|(game, seat)| game.faults[*seat].is_some())
                    .count(),
            }
        };
        let mut standings: Vec<_> = self.bots.iter().enumerate().map(standing).collect();
        standings.sort_by(|a, b| {
            b.wins
                .cmp(&a.wins)
                .then(b.score.mean.total_cmp(&a.score.mean))
        });
        let seat = |seat: usize| {
            Estimate::of(
                &games
                    .iter()
                    .map(|game| game.scores[seat] as f64)
                    .collect::<Vec<_>>(),
            )
        };
        Ok(Results {
            standings,
            seats: (0..self.bots.len()).map(seat).collect(),
            games,
        })
    }
}

impl Standing {
    /// Wins with their interval, and the score with its margin.
    pub fn in_words(&self) -> [String; 2] {
        let [low, high] = self.win_interval.map(|share| (100.0 * share).round());
        [
            format!("{} ({low}–{high} %)", self.wins),
            format!("{:.1} ± {:.1}", self.score.mean, self.score.margin),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::worlds::ants::rules::ANT_WORLD;

    #[test]
    fn each_better_bot_beats_the_random_one_in_95_of_100_games() {
        for bot in ["forager", "trail", "raider"] {
            let tournament = Tournament {
                spec: WorldSpec::new(&ANT_WORLD),
                bots: vec![bot.into(), "random".into()],
                games: 100,
            };
            let results = tournament.play(2, &JobControl::default()).unwrap();
            assert!(
                results.standings[0].bot == bot && results.standings[0].wins >= 95,
                "{bot}: {}",
                results.standings[0].wins
            );
            assert_eq!(
                [&results.games[0].seats, &results.games[1].seats],
                [&[0, 1], &[1, 0]]
            );
        }
    }
}
