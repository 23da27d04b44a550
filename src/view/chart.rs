//! The curves of a run, with a mark for each edit and the run before the latest change.

use super::Style;
use super::map_chart::MapChart;
use super::prose::Prose;
use super::scale::round_step;
use super::teams::{paint_team, team_color, team_rim};
use super::theme::Theme;
use crate::document::presentation::LeadingChart;
use crate::playback::run_view::RunViewItem;
use crate::sim::{DatedEdit, Edit, Series, Simulation};
use crate::text::{Phrase, Text, text};
use egui::{Align2, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

/// Above the plot, for the chart's name.
pub(crate) const HEADER_HEIGHT: f32 = 24.0;
const MAX_POINTS: u64 = 150;
/// Edits that are nearer than this many points share a mark.
const MARK_SPACING: f32 = 6.0;

/// Stands for the scene's map of parameters among the charts.
pub(crate) const STUDY: Phrase = Phrase("Study", "Untersuchung");
/// A rate is taken over at least so many ticks, or it would only flicker.
const RATE_TICKS: u64 = 40;

/// The charts that mean something under the present settings. Cues name them by their place.
pub(crate) fn charts_of(run: &RunViewItem) -> Vec<Phrase> {
    let series = run.world_type().report.series(run.world());
    let shown = || series.iter().filter(|line| line.is_shown);
    let rates = shown().filter_map(|line| line.rate);
    let mut charts: Vec<_> = shown().map(|line| line.chart).chain(rates).collect();
    charts.dedup();
    charts.extend(MapChart::of(run).map(|_| STUDY));
    charts
}

/// The one that the scene asks for, or else the first.
pub(crate) fn leading_chart(run: &RunViewItem) -> Option<Phrase> {
    let charts = charts_of(run);
    let wanted = match run.presentation.view.chart {
        Some(LeadingChart::Rate) => {
            let series = run.world_type().report.series(run.world());
            series.iter().find_map(|line| line.rate)
        }
        Some(LeadingChart::Study) => Some(STUDY),
        None => None,
    };
    wanted
        .filter(|wanted| charts.contains(wanted))
        .or(charts.first().copied())
}

/// Whether the ticks after the shown one are drawn too. A film does not give away its end.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Future {
    Shown,
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    Former,
    Compared,
    Main,
}

pub(crate) struct Curve {
    pub origin: Origin,
    pub name: Text,
    pub tag: u32,
    /// Ticks and values.
    pub points: Vec<(u64, f32)>,
}

pub(crate) struct Chart<'a> {
    pub curves: Vec<Curve>,
    /// Of its letters and lines.
    pub zoom: f32,
    edits: &'a [DatedEdit],
    /// The latest change of a parameter up to now, and its tick.
    latest_setting: Option<(u64, Text)>,
    now: u64,
    first_tick: u64,
    last_tick: u64,
    top: f32,
}

impl<'a> Chart<'a> {
    pub fn new(run: &RunViewItem<'a, '_>, name: Phrase, future: Future) -> Self {
        let now = match run.playback.moment(run.world()) {
            moment if moment.tick == run.tick() => moment.settled_tick(),
            _ => run.tick(),
        };
        let drawn_to = match future {
            Future::Shown if *run.span().end() > run.tick() => *run.span().end(),
            _ => now,
        };
        let mut curves = Vec::new();
        let mut last_tick = drawn_to;
        if let Some(former) = run.former {
            let known = if run.is_over() {
                former.last_tick()
            } else {
                former.played_to
            };
            last_tick = last_tick.max(if future == Future::Shown { known } else { 0 });
            let rows = former
                .rows
                .iter()
                .take_while(|(tick, _)| *tick <= last_tick);
            let rows: Vec<_> = rows.map(|(tick, values)| (*tick, &values[..])).collect();
            curves.extend(curves_of(&former.series, name, &rows, Origin::Former));
        }
        let sides: Vec<(&Simulation, _)> =
            run.sides().zip([Origin::Main, Origin::Compared]).collect();
        for (side, origin) in sides.into_iter().rev() {
            let history = side.history().into_iter();
            let end = drawn_to.min(side.log().end.tick);
            let rows: Vec<_> = history
                .flat_map(|history| history.rows(end, MAX_POINTS))
                .collect();
            curves.extend(curves_of(
                &run.world_type().report.series(side.world()),
                name,
                &rows,
                origin,
            ));
        }

        let edits = match future {
            Future::Shown => &run.simulation.log().edits[..],
            Future::Hidden => run.simulation.applied_edits(),
        };
        let edits = &edits[..edits.partition_point(|dated| dated.at.tick <= drawn_to)];
        let is_setting = |dated: &&DatedEdit| matches!(dated.edit, Edit::Set { .. });
        let latest_setting = edits.iter().rev().find(is_setting);
        let values = curves.iter().flat_map(|curve| &curve.points);
        let first_tick = *run.span().start();
        Self {
            top: values.map(|(_, value)| *value).fold(1.0, f32::max),
            curves,
            zoom: 1.0,
            edits,
            latest_setting: latest_setting
                .map(|dated| (dated.at.tick, dated.edit.describe(run.world_type()))),
            now,
            first_tick,
            last_tick: last_tick.max(first_tick + 10),
        }
    }

    /// Within `room`, which includes the header and the axes.
    fn plot(&self, room: Rect) -> Rect {
        let digits = self.top.log10().floor().max(1.0) + 1.0;
        let left = 12.0 + 7.0 * digits;
        Rect::from_min_max(
            room.min + vec2(left, HEADER_HEIGHT + 7.0) * self.zoom,
            room.max - vec2(9.0, 17.0) * self.zoom,
        )
    }

    fn point(&self, plot: Rect, tick: u64, value: f32) -> Pos2 {
        let across =
            tick.saturating_sub(self.first_tick) as f32 / (self.last_tick - self.first_tick) as f32;
        plot.lerp_inside(vec2(across, 1.0 - value / self.top))
    }

    pub fn tick_at(&self, room: Rect, x: f32) -> u64 {
        let plot = self.plot(room);
        let share = ((x - plot.left()) / plot.width()).clamp(0.0, 1.0);
        self.first_tick + (share * (self.last_tick - self.first_tick) as f32).round() as u64
    }

    /// All but the header.
    pub fn paint(&self, painter: &Painter, room: Rect, style: Style) {
        let plot = self.plot(room);
        self.paint_axes(painter, plot, style);
        self.paint_edits(painter, plot, style);
        for curve in &self.curves {
            self.paint_curve(painter, plot, curve, style);
        }
        let mut ends = self.curves.iter().filter_map(|curve| curve.points.last());
        if ends.any(|(tick, _)| *tick > self.now + 1) {
            let x = self.point(plot, self.now, 0.0).x;
            painter.vline(x, plot.y_range(), (1.5, style.theme.text()));
        }
        self.paint_labels(painter, plot, style);
    }

    fn paint_axes(&self, painter: &Painter, plot: Rect, style: Style) {
        let weak = style.theme.weak_text();
        let font = FontId::proportional((12.0 * self.zoom).round());
        let step = round_step(
            f64::from(self.top) / f64::from((plot.height() / 28.0 / self.zoom).clamp(2.0, 6.0)),
        );
        let mut points = self.curves.iter().flat_map(|curve| &curve.points);
        let are_counts = points.all(|(_, value)| value.fract() == 0.0);
        let step = if are_counts { step.max(1.0) } else { step };
        for line in 0..=(f64::from(self.top) / step) as u32 {
            let value = (f64::from(line) * step * 100.0).round() / 100.0;
            let left = self.point(plot, self.first_tick, value as f32);
            painter.hline(plot.x_range(), left.y, (1.0, style.theme.raised()));
            let label = Text::number(value);
            painter.text(
                left - vec2(5.0, 0.0),
                Align2::RIGHT_CENTER,
                label.get(style.language),
                font.clone(),
                weak,
            );
        }
        let ticks = (self.last_tick - self.first_tick) as f64;
        let step =
            round_step(ticks / f64::from(plot.width() / 64.0 / self.zoom).max(1.5)).max(1.0) as u64;
        for tick in (self.first_tick.next_multiple_of(step)..=self.last_tick).step_by(step as usize)
        {
            let place = self.point(plot, tick, 0.0) + vec2(0.0, 1.0);
            if place.x < plot.right() - 12.0 {
                painter.text(place, Align2::CENTER_TOP, tick, font.clone(), weak);
            }
        }
    }

    fn paint_edits(&self, painter: &Painter, plot: Rect, style: Style) {
        let color = style.theme.accent();
        let mut taken_to = f32::MIN;
        for dated in self
            .edits
            .iter()
            .filter(|dated| dated.at.tick >= self.first_tick)
        {
            let top = self.point(plot, dated.at.tick, self.top);
            if top.x < taken_to {
                continue;
            }
            taken_to = top.x + MARK_SPACING;
            let line = [top, pos2(top.x, plot.bottom())];
            painter.extend(Shape::dashed_line(&line, Stroke::new(1.0, color), 3.0, 3.0));
            let arrow = vec![top + vec2(-4.0, -6.0), top + vec2(4.0, -6.0), top];
            painter.add(Shape::convex_polygon(arrow, color, Stroke::NONE));
        }
    }

    fn paint_curve(&self, painter: &Painter, plot: Rect, curve: &Curve, style: Style) {
        let theme = style.theme;
        let points: Vec<_> = (curve.points.iter())
            .map(|(tick, value)| self.point(plot, *tick, *value))
            .collect();
        let color = team_color(curve.tag, theme);
        let rim = team_rim(curve.tag, theme);
        let width = self.zoom * if self.curves.len() > 8 { 1.7 } else { 2.4 };
        let end = points.last().copied();
        match curve.origin {
            Origin::Former => {
                let faint = theme.panel().lerp_to_gamma(rim.unwrap_or(color), 0.42);
                painter.line(points, (width, faint));
            }
            Origin::Compared => {
                let stroke = Stroke::new(width, rim.unwrap_or(color));
                painter.extend(Shape::dashed_line(
                    &points,
                    stroke,
                    5.0 * self.zoom,
                    4.0 * self.zoom,
                ));
            }
            Origin::Main => {
                if let Some(rim) = rim {
                    painter.line(points.clone(), (width + 1.6, rim));
                }
                painter.line(points, (width, color));
                if let Some(end) = end {
                    paint_team(
                        painter,
                        Rect::from_center_size(end, Vec2::splat(12.0 * self.zoom)),
                        curve.tag,
                        theme,
                    );
                }
            }
        }
    }

    /// At the top left, which rising curves leave free. That of an edit stands by its mark.
    fn paint_labels(&self, painter: &Painter, plot: Rect, style: Style) {
        let theme = style.theme;
        let has = |origin| self.curves.iter().any(|curve| curve.origin == origin);
        let mut line = Rect::from_min_size(
            plot.min + vec2(6.0, 0.0),
            vec2(plot.width() - 12.0, 16.0 * self.zoom),
        );
        let next = Vec2::Y * (line.height() + 1.0);
        if let Some((tick, words)) = &self.latest_setting {
            let (before, after) = line.split_left_right_at_x(self.point(plot, *tick, 0.0).x);
            let (room, side) = match before.width() > after.width() {
                true => (before, Align2::RIGHT_CENTER),
                false => (after, Align2::LEFT_CENTER),
            };
            let words = Prose::plain(words.get(style.language), 12.0 * self.zoom, theme.accent())
                .aligned(side);
            paint_label(painter, room.shrink2(vec2(6.0, 0.0)), words, theme);
            line = line.translate(next);
        }
        for (origin, words) in [
            (
                Origin::Former,
                text!("faint: before the change", "blass: vor der Änderung"),
            ),
            (
                Origin::Compared,
                text!("dashed: the second run", "gestrichelt: der zweite Lauf"),
            ),
        ] {
            if has(origin) && line.bottom() <= plot.center().y + 12.0 {
                paint_label(
                    painter,
                    line,
                    Prose::plain(
                        words.get(style.language),
                        12.0 * self.zoom,
                        theme.weak_text(),
                    ),
                    theme,
                );
                line = line.translate(next);
            }
        }
    }
}

/// On a plate, so that lines do not run through it.
fn paint_label(painter: &Painter, room: Rect, words: Prose, theme: Theme) {
    let plate = painter.add(Shape::Noop);
    let taken = words.paint(painter, room).expand2(vec2(3.0, 0.0));
    painter.set(
        plate,
        Shape::rect_filled(taken, 3.0, theme.panel().gamma_multiply(0.92)),
    );
}

fn curves_of(
    series: &[Series],
    chart: Phrase,
    rows: &[(u64, &[f32])],
    origin: Origin,
) -> Vec<Curve> {
    let lines = series.iter().enumerate();
    let lines = lines.filter(|(_, line)| line.chart == chart || line.rate == Some(chart));
    let curve = |(column, line): (usize, &Series)| {
        let points = rows
            .iter()
            .filter_map(|(tick, values)| Some((*tick, *values.get(column)?)));
        let points: Vec<_> = points.collect();
        Curve {
            origin,
            name: line.name.clone(),
            tag: line.tag,
            points: if line.chart == chart {
                points
            } else {
                rates_of(&points)
            },
        }
    };
    lines.map(curve).collect()
}

/// How much a running total has grown a tick, in the stretch before each of its points.
fn rates_of(totals: &[(u64, f32)]) -> Vec<(u64, f32)> {
    let rate = |&(tick, total): &(u64, f32)| {
        let far_enough = totals.partition_point(|(earlier, _)| earlier + RATE_TICKS <= tick);
        let (earlier, before) = totals[far_enough.saturating_sub(1)];
        (tick, (total - before) / (tick - earlier).max(1) as f32)
    };
    totals.iter().map(rate).collect()
}

/// The leading chart under its name, as a film has it.
pub(crate) fn paint_leading(painter: &Painter, room: Rect, run: &RunViewItem, style: Style) {
    let Some(name) = leading_chart(run) else {
        return;
    };
    let (header, body) = room.split_top_bottom_at_y(room.top() + HEADER_HEIGHT);
    let study = MapChart::of(run).filter(|_| name == STUDY);
    let title = study.as_ref().map_or(name.into(), MapChart::title);
    Prose::bold(title.get(style.language), 14.0, style.theme.weak_text()).paint(painter, header);
    match study {
        Some(study) => study.paint(painter, body, style),
        None => Chart::new(run, name, Future::Hidden).paint(painter, room, style),
    }
}

#[cfg(test)]
#[test]
fn a_rate_shows_the_change_that_its_total_hides() {
    let total = |tick: u64| (2 * tick.min(500) + 5 * tick.saturating_sub(500)) as f32;
    let totals: Vec<_> = (0..=1000)
        .step_by(10)
        .map(|tick| (tick, total(tick)))
        .collect();
    let rates = rates_of(&totals);
    assert_eq!(
        [0, 1, 50, 54, 100].map(|point| rates[point].1),
        [0.0, 2.0, 2.0, 5.0, 5.0]
    );
}
