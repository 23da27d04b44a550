//! Darkens all but one actor.

use crate::view::projection::Projection;
use egui::{Color32, Mesh, Painter, Pos2, Vec2};
use std::f32::consts::TAU;

pub(super) fn paint(painter: &Painter, centre: Pos2, projection: &Projection, opacity: f32) {
    const CORNERS: u32 = 64;
    let viewport = projection.viewport;
    let radius = (2.4 * projection.scale)
        .min(0.4 * viewport.size().min_elem())
        .max(44.0);
    let dark = Color32::from_black_alpha(165).gamma_multiply(opacity);
    let beyond = 1.1 * (centre.distance(viewport.center()) + viewport.size().length());
    let mut mesh = Mesh::default();
    for corner in 0..CORNERS {
        let outward = Vec2::angled(TAU * corner as f32 / CORNERS as f32);
        for (distance, color) in [
            (radius, Color32::TRANSPARENT),
            (1.16 * radius, dark),
            (beyond, dark),
        ] {
            mesh.colored_vertex(centre + distance * outward, color);
        }
        let next = (corner + 1) % CORNERS;
        for ring in 0..2 {
            let [here, there] = [corner, next].map(|corner| 3 * corner + ring);
            mesh.add_triangle(here, here + 1, there);
            mesh.add_triangle(there, here + 1, there + 1);
        }
    }
    painter.add(mesh);
}
