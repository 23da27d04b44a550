//! The models of a clover leaf and a toadstool.

use crate::view::diorama::model::{Detail, Model, Paint};
use crate::view::diorama::shapes::Shape;
use bevy::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

/// Its four leaves are wide enough to show round Kara.
pub(crate) fn clover(detail: Detail) -> Model {
    let steps = detail.pick(6, 12, 28);
    let heart = (0..steps).map(|step| {
        let angle = TAU * step as f32 / steps as f32;
        let along = 13.0 * angle.cos()
            - 5.0 * (2.0 * angle).cos()
            - 2.0 * (3.0 * angle).cos()
            - (4.0 * angle).cos();
        vec3(along * 0.0155, 0.0, 0.2 * angle.sin().powi(3))
    });
    let leaf = Shape::fan(heart)
        .at(Vec3::X * 0.27)
        .bent(|point| point.with_y(0.02 + 0.1 * point.x + 0.1 * point.z.abs()));
    let mut model = Model::default();
    // A pale bed sets it off from the lawn and the trees.
    let bed = Shape::turned(
        &[vec2(0.0, 0.012), vec2(0.53, 0.012)],
        detail.pick(6, 16, 32),
    );
    model.add(bed, Paint::of(0xf1f6d2).shaded(0.85));
    for number in 0..4 {
        let shape = leaf
            .clone()
            .rotated(Quat::from_rotation_y(FRAC_PI_2 * (number as f32 + 0.5)));
        let green = Paint::of(0x1f9e3c).glowing(0.6);
        model.add_graded(shape, |point| {
            green.mixed(0x5fd44e, 2.2 * point.xz().length() - 0.3)
        });
    }
    let stem = [
        (vec3(0.0, 0.03, 0.0), 0.018),
        (vec3(0.02, 0.03, 0.25), 0.018),
        (vec3(0.09, 0.02, 0.45), 0.022),
    ];
    model.add(Shape::tube(&stem, 5), Paint::of(0x1c8434));
    model
}

/// Orange, so that nobody takes it for Kara.
pub(crate) fn toadstool(detail: Detail) -> Model {
    let sides = detail.pick(6, 12, 28);
    let mut model = Model::default();
    let stem = [
        vec2(0.11, 0.36),
        vec2(0.13, 0.2),
        vec2(0.17, 0.07),
        vec2(0.14, 0.0),
    ];
    model.add(
        Shape::turned(&stem, sides),
        Paint::of(0xfff3dc).glowing(0.2),
    );
    let on_cap = |shape: Shape| shape.sized(vec3(0.37, 0.27, 0.37)).at(Vec3::Y * 0.34);
    model.add(
        on_cap(Shape::cap(1.7, sides)),
        Paint::of(0xff7a1f).glossy(0.5).glowing(0.2),
    );
    let gills = [vec2(0.365, 0.305), vec2(0.1, 0.33)];
    model.add(Shape::turned(&gills, sides), Paint::of(0xf0d9b5));
    for number in 0..detail.pick(0, 9, 9) {
        let round =
            Vec2::from_angle(2.4 * number as f32) * (0.1 + 0.11 * number as f32).sqrt().min(0.94);
        let direction = vec3(round.x, (1.0 - round.length_squared()).sqrt(), round.y);
        let spot = Shape::cap(0.17, sides / 2)
            .toward(direction)
            .sized(Vec3::splat(1.025));
        model.add(on_cap(spot), Paint::of(0xfffaf0).glowing(0.4));
    }
    model
}
