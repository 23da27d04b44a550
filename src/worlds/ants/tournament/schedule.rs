//! A league in which all play equally often, and meet each other about equally often.

use crate::sim::{Seed, SimRng, Stream};
use rand::RngExt;
use rand::seq::SliceRandom;

/// Tries at evening out the meetings, for each game and for the whole league.
const SWAPS_A_GAME: usize = 3000;
const MAX_SWAPS: usize = 1_000_000;

/// The fewest games, from `wanted` on, whose seats can be shared out equally.
pub(super) fn even_games(entrants: usize, seats: usize, wanted: usize) -> usize {
    let is_even = |games: &usize| (games * seats).is_multiple_of(entrants);
    (wanted..).find(is_even).unwrap_or(wanted)
}

/// For each game, the entrant on each seat.
pub(super) fn league(entrants: usize, seats: usize, wanted: usize) -> Vec<Vec<usize>> {
    if seats == entrants {
        let moved_on = |game| (0..seats).map(|seat| (seat + game) % seats).collect();
        return (0..wanted).map(moved_on).collect();
    }
    let mut draw = Draw {
        games: Vec::new(),
        played: vec![0; entrants],
        meetings: vec![vec![0; entrants]; entrants],
        rng: Seed(0).rng(Stream::Placement, 0),
    };
    for _ in 0..even_games(entrants, seats, wanted) {
        draw.add_game(seats);
    }
    for _ in 0..(SWAPS_A_GAME * draw.games.len()).min(MAX_SWAPS) {
        draw.try_swap();
    }
    share_out_seats(&mut draw.games, entrants);
    draw.games
}

struct Draw {
    games: Vec<Vec<usize>>,
    played: Vec<usize>,
    meetings: Vec<Vec<i64>>,
    rng: SimRng,
}

impl Draw {
    /// Of those who have played least, the ones who have met least.
    fn add_game(&mut self, seats: usize) {
        let mut waiting: Vec<(usize, i64)> =
            (0..self.played.len()).map(|entrant| (entrant, 0)).collect();
        waiting.shuffle(&mut self.rng);
        let mut game = Vec::new();
        for _ in 0..seats {
            let next =
                (0..waiting.len()).min_by_key(|at| (self.played[waiting[*at].0], waiting[*at].1));
            let (entrant, _) = waiting.swap_remove(next.unwrap_or(0));
            for (other, met) in &mut waiting {
                *met += self.meetings[entrant][*other];
            }
            for &other in &game {
                self.count_meeting(entrant, other, 1);
            }
            self.played[entrant] += 1;
            game.push(entrant);
        }
        self.games.push(game);
    }

    /// Returns the change in the sum of the squares of all meetings, which is least when they are even.
    fn count_meeting(&mut self, one: usize, other: usize, change: i64) -> i64 {
        let before = self.meetings[one][other];
        self.meetings[one][other] += change;
        self.meetings[other][one] += change;
        (before + change).pow(2) - before.pow(2)
    }

    fn replace(&mut self, (game, seat): (usize, usize), entrant: usize) -> i64 {
        let leaving = std::mem::replace(&mut self.games[game][seat], entrant);
        let mut change = 0;
        for other_seat in (0..self.games[game].len()).filter(|other| *other != seat) {
            let other = self.games[game][other_seat];
            change +=
                self.count_meeting(leaving, other, -1) + self.count_meeting(entrant, other, 1);
        }
        change
    }

    /// Within one stretch of games, so that nobody is far behind while the league is under way.
    fn try_swap(&mut self) {
        let seats = self.games[0].len();
        let stretch = even_games(
            self.played.len(),
            seats,
            (3 * self.played.len()).div_ceil(seats),
        );
        let first = self.rng.random_range(0..self.games.len()) / stretch * stretch;
        let games = first..(first + stretch).min(self.games.len());
        let [here, there] = [(); 2].map(|()| {
            (
                self.rng.random_range(games.clone()),
                self.rng.random_range(0..seats),
            )
        });
        let [one, other] = [here, there].map(|(game, seat)| self.games[game][seat]);
        if self.games[here.0].contains(&other) || self.games[there.0].contains(&one) {
            return;
        }
        if self.replace(here, other) + self.replace(there, one) > 0 {
            self.replace(here, one);
            self.replace(there, other);
        }
    }
}

/// Turns each game so that its bots get the seats that they have had least.
fn share_out_seats(games: &mut [Vec<usize>], entrants: usize) {
    let seats = games[0].len();
    let mut sat = vec![vec![0; seats]; entrants];
    for game in games {
        let habit = |turn: &usize| {
            (0..seats)
                .map(|seat| sat[game[(seat + turn) % seats]][seat])
                .sum::<usize>()
        };
        let turn = (0..seats).min_by_key(habit).unwrap_or(0);
        game.rotate_left(turn);
        for (seat, entrant) in game.iter().enumerate() {
            sat[*entrant][seat] += 1;
        }
    }
}
