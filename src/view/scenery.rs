//! Ground that varies from cell to cell, and terrain with rounded outlines.

use super::art::Sprite;
use super::cache::cached;
use super::canvas::Canvas;
use super::chance::{chance, variant};
use super::projection::{corners_of, middle};
use crate::digest::Digest;
use crate::sim::{Cell, Size};
use egui::{Color32, ColorImage, Id, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};

/// Below this many pixels a cell, ground is flat and terrain is one image.
pub(crate) const SCENERY_PIXELS: f32 = 4.5;
/// Below this many, small things on the ground and on terrain are left out.
pub(crate) const DECOR_PIXELS: f32 = 9.0;
/// The ground's pattern repeats after this many cells.
const PATTERN: i32 = 64;

/// How much darker a cell of ground may be, in 255ths.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Mottling {
    /// Every other cell, so that cells can be counted.
    pub chequer: u8,
    pub random: u8,
}

impl Canvas {
    pub fn ground(&mut self, cells: Rect, color: Color32, mottling: Mottling) {
        for part in around(self.hidden) {
            self.patch_of_ground(cells.intersect(part), color, mottling);
        }
    }

    fn patch_of_ground(&mut self, cells: Rect, color: Color32, mottling: Mottling) {
        let cells = cells.intersect(self.projection.in_view());
        if !cells.is_positive() {
            return;
        }
        if self.cell_pixels() < SCENERY_PIXELS || mottling.chequer + mottling.random == 0 {
            return self.fill(cells, color);
        }
        let texture = self.pattern(mottling);
        let side = PATTERN as f32;
        let patch_at = |place: f32| ((place + 0.5) / side).floor() as i32;
        for y in patch_at(cells.min.y)..=patch_at(cells.max.y) {
            for x in patch_at(cells.min.x)..=patch_at(cells.max.x) {
                let corner = pos2(x as f32, y as f32) * side - Vec2::splat(0.5);
                let part = Rect::from_min_size(corner, Vec2::splat(side)).intersect(cells);
                let uv = part.translate(-corner.to_vec2()) / side;
                self.painter
                    .image(texture.id(), self.snapped(part), uv, color);
            }
        }
    }

    /// All that is in view beyond the map.
    pub fn surroundings(&mut self, color: Color32, mottling: Mottling) {
        for part in around(self.projection.bounds()) {
            self.ground(part, color, mottling);
        }
    }

    fn pattern(&self, mottling: Mottling) -> TextureHandle {
        cached(
            self.painter.ctx(),
            Id::new(("ground", Digest::of(&mottling))),
            0,
            || {
                let shade = |cell: Cell| {
                    let chequer = mottling.chequer * ((cell.x + cell.y) % 2) as u8;
                    let random = chance(cell) * f32::from(mottling.random + 1);
                    Color32::from_gray(255 - chequer - random as u8)
                };
                let pixels = Size::new(PATTERN, PATTERN).cells().map(shade).collect();
                let image = ColorImage::new([PATTERN as usize; 2], pixels);
                self.painter
                    .ctx()
                    .load_texture("ground", image, TextureOptions::NEAREST)
            },
        )
    }

    /// Puts one of the sprites on this share of the cells that `is_fit` accepts, also beyond the
    /// map.
    pub fn scatter(
        &mut self,
        sprites: &[Sprite],
        share: f32,
        size: f32,
        is_fit: impl Fn(Cell) -> bool,
    ) {
        if self.cell_pixels() < DECOR_PIXELS {
            return;
        }
        for cell in self.projection.cells(i32::from(i16::MAX)) {
            if chance((cell, 1)) < share && is_fit(cell) {
                let aside = vec2(chance((cell, 2)) - 0.5, chance((cell, 3)) - 0.5) * 0.4;
                let decor = variant(sprites, (cell, 4)).at(middle(cell) + aside, size);
                let decor = decor.scaled(0.7 + 0.3 * chance((cell, 5)));
                self.draw(decor.tinted(self.theme.daylight()));
            }
        }
        self.flush();
    }

    /// Finds the outline of the cells in view that are solid.
    pub fn trace(&self, is_solid: impl Fn(Cell) -> bool) -> Outline {
        let mut outline = Outline::default();
        let corners = self
            .projection
            .cells(1)
            .filter(|cell| cell.x >= 0 && cell.y >= 0);
        for Cell { x, y } in corners {
            let round = [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)];
            outline.add(
                Cell::new(x, y),
                round.map(|(x, y)| is_solid(Cell::new(x, y))),
            );
        }
        outline
    }

    /// The edge of the terrain, cut from a `sheet` of tiles, as a layer of its own.
    pub fn edge(&mut self, outline: &Outline, sheet: Sprite, offset: Vec2, tint: Color32) {
        for &(corner, tile, quarter_turns) in &outline.tiles {
            let origin = match tile {
                Tile::OuterCorner => pos2(0.0, 0.0),
                Tile::Side => pos2(0.5, 0.0),
                Tile::InnerCorner => pos2(0.0, 0.5),
            };
            let mut uv = corners_of(Rect::from_min_size(origin, Vec2::splat(0.5)));
            uv.rotate_right(quarter_turns % 4);
            let places = corners_of(self.snapped(tiles_at(corner, 1).translate(offset)));
            self.quad(
                sheet,
                2.0,
                std::array::from_fn(|at| (places[at], uv[at])),
                tint,
            );
        }
        self.flush();
    }

    /// What lies within the edge.
    pub fn interior(&mut self, outline: &Outline, offset: Vec2, color: Color32) {
        for &(corner, count) in &outline.interior {
            self.fill(tiles_at(corner, count).translate(offset), color);
        }
    }
}

/// The whole plane but `hole`.
fn around(hole: Rect) -> [Rect; 4] {
    let beside = Rect::EVERYTHING
        .with_min_y(hole.min.y)
        .with_max_y(hole.max.y);
    [
        Rect::everything_above(hole.min.y),
        Rect::everything_below(hole.max.y),
        beside.with_max_x(hole.min.x),
        beside.with_min_x(hole.max.x),
    ]
}

/// A row of tiles from the top left corner of a cell on.
fn tiles_at(corner: Cell, count: i32) -> Rect {
    Rect::from_min_size(middle(corner) - Vec2::splat(1.0), vec2(count as f32, 1.0))
}

/// A sheet holds these at its top left, top right and bottom left, solid toward its bottom right.
#[derive(Clone, Copy)]
enum Tile {
    OuterCorner,
    Side,
    InnerCorner,
}

/// Terrain as tiles that lie on the corners of cells, each known by the cell below and right of it.
#[derive(Default)]
pub(crate) struct Outline {
    /// Each with its clockwise quarter turns.
    tiles: Vec<(Cell, Tile, usize)>,
    /// Runs of solid tiles, with their length.
    interior: Vec<(Cell, i32)>,
}

impl Outline {
    /// `solid` goes clockwise from the top left.
    fn add(&mut self, corner: Cell, solid: [bool; 4]) {
        if solid == [true; 4] {
            match self.interior.last_mut() {
                Some((start, count)) if Cell::new(start.x + *count, start.y) == corner => {
                    *count += 1
                }
                _ => self.interior.push((corner, 1)),
            }
            return;
        }
        // Each run of solid cells round the corner is one tile.
        for first in (0..4).filter(|at| solid[*at] && !solid[(at + 3) % 4]) {
            self.tiles
                .push(match (solid[(first + 1) % 4], solid[(first + 2) % 4]) {
                    (false, _) => (corner, Tile::OuterCorner, first + 2),
                    (true, false) => (corner, Tile::Side, first + 2),
                    (true, true) => (corner, Tile::InnerCorner, first + 3),
                });
        }
    }
}
