//! The best three on their steps.

use super::prose::Prose;
use super::teams::paint_team;
use super::theme::{Theme, ink_on};
use egui::{Align2, Color32, CornerRadius, Painter, Rect, Vec2, pos2, vec2};

pub(crate) struct Place {
    pub name: String,
    /// Below the name, such as the score.
    pub remark: String,
    pub team: Option<u32>,
    /// Whether it is level with the winner.
    pub shares_first: bool,
}

const MEDALS: [Color32; 3] = [
    Color32::from_rgb(0xf2, 0xc1, 0x3d),
    Color32::from_rgb(0xc3, 0xc9, 0xd2),
    Color32::from_rgb(0xd0, 0x8f, 0x5a),
];
/// Each place's column from the left, and its step's share of the height.
const STEPS: [(f32, f32); 3] = [(1.0, 0.46), (0.0, 0.33), (2.0, 0.23)];
pub(crate) const PROPORTIONS: Vec2 = vec2(1.0, 0.46);

/// `places` has the best first.
pub(crate) fn paint(painter: &Painter, room: Rect, places: &[Place], theme: Theme) {
    let unit = room.height() / 200.0;
    let width = room.width() / 3.0;
    let empty_columns = 3usize.saturating_sub(places.len()).min(1) as f32;
    let left = room.left() + empty_columns * width / 2.0;
    for (number, (place, (column, _))) in places.iter().zip(STEPS).enumerate() {
        let number = if place.shares_first { 0 } else { number };
        let (_, share) = STEPS[number];
        let size = vec2(width - 6.0 * unit, room.height() * share);
        let step = Align2::CENTER_BOTTOM
            .anchor_size(pos2(left + (column + 0.5) * width, room.bottom()), size);
        let corner = (8.0 * unit) as u8;
        let rounding = CornerRadius {
            nw: corner,
            ne: corner,
            sw: 0,
            se: 0,
        };
        painter.rect_filled(step, rounding, MEDALS[number]);
        let rank = (number + 1).to_string();
        Prose::bold(&rank, 30.0 * unit, ink_on(MEDALS[number]))
            .aligned(Align2::CENTER_CENTER)
            .paint(painter, step);

        let above = |rect: Rect, height: f32| {
            Rect::from_x_y_ranges(step.x_range(), rect.top() - height * unit..=rect.top())
        };
        let remark = above(step, if place.remark.is_empty() { 4.0 } else { 24.0 });
        Prose::plain(&place.remark, 14.0 * unit, theme.weak_text())
            .aligned(Align2::CENTER_CENTER)
            .paint(painter, remark);
        let name = above(remark, 32.0);
        Prose::bold(&place.name, 22.0 * unit, theme.text())
            .aligned(Align2::CENTER_BOTTOM)
            .paint(painter, name);
        if let Some(team) = place.team {
            let badge =
                Rect::from_center_size(above(name, 36.0).center(), Vec2::splat(30.0 * unit));
            paint_team(painter, badge, team, theme);
        }
    }
}
