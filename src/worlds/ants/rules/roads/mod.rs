//! The built-in bot whose ants know no map. They find food, and their way home, by scent alone.
//!
//! An ant lays the scent of the place that it has left, ever more faintly, and follows the other.
//! Roads come about because more ants take the way that smells stronger.

mod heading;
mod lookout;
mod scents;

pub(super) use lookout::{Landmarks, Lookout};
pub(crate) use scents::Scent;

use super::colonies::Colonies;
use super::map::Sight;
use super::tactics::{AntTurn, BotSettings, is_among};
use crate::sim::{Cell, LOOK_AHEAD, Saved, SimRng, Step};
use bevy::prelude::*;
use heading::{Drift, Heading};
use rand::Rng;
use scents::{Feelers, Scents};

/// Scent spreads and fades once in so many rounds.
const WEATHER_EVERY: u32 = 8;
/// What an ant lays on its first cell, in 256ths. About five such drops are all that a cell holds.
const FIRST_DROP: u32 = 12_000 << 8;
/// Each drop is weaker than the last by one part in so many.
const WEAKENING: u32 = 20;
/// In 64ths of a turn: from straight ahead to a feeler, and how far an ant turns toward one.
const FEELER_ANGLE: i8 = 8;
const TURN: i8 = 6;
/// The turns that an ant tries at water, to one side first.
const DODGES: [i8; 16] = [
    0, 4, -4, 8, -8, 12, -12, 16, -16, 20, -20, 24, -24, 28, -28, 32,
];
/// If more ants than this fall in a row, those after them lose their memory.
const MOST_FALLEN: usize = 1024;

/// An ant that painted water has pushed this far aside is still known.
const PUSHED_ASIDE: i32 = 4;

/// One for each colony.
#[derive(Resource, Clone, Default, Hash)]
pub(crate) struct RoadMemories(pub Vec<RoadMemory>);

impl Saved for RoadMemories {
    fn heap_bytes(&self) -> usize {
        let bytes = |memory: &RoadMemory| memory.scents.bytes() + size_of_val(&memory.walkers[..]);
        self.0.iter().map(bytes).sum()
    }
}

pub(super) fn forget_roads(colonies: Res<Colonies>, mut memories: ResMut<RoadMemories>) {
    memories.0 = vec![default(); colonies.all.len()];
}

/// Empty while another bot plays the colony.
#[derive(Clone, Default, Hash)]
pub(crate) struct RoadMemory {
    scents: Scents,
    /// In the order of the ants' turns.
    walkers: Vec<Walker>,
    round: u32,
}

/// What the bot remembers of one ant.
#[derive(Clone, Copy, Default, Hash)]
struct Walker {
    /// Where its latest step has led. Bots are told no names, so they know an ant by that.
    cell: Cell,
    next_drop: u32,
    heading: Heading,
    drift: Drift,
    had_food: bool,
}

impl RoadMemory {
    pub fn scent(&self, cell: Cell, scent: Scent) -> u16 {
        self.scents.at(cell, scent)
    }

    pub fn is_in_use(&self) -> bool {
        self.round > 0
    }

    pub(super) fn steer(
        &mut self,
        ants: &mut [AntTurn],
        lookout: Lookout,
        settings: BotSettings,
        rng: &mut SimRng,
    ) {
        self.scents.cover(lookout.occupancy.size());
        if self.round.is_multiple_of(WEATHER_EVERY) {
            self.scents.weather(settings.evaporation, settings.spread);
        }
        self.round = self.round.wrapping_add(1);
        self.recognise(ants, rng);
        let feelers = self.scents.feelers(lookout.range + 1);
        for (number, ant) in ants.iter_mut().enumerate() {
            if let Some(coming) = self.walkers.get(number + LOOK_AHEAD) {
                self.scents
                    .expect(coming.cell, &feelers, coming.feeler_headings());
                lookout.occupancy.expect(coming.cell);
            }
            let walker = &mut self.walkers[number];
            let is_near_landmark = lookout.may_see_landmark(ant.cell);
            let is_home = is_near_landmark && lookout.shows(ant.cell, Sight::Home);
            walker.lay_scent(ant.has_food, is_home, &mut self.scents);

            let wanted = if ant.has_food {
                Sight::Home
            } else {
                Sight::Food
            };
            let direct = is_near_landmark.then(|| lookout.toward(ant.cell, wanted));
            ant.step = direct.flatten().unwrap_or_else(|| {
                let lot = rng.next_u32();
                if ant.has_food || !is_among(number, settings.scouts) {
                    walker.follow_scent(&self.scents, &feelers, lot as u16);
                }
                walker.walk(lookout, (lot >> 16) as u16)
            });
            walker.cell = ant.cell + ant.step;
        }
    }

    /// Gives each ant its walker. Ants keep their order, but some may have fallen or come.
    fn recognise(&mut self, ants: &[AntTurn], rng: &mut SimRng) {
        let pairs = self.walkers.iter().zip(ants);
        let same = pairs
            .take_while(|(walker, ant)| walker.cell == ant.cell)
            .count();
        let others = self.walkers.split_off(same);
        let mut others = &others[..];
        for (number, ant) in ants.iter().enumerate().skip(same) {
            let is_pushed = others.len() == ants.len() - number
                && others[0].cell.distance(ant.cell) <= PUSHED_ASIDE;
            let mut near = others.iter().take(MOST_FALLEN);
            let is_own = |walker: &Walker| is_pushed || walker.cell == ant.cell;
            self.walkers.push(match near.position(is_own) {
                Some(place) => {
                    let walker = others[place];
                    others = &others[place + 1..];
                    Walker {
                        cell: ant.cell,
                        ..walker
                    }
                }
                None => Walker {
                    cell: ant.cell,
                    heading: Heading::of(rng.next_u32()),
                    had_food: ant.has_food,
                    ..default()
                },
            });
        }
    }
}

impl Walker {
    #[inline]
    fn feeler_headings(&self) -> [Heading; 3] {
        let ahead = self.heading;
        [
            ahead.turned(-FEELER_ANGLE),
            ahead,
            ahead.turned(FEELER_ANGLE),
        ]
    }

    /// It turns round when it has taken or delivered food.
    #[inline]
    fn lay_scent(&mut self, has_food: bool, is_home: bool, scents: &mut Scents) {
        if has_food != self.had_food {
            self.had_food = has_food;
            self.heading = self.heading.turned(Heading::ABOUT_TURN);
            self.next_drop = FIRST_DROP;
        } else if is_home && !has_food {
            self.next_drop = FIRST_DROP;
        }
        let scent = if has_food { Scent::Food } else { Scent::Home };
        scents.lay(self.cell, scent, (self.next_drop >> 8) as u16);
        self.next_drop -= self.next_drop / WEAKENING;
    }

    /// Each feeler's chance goes by the square of what it smells, as measured on real ants
    /// (Deneubourg et al. 1990).
    #[inline]
    fn follow_scent(&mut self, scents: &Scents, feelers: &Feelers, lot: u16) {
        let scent = if self.had_food {
            Scent::Home
        } else {
            Scent::Food
        };
        let pull = |heading| u64::from(scents.smell(self.cell, scent, feelers, heading)).pow(2);
        let [left, ahead, right] = self.feeler_headings();
        let [left, ahead, right] = [pull(left), pull(ahead), pull(right)];
        let drawn = ((left + ahead + right) * u64::from(lot)) >> u16::BITS;
        let side = i8::from(drawn < left + right) - 2 * i8::from(drawn < left);
        self.heading = self.heading.turned(TURN * side);
    }

    /// It sways a little, and bounces off water.
    #[inline]
    fn walk(&mut self, lookout: Lookout, lot: u16) -> Step {
        let sway = ((lot >> 1) % 3) as i8 - 1;
        let side = if lot & 1 == 0 { 1 } else { -1 };
        let heading = self.heading.turned(sway);
        for dodge in DODGES {
            let (step, drift) = heading.turned(side * dodge).step(self.drift);
            if lookout.is_dry(self.cell, step) {
                self.heading = heading.turned(2 * side * dodge);
                self.drift = drift;
                return step;
            }
        }
        Step::STAY
    }
}
