//! All that is laid over a diorama, as one mesh: shadows, glows, lines on the ground and the haze.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use egui::Color32;
use std::f32::consts::{FRAC_PI_2, TAU};

/// Later triangles lie above earlier ones.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Marks {
    points: Vec<(Vec3, Color32)>,
    triangles: Vec<[u32; 3]>,
}

impl Marks {
    pub fn add(
        &mut self,
        points: impl IntoIterator<Item = (Vec3, Color32)>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) {
        let first = self.points.len() as u32;
        self.points.extend(points);
        let shifted = |corners: [u32; 3]| corners.map(|corner| first + corner);
        self.triangles.extend(triangles.into_iter().map(shifted));
    }

    /// Closed rings of `sides` points, each joined to the next.
    fn add_rings(&mut self, sides: u32, colors: &[Color32], point: impl Fn(usize, u32) -> Vec3) {
        let rings = colors.iter().enumerate();
        let point = &point;
        let points =
            rings.flat_map(|(ring, color)| (0..sides).map(move |side| (point(ring, side), *color)));
        let triangles = (0..sides * (colors.len() as u32 - 1)).flat_map(|here| {
            let next = here - here % sides + (here + 1) % sides;
            [
                [here, next, here + sides],
                [next, next + sides, here + sides],
            ]
        });
        self.add(points, triangles);
    }

    /// A level disc that fades toward its rim. `shares` are those of its colour, from the middle out.
    pub fn add_patch(
        &mut self,
        middle: Vec3,
        radius: f32,
        color: Color32,
        sides: u32,
        shares: &[f32],
    ) {
        let step = radius / shares.len() as f32;
        let point = |ring: usize, side: u32| {
            let round =
                Vec2::from_angle(TAU * side as f32 / sides as f32) * step * (ring + 1) as f32;
            middle + vec3(round.x, 0.0, round.y)
        };
        let colors: Vec<_> = (shares.iter().chain(&[0.0]))
            .map(|share| color.gamma_multiply(*share))
            .collect();
        let innermost = (0..sides).map(|side| (point(0, side), colors[1]));
        let fan = (0..sides).map(|side| [sides, side, (side + 1) % sides]);
        self.add(innermost.chain([(middle, colors[0])]), fan);
        if shares.len() > 1 {
            self.add_rings(sides, &colors[1..], point);
        }
    }

    /// The shadow on the table, round a block that reaches so far down.
    pub fn add_skirt(&mut self, block: Rect, depth: f32, color: Color32) {
        const STEPS: u32 = 4;
        let colors = [1.0, 0.45, 0.14, 0.0].map(|share| color.gamma_multiply(share));
        let core = block.half_size() - 0.3 * depth;
        self.add_rings(4 * STEPS, &colors, |ring, side| {
            let quarter = (side / STEPS) as f32;
            let angle = FRAC_PI_2 * (quarter + (side % STEPS) as f32 / (STEPS - 1) as f32);
            let corner = Vec2::from_angle(FRAC_PI_2 * (quarter + 0.5)).signum() * core;
            let place =
                block.center() + corner + Vec2::from_angle(angle) * 0.55 * depth * ring as f32;
            vec3(place.x + 0.2 * depth, -depth, place.y)
        });
    }

    /// From `clear` cells away the level fades into the haze, and above that is the sky.
    pub fn add_horizon(&mut self, eye: Vec3, level: f32, clear: f32, haze: Color32, sky: Color32) {
        const SIDES: u32 = 16;
        let rings = [
            (1.0, 0.0),
            (2.0, 0.0),
            (5.0, 0.0),
            (30.0, 0.0),
            (30.0, 6.0),
            (0.0, 30.0),
        ];
        let faint = |share| haze.gamma_multiply(share);
        let colors = [faint(0.0), faint(0.45), faint(0.8), haze, sky, sky];
        self.add_rings(SIDES, &colors, |ring, side| {
            let (out, up) = rings[ring];
            let place = eye.xz() + Vec2::from_angle(TAU * side as f32 / SIDES as f32) * clear * out;
            vec3(place.x, level + clear * up, place.y)
        });
    }

    pub(super) fn to_mesh(&self) -> Mesh {
        let channels = |color: Color32| color.to_array().map(|channel| f32::from(channel) / 255.0);
        let (points, colors): (Vec<_>, Vec<_>) = (self.points.iter())
            .map(|(point, color)| (*point, channels(*color)))
            .unzip();
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::RENDER_WORLD,
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_inserted_indices(Indices::U32(self.triangles.as_flattened().to_vec()))
    }
}
