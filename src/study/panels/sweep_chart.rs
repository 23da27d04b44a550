//! The result of a sweep as a chart: means with their intervals.

use crate::sim::WorldType;
use crate::sim::params::Domain;
use crate::sim::{Param, Value};
use crate::study::estimate::Estimate;
use crate::study::sweep::SweepRow;
use crate::text::text;
use crate::text::{Phrase, Text};
use crate::view::Style;
use crate::view::chart::round_step;
use bevy::prelude::*;
use egui::Ui;
use egui_plot::GridInput;
use egui_plot::{AxisHints, GridMark, Line, Plot, Points};

/// A run without an end should not hold up the chart.
pub(super) const LAST_TICK: u64 = 2000;

#[derive(Message)]
pub(super) struct SweepResult {
    pub world_type: &'static WorldType,
    pub param: &'static Param,
    pub values: Vec<Value>,
    pub rows: Vec<SweepRow>,
}

pub(super) fn show(
    ui: &mut Ui,
    result: &SweepResult,
    chosen_measure: &mut Option<String>,
    style: Style,
) {
    let SweepResult {
        world_type,
        param,
        values,
        rows,
    } = result;
    let Style {
        theme, language, ..
    } = style;
    let mut names: Vec<&str> = rows
        .iter()
        .find(|row| !row.measures.is_empty())
        .into_iter()
        .flat_map(|row| &row.measures)
        .map(|(name, _)| &name[..])
        .collect();
    if rows.iter().any(|row| row.outcome == "solved") {
        names.insert(0, SOLVED);
    } else if !names.is_empty() {
        names.rotate_left(1);
    }
    let Some(&chosen) = names
        .iter()
        .find(|name| chosen_measure.as_deref() == Some(**name))
        .or(names.first())
    else {
        return;
    };
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for name in &names {
            if ui
                .selectable_label(*name == chosen, label_of(world_type, name).get(language))
                .clicked()
            {
                *chosen_measure = Some((*name).into());
            }
        }
    });
    let measure = |row: &SweepRow| match chosen {
        SOLVED => {
            (!row.measures.is_empty()).then_some(if row.outcome == "solved" { 100.0 } else { 0.0 })
        }
        _ => row
            .measures
            .iter()
            .find(|(name, _)| name == chosen)
            .map(|(_, value)| *value),
    };
    let samples = values.iter().map(|value| {
        rows.iter()
            .filter(|row| row.values[0] == *value)
            .filter_map(measure)
            .collect::<Vec<_>>()
    });
    let estimates: Vec<_> = samples
        .zip(0..)
        .filter(|(sample, _)| !sample.is_empty())
        .map(|(sample, x)| (f64::from(x), Estimate::of(&sample)))
        .collect();
    let labels: Vec<String> = values
        .iter()
        .map(|value| match value {
            Value::Number(number) => number.to_string(),
            _ => param.show(value).get(language).into(),
        })
        .collect();
    let marks = |_| {
        (0..labels.len())
            .map(|x| GridMark {
                value: x as f64,
                step_size: 1.0,
            })
            .collect()
    };
    let axis = AxisHints::new_x()
        .label(param.label.get(language))
        .label_spacing(10.0..=11.0)
        .formatter(|mark, _| labels.get(mark.value as usize).cloned().unwrap_or_default());
    let plot = Plot::new("sweep")
        .height((0.33 * ui.ctx().content_rect().height()).min(230.0))
        .include_y(0.0)
        .include_x(-0.5)
        .include_x(labels.len() as f64 - 0.5)
        .grid_color(theme.line());
    let plot = plot
        .custom_x_axes(vec![axis])
        .custom_y_axes(vec![
            AxisHints::new_y().formatter(|mark, _| rounded(mark.value).get(language).into()),
        ])
        .x_grid_spacer(marks)
        .y_grid_spacer(round_marks)
        .show_x(false)
        .show_y(false)
        .show_crosshair(false);
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .show(ui, |plot| {
            let means: Vec<_> = estimates
                .iter()
                .map(|(x, estimate)| [*x, estimate.mean])
                .collect();
            for &(x, Estimate { mean, margin }) in &estimates {
                plot.line(
                    Line::new("", vec![[x, mean - margin], [x, mean + margin]])
                        .color(theme.weak_text())
                        .width(2.0),
                );
            }
            if matches!(param.domain, Domain::Number { .. }) {
                plot.line(
                    Line::new(chosen, means.clone())
                        .color(theme.accent())
                        .width(2.0),
                );
            }
            plot.points(Points::new(chosen, means).radius(5.0).color(theme.accent()));
        });
    ui.weak(
        text!(
            "Means of {} runs of up to {LAST_TICK} ticks, with 95% intervals.",
            "Mittel aus {} Läufen mit bis zu {LAST_TICK} Takten, mit 95-%-Intervallen.",
            rows.len()
        )
        .get(language),
    );
}

const SOLVED: &str = "solved";

fn label_of(world_type: &WorldType, measure: &str) -> Text {
    let common = [
        (SOLVED, Phrase("Solved (%)", "Gelöst (%)")),
        ("ticks", Phrase("Ticks", "Takte")),
    ];
    let mut known = common.iter().chain(world_type.report.measures());
    let found = known.find(|(key, _)| *key == measure);
    found.map_or_else(|| Text::same(measure), |(_, label)| (*label).into())
}

fn rounded(value: f64) -> Text {
    Text::number((value * 100.0).round() / 100.0)
}

/// Two to four marks at round numbers. The plot's own would be too far apart for so small a chart.
fn round_marks(
    GridInput {
        bounds: (low, high),
        ..
    }: GridInput,
) -> Vec<GridMark> {
    let step_size = round_step((high - low) / 4.0);
    let steps = (low / step_size).ceil() as i64..=(high / step_size) as i64;
    steps
        .map(|step| GridMark {
            value: step as f64 * step_size,
            step_size,
        })
        .collect()
}
