//! Kara's model.

use crate::view::diorama::model::{Detail, Model, Paint};
use crate::view::diorama::shapes::Shape;
use bevy::prelude::*;

const SHELL: Vec3 = vec3(0.0, 0.13, 0.09);
const SHELL_SIZE: Vec3 = vec3(0.29, 0.27, 0.32);
const HEAD: Vec3 = vec3(0.0, 0.19, -0.26);
const HEAD_SIZE: Vec3 = vec3(0.175, 0.145, 0.145);
/// Of the right wing: the direction of each from the shell's middle, and its angle.
const SPOTS: [(Vec3, f32); 3] = [
    (vec3(0.5, 0.82, -0.3), 0.23),
    (vec3(0.9, 0.4, 0.2), 0.2),
    (vec3(0.36, 0.66, 0.62), 0.22),
];

fn black() -> Paint {
    Paint::of(0x23202b).glossy(0.6)
}

/// A round mark on a ball of radius 1, as the so-manieth coat of paint.
fn mark(direction: Vec3, angle: f32, coat: f32, sides: usize) -> Shape {
    Shape::cap(angle, sides)
        .toward(direction)
        .sized(Vec3::splat(1.0 + 0.028 * coat))
}

pub(crate) fn ladybug(detail: Detail) -> Model {
    let sides = detail.pick(8, 16, 36);
    let mut model = Model::default();
    add_shell(&mut model, sides);
    model.add(Shape::ball(sides).sized(HEAD_SIZE).at(HEAD), black());
    if detail > Detail::Speck {
        for side in [-1.0, 1.0] {
            add_half_of_face(&mut model, side, sides * 2 / 3);
            add_legs(&mut model, side, sides / 4);
        }
        add_smile(&mut model);
    }
    model
}

fn add_shell(model: &mut Model, sides: usize) {
    let on_shell = |shape: Shape| shape.sized(SHELL_SIZE).at(SHELL);
    let red = Paint::of(0xf2302f).glossy(1.0).glowing(0.15);
    model.add_graded(on_shell(Shape::cap(1.75, sides)), |point| {
        red.mixed(0xb5122a, 0.9 - 4.0 * point.y)
    });
    model.add(
        Shape::ball(sides / 2)
            .sized(vec3(0.26, 0.07, 0.3))
            .at(SHELL.with_y(0.1)),
        black(),
    );
    let seam = (0..=sides / 2).map(|step| {
        let round = Vec2::from_angle(3.3 * step as f32 / (sides / 2) as f32 - 0.15);
        (SHELL + SHELL_SIZE * vec3(0.0, round.y, round.x), 0.008)
    });
    model.add(Shape::tube(&seam.collect::<Vec<_>>(), 4), black());
    let collar = Shape::ball(sides)
        .sized(vec3(0.215, 0.17, 0.13))
        .at(vec3(0.0, 0.17, -0.13));
    model.add(collar, black());
    for (direction, angle) in SPOTS {
        for side in [-1.0, 1.0] {
            let direction = direction * vec3(side, 1.0, 1.0);
            model.add(
                on_shell(mark(direction, angle, 1.0, sides * 2 / 3)),
                black().glossy(1.0),
            );
        }
    }
}

fn add_half_of_face(model: &mut Model, side: f32, sides: usize) {
    let mirrored = |point: Vec3| point * vec3(side, 1.0, 1.0);
    // Her eyes sit high, so that they show from above.
    let eye = |shape: Shape| {
        shape
            .sized(vec3(0.066, 0.072, 0.06))
            .at(HEAD + mirrored(vec3(0.072, 0.07, -0.085)))
    };
    model.add(eye(Shape::ball(sides)), Paint::of(0xffffff).glowing(0.55));
    model.add(
        eye(mark(mirrored(vec3(0.02, 0.42, -0.9)), 0.62, 2.5, sides)),
        black().glossy(0.0),
    );
    model.add(
        eye(mark(vec3(-0.2, 0.6, -0.8), 0.17, 4.0, sides / 2)),
        Paint::of(0xffffff).glowing(1.0),
    );
    let cheek = mark(mirrored(vec3(0.72, -0.08, -0.7)), 0.2, 1.0, sides);
    model.add(
        cheek.sized(HEAD_SIZE).at(HEAD),
        Paint::of(0xff8f9a).glowing(0.3),
    );

    let feeler = [
        (0.05, 0.12, 0.0),
        (0.065, 0.2, -0.015),
        (0.095, 0.26, -0.055),
        (0.135, 0.285, -0.11),
    ]
    .map(|point| (HEAD + mirrored(point.into()), 0.009));
    let wobble = |point: Vec3| side * 0.14 * (point.y - 0.31).max(0.0);
    model.add_swinging(Shape::tube(&feeler, 5), black(), wobble);
    let tip = Shape::ball(sides / 2)
        .sized(Vec3::splat(0.028))
        .at(feeler[3].0);
    model.add_swinging(tip, black(), |_| wobble(feeler[3].0));
}

fn add_smile(model: &mut Model) {
    let smile = (-4..=4).map(|step| {
        let across = 0.085 * step as f32;
        let direction = vec3(across, 1.5 * across * across - 0.27, -1.0).normalize();
        (HEAD + HEAD_SIZE * direction, 0.0075)
    });
    model.add(
        Shape::tube(&smile.collect::<Vec<_>>(), 5),
        Paint::of(0xffe9e0).glowing(0.5),
    );
}

/// She walks on three legs at a time.
fn add_legs(model: &mut Model, side: f32, sides: usize) {
    for (z, splay, turn) in [(-0.08, -0.13, 1.0), (0.08, 0.0, -1.0), (0.2, 0.13, 1.0)] {
        let reach = if splay == 0.0 { 1.0 } else { 0.9 };
        let joint = |out: f32, y: f32, share: f32| vec3(side * reach * out, y, z + share * splay);
        let foot = joint(0.39, 0.02, 1.0);
        let path = [
            (joint(0.2, 0.08, 0.0), 0.02),
            (joint(0.34, 0.095, 0.6), 0.018),
            (foot, 0.015),
        ];
        let swing = |point: Vec3| side * turn * 0.4 * (point.x.abs() - 0.2).max(0.0);
        model.add_swinging(Shape::tube(&path, sides), black(), swing);
        let shoe = Shape::ball(sides).sized(vec3(0.034, 0.022, 0.034)).at(foot);
        model.add_swinging(shoe, black(), |_| swing(foot));
    }
}
