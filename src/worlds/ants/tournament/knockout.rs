//! The bracket. It follows from the league's standings and the games since, and has no state of its own.

use super::plan::{Fixture, Knockout};
use super::results::{Game, Results};
use crate::text::{Phrase, Text, text};
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Round {
    /// With so many bots left.
    Last(usize),
    ThirdPlace,
}

impl Round {
    pub const FINAL: Self = Self::Last(2);

    /// In English it is also the value in JSON.
    pub fn label(self) -> Phrase {
        match self {
            Self::Last(2) => Phrase("Final", "Finale"),
            Self::Last(4) => Phrase("Semi-final", "Halbfinale"),
            Self::Last(8) => Phrase("Quarter-final", "Viertelfinale"),
            Self::Last(_) => Phrase("Round of 16", "Achtelfinale"),
            Self::ThirdPlace => Phrase("Third place", "Spiel um Platz 3"),
        }
    }
}

pub(super) struct Match<'a> {
    pub round: Round,
    /// `None` while the match before is open.
    pub sides: [Option<usize>; 2],
    pub games: Vec<&'a Game>,
    pub winner: Option<usize>,
    first_number: u64,
}

impl Match<'_> {
    pub fn wins(&self, entrant: usize) -> u64 {
        self.games
            .iter()
            .filter(|game| game.winner == Some(entrant))
            .count() as u64
    }

    fn score(&self, entrant: usize) -> u64 {
        let scores = self
            .games
            .iter()
            .filter_map(|game| Some(game.scores[game.seat_of(entrant)?]));
        scores.fold(0, u64::saturating_add)
    }

    fn loser(&self) -> Option<usize> {
        let winner = self.winner?;
        self.sides
            .into_iter()
            .flatten()
            .find(|side| *side != winner)
    }

    /// The two change seats from game to game.
    pub fn next_fixture(&self) -> Option<Fixture> {
        let mut seats = vec![self.sides[0]?, self.sides[1]?];
        let played = self.games.len();
        seats.rotate_left(played % 2);
        let mut title =
            Text::from(self.round.label()).join(", ", text!("game {}", "Spiel {}", played + 1));
        if played > 0 {
            title = title.join(
                " ",
                Text::same(format!(
                    "({} : {})",
                    self.wins(seats[0]),
                    self.wins(seats[1])
                )),
            );
        }
        self.winner.is_none().then_some(Fixture {
            number: self.first_number + played as u64,
            seats,
            title,
        })
    }
}

/// Empty without a knockout. Nobody is in it until the league is over.
pub(super) struct Bracket<'a> {
    /// In the order of play.
    pub matches: Vec<Match<'a>>,
    /// The entrants, the league's best first.
    pub league_order: Vec<usize>,
    results: &'a Results,
}

/// Places in the league from top to bottom, such that the best meet last.
fn seeding(finalists: usize) -> Vec<usize> {
    let mut places = vec![0];
    while places.len() < finalists {
        let last = 2 * places.len() - 1;
        places = places
            .iter()
            .flat_map(|place| [*place, last - place])
            .collect();
    }
    places
}

impl<'a> Bracket<'a> {
    pub fn of(results: &'a Results) -> Self {
        let league_order = results
            .standings()
            .iter()
            .map(|standing| standing.number)
            .collect();
        let mut bracket = Self {
            matches: Vec::new(),
            league_order,
            results,
        };
        let Some(Knockout { finalists, best_of }) = results.plan.knockout else {
            return bracket;
        };
        let is_seeded = results.is_league_over();
        let mut left: Vec<_> = seeding(finalists)
            .iter()
            .map(|place| is_seeded.then(|| bracket.league_order[*place]))
            .collect();
        while left.len() > 1 {
            if let ([.., one, other], 2) = (&bracket.matches[..], left.len()) {
                bracket.add(Round::ThirdPlace, [one.loser(), other.loser()], best_of);
            }
            let round = Round::Last(left.len());
            left = left
                .chunks(2)
                .map(|pair| bracket.add(round, [pair[0], pair[1]], best_of))
                .collect();
        }
        bracket
    }

    /// Returns its winner. Level wins go by the total score, and then by the league.
    fn add(&mut self, round: Round, sides: [Option<usize>; 2], best_of: u64) -> Option<usize> {
        let first_number =
            self.results.plan.league.len() as u64 + self.matches.len() as u64 * best_of;
        let mut duel = Match {
            round,
            sides,
            games: Vec::new(),
            winner: None,
            first_number,
        };
        while let Some(fixture) = duel.next_fixture()
            && let Some(game) = self
                .results
                .game(fixture.number)
                .filter(|game| game.seats == fixture.seats)
        {
            duel.games.push(game);
            let rank = |side: &usize| {
                (
                    duel.wins(*side),
                    duel.score(*side),
                    Reverse(self.league_place(*side)),
                )
            };
            let leader = fixture.seats.into_iter().max_by_key(rank);
            duel.winner = leader.filter(|leader| {
                2 * duel.wins(*leader) > best_of || duel.games.len() as u64 == best_of
            });
        }
        let winner = duel.winner;
        self.matches.push(duel);
        winner
    }

    /// From 0.
    pub fn league_place(&self, entrant: usize) -> usize {
        self.league_order
            .iter()
            .position(|placed| *placed == entrant)
            .unwrap_or(0)
    }

    /// One for each match that can go on.
    pub fn next_fixtures(&self) -> Vec<Fixture> {
        self.matches
            .iter()
            .filter_map(Match::next_fixture)
            .collect()
    }

    pub fn is_over(&self) -> bool {
        self.results.is_league_over() && self.matches.iter().all(|duel| duel.winner.is_some())
    }

    /// All entrants, the champion first. Empty until all has been played.
    pub fn placing(&self) -> Vec<usize> {
        if !self.is_over() {
            return Vec::new();
        }
        let last_match = |entrant: &usize| {
            let duel = self
                .matches
                .iter()
                .rfind(|duel| duel.sides.contains(&Some(*entrant)))?;
            let bots_left = match duel.round {
                Round::Last(count) => count,
                Round::ThirdPlace => 3,
            };
            Some((Reverse(bots_left), duel.winner == Some(*entrant)))
        };
        let mut placing = self.league_order.clone();
        placing.sort_by_key(|entrant| Reverse(last_match(entrant)));
        placing
    }
}
