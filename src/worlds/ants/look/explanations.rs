//! What a parameter means, and what the selected ant's bot is told, shown on the map.

use super::food::piles;
use super::hills::{hill_size, hills};
use crate::sim::{Param, Piece, Roster, Tone};
use crate::view::anchor::Anchored;
use crate::view::art::Sprite;
use crate::view::board::Board;
use crate::view::canvas::Canvas;
use crate::view::projection::middle;
use crate::view::projection::square;
use crate::view::teams::{team_color, team_rim};
use crate::worlds::ants::rules::colonies::Colonies;
use crate::worlds::ants::rules::map::{Sight, show_area};
use crate::worlds::ants::rules::params::{
    HATCH_COST, MAX_ANTS, NEW_PILE, PILE_SIZE, PILES, SIZE_FACTOR, VIEW_RANGE,
};
use bevy::prelude::Entity;
use egui::Color32;
use egui::{Rect, Vec2, vec2};

/// More amounts than this would hide the map.
const MAX_AMOUNTS: usize = 200;

/// The parameters of scent and of contested food switch an overlay on instead.
pub(super) fn explain(canvas: &mut Canvas, board: &Board, param: &Param) {
    let roster = board.world.resource::<Roster>();
    let colonies = &board.world.resource::<Colonies>().all;
    if *param == VIEW_RANGE {
        paint_view_ranges(canvas, board);
    } else if *param == SIZE_FACTOR {
        canvas.mark_width();
    } else if *param == HATCH_COST {
        paint_at_hills(canvas, board, param, |colony| {
            colonies[colony as usize].store
        });
    } else if *param == MAX_ANTS {
        paint_at_hills(canvas, board, param, |colony| {
            roster.tagged(colony).len() as u64
        });
    } else if [&NEW_PILE, &PILE_SIZE, &PILES].contains(&param) {
        let below = vec2(0.0, 0.6 + canvas.points(9.0));
        for (cell, amount) in piles(canvas, board).into_iter().take(MAX_AMOUNTS) {
            canvas.plate(
                middle(cell).aside(below),
                amount.to_string(),
                canvas.theme.accent(),
                1.0,
            );
        }
    }
}

/// Round the eldest ant of each colony.
fn paint_view_ranges(canvas: &mut Canvas, board: &Board) {
    let side = 2.0 * board.params().number(&VIEW_RANGE) as f32 + 1.0;
    let roster = board.world.resource::<Roster>();
    let theme = canvas.theme;
    for (_, colony) in hills(board) {
        let Some(place) = roster.tagged(colony).next().map(|ant| board.place(ant)) else {
            continue;
        };
        let color = team_rim(colony, theme).unwrap_or(team_color(colony, theme));
        let seen = Rect::from_center_size(place, Vec2::splat(side));
        canvas.fill(seen, Color32::from_white_alpha(50));
        if canvas.is_diorama() {
            canvas.ring(place, 2.1, 0.2, color);
        } else {
            canvas.draw_on_top(Sprite::DISC.at(place, 2.0).faded(0.85));
            canvas.draw_on_top(Sprite::HALO.at(place, 2.1).tinted(color));
        }
        canvas.outline(seen, color);
    }
}

/// How near each colony is to the parameter's value.
fn paint_at_hills(canvas: &mut Canvas, board: &Board, param: &Param, reached: impl Fn(u32) -> u64) {
    let limit = board.params().number(param);
    let below = vec2(0.0, 0.5 * hill_size(canvas) + canvas.points(11.0));
    for (place, colony) in hills(board) {
        let words = format!("{} / {limit}", reached(colony));
        canvas.plate(place.aside(below), words, canvas.theme.accent(), 1.0);
    }
}

pub(super) fn inspect(canvas: &mut Canvas, board: &Board, ant: Entity) {
    let Some(Piece { cell, tag, .. }) = Piece::of(board.world, ant) else {
        return;
    };
    let range = board.params().number(&VIEW_RANGE) as i32;
    let theme = canvas.theme;
    // With room to spare the number moves into the corner, off what it counts.
    let (shift, height) = match canvas.projection.scale > 32.0 {
        true => (-0.27, 0.28),
        false => (0.0, 0.55),
    };
    let area = cell
        .around(range)
        .zip(show_area(board.world, cell, tag, range));
    for (number, (seen, sight)) in area.enumerate() {
        let tint = match sight {
            Sight::Empty | Sight::Water => theme.panel(),
            Sight::Food => theme.tone(Tone::Warning),
            Sight::Home | Sight::Friend => theme.tone(Tone::Good),
            Sight::Hill | Sight::Foe => theme.tone(Tone::Bad),
        };
        canvas.fill(square(seen).shrink(0.04), tint.gamma_multiply(0.35));
        canvas.label(
            middle(seen) + Vec2::splat(shift),
            || number.to_string(),
            height,
            theme.text(),
        );
    }
    canvas.outline(square(cell).expand(range as f32), theme.accent());
}
