//! The effects that worlds share.

use super::animation::{Animation, Effect, Effects};
use super::art::Sprite;
use super::canvas::{Canvas, heading};
use super::scenery::chance;
use crate::playback::playhead::FLOURISH_SECONDS;
use egui::{Color32, Pos2, vec2};
use std::f32::consts::TAU;

impl Canvas {
    /// A ring that widens to `size` and fades.
    pub fn pulse(&mut self, place: Pos2, size: f32, color: Color32, effect: Effect) {
        let ring = Sprite::HALO
            .at(place, size)
            .scaled(0.35 + 0.65 * effect.eased());
        self.draw(ring.tinted(color).faded(effect.opacity()));
    }

    /// Stars that fly apart until they are `size` across.
    pub fn sparks(&mut self, place: Pos2, size: f32, color: Color32, effect: Effect) {
        const COUNT: u8 = 6;
        for number in 0..COUNT {
            let angle = TAU * (f32::from(number) + 0.3) / f32::from(COUNT);
            let flown = heading(angle) * size * (0.3 + 0.25 * effect.eased());
            let spark = Sprite::SPARK.at(place + flown, 0.28 * size).turned(angle);
            let spark = spark.scaled(effect.shortened(0.4).eased() - 0.6 * effect.progress);
            self.draw(spark.tinted(color).faded(effect.opacity()));
        }
    }

    /// For a run that has ended well. It flies about `reach` cells.
    pub fn confetti(&mut self, animation: &Animation, place: Pos2, reach: f32, colors: &[Color32]) {
        let progress =
            animation.seconds_since_end().unwrap_or(0.0) / (FLOURISH_SECONDS as f32 - 0.1);
        if animation.effects == Effects::Off || progress <= 0.0 || progress >= 1.0 {
            return;
        }
        let effect = Effect {
            progress,
            strength: 1.0,
        };
        let count = (reach * self.projection.scale / 3.0).clamp(10.0, 70.0) as usize;
        let size = (0.11 * reach).max(self.points(7.0));
        for (number, color) in colors.iter().cycle().take(count).enumerate() {
            let lot = |salt: u32| chance((number, salt, place.x as i32, place.y as i32));
            let flown = heading(TAU * lot(0))
                * (0.25 + (0.1 + 0.65 * lot(1)) * effect.shortened(0.6).eased());
            let fallen = vec2(0.0, 0.7 * progress * progress - 0.2 * effect.eased());
            let sprite = [Sprite::SPARK, Sprite::BADGES[1], Sprite::DISC][number % 3];
            let piece = sprite.at(place + (flown + fallen) * reach, size);
            let piece = piece
                .turned(TAU * (lot(2) + progress))
                .scaled((0.6 + 0.6 * lot(3)) * effect.shortened(0.2).eased());
            self.draw(piece.tinted(*color).faded(effect.opacity()));
        }
    }
}
