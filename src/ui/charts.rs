//! Live charts, tied to the timeline, and their export.

use super::Desk;
use super::file_picker::Purpose;
use crate::sim::*;
use crate::view::looks::team_color;
use bevy::prelude::World;
use egui::{RichText, Ui};
use egui_plot::{Line, LineStyle, MarkerShape, Plot, Points, VLine};
use std::io;

const MOST_POINTS: u64 = 200;
/// As near to the teams' badges as the plot's markers come.
const MARKERS: [MarkerShape; 8] = {
    use MarkerShape::*;
    [Circle, Square, Up, Diamond, Plus, Asterisk, Down, Left]
};

fn histories(desk: &Desk) -> impl Iterator<Item = &History> {
    [Some(desk.player.timeline()), desk.player.rival().map(|(_, timeline)| timeline)].into_iter().flatten().filter_map(Timeline::history)
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let (theme, language, series) = (desk.settings.theme, desk.language(), rules(world).series(world));
    let (now, last) = (desk.player.tick(), *desk.player.span().end());
    let sides: Vec<Vec<_>> = histories(desk).map(|history| history.rows(last, MOST_POINTS).collect()).collect();
    let (mut wanted, columns) = (None, series.iter().enumerate().collect::<Vec<_>>());
    for lines in columns.chunk_by(|(_, a), (_, b)| a.chart == b.chart) {
        let title = lines[0].1.chart;
        ui.label(RichText::new(title.get(language)).small().weak());
        let plot = Plot::new(title).height(120.0).include_y(0.0).include_y(1.0).include_x(10.0).y_axis_min_width(22.0);
        let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false).allow_axis_zoom_drag(false);
        let shown = plot.grid_spacing(14.0..=120.0).show(ui, |plot| {
            for (side, rows) in sides.iter().enumerate() {
                for (column, line) in lines {
                    let points: Vec<_> = rows.iter().filter_map(|(tick, values)| Some([*tick as f64, f64::from(*values.get(*column)?)])).collect();
                    let (name, color) = (line.name.get(language), team_color(line.tag, theme));
                    let marked: Vec<_> = points.iter().rev().step_by(points.len() / 4 + 1).copied().collect();
                    plot.points(Points::new(name, marked).shape(MARKERS[line.tag as usize % 8]).radius(3.5).color(color));
                    plot.line(Line::new(name, points).color(color).width(1.8).style(if side == 0 { LineStyle::Solid } else { LineStyle::dashed_dense() }));
                }
            }
            plot.vline(VLine::new("", now as f64).color(theme.weak_text()).allow_hover(false));
            plot.pointer_coordinate()
        });
        shown.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, format!("{}: {}", language.pick("Chart", "Diagramm"), title.get(language))));
        wanted = wanted.or(shown.inner.filter(|_| shown.response.clicked() || shown.response.dragged()));
    }
    if let Some(point) = wanted {
        desk.scrub((point.x.round() as u64).min(last));
    }
    desk.chart_series = series;
    if ui.button(desk.say("Export as CSV…", "Als CSV exportieren…")).clicked() {
        desk.pick(Purpose::Csv);
    }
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
        Self { header: [language.pick("Tick", "Takt").into()].into_iter().chain(columns).collect(), sides, ticks: desk.player.span() }
    }

    pub fn write_csv(&self, file: impl io::Write) -> io::Result<()> {
        let (mut csv, width) = (csv::Writer::from_writer(file), (self.header.len() - 1) / self.sides.len().max(1));
        csv.write_record(&self.header)?;
        for tick in self.ticks.clone() {
            let cell = |history: &History, column: usize| history.values(tick).and_then(|values| values.get(column)).map_or(String::new(), f32::to_string);
            let cells = self.sides.iter().flat_map(|history| (0..width).map(move |column| cell(history, column)));
            csv.write_record([tick.to_string()].into_iter().chain(cells))?;
        }
        csv.flush()
    }
}
