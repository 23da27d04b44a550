//! Marks north in a diorama that has been turned.

use super::diorama::lens::Lens;
use super::theme::{Theme, bold};
use crate::playback::camera::nearest_lap;
use egui::{Align2, Painter, Rect, Shape, Stroke, Vec2, vec2};

const RADIUS: f32 = 23.0;

/// In the top right corner of `room`. The opening view is near enough to north to go without.
pub(super) fn paint(painter: &Painter, room: Rect, lens: &Lens, theme: Theme) {
    let turn = nearest_lap(lens.angles.turn, 0.0);
    let opacity = egui::remap_clamp(turn.abs(), 16.0..=24.0, 0.0..=1.0);
    if opacity == 0.0 {
        return;
    }
    let mut painter = painter.clone();
    painter.multiply_opacity(opacity);
    // Below the line that tells what the pointer is on.
    let middle = room.right_top() + vec2(-RADIUS - 12.0, RADIUS + 38.0);
    let north = Vec2::angled((-90.0 - turn).to_radians());
    painter.circle(
        middle,
        RADIUS,
        theme.panel().gamma_multiply(0.92),
        (1.0, theme.line()),
    );
    let (foot, across) = (middle + 9.0 * north, 6.0 * north.rot90());
    let needle = vec![
        middle + (RADIUS - 2.0) * north,
        foot - across,
        foot + across,
    ];
    painter.add(Shape::convex_polygon(
        needle,
        theme.pick(0xe5323b, 0xff6b6b),
        Stroke::NONE,
    ));
    painter.text(middle, Align2::CENTER_CENTER, "N", bold(14.0), theme.text());
}
