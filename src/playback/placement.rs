//! Where an actor is between two ticks.

use super::moment::Moment;
use crate::sim::{Cell, Pose, Step};
use bevy::prelude::{Curve, EaseFunction};
use egui::{Pos2, Vec2, pos2, vec2};
use std::f32::consts::FRAC_PI_4;

/// In cells.
pub(crate) fn displacement(step: Step) -> Vec2 {
    vec2(step.x.into(), step.y.into())
}

/// An actor's place in cells and its clockwise angle from north.
pub(crate) fn placement(cell: Cell, pose: &Pose, moment: Moment) -> (Pos2, f32) {
    let done = match pose.is_from(moment.tick) {
        true => moment.glide(),
        false => 1.0,
    };
    let eighths = (pose.facing as i32 - pose.faced as i32 + 4).rem_euclid(8) - 4;
    // One who walks has turned within the first part of the step.
    let turning = if pose.step == Step::STAY { 1.0 } else { 0.5 };
    let turn_left = 1.0 - EaseFunction::SmoothStep.sample_clamped(done / turning);
    let back = displacement(pose.step) * (1.0 - done);
    (
        pos2(cell.x as f32, cell.y as f32) - back,
        (pose.facing as i32 as f32 - eighths as f32 * turn_left) * FRAC_PI_4,
    )
}
