//! The cards beside the world: title, tick, figures or ranked scores, the key, and room for the
//! chart.

use super::frame_layout::{CARD_ROUNDING, FrameLayout};
use super::look::paint_kind;
use super::prose::Prose;
use super::score_line;
use super::scores::Scores;
use super::stage::Stage;
use crate::sim::Kind;
use crate::text::text;
use egui::{Align2, FontId, Painter, Rect, Vec2, pos2, vec2};

const PADDING: Vec2 = vec2(14.0, 9.0);
const GAP: f32 = 12.0;
const KEY_HEIGHT: f32 = 24.0;
/// A chart in less room than this could not be read.
const SMALLEST_CHART: Vec2 = vec2(170.0, 80.0);

/// Whether the card names the kinds of thing, which the window's brushes do already.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Key {
    Shown,
    Hidden,
}

/// Returns the room for the chart, if there is any.
pub(crate) fn paint(
    painter: &Painter,
    layout: &FrameLayout,
    stage: &Stage,
    key: Key,
) -> Option<Rect> {
    if let Some(headline) = layout.headline {
        let inner = paint_card(painter, headline, stage);
        paint_heading(painter, inner, 0.42 * inner.height(), stage);
    }
    if layout.score_line > 0.0 {
        let mut painter = painter.clone();
        painter.set_opacity(layout.score_line);
        score_line::paint(&painter, layout, stage);
    }
    let card = layout.card?;
    let scores = Scores::of(stage.run);
    let is_column = card.height() > 0.55 * card.width();

    let mut room = paint_card(painter, card, stage);
    let mut chart = None;
    if !is_column && room.width() >= 2.8 * SMALLEST_CHART.x {
        let share = if stage.run.is_comparing() { 0.3 } else { 0.57 };
        let (left, right) = room.split_left_right_at_fraction(share);
        room = left.with_max_x(left.right() - 2.0 * GAP);
        chart = Some(right);
    }
    if layout.headline.is_none() {
        let height = if is_column || room.height() > 150.0 || stage.run.is_comparing() {
            54.0
        } else {
            28.0
        };
        let size = if is_column && room.width() > 330.0 {
            24.0
        } else {
            19.0
        };
        room.min.y =
            paint_heading(painter, room.with_max_y(room.top() + height), size, stage) + 5.0;
    }
    if key == Key::Shown && room.height() >= KEY_HEIGHT + scores.least_height() {
        let (rest, line) = room.split_top_bottom_at_y(room.bottom() - KEY_HEIGHT);
        paint_key(painter, line, stage);
        room = rest.with_max_y(rest.bottom() - 5.0);
    }
    if is_column {
        let for_chart = (0.3 * room.height()).max(SMALLEST_CHART.y + 30.0);
        let height = scores
            .wanted_height()
            .min((room.height() - for_chart - GAP).max(scores.least_height()))
            .min(room.height());
        let (above, below) = room.split_top_bottom_at_y(room.top() + height.max(0.0));
        room = above;
        chart = Some(below.with_min_y(below.top() + GAP));
    }
    scores.paint(painter, room, stage.style);
    chart.filter(|chart| chart.width() >= SMALLEST_CHART.x && chart.height() >= SMALLEST_CHART.y)
}

/// Returns the room inside it.
fn paint_card(painter: &Painter, rect: Rect, stage: &Stage) -> Rect {
    let theme = stage.style.theme;
    painter.rect(
        rect,
        CARD_ROUNDING,
        theme.panel(),
        (1.0, theme.line()),
        egui::StrokeKind::Outside,
    );
    rect.shrink2(PADDING)
}

/// The title, the tick, and for a moment the parameter that has changed. Returns its lower edge.
fn paint_heading(painter: &Painter, room: Rect, size: f32, stage: &Stage) -> f32 {
    let run = stage.run;
    let theme = stage.style.theme;
    let language = stage.style.language;
    let small = (0.62 * size).max(14.0);
    let has_two_lines = room.height() >= 1.37 * (size + small);
    let tick_width = 6.2 * small;
    let (title_room, tick_room, note_room) = if has_two_lines {
        let (first, second) = room.split_top_bottom_at_y(room.bottom() - 1.4 * small);
        let (tick, note) = second.split_left_right_at_x(second.left() + tick_width);
        (first, tick, note)
    } else {
        let (title, tick) = room.split_left_right_at_x(room.right() - tick_width);
        (title, tick, title)
    };

    let note = run.annotations.note();
    if has_two_lines || note.is_none() {
        Prose::bold(run.title().get(language), size, theme.text()).paint(painter, title_room);
    }
    let [tick_side, note_side] = match has_two_lines {
        true => [Align2::LEFT_CENTER, Align2::RIGHT_CENTER],
        false => [Align2::RIGHT_CENTER, Align2::LEFT_CENTER],
    };
    if let Some(note) = note {
        let note = Prose::bold(note.get(language), small + 1.0, theme.accent());
        note.aligned(note_side).paint(painter, note_room);
    }
    let tick = text!("Tick {}", "Takt {}", run.tick());
    let tick = Prose::plain(tick.get(language), small, theme.weak_text());
    tick.aligned(tick_side).paint(painter, tick_room);
    room.bottom()
}

/// Of the kinds that the map starts with, as many as fit.
fn paint_key(painter: &Painter, line: Rect, stage: &Stage) {
    const ICON: f32 = 20.0;
    const MAX_SEARCHED: usize = 2000;
    let theme = stage.style.theme;
    let pieces = &stage.run.simulation.log().start.layout.pieces;
    let is_there = |kind: &&&Kind| {
        pieces.len() > MAX_SEARCHED || pieces.iter().any(|piece| piece.kind == **kind)
    };
    let mut left = line.left();
    for kind in stage.run.world_type().kinds.iter().rev().filter(is_there) {
        let label = kind.label.get(stage.style.language).into();
        let galley = painter.layout_no_wrap(label, FontId::proportional(13.0), theme.weak_text());
        let right = left + ICON + 3.0 + galley.size().x;
        if right > line.right() {
            break;
        }
        let icon = Align2::LEFT_CENTER.anchor_size(pos2(left, line.center().y), Vec2::splat(ICON));
        paint_kind(painter, icon, stage.look.world, kind, 0, theme);
        let corner = icon.right_center() + vec2(3.0, -galley.size().y / 2.0);
        painter.galley(corner, galley, theme.weak_text());
        left = right + 7.0;
    }
}
