//! All values of the charts as a CSV file.

use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::notice::Notice;
use crate::document::saving::SAVING;
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::files::table::{Field, TableStyle};
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::{History, Series, Simulation};
use crate::text::Language;
use crate::text::Phrase;
use crate::ui::file_dialog::request::PickFile;
use crate::view::Style;
use bevy::prelude::*;
use std::io::{self, Write};
use std::path::PathBuf;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<ExportCharts>().add_systems(
        HandleRequests,
        export_charts.in_set(RequestSystems::Commands),
    );
}

#[derive(Message, Clone)]
struct ExportCharts(PathBuf);

pub(crate) fn pick_file() -> PickFile {
    PickFile::to_write_as_typed(".csv", ExportCharts)
}

fn export_charts(
    mut requests: MessageReader<ExportCharts>,
    run: ShownRun,
    style: Res<Style>,
    mut commands: Commands,
) {
    for ExportCharts(path) in requests.read().cloned() {
        let table = Table::of(&run, style.language);
        let style = TableStyle::Spreadsheet(style.language);
        commands.spawn(BackgroundJob::start(
            SAVING,
            ResultWorth::Essential,
            move |_| {
                files::save_with(&path, |file| table.write_csv(style, file))?;
                Ok(Notice::of_file(path).lasting())
            },
        ));
    }
}

/// Every value of the charts, ready to be written on another thread.
struct Table {
    header: Vec<String>,
    sides: Vec<History>,
    ticks: std::ops::RangeInclusive<u64>,
}

impl Table {
    fn of(run: &RunViewItem, language: Language) -> Self {
        let sides: Vec<_> = run
            .sides()
            .filter_map(Simulation::history)
            .cloned()
            .collect();
        let series = run.world_type().report.series(run.world());
        let name = |line: &Series| match (line.chart.get(language), line.name.get(language)) {
            (chart, name) if chart == name => name.to_owned(),
            (chart, name) => format!("{chart}: {name}"),
        };
        let suffixes = ["", Phrase(" (second run)", " (zweiter Lauf)").get(language)]
            .into_iter()
            .take(sides.len());
        let columns =
            suffixes.flat_map(|suffix| series.iter().map(move |line| name(line) + suffix));
        Self {
            header: [Phrase("Tick", "Takt").get(language).into()]
                .into_iter()
                .chain(columns)
                .collect(),
            sides,
            ticks: run.span(),
        }
    }

    fn write_csv(&self, style: TableStyle, file: impl io::Write) -> io::Result<()> {
        let mut csv = io::BufWriter::new(file);
        let width = (self.header.len() - 1) / self.sides.len().max(1);
        csv.write_all(&style.table([self.header.iter().map(Field::text).collect()]))?;
        for tick in self.ticks.clone() {
            let cell = |history: &History, column: usize| {
                history
                    .values(tick)
                    .and_then(|values| values.get(column))
                    .map_or(String::new(), f32::to_string)
            };
            let cells = self
                .sides
                .iter()
                .flat_map(|history| (0..width).map(move |column| cell(history, column)));
            csv.write_all(
                &style.line(
                    [tick.to_string()]
                        .into_iter()
                        .chain(cells)
                        .map(Field::Number),
                ),
            )?;
        }
        csv.flush()
    }
}
