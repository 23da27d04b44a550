//! The chart in the window: its tabs, its export, and the timeline under the pointer.

use super::chart_export;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::RunViewItem;
use crate::text::{Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::{tooltip, widgets};
use crate::view::art::Sprite;
use crate::view::chart::{Chart, Future, HEADER_HEIGHT, Origin, STUDY, charts_of, leading_chart};
use crate::view::map_chart::MapChart;
use egui::{Align, Layout, Rect, Sense, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType};

pub(crate) const EXPORT: Phrase =
    Phrase("Export the chart as CSV…", "Diagramm als CSV exportieren…");

pub(crate) fn show(ui: &mut Ui, room: Rect, panel: &mut PanelContext, run: &RunViewItem) {
    let (header, body) = room.split_top_bottom_at_y(room.top() + HEADER_HEIGHT);
    let Some(name) = tabs(ui, header, panel, &charts_of(run), leading_chart(run)) else {
        return;
    };
    if let Some(study) = MapChart::of(run).filter(|_| name == STUDY) {
        return study.paint(ui.painter(), body, *panel.style);
    }
    let chart = Chart::new(run, name, Future::Shown);
    chart.paint(ui.painter(), room, *panel.style);

    let response = ui.interact(body, ui.id().with("chart"), Sense::click_and_drag());
    response.widget_info(|| {
        WidgetInfo::labeled(
            WidgetType::Other,
            true,
            panel.say(Phrase("Chart", "Diagramm")),
        )
    });
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
        return;
    };
    let tick = chart.tick_at(room, pointer.x);
    if response.clicked() || response.dragged() {
        panel.send(PlaybackRequest::GoTo(tick.min(*run.span().end())));
    } else {
        ui.painter()
            .vline(pointer.x, body.y_range(), (1.0, panel.theme().weak_text()));
        tooltip::show(
            ui.ctx(),
            room,
            values_at(&chart, tick).get(panel.language()),
        );
    }
}

/// Returns the chosen chart.
fn tabs(
    ui: &mut Ui,
    header: Rect,
    panel: &mut PanelContext,
    charts: &[Phrase],
    leading: Option<Phrase>,
) -> Option<Phrase> {
    let id = egui::Id::new(("chart", charts, leading));
    let mut chosen = ui.data(|data| data.get_temp(id)).or(leading)?;
    let layout = Layout::left_to_right(Align::Center);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(header).layout(layout));
    ui.spacing_mut().button_padding.y = 1.0;
    match charts {
        [only] => _ = ui.label(egui::RichText::new(only.get(panel.language())).weak()),
        _ if !have_room(ui, charts, panel) => {
            let menu = egui::ComboBox::from_id_salt(id).selected_text(chosen.get(panel.language()));
            menu.show_ui(ui, |ui| {
                widgets::segments(
                    ui,
                    &mut chosen,
                    charts.iter().map(|chart| (*chart, *chart)),
                    panel.language(),
                )
            });
        }
        _ => widgets::segments(
            ui,
            &mut chosen,
            charts.iter().map(|chart| (*chart, *chart)),
            panel.language(),
        ),
    }
    ui.data_mut(|data| data.insert_temp(id, chosen));

    let corner =
        egui::Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(HEADER_HEIGHT), header);
    // Without room here, it is still in the File menu.
    if ui.min_rect().right() < corner.left() {
        let corner = &mut ui.new_child(UiBuilder::new().max_rect(corner));
        if widgets::icon_button(corner, Sprite::EXPORT, EXPORT.get(panel.language()), false)
            .clicked()
        {
            panel.send(chart_export::pick_file());
        }
    }
    Some(chosen)
}

/// Side by side.
fn have_room(ui: &Ui, charts: &[Phrase], panel: &PanelContext) -> bool {
    let font = egui::TextStyle::Button.resolve(ui.style());
    let round_each = 2.0 * ui.spacing().button_padding.x + ui.spacing().item_spacing.x;
    let width = |chart: &Phrase| {
        let words = ui.painter().layout_no_wrap(
            panel.say(*chart).into(),
            font.clone(),
            egui::Color32::BLACK,
        );
        words.size().x + round_each
    };
    charts.iter().map(width).sum::<f32>() <= ui.available_width()
}

fn values_at(chart: &Chart, tick: u64) -> Text {
    let mut words = text!("Tick {tick}", "Takt {tick}");
    for curve in chart
        .curves
        .iter()
        .filter(|curve| curve.origin == Origin::Main)
    {
        let point = curve
            .points
            .iter()
            .min_by_key(|(other, _)| other.abs_diff(tick));
        if let Some((_, value)) = point {
            let value = Text::number((value * 100.0).round() / 100.0);
            words = words.join("  ·  ", curve.name.clone()).join(" ", value);
        }
    }
    words
}
