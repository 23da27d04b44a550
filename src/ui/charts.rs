//! Live charts, tied to the timeline, and their export.

use super::Desk;
use super::file_picker::Purpose;
use super::widgets;
use crate::sim::*;
use crate::text::Phrase;
use crate::view::art::Sprite;
use crate::view::looks::team_color;
use bevy::prelude::World;
use egui::Ui;
use egui_plot::{AxisHints, GridInput, GridMark, Line, LineStyle, MarkerShape, Plot, Points, VLine};
use std::io;

const MAX_POINTS: u64 = 200;
/// As near to the teams' badges as the plot's markers come.
const MARKERS: [MarkerShape; 8] = {
    use MarkerShape::*;
    [Circle, Square, Up, Diamond, Plus, Asterisk, Down, Left]
};

fn histories(desk: &Desk) -> impl Iterator<Item = &History> {
    [Some(desk.player.timeline()), desk.player.rival().map(|(_, timeline)| timeline)]
        .into_iter()
        .flatten()
        .filter_map(Timeline::history)
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let (language, series) = (desk.language(), rules(world).series(world));
    let mut charts: Vec<Phrase> = series.iter().filter(|line| line.is_shown).map(|line| line.chart).collect();
    charts.dedup();
    // `None` folds the chart away, which a low window does by itself.
    let id = egui::Id::new(("chart", &charts));
    let has_room = ui.ctx().content_rect().height() >= 440.0;
    let mut chosen = ui.data(|data| data.get_temp(id)).unwrap_or(charts.first().copied().filter(|_| has_room));
    ui.horizontal(|ui| {
        for chart in charts {
            if ui
                .selectable_label(chosen == Some(chart), chart.get(language))
                .on_hover_text(desk.say("Show or hide the chart", "Diagramm zeigen oder verbergen"))
                .clicked()
            {
                chosen = Some(chart).filter(|chart| chosen != Some(*chart));
                ui.data_mut(|data| data.insert_temp(id, chosen));
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if widgets::icon_button(ui, Sprite::Export, desk.say("Export as CSV…", "Als CSV exportieren…"), false)
                .clicked()
            {
                desk.pick(Purpose::Csv);
            }
        });
    });
    if let Some(tick) = chosen.and_then(|chart| plot(ui, desk, chart, &series)) {
        desk.scrub(tick);
    }
    desk.chart_series = series;
}

/// Two to four marks at round numbers. The plot's own would be too far apart for so small a chart.
pub(super) fn round_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = ((high - low) / 4.0).max(0.01);
    let power = 10f64.powf(least.log10().floor());
    let step_size =
        [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|step| *step >= least).unwrap_or(10.0 * power);
    ((low / step_size).ceil() as i64..=(high / step_size) as i64)
        .map(|step| GridMark { value: step as f64 * step_size, step_size })
        .collect()
}

/// The plot's own labels would round a half to a whole number.
pub(super) fn value_axis() -> AxisHints<'static> {
    AxisHints::new_y().formatter(|mark, _| ((mark.value * 100.0).round() / 100.0).to_string())
}

/// The tick that the user points at with the button down.
fn plot(ui: &mut Ui, desk: &Desk, chart: Phrase, series: &[Series]) -> Option<u64> {
    let (theme, language, last) = (desk.settings.theme, desk.language(), *desk.player.span().end());
    let lines: Vec<_> = series.iter().enumerate().filter(|(_, line)| line.chart == chart).collect();
    let mut plot = Plot::new(chart)
        .height((ui.ctx().content_rect().height() * 0.15).clamp(70.0, 170.0))
        .include_y(0.0)
        .include_y(1.0)
        .include_x(*desk.player.span().start() as f64 + 10.0)
        .grid_color(theme.line());
    plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let (x_axis, y_axis) =
        (AxisHints::new_x().label_spacing(10.0..=11.0), value_axis().label_spacing(4.0..=5.0).min_thickness(24.0));
    plot = plot
        .custom_x_axes(vec![x_axis])
        .custom_y_axes(vec![y_axis])
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks);
    let shown = plot.show(ui, |plot| {
        for (side, history) in histories(desk).enumerate() {
            let rows: Vec<_> = history.rows(last, MAX_POINTS).collect();
            for (column, line) in &lines {
                let points: Vec<_> = rows
                    .iter()
                    .filter_map(|(tick, values)| Some([*tick as f64, f64::from(*values.get(*column)?)]))
                    .collect();
                let (name, color) = (line.name.get(language), team_color(line.tag, theme));
                let marked: Vec<_> = points.iter().rev().step_by(points.len() / 4 + 1).copied().collect();
                plot.points(Points::new(name, marked).shape(MARKERS[line.tag as usize % 8]).radius(3.5).color(color));
                plot.line(Line::new(name, points).color(color).width(1.8).style(if side == 0 {
                    LineStyle::Solid
                } else {
                    LineStyle::dashed_dense()
                }));
            }
        }
        plot.vline(VLine::new("", desk.player.tick() as f64).color(theme.weak_text()).allow_hover(false));
        plot.pointer_coordinate()
    });
    shown
        .response
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, language.pick("Chart", "Diagramm")));
    shown
        .inner
        .filter(|_| shown.response.clicked() || shown.response.dragged())
        .map(|point| (point.x.round() as u64).min(last))
}

/// Every value of the charts, ready to be written on another thread.
pub(super) struct Table {
    header: Vec<String>,
    sides: Vec<History>,
    ticks: std::ops::RangeInclusive<u64>,
}

impl Table {
    pub fn of(desk: &Desk) -> Self {
        let (language, sides) = (desk.language(), histories(desk).cloned().collect::<Vec<_>>());
        let name = |line: &Series| match (line.chart.get(language), line.name.get(language)) {
            (chart, name) if chart == name => name.to_owned(),
            (chart, name) => format!("{chart}: {name}"),
        };
        let suffixes = ["", language.pick(" (second run)", " (zweiter Lauf)")].into_iter().take(sides.len());
        let columns = suffixes.flat_map(|suffix| desk.chart_series.iter().map(move |line| name(line) + suffix));
        Self {
            header: [language.pick("Tick", "Takt").into()].into_iter().chain(columns).collect(),
            sides,
            ticks: desk.player.span(),
        }
    }

    pub fn write_csv(&self, file: impl io::Write) -> io::Result<()> {
        let (mut csv, width) = (csv::Writer::from_writer(file), (self.header.len() - 1) / self.sides.len().max(1));
        csv.write_record(&self.header)?;
        for tick in self.ticks.clone() {
            let cell = |history: &History, column: usize| {
                history.values(tick).and_then(|values| values.get(column)).map_or(String::new(), f32::to_string)
            };
            let cells = self.sides.iter().flat_map(|history| (0..width).map(move |column| cell(history, column)));
            csv.write_record([tick.to_string()].into_iter().chain(cells))?;
        }
        csv.flush()
    }
}
