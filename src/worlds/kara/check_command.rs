//! `gridarium check`

use super::formats;
use super::marking;
use super::marking::Marks;
use super::rules::KARA_WORLD;
use super::rules::params::{SOURCE, TASK};
use crate::console::commands::CommandAppExt;
use crate::console::output::{inert, print, printable};
use crate::console::sources::Sources;
use crate::document::catalog::Catalog;
use crate::document::scene::Scene;
use crate::files;
use crate::files::Failure;
use crate::jobs::JobControl;
use crate::sim::{Params, Value, WorldSpec};
use crate::text::{Text, text};
use bevy::prelude::*;
use serde::Serialize;
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    app.add_subcommand("check", check);
}

/// Mark Kara programs on 100 worlds of a task
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridarium check submissions/ --task labyrinth --csv marks.csv")]
struct Arguments {
    /// Java files and state machines, or folders of them
    #[arg(required = true)]
    program: Vec<PathBuf>,
    /// The task; `gridarium params kara` lists them
    #[arg(long, value_name = "NAME")]
    task: String,
    /// Also write the marks as CSV
    #[arg(long, short = 'o', value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print the marks as a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    program: String,
    /// `passed`, `failed`, or `broken` if it does not run at all.
    result: &'static str,
    passed: u64,
    worlds: u64,
    /// The options that build the smallest world on which it fails.
    smallest_failure: String,
    reason: String,
}

fn programs(path: &Path, depth: u32) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else {
        return vec![path.into()];
    };
    let mut entries: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| {
            if path.is_dir() {
                depth < 8
            } else {
                is_submission(path)
            }
        })
        .collect();
    entries.sort();
    entries
        .iter()
        .flat_map(|entry| programs(entry, depth + 1))
        .collect()
}

/// Mail programs add `.txt`, and macOS leaves a `._` file beside each real one.
fn is_submission(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    !name.starts_with('.')
        && [".java", ".java.txt", ".kara", ".toml"]
            .iter()
            .any(|end| name.ends_with(end))
}

fn code_in(path: &Path, catalog: &Catalog) -> Result<String, Text> {
    if files::extension(path) != "toml" {
        return formats::read_code(path)
            .map(|code| formats::scenario::with_other_classes(path, &code).unwrap_or(code));
    }
    let spec = Scene::read(path, catalog, None)?.spec;
    let own = (spec.world_type == &KARA_WORLD)
        .then(|| spec.params.text(&SOURCE))
        .filter(|code| !code.is_empty());
    own.map(String::from).ok_or_else(|| {
        text!(
            "this scene holds no program of its own",
            "diese Szene enthält kein eigenes Programm"
        )
    })
}

fn row(path: &Path, catalog: &Catalog, mut spec: WorldSpec) -> Row {
    let source =
        code_in(path, catalog).and_then(|source| spec.set(SOURCE.key, &Value::Name(source)));
    let options = |params: &Params| {
        ["task", "width", "corridors"]
            .iter()
            .filter_map(|key| {
                Some(format!(
                    " --set {key}={}",
                    params.value(params.find(key).ok()?)
                ))
            })
            .collect::<String>()
    };
    let (result, passed, smallest_failure, reason) =
        match source.and_then(|()| marking::mark(&spec.params, &JobControl::default())) {
            Ok(Marks {
                passed,
                failure: None,
                warning,
            }) => ("passed", passed, String::new(), warning.unwrap_or_default()),
            Ok(Marks {
                passed,
                failure: Some((built, reason)),
                ..
            }) => (
                "failed",
                passed,
                format!(
                    "kara --seed {}{}",
                    built.spec.seed.0,
                    options(&built.spec.params)
                ),
                reason,
            ),
            Err(reason) => ("broken", 0, String::new(), reason),
        };
    Row {
        program: path.display().to_string(),
        result,
        passed,
        worlds: marking::WORLDS,
        smallest_failure,
        reason: reason.en,
    }
}

fn check(arguments: &Arguments, sources: &Sources) -> Result<(), Failure> {
    arguments
        .csv
        .as_deref()
        .map(files::check_writable)
        .transpose()?;
    let mut spec = WorldSpec::new(&KARA_WORLD);
    spec.set(TASK.key, &Value::Name(arguments.task.clone()))?;
    let paths: Vec<_> = arguments
        .program
        .iter()
        .flat_map(|path| programs(path, 0))
        .collect();
    if !paths.iter().any(|path| path.exists()) {
        return Err(files::about(
            &arguments.program[0],
            text!(
                "there is no .java or .kara file",
                "dort liegt keine .java- oder .kara-Datei"
            ),
        )
        .into());
    }
    let mut rows = Vec::new();
    let width = paths
        .iter()
        .map(|path| path.display().to_string().chars().count())
        .max()
        .unwrap_or(0);
    for path in paths {
        let row = row(&path, &sources.catalog, spec.clone());
        if !arguments.json {
            let line = format!(
                "{:<width$}  {:<6}  {:>3}/{}  {}",
                row.program, row.result, row.passed, row.worlds, row.reason
            );
            print(printable(line.trim_end()).replace(['\n', '\t'], " ") + "\n")?;
        }
        rows.push(row);
    }
    if arguments.json {
        print(format_args!("{:#}\n", serde_json::json!(rows)))?;
    }
    arguments.csv.as_deref().map_or(Ok(()), |path| {
        files::save_with(path, |pending| {
            let mut csv = csv::Writer::from_writer(pending);
            rows.into_iter().try_for_each(|row| {
                csv.serialize(Row {
                    program: inert(row.program),
                    reason: inert(row.reason),
                    ..row
                })
            })?;
            csv.flush()
        })
    })
}
