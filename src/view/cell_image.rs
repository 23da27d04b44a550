//! A colour for each cell of the map, as one image.

use super::art::WHOLE;
use super::cache::cached;
use super::canvas::Canvas;
use crate::sim::Size;
use bevy::math::Vec4;
use egui::{Color32, ColorImage, Id, TextureFilter, TextureHandle, TextureOptions};

/// A smooth image gets up to this many pixels a cell each way, and about this many in all.
const MAX_FACTOR: usize = 3;
const MAX_SMOOTH_PIXELS: usize = 60_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edges {
    Sharp,
    Smooth,
}

impl Canvas {
    /// A layer of its own. `colors` go row by row.
    pub fn cell_image(
        &mut self,
        name: Id,
        version: u64,
        edges: Edges,
        colors: impl FnOnce() -> Vec<Color32>,
    ) {
        let map = self.projection.map;
        let texture: TextureHandle = cached(self.painter.ctx(), name, version, || {
            let (image, magnification) = match edges {
                Edges::Sharp => (image_of(map, 1, colors()), TextureFilter::Nearest),
                Edges::Smooth => (smoothed(map, colors()), TextureFilter::Linear),
            };
            let options = TextureOptions {
                magnification,
                ..TextureOptions::LINEAR
            };
            self.painter.ctx().load_texture("cells", image, options)
        });
        self.flush();
        let rect = self.snapped(self.projection.bounds());
        self.painter
            .image(texture.id(), rect, WHOLE, Color32::WHITE);
    }
}

fn image_of(map: Size, factor: usize, pixels: Vec<Color32>) -> ColorImage {
    ColorImage::new(
        [map.width, map.height].map(|side| side as usize * factor),
        pixels,
    )
}

/// The texture's own filter would turn a single cell into a star.
fn smoothed(map: Size, colors: Vec<Color32>) -> ColorImage {
    let factor = (MAX_SMOOTH_PIXELS / map.area().max(1))
        .isqrt()
        .min(MAX_FACTOR);
    if factor < 2 {
        return image_of(map, 1, colors);
    }
    let channels = |color: &Color32| Vec4::from_array(color.to_array().map(f32::from));
    let cells: Vec<_> = colors.iter().map(channels).collect();
    let columns = stretch_rows_into_columns(&cells, map.width as usize, factor);
    let rows = stretch_rows_into_columns(&columns, map.height as usize, factor);
    let color = |channels: &Vec4| {
        let [r, g, b, a] = channels.to_array().map(|channel| (channel + 0.5) as u8);
        Color32::from_rgba_premultiplied(r, g, b, a)
    };
    image_of(map, factor, rows.iter().map(color).collect())
}

/// Along a quadratic B-spline.
fn stretch_rows_into_columns(pixels: &[Vec4], width: usize, factor: usize) -> Vec<Vec4> {
    let mut columns = Vec::with_capacity(pixels.len() * factor);
    for fine in 0..width * factor {
        let x = fine / factor;
        let within = ((fine % factor) as f32 + 0.5) / factor as f32;
        let before = 0.5 * (1.0 - within).powi(2);
        let after = 0.5 * within.powi(2);
        columns.extend(pixels.chunks(width).map(|row| {
            before * row[x.saturating_sub(1)]
                + (1.0 - before - after) * row[x]
                + after * row[(x + 1).min(width - 1)]
        }));
    }
    columns
}
