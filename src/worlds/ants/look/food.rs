//! Piles, which shrink when an ant has reached them and sprout when they are new.

use super::models::food::pile_of;
use crate::sim::{Amount, Cell, recent_events};
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::Canvas;
use crate::view::projection::middle;
use crate::view::theme::rgb;
use crate::worlds::ants::rules::events::{FoodDropped, FoodGrew, Took};
use crate::worlds::ants::rules::pieces::Food;
use bevy::prelude::With;
use egui::Color32;
use std::collections::BTreeMap;

pub(super) const GOLD: Color32 = rgb(0xffb91f);
pub(super) const CRUMB: Sprite = sprite!("art/ants/crumb");
pub(super) const HEAPS: [Sprite; 3] = [
    sprite!("art/ants/food-1"),
    sprite!("art/ants/food-2"),
    sprite!("art/ants/food-3"),
];
const SPROUTING_TICKS: f32 = 6.0;
/// More piles than this cast no shadows.
const MAX_SHADOWS: usize = 200;

/// The amount on each cell in view, as the picture has it at this moment.
pub(super) fn piles(canvas: &Canvas, board: &Board) -> BTreeMap<Cell, i64> {
    let mut piles = BTreeMap::new();
    board.each::<(&Cell, &Amount), With<Food>>(|(cell, amount)| {
        if canvas.shows(middle(*cell)) {
            piles.insert(*cell, i64::from(amount.0));
        }
    });
    let animation = &board.animation;
    for took in animation.pending::<Took>() {
        *piles.entry(took.cell).or_default() += 1;
    }
    for grew in animation.pending::<FoodGrew>() {
        *piles.entry(grew.cell).or_default() -= i64::from(grew.amount);
    }
    for dropped in animation.pending::<FoodDropped>() {
        *piles.entry(dropped.cell).or_default() -= dropped.amount as i64;
    }
    piles.retain(|_, amount| *amount > 0);
    piles
}

pub(super) fn paint_piles(canvas: &mut Canvas, board: &Board) {
    let size = canvas.points(13.0).max(1.6);
    let sprouted: BTreeMap<Cell, u64> = recent_events::<FoodGrew>(board.world)
        .filter(|(tick, _)| board.moment().age(*tick) >= 0.0)
        .map(|(tick, grew)| (grew.cell, tick))
        .collect();
    // One crumb of many would not be missed, so the pile also gives way for a moment.
    let dips: BTreeMap<Cell, f32> = (board.animation.effects_of::<Took>(4.0))
        .map(|(took, effect)| (took.cell, 0.14 * effect.strength * (1.0 - effect.progress)))
        .collect();
    let heap = |(cell, amount): (Cell, i64)| {
        let growth = sprouted
            .get(&cell)
            .map_or(1.0, |tick| board.animation.pop(*tick, SPROUTING_TICKS));
        let (sprite, scale) = match amount {
            1 => (CRUMB, 0.3),
            _ => (
                HEAPS[usize::from(amount > 4) + usize::from(amount > 12)],
                (0.3 + 0.13 * (amount as f32).sqrt()).min(1.1),
            ),
        };
        (
            (sprite, pile_of(amount)),
            middle(cell),
            scale * growth * (1.0 - dips.get(&cell).unwrap_or(&0.0)),
        )
    };
    let heaps: Vec<_> = piles(canvas, board).into_iter().map(heap).collect();
    let has_shadows = heaps.len() <= MAX_SHADOWS;
    for &(_, place, scale) in heaps.iter().filter(|_| has_shadows) {
        canvas.shadow(place, size, 0.9 * scale);
    }
    canvas.flush();
    for ((sprite, mould), place, scale) in heaps {
        // A model has the detail of the size at which it is seen.
        let heap = if canvas.is_diorama() {
            sprite.at(place, size * scale).modelled(mould)
        } else {
            sprite.at(place, size).scaled(scale)
        };
        canvas.draw(heap);
    }
    canvas.flush();
}
