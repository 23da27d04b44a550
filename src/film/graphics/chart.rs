//! One of the world's charts, in place of the whole picture.

use crate::view::Style;
use crate::view::chart::{Chart, Future, Origin, STUDY, charts_of};
use crate::view::map_chart::MapChart;
use crate::view::prose::Prose;
use crate::view::stage::Stage;
use crate::view::teams::paint_team;
use egui::{FontId, Painter, Rect, Vec2, pos2, vec2};

pub(super) fn paint(painter: &Painter, frame: Rect, number: usize, stage: &Stage) {
    let charts = charts_of(stage.run);
    let Some(&name) = charts.get(number - 1).or(charts.first()) else {
        return;
    };
    let style = stage.style;
    let unit = frame.size().min_elem() / 720.0;
    let mut room = frame.shrink2(vec2(44.0, 28.0) * unit);
    room.max.y -= if stage.has_captions() { 44.0 } else { 0.0 };
    let heading = room.with_max_y(room.top() + 52.0 * unit);
    let study = MapChart::of(stage.run).filter(|_| name == STUDY);
    let title = study.as_ref().map_or(name.into(), MapChart::title);
    Prose::bold(title.get(style.language), 36.0 * unit, style.theme.text()).paint(painter, heading);
    let zoom = (1.8 * unit).max(1.0);
    if let Some(study) = study {
        return MapChart { zoom, ..study }.paint(painter, room.with_min_y(heading.bottom()), style);
    }

    let mut chart = Chart::new(stage.run, name, Future::Hidden);
    chart.zoom = zoom;
    room.min.y =
        paint_key(painter, room.with_min_y(heading.bottom()), &chart, style) - 16.0 * chart.zoom;
    chart.paint(painter, room, style);
}

/// The names of the curves. Returns its lower edge.
fn paint_key(painter: &Painter, room: Rect, chart: &Chart, style: Style) -> f32 {
    let size = (12.0 * chart.zoom).round();
    let line = 1.5 * size;
    let mut corner = room.min;
    for curve in chart
        .curves
        .iter()
        .filter(|curve| curve.origin == Origin::Main)
    {
        let name = curve.name.get(style.language).into();
        let galley =
            painter.layout_no_wrap(name, FontId::proportional(size), style.theme.weak_text());
        let width = 1.3 * size + galley.size().x;
        if corner.x + width > room.right() {
            corner = pos2(room.left(), corner.y + line);
        }
        let badge = Rect::from_min_size(corner + Vec2::Y * 0.2 * size, Vec2::splat(size));
        paint_team(painter, badge, curve.tag, style.theme);
        painter.galley(corner + Vec2::X * 1.3 * size, galley, style.theme.text());
        corner.x += width + size;
    }
    corner.y + line
}
