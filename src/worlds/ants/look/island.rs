//! Sand, shores and the sea that goes on beyond the map.

use crate::sim::Cell;
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::Canvas;
use crate::view::chance::chance;
use crate::view::projection::middle;
use crate::view::scenery::Mottling;
use crate::view::theme::Theme;
use egui::{Color32, Vec2, vec2};
use std::f32::consts::TAU;

const DECOR: [Sprite; 4] = [
    sprite!("art/ants/decor-0"),
    sprite!("art/ants/decor-1"),
    sprite!("art/ants/decor-2"),
    sprite!("art/ants/decor-3"),
];
const RIPPLE: Sprite = sprite!("art/ants/ripple");
/// A ripple comes and goes in this many ticks.
const SWELL_TICKS: u64 = 48;
/// It changes in this many steps, too small to see, so that a film need not redraw it in every frame.
const SWELL_STEPS: f32 = 24.0;

pub(super) fn sand(theme: Theme) -> Color32 {
    theme.pick(0xf3e3ba, 0x5b5760)
}

/// The same as the deep water in the shore's tiles.
pub(super) fn sea(theme: Theme) -> Color32 {
    theme.pick(0x56aedb, 0x17344f)
}

fn shore(theme: Theme) -> Sprite {
    match theme {
        Theme::Light => sprite!("art/ants/shore-light"),
        Theme::Dark => sprite!("art/ants/shore-dark"),
    }
}

pub(super) fn paint_sand(canvas: &mut Canvas, board: &Board) {
    let occupancy = board.occupancy();
    canvas.surroundings(
        sea(canvas.theme),
        Mottling {
            chequer: 0,
            random: 0,
        },
    );
    let grain = Mottling {
        chequer: 0,
        random: 4,
    };
    canvas.ground(canvas.projection.bounds(), sand(canvas.theme), grain);
    canvas.flush();
    canvas.scatter(&DECOR, 0.09, 1.0, |cell| occupancy.is_walkable(cell));
}

pub(super) fn paint_water(canvas: &mut Canvas, board: &Board) {
    let occupancy = board.occupancy();
    let is_water = |cell: Cell| !occupancy.is_walkable(cell);
    let outline = canvas.trace(is_water);
    canvas.interior(&outline, Vec2::ZERO, sea(canvas.theme));
    canvas.edge(&outline, shore(canvas.theme), Vec2::ZERO, Color32::WHITE);

    // About as many on the screen at any zoom.
    let size = canvas.points(16.0).max(0.9);
    let share = 0.09 / (size * size);
    let foam = canvas.theme.pick(0xffffff, 0x7fb2d9);
    let swell = board.animation.cycle(SWELL_TICKS).unwrap_or(0.0);
    for cell in canvas.projection.cells(i16::MAX.into()) {
        let is_open = || {
            cell.around(size.round() as i32)
                .step_by(2)
                .filter(|near| !is_water(*near))
                .count()
                < 2
        };
        if chance((cell, 6)) < share && is_water(cell) && is_open() {
            let phase = TAU * ((swell + chance((cell, 7))) * SWELL_STEPS).floor() / SWELL_STEPS;
            let ripple = RIPPLE.at(middle(cell) + vec2(0.12 * phase.sin(), 0.0), size);
            canvas.draw(ripple.tinted(foam).faded(0.38 + 0.27 * phase.cos()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shore_runs_into_the_open_sea_without_a_seam() {
        for theme in [Theme::Light, Theme::Dark] {
            assert_eq!(shore(theme).render(128)[(96, 64)], sea(theme));
        }
    }
}
