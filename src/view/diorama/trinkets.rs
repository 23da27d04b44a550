//! The small models that worlds share.

use super::model::{Detail, Model, Paint};
use super::shapes::Shape;
use bevy::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

fn shining() -> Paint {
    Paint::OWN.glowing(0.75)
}

/// A chubby star with five points, standing on two of them.
pub(crate) fn star(_: Detail) -> Model {
    let outline = (0..10).map(|step| {
        let round = Vec2::from_angle(TAU * step as f32 / 10.0 - FRAC_PI_2);
        vec3(round.x, 0.0, round.y) * if step % 2 == 0 { 0.5 } else { 0.24 }
    });
    let half = Shape::fan(outline)
        .bent(|point| point.with_y(if point == Vec3::ZERO { 0.16 } else { 0.0 }));
    let upright = half.rotated(Quat::from_rotation_x(FRAC_PI_2));
    let mut model = Model::default();
    for turn in [0.0, TAU / 2.0] {
        model.add(
            upright.clone().rotated(Quat::from_rotation_y(turn)),
            shining(),
        );
    }
    model
}

/// A piece of confetti.
pub(crate) fn snippet(_: Detail) -> Model {
    let corners =
        [(0.5, 0.3), (-0.5, 0.3), (-0.5, -0.3), (0.5, -0.3)].map(|(x, z)| vec3(x, 0.0, z));
    let paper = Shape::fan(corners.into_iter());
    let mut model = Model::default();
    model.add(
        paper.clone().rotated(Quat::from_rotation_x(TAU / 2.0)),
        shining().shaded(0.6),
    );
    model.add(paper, shining());
    model
}

/// Round a cell at fault: four posts and a rail.
pub(crate) fn cage(_: Detail) -> Model {
    let mut model = Model::default();
    for quarter in 0..4 {
        let turn = Quat::from_rotation_y(FRAC_PI_2 * quarter as f32);
        let post = Shape::block(vec3(0.022, 0.15, 0.022)).at(vec3(0.48, 0.15, 0.48));
        let rail = Shape::block(vec3(0.502, 0.022, 0.022)).at(vec3(0.0, 0.3, 0.48));
        for part in [post, rail] {
            model.add(part.rotated(turn), shining());
        }
    }
    model
}
