//! The models of an ant.

use super::food::gold;
use crate::view::diorama::model::{Detail, Model, Paint};
use crate::view::diorama::shapes::Shape;
use bevy::prelude::*;

pub(crate) fn ant(detail: Detail) -> Model {
    walker(detail, false)
}

/// It holds its crumb up.
pub(crate) fn laden_ant(detail: Detail) -> Model {
    walker(detail, true)
}

fn walker(detail: Detail, is_laden: bool) -> Model {
    let mut model = Model::default();
    let paint = Paint::OWN.glossy(0.8).glowing(0.2);
    let sides = detail.pick(4, 7, 16);
    // Without its dark legs it would be lost on its own scent.
    let paint = paint.shaded(detail.pick(0.62, 1.0, 1.0));
    let ball = |size: Vec3, place: Vec3| match detail {
        Detail::Speck => Shape::cap(1.57, sides)
            .sized(size * vec3(1.25, 2.0, 1.25))
            .at(place.with_y(0.03)),
        _ => Shape::ball(sides).sized(size).at(place),
    };
    model.add(ball(vec3(0.15, 0.135, 0.22), vec3(0.0, 0.2, 0.27)), paint);
    model.add(ball(vec3(0.125, 0.11, 0.13), vec3(0.0, 0.25, -0.26)), paint);
    model.add(
        ball(vec3(0.075, 0.075, 0.13), vec3(0.0, 0.18, -0.04)),
        paint.shaded(0.75),
    );
    if is_laden {
        let crumb = Shape::cap(detail.pick(1.57, 3.1, 3.1), sides)
            .sized(Vec3::splat(detail.pick(0.17, 0.14, 0.125)));
        model.add(
            crumb.at(vec3(0.0, detail.pick(0.3, 0.5, 0.5), -0.25)),
            gold(),
        );
    }
    if detail > Detail::Speck {
        add_limbs(&mut model, -1.0, detail);
        add_limbs(&mut model, 1.0, detail);
    }
    model
}

fn add_limbs(model: &mut Model, side: f32, detail: Detail) {
    let (sides, radius) = detail.pick((3, 0.03), (3, 0.024), (6, 0.02));
    let dark = Paint::OWN.shaded(0.4);
    for (z, splay, turn) in [(-0.1, -0.2, 1.0), (-0.04, 0.02, -1.0), (0.02, 0.27, 1.0)] {
        let path = [(0.04, 0.17, 0.0), (0.21, 0.25, 0.5), (0.34, 0.0, 1.0)]
            .map(|(x, y, share)| (vec3(side * x, y, z + share * splay), radius));
        model.add_swinging(Shape::tube(&path, sides), dark, |point| {
            0.3 * turn * point.x
        });
    }
    let feeler = [(0.07, 0.32, -0.27), (0.18, 0.44, -0.3), (0.27, 0.42, -0.47)]
        .map(|(x, y, z)| (vec3(side * x, y, z), 0.7 * radius));
    model.add(Shape::tube(&feeler, sides), dark);
    if detail == Detail::Fine {
        model.add(
            Shape::ball(8).sized(Vec3::splat(0.025)).at(feeler[2].0),
            dark,
        );
        let eye = |shape: Shape| shape.at(vec3(side * 0.068, 0.295, -0.335));
        model.add(
            eye(Shape::ball(12).sized(Vec3::splat(0.048))),
            Paint::of(0xffffff).glowing(0.5),
        );
        let pupil = Shape::cap(0.65, 10)
            .toward(vec3(side * 0.3, 0.4, -1.0))
            .sized(Vec3::splat(0.051));
        model.add(eye(pupil), Paint::of(0x16141c));
    }
}
