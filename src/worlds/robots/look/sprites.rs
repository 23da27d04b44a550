//! The robots and their targets on the flat map.

use super::fleet::{Dress, Figure, Target, figures, home_color, letter_height, targets};
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::{Canvas, heading};
use crate::view::theme::INK;
use crate::worlds::robots::rules::notation::{name, name_of};
use crate::worlds::robots::rules::pieces::TARGET;
use egui::{Color32, vec2};

pub(super) const BODY: Sprite = sprite!("art/robots/body");
const BASE: Sprite = sprite!("art/robots/base");
const PARCEL: Sprite = sprite!("art/robots/parcel");
const DRONE: Sprite = sprite!("art/robots/drone");
pub(super) const TARGET_PAD: Sprite = sprite!("art/robots/target");
const LIT_PAD: Sprite = sprite!("art/robots/pad");
/// Smaller robots are plain arrows, in points.
const SMALLEST_BODY: f32 = 12.0;

pub(super) fn paint(canvas: &mut Canvas, board: &Board) {
    let dress = Dress::of(canvas, board);
    let size = dress.size;
    let figures = figures(canvas, board, dress);
    paint_targets(canvas, board, dress);

    let scale = |robot: &Figure| 1.0 - 0.2 * robot.settled;
    for robot in figures.iter().filter(|robot| robot.lean > 0.0) {
        let behind = robot.place - heading(robot.angle) * 0.6 * size;
        let wake = Sprite::GLOW
            .at(behind, size)
            .stretched(0.8, 1.9)
            .turned(robot.angle);
        canvas.draw(wake.tinted(robot.color).faded(0.34 * robot.lean));
    }
    canvas.flush();
    if size < canvas.points(SMALLEST_BODY) {
        for robot in &figures {
            let drone = DRONE
                .at(robot.place, size)
                .turned(robot.angle)
                .scaled(scale(robot));
            canvas.draw(drone.tinted(robot.color));
        }
        return paint_parcels(canvas, &figures, size);
    }
    for robot in figures.iter().filter(|robot| robot.settled == 0.0) {
        canvas.shadow(robot.place, size, 0.9);
    }
    canvas.flush();
    for robot in &figures {
        canvas.draw(
            BASE.at(robot.place, size)
                .turned(robot.angle)
                .scaled(scale(robot)),
        );
    }
    canvas.flush();
    for robot in &figures {
        let ahead = heading(robot.angle) * size * scale(robot);
        let place = robot.place + ahead * 0.1 * robot.lean;
        let body = BODY
            .at(place, size)
            .turned(robot.angle)
            .scaled(scale(robot));
        canvas.draw(body.tinted(robot.color));
        if dress.has_letters {
            let height = size * letter_height(robot.tag) * (1.0 - 0.15 * robot.settled.round());
            canvas.label(place - ahead * 0.06, || name(robot.tag), height, INK);
        }
    }
    paint_parcels(canvas, &figures, size);
}

fn paint_parcels(canvas: &mut Canvas, figures: &[Figure], size: f32) {
    canvas.flush();
    for robot in figures.iter().filter(|robot| robot.has_parcel) {
        canvas.draw(PARCEL.at(robot.place, 0.52 * size).turned(robot.angle));
    }
}

fn paint_targets(canvas: &mut Canvas, board: &Board, dress: Dress) {
    for Target {
        tag,
        place,
        scale,
        is_lit,
    } in targets(canvas, board, dress)
    {
        let color = dress.line_color(tag);
        match (dress.has_letters, is_lit) {
            (true, true) => {
                let light = dress.paint(tag).lerp_to_gamma(Color32::WHITE, 0.55);
                canvas.draw(LIT_PAD.at(place, dress.size).scaled(1.12).tinted(light));
            }
            (true, false) => {
                canvas.draw(TARGET_PAD.at(place, dress.size).scaled(scale).tinted(color));
                let height = 1.1 * dress.size * letter_height(tag);
                canvas.label(
                    place - vec2(0.0, 0.05 * dress.size),
                    || name_of(&TARGET, tag),
                    height,
                    color,
                );
            }
            // In a crowd the targets step back, or they would hide who is where.
            (false, true) => canvas.draw(
                LIT_PAD
                    .at(place, dress.size)
                    .tinted(home_color(dress.theme))
                    .faded(0.4),
            ),
            (false, false) => canvas.draw(
                TARGET_PAD
                    .at(place, dress.size)
                    .scaled(0.7 * scale)
                    .tinted(color)
                    .faded(0.35),
            ),
        }
    }
    canvas.flush();
}
