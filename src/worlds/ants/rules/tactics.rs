//! The built-in bots that use a [`ColonyMap`]: the forager, the trail layer and the raider.

use super::colony_map::{ColonyMap, Destination};
use super::map::Sight;
use super::params::{BotKind, EVAPORATION, RAIDERS, SCOUTS, SPREAD};
use super::visibility::AntView;
use crate::sim::{Cell, Direction, Params, SimRng, Step};
use rand::RngExt;

/// Scent below this is not followed.
const FAINTEST_SCENT: u16 = 40;
/// Ants this near their hill turn on a foe that they see.
const GUARDED_WALK: u16 = 4;

/// What a bot is told of an ant beside its view, and the step that it chooses.
#[derive(Clone, Copy, Default)]
pub(super) struct AntTurn {
    pub cell: Cell,
    pub colony: u32,
    pub has_food: bool,
    pub step: Step,
}

/// The parameters of the built-in bots, in percent.
#[derive(Clone, Copy)]
pub(super) struct BotSettings {
    pub scouts: u32,
    pub raiders: u32,
    pub evaporation: u32,
    pub spread: u32,
}

impl BotSettings {
    pub fn of(params: &Params) -> Self {
        let [scouts, raiders, evaporation, spread] =
            [&SCOUTS, &RAIDERS, &EVAPORATION, &SPREAD].map(|param| params.number(param));
        Self {
            scouts,
            raiders,
            evaporation,
            spread,
        }
    }
}

impl BotKind {
    pub(super) fn destinations(self) -> &'static [Destination] {
        match self {
            Self::Random | Self::Roads | Self::Own => &[],
            Self::Trail => &[Destination::Home, Destination::Explore],
            Self::Forager => &[Destination::Home, Destination::Food, Destination::Explore],
            Self::Raider => &[
                Destination::Home,
                Destination::Food,
                Destination::Explore,
                Destination::Raid,
            ],
        }
    }
}

/// Picks `percent` of the ants, evenly over the colony.
pub(super) fn is_among(number: usize, percent: u32) -> bool {
    (number + 1) * percent as usize / 100 > number * percent as usize / 100
}

/// A step toward the nearest `wanted` within `reach`.
#[inline]
fn toward(ant: &AntView, wanted: Sight, reach: i32) -> Option<Step> {
    let is_in_sight = if reach == 1 {
        ant.ways_to(wanted) != 0
    } else {
        ant.rows().flatten().any(|sight| *sight == wanted)
    };
    is_in_sight.then(|| nearest(ant, wanted, reach))?
}

fn nearest(ant: &AntView, wanted: Sight, reach: i32) -> Option<Step> {
    let seen = ant.cell.around(ant.range).zip(ant.rows().flatten());
    let found = seen.filter(|(cell, sight)| **sight == wanted && cell.distance(ant.cell) <= reach);
    let ways = found.filter_map(|(cell, _)| {
        Some((
            cell.distance(ant.cell),
            ant.cell.step_toward(cell).direction()?,
        ))
    });
    ways.filter(|(_, way)| ant.beside(*way) != Sight::Water)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, way)| way.step())
}

/// The strongest scent that leads away from home.
fn along_scent(colony_map: &ColonyMap, ant: &AntView) -> Option<Step> {
    let from_home = |step: Step| colony_map.walk(ant.cell + step, Destination::Home);
    let dry = Direction::ALL
        .into_iter()
        .filter(|way| ant.beside(*way) != Sight::Water)
        .map(Direction::step);
    dry.filter(|step| from_home(*step) > from_home(Step::STAY))
        .max_by_key(|step| colony_map.scent(ant.cell + *step))
        .filter(|step| colony_map.scent(ant.cell + *step) >= FAINTEST_SCENT)
}

#[inline]
pub(super) fn steer(
    kind: BotKind,
    settings: BotSettings,
    colony_map: &mut ColonyMap,
    number: usize,
    ant: &AntView,
    rng: &mut SimRng,
) -> Step {
    if kind == BotKind::Trail && ant.has_food {
        colony_map.lay_scent(ant.cell);
    }
    // A forager's ant that looks for nothing in particular still takes the food that it sees.
    let is_scout = is_among(number, settings.scouts)
        && colony_map.walk(ant.cell, Destination::Food) > ant.range as u16;
    let is_guard =
        kind == BotKind::Raider && colony_map.walk(ant.cell, Destination::Home) <= GUARDED_WALK;
    let (at_once, destinations): (_, &[Destination]) = match kind {
        BotKind::Random | BotKind::Roads | BotKind::Own => (None, &[]),
        _ if ant.has_food => (
            toward(ant, Sight::Home, 1),
            &[Destination::Home, Destination::Explore],
        ),
        BotKind::Trail => {
            let scent = along_scent(colony_map, ant).filter(|_| !is_among(number, settings.scouts));
            (
                toward(ant, Sight::Food, ant.range).or(scent),
                &[Destination::Explore],
            )
        }
        _ if is_guard && let Some(attack) = toward(ant, Sight::Foe, ant.range) => {
            (Some(attack), &[])
        }
        BotKind::Raider if is_among(number + 1, settings.raiders) => (
            toward(ant, Sight::Food, 1),
            &[Destination::Raid, Destination::Explore],
        ),
        _ if is_scout => (
            toward(ant, Sight::Food, 1),
            &[Destination::Explore, Destination::Food],
        ),
        _ => (
            toward(ant, Sight::Food, 1),
            &[Destination::Food, Destination::Explore],
        ),
    };
    // Explorers stray now and then, or those that start together would never part.
    let step = |destination: &Destination| {
        colony_map
            .step_on(*destination, ant, rng)
            .filter(|_| *destination != Destination::Explore || !rng.random_ratio(1, 6))
    };
    at_once
        .or_else(|| destinations.iter().find_map(step))
        .unwrap_or_else(|| ant.random_step(rng))
}
