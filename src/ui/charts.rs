//! Live charts, tied to the timeline.

use super::context::PanelContext;
use super::file_picker::{PickFile, Purpose};
use super::slots::{PanelAppExt, Slot};
use super::widgets;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::{Series, Simulation};
use crate::text::Phrase;
use crate::view::art::Sprite;
use crate::view::teams::team_color;
use bevy::prelude::*;
use egui::Ui;
use egui_plot::{
    AxisHints, GridInput, GridMark, Line, LineStyle, MarkerShape, Plot, Points, VLine,
};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Chart, show);
}

const MAX_POINTS: u64 = 200;
/// As near to the teams' badges as the plot's markers come.
const MARKERS: [MarkerShape; 8] = {
    use MarkerShape::*;
    [Circle, Square, Up, Diamond, Plus, Asterisk, Down, Left]
};

fn show(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun) {
    let language = panel.language();
    let series = run.world_type().report.series(run.world());
    let mut charts: Vec<Phrase> = series
        .iter()
        .filter(|line| line.is_shown)
        .map(|line| line.chart)
        .collect();
    charts.dedup();
    // `None` folds the chart away, which a low window does by itself.
    let id = egui::Id::new(("chart", &charts));
    let has_room = ui.ctx().content_rect().height() >= 440.0;
    let mut chosen = ui
        .data(|data| data.get_temp(id))
        .unwrap_or(charts.first().copied().filter(|_| has_room));
    ui.horizontal(|ui| {
        for chart in charts {
            if ui
                .selectable_label(chosen == Some(chart), chart.get(language))
                .on_hover_text(
                    panel.say("Show or hide the chart", "Diagramm zeigen oder verbergen"),
                )
                .clicked()
            {
                chosen = Some(chart).filter(|chart| chosen != Some(*chart));
                ui.data_mut(|data| data.insert_temp(id, chosen));
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if widgets::icon_button(
                ui,
                Sprite::EXPORT,
                panel.say("Export as CSV…", "Als CSV exportieren…"),
                false,
            )
            .clicked()
            {
                panel.send(PickFile(Purpose::Csv));
            }
        });
    });
    if let Some(tick) = chosen.and_then(|chart| plot(ui, &panel, &run, chart, &series)) {
        panel.send(PlaybackRequest::GoTo(tick));
    }
}

/// Two to four marks at round numbers. The plot's own would be too far apart for so small a chart.
pub(super) fn round_marks(
    GridInput {
        bounds: (low, high),
        ..
    }: GridInput,
) -> Vec<GridMark> {
    let least = ((high - low) / 4.0).max(0.01);
    let power = 10f64.powf(least.log10().floor());
    let step_size = [1.0, 2.0, 5.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|step| *step >= least)
        .unwrap_or(10.0 * power);
    ((low / step_size).ceil() as i64..=(high / step_size) as i64)
        .map(|step| GridMark {
            value: step as f64 * step_size,
            step_size,
        })
        .collect()
}

/// The plot's own labels would round a half to a whole number.
pub(super) fn value_axis() -> AxisHints<'static> {
    AxisHints::new_y().formatter(|mark, _| ((mark.value * 100.0).round() / 100.0).to_string())
}

/// The tick that the user points at with the button down.
fn plot(
    ui: &mut Ui,
    panel: &PanelContext,
    run: &RunViewItem,
    chart: Phrase,
    series: &[Series],
) -> Option<u64> {
    let theme = panel.theme();
    let language = panel.language();
    let last = *run.span().end();
    let lines: Vec<_> = series
        .iter()
        .enumerate()
        .filter(|(_, line)| line.chart == chart)
        .collect();
    let mut plot = Plot::new(chart)
        .height((ui.ctx().content_rect().height() * 0.15).clamp(70.0, 170.0))
        .include_y(0.0)
        .include_y(1.0)
        .include_x(*run.span().start() as f64 + 10.0)
        .grid_color(theme.line());
    plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let x_axis = AxisHints::new_x().label_spacing(10.0..=11.0);
    let y_axis = value_axis().label_spacing(4.0..=5.0).min_thickness(24.0);
    plot = plot
        .custom_x_axes(vec![x_axis])
        .custom_y_axes(vec![y_axis])
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks);
    let shown =
        plot.show(ui, |plot| {
            for (side, history) in run.sides().filter_map(Simulation::history).enumerate() {
                let rows: Vec<_> = history.rows(last, MAX_POINTS).collect();
                for (column, line) in &lines {
                    let points: Vec<_> = rows
                        .iter()
                        .filter_map(|(tick, values)| {
                            Some([*tick as f64, f64::from(*values.get(*column)?)])
                        })
                        .collect();
                    let name = line.name.get(language);
                    let color = team_color(line.tag, theme);
                    let marked: Vec<_> = points
                        .iter()
                        .rev()
                        .step_by(points.len() / 4 + 1)
                        .copied()
                        .collect();
                    plot.points(
                        Points::new(name, marked)
                            .shape(MARKERS[line.tag as usize % 8])
                            .radius(3.5)
                            .color(color),
                    );
                    plot.line(Line::new(name, points).color(color).width(1.8).style(
                        if side == 0 {
                            LineStyle::Solid
                        } else {
                            LineStyle::dashed_dense()
                        },
                    ));
                }
            }
            plot.vline(
                VLine::new("", run.tick() as f64)
                    .color(theme.weak_text())
                    .allow_hover(false),
            );
            plot.pointer_coordinate()
        });
    shown.response.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::WidgetType::Other,
            true,
            language.pick("Chart", "Diagramm"),
        )
    });
    shown
        .inner
        .filter(|_| shown.response.clicked() || shown.response.dragged())
        .map(|point| (point.x.round() as u64).min(last))
}
