//! What edits do to food, water and hills.

use super::map;
use super::pieces::{FOOD, FOOD_PER_STROKE, HILL, WATER};
use crate::sim::editing::place;
use crate::sim::{Cell, EditAppExt, EditResult, Layer, Occupancy, Occupant, Piece, relocate};
use crate::text::text;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.on_paint(&FOOD, add_food)
        .on_paint(&WATER, flood)
        .on_erase(&HILL, keep_hill);
}

/// Exclusive, because it is the exercise's own operation on the map.
fn add_food(In(pile): In<Piece>, world: &mut World) -> EditResult {
    map::change_food(world, pile.cell, FOOD_PER_STROKE.into())
}

/// Ants step aside, or a stroke could never cut a busy road. Exclusive, as every spawning edit is.
fn flood(In(water): In<Piece>, world: &mut World) -> EditResult {
    let occupancy = world.resource::<Occupancy>();
    let refuge = water
        .cell
        .neighbours()
        .find(|near| occupancy.is_walkable(*near));
    if let Some(refuge) = refuge.filter(|_| !occupancy.has(Layer::Ground, water.cell)) {
        let ants: Vec<_> = occupancy.stack(water.cell).collect();
        for ant in ants {
            relocate(world, ant.entity, refuge);
        }
    }
    place(world, water)
}

fn keep_hill(_: In<(Occupant, Cell)>) -> EditResult {
    Err(text!(
        "A hill cannot be erased.",
        "Ein Hügel lässt sich nicht wegradieren."
    ))
}
