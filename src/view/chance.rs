//! Variety that is the same in every frame and on every computer.

use crate::digest::Digest;
use bevy::math::{FloatExt, Vec2, ivec2};
use std::hash::Hash;

/// A number from 0 to 1 that looks random, and is always the same for the same `seed`.
pub(crate) fn chance(seed: impl Hash) -> f32 {
    (Digest::of(&(seed, 0u64)) >> 40) as f32 / (1 << 24) as f32
}

pub(crate) fn variant<T: Copy>(variants: &[T], seed: impl Hash) -> T {
    variants[(chance(seed) * variants.len() as f32) as usize]
}

/// Smooth hills and hollows from 0 to 1, about one cell wide.
pub(crate) fn noise(place: Vec2) -> f32 {
    // `floor` is a slow call on processors that the build cannot count on to have it.
    const ORIGIN: f32 = 4096.0;
    let corner = (place + ORIGIN).as_ivec2();
    let share =
        (place + (ORIGIN - corner.as_vec2())).map(|share| share * share * (3.0 - 2.0 * share));
    let at = |x: i32, y: i32| {
        let cell = (corner + ivec2(x, y)).as_uvec2();
        let mixed = cell.x.wrapping_mul(0x9e37_79b1) ^ cell.y.wrapping_mul(0x85eb_ca77);
        ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8) as f32 / (1 << 24) as f32
    };
    let along = |y| at(0, y).lerp(at(1, y), share.x);
    along(0).lerp(along(1), share.y)
}
