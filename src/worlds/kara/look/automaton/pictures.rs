//! Pictures for sensors and commands.

use crate::view::art::{Sprite, sprite};
use crate::view::theme::Theme;
use crate::worlds::kara::look::{ladybug, meadow, picture_of};
use crate::worlds::kara::rules::kara_action::KaraAction;
use crate::worlds::kara::rules::sensors::Sensor;
use egui::{Color32, Painter, Rect, Vec2, vec2};

/// Kara, facing up, with what the sensor looks for where it looks.
pub(crate) fn paint_sensor(painter: &Painter, tile: Rect, sensor: Sensor, theme: Theme) {
    let toward = match sensor {
        Sensor::TreeFront | Sensor::MushroomFront => Vec2::UP,
        Sensor::TreeLeft => Vec2::LEFT,
        Sensor::TreeRight => Vec2::RIGHT,
        Sensor::OnLeaf => Vec2::ZERO,
    };
    let side = tile.width();
    let part = |shift: Vec2, size: f32| {
        Rect::from_center_size(tile.center() + shift * side, vec2(size, size) * side)
    };
    let thing = if sensor == Sensor::OnLeaf { 0.98 } else { 0.5 };
    painter.rect_filled(tile, 0.15 * side, meadow::lawn(theme));
    picture_of(sensor.looks_for()).paint(painter, part(0.24 * toward, thing), Color32::WHITE);
    ladybug::WALKING[1].paint(painter, part(-0.23 * toward, 0.54), Color32::WHITE);
}

pub(crate) fn paint_command(painter: &Painter, tile: Rect, action: KaraAction) {
    let sprite: Sprite = match action {
        KaraAction::Move => sprite!("art/kara/command-move"),
        KaraAction::TurnLeft => sprite!("art/kara/command-left"),
        KaraAction::TurnRight => sprite!("art/kara/command-right"),
        KaraAction::PutLeaf => sprite!("art/kara/command-put"),
        KaraAction::RemoveLeaf => sprite!("art/kara/command-take"),
    };
    sprite.paint(painter, tile, Color32::WHITE);
}
