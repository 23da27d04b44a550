//! A figure over two parameters, as coloured cells.

use super::axes::Frame;
use crate::document::parameter_map::{ParameterMap, Reading};
use crate::text::Phrase;
use crate::view::Style;
use crate::view::prose::Prose;
use crate::view::scale::{rounded, rounded_margin};
use crate::view::theme::INK;
use egui::{Align2, Color32, Painter, Pos2, Rect, StrokeKind, Vec2, pos2, vec2};

const MARK: Color32 = Color32::from_rgb(0xff, 0x3d, 0x5a);

fn color(share: f64) -> Color32 {
    let (red, green, blue) = colorous::VIRIDIS.eval_continuous(share).into_tuple();
    Color32::from_rgb(red, green, blue)
}

pub(super) fn paint(painter: &Painter, frame: &Frame, map: &ParameterMap, style: Style) {
    let means = || map.readings().map(|(_, reading)| reading.mean);
    let low = means().fold(f64::INFINITY, f64::min);
    let high = means().fold(low, f64::max);
    let best = map.best();
    // All cells have their numbers or none, or it would be the best that lack them.
    let digits = means()
        .map(|mean| rounded(mean).en.len())
        .max()
        .unwrap_or(0);
    let number_width = (6.0 * digits as f32 + 4.0) * frame.zoom;
    for (number, point) in map.points.iter().enumerate() {
        let cell = frame.cell(&map.places(number));
        let cell = if cell.size().min_elem() > 8.0 {
            cell.shrink(0.5)
        } else {
            cell.expand(0.3)
        };
        let Some(reading) = map.reading(number) else {
            painter.rect_filled(cell, 0.0, style.theme.raised());
            if point.refusal.is_some() {
                paint_cross(
                    painter,
                    cell.center(),
                    (0.25 * cell.size().min_elem()).min(6.0 * frame.zoom),
                    style,
                );
            }
            continue;
        };
        let share = if high > low {
            (reading.mean - low) / (high - low)
        } else {
            0.5
        };
        painter.rect_filled(cell, 0.0, color(share));
        let ink = if share > 0.55 { INK } else { Color32::WHITE };
        if cell.width() >= number_width && cell.height() >= 15.0 * frame.zoom {
            paint_numbers(painter, cell, reading, ink, frame.zoom, style);
        }
        if best.is_some_and(|(point, best)| point != number && reading.is_level_with(best)) {
            paint_corner(painter, cell, frame.zoom);
        }
    }
    if let Some((best, _)) = best {
        let cell = frame.cell(&map.places(best));
        painter.rect_stroke(cell, 0.0, (2.5 * frame.zoom, MARK), StrokeKind::Middle);
    }
    let present = |scale: &Option<super::axes::Scale>| scale.as_ref()?.present;
    if let Some((x, y)) = present(&frame.across).zip(present(&frame.down)) {
        // In a corner of the nearest cell, where it hides no number.
        let cell = frame.cell(&[x, y].map(|place| place.round() as usize));
        let inward = Vec2::splat(4.5 * frame.zoom).min(cell.size() / 2.0);
        paint_present(painter, cell.left_top() + inward, frame.zoom);
    }
    if let Some(key) = frame.key.filter(|_| best.is_some()) {
        paint_key(painter, key, frame, [low, high], style);
    }
}

pub(super) fn paint_cross(painter: &Painter, middle: Pos2, reach: f32, style: Style) {
    for arm in [vec2(reach, reach), vec2(reach, -reach)] {
        painter.line_segment([middle - arm, middle + arm], (1.5, style.theme.weak_text()));
    }
}

fn paint_present(painter: &Painter, middle: Pos2, zoom: f32) {
    painter.circle(middle, 3.2 * zoom, Color32::WHITE, (1.6 * zoom, INK));
}

fn paint_corner(painter: &Painter, cell: Rect, zoom: f32) {
    let side = (7.0 * zoom).min(0.6 * cell.size().min_elem());
    let corner = cell.right_top();
    let points = vec![corner, corner + Vec2::Y * side, corner - Vec2::X * side];
    painter.add(egui::Shape::convex_polygon(
        points,
        MARK,
        egui::Stroke::NONE,
    ));
}

/// The mean, and its margin if that has room.
fn paint_numbers(
    painter: &Painter,
    cell: Rect,
    reading: Reading,
    ink: Color32,
    zoom: f32,
    style: Style,
) {
    let mean = rounded(reading.mean);
    let margin = reading.margin.filter(|_| cell.height() >= 30.0 * zoom);
    let line = |shift: f32| {
        Rect::from_center_size(
            cell.center() + Vec2::Y * shift * zoom,
            vec2(cell.width(), 15.0 * zoom),
        )
    };
    let words =
        Prose::bold(mean.get(style.language), 11.0 * zoom, ink).aligned(Align2::CENTER_CENTER);
    words.paint(painter, line(if margin.is_some() { -6.0 } else { 0.0 }));
    if let Some(margin) = margin {
        let margin = format!(
            "±{}",
            rounded_margin(margin, reading.mean).get(style.language)
        );
        let words = Prose::plain(&margin, 9.0 * zoom, ink.gamma_multiply(0.8))
            .aligned(Align2::CENTER_CENTER);
        words.paint(painter, line(6.0));
    }
}

fn paint_key(painter: &Painter, key: Rect, frame: &Frame, ends: [f64; 2], style: Style) {
    let zoom = frame.zoom;
    let mut left = key.left();
    let say = |left: &mut f32, words: &str| {
        let place = pos2(*left, key.center().y);
        let taken = painter.text(
            place,
            Align2::LEFT_CENTER,
            words,
            frame.font.clone(),
            style.theme.weak_text(),
        );
        *left = taken.right() + 4.0 * zoom;
    };
    let icon = |left: &mut f32, width: f32| {
        let rect =
            Align2::LEFT_CENTER.anchor_size(pos2(*left, key.center().y), vec2(width, 10.0) * zoom);
        *left = rect.right() + 4.0 * zoom;
        rect
    };
    let best = icon(&mut left, 10.0);
    painter.rect_stroke(best, 0.0, (2.0 * zoom, MARK), StrokeKind::Inside);
    say(
        &mut left,
        Phrase("best  ", "am besten  ").get(style.language),
    );
    paint_corner(
        painter,
        icon(&mut left, 8.0).translate(Vec2::Y * 2.0 * zoom),
        zoom,
    );
    say(
        &mut left,
        Phrase("may be as good  ", "vielleicht ebenso  ").get(style.language),
    );
    paint_present(painter, icon(&mut left, 9.0).center(), zoom);
    say(&mut left, Phrase("now  ", "jetzt  ").get(style.language));

    const SHADES: usize = 24;
    if key.right() - left >= 150.0 * zoom {
        let [low, high] = ends.map(rounded);
        say(&mut left, low.get(style.language));
        let ramp = icon(&mut left, 60.0);
        for shade in 0..SHADES {
            let from = ramp.left() + ramp.width() * shade as f32 / SHADES as f32;
            painter.rect_filled(
                ramp.with_min_x(from),
                0.0,
                color(shade as f64 / (SHADES - 1) as f64),
            );
        }
        say(&mut left, high.get(style.language));
    }
}
