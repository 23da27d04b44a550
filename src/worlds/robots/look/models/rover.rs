//! The models of a robot, its pad and its parcel.

use crate::view::diorama::model::{Detail, Model, Paint};
use crate::view::diorama::shapes::Shape;
use bevy::prelude::*;
use std::f32::consts::FRAC_PI_2;

/// The height at which its letter and its parcel sit.
pub(crate) const DECK: f32 = 0.5;

pub(crate) fn rover(detail: Detail) -> Model {
    let mut model = Model::default();
    let paint = Paint::OWN.glossy(0.5).glowing(0.25);
    if detail == Detail::Speck {
        model.add(
            Shape::block(vec3(0.38, 0.25, 0.42)).at(Vec3::Y * 0.25),
            paint,
        );
        return model;
    }
    let (facets, sides) = detail.pick((1, 6), (2, 6), (5, 20));
    let dark = Paint::of(0x262b38);
    model.add(
        Shape::cushion(vec3(0.3, 0.2, 0.34), 0.12, facets).at(Vec3::Y * 0.3),
        paint,
    );
    // The face leans back, so that it shows from above.
    let on_face = |shape: Shape| shape.toward(vec3(0.0, 0.5, -1.0)).at(vec3(0.0, 0.35, -0.3));
    model.add(
        on_face(Shape::cushion(vec3(0.235, 0.06, 0.115), 0.055, facets)),
        dark.glossy(0.5),
    );
    let shining = Paint::of(0xc9fbff).glowing(1.0);
    for side in [-1.0, 1.0] {
        let eye = Shape::cap(1.5, sides).sized(vec3(0.042, 0.012, 0.056));
        model.add(on_face(eye.at(vec3(side * 0.1, 0.06, 0.008))), shining);
        for z in [-0.2, 0.2].into_iter().filter(|_| detail == Detail::Plain) {
            let wheel = Shape::turned(
                &[vec2(0.0, 0.055), vec2(0.14, 0.055), vec2(0.14, -0.055)],
                7,
            );
            let hub = |point: Vec3| {
                if point.zy().distance(vec2(z, 0.14)) < 0.01 {
                    Paint::of(0xb9bfca)
                } else {
                    dark
                }
            };
            model.add_graded(
                wheel.toward(Vec3::X * side).at(vec3(side * 0.345, 0.14, z)),
                hub,
            );
        }
    }
    if detail == Detail::Fine {
        add_fittings(&mut model, sides);
    }
    model
}

fn add_fittings(model: &mut Model, sides: usize) {
    let (dark, pale) = (Paint::of(0x2e3342), Paint::of(0xe9edf4));
    model.add(
        Shape::cushion(vec3(0.31, 0.045, 0.37), 0.045, 3).at(Vec3::Y * 0.135),
        pale,
    );
    let tyre = [
        vec2(0.07, 0.05),
        vec2(0.115, 0.055),
        vec2(0.14, 0.025),
        vec2(0.14, -0.025),
        vec2(0.115, -0.055),
        vec2(0.0, -0.055),
    ];
    for (side, z) in [(-1.0, -0.2), (-1.0, 0.2), (1.0, -0.2), (1.0, 0.2)] {
        let on_axle = |shape: Shape| shape.toward(Vec3::X * side).at(vec3(side * 0.345, 0.14, z));
        model.add(on_axle(Shape::turned(&tyre, sides)), dark);
        model.add(
            on_axle(
                Shape::cap(1.6, sides)
                    .sized(vec3(0.075, 0.025, 0.075))
                    .at(Vec3::Y * 0.045),
            ),
            pale,
        );
    }
    let smile = (-3..=3).map(|step| {
        let x = 0.014 * step as f32;
        (vec3(x, 0.325 + 7.0 * x * x, -0.379 + 3.5 * x * x), 0.006)
    });
    model.add(
        Shape::tube(&smile.collect::<Vec<_>>(), 4),
        Paint::of(0xc9fbff).glowing(1.0),
    );
    let tip = vec3(0.2, 0.7, 0.29);
    model.add(
        Shape::tube(&[(tip, 0.008), (vec3(0.19, 0.45, 0.25), 0.012)], 5),
        dark,
    );
    model.add(
        Shape::ball(10).sized(Vec3::splat(0.035)).at(tip),
        Paint::of(0xffe066).glowing(1.0),
    );
}

/// A robot's target.
pub(crate) fn pad(detail: Detail) -> Model {
    let bracket = [(0.16, 0.44), (0.33, 0.43), (0.43, 0.33), (0.44, 0.16)]
        .map(|(x, z)| (vec3(x, 0.01, z), 0.05));
    let bracket = Shape::tube(&bracket, detail.pick(3, 4, 8));
    let mut model = Model::default();
    for quarter in 0..4 {
        model.add(
            bracket
                .clone()
                .rotated(Quat::from_rotation_y(FRAC_PI_2 * quarter as f32)),
            Paint::OWN.glowing(0.7),
        );
    }
    model
}

pub(crate) fn lit_pad(detail: Detail) -> Model {
    let mut model = Model::default();
    model.add(
        Shape::cushion(vec3(0.5, 0.2, 0.5), 0.2, detail.pick(1, 2, 5)).sized(vec3(1.0, 0.12, 1.0)),
        Paint::OWN.glowing(1.0),
    );
    model
}

/// The one that a robot carries.
pub(crate) fn load(detail: Detail) -> Model {
    parcel(vec3(0.22, 0.16, 0.22), 0xffd45c, detail.max(Detail::Plain))
}

/// It stands on the origin.
pub(super) fn parcel(half: Vec3, color: u32, detail: Detail) -> Model {
    let mut model = Model::default();
    let form = match detail {
        Detail::Fine => Shape::cushion(half, 0.025, 1),
        _ => Shape::block(half),
    };
    model.add(form.at(Vec3::Y * half.y), Paint::of(color));
    if detail == Detail::Fine {
        let tape = Shape::block((half + 0.003).with_x(0.035));
        model.add(tape.at(Vec3::Y * half.y), Paint::of(0xf7e7c6));
    }
    model
}
