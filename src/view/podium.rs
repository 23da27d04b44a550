//! The result of a game between teams, as a card above the world.

use super::Style;
use super::stage::one_line;
use super::teams::{paint_team, team_color};
use super::theme::bold;
use crate::sim::Figure;
use egui::{Align2, FontId, Painter, Rect, StrokeKind, Vec2, pos2, vec2};

const MARGIN: f32 = 14.0;

/// `ranking` has the best first.
pub(super) fn paint(
    painter: &Painter,
    room: Rect,
    ranking: &[Figure],
    Style { theme, language }: Style,
) {
    let row_height = ((room.height() - 4.0 * MARGIN) / ranking.len() as f32).min(30.0);
    if ranking.len() < 2 || row_height < 14.0 || room.width() < 300.0 {
        return;
    }
    let card = Rect::from_center_size(
        room.center(),
        vec2(
            (room.width() - 2.0 * MARGIN).min(440.0),
            row_height * ranking.len() as f32 + 2.0 * MARGIN,
        ),
    );
    painter.rect(
        card,
        10.0,
        theme.panel().gamma_multiply(0.95),
        (1.5, theme.line()),
        StrokeKind::Inside,
    );
    let points = |figure: &Figure| figure.value.parse::<f32>().unwrap_or(0.0);
    let most = ranking.iter().map(points).fold(1.0, f32::max);
    for (place, figure) in ranking.iter().enumerate() {
        let y = card.min.y + MARGIN + (place as f32 + 0.5) * row_height;
        let left = card.min.x + MARGIN;
        let tag = figure.tag.unwrap_or(0);
        paint_team(
            painter,
            Rect::from_center_size(pos2(left + 9.0, y), Vec2::splat(row_height.min(22.0) - 2.0)),
            tag,
            theme,
        );
        let bar_start = card.min.x + card.width() * 0.5;
        let font = if place == 0 {
            bold(14.0)
        } else {
            FontId::proportional(14.0)
        };
        let name = one_line(
            painter,
            &format!("{}. {}", place + 1, figure.label.get(language)),
            font.clone(),
            theme.text(),
            bar_start - left - 34.0,
        );
        painter.galley(
            Align2::LEFT_CENTER
                .anchor_size(pos2(left + 28.0, y), name.size())
                .min,
            name,
            theme.text(),
        );
        let length = (card.max.x - bar_start - MARGIN - 50.0) * points(figure) / most;
        painter.rect_filled(
            Align2::LEFT_CENTER
                .anchor_size(pos2(bar_start, y), vec2(length.max(2.0), row_height * 0.5)),
            3.0,
            team_color(tag, theme),
        );
        painter.text(
            pos2(card.max.x - MARGIN, y),
            Align2::RIGHT_CENTER,
            &figure.value,
            font,
            theme.text(),
        );
    }
}
