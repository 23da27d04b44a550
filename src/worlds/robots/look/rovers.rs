//! The robots and their targets in the diorama.

use super::fleet::{Dress, Figure, Target, figures, home_color, letter_height, targets};
use super::models::rover::{DECK, lit_pad, load, pad, rover};
use crate::view::anchor::Anchored;
use crate::view::board::Board;
use crate::view::canvas::{Canvas, heading};
use crate::view::posing::Posed;
use crate::view::theme::{INK, rgb};
use crate::worlds::robots::rules::notation::{name, name_of};
use crate::worlds::robots::rules::pieces::TARGET;
use egui::Pos2;
use egui::{Color32, Rect, Vec2, vec2};
use std::collections::HashSet;
use std::f32::consts::PI;

/// In points.
const LARGEST_LETTERS: f32 = 34.0;
const HEADLIGHT: Color32 = rgb(0x5c5030);

pub(super) fn pose(canvas: &mut Canvas, board: &Board) {
    let dress = Dress::of(canvas, board);
    let figures = figures(canvas, board, dress);
    let cell_of = |place: Pos2| [place.x.round() as i32, place.y.round() as i32];
    let lettered = figures.iter().filter(|_| dress.has_letters);
    let taken: HashSet<_> = lettered.map(|robot| cell_of(robot.place)).collect();
    for target in targets(canvas, board, dress) {
        // Letters lie over the picture, so those of a target would show through a robot.
        let is_hidden = taken.contains(&cell_of(target.place));
        pose_target(canvas, dress, target, is_hidden);
    }
    canvas.flush();
    pose_robots(canvas, &figures, dress);
}

fn pose_robots(canvas: &mut Canvas, figures: &[Figure], dress: Dress) {
    let size = dress.size;
    for robot in figures {
        // It hops for joy, and lands on its pad.
        let hop = (PI * robot.settled).sin().max(0.0);
        let deck = size * (DECK + 0.35 * hop);
        let (nose_up, right_down) = (
            -0.09 * robot.lean,
            0.3 * (2.0 * robot.turning).sin().clamp(-0.7, 0.7),
        );
        let posed = |mould, height| {
            Posed::new(mould, robot.place.raised(height), size)
                .among(figures.len())
                .turned(robot.angle)
        };
        if dress.has_letters && robot.settled == 0.0 {
            canvas.glow(
                robot.place + heading(robot.angle) * 0.8 * size,
                2.0 * size,
                HEADLIGHT,
            );
        }
        canvas.shadow(robot.place, size, 1.0 - 0.25 * hop);
        canvas.pose(
            posed(rover, deck - size * DECK)
                .tipped(nose_up, right_down)
                .squashed(-0.15 * hop)
                .tinted(robot.color),
        );
        if robot.has_parcel {
            canvas.pose(posed(load, deck - 0.02).tipped(nose_up, right_down));
        }
        if dress.has_letters {
            // Close up it would be larger than it need be.
            let height =
                (0.9 * size * letter_height(robot.tag)).min(canvas.points(LARGEST_LETTERS));
            let top = deck + if robot.has_parcel { 0.32 * size } else { 0.0 };
            let back = robot.place - heading(robot.angle) * 0.05 * size;
            canvas.label(back.raised(top), || name(robot.tag), height, INK);
        }
    }
}

fn pose_target(canvas: &mut Canvas, dress: Dress, target: Target, is_hidden: bool) {
    let Target {
        tag,
        place,
        scale,
        is_lit,
    } = target;
    let size = dress.size * scale;
    if !dress.has_letters {
        // In a crowd the targets step back, or they would hide who is where.
        let (color, strength) = if is_lit {
            (home_color(dress.theme), 0.6)
        } else {
            (dress.line_color(tag), 0.3)
        };
        return canvas.fill(
            Rect::from_center_size(place, Vec2::splat(if is_lit { size } else { 0.45 * size })),
            color.gamma_multiply(strength),
        );
    }
    let color = dress.line_color(tag);
    canvas.glow(
        place,
        size * if is_lit { 3.4 } else { 2.0 },
        color.gamma_multiply(0.4),
    );
    if is_lit {
        let light = dress.paint(tag).lerp_to_gamma(Color32::WHITE, 0.5);
        return canvas.pose(
            Posed::new(lit_pad, place, dress.size)
                .scaled(1.12)
                .tinted(light),
        );
    }
    canvas.pose(
        Posed::new(pad, place, dress.size)
            .scaled(scale)
            .tinted(color),
    );
    if is_hidden {
        return;
    }
    let height = (size * letter_height(tag)).min(canvas.points(LARGEST_LETTERS));
    canvas.label(
        place.aside(vec2(0.0, -0.05 * size)),
        || name_of(&TARGET, tag),
        height,
        color,
    );
}
