//! Who takes part, and who meets whom in the league.

use super::schedule;
use crate::code::outside::MAX_NAME_LETTERS;
use crate::text::{Text, text};
use crate::worlds::ants::rules::params::MAX_COLONIES;
use crate::worlds::ants::rules::seating::Player;
use serde::{Deserialize, Serialize};

pub(super) const MAX_GAMES: u64 = 100_000;
pub(super) const MAX_ENTRANTS: usize = 200;
pub(super) const FINALISTS: [usize; 4] = [2, 4, 8, 16];
pub(super) const BEST_OF: [u64; 3] = [1, 3, 5];

/// A bot as the results know it, with no way to start it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entrant {
    /// No other entrant has the same.
    pub key: String,
    pub name: Text,
}

impl Entrant {
    /// The second bot of a name gets a number.
    pub fn all(players: &[Player]) -> Vec<Self> {
        let mut entrants: Vec<Self> = Vec::new();
        for player in players {
            let key = player.own_name().unwrap_or(player.typed());
            let mut entrant = Self {
                key: key.into(),
                name: player.name(),
            };
            let mut number = 1;
            while entrants.iter().any(|other| other.key == entrant.key) {
                number += 1;
                entrant = Self::numbered(key, &player.name(), number);
            }
            entrants.push(entrant);
        }
        entrants
    }

    fn numbered(key: &str, name: &Text, number: usize) -> Self {
        let with_number = |name: &str| {
            format!(
                "{} {number}",
                name.chars().take(MAX_NAME_LETTERS - 4).collect::<String>()
            )
        };
        Self {
            key: with_number(key),
            name: Text {
                en: with_number(&name.en),
                de: with_number(&name.de),
            },
        }
    }
}

/// So that a game's scoreboard tells them apart, as the standings do.
pub(super) fn with_own_names(players: &[Player]) -> Vec<Player> {
    let mut players = players.to_vec();
    for (entrant, player) in Entrant::all(&players).into_iter().zip(&mut players) {
        player.rename(entrant.key);
    }
    players
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Knockout {
    pub finalists: usize,
    /// The most games of a match.
    pub best_of: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LeagueSchedule {
    pub entrants: Vec<Entrant>,
    /// For each game, the entrant on each seat.
    pub league: Vec<Vec<usize>>,
    pub knockout: Option<Knockout>,
}

/// A game that is to be played.
#[derive(Clone)]
pub(super) struct Fixture {
    /// Added to the scene's seed. The knockout's come after the league's.
    pub number: u64,
    pub seats: Vec<usize>,
    pub title: Text,
}

impl LeagueSchedule {
    /// With more bots than seats, it takes as many more games as let all play equally often.
    pub fn new(
        players: &[Player],
        seats: usize,
        games: u64,
        knockout: Option<Knockout>,
    ) -> Result<Self, Text> {
        let seats = seats.min(players.len());
        check_size(players.len(), seats, games)?;
        let plan = Self {
            entrants: Entrant::all(players),
            league: schedule::league(players.len(), seats, games as usize),
            knockout,
        };
        plan.check_knockout().map(|()| plan)
    }

    /// For one that has come from a file.
    pub fn check(&self) -> Result<(), Text> {
        check_size(
            self.entrants.len(),
            self.seats(),
            (self.league.len() as u64).min(MAX_GAMES),
        )?;
        let is_sound = |game: &Vec<usize>| {
            game.len() == self.seats() && game.iter().all(|entrant| *entrant < self.entrants.len())
        };
        if !self.league.iter().all(is_sound) {
            return Err(text!(
                "its games do not fit its bots",
                "die Spiele passen nicht zu den Bots"
            ));
        }
        self.check_knockout()
    }

    fn check_knockout(&self) -> Result<(), Text> {
        let count = self.entrants.len();
        match self.knockout {
            Some(Knockout { finalists, .. })
                if !FINALISTS.contains(&finalists) || finalists > count =>
            {
                Err(text!(
                    "a final takes 2, 4, 8 or 16 of the {count} bots, not {finalists}",
                    "ein Finale braucht 2, 4, 8 oder 16 der {count} Bots, nicht {finalists}"
                ))
            }
            Some(Knockout { best_of, .. }) if !BEST_OF.contains(&best_of) => Err(text!(
                "a match is the best of 1, 3 or 5 games, not {best_of}",
                "ein Duell geht über 1, 3 oder 5 Spiele, nicht {best_of}"
            )),
            _ => Ok(()),
        }
    }

    pub fn seats(&self) -> usize {
        self.league.first().map_or(0, Vec::len)
    }

    pub fn league_fixtures(&self) -> impl Iterator<Item = Fixture> {
        self.league.iter().zip(0..).map(|(seats, number)| Fixture {
            number,
            seats: seats.clone(),
            title: text!("League, game {}", "Liga, Spiel {}", number + 1),
        })
    }

    /// For each entrant, the one of the listed players that has its name.
    pub fn cast(&self, listed: &[Player]) -> Result<Vec<Player>, Text> {
        let listed = with_own_names(listed);
        let known = Entrant::all(&listed);
        let player = |entrant: &Entrant| {
            let found = known
                .iter()
                .position(|other| other.key == entrant.key)
                .ok_or_else(|| {
                    text!(
                        "Enter a bot of this name first",
                        "Melde zuerst einen Bot dieses Namens an"
                    )
                    .join(": ", entrant.name.clone())
                })?;
            Ok(listed[found].clone())
        };
        self.entrants.iter().map(player).collect()
    }
}

fn check_size(entrants: usize, seats: usize, games: u64) -> Result<(), Text> {
    if entrants < 2 || !(1..=MAX_GAMES).contains(&games) {
        return Err(text!(
            "a tournament takes at least two bots, and 1 to {MAX_GAMES} games",
            "ein Turnier braucht mindestens zwei Bots und 1 bis {MAX_GAMES} Spiele"
        ));
    }
    if entrants > MAX_ENTRANTS {
        return Err(too_many_bots());
    }
    if !(2..=MAX_COLONIES).contains(&seats) {
        return Err(text!(
            "a game has 2 to {MAX_COLONIES} seats, not {seats}",
            "ein Spiel hat 2 bis {MAX_COLONIES} Plätze, nicht {seats}"
        ));
    }
    Ok(())
}

pub(super) fn too_many_bots() -> Text {
    text!(
        "a tournament takes at most {MAX_ENTRANTS} bots",
        "ein Turnier fasst höchstens {MAX_ENTRANTS} Bots"
    )
}
