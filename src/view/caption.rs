//! The bar below the world in a video: title, tick, figures, legend, chart, and the note on a
//! changed parameter.

use super::Style;
use super::look::{Look, paint_kind};
use super::stage::one_line;
use super::teams::{paint_team, team_color};
use super::theme::bold;
use crate::playback::run_view::RunViewItem;
use crate::sim::Simulation;
use crate::text::text;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

pub(crate) const HEIGHT: f32 = 96.0;
const MARGIN: f32 = 14.0;
const ICON: f32 = 18.0;

/// Sets one thing after the other on a line, and leaves out what has no room.
struct Line<'a> {
    painter: &'a Painter,
    at: Pos2,
    end: f32,
}

impl Line<'_> {
    fn text(&mut self, text: &str, font: FontId, color: Color32, gap: f32) {
        if self.has_room(24.0) {
            let galley = one_line(self.painter, text, font, color, self.end - self.at.x);
            let size = galley.size();
            self.painter.galley(
                Align2::LEFT_CENTER.anchor_size(self.at, size).min,
                galley,
                color,
            );
            self.at.x += size.x + gap;
        }
    }

    fn has_room(&self, width: f32) -> bool {
        self.at.x + width < self.end
    }

    /// The place for an icon.
    fn icon(&mut self) -> Rect {
        let rect = Align2::LEFT_CENTER.anchor_size(self.at, Vec2::splat(ICON));
        self.at.x += ICON + 5.0;
        rect
    }
}

pub(crate) fn paint(
    painter: &Painter,
    bar: Rect,
    run: &RunViewItem,
    look: &dyn Look,
    style: Style,
) {
    let Style { theme, language } = style;
    let world = run.world();
    let world_type = run.world_type();
    painter.rect_filled(bar, 0.0, theme.panel());
    painter.hline(bar.x_range(), bar.min.y, Stroke::new(1.0, theme.line()));
    let chart = bar
        .shrink2(vec2(MARGIN, 10.0))
        .with_min_x(bar.max.x - (bar.width() * 0.24).min(300.0));
    paint_chart(painter, chart, run, style);
    let line = |y: f32| Line {
        painter,
        at: bar.min + vec2(MARGIN, y),
        end: chart.min.x - MARGIN,
    };

    let mut top = line(22.0);
    top.text(run.title().get(language), bold(19.0), theme.text(), 18.0);
    if let Some(note) = run.annotations.note() {
        top.text(note.get(language), bold(16.0), theme.accent(), 0.0);
    }

    let mut middle = line(50.0);
    let font = FontId::proportional(15.0);
    middle.text(
        text!("Tick", "Takt").get(language),
        font.clone(),
        theme.weak_text(),
        6.0,
    );
    let after_tick = middle.at.x + 44.0;
    middle.text(&run.tick().to_string(), bold(15.0), theme.text(), 18.0);
    middle.at.x = middle.at.x.max(after_tick);
    // In a comparison each side's heading has its figure.
    let figures = if run.is_comparing() {
        Vec::new()
    } else {
        world_type.report.figures(world)
    };
    let is_crowded = figures.len() as f32 * 130.0 > middle.end - middle.at.x;
    for figure in &figures {
        if !middle.has_room(if figure.tag.is_some() { 46.0 } else { 90.0 }) {
            break;
        }
        if let Some(tag) = figure.tag {
            paint_team(painter, middle.icon(), tag, theme);
        }
        if figure.tag.is_none() || !is_crowded {
            middle.text(
                figure.label.get(language),
                font.clone(),
                theme.weak_text(),
                6.0,
            );
        }
        middle.text(
            &figure.value,
            bold(15.0),
            theme.text(),
            if is_crowded { 10.0 } else { 18.0 },
        );
    }

    let mut legend = line(77.0);
    for kind in world_type.kinds.iter().rev() {
        if legend.has_room(70.0) {
            paint_kind(painter, legend.icon(), look, kind, 0, theme);
            legend.text(
                kind.label.get(language),
                FontId::proportional(14.0),
                theme.weak_text(),
                16.0,
            );
        }
    }
}

fn paint_chart(
    painter: &Painter,
    frame: Rect,
    run: &RunViewItem,
    Style { theme, language }: Style,
) {
    let series = run.world_type().report.series(run.world());
    let Some(first) = series.iter().find(|line| line.is_shown) else {
        return;
    };
    painter.rect_filled(frame, 6.0, theme.raised());
    let histories = run.sides().filter_map(Simulation::history);
    let rows: Vec<Vec<_>> = histories
        .map(|history| history.rows(run.tick(), 100).collect())
        .collect();
    let shown = || {
        series
            .iter()
            .enumerate()
            .filter(|(_, line)| line.chart == first.chart)
    };
    let most = rows
        .iter()
        .flatten()
        .flat_map(|(_, values)| shown().filter_map(|(column, _)| values.get(column)))
        .fold(1.0, |a: f32, b| a.max(*b));
    let plot = frame.shrink(7.0).with_min_y(frame.min.y + 22.0);
    let font = FontId::proportional(12.0);
    let title = one_line(
        painter,
        first.chart.get(language),
        font.clone(),
        theme.weak_text(),
        frame.width() - 70.0,
    );
    painter.galley(frame.min + vec2(7.0, 3.0), title, theme.weak_text());
    painter.text(
        frame.right_top() + vec2(-7.0, 3.0),
        Align2::RIGHT_TOP,
        format!("0 – {}", most.ceil()),
        font,
        theme.weak_text(),
    );
    let start = *run.span().start();
    let ticks = run.tick().saturating_sub(start).max(10) as f32;
    for (side, rows) in rows.iter().enumerate() {
        for (column, line) in shown() {
            let point = |(tick, values): &(u64, &[f32])| {
                Some(pos2(
                    plot.min.x + tick.saturating_sub(start) as f32 / ticks * plot.width(),
                    plot.max.y - values.get(column)? / most * plot.height(),
                ))
            };
            let points = rows.iter().filter_map(point).collect::<Vec<_>>();
            let stroke = Stroke::new(1.8, team_color(line.tag, theme));
            painter.extend(if side == 0 {
                vec![Shape::line(points, stroke)]
            } else {
                Shape::dashed_line(&points, stroke, 4.0, 3.0)
            });
        }
    }
}
