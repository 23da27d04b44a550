//! The floor, and barriers that look like what their terrain is called.

use crate::playback::placement::displacement;
use crate::sim::{Cell, Direction, Occupancy, Step};
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::Canvas;
use crate::view::chance::{chance, variant};
use crate::view::projection::middle;
use crate::view::scenery::{DECOR_PIXELS, Mottling};
use crate::view::theme::{INK, Theme};
use crate::worlds::robots::rules::depot::{bays, is_station};
use crate::worlds::robots::rules::params::{Landscape, PASSAGE, TERRAIN};
use crate::worlds::robots::rules::terrain::is_between_rooms;
use egui::{Color32, Pos2, Vec2, vec2};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const SQUARE_TILES: Sprite = sprite!("art/shared/tiles-square");
const ROUND_TILES: Sprite = sprite!("art/shared/tiles-round");
const SOFT_TILES: Sprite = sprite!("art/shared/tiles-soft");
const PLATE: Sprite = sprite!("art/robots/plate");
const BRICKS: Sprite = sprite!("art/robots/bricks");
const STATION: Sprite = sprite!("art/robots/station");
const DOOR: Sprite = sprite!("art/robots/door");
const FOLIAGE: [Sprite; 2] = [sprite!("art/robots/hedge-0"), sprite!("art/robots/hedge-1")];
const GOODS: [Sprite; 4] = [
    sprite!("art/robots/crate-0"),
    sprite!("art/robots/crate-1"),
    sprite!("art/robots/crate-2"),
    sprite!("art/robots/crate-3"),
];
/// On smaller cells a block's plates could not be seen.
const PLATE_PIXELS: f32 = 16.0;
/// Barriers have a height: their tops, sides and shadows are shifted by this many cells.
const TOP: Vec2 = vec2(0.0, -0.1);
const SIDE: Vec2 = vec2(0.0, 0.06);
const SHADOW: Vec2 = vec2(0.14, 0.24);

pub(super) fn floor(theme: Theme) -> Color32 {
    theme.pick(0xfaf7f1, 0x2c323e)
}

pub(super) fn landscape(board: &Board) -> Landscape {
    board.params().choice(&TERRAIN)
}

pub(super) fn top_color(board: &Board, theme: Theme) -> Color32 {
    match landscape(board) {
        Landscape::Grid | Landscape::Random => theme.pick(0x93a1b8, 0x566278),
        Landscape::Rooms => theme.pick(0xcb8d74, 0x86584d),
        Landscape::Maze => theme.pick(0x5aa75a, 0x35744a),
        Landscape::Warehouse | Landscape::Depot => theme.pick(0x7d8aa3, 0x4b566c),
    }
}

pub(super) fn paint_floor(canvas: &mut Canvas, board: &Board) {
    let theme = canvas.theme;
    let bounds = canvas.projection.bounds();
    let boost = if theme == Theme::Dark { 3 } else { 1 };
    let tiles = Mottling {
        chequer: 3 * boost,
        random: 2 * boost,
    };
    canvas.surroundings(theme.pick(0xe3ded3, 0x1b1f28), tiles);
    canvas.ground(bounds, floor(theme), tiles);
    canvas.flush();
    // The kerb, which no robot crosses.
    let width = (0.2 * canvas.projection.scale).clamp(2.0, 10.0);
    let kerb = (width, theme.pick(0xb9b09c, 0x475063));
    let field = canvas.projection.rect(bounds);
    canvas
        .painter
        .rect_stroke(field, 0.0, kerb, egui::StrokeKind::Outside);
    if landscape(board) == Landscape::Rooms && canvas.cell_pixels() >= DECOR_PIXELS {
        paint_doors(canvas, board);
    }
    if landscape(board) == Landscape::Depot {
        for bay in bays(board.occupancy()) {
            let marking = egui::Rect::from_center_size(middle(bay), Vec2::splat(0.92));
            canvas.fill(marking, theme.pick(0xc4ecd5, 0x2f5a49));
        }
    }
}

fn paint_doors(canvas: &mut Canvas, board: &Board) {
    let map = canvas.projection.map;
    for cell in canvas
        .projection
        .cells(0)
        .filter(|cell| board.occupancy().is_walkable(*cell))
    {
        let angle = match (
            is_between_rooms(cell.x, map.width),
            is_between_rooms(cell.y, map.height),
        ) {
            (false, false) => continue,
            (true, _) => FRAC_PI_2,
            (false, true) => 0.0,
        };
        let sill = DOOR.at(middle(cell), 1.0).turned(angle).stretched(1.0, 1.5);
        canvas.draw(sill.tinted(canvas.theme.daylight()));
    }
}

/// What lies beyond the kerb cannot be walked on either, but is no barrier.
fn has_barrier(occupancy: &Occupancy, cell: Cell) -> bool {
    occupancy.size().contains(cell) && !occupancy.is_walkable(cell)
}

pub(super) fn paint_barriers(canvas: &mut Canvas, board: &Board) {
    let occupancy = board.occupancy();
    let is_barrier = |cell| has_barrier(occupancy, cell);
    let landscape = landscape(board);
    let tiles = if landscape == Landscape::Maze {
        ROUND_TILES
    } else {
        SQUARE_TILES
    };
    let top = top_color(board, canvas.theme);
    let outline = canvas.trace(is_barrier);
    canvas.edge(&outline, SOFT_TILES, SHADOW, canvas.theme.shadow());
    canvas.edge(&outline, tiles, SIDE, top.lerp_to_gamma(INK, 0.33));
    canvas.interior(&outline, TOP, top);
    canvas.edge(&outline, tiles, TOP, top);
    let is_plain = matches!(landscape, Landscape::Grid | Landscape::Random);
    if canvas.cell_pixels() < if is_plain { PLATE_PIXELS } else { DECOR_PIXELS } {
        return;
    }
    for cell in canvas.projection.cells(0).filter(|cell| is_barrier(*cell)) {
        let place = middle(cell) + TOP;
        let decor = match landscape {
            Landscape::Grid | Landscape::Random => PLATE.at(place, 1.0),
            Landscape::Rooms => BRICKS.at(place, 1.0),
            Landscape::Maze => variant(&FOLIAGE, cell)
                .at(place, 1.0)
                .turned(TAU * chance((cell, 1))),
            Landscape::Depot if is_station(occupancy.size(), cell) => STATION
                .at(place, 1.0)
                .turned(if cell.x == 0 { 0.0 } else { PI }),
            Landscape::Warehouse | Landscape::Depot if chance((cell, 1)) < 0.14 => continue,
            Landscape::Warehouse | Landscape::Depot => variant(&GOODS, cell).at(place, 1.0),
        };
        canvas.draw(decor.tinted(canvas.theme.daylight()));
    }
}

/// A few of the gaps between barriers that are as wide as the parameter says.
pub(super) fn mark_passages(canvas: &mut Canvas, board: &Board) {
    const POINTS_APART: f32 = 150.0;
    const MAX_CELLS: usize = 100_000;
    let occupancy = board.occupancy();
    let width = board.params().number(&PASSAGE) as usize;
    let is_barrier = |cell| has_barrier(occupancy, cell);
    let is_gap = |from: Cell, step: Step| {
        let line = std::iter::successors(Some(from + step), |cell| Some(*cell + step));
        let mut beyond = line
            .take(width + 1)
            .enumerate()
            .skip_while(|(_, cell)| occupancy.is_walkable(*cell));
        beyond
            .next()
            .is_some_and(|(free, cell)| free == width && is_barrier(cell))
    };
    let apart = canvas.points(POINTS_APART);
    let mut marked: Vec<Pos2> = Vec::new();
    for cell in canvas
        .projection
        .cells(0)
        .take(MAX_CELLS)
        .filter(|cell| is_barrier(*cell))
    {
        for step in [Direction::East.step(), Direction::South.step()] {
            let along = displacement(step);
            let from = middle(cell) + along * 0.5;
            if is_gap(cell, step) && marked.iter().all(|other| other.distance(from) > apart) {
                marked.push(from);
                let aside = along.rot90() * canvas.points(19.0);
                canvas.mark_length(from, from + along * width as f32, aside);
            }
        }
    }
}
