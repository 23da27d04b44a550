//! `gridarium tune`

use crate::document::formats::SaveFormat;
use crate::document::scene::Scene;
use crate::files::{self, Failure};
use crate::jobs::{JobControl, all_cores};
use crate::sim::{DEFAULT_TICK_LIMIT, Param, WorldSpec};
use crate::study::estimate::Estimate;
use crate::study::search::{Finding, RUNS, Search, Setting, USUAL_RUNS};
use crate::study::span::Span;
use crate::study::sweep::figure_named;
use crate::subcommand::output::print;
use crate::subcommand::progress::with_progress_bar;
use crate::subcommand::sources::{SourceOptions, Sources};
use crate::text::{Text, text};
use serde_json::json;
use std::path::PathBuf;

/// Find the parameter values that give the best figure
#[derive(clap::Args)]
#[command(
    group(clap::ArgGroup::new("goal").required(true)),
    after_help = "Example:\n  gridarium tune robots-warehouse --maximize deliveries --vary robots=20..300 --runs 40 --ticks 100"
)]
pub(super) struct Arguments {
    /// `robots`, `kara`, `ants`, a preset's name, or a file
    source: PathBuf,
    #[command(flatten)]
    options: SourceOptions,
    /// The number of the summary's stats that is to be high
    #[arg(long, value_name = "NAME", group = "goal")]
    maximize: Option<String>,
    /// The one that is to be low
    #[arg(long, value_name = "NAME", group = "goal")]
    minimize: Option<String>,
    /// A parameter that may move, over its slider's range unless one is given; may be repeated
    #[arg(long, value_name = "KEY[=LOW..HIGH]", required = true)]
    vary: Vec<String>,
    /// The most runs for the search. Checking its winner takes some more
    #[arg(long, value_name = "N", default_value_t = USUAL_RUNS, value_parser = clap::value_parser!(u64).range(RUNS))]
    runs: u64,
    /// Stop each run after N ticks [default: those of the scene's study or film, or else 100000]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Runs at a time [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Save the scene with the best setting
    #[arg(long, value_name = "FILE.toml")]
    save: Option<PathBuf>,
}

impl Arguments {
    fn spans(&self, spec: &WorldSpec) -> Result<Vec<(&'static Param, Span)>, Text> {
        let mut spans: Vec<(&Param, Span)> = Vec::new();
        for typed in &self.vary {
            let (key, range) = typed
                .split_once('=')
                .map_or((&typed[..], None), |(key, range)| (key, Some(range)));
            let param = spec.params.find(key)?;
            if spans.iter().any(|(known, _)| *known == param) {
                return Err(text!(
                    "`{key}` is varied twice",
                    "`{key}` wird zweimal verändert"
                ));
            }
            spans.push((
                param,
                range.map_or_else(|| Span::usual(param), |range| Span::parse(range, param))?,
            ));
        }
        Ok(spans)
    }

    fn search(&self, scene: &Scene) -> Result<Search, Text> {
        let figure = self.maximize.as_ref().or(self.minimize.as_ref());
        let presentation = &scene.presentation;
        let usual_ticks = presentation
            .study
            .as_ref()
            .map(|study| study.ticks)
            .or(presentation.view.film_ticks);
        Ok(Search {
            figure: figure_named(figure.map_or("", String::as_str), scene.spec.world_type)?,
            less_is_better: self.minimize.is_some(),
            spans: self.spans(&scene.spec)?,
            runs: self.runs,
            last_tick: self.ticks.or(usual_ticks).unwrap_or(DEFAULT_TICK_LIMIT),
            spec: scene.spec.clone(),
        })
    }
}

fn as_json(finding: &Finding, ticks: u64) -> serde_json::Value {
    let setting = |setting: &Setting| -> serde_json::Map<_, _> {
        setting
            .iter()
            .map(|(param, value)| (param.key.into(), json!(value)))
            .collect()
    };
    let estimate = |Estimate { mean, margin }| json!({ "mean": mean, "interval": [mean - margin, mean + margin] });
    json!({
        "figure": finding.figure,
        "best": setting(&finding.best),
        "present": setting(&finding.present),
        "best_figure": estimate(finding.with_best),
        "present_figure": estimate(finding.with_present),
        "gain": estimate(finding.gain),
        "beats_present": finding.beats_present(),
        "fresh_seeds": [finding.fresh_seeds.start, finding.fresh_seeds.end - 1],
        "runs": finding.runs,
        "ticks": ticks,
    })
}

pub(super) fn tune(arguments: &Arguments, sources: &Sources) -> Result<(), Failure> {
    let mut scene = sources.scene(&arguments.source, &arguments.options)?;
    let search = arguments.search(&scene)?;
    let save = arguments.save.as_deref().map(|path| -> Result<_, Failure> {
        let format = SaveFormat::of(path, scene.spec.world_type, &sources.catalog)?;
        files::check_writable(path)?;
        Ok((format, path))
    });
    let save = save.transpose()?;
    let (ticks, threads) = (
        search.last_tick,
        arguments.threads.unwrap_or_else(all_cores),
    );
    let (finding, _) = with_progress_bar("run", move |control| {
        search
            .run(threads, control)
            .map_err(|problem| match control.is_cancelled() {
                true => Failure::Surroundings(problem),
                false => problem.into(),
            })
    })?;
    if arguments.json {
        print(format_args!("{:#}\n", as_json(&finding, ticks)))?;
    } else {
        let flags = finding
            .best
            .iter()
            .map(|(param, value)| format!(" --set {}={value}", param.key));
        print(format_args!(
            "Best:{}\n{}\n",
            flags.collect::<String>(),
            finding.verdict(&scene.spec)
        ))?;
    }
    if let Some((format, path)) = save {
        for (param, value) in &finding.best {
            scene.spec.set(param.key, value)?;
        }
        scene.past = None;
        format.write(
            &scene.build()?,
            path,
            &sources.catalog,
            &JobControl::default(),
        )?;
    }
    Ok(())
}
