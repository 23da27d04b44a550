//! The models of food, and of the sprout that brings it.

use crate::view::diorama::model::{Detail, Model, Mould, Paint};
use crate::view::diorama::shapes::Shape;
use bevy::prelude::*;
use std::f32::consts::TAU;

pub(super) fn gold() -> Paint {
    Paint::of(0xffc226).glossy(0.6).glowing(0.45)
}

/// Up to five crumbs can be counted. Each is about a cell wide, and is scaled by its amount.
pub(crate) fn pile_of(amount: i64) -> Mould {
    match amount {
        ..=1 => pile::<1>,
        2 => pile::<2>,
        3 => pile::<3>,
        4 => pile::<4>,
        5 => pile::<5>,
        6..=9 => pile::<8>,
        10..=16 => pile::<13>,
        _ => pile::<22>,
    }
}

fn pile<const CRUMBS: usize>(detail: Detail) -> Model {
    const CRUMB: f32 = 0.135;
    let mut model = Model::default();
    if detail == Detail::Speck {
        let heap = Shape::cap(1.57, 6).sized(vec3(0.44, 0.6, 0.44));
        model.add_graded(heap, |point| gold().mixed(0xe08a12, 0.9 - 1.5 * point.y));
        return model;
    }
    let reach = 0.095 * (CRUMBS as f32 - 1.0).sqrt();
    for number in 0..CRUMBS {
        let out = ((number + usize::from(CRUMBS < 5) * CRUMBS) as f32
            / (CRUMBS as f32 - 1.0).max(1.0))
        .min(1.0)
        .sqrt();
        let angle = if CRUMBS < 5 { TAU / CRUMBS as f32 } else { 2.4 };
        let round = Vec2::from_angle(angle * number as f32) * reach * out;
        let height = 0.11 + 1.1 * reach * (1.0 - out * out);
        let crumb =
            Shape::cap(detail.pick(2.0, 2.0, 2.6), detail.pick(6, 6, 12)).sized(Vec3::splat(CRUMB));
        model.add_graded(crumb.at(vec3(round.x, height, round.y)), |point| {
            gold().mixed(0xe08a12, 0.5 - 5.0 * (point.y - height))
        });
    }
    model.moved(Transform::from_scale(Vec3::splat(0.45 / (reach + CRUMB))))
}

/// A stem with two leaves, which hangs below its place so that it can rise from the ground.
pub(crate) fn sprout(detail: Detail) -> Model {
    let green = Paint::of(0x4cbb4c).glowing(0.45);
    let mut model = Model::default();
    let stem = [
        (Vec3::Y * 0.1, 0.03),
        (vec3(0.04, -0.25, 0.0), 0.04),
        (Vec3::Y * -0.7, 0.05),
    ];
    model.add(Shape::tube(&stem, 6), green.shaded(0.8));
    for side in [-1.0, 1.0] {
        let leaf = Shape::ball(detail.pick(6, 8, 14))
            .sized(vec3(0.25, 0.045, 0.16))
            .at(Vec3::X * side * 0.24);
        model.add(
            leaf.rotated(Quat::from_rotation_z(side * 0.5))
                .at(Vec3::Y * 0.08),
            green.mixed(0x9be564, 0.4),
        );
    }
    model
}
