//! What fills the whole frame: cards, the large chart and fades.

use super::pointers::is_cover;
use super::pointers::opacity;
use egui::{Align2, Color32, FontId, Painter, Rect, Vec2, pos2, vec2};

use super::Style;
use super::chart::{Chart, Future, Origin, charts_of};
use super::frame_layout::FrameLayout;
use super::look::paint_kind;
use super::prose::Prose;
use super::stage::Stage;
use super::teams::paint_team;
use crate::document::cue::{CueKind, Fade};
use crate::playback::run_view::RunViewItem;
use crate::playback::timetable::INSTANT;
use crate::sim::Role;
use crate::text::Text;

/// Above all else. A caption that belongs to a card or a chart is painted again on top of that.
pub(crate) fn paint(painter: &Painter, frame: Rect, stage: &Stage) {
    let run = stage.run;
    let mut cover = painter.with_clip_rect(frame);
    let mut is_covered = false;
    for showing in run.showing().filter(|showing| is_cover(&showing.cue.kind)) {
        cover.set_opacity(opacity(showing, run));
        cover.rect_filled(frame.expand(1.0), 0.0, stage.style.theme.panel());
        match &showing.cue.kind {
            CueKind::Card(words) => paint_card(&cover, frame, words, stage),
            CueKind::Chart(number) => paint_chart(&cover, frame, *number, stage),
            _ => {}
        }
        is_covered = true;
    }
    if is_covered {
        stage.paint_caption(
            &cover,
            frame,
            frame.bottom() - 12.0,
            FrameLayout::bare(frame).caption_size,
        );
    }
    let black = blackness(run);
    if black > 0.0 {
        painter.with_clip_rect(frame).rect_filled(
            frame.expand(1.0),
            0.0,
            Color32::BLACK.gamma_multiply(black),
        );
    }
}

/// From 0 to 1, by the latest fade.
pub(crate) fn blackness(run: &RunViewItem) -> f32 {
    let table = &run.playback.timetable;
    let now = run.playback.time();
    let latest = table.order.iter().rev().find_map(|&number| {
        match run.presentation.cues.get(number)?.kind {
            CueKind::Fade(fade) if table.timings[number].span.start <= now + INSTANT => {
                Some((fade, &table.timings[number].span))
            }
            _ => None,
        }
    });
    latest.map_or(0.0, |(fade, span)| {
        let done = ((now - span.start + INSTANT) / (span.end - span.start + INSTANT))
            .clamp(0.0, 1.0) as f32;
        if fade == Fade::In { 1.0 - done } else { done }
    })
}

/// The world's actor, the first line as a title, and the others below it.
fn paint_card(painter: &Painter, frame: Rect, words: &Text, stage: &Stage) {
    let theme = stage.style.theme;
    let unit = frame.size().min_elem() / 720.0;
    let words = words.get(stage.style.language).trim();
    let (title, rest) = words.split_once('\n').unwrap_or((words, ""));
    let room = |share: f32| frame.size() * vec2(0.84, share);
    let title = Prose::bold(title, 58.0 * unit, theme.text()).aligned(Align2::CENTER_TOP);
    let title = title.fitted(painter, room(0.34));
    let subtitle =
        Prose::plain(rest.trim(), 30.0 * unit, theme.weak_text()).aligned(Align2::CENTER_TOP);
    let subtitle = subtitle.fitted(painter, room(0.24));

    let side = 132.0 * unit;
    let gap = 26.0 * unit;
    let below = if rest.is_empty() {
        0.0
    } else {
        0.5 * gap + subtitle.size().y
    };
    let top = frame.center().y - 0.54 * (side + gap + title.size().y + below);
    let emblem = Align2::CENTER_TOP.anchor_size(pos2(frame.center().x, top), Vec2::splat(side));
    painter.circle(
        emblem.center(),
        side / 2.0,
        stage.look.ground_color(theme),
        (3.0 * unit, theme.accent()),
    );
    if let Some(kind) = stage
        .run
        .world_type()
        .kinds
        .iter()
        .find(|kind| kind.role == Role::Mover)
    {
        paint_kind(
            painter,
            emblem.shrink(0.14 * side),
            stage.look,
            kind,
            0,
            theme,
        );
    }
    let place = emblem.center_bottom() + Vec2::Y * gap;
    painter.galley(
        place + Vec2::Y * (title.size().y + 0.5 * gap),
        subtitle,
        theme.text(),
    );
    painter.galley(place, title, theme.text());
}

fn paint_chart(painter: &Painter, frame: Rect, number: usize, stage: &Stage) {
    let charts = charts_of(stage.run);
    let Some(&name) = charts.get(number - 1).or(charts.first()) else {
        return;
    };
    let style = stage.style;
    let unit = frame.size().min_elem() / 720.0;
    let mut room = frame.shrink2(vec2(44.0, 28.0) * unit);
    room.max.y -= if stage.has_captions() { 44.0 } else { 0.0 };
    let heading = room.with_max_y(room.top() + 52.0 * unit);
    Prose::bold(name.get(style.language), 36.0 * unit, style.theme.text()).paint(painter, heading);

    let mut chart = Chart::new(stage.run, name, Future::Hidden);
    chart.zoom = (1.8 * unit).max(1.0);
    room.min.y =
        paint_key(painter, room.with_min_y(heading.bottom()), &chart, style) - 16.0 * chart.zoom;
    chart.paint(painter, room, style);
}

/// The names of the curves. Returns its lower edge.
fn paint_key(painter: &Painter, room: Rect, chart: &Chart, style: Style) -> f32 {
    let size = (12.0 * chart.zoom).round();
    let line = 1.5 * size;
    let mut corner = room.min;
    for curve in chart
        .curves
        .iter()
        .filter(|curve| curve.origin == Origin::Main)
    {
        let name = curve.name.get(style.language).into();
        let galley =
            painter.layout_no_wrap(name, FontId::proportional(size), style.theme.weak_text());
        let width = 1.3 * size + galley.size().x;
        if corner.x + width > room.right() {
            corner = pos2(room.left(), corner.y + line);
        }
        let badge = Rect::from_min_size(corner + Vec2::Y * 0.2 * size, Vec2::splat(size));
        paint_team(painter, badge, curve.tag, style.theme);
        painter.galley(corner + Vec2::X * 1.3 * size, galley, style.theme.text());
        corner.x += width + size;
    }
    corner.y + line
}
