//! Where a map of parameters has its plot, its cells and the labels of its values.

use super::MapChart;
use crate::document::parameter_map::Axis;
use crate::sim::params::Domain;
use crate::sim::{Params, Value};
use crate::text::Language;
use crate::view::Style;
use crate::view::prose::Prose;
use egui::epaint::TextShape;
use egui::{Align2, FontId, Painter, Rangef, Rect, pos2, vec2};
use std::f32::consts::FRAC_PI_2;

/// A lower room has no key.
const ROOM_FOR_KEY: f32 = 170.0;
/// For the numbers of a figure.
const FIGURE_WIDTH: f32 = 40.0;

/// One parameter's values, each with an equal share of a side.
pub(super) struct Scale {
    /// Among the map's axes.
    number: usize,
    title: String,
    labels: Vec<String>,
    is_numeric: bool,
    /// The place of the present value, which may lie between two.
    pub present: Option<f32>,
}

impl Scale {
    fn of(number: usize, axis: &Axis, params: &Params, language: Language) -> Option<Self> {
        let param = params.find(&axis.key).ok()?;
        let label = param.label.get(language);
        let title = match &param.domain {
            Domain::Number { unit, .. } if !unit.many.0.is_empty() => {
                format!("{label} ({})", unit.many.get(language))
            }
            _ => label.into(),
        };
        let in_words = |value: &Value| match value {
            Value::Number(number) => number.to_string(),
            _ => param.show(value).get(language).into(),
        };
        Some(Self {
            number,
            title,
            labels: axis.values.iter().map(in_words).collect(),
            is_numeric: matches!(param.domain, Domain::Number { .. }),
            present: place_among(&axis.values, params.value(param)),
        })
    }
}

fn place_among(values: &[Value], wanted: &Value) -> Option<f32> {
    let between = |(place, pair): (usize, &[Value])| match (pair, wanted) {
        ([Value::Number(low), Value::Number(high)], Value::Number(number))
            if (low..high).contains(&number) =>
        {
            Some(place as f32 + (number - low) as f32 / (high - low) as f32)
        }
        _ => None,
    };
    let exact = values.iter().position(|value| value == wanted);
    exact
        .map(|place| place as f32)
        .or_else(|| values.windows(2).enumerate().find_map(between))
}

pub(super) struct Frame {
    room: Rect,
    pub plot: Rect,
    /// Above the plot.
    pub key: Option<Rect>,
    /// Numbers go across, and names down, where they have room. A side without a scale has the figure.
    pub across: Option<Scale>,
    pub down: Option<Scale>,
    pub zoom: f32,
    pub font: FontId,
}

impl Frame {
    pub fn of(chart: &MapChart, painter: &Painter, room: Rect, style: Style) -> Self {
        let zoom = chart.zoom;
        let font = FontId::proportional((12.0 * zoom).round());
        let axes = chart.map.axes.iter().enumerate();
        let mut scales: Vec<Scale> = axes
            .filter_map(|(number, axis)| Scale::of(number, axis, chart.params, style.language))
            .collect();
        scales.sort_by_key(|scale| !scale.is_numeric);
        let down = scales.pop_if(|last| !last.is_numeric || chart.map.axes.len() > 1);
        let across = scales.pop();

        let line = 16.0 * zoom;
        let left = match &down {
            Some(scale) => {
                let width = |label: &String| {
                    painter
                        .layout_no_wrap(label.clone(), font.clone(), style.theme.text())
                        .size()
                        .x
                };
                let widest = scale.labels.iter().map(width).fold(0.0, f32::max);
                widest.min(0.4 * room.width()) + line + 10.0 * zoom
            }
            None => (FIGURE_WIDTH + 5.0) * zoom,
        };
        let key = (room.height() >= ROOM_FOR_KEY * zoom)
            .then(|| room.with_max_y(room.top() + 1.3 * line));
        let top = key.map_or(room.top(), |key| key.bottom()) + 5.0 * zoom;
        let below = if across.is_some() { 2.0 * line } else { line };
        let plot = Rect::from_min_max(
            pos2(room.left() + left, top),
            room.max - vec2(4.0 * zoom, below + 2.0),
        );
        Self {
            room,
            plot,
            key,
            across,
            down,
            zoom,
            font,
        }
    }

    /// The middle of this place on the scale across.
    pub fn x(&self, place: f32) -> f32 {
        let count = self.across.as_ref().map_or(1, |scale| scale.labels.len());
        self.plot.left() + self.plot.width() * (place + 0.5) / count as f32
    }

    /// Numbers rise, and names are read from the top.
    pub fn y(&self, place: f32) -> f32 {
        let Some(scale) = &self.down else {
            return self.plot.center().y;
        };
        let along = self.plot.height() * (place + 0.5) / scale.labels.len() as f32;
        if scale.is_numeric {
            self.plot.bottom() - along
        } else {
            self.plot.top() + along
        }
    }

    /// The room of the point with these places along the map's axes.
    pub fn cell(&self, places: &[usize]) -> Rect {
        let span = |scale: &Option<Scale>, whole: Rangef, at: &dyn Fn(f32) -> f32| match scale {
            Some(scale) => {
                let [first, second] =
                    [-0.5, 0.5].map(|side| at(places[scale.number] as f32 + side));
                Rangef::new(first.min(second), first.max(second))
            }
            None => whole,
        };
        Rect::from_x_y_ranges(
            span(&self.across, self.plot.x_range(), &|place| self.x(place)),
            span(&self.down, self.plot.y_range(), &|place| self.y(place)),
        )
    }

    pub fn paint_labels(&self, painter: &Painter, style: Style) {
        let (weak, line) = (style.theme.weak_text(), 16.0 * self.zoom);
        if let Some(scale) = &self.across {
            let pitch = self.plot.width() / scale.labels.len() as f32;
            let letters = scale.labels.iter().map(String::len).max().unwrap_or(1);
            let every = if scale.is_numeric {
                ((7.0 * letters as f32 + 3.0) * self.zoom / pitch).ceil()
            } else {
                1.0
            };
            for (place, label) in scale
                .labels
                .iter()
                .enumerate()
                .step_by((every as usize).max(1))
            {
                let middle = pos2(self.x(place as f32), self.plot.bottom() + 1.0 + line / 2.0);
                let room = Rect::from_center_size(middle, vec2(every * pitch, line));
                Prose::plain(label, self.font.size, weak)
                    .aligned(Align2::CENTER_CENTER)
                    .paint(painter, room);
            }
            let foot = pos2(self.plot.center().x, self.room.bottom());
            painter.text(
                foot,
                Align2::CENTER_BOTTOM,
                &scale.title,
                self.font.clone(),
                style.theme.text(),
            );
        }
        if let Some(scale) = &self.down {
            let every = (0.8 * line * scale.labels.len() as f32 / self.plot.height()).ceil();
            let columns = self.room.left() + line..=self.plot.left() - 5.0 * self.zoom;
            for (place, label) in scale
                .labels
                .iter()
                .enumerate()
                .step_by((every as usize).max(1))
            {
                let rows = Rangef::point(self.y(place as f32)).expand(0.55 * line);
                let room = Rect::from_x_y_ranges(columns.clone(), rows);
                Prose::plain(label, self.font.size, weak)
                    .aligned(Align2::RIGHT_CENTER)
                    .paint(painter, room);
            }
            let title =
                painter.layout_no_wrap(scale.title.clone(), self.font.clone(), style.theme.text());
            let foot = pos2(
                self.room.left(),
                self.plot.center().y + title.size().x / 2.0,
            );
            painter.add(TextShape::new(foot, title, style.theme.text()).with_angle(-FRAC_PI_2));
        }
    }
}
