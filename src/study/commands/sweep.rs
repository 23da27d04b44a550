//! `gridarium sweep`

use crate::digest::Digest;
use crate::files;
use crate::files::Failure;
use crate::files::table::{Field, TableStyle};
use crate::jobs::{JobControl, all_cores};
use crate::sim::{DEFAULT_TICK_LIMIT, Value, WorldSpec};
use crate::study::export::save_picture;
use crate::study::span::Span;
use crate::study::sweep::{Sweep, SweepRow, figure_named};
use crate::study::tally::Tally;
use crate::subcommand::output::{TableOptions, print};
use crate::subcommand::progress::with_progress_bar;
use crate::subcommand::sources::{SourceOptions, Sources, parse_setting};
use crate::text::{Text, text};
use crate::view::Style;
use crate::view::map_chart::MapChart;
use std::fs;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Run many seeds and parameter values into a CSV table or a chart
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gridarium sweep robots --vary strategy=classic,sidestep --vary robots=10,50 --seeds 1..100 -o study.csv\n  gridarium sweep robots-warehouse --vary robots=20..260:40 --ticks 200 --chart jam.png --figure deliveries"
)]
pub(super) struct Arguments {
    /// `robots`, `kara`, `ants`, a preset's name, or a file
    source: PathBuf,
    #[command(flatten)]
    options: SourceOptions,
    /// A parameter and its values, as A,B,C or LOW..HIGH[:STEP]; may be repeated
    #[arg(long, value_name = "KEY=VALUES", value_parser = parse_setting)]
    vary: Vec<(String, Value)>,
    /// The first and the last seed [default: the source's seed]
    #[arg(long, value_name = "A..B", value_parser = seeds)]
    seeds: Option<RangeInclusive<u64>>,
    /// The table. The same command goes on where an interrupted one stopped
    #[arg(
        short,
        long,
        value_name = "FILE.csv",
        required_unless_present = "chart"
    )]
    output: Option<PathBuf>,
    /// A curve for one varied parameter, or a heat map for two
    #[arg(long, value_name = "FILE.png")]
    chart: Option<PathBuf>,
    /// What the chart shows: a number of the summary's stats [default: the world's main one]
    #[arg(long, value_name = "NAME", requires = "chart")]
    figure: Option<String>,
    /// Stop each run after N ticks
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TICK_LIMIT)]
    ticks: u64,
    /// Runs at a time [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    #[command(flatten)]
    table: TableOptions,
}

fn seeds(typed: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = typed.split_once("..").unwrap_or((typed, typed));
    let ends = first
        .trim()
        .parse()
        .ok()
        .zip(last.trim_start_matches('=').trim().parse().ok());
    ends.map(|(first, last)| first..=last)
        .filter(|seeds| !seeds.is_empty())
        .ok_or("write it as FIRST..LAST, such as 1..100")
}

/// Tells this sweep from any other.
fn stamp_of(sweep: &Sweep) -> Vec<u8> {
    let WorldSpec {
        world_type,
        params,
        map,
        external_bots,
        ..
    } = &sweep.spec;
    let varied: Vec<_> = sweep
        .varied
        .iter()
        .map(|(param, values)| (param.key, values))
        .collect();
    let identity = Digest::of(&(
        env!("CARGO_PKG_VERSION"),
        world_type.name,
        params,
        format!("{map:?}"),
        external_bots,
        varied,
        &sweep.seeds,
        sweep.last_tick,
    ));
    format!("sweep {identity:x}\n").into_bytes()
}

/// Adds the missing rows to the file, one a line below the sweep's stamp. Returns how many it has.
fn collect_rows(
    sweep: &Sweep,
    partial: &Path,
    threads: usize,
    control: &JobControl,
) -> Result<u64, Failure> {
    let stamp = stamp_of(sweep);
    let mut kept = fs::read(partial)
        .ok()
        .filter(|bytes| bytes.starts_with(&stamp))
        .unwrap_or(stamp);
    kept.truncate(
        kept.iter()
            .rposition(|byte| *byte == b'\n')
            .map_or(0, |end| end + 1),
    );
    files::save(partial, &kept)?;
    let mut done = kept.iter().filter(|byte| **byte == b'\n').count() as u64 - 1;
    let unwritable = |error| Failure::writing(partial, &error);
    let mut file = File::options()
        .append(true)
        .open(partial)
        .map_err(unwritable)?;
    sweep.run(done, threads, control, |row| {
        let line = serde_json::to_string(&row).map_err(|error| unwritable(error.into()))? + "\n";
        done += 1;
        file.write_all(line.as_bytes()).map_err(unwritable)
    })?;
    Ok(done)
}

fn for_each_row(
    partial: &Path,
    mut take: impl FnMut(SweepRow) -> io::Result<()>,
) -> io::Result<()> {
    for line in BufReader::new(File::open(partial)?).lines().skip(1) {
        take(serde_json::from_str(&line?)?)?;
    }
    Ok(())
}

fn write_table(
    sweep: &Sweep,
    columns: &[String],
    partial: &Path,
    style: TableStyle,
    file: impl Write,
) -> io::Result<()> {
    let varied = sweep.varied.iter().map(|(param, _)| param.key);
    // A varied parameter that is a measure too, such as `robots`, has its column once.
    let columns: Vec<&str> = columns
        .iter()
        .map(String::as_str)
        .filter(|column| varied.clone().all(|key| key != *column))
        .collect();
    let names = ["seed"]
        .into_iter()
        .chain(varied)
        .chain(["outcome"])
        .chain(columns.clone());
    let mut file = BufWriter::new(file);
    file.write_all(&style.table([names.map(Field::text).collect()]))?;
    for_each_row(partial, |row| {
        let measure = |column: &&str| {
            let found = row.measures.iter().find(|(name, _)| name == column);
            Field::Number(found.map_or(String::new(), |(_, value)| value.to_string()))
        };
        let cells = [Field::number(row.seed)]
            .into_iter()
            .chain(row.values.iter().map(Field::text))
            .chain([Field::text(&row.outcome)])
            .chain(columns.iter().map(measure));
        file.write_all(&style.line(cells))
    })?;
    file.flush()
}

impl Arguments {
    fn sweep_of(&self, spec: WorldSpec) -> Result<Sweep, Text> {
        let vary = |(key, values): &(String, Value)| {
            let param = spec.params.find(key)?;
            Ok((param, Span::parse(&values.to_string(), param)?.values()?))
        };
        Ok(Sweep {
            varied: self.vary.iter().map(vary).collect::<Result<_, Text>>()?,
            seeds: self.seeds.clone().unwrap_or(spec.seed.0..=spec.seed.0),
            spec,
            last_tick: self.ticks,
        })
    }

    fn tally_for(&self, chart: &Path, sweep: &Sweep) -> Result<Tally, Failure> {
        if files::extension(chart) != "png" {
            let problem = text!(
                "the name of a chart ends in .png",
                "der Name eines Diagramms endet auf .png"
            );
            return Err(files::about(chart, problem).into());
        }
        if self.output.as_deref() == Some(chart) {
            let problem = text!(
                "the table and the chart need a file each",
                "Tabelle und Diagramm brauchen je eine eigene Datei"
            );
            return Err(files::about(chart, problem).into());
        }
        files::check_writable(chart)?;
        let WorldSpec {
            world_type, params, ..
        } = &sweep.spec;
        let figure = self
            .figure
            .as_deref()
            .unwrap_or(world_type.report.leading_measure(params));
        Ok(Tally::new(sweep, figure_named(figure, world_type)?)?)
    }
}

pub(super) fn sweep(arguments: &Arguments, sources: &Sources) -> Result<(), Failure> {
    let scene = sources.scene(&arguments.source, &arguments.options)?;
    let sweep = Arc::new(arguments.sweep_of(scene.spec)?);
    let runs = sweep.runs()?;
    let chart = arguments.chart.as_deref();
    let tally = chart
        .map(|chart| arguments.tally_for(chart, &sweep))
        .transpose()?;
    let table = arguments.output.as_deref();
    table.map(files::check_report).transpose()?;
    let columns = sweep.columns()?;

    let outputs: Vec<&Path> = table.into_iter().chain(chart).collect();
    let partial = outputs[0].with_added_extension("partial");
    let threads = arguments.threads.unwrap_or_else(all_cores);
    let (done, _) = with_progress_bar("run", {
        let (sweep, partial) = (sweep.clone(), partial.clone());
        move |control| collect_rows(&sweep, &partial, threads, control)
    })?;
    if done < runs {
        return Err(Failure::Surroundings(Text::same(format!(
            "stopped after {done} of {runs} runs. The same command goes on from there."
        ))));
    }

    let unreadable = |error| Failure::writing(&partial, &error);
    if let Some(table) = table {
        files::save_with(table, |file| {
            write_table(&sweep, &columns, &partial, arguments.table.style(), file)
        })?;
    }
    if let Some((chart, mut tally)) = chart.zip(tally) {
        for_each_row(&partial, |row| {
            tally.add(&row);
            Ok(())
        })
        .map_err(unreadable)?;
        let WorldSpec {
            world_type, params, ..
        } = &sweep.spec;
        let style = Style {
            language: arguments.table.language,
            ..Style::default()
        };
        let title = scene.presentation.title_for(world_type);
        save_picture(
            chart,
            MapChart::new(&tally.map, world_type, params),
            &title,
            style,
        )?;
    }
    fs::remove_file(&partial).map_err(unreadable)?;
    outputs
        .iter()
        .try_for_each(|path| print(format_args!("{}: {runs} runs\n", path.display())))
}
