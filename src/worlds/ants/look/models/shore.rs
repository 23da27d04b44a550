//! What lies about on the island and stands in its water. Nothing on land is high enough to be
//! taken for a barrier.

use crate::view::chance::{chance, noise};
use crate::view::diorama::model::{Detail, Model, Paint};
use crate::view::diorama::shapes::Shape;
use bevy::prelude::*;
use std::f32::consts::TAU;

/// Of size 1, it is turned and scaled into its area.
fn placed(model: Model, area: Rect) -> Model {
    let turn = Quat::from_rotation_y(TAU * lot(area, 0));
    let place = Transform::from_xyz(area.center().x, 0.0, area.center().y);
    model.moved(
        place
            .with_rotation(turn)
            .with_scale(Vec3::splat(area.width())),
    )
}

fn lot(area: Rect, number: usize) -> f32 {
    chance((area.center().to_array().map(f32::to_bits), number))
}

pub(super) fn tuft(area: Rect, detail: Detail) -> Model {
    let mut model = Model::default();
    for blade in 0..detail.pick(3, 5, 8) {
        let out = Vec2::from_angle(2.4 * blade as f32) * (0.14 + 0.16 * lot(area, blade));
        let tip = vec3(out.x, 0.26 + 0.2 * lot(area, 10 + blade), out.y);
        let path = [
            (tip, 0.0),
            (0.2 * tip.with_y(0.0), detail.pick(0.08, 0.05, 0.035)),
        ];
        model.add_graded(Shape::tube(&path, 3), |point| {
            Paint::of(0x7fb455).mixed(0xc5dd7a, 2.2 * point.y)
        });
    }
    placed(model, area)
}

pub(super) fn starfish(area: Rect, _: Detail) -> Model {
    let arms = (0..10).map(|step| {
        let round =
            Vec2::from_angle(TAU * step as f32 / 10.0) * if step % 2 == 0 { 0.3 } else { 0.11 };
        vec3(round.x, -0.04, round.y)
    });
    let mut model = Model::default();
    model.add(Shape::fan(arms).at(Vec3::Y * 0.06), Paint::of(0xf2b39b));
    placed(model, area)
}

pub(super) fn rock(area: Rect, detail: Detail) -> Model {
    let mut model = Model::default();
    for (place, size) in [(Vec3::ZERO, 0.36), (vec3(0.36, 0.0, 0.14), 0.19)] {
        let lumpy = |point: Vec3| point * (0.85 + 0.3 * noise(1.5 * point.xz() + area.min));
        let stone = Shape::cap(1.6, detail.pick(5, 7, 12))
            .bent(lumpy)
            .sized(vec3(1.0, 0.85, 0.85) * size);
        model.add_graded(stone.at(place), |point| {
            Paint::of(0x7d8b99).mixed(0xc3c6c4, 3.5 * point.y)
        });
    }
    placed(model, area)
}

pub(super) fn palm(area: Rect, detail: Detail) -> Model {
    const FRONDS: usize = 7;
    let mut model = Model::default();
    let top = vec3(0.25, 1.0 + 0.3 * lot(area, 1), 0.0);
    let trunk = [
        (top, 0.04),
        (vec3(0.09, 0.55 * top.y, 0.0), 0.055),
        (Vec3::ZERO, 0.08),
    ];
    model.add(
        Shape::tube(&trunk, detail.pick(4, 6, 10)),
        Paint::of(0xa9794a),
    );
    for frond in 0..FRONDS {
        let spine = [
            (0.68, -0.24, 0.0),
            (0.5, 0.0, 0.11),
            (0.25, 0.1, 0.12),
            (0.0, 0.0, 0.02),
        ];
        let spine = spine.map(|(out, up, radius)| (vec3(out, 3.0 * up, 0.0), radius));
        let leaf = Shape::tube(&spine, detail.pick(4, 4, 8)).sized(vec3(1.0, 1.0 / 3.0, 1.0));
        let turn = Quat::from_rotation_y(TAU * frond as f32 / FRONDS as f32);
        model.add(
            leaf.rotated(turn).at(top),
            Paint::of(0x3f9f5e).mixed(0x8ccb55, lot(area, 2 + frond)),
        );
    }
    placed(model, area)
}
