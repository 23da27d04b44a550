//! A number for each texel of a part of the ground.

use bevy::prelude::*;

const MOST_TEXELS_A_CELL: f32 = 40.0;

#[derive(Clone)]
pub(crate) struct Field {
    pub area: Rect,
    /// Texels a cell.
    pub density: f32,
    pub size: UVec2,
    pub values: Vec<f32>,
}

impl Field {
    /// With about so many texels, and at least one a cell.
    pub fn over(area: Rect, texels: f32) -> Self {
        let cells = area.size().element_product();
        let density = (texels / cells).sqrt().clamp(1.0, MOST_TEXELS_A_CELL);
        let size = (area.size() * density).ceil().as_uvec2();
        Self {
            area: Rect::from_corners(area.min, area.min + size.as_vec2() / density),
            density,
            size,
            values: vec![0.0; size.element_product() as usize],
        }
    }

    /// The middle of each texel, row by row.
    pub fn places(&self) -> impl Iterator<Item = Vec2> + use<> {
        let Self {
            area,
            density,
            size,
            ..
        } = *self;
        let row =
            move |y| (0..size.x).map(move |x| area.min + (uvec2(x, y).as_vec2() + 0.5) / density);
        (0..size.y).flat_map(row)
    }

    pub fn filled(mut self, value: impl Fn(Vec2) -> f32) -> Self {
        self.values = self.places().map(value).collect();
        self
    }

    pub fn at(&self, place: Vec2) -> f32 {
        let texel = ((place - self.area.min) * self.density)
            .as_uvec2()
            .min(self.size - 1);
        self.values[(texel.y * self.size.x + texel.x) as usize]
    }

    /// Sets the values under a triangle to 1.
    pub fn cover(&mut self, corners: [Vec2; 3]) {
        let [a, b, c] = corners.map(|corner| (corner - self.area.min) * self.density - 0.5);
        let first = a.min(b).min(c).ceil().as_uvec2();
        let end = (a.max(b).max(c) + 1.0).as_uvec2().min(self.size);
        for y in first.y..end.y {
            for x in first.x..end.x {
                let texel = uvec2(x, y).as_vec2();
                let sides =
                    [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(texel - from));
                if sides.iter().all(|side| *side >= 0.0) || sides.iter().all(|side| *side <= 0.0) {
                    self.values[(y * self.size.x + x) as usize] = 1.0;
                }
            }
        }
    }

    /// Over about so many cells each way.
    pub fn blurred(mut self, cells: f32) -> Self {
        let reach = (0.5 * cells * self.density).round().max(1.0) as usize;
        // Each pass swaps rows and columns.
        for _ in 0..4 {
            let [width, height] = self.size.to_array().map(|side| side as usize);
            let mut swapped = vec![0.0; self.values.len()];
            for (y, row) in self.values.chunks(width).enumerate() {
                let at = |x: usize| row[x.saturating_sub(reach).min(width - 1)];
                let mut sum: f32 = (0..2 * reach).map(at).sum();
                for x in 0..width {
                    sum += at(x + 2 * reach);
                    swapped[x * height + y] = sum.max(0.0) / (2 * reach + 1) as f32;
                    sum -= at(x);
                }
            }
            (self.values, self.size) = (swapped, self.size.yx());
        }
        self
    }
}
