//! A figure over one parameter: a curve for numbers, and bars for names. Whiskers show the intervals.

use super::axes::Frame;
use super::heat::paint_cross;
use crate::document::parameter_map::{ParameterMap, Reading};
use crate::text::Phrase;
use crate::view::Style;
use crate::view::scale::{round_step, rounded};
use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

/// Places the figure along the side that has no parameter.
struct Plot<'a> {
    frame: &'a Frame,
    top: f64,
}

impl Plot<'_> {
    fn is_curve(&self) -> bool {
        self.frame.across.is_some()
    }

    fn at(&self, place: f32, figure: f64) -> Pos2 {
        let (plot, share) = (self.frame.plot, (figure / self.top).clamp(0.0, 1.0) as f32);
        match self.is_curve() {
            true => pos2(self.frame.x(place), plot.bottom() - share * plot.height()),
            false => pos2(plot.left() + share * plot.width(), self.frame.y(place)),
        }
    }

    fn paint_grid(&self, painter: &Painter, style: Style) {
        let Frame {
            plot, zoom, font, ..
        } = self.frame;
        let lines = if self.is_curve() {
            plot.height() / 34.0
        } else {
            plot.width() / 70.0
        };
        let step = round_step(self.top / f64::from((lines / zoom).clamp(2.0, 8.0)));
        for line in 0..=(self.top / step) as u32 {
            let figure = f64::from(line) * step;
            let (at, stroke) = (self.at(0.0, figure), (1.0, style.theme.line()));
            let (place, side) = if self.is_curve() {
                painter.hline(plot.x_range(), at.y, stroke);
                (pos2(plot.left() - 5.0, at.y), Align2::RIGHT_CENTER)
            } else {
                painter.vline(at.x, plot.y_range(), stroke);
                (
                    pos2(at.x.min(plot.right() - 12.0), plot.bottom() + 1.0),
                    Align2::CENTER_TOP,
                )
            };
            painter.text(
                place,
                side,
                rounded(figure).get(style.language),
                font.clone(),
                style.theme.weak_text(),
            );
        }
    }
}

pub(super) fn paint(painter: &Painter, frame: &Frame, map: &ParameterMap, style: Style) {
    let (theme, zoom) = (style.theme, frame.zoom);
    // The wide interval of two runs must not flatten the curve.
    let reach = |Reading { mean, margin }| mean + margin.unwrap_or(0.0).min(0.3 * mean);
    let top = map
        .readings()
        .map(|(_, reading)| reach(reading))
        .fold(0.0, f64::max);
    let plot = Plot {
        frame,
        top: if top > 0.0 { 1.04 * top } else { 1.0 },
    };
    plot.paint_grid(painter, style);
    paint_present(painter, &plot, style);
    if plot.is_curve() {
        let line = map
            .readings()
            .map(|(point, reading)| plot.at(point as f32, reading.mean));
        painter.line(line.collect(), (2.2 * zoom, theme.accent()));
    }
    let leader = map.best();
    let best = leader.map(|(point, _)| point);
    for (number, point) in map.points.iter().enumerate() {
        let at = |figure| plot.at(number as f32, figure);
        let Some(Reading { mean, margin }) = map.reading(number) else {
            if point.refusal.is_some() {
                let inward = if plot.is_curve() { -Vec2::Y } else { Vec2::X };
                paint_cross(painter, at(0.0) + inward * 8.0 * zoom, 4.0 * zoom, style);
            }
            continue;
        };
        let is_level = |(_, best)| Reading { mean, margin }.is_level_with(best);
        let color = if best == Some(number) || leader.is_some_and(is_level) {
            theme.tone(crate::sim::Tone::Good)
        } else {
            theme.accent()
        };
        if !plot.is_curve() {
            let thickness = (0.3 * frame.cell(&[number]).height()).min(12.0 * zoom);
            let bar = Rect::from_two_pos(at(0.0), at(mean)).expand2(vec2(0.0, thickness));
            painter.rect_filled(bar, 2.0, color.gamma_multiply(0.4));
        }
        if let Some(margin) = margin {
            painter.line_segment(
                [at(mean - margin), at(mean + margin)],
                (1.8 * zoom, theme.weak_text()),
            );
        }
        painter.circle_filled(
            at(mean),
            if best == Some(number) { 6.0 } else { 3.8 } * zoom,
            color,
        );
    }
}

fn paint_present(painter: &Painter, plot: &Plot, style: Style) {
    let frame = plot.frame;
    let Some(place) = frame
        .across
        .as_ref()
        .or(frame.down.as_ref())
        .and_then(|scale| scale.present)
    else {
        return;
    };
    let ends = [plot.at(place, 0.0), plot.at(place, plot.top)];
    let color = style.theme.weak_text();
    painter.extend(Shape::dashed_line(
        &ends,
        Stroke::new(1.2 * frame.zoom, color),
        4.0,
        4.0,
    ));
    let side = if plot.is_curve() {
        Align2::CENTER_BOTTOM
    } else {
        Align2::RIGHT_BOTTOM
    };
    if frame.key.is_some() {
        painter.text(
            ends[1],
            side,
            Phrase("now", "jetzt").get(style.language),
            frame.font.clone(),
            color,
        );
    }
}
