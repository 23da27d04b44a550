//! The games that have been played, and the standings that follow from them.

use super::plan::LeagueSchedule;
use crate::study::estimate::{Estimate, wilson};
use crate::text::Text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Game {
    pub number: u64,
    pub seed: u64,
    /// For each seat: the entrant, its score, and why it was put out.
    pub seats: Vec<usize>,
    pub scores: Vec<u64>,
    pub faults: Vec<Option<Text>>,
    /// An entrant. `None` in a draw.
    pub winner: Option<usize>,
}

impl Game {
    pub fn seat_of(&self, entrant: usize) -> Option<usize> {
        self.seats.iter().position(|seated| *seated == entrant)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Results {
    pub plan: LeagueSchedule,
    games: BTreeMap<u64, Game>,
}

/// An entrant's results in the league.
#[derive(Serialize)]
pub(super) struct Standing {
    pub number: usize,
    pub games: usize,
    pub wins: usize,
    pub win_rate: f64,
    /// Wilson's 95% interval.
    pub win_interval: [f64; 2],
    pub score: Estimate,
    pub put_out: usize,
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

impl Results {
    pub fn new(plan: LeagueSchedule) -> Self {
        Self {
            plan,
            games: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, game: Game) {
        self.games.insert(game.number, game);
    }

    /// Of the league and the final.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// Whether a game from a file is one of this plan's.
    pub fn fits(&self, game: &Game) -> bool {
        let has_its_seats = match self.plan.league.get(game.number as usize) {
            Some(seats) => *seats == game.seats,
            None => {
                game.seats.len() == 2
                    && game
                        .seats
                        .iter()
                        .all(|entrant| *entrant < self.plan.entrants.len())
            }
        };
        has_its_seats
            && [game.scores.len(), game.faults.len()] == [game.seats.len(); 2]
            && game
                .winner
                .is_none_or(|winner| game.seats.contains(&winner))
    }

    pub fn game(&self, number: u64) -> Option<&Game> {
        self.games.get(&number)
    }

    pub fn league_games(&self) -> impl DoubleEndedIterator<Item = &Game> {
        self.games
            .range(..self.plan.league.len() as u64)
            .map(|(_, game)| game)
    }

    pub fn is_league_over(&self) -> bool {
        self.league_games().count() == self.plan.league.len()
    }

    pub fn name(&self, entrant: usize) -> &Text {
        &self.plan.entrants[entrant].name
    }

    /// The best first: by wins, and then by the mean score.
    pub fn standings(&self) -> Vec<Standing> {
        let mut played: Vec<Vec<(&Game, usize)>> = vec![Vec::new(); self.plan.entrants.len()];
        for game in self.league_games() {
            for (seat, entrant) in game.seats.iter().enumerate() {
                played[*entrant].push((game, seat));
            }
        }
        let standing = |(number, games): (usize, &Vec<(&Game, usize)>)| {
            let wins = games
                .iter()
                .filter(|(game, _)| game.winner == Some(number))
                .count();
            let scores: Vec<_> = games
                .iter()
                .map(|(game, seat)| game.scores[*seat] as f64)
                .collect();
            Standing {
                number,
                games: games.len(),
                wins,
                win_rate: wins as f64 / games.len().max(1) as f64,
                win_interval: wilson(wins, games.len()),
                score: Estimate::of(&scores),
                put_out: games
                    .iter()
                    .filter(|(game, seat)| game.faults[*seat].is_some())
                    .count(),
            }
        };
        let mut standings: Vec<_> = played.iter().enumerate().map(standing).collect();
        standings.sort_by(|a, b| {
            b.wins
                .cmp(&a.wins)
                .then(b.score.mean.total_cmp(&a.score.mean))
        });
        standings
    }

    /// The score of each of the league's seats, whoever sat there.
    pub fn seat_scores(&self) -> Vec<Estimate> {
        let scores = |seat: usize| {
            self.league_games()
                .map(|game| game.scores[seat] as f64)
                .collect::<Vec<_>>()
        };
        (0..self.plan.seats())
            .map(|seat| Estimate::of(&scores(seat)))
            .collect()
    }

    /// Why it was last put out of a league game.
    pub fn latest_fault(&self, entrant: usize) -> Option<&Text> {
        self.league_games()
            .rev()
            .find_map(|game| game.faults[game.seat_of(entrant)?].as_ref())
    }
}
