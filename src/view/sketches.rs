//! What the world's programs have drawn, in both views.

use super::anchor::Anchored;
use super::board::Board;
use super::canvas::Canvas;
use super::projection::{middle, square};
use super::ribbon::Taper;
use super::theme::rgb;
use crate::code::sketch::Sketch;
use crate::sim::{Cell, Identity, Roster, world_type};
use egui::vec2;
use std::collections::BTreeMap;

const CELL_OPACITY: f32 = 0.55;
/// More would hide the world, and each other.
const MOST_SAYINGS: usize = 60;

fn sketches<'a>(board: &Board<'a>) -> Vec<&'a Sketch> {
    world_type(board.world)
        .program
        .map_or(Vec::new(), |program| program.sketches(board.world))
}

/// Cells and lines, on the ground. What lies beyond the map is left out.
pub(super) fn paint_ground(canvas: &mut Canvas, board: &Board) {
    let (sketches, map) = (sketches(board), board.occupancy().size());
    for (&[x, y], colour) in sketches.iter().flat_map(|sketch| &sketch.cells) {
        if map.contains(Cell::new(x, y)) {
            canvas.fill(
                square(Cell::new(x, y)).shrink(0.05),
                rgb(colour.0).gamma_multiply(CELL_OPACITY),
            );
        }
    }
    let width = canvas.points(2.0).max(0.1);
    for &([x1, y1, x2, y2], colour) in sketches.iter().flat_map(|sketch| &sketch.lines) {
        let ends = [Cell::new(x1, y1), Cell::new(x2, y2)];
        if ends[0] != ends[1] && ends.iter().all(|end| map.contains(*end)) {
            canvas.ribbon(&ends.map(middle), width, Taper::None, rgb(colour.0));
        }
    }
}

pub(super) fn paint_sayings(canvas: &mut Canvas, board: &Board) {
    let sayings: BTreeMap<_, _> = sketches(board)
        .into_iter()
        .flat_map(|sketch| &sketch.sayings)
        .collect();
    if sayings.is_empty() {
        return;
    }
    let actors = board.world.resource::<Roster>().entities();
    let speakers = actors.filter_map(|actor| {
        Some((
            actor,
            sayings.get(&board.world.get::<Identity>(actor)?.id.0)?,
        ))
    });
    for (actor, words) in speakers.take(MOST_SAYINGS) {
        let above = board
            .place(actor)
            .aside(vec2(0.0, -0.55 - canvas.points(11.0)))
            .raised(0.6);
        canvas.name_plate(above, (*words).clone(), rgb(0xffffff));
    }
}
