//! Draws a frame's triangles on the processor, and only in the tiles where they differ from the
//! frame before.

use super::frame::{Frame, HOLE, Texture};
use super::picture::{Picture, PictureSize};
use super::shading::Shading;
use crate::digest::Digest;
use crate::jobs::{all_cores, in_parallel};
use egui::epaint::Vertex;
use egui::{Color32, Pos2, Rect};
use std::hash::Hasher;
use std::ops::Range;
use std::sync::Arc;

const TILE: i32 = 16;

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

/// `ceil` is a slow call on processors that the build cannot count on to have it.
#[inline(always)]
fn first_pixel(edge: f32) -> i32 {
    let shifted = edge - 0.5;
    let whole = shifted as i32;
    whole.saturating_add(i32::from((whole as f32) < shifted))
}

struct Triangle<'a> {
    /// From top to bottom.
    corners: [Vertex; 3],
    /// Without one it makes a hole.
    texture: Option<&'a Texture>,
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

    /// An unchanged frame gives the same `Arc` again. Where it has shots, the picture has holes.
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
        let runs: Vec<_> = stale
            .chunks(across as usize)
            .map(|row| stale_runs(row, width))
            .collect();
        let rows_a_share = (height as usize).div_ceil(all_cores());
        let picture = Arc::make_mut(&mut self.picture);
        let shares = picture.pixels.chunks_mut(rows_a_share * width as usize);
        in_parallel(shares.zip((0..).step_by(rows_a_share)), |(pixels, top)| {
            let rows = top..top + pixels.len() as i32 / width;
            let mut strip = Strip {
                pixels,
                width,
                rows,
                runs: &runs,
            };
            for row in strip.rows.clone() {
                strip.each_stale_span(row, 0..width, |_, span| span.fill(frame.background));
            }
            for triangle in &triangles {
                triangle.draw(&mut strip);
            }
        });
        self.picture.clone()
    }
}

/// The columns of pixels in each run of stale tiles.
fn stale_runs(tiles: &[bool], width: i32) -> Vec<Range<i32>> {
    let mut runs = Vec::new();
    let mut left = 0;
    for run in tiles.chunk_by(|a, b| a == b) {
        let right = (left + run.len() as i32 * TILE).min(width);
        if run[0] {
            runs.push(left..right);
        }
        left = right;
    }
    runs
}

fn triangles<'a>(frame: &'a Frame, whole: &Area) -> Vec<Triangle<'a>> {
    let mut triangles = Vec::new();
    for (clip, mesh) in &frame.meshes {
        let texture = frame.textures.by_id.get(&mesh.texture_id);
        if texture.is_none() && mesh.texture_id != HOLE {
            continue;
        }
        let clip = Area::of(*clip).within(whole);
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

/// The rows of the picture that one thread draws.
struct Strip<'a> {
    pixels: &'a mut [Color32],
    width: i32,
    rows: Range<i32>,
    /// For each row of tiles in the whole picture.
    runs: &'a [Vec<Range<i32>>],
}

impl Strip<'_> {
    fn has_stale(&self, row: i32, columns: &Range<i32>) -> bool {
        let runs = &self.runs[(row / TILE) as usize];
        runs.iter()
            .any(|run| run.start < columns.end && columns.start < run.end)
    }

    /// `paint` also gets the span's first column.
    fn each_stale_span(
        &mut self,
        row: i32,
        columns: Range<i32>,
        mut paint: impl FnMut(i32, &mut [Color32]),
    ) {
        let line = &mut self.pixels[((row - self.rows.start) * self.width) as usize..];
        for run in &self.runs[(row / TILE) as usize] {
            let start = run.start.max(columns.start);
            let end = run.end.min(columns.end);
            if start < end {
                paint(start, &mut line[start as usize..end as usize]);
            }
        }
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
            self.texture.map(|texture| texture.version),
            &self.area.columns,
            &self.area.rows,
        )));
        digest.finish()
    }

    fn draw(&self, strip: &mut Strip) {
        let rows =
            self.area.rows.start.max(strip.rows.start)..self.area.rows.end.min(strip.rows.end);
        let mut shading = None;
        let mut row = rows.start;
        while row < rows.end {
            let end_of_tile = ((row / TILE + 1) * TILE).min(rows.end);
            if strip.has_stale(row, &self.area.columns) {
                let shading = shading.get_or_insert_with(|| {
                    self.texture
                        .map(|texture| Shading::of(self.corners, texture))
                });
                for row in row..end_of_tile {
                    let columns = self.columns(row);
                    strip.each_stale_span(row, columns.clone(), |start, span| match shading {
                        Some(shading) => {
                            shading.paint(span, (columns.start, row), start - columns.start)
                        }
                        None => span.fill(Color32::TRANSPARENT),
                    });
                }
            }
            row = end_of_tile;
        }
    }

    /// The pixels that it covers in a row.
    fn columns(&self, row: i32) -> Range<i32> {
        let [top, middle, bottom] = self.corners.map(|corner| corner.pos);
        let y = row as f32 + 0.5;
        // An edge is always followed downward, so two triangles that share it agree on it to the bit.
        let crossing = |from: Pos2, to: Pos2| {
            first_pixel(from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)))
        };
        let long = crossing(top, bottom);
        let short = if y < middle.y {
            crossing(top, middle)
        } else {
            crossing(middle, bottom)
        };
        long.min(short).max(self.area.columns.start)..long.max(short).min(self.area.columns.end)
    }
}
