//! The colours and shapes of teams.

use super::art::Sprite;
use super::theme::{INK, Theme};
use egui::{Color32, Painter, Rect};

/// The colour of a team or a chart's line, by its number.
pub(crate) fn team_color(tag: u32, theme: Theme) -> Color32 {
    const COLORS: [(u32, u32); 16] = [
        (0xe03a3a, 0xff5d5d),
        (0x2f72e4, 0x5e9bff),
        (0x27a048, 0x48cc6c),
        (0x33363d, 0x84889a),
        (0x9299a3, 0xc5cad2),
        (0x17b6cc, 0x42dcf0),
        (0x9549d6, 0xbd7ff5),
        (0xe0b000, 0xffd633),
        (0xf57c18, 0xff9a42),
        (0xf078b4, 0xff9bcd),
        (0x8c5a30, 0xb58050),
        (0x8fce1e, 0xb4f046),
        (0x22358c, 0x5666d6),
        (0x12847c, 0x2bb3a6),
        (0x8e1f3c, 0xc24565),
        (0xffffff, 0xffffff),
    ];
    let (light, dark) = COLORS[tag as usize % COLORS.len()];
    theme.pick(light, dark)
}

/// A shape for each team, so that colour is never the only sign. The second eight have it dark.
pub(crate) fn team_badge(tag: u32) -> (Sprite, Color32) {
    let shape = Sprite::BADGES[tag as usize % 8];
    (shape, if tag % 16 < 8 { Color32::WHITE } else { INK })
}

pub(crate) fn paint_team(painter: &Painter, rect: Rect, tag: u32, theme: Theme) {
    let (shape, tint) = team_badge(tag);
    painter.rect(
        rect,
        rect.width() * 0.25,
        team_color(tag, theme),
        (1.0, theme.line()),
        egui::StrokeKind::Inside,
    );
    shape.paint(painter, rect.shrink(rect.width() * 0.16), tint);
}
