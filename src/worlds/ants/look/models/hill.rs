//! The models of a hill, its flag, its eggs and its crown.

use super::food::gold;
use crate::view::chance::noise;
use crate::view::diorama::model::{Detail, Model, Paint};
use crate::view::diorama::shapes::Shape;
use bevy::prelude::*;
use std::f32::consts::TAU;

/// Radii and heights, from the rim of the hole outward.
const SLOPE: [Vec2; 6] = [
    vec2(0.12, 0.33),
    vec2(0.165, 0.32),
    vec2(0.235, 0.24),
    vec2(0.33, 0.12),
    vec2(0.43, 0.035),
    vec2(0.53, -0.015),
];
pub(crate) const TOP: f32 = SLOPE[0].y;
/// From the foot of the pole to the middle of the cloth: to the right, and up.
pub(crate) const CLOTH: Vec2 = vec2(0.19, 0.7);

/// At this distance from the middle of a hill of size 1.
pub(crate) fn height(distance: f32) -> f32 {
    let mut slopes = SLOPE
        .array_windows()
        .filter(|[_, outer]| distance < outer.x);
    slopes.next().map_or(0.0, |[inner, outer]| {
        distance
            .max(inner.x)
            .remap(inner.x, outer.x, inner.y, outer.y)
            .max(0.0)
    })
}

/// It has its colony's colour round the hole.
pub(crate) fn hill(detail: Detail) -> Model {
    let sides = detail.pick(10, 16, 36);
    let mut model = Model::default();
    let rough = |point: Vec3| point * (0.95 + 0.1 * noise(8.0 * point.xz()));
    let earth = |point: Vec3| {
        let paint = Paint::of(0xcf9d62)
            .mixed(0x94602f, 3.0 * point.y)
            .glowing(0.12);
        paint.shaded(0.9 + 0.2 * noise(18.0 * point.xz()))
    };
    model.add_graded(Shape::turned(&SLOPE, sides).bent(rough), earth);
    let rim = [
        (0.085, 0.315),
        (0.1, 0.35),
        (0.135, 0.36),
        (0.175, 0.34),
        (0.205, 0.275),
    ]
    .map(Vec2::from);
    model.add(Shape::turned(&rim, sides), Paint::OWN.glowing(0.7));
    model.add(
        Shape::turned(&[vec2(0.0, 0.32), vec2(0.1, 0.325)], sides),
        Paint::of(0x24140c),
    );
    model
}

/// It flies to the right, and waves with its stride.
pub(crate) fn flag(_: Detail) -> Model {
    const STEPS: u32 = 6;
    let mut model = Model::default();
    let top = Vec3::Y * (CLOTH.y + 0.15);
    let wood = Paint::of(0xf5efe2).glowing(0.3);
    model.add(Shape::tube(&[(top, 0.011), (Vec3::ZERO, 0.014)], 5), wood);
    model.add(Shape::ball(8).sized(Vec3::splat(0.024)).at(top), gold());
    // It leans back, so that it shows from above.
    let edge = |step: u32, up: f32| {
        let along = step as f32 / STEPS as f32;
        vec3(
            2.0 * CLOTH.x * along,
            CLOTH.y + 0.13 * up,
            0.018 * (6.0 * along).sin() - 0.12 * up * along.sqrt(),
        )
    };
    let cloth = Shape {
        points: (0..=STEPS)
            .flat_map(|step| [edge(step, 1.0), edge(step, -1.0)])
            .collect(),
        normals: vec![vec3(0.0, 0.6, 0.8); 2 * STEPS as usize + 2],
        triangles: (0..STEPS)
            .flat_map(|step| {
                [[0, 1, 2], [2, 1, 3]].map(|corners| corners.map(|corner| 2 * step + corner))
            })
            .collect(),
    };
    model.add_swinging(cloth, Paint::OWN.glowing(0.7), |point| {
        0.12 * point.x * (14.0 * point.x).cos()
    });
    model
}

fn shell_white() -> Paint {
    Paint::of(0xfffaf0).glossy(0.5).glowing(0.5)
}

pub(crate) fn egg(detail: Detail) -> Model {
    let mut model = Model::default();
    let pointed = |point: Vec3| point * vec3(1.0 - 0.5 * point.y, 1.0, 1.0 - 0.5 * point.y);
    model.add(
        Shape::ball(detail.pick(8, 12, 20))
            .sized(vec3(0.27, 0.36, 0.27))
            .bent(pointed)
            .at(Vec3::Y * 0.3),
        shell_white(),
    );
    model
}

/// Half an egg, open at the top and with a jagged rim.
pub(crate) fn shell(_: Detail) -> Model {
    const SIDES: usize = 12;
    let outline = [
        (0.0, 0.06),
        (0.17, 0.12),
        (0.24, 0.3),
        (0.27, 0.3),
        (0.21, 0.09),
        (0.0, 0.0),
    ]
    .map(Vec2::from);
    let jagged = |point: Vec3| match point.y {
        0.29.. => point + Vec3::Y * 0.06 * (SIDES as f32 / 2.0 * point.z.atan2(point.x)).cos(),
        _ => point,
    };
    let mut model = Model::default();
    model.add(Shape::turned(&outline, SIDES).bent(jagged), shell_white());
    model
}

pub(crate) fn crown(_: Detail) -> Model {
    const POINTS: usize = 6;
    let outline = [(0.17, 0.0), (0.235, 0.13), (0.26, 0.13), (0.2, 0.0)].map(Vec2::from);
    let pointed = |point: Vec3| match point.y {
        0.1.. => point + Vec3::Y * 0.06 * (1.0 + (POINTS as f32 * point.z.atan2(point.x)).cos()),
        _ => point,
    };
    let mut model = Model::default();
    model.add(
        Shape::turned(&outline, 2 * POINTS).bent(pointed),
        gold().glossy(1.0),
    );
    for number in 0..POINTS {
        let round = 0.25 * Vec2::from_angle(TAU * number as f32 / POINTS as f32);
        model.add(
            Shape::ball(8)
                .sized(Vec3::splat(0.032))
                .at(vec3(round.x, 0.26, round.y)),
            shell_white(),
        );
    }
    model
}

/// The spikes that stand round a hill while it is robbed.
pub(crate) fn alarm(_: Detail) -> Model {
    const SPIKES: usize = 12;
    let mut model = Model::default();
    for spike in 0..SPIKES {
        let out = Vec2::from_angle(TAU * spike as f32 / SPIKES as f32);
        let path = [(0.6, 0.16, 0.0), (0.26, 0.0, 0.06)]
            .map(|(reach, height, radius)| (vec3(reach * out.x, height, reach * out.y), radius));
        model.add(Shape::tube(&path, 5), Paint::OWN.glowing(0.8));
    }
    model
}
