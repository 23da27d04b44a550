//! A figure over parameters: a curve or bars for one, and a heat map for two.

mod axes;
mod heat;
mod one_parameter;

use super::Style;
use super::scale::{rounded, rounded_margin};
use crate::document::parameter_map::{ParameterMap, Reading};
use crate::playback::run_view::RunViewItem;
use crate::sim::{Params, Value, WorldType};
use crate::text::{Text, text};
use axes::Frame;
use egui::{Painter, Pos2, Rect};

pub(crate) struct MapChart<'a> {
    pub map: &'a ParameterMap,
    pub world_type: &'static WorldType,
    /// The present ones, whose place is marked.
    pub params: &'a Params,
    /// Of its letters and lines.
    pub zoom: f32,
}

impl<'a> MapChart<'a> {
    /// The scene's own, once it has been measured.
    pub fn of(run: &RunViewItem<'a, '_>) -> Option<Self> {
        let map = run
            .presentation
            .study
            .as_deref()
            .filter(|map| map.is_measured())?;
        Some(Self::new(map, run.world_type(), run.simulation.params()))
    }

    pub fn new(map: &'a ParameterMap, world_type: &'static WorldType, params: &'a Params) -> Self {
        Self {
            map,
            world_type,
            params,
            zoom: 1.0,
        }
    }

    pub fn title(&self) -> Text {
        self.world_type.report.measure_label(&self.map.figure)
    }

    pub fn paint(&self, painter: &Painter, room: Rect, style: Style) {
        let frame = Frame::of(self, painter, room, style);
        match self.map.axes.len() {
            1 => one_parameter::paint(painter, &frame, self.map, style),
            _ => heat::paint(painter, &frame, self.map, style),
        }
        frame.paint_labels(painter, style);
    }

    /// The point at this position, and the room that it has.
    pub fn point_at(
        &self,
        painter: &Painter,
        room: Rect,
        position: Pos2,
        style: Style,
    ) -> Option<(usize, Rect)> {
        let frame = Frame::of(self, painter, room, style);
        let mut cells =
            (0..self.map.points.len()).map(|point| (point, frame.cell(&self.map.places(point))));
        cells.find(|(_, cell)| cell.contains(position))
    }

    /// Such as "Scouts 20 %, View range 3 cells".
    pub fn setting_in_words(&self, point: usize) -> Text {
        setting_in_words(self.map.setting(point), self.params)
    }

    /// The figure at a point, or why there is none.
    pub fn result_in_words(&self, point: usize) -> Text {
        match (self.map.reading(point), &self.map.points[point].refusal) {
            (Some(reading), _) => in_words(reading),
            (None, Some(refusal)) => refusal.clone(),
            (None, None) => text!("not measured", "nicht gemessen"),
        }
    }

    /// What the marks and the uncertainty mean.
    pub fn method(&self) -> Text {
        let runs = self.map.points.iter().map(|point| point.runs);
        let (runs, ticks) = (
            runs.filter(|runs| *runs > 0).min().unwrap_or(0),
            self.map.ticks,
        );
        match runs {
            0 | 1 => text!(
                "One run each, of up to {ticks} ticks.",
                "Je ein Lauf mit bis zu {ticks} Takten."
            ),
            _ => text!(
                "Means of {runs} runs of up to {ticks} ticks each, with 95% intervals.",
                "Mittel aus je {runs} Läufen mit bis zu {ticks} Takten, mit 95-%-Intervallen."
            ),
        }
    }
}

pub(crate) fn in_words(Reading { mean, margin }: Reading) -> Text {
    match margin {
        Some(margin) => rounded(mean).join("\u{a0}±\u{a0}", rounded_margin(margin, mean)),
        None => rounded(mean),
    }
}

pub(crate) fn setting_in_words<'a>(
    setting: impl Iterator<Item = (&'a str, &'a Value)>,
    params: &Params,
) -> Text {
    let parts = setting.filter_map(|(key, value)| {
        let param = params.find(key).ok()?;
        Some(Text::from(param.label).join(" ", param.show(value)))
    });
    parts
        .reduce(|all, next| all.join(", ", next))
        .unwrap_or_default()
}
