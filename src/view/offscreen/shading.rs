//! The colours of a triangle's pixels, and how they blend with what is below.

use super::frame::Texture;
use egui::epaint::Vertex;
use egui::{Color32, Pos2, Vec2, pos2};

pub(super) struct Shading<'a> {
    corners: [Vertex; 3],
    texture: &'a Texture,
    /// How the shares of the second and the third corner grow across the picture.
    gradients: [Vec2; 2],
    /// Where all corners agree on them.
    one_texel: Option<Color32>,
    one_color: Option<Color32>,
}

impl<'a> Shading<'a> {
    pub fn of(corners: [Vertex; 3], texture: &'a Texture) -> Self {
        let [first, second, third] = corners;
        let to_second = second.pos - first.pos;
        let to_third = third.pos - first.pos;
        let twice_area = to_second.x * to_third.y - to_second.y * to_third.x;
        let scale = if twice_area == 0.0 {
            0.0
        } else {
            1.0 / twice_area
        };
        Self {
            corners,
            texture,
            gradients: [to_third.rot90() * scale, to_second.rot90() * -scale],
            one_texel: (first.uv == second.uv && first.uv == third.uv)
                .then(|| texture.sample(first.uv)),
            one_color: (first.color == second.color && first.color == third.color)
                .then_some(first.color),
        }
    }

    fn shares(&self, (column, row): (i32, i32)) -> [f32; 2] {
        let offset = pos2(column as f32 + 0.5, row as f32 + 0.5) - self.corners[0].pos;
        self.gradients.map(|gradient| gradient.dot(offset))
    }

    fn uv_shift(&self, [second, third]: [f32; 2]) -> Vec2 {
        let [a, b, c] = self.corners.map(|corner| corner.uv);
        (b - a) * second + (c - a) * third
    }

    /// `span` begins `skipped` pixels after `first`, the triangle's first in that row. Counting from
    /// there gives a pixel the same colour however much is redrawn.
    pub fn paint(&self, span: &mut [Color32], first: (i32, i32), skipped: i32) {
        let uv_at = |shares| self.corners[0].uv + self.uv_shift(shares);
        match (self.one_texel, self.one_color) {
            (Some(texel), Some(tint)) => paint_flat(span, tinted(texel, tint)),
            (None, Some(tint)) => {
                let step = self.uv_shift(self.gradients.map(|gradient| gradient.x));
                self.texture
                    .paint_span(span, uv_at(self.shares(first)), step, skipped, tint);
            }
            (one_texel, None) => {
                for (pixel, column) in span.iter_mut().zip(first.0 + skipped..) {
                    let shares = self.shares((column, first.1));
                    let texel = one_texel.unwrap_or_else(|| self.texture.sample(uv_at(shares)));
                    *pixel = over(tinted(texel, self.color(shares)), *pixel);
                }
            }
        }
    }

    fn color(&self, [second, third]: [f32; 2]) -> Color32 {
        let [r, g, b, a] = [0, 1, 2, 3].map(|channel| {
            let [a, b, c] = self.corners.map(|corner| f32::from(corner.color[channel]));
            (a + (b - a) * second + (c - a) * third + 0.5) as u8
        });
        Color32::from_rgba_premultiplied(r, g, b, a)
    }
}

/// The four channels in sixteen bits each, so that one multiplication scales them all.
#[inline(always)]
fn spread(color: Color32) -> u64 {
    let packed = u64::from(u32::from_le_bytes(color.to_array()));
    (packed | packed << 24) & LANES
}

const LANES: u64 = 0x00ff_00ff_00ff_00ff;

#[inline(always)]
fn gathered(lanes: u64) -> Color32 {
    let [r, g, b, a] = ((lanes | lanes >> 24) as u32).to_le_bytes();
    Color32::from_rgba_premultiplied(r, g, b, a)
}

/// `share` is in 256ths.
#[inline(always)]
fn mixed(from: u64, to: u64, share: u64) -> u64 {
    ((from * (256 - share) + to * share + 0x0080_0080_0080_0080) >> 8) & LANES
}

#[inline(always)]
fn tinted(texel: Color32, tint: Color32) -> Color32 {
    if tint == Color32::WHITE {
        return texel;
    }
    let channel =
        |channel: usize| ((u32::from(texel[channel]) * u32::from(tint[channel]) + 127) / 255) as u8;
    Color32::from_rgba_premultiplied(channel(0), channel(1), channel(2), channel(3))
}

#[inline(always)]
pub(super) fn over(source: Color32, below: Color32) -> Color32 {
    if source.a() == 255 {
        return source;
    }
    let rest = gathered(mixed(
        spread(below),
        0,
        u64::from(source.a()) + u64::from(source.a() >> 7),
    ));
    let channel = |channel: usize| source[channel].saturating_add(rest[channel]);
    Color32::from_rgba_premultiplied(channel(0), channel(1), channel(2), channel(3))
}

fn paint_flat(span: &mut [Color32], color: Color32) {
    if color.is_opaque() {
        span.fill(color);
    } else if color != Color32::TRANSPARENT {
        for pixel in span {
            *pixel = over(color, *pixel);
        }
    }
}

impl Texture {
    /// In 65,536ths of a texel.
    fn fixed(&self, uv: Vec2) -> [i32; 2] {
        let [width, height] = self.image.size.map(|side| side as f32 * 65536.0);
        [(uv.x * width) as i32, (uv.y * height) as i32]
    }

    fn sample(&self, uv: Pos2) -> Color32 {
        let [x, y] = self.fixed(uv.to_vec2());
        if self.smooth {
            self.bilinear(x, y)
        } else {
            self.texel(x >> 16, y >> 16)
        }
    }

    #[inline(always)]
    fn texel(&self, x: i32, y: i32) -> Color32 {
        let width = self.image.size[0] as i32;
        let height = self.image.size[1] as i32;
        self.image.pixels[(y.min(height - 1).max(0) * width + x.min(width - 1).max(0)) as usize]
    }

    #[inline(always)]
    fn bilinear(&self, x: i32, y: i32) -> Color32 {
        // From the middle of the texel before, rounded to 256ths.
        let x = x.saturating_sub(0x8000 - 0x80) >> 8;
        let y = y.saturating_sub(0x8000 - 0x80) >> 8;
        let left = x >> 8;
        let top = y >> 8;
        let [width, height] = self.image.size;
        let (a, b, c, d) = if (left as usize) < width - 1 && (top as usize) < height - 1 {
            let first = top as usize * width + left as usize;
            let texels = &self.image.pixels[first..first + width + 2];
            (texels[0], texels[1], texels[width], texels[width + 1])
        } else {
            (
                self.texel(left, top),
                self.texel(left + 1, top),
                self.texel(left, top + 1),
                self.texel(left + 1, top + 1),
            )
        };
        // Most of a sprite is clear or flat.
        if a == b && c == d && a == c {
            return a;
        }
        let across = (x & 255) as u64;
        let upper = mixed(spread(a), spread(b), across);
        let lower = mixed(spread(c), spread(d), across);
        gathered(mixed(upper, lower, (y & 255) as u64))
    }

    /// The loop that a film spends its time in.
    fn paint_span(
        &self,
        span: &mut [Color32],
        start: Pos2,
        step: Vec2,
        skipped: i32,
        tint: Color32,
    ) {
        let [x, y] = self.fixed(start.to_vec2());
        let [step_x, step_y] = self.fixed(step);
        let mut x = x.saturating_add(step_x.saturating_mul(skipped));
        let mut y = y.saturating_add(step_y.saturating_mul(skipped));
        if !self.smooth && step_y == 0 && step_x > 0 {
            return self.paint_runs(span, [x, y], step_x, tint);
        }
        let mut latest = (Color32::TRANSPARENT, Color32::TRANSPARENT);
        for pixel in span {
            let texel = if self.smooth {
                self.bilinear(x, y)
            } else {
                self.texel(x >> 16, y >> 16)
            };
            x = x.saturating_add(step_x);
            y = y.saturating_add(step_y);
            if texel == Color32::TRANSPARENT {
                continue;
            }
            if texel != latest.0 {
                latest = (texel, tinted(texel, tint));
            }
            *pixel = over(latest.1, *pixel);
        }
    }

    /// For enlarged texels, as those of the ground are.
    fn paint_runs(&self, mut span: &mut [Color32], [mut x, y]: [i32; 2], step: i32, tint: Color32) {
        while !span.is_empty() {
            let count = ((0xffff - (x & 0xffff)) / step + 1).min(span.len() as i32);
            let (run, rest) = span.split_at_mut(count as usize);
            paint_flat(run, tinted(self.texel(x >> 16, y >> 16), tint));
            x = x.saturating_add(count * step);
            span = rest;
        }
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
