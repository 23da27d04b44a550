//! Kara herself: walking, turning, bumping into things, and hopping for joy.

use super::models::ladybug::ladybug;
use crate::playback::placement::placement;
use crate::sim::{Cell, Ending, Outcome, Pose, recent_events};
use crate::view::anchor::Anchored;
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::{Canvas, heading};
use crate::view::overlays::wrapped_copies;
use crate::view::posing::Posed;
use crate::view::theme::rgb;
use crate::worlds::kara::rules::events::{Blocked, Failed};
use crate::worlds::kara::rules::pieces::Kara;
use bevy::prelude::With;
use egui::{Color32, Pos2, Rect, Vec2};
use std::f32::consts::{PI, TAU};

pub(super) const WALKING: [Sprite; 3] = [
    sprite!("art/kara/kara-0"),
    sprite!("art/kara/kara-1"),
    sprite!("art/kara/kara-2"),
];
/// Her model leaves room for its legs and feelers.
const MODEL_SCALE: f32 = 1.18;
/// At night she carries a little light.
const LANTERN: Color32 = rgb(0x8a6a26);
/// How far she gets before she meets what is in her way, in cells.
const BUMP: f32 = 0.3;
/// From there she reels back and comes to rest in this many ticks.
const RECOIL_TICKS: f32 = 2.5;

/// Where she is in this frame, and her angle.
pub(super) fn whereabouts(board: &Board) -> Option<(Pos2, f32)> {
    let mut found = None;
    board.each::<(&Cell, &Pose), With<Kara>>(|(cell, pose)| {
        found = Some(placement(*cell, pose, board.moment()));
    });
    found
}

/// How far ahead of her place a mistake throws her, and by what angle it shakes her.
fn stagger(board: &Board) -> (f32, f32) {
    let animation = &board.animation;
    let tick = board.moment().tick + 1;
    let has_bumped = recent_events::<Blocked>(board.world).any(|(then, _)| then == tick);
    let has_failed = recent_events::<Failed>(board.world).any(|(then, _)| then == tick);
    let recoil = animation.effect(tick, RECOIL_TICKS).filter(|_| has_failed);
    let shake = recoil.map_or(0.0, |recoil| {
        0.35 * (2.0 * TAU * recoil.progress).sin() * (1.0 - recoil.progress)
    });
    let run_up = board.moment().since_start_of(tick);
    let ahead = match recoil {
        _ if !has_bumped => 0.0,
        Some(recoil) => (1.5 * PI * recoil.eased()).cos() * (1.0 - recoil.progress),
        None if (0.0..1.0).contains(&run_up) => (run_up / 0.8).powi(2).min(1.0),
        None => 0.0,
    };
    (BUMP * ahead * animation.strength(RECOIL_TICKS), shake)
}

/// From 0 to 1, in the two hops that she makes when she has solved her task.
fn hop(board: &Board) -> f32 {
    let is_solved = board.world.resource::<Outcome>().ending() == Some(Ending::Solved);
    let joy = board
        .animation
        .effect(board.moment().tick + 1, 3.0)
        .filter(|_| is_solved);
    joy.map_or(0.0, |joy| joy.strength * (TAU * joy.progress).sin().abs())
}

pub(super) fn paint(canvas: &mut Canvas, board: &Board) {
    let moment = board.moment();
    let size = canvas.points(16.0).max(0.92);
    let (ahead, shake) = stagger(board);
    board.each::<(&Cell, &Pose), With<Kara>>(|(cell, pose)| {
        let (place, angle) = placement(*cell, pose, moment);
        let place = place + heading(angle) * ahead;
        let is_busy = pose.is_from(moment.tick) && moment.since < 0.0;
        let hop = hop(board);
        let area = Rect::from_center_size(place, Vec2::splat(0.9));
        for place in wrapped_copies(canvas, board, area)
            .into_iter()
            .map(|shift| place + shift)
        {
            if !canvas.is_diorama() {
                let legs = WALKING[if is_busy {
                    board.animation.stride(1)
                } else {
                    1
                }];
                canvas.shadow(place, size, 0.75);
                canvas.draw_on_top(
                    legs.at(place, size)
                        .turned(angle + shake)
                        .scaled(1.0 + 0.25 * hop),
                );
                continue;
            }
            // Two strides to a cell, and she bobs with each step.
            let stride = board
                .animation
                .cycle(1)
                .filter(|_| is_busy)
                .map_or(0.0, |share| (2.0 * share).fract());
            let sway = (TAU * stride).sin();
            let share = canvas.share_on_map(place);
            canvas.glow(place, 3.4 * size, LANTERN);
            canvas.shadow(place, size, 0.85 * share * (1.0 - 0.3 * hop));
            let kara = Posed::new(
                ladybug,
                place.raised(0.55 * hop + 0.015 * sway.abs()),
                MODEL_SCALE * size,
            );
            let kara = kara
                .turned(angle + shake)
                .tipped(0.35 * hop - ahead, 0.04 * sway + 0.5 * shake);
            canvas.pose(kara.striding(stride).squashed(-0.12 * hop).scaled(share));
        }
    });
}
