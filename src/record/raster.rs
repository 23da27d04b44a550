//! Draws a frame's triangles on the processor, and only in the tiles where they differ from the
//! frame before.

use super::frame::{Frame, Texture};
use super::{Picture, PictureSize};
use crate::digest::Digest;
use egui::epaint::Vertex;
use egui::{Color32, Pos2, Rect, Vec2, pos2};
use std::hash::Hasher;
use std::ops::Range;
use std::sync::Arc;

const TILE: i32 = 32;

#[derive(Clone)]
struct Area {
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Area {
    /// The pixels whose middles lie in `rect`.
    fn of(rect: Rect) -> Self {
        Self {
            columns: first_pixel(rect.min.x)..first_pixel(rect.max.x),
            rows: first_pixel(rect.min.y)..first_pixel(rect.max.y),
        }
    }

    fn within(&self, other: &Self) -> Self {
        let common = |a: &Range<i32>, b: &Range<i32>| a.start.max(b.start)..a.end.min(b.end);
        Self {
            columns: common(&self.columns, &other.columns),
            rows: common(&self.rows, &other.rows),
        }
    }
}

fn first_pixel(edge: f32) -> i32 {
    (edge - 0.5).ceil() as i32
}

struct Triangle<'a> {
    /// From top to bottom.
    corners: [Vertex; 3],
    texture: &'a Texture,
    area: Area,
}

pub(crate) struct Rasteriser {
    picture: Arc<Picture>,
    /// For each tile, a digest of what was drawn in it.
    drawn: Vec<u64>,
}

impl Rasteriser {
    pub fn new(size: PictureSize) -> Self {
        let pixels = vec![Color32::BLACK; size.width as usize * size.height as usize];
        Self {
            picture: Arc::new(Picture { size, pixels }),
            drawn: Vec::new(),
        }
    }

    /// An unchanged frame gives the same `Arc` again.
    pub fn draw(&mut self, frame: &Frame) -> Arc<Picture> {
        let width = self.picture.size.width as i32;
        let height = self.picture.size.height as i32;
        let whole = Area {
            columns: 0..width,
            rows: 0..height,
        };
        let across = (width + TILE - 1) / TILE;
        let tile_count = (across * ((height + TILE - 1) / TILE)) as usize;
        let triangles = triangles(frame, &whole);
        let tiles_of = |area: &Area| {
            let tiles = |pixels: &Range<i32>| pixels.start / TILE..=(pixels.end - 1) / TILE;
            let columns = tiles(&area.columns);
            tiles(&area.rows).flat_map(move |row| {
                columns
                    .clone()
                    .map(move |column| (row * across + column) as usize)
            })
        };
        let mut digests = vec![Digest::default(); tile_count];
        for digest in digests.iter_mut() {
            digest.write_u32(u32::from_le_bytes(frame.background.to_array()));
        }
        for triangle in &triangles {
            let digest = triangle.digest();
            for tile in tiles_of(&triangle.area) {
                digests[tile].write_u64(digest);
            }
        }
        let digests: Vec<u64> = digests.iter().map(Digest::finish).collect();
        let stale: Vec<bool> = digests
            .iter()
            .enumerate()
            .map(|(tile, digest)| self.drawn.get(tile) != Some(digest))
            .collect();
        self.drawn = digests;
        if !stale.contains(&true) {
            return self.picture.clone();
        }
        let area_of = |tile: usize| {
            let left = tile as i32 % across * TILE;
            let top = tile as i32 / across * TILE;
            Area {
                columns: left..left + TILE,
                rows: top..top + TILE,
            }
            .within(&whole)
        };
        let picture = Arc::make_mut(&mut self.picture);
        for Area { columns, rows } in (0..tile_count).filter(|tile| stale[*tile]).map(area_of) {
            for y in rows {
                picture.span(y, columns.clone()).fill(frame.background);
            }
        }
        for triangle in &triangles {
            for tile in tiles_of(&triangle.area).filter(|tile| stale[*tile]) {
                triangle.draw(picture, &triangle.area.within(&area_of(tile)));
            }
        }
        self.picture.clone()
    }
}

fn triangles<'a>(frame: &'a Frame, whole: &Area) -> Vec<Triangle<'a>> {
    let mut triangles = Vec::new();
    for (clip, mesh) in &frame.meshes {
        let (Some(texture), clip) = (
            frame.textures.by_id.get(&mesh.texture_id),
            Area::of(*clip).within(whole),
        ) else {
            continue;
        };
        for indices in mesh.indices.as_chunks::<3>().0 {
            let mut corners = indices.map(|index| mesh.vertices[index as usize]);
            corners.sort_unstable_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
            let area = Area::of(Rect::from_points(&corners.map(|corner| corner.pos))).within(&clip);
            if !area.rows.is_empty() && !area.columns.is_empty() {
                triangles.push(Triangle {
                    corners,
                    texture,
                    area,
                });
            }
        }
    }
    triangles
}

impl Picture {
    fn span(&mut self, y: i32, columns: Range<i32>) -> &mut [Color32] {
        &mut self.pixels[(y * self.size.width as i32 + columns.start) as usize..][..columns.len()]
    }
}

impl Triangle<'_> {
    fn digest(&self) -> u64 {
        let mut digest = Digest::default();
        for Vertex { pos, uv, color } in self.corners {
            for number in [pos.x, pos.y, uv.x, uv.y].iter() {
                digest.write_u32(number.to_bits());
            }
            digest.write_u32(u32::from_le_bytes(color.to_array()));
        }
        digest.write_u64(Digest::of(&(
            self.texture.version,
            &self.area.columns,
            &self.area.rows,
        )));
        digest.finish()
    }

    fn draw(&self, picture: &mut Picture, area: &Area) {
        let [top, middle, bottom] = self.corners;
        let to_middle = middle.pos - top.pos;
        let to_bottom = bottom.pos - top.pos;
        let twice_area = to_middle.x * to_bottom.y - to_middle.y * to_bottom.x;
        if twice_area == 0.0 {
            return;
        }
        // The shares of the middle and the bottom corner in a point.
        let shares = |point: Pos2| {
            let Vec2 { x, y } = point - top.pos;
            (
                (x * to_bottom.y - y * to_bottom.x) / twice_area,
                (y * to_middle.x - x * to_middle.y) / twice_area,
            )
        };
        let one_texel =
            (top.uv == middle.uv && top.uv == bottom.uv).then(|| self.texture.sample(top.uv));
        let one_color =
            (top.color == middle.color && top.color == bottom.color).then_some(top.color);
        // An edge is always followed downward, so two triangles that share it agree on it to the
        // bit.
        let crossing = |from: Pos2, to: Pos2, y: f32| {
            first_pixel(from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)))
        };
        for row in area.rows.clone() {
            let y = row as f32 + 0.5;
            let long = crossing(top.pos, bottom.pos, y);
            let short = if y < middle.pos.y {
                crossing(top.pos, middle.pos, y)
            } else {
                crossing(middle.pos, bottom.pos, y)
            };
            let columns =
                long.min(short).max(area.columns.start)..long.max(short).min(area.columns.end);
            if columns.is_empty() {
                continue;
            }
            let span = picture.span(row, columns.clone());
            if let (Some(texel), Some(color)) = (one_texel, one_color) {
                let color = tinted(texel, color);
                for pixel in span.iter_mut() {
                    *pixel = over(color, *pixel);
                }
                continue;
            }
            for (pixel, column) in span.iter_mut().zip(columns) {
                let (b, c) = shares(pos2(column as f32 + 0.5, y));
                let texel = one_texel.unwrap_or_else(|| {
                    self.texture
                        .sample(top.uv + (middle.uv - top.uv) * b + (bottom.uv - top.uv) * c)
                });
                let color = one_color.unwrap_or_else(|| {
                    let mix = |channel: usize| {
                        let [first, second, third] =
                            self.corners.map(|corner| f32::from(corner.color[channel]));
                        (first + (second - first) * b + (third - first) * c + 0.5) as u8
                    };
                    Color32::from_rgba_premultiplied(mix(0), mix(1), mix(2), mix(3))
                });
                *pixel = over(tinted(texel, color), *pixel);
            }
        }
    }
}

/// The four channels in sixteen bits each, so that one multiplication scales them all.
fn spread(color: Color32) -> u64 {
    let packed = u64::from(u32::from_le_bytes(color.to_array()));
    (packed | packed << 24) & LANES
}

const LANES: u64 = 0x00ff_00ff_00ff_00ff;

fn gathered(lanes: u64) -> Color32 {
    let [r, g, b, a] = ((lanes | lanes >> 24) as u32).to_le_bytes();
    Color32::from_rgba_premultiplied(r, g, b, a)
}

/// `share` is in 256ths.
fn mixed(from: u64, to: u64, share: u64) -> u64 {
    ((from * (256 - share) + to * share + 0x0080_0080_0080_0080) >> 8) & LANES
}

fn tinted(texel: Color32, tint: Color32) -> Color32 {
    if tint == Color32::WHITE {
        return texel;
    }
    let channel =
        |channel: usize| ((u32::from(texel[channel]) * u32::from(tint[channel]) + 127) / 255) as u8;
    Color32::from_rgba_premultiplied(channel(0), channel(1), channel(2), channel(3))
}

fn over(source: Color32, below: Color32) -> Color32 {
    if source.a() == 255 {
        return source;
    }
    let rest = gathered(mixed(
        spread(below),
        0,
        u64::from(source.a()) + u64::from(source.a() >> 7),
    ));
    let channel = |channel: usize| source[channel].saturating_add(rest[channel]);
    Color32::from_rgb(channel(0), channel(1), channel(2))
}

impl Texture {
    fn sample(&self, uv: Pos2) -> Color32 {
        let [width, height] = self.image.size.map(|side| side as i32);
        let texel = |x: i32, y: i32| {
            self.image.pixels[(y.clamp(0, height - 1) * width + x.clamp(0, width - 1)) as usize]
        };
        // In 256ths of a texel.
        let x = (uv.x * (width * 256) as f32 + 0.5) as i32;
        let y = (uv.y * (height * 256) as f32 + 0.5) as i32;
        if !self.smooth {
            return texel(x >> 8, y >> 8);
        }
        let x = x.saturating_sub(128);
        let y = y.saturating_sub(128);
        let row = |y: i32| {
            mixed(
                spread(texel(x >> 8, y)),
                spread(texel((x >> 8) + 1, y)),
                (x & 255) as u64,
            )
        };
        gathered(mixed(row(y >> 8), row((y >> 8) + 1), (y & 255) as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blending_agrees_with_arithmetic() {
        for alpha in 0..=255u8 {
            let source = Color32::from_rgba_premultiplied(alpha, alpha / 2, 0, alpha);
            let below = Color32::from_rgb(10, 200, 255);
            for channel in 0..3 {
                let exact = f32::from(source[channel])
                    + f32::from(below[channel]) * (1.0 - f32::from(alpha) / 255.0);
                assert!((f32::from(over(source, below)[channel]) - exact).abs() <= 1.0);
            }
        }
    }
}
