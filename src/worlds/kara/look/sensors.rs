//! Kara's five sensors, as lamps on the cells that they look at.

use super::picture_of;
use crate::view::anchor::Anchored;
use crate::view::art::Sprite;
use crate::view::board::Board;
use crate::view::canvas::Canvas;
use crate::view::projection::square;
use crate::view::theme::{INK, rgb};
use crate::worlds::kara::rules::sensors::{Senses, Sensor};
use bevy::prelude::Entity;
use egui::Color32;

const LIT: Color32 = rgb(0xffe14d);
const DARK: Color32 = rgb(0x8b93a1);

pub(super) fn paint_lamps(canvas: &mut Canvas, board: &Board, kara: Entity) {
    let Some(senses) = Senses::of(board.world, kara) else {
        return;
    };
    for sensor in Sensor::ALL {
        let cell = square(senses.cell(sensor));
        // Two sensors look ahead, so the mushroom's lamp is in the other corner.
        let corner = match sensor {
            Sensor::MushroomFront => cell.right_top(),
            _ => cell.left_top(),
        };
        let lamp = corner.lerp(cell.center(), 0.5).raised(0.6);
        let (light, opacity) = match senses.read(sensor) {
            true => (LIT, 1.0),
            false => (DARK, 0.45),
        };
        if light == LIT {
            canvas.fill(cell, LIT.gamma_multiply(0.45));
        }
        canvas.draw_on_top(Sprite::DISC.at(lamp, 0.5).tinted(INK));
        canvas.draw_on_top(Sprite::DISC.at(lamp, 0.45).tinted(light));
        canvas.draw_on_top(picture_of(sensor.looks_for()).at(lamp, 0.32).faded(opacity));
    }
}
