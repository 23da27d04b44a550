//! The colours and shapes of teams.

use super::art::Sprite;
use super::theme::{Theme, ink_on};
use egui::{Color32, Painter, Rect};

/// The colour of a team or a chart's line, by its number.
pub(crate) fn team_color(tag: u32, theme: Theme) -> Color32 {
    const COLORS: [(u32, u32); 16] = [
        (0xe5383b, 0xff5555),
        (0x2563eb, 0x5e9bff),
        (0x1f9d45, 0x48cc6c),
        (0x24262c, 0x0c0d10),
        (0x8b929c, 0xa9afb9),
        (0x0cbcd4, 0x42dcf0),
        (0x9549d6, 0xbd7ff5),
        (0xd9a400, 0xffd633),
        (0xf57c18, 0xff9a42),
        (0xf472b6, 0xff9bcd),
        (0x86522a, 0xb07744),
        (0x8fd014, 0xb4f046),
        (0x1d2f8a, 0x2f3fae),
        (0x12847c, 0x2bb3a6),
        (0x8e1f3c, 0xa82a4b),
        (0xffffff, 0xffffff),
    ];
    let (light, dark) = COLORS[tag as usize % COLORS.len()];
    theme.pick(light, dark)
}

/// An outline for a team whose colour would be lost in this theme, such as black in the dark.
pub(crate) fn team_rim(tag: u32, theme: Theme) -> Option<Color32> {
    let brightness = team_color(tag, theme).intensity();
    let is_lost = match theme {
        Theme::Light => brightness > 0.9,
        Theme::Dark => brightness < 0.35,
    };
    is_lost.then(|| theme.pick(0x6b7280, 0xd5d9e0))
}

/// A shape for each team and its tint, so that colour is never the only sign.
pub(crate) fn team_badge(tag: u32, theme: Theme) -> (Sprite, Color32) {
    let shape = Sprite::BADGES[tag as usize % Sprite::BADGES.len()];
    (shape, ink_on(team_color(tag, theme)))
}

pub(crate) fn paint_team(painter: &Painter, rect: Rect, tag: u32, theme: Theme) {
    let (shape, tint) = team_badge(tag, theme);
    let color = team_color(tag, theme);
    let rim = (1.0, team_rim(tag, theme).unwrap_or(color));
    painter.rect(
        rect,
        rect.width() * 0.28,
        color,
        rim,
        egui::StrokeKind::Inside,
    );
    shape.paint(painter, rect.shrink(rect.width() * 0.2), tint);
}
