//! What edits do to food and hills.

use super::map;
use super::pieces::{FOOD, FOOD_PER_STROKE, HILL};
use crate::sim::{Cell, EditAppExt, EditResult, Occupant, Piece};
use crate::text::text;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.on_paint(&FOOD, add_food).on_erase(&HILL, keep_hill);
}

/// Exclusive, because it is the exercise's own operation on the map.
fn add_food(In(pile): In<Piece>, world: &mut World) -> EditResult {
    map::change_food(world, pile.cell, FOOD_PER_STROKE.into())
}

fn keep_hill(_: In<(Occupant, Cell)>) -> EditResult {
    Err(text!(
        "A hill cannot be erased.",
        "Ein Hügel lässt sich nicht wegradieren."
    ))
}
