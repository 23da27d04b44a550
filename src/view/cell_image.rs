//! A colour for each cell of the map, as one image.

use super::art::WHOLE;
use super::cache::cached;
use super::canvas::Canvas;
use super::posing::Tint;
use crate::digest::Digest;
use crate::sim::Size;
use bevy::math::Vec4;
use egui::{Color32, ColorImage, Id, TextureFilter, TextureHandle, TextureOptions};
use std::sync::Arc;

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
        if let Some(staging) = &mut self.staging {
            let image = cached(self.painter.ctx(), name, version, || {
                Arc::new(framed(map, edges, colors()))
            });
            return staging.tints.push(Tint {
                version: Digest::of(&(name, version)),
                image,
            });
        }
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

    /// Covers the cells that have a colour, with all that is on them. In a diorama it has to come
    /// before what it hides, and on the flat map after.
    pub fn veil(&mut self, name: Id, version: u64, colors: impl FnOnce() -> Vec<Color32>) {
        let colors: Arc<[Color32]> = cached(self.painter.ctx(), name, version, || colors().into());
        self.cell_image(name, version, Edges::Sharp, || colors.to_vec());
        if let Some(staging) = &mut self.staging {
            staging.veil = Some((self.projection.map, colors));
        }
    }
}

/// One above the other.
pub(super) fn merged(context: &egui::Context, name: Id, tints: &[Tint]) -> Option<Arc<ColorImage>> {
    let (lowest, others) = tints.split_first()?;
    let versions: Vec<_> = tints.iter().map(|tint| tint.version).collect();
    Some(cached(context, name, Digest::of(&versions), || {
        let mut image = lowest.image.clone();
        for tint in others {
            for (below, above) in Arc::make_mut(&mut image)
                .pixels
                .iter_mut()
                .zip(&tint.image.pixels)
            {
                *below = below.blend(*above);
            }
        }
        image
    }))
}

/// For the ground of a diorama. All images of one map have the same size.
fn framed(map: Size, edges: Edges, colors: Vec<Color32>) -> ColorImage {
    let image = match edges {
        Edges::Smooth => smoothed(map, colors),
        Edges::Sharp => image_of(map, 1, colors),
    };
    let [width, height] = [map.width, map.height].map(|side| side as usize * smoothing(map));
    let mut framed = ColorImage::filled([width + 2, height + 2], Color32::TRANSPARENT);
    let coarser = width / image.width();
    for y in 0..height {
        for x in 0..width {
            framed[(x + 1, y + 1)] = image[(x / coarser, y / coarser)];
        }
    }
    framed
}

/// Pixels a cell, each way.
fn smoothing(map: Size) -> usize {
    (MAX_SMOOTH_PIXELS / map.area().max(1))
        .isqrt()
        .clamp(1, MAX_FACTOR)
}

fn image_of(map: Size, factor: usize, pixels: Vec<Color32>) -> ColorImage {
    ColorImage::new(
        [map.width, map.height].map(|side| side as usize * factor),
        pixels,
    )
}

/// The texture's own filter would turn a single cell into a star.
fn smoothed(map: Size, colors: Vec<Color32>) -> ColorImage {
    let factor = smoothing(map);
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
