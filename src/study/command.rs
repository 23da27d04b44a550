//! `gridarium sweep`

use super::sweep::{Sweep, SweepRow};
use crate::digest::Digest;
use crate::files;
use crate::files::Failure;
use crate::files::table::{Field, TableStyle};
use crate::jobs::{JobControl, all_cores};
use crate::sim::{DEFAULT_TICK_LIMIT, Value, WorldSpec};
use crate::subcommand::output::{TableOptions, print};
use crate::subcommand::progress::with_progress_bar;
use crate::subcommand::sources::{SourceOptions, Sources, parse_setting};
use crate::text::Text;
use std::fs;
use std::fs::File;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// Run many seeds and parameter values into a CSV table
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridarium sweep robots --vary strategy=classic,sidestep --vary robots=10,50 --seeds 1..100 -o study.csv"
)]
pub(super) struct Arguments {
    /// `robots`, `kara`, `ants`, a preset's name, or a file
    source: PathBuf,
    #[command(flatten)]
    options: SourceOptions,
    /// A parameter and its values; may be repeated
    #[arg(long, value_name = "KEY=A,B,C", value_parser = parse_setting)]
    vary: Vec<(String, Value)>,
    /// The first and the last seed [default: the source's seed]
    #[arg(long, value_name = "A..B", value_parser = seeds)]
    seeds: Option<RangeInclusive<u64>>,
    /// The table. The same command goes on where an interrupted one stopped
    #[arg(short, long, value_name = "FILE.csv")]
    output: PathBuf,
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

/// Rows go to `FILE.partial` one by one, below a line that tells this sweep from any other.
fn write(
    sweep: &Sweep,
    path: &Path,
    style: TableStyle,
    threads: usize,
    control: &JobControl,
) -> Result<u64, Failure> {
    files::check_report(path)?;
    let columns = sweep.columns()?;
    let WorldSpec {
        world_type,
        params,
        map,
        external_bots,
        ..
    } = &sweep.spec;
    let varied = sweep.varied.iter().map(|(param, _)| param.key.to_owned());
    // A varied parameter that is a measure too, such as `robots`, has its column once.
    let columns: Vec<_> = columns
        .into_iter()
        .filter(|column| varied.clone().all(|key| key != *column))
        .collect();
    let names = ["seed".into()]
        .into_iter()
        .chain(varied)
        .chain(["outcome".into()])
        .chain(columns.clone());
    let header = style.table([names.map(Field::Text).collect()]);
    let values: Vec<_> = sweep.varied.iter().map(|(_, values)| values).collect();
    let identity = Digest::of(&(
        env!("CARGO_PKG_VERSION"),
        world_type.name,
        params,
        format!("{map:?}"),
        external_bots,
        values,
        &sweep.seeds,
        sweep.last_tick,
        &header,
    ));
    let stamp = format!("sweep {identity:x}\n").into_bytes();
    let partial = path.with_added_extension("partial");
    let mut kept = fs::read(&partial)
        .ok()
        .filter(|bytes| bytes.starts_with(&stamp))
        .unwrap_or(stamp.clone());
    kept.truncate(
        kept.iter()
            .rposition(|byte| *byte == b'\n')
            .map_or(0, |end| end + 1),
    );
    files::save(&partial, &kept)?;
    let mut done = kept.iter().filter(|byte| **byte == b'\n').count() as u64 - 1;
    let unwritable = |error| Failure::writing(&partial, &error);
    let mut file = File::options()
        .append(true)
        .open(&partial)
        .map_err(unwritable)?;
    sweep.run(
        done,
        threads,
        control,
        |SweepRow {
             seed,
             values,
             outcome,
             measures,
         }| {
            let measure = |column: &String| {
                measures
                    .iter()
                    .find(|(name, _)| name == column)
                    .map_or(String::new(), |(_, value)| value.to_string())
            };
            let cells = [Field::number(seed)]
                .into_iter()
                .chain(values.iter().map(Field::text))
                .chain([Field::Text(outcome)])
                .chain(columns.iter().map(measure).map(Field::Number));
            done += 1;
            file.write_all(&style.line(cells)).map_err(unwritable)
        },
    )?;
    if done == sweep.runs()? {
        files::save(
            path,
            [
                &header[..],
                &fs::read(&partial).map_err(unwritable)?[stamp.len()..],
            ]
            .concat(),
        )?;
        drop(file);
        fs::remove_file(&partial).map_err(unwritable)?;
    }
    Ok(done)
}

pub(super) fn sweep(arguments: &Arguments, sources: &Sources) -> Result<(), Failure> {
    let spec = sources.scene(&arguments.source, &arguments.options)?.spec;
    let vary = |(key, values): &(String, Value)| {
        let param = spec.params.find(key)?;
        Ok((
            param,
            values
                .to_string()
                .split(',')
                .map(|value| param.accept(&Value::Name(value.into())))
                .collect::<Result<_, Text>>()?,
        ))
    };
    let varied = arguments
        .vary
        .iter()
        .map(vary)
        .collect::<Result<_, Text>>()?;
    let threads = arguments.threads.unwrap_or_else(all_cores);
    let sweep = Sweep {
        seeds: arguments.seeds.clone().unwrap_or(spec.seed.0..=spec.seed.0),
        spec,
        varied,
        last_tick: arguments.ticks,
    };
    let runs = sweep.runs()?;
    let path = arguments.output.clone();
    let style = arguments.table.style();
    let (done, _) = with_progress_bar("run", move |control| {
        write(&sweep, &path, style, threads, control)
    })?;
    if done < runs {
        return Err(Failure::Surroundings(Text::same(format!(
            "stopped after {done} of {runs} runs. The same command goes on from there."
        ))));
    }
    print(format_args!(
        "{}: {runs} runs\n",
        arguments.output.display()
    ))
}
