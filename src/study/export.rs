//! A map of parameters as a picture and as a table.

use crate::document::parameter_map::ParameterMap;
use crate::files::table::{Field, TableStyle};
use crate::files::{self, Failure};
use crate::sim::{Params, Value, WorldType};
use crate::text::{Language, Phrase, Text};
use crate::view::Style;
use crate::view::map_chart::MapChart;
use crate::view::offscreen::composer::FrameComposer;
use crate::view::offscreen::picture::{Framing, PictureSize, write_png};
use crate::view::offscreen::raster::Rasteriser;
use crate::view::prose::Prose;
use egui::vec2;
use std::path::Path;

const SIZE: PictureSize = PictureSize::new(1600, 1080);

pub(super) fn save_picture(
    path: &Path,
    chart: MapChart,
    scene: &Text,
    style: Style,
) -> Result<(), Failure> {
    let chart = MapChart { zoom: 1.7, ..chart };
    let (theme, language) = (style.theme, style.language);
    let title = scene.clone().join(": ", chart.title());
    let mut composer = FrameComposer::new(SIZE, Framing::World, style);
    let frame = composer.compose_with(theme.panel(), |painter, whole| {
        let room = whole.shrink2(vec2(32.0, 20.0));
        let (heading, rest) = room.split_top_bottom_at_y(room.top() + 48.0);
        let (plot, foot) = rest.split_top_bottom_at_y(room.bottom() - 36.0);
        Prose::bold(title.get(language), 28.0, theme.text()).paint(painter, heading);
        chart.paint(painter, plot, style);
        Prose::plain(chart.method().get(language), 16.0, theme.weak_text()).paint(painter, foot);
    });
    let picture = Rasteriser::new(SIZE).draw(&frame);
    files::save_with(path, |file| write_png(SIZE, &picture.pixels, file))
}

/// A row for each point, with every figure and half the width of its interval.
pub(super) fn table(
    map: &ParameterMap,
    world_type: &WorldType,
    params: &Params,
    language: Language,
) -> Vec<u8> {
    let say = |words: Phrase| Field::text(words.get(language));
    let is_other =
        |figure: &&str| *figure != map.figure && map.axes.iter().all(|axis| axis.key != *figure);
    let others = world_type
        .report
        .measures()
        .iter()
        .map(|(key, _)| *key)
        .filter(is_other);
    let figures: Vec<&str> = [map.figure.as_str()].into_iter().chain(others).collect();

    let varied = map
        .axes
        .iter()
        .filter_map(|axis| params.find(&axis.key).ok());
    let mut header: Vec<Field> = varied.map(|param| say(param.label)).collect();
    header.push(say(Phrase("Runs", "Läufe")));
    for figure in &figures {
        let label = world_type.report.measure_label(figure);
        header.extend([
            Field::text(label.get(language)),
            Field::text(format!("{} ±", label.get(language))),
        ]);
    }
    header.push(say(Phrase("Remark", "Bemerkung")));

    let rows = map.points.iter().enumerate().map(|(number, point)| {
        let value = |(key, value): (&str, &Value)| match (value, params.find(key)) {
            (Value::Name(_) | Value::Flag(_), Ok(param)) => {
                Field::text(param.show(value).get(language))
            }
            _ => Field::number(value),
        };
        let mut row: Vec<Field> = map.setting(number).map(value).collect();
        row.push(Field::number(point.runs));
        for figure in &figures {
            let measured = point.figures.get(*figure);
            let numbers = [
                measured.map(|[mean, _]| mean),
                measured
                    .filter(|_| point.runs > 1)
                    .map(|[_, margin]| margin),
            ];
            row.extend(numbers.map(|number| {
                number.map_or(Field::text(""), |number| {
                    Field::number((number * 1e3).round() / 1e3)
                })
            }));
        }
        row.push(Field::text(
            point
                .refusal
                .as_ref()
                .map_or("", |refusal| refusal.get(language)),
        ));
        row
    });
    TableStyle::Spreadsheet(language).table([header].into_iter().chain(rows))
}
