//! The effects that worlds share.

use super::anchor::Anchored;
use super::animation::{Animation, Effect, Effects};
use super::art::Sprite;
use super::canvas::{Canvas, heading};
use super::chance::chance;
use super::diorama::trinkets::{snippet, star};
use super::posing::Posed;
use crate::playback::playhead::FLOURISH_SECONDS;
use egui::{Color32, Pos2, vec2};
use std::f32::consts::{PI, TAU};

impl Canvas {
    /// A ring that widens to `size` and fades.
    pub fn pulse(&mut self, place: Pos2, size: f32, color: Color32, effect: Effect) {
        let scale = 0.35 + 0.65 * effect.eased();
        if self.is_diorama() {
            return self.ring(
                place,
                size * scale,
                0.06 * size,
                color.gamma_multiply(effect.opacity()),
            );
        }
        let ring = Sprite::HALO.at(place, size).scaled(scale);
        self.draw(ring.tinted(color).faded(effect.opacity()));
    }

    /// Stars that fly apart until they are `size` across.
    pub fn sparks(&mut self, place: Pos2, size: f32, color: Color32, effect: Effect) {
        const COUNT: u8 = 6;
        for number in 0..COUNT {
            let angle = TAU * (f32::from(number) + 0.3) / f32::from(COUNT);
            let flown = heading(angle) * size * (0.3 + 0.25 * effect.eased());
            let scale = effect.shortened(0.4).eased() - 0.6 * effect.progress;
            if self.is_diorama() {
                let leap = size * (0.15 + 0.4 * (0.8 * PI * effect.progress).sin());
                let spark =
                    Posed::new(star, (place + flown).raised(leap), 0.2 * size).tinted(color);
                let spark = spark
                    .turned(self.turn())
                    .tipped(-0.5, angle + 2.0 * effect.progress);
                self.pose(spark.scaled(scale * effect.opacity()));
            } else {
                let spark = Sprite::SPARK
                    .at(place + flown, 0.28 * size)
                    .turned(angle)
                    .scaled(scale);
                self.draw(spark.tinted(color).faded(effect.opacity()));
            }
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
            let scale = (0.6 + 0.6 * lot(3)) * effect.shortened(0.2).eased();
            if self.is_diorama() {
                let height = (0.4 + 0.7 * lot(4))
                    * effect.shortened(0.35).eased()
                    * (1.0 - progress * progress);
                let piece = Posed::new(
                    snippet,
                    (place + flown * 0.8 * reach).raised(height * reach),
                    0.7 * size,
                );
                let piece = piece
                    .turned(TAU * lot(2))
                    .tipped(TAU * (lot(5) + 2.0 * progress), TAU * progress);
                self.pose(piece.tinted(*color).scaled(scale * effect.opacity()));
                continue;
            }
            let fallen = vec2(0.0, 0.7 * progress * progress - 0.2 * effect.eased());
            let sprite = [Sprite::SPARK, Sprite::BADGES[1], Sprite::DISC][number % 3];
            let piece = sprite.at(place + (flown + fallen) * reach, size);
            let piece = piece.turned(TAU * (lot(2) + progress)).scaled(scale);
            self.draw(piece.tinted(*color).faded(effect.opacity()));
        }
    }
}
