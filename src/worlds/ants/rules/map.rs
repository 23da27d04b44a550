//! The map operations of the exercise. The window's tools and the library go through them.

use super::params::color;
use super::pieces::{ANT, FOOD, HILL, MAX_FOOD};
use crate::sim::editing::place;
use crate::sim::{Amount, Cell, Identity, Layer, Occupancy, Occupant, Piece, despawn, relocate};
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use serde::Serialize;
use std::borrow::Cow;

/// What an ant sees on a cell, or finds where it steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sight {
    /// Water, or anything outside the map.
    Water,
    /// The ant's own hill.
    Home,
    /// Another colony's hill.
    Hill,
    /// An ant of its own colony.
    Friend,
    /// An ant of another colony.
    Foe,
    /// Food, in an amount that the ant is not told.
    Food,
    /// Bare ground.
    Empty,
}

impl Sight {
    /// The word that bots get.
    pub fn as_str(self) -> &'static str {
        ["water", "home", "hill", "friend", "foe", "food", "empty"][self as usize]
    }
}

/// A bit for each colony.
pub(super) type ColonySet = u16;

fn colonies_on(occupancy: &Occupancy, cell: Cell) -> ColonySet {
    occupancy
        .stack(cell)
        .fold(0, |set, ant| set | 1 << ant.identity.tag)
}

/// The first state that applies. `ants` are the colonies on the cell.
#[inline]
pub(super) fn sight(occupancy: &Occupancy, cell: Cell, colony: u32, ants: ColonySet) -> Sight {
    if !occupancy.size().contains(cell) {
        return Sight::Water;
    }
    let has_ground = occupancy.has(Layer::Ground, cell);
    if has_ground && let Some(hill) = occupancy.find(&HILL, cell) {
        return if hill.identity.tag == colony {
            Sight::Home
        } else {
            Sight::Hill
        };
    }
    // From the last state to the first, without branches: on a crowded map none could be foreseen.
    let states = [
        (has_ground, Sight::Food),
        (ants != 0, Sight::Foe),
        (ants >> colony & 1 == 1, Sight::Friend),
        (occupancy.has(Layer::Terrain, cell), Sight::Water),
    ];
    states
        .into_iter()
        .fold(Sight::Empty, |so_far, (applies, state)| {
            std::hint::select_unpredictable(applies, state, so_far)
        })
}

pub(crate) fn show_area(world: &World, centre: Cell, colony: u32, range: i32) -> Vec<Sight> {
    let occupancy = world.resource::<Occupancy>();
    centre
        .around(range)
        .map(|cell| sight(occupancy, cell, colony, colonies_on(occupancy, cell)))
        .collect()
}

pub(crate) fn show_map(world: &World) -> Vec<Vec<Cow<'static, str>>> {
    let occupancy = world.resource::<Occupancy>();
    let word = |cell: Cell| match occupancy
        .find(&HILL, cell)
        .or_else(|| occupancy.top_down(cell).next())
    {
        Some(Occupant {
            identity: Identity { kind, tag, .. },
            ..
        }) if *kind == HILL || *kind == ANT => format!("{} {}", kind.name, color(tag).0).into(),
        Some(other) => other.identity.kind.name.into(),
        None => "empty".into(),
    };
    let size = occupancy.size();
    (0..size.height)
        .map(|y| (0..size.width).map(|x| word(Cell::new(x, y))).collect())
        .collect()
}

pub(crate) fn add_ant(world: &mut World, cell: Cell, colony: u32) -> Result<(), Text> {
    place(world, Piece::tagged(&ANT, cell, colony))
}

pub(crate) fn remove_ant(world: &mut World, cell: Cell, colony: u32) -> Result<(), Text> {
    let ants = world
        .resource::<Occupancy>()
        .stack(cell)
        .filter(|ant| ant.identity.tag == colony);
    let Phrase(english, german) = color(colony);
    let absent = || Text {
        en: format!("There is no {english} ant on {cell}."),
        de: format!("Auf {cell} ist keine Ameise von {german}."),
    };
    let ant = ants.min_by_key(|ant| ant.identity.id).ok_or_else(absent)?;
    despawn(world, &[ant.entity]);
    Ok(())
}

/// What an ant finds where it steps. Other ants do not count.
pub(super) fn ground(occupancy: &Occupancy, cell: Cell, colony: u32) -> Sight {
    sight(occupancy, cell, colony, 0)
}

pub(crate) fn move_ant(world: &mut World, from: Cell, to: Cell) -> Result<Sight, Text> {
    let occupancy = world.resource::<Occupancy>();
    let ant = occupancy
        .eldest(from)
        .ok_or_else(|| text!("There is no ant on {from}.", "Auf {from} ist keine Ameise."))?;
    let found = ground(occupancy, to, ant.identity.tag);
    if found != Sight::Water {
        relocate(world, ant.entity, to);
    }
    Ok(found)
}

pub(super) fn food_on(world: &World, cell: Cell) -> u8 {
    let pile = world.resource::<Occupancy>().find(&FOOD, cell);
    pile.and_then(|pile| world.get::<Amount>(pile.entity))
        .map_or(0, |amount| amount.0)
}

pub(crate) fn change_food(world: &mut World, cell: Cell, change: i32) -> Result<(), Text> {
    let sum = i32::from(food_on(world, cell))
        .saturating_add(change)
        .clamp(0, MAX_FOOD.into());
    let amount = if change == 0 { 0 } else { sum as u8 };
    let occupancy = world.resource::<Occupancy>();
    match (occupancy.find(&FOOD, cell), amount) {
        (Some(pile), 0) => despawn(world, &[pile.entity]),
        (Some(pile), _) => _ = world.entity_mut(pile.entity).insert(Amount(amount)),
        (None, 0) if occupancy.size().contains(cell) => {}
        (None, _) => place(
            world,
            Piece {
                amount,
                ..Piece::new(&FOOD, cell)
            },
        )?,
    }
    Ok(())
}
