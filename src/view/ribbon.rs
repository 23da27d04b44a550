//! Trails and routes: opaque bands with round corners, so that they show no seams where they cross.

use super::art::Sprite;
use super::canvas::Canvas;
use egui::{Color32, Pos2, Vec2};

/// How far before a corner the band begins to bend, in cells.
const BEND: f32 = 0.45;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Taper {
    None,
    ToTheEnd,
}

/// Without points on straight stretches, and with a curve for each corner.
fn rounded(path: &[Pos2]) -> Vec<Pos2> {
    let mut corners: Vec<Pos2> = Vec::with_capacity(path.len());
    for &point in path {
        match corners[..] {
            [.., last] if last.distance(point) < 0.01 => continue,
            [.., before, last] if is_straight(last - before, point - last) => _ = corners.pop(),
            _ => {}
        }
        corners.push(point);
    }
    let mut points = Vec::from_iter(corners.first().copied());
    for &[before, corner, after] in corners.array_windows() {
        let toward = |other: Pos2| corner.lerp(other, (BEND / corner.distance(other)).min(BEND));
        let entry = toward(before);
        let exit = toward(after);
        let curve = |share: f32| {
            entry
                .lerp(corner, share)
                .lerp(corner.lerp(exit, share), share)
        };
        points.extend([0.0, 0.3, 0.7, 1.0].map(curve));
    }
    points.extend(corners.last());
    points.dedup_by(|a, b| a.distance(*b) < 0.001);
    points
}

fn is_straight(first: Vec2, second: Vec2) -> bool {
    first.normalized().dot(second.normalized()) > 0.999
}

impl Canvas {
    pub fn ribbon(&mut self, path: &[Pos2], width: f32, taper: Taper, color: Color32) {
        let points = rounded(path);
        let length: f32 = points
            .windows(2)
            .map(|ends| ends[0].distance(ends[1]))
            .sum();
        if length == 0.0 {
            return;
        }
        let width = width.max(self.points(1.5));
        let mut left = length;
        for (at, &point) in points.iter().enumerate() {
            let coming = point - points[at.saturating_sub(1)];
            let going = points[(at + 1).min(points.len() - 1)] - point;
            left -= coming.length();
            let share = match taper {
                Taper::None => 1.0,
                Taper::ToTheEnd => left.max(0.0) / length,
            };
            let [coming, going] = [coming, going].map(Vec2::normalized);
            let turns_back = coming.dot(going) < -0.3;
            if turns_back {
                self.cross_section(point, coming, width * share, color, true);
                self.cross_section(point, going, width * share, color, false);
            } else {
                self.cross_section(
                    point,
                    (coming + going).normalized(),
                    width * share,
                    color,
                    at > 0,
                );
            }
            if turns_back || at == 0 || at == points.len() - 1 {
                self.round_end(point, width, share, color);
            }
        }
    }

    fn round_end(&mut self, place: Pos2, width: f32, share: f32, color: Color32) {
        let radius = 0.5 * width * share * self.projection.scale;
        if !self.is_diorama() {
            self.draw(Sprite::DISC.at(place, width).scaled(share).tinted(color));
        } else if radius > 3.0 {
            self.lay(egui::Shape::circle_filled(
                self.on_ground(place),
                radius,
                color,
            ));
        }
    }

    /// Four vertices across the band. The outer ones are clear, which makes its edges smooth.
    fn cross_section(
        &mut self,
        place: Pos2,
        along: Vec2,
        width: f32,
        color: Color32,
        is_joined: bool,
    ) {
        let pixel = self.projection.scale / self.cell_pixels();
        let half = width * self.projection.scale / 2.0;
        let core = (half - pixel / 2.0).max(0.0);
        let color = color.gamma_multiply((2.0 * half / pixel).min(1.0));
        let centre = self.on_ground(place);
        let first = self.flat.vertices.len() as u32;
        for (aside, color) in [
            (-core - pixel, Color32::TRANSPARENT),
            (-core, color),
            (core, color),
            (core + pixel, Color32::TRANSPARENT),
        ] {
            self.flat
                .colored_vertex(centre + along.rot90() * aside, color);
        }
        for here in (first..first + 3).filter(|_| is_joined) {
            self.flat.add_triangle(here - 4, here - 3, here);
            self.flat.add_triangle(here - 3, here + 1, here);
        }
    }
}
