//! `gridarium check`

use crate::console::output::{TableOptions, print, printable, remark};
use crate::document::catalog::Catalog;
use crate::document::exercises::workbook::Library;
use crate::document::exercises::{Exercise, set_file};
use crate::files::table::Field;
use crate::files::{self, Failure, MAX_TEXT_BYTES};
use crate::jobs::{JobControl, all_cores};
use crate::sim::WorldSpec;
use crate::sim::params::{Domain, Effect, Relevance};
use crate::study::class::{Assignment, Class, Grade, MISSING, Marked, Pupil};
use crate::study::marking;
use crate::study::submissions::Submissions;
use crate::text::{Language, Phrase, Text, text};
use serde::Serialize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gridarium check submissions/ --task labyrinth --csv marks.csv\n  gridarium check submissions/ --task week-3.tasks --language de --csv marks.csv --excel"
)]
pub(super) struct Arguments {
    /// Hand-ins and programs, or folders of them
    #[arg(required = true)]
    program: Vec<PathBuf>,
    /// A built-in task, an exercise or a set [default: the built-in tasks that the files name]
    #[arg(long, value_name = "NAME|FILE")]
    task: Option<PathBuf>,
    /// Also write the marks as CSV
    #[arg(long, short = 'o', value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print the marks as a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    table: TableOptions,
}

/// One program.
#[derive(Default, Serialize)]
struct Row {
    program: String,
    /// `passed`, `failed`, `broken` if it does not run at all, or `missing` from a hand-in.
    result: &'static str,
    passed: usize,
    worlds: usize,
    /// The options that build the smallest world on which it fails.
    smallest_failure: String,
    reason: String,
    pupil: String,
    task: String,
    /// So many of so many, where a program can do a part of the job.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<[u64; 2]>,
    #[serde(skip)]
    result_in_words: &'static str,
}

const COLUMNS: [&str; 8] = [
    "program",
    "result",
    "passed",
    "worlds",
    "smallest_failure",
    "reason",
    "pupil",
    "task",
];

impl Row {
    fn of(
        pupil: &Pupil,
        exercise: Option<&Exercise>,
        file: &Path,
        result: Phrase,
        language: Language,
    ) -> Self {
        Self {
            program: file.display().to_string(),
            result: result.0,
            result_in_words: result.get(language),
            worlds: exercise.map_or(0, |exercise| marking::world_count(Some(&exercise.task))),
            pupil: pupil.name.clone(),
            task: exercise
                .map_or("", |exercise| exercise.title.get(language))
                .into(),
            ..Self::default()
        }
    }

    fn of_marked(pupil: &Pupil, exercise: &Exercise, marked: &Marked, language: Language) -> Self {
        let failing = marked
            .spec
            .as_ref()
            .filter(|_| marked.grade == Grade::Failed);
        Self {
            passed: marked.passed,
            smallest_failure: failing
                .map(|spec| recipe(spec, exercise))
                .unwrap_or_default(),
            reason: marked.reason.get(language).into(),
            score: marked.share,
            ..Self::of(
                pupil,
                Some(exercise),
                &marked.file,
                marked.grade.label(),
                language,
            )
        }
    }

    fn fields(&self) -> Vec<Field> {
        vec![
            Field::text(&self.program),
            Field::text(self.result_in_words),
            Field::number(self.passed),
            Field::number(self.worlds),
            Field::text(&self.smallest_failure),
            Field::text(&self.reason),
            Field::text(&self.pupil),
            Field::text(&self.task),
        ]
    }
}

/// The number of a case, or what generates the world.
fn recipe(spec: &WorldSpec, exercise: &Exercise) -> String {
    if let Some(number) = exercise
        .task
        .cases
        .iter()
        .position(|case| Some(&case.start) == spec.map.as_ref())
    {
        return format!("case {}", number + 1);
    }
    let shapes_map = spec
        .params
        .iter()
        .filter(|(param, value)| match param.domain {
            Domain::Text { .. } => false,
            _ if *param == exercise.program().chooser() => false,
            _ => {
                **value != param.default_value()
                    || (param.effect == Effect::Rebuild
                        && (param.relevance)(&spec.params) != Relevance::Absent)
            }
        });
    let options: String = shapes_map
        .map(|(param, value)| format!(" --set {}={value}", param.key))
        .collect();
    format!("{} --seed {}{options}", spec.world_type.name, spec.seed.0)
}

fn rows(class: &Class, language: Language) -> Vec<Row> {
    let mut rows = Vec::new();
    for pupil in &class.pupils {
        if let Some((file, problem)) = pupil.hand_in.as_ref().zip(pupil.problem.as_ref()) {
            rows.push(Row {
                reason: problem.get(language).into(),
                ..Row::of(pupil, None, file, Grade::Broken.label(), language)
            });
            continue;
        }
        for (exercise, cell) in class.exercises.iter().zip(&pupil.cells) {
            rows.extend(match cell {
                Some(marked) => Some(Row::of_marked(pupil, exercise, marked, language)),
                None => pupil
                    .hand_in
                    .as_ref()
                    .map(|file| Row::of(pupil, Some(exercise), file, MISSING, language)),
            });
        }
    }
    rows
}

fn assignment(task: Option<&Path>, catalog: &Catalog) -> Result<Assignment, Text> {
    let built_in: Vec<Exercise> = Library::built_in(catalog)
        .exercises()
        .into_iter()
        .cloned()
        .collect();
    let Some(task) = task else {
        return Ok(Assignment {
            exercises: built_in,
            fallback: None,
            lists_all: false,
        });
    };
    let name = task.to_string_lossy().trim().to_lowercase();
    let exercises = match built_in
        .iter()
        .find(|exercise| exercise.id().as_str() == name)
    {
        Some(exercise) => vec![exercise.clone()],
        None if task.extension().is_none() => {
            let known = built_in.iter().map(|exercise| exercise.id().as_str());
            return Err(Text::unknown(
                Phrase("the task", "die Aufgabe"),
                &name,
                known,
            ));
        }
        None => read_exercises(task, catalog).map_err(|problem| files::about(task, problem))?,
    };
    Ok(Assignment {
        fallback: (exercises.len() == 1).then_some(0),
        exercises,
        lists_all: true,
    })
}

fn read_exercises(file: &Path, catalog: &Catalog) -> Result<Vec<Exercise>, Text> {
    let text = files::read_text(file, MAX_TEXT_BYTES)?;
    match files::extension(file).as_str() {
        set_file::EXTENSION => Ok(set_file::read(&text, catalog)?.exercises),
        _ => Ok(vec![set_file::read_exercise(&text, catalog)?]),
    }
}

fn in_words(class: &Class, rows: &[Row], catalog: &Catalog, language: Language) -> String {
    let subject = |row: &Row| match class.pupils.iter().any(|pupil| pupil.hand_in.is_some())
        || class.exercises.len() > 1
    {
        true => format!("{}: {}", row.pupil, row.task),
        false => row.program.clone(),
    };
    let widest = |width: &dyn Fn(&Row) -> usize| rows.iter().map(width).max().unwrap_or(0);
    let width = widest(&|row| subject(row).chars().count());
    let result_width = widest(&|row| row.result_in_words.chars().count()).max(6);
    let mut lines = Vec::new();
    for row in rows {
        let score = row
            .score
            .map_or(String::new(), |[done, all]| format!("({done}/{all})  "));
        lines.push(format!(
            "{:<width$}  {:<result_width$}  {:>3}/{}  {score}{}",
            subject(row),
            row.result_in_words,
            row.passed,
            row.worlds,
            row.reason
        ));
    }
    lines.extend(
        class
            .exercises
            .iter()
            .filter_map(|exercise| comparison(exercise, catalog))
            .map(|words| words.get(language).into()),
    );
    lines
        .iter()
        .map(|line| printable(line.trim_end()).replace(['\n', '\t'], " ") + "\n")
        .collect()
}

/// What the figures in brackets are, and what the built-in programs reach.
fn comparison(exercise: &Exercise, catalog: &Catalog) -> Option<Text> {
    let course = catalog.course(exercise.world_type()).ok()?;
    let label = course.scoring.as_ref()?.label;
    let rivals = marking::rivals(
        course,
        &exercise.spec_with(&exercise.starter()).ok()?,
        &JobControl::default(),
    );
    Some(
        exercise
            .title
            .clone()
            .join(", ", label)
            .join(". ", marking::rivals_in_words(rivals)?),
    )
}

pub(super) fn check(arguments: &Arguments, catalog: &Catalog) -> Result<(), Failure> {
    let language = arguments.table.language;
    arguments
        .csv
        .as_deref()
        .map(files::check_writable)
        .transpose()?;
    let assignment = assignment(arguments.task.as_deref(), catalog)?;
    let submissions = Submissions::collect(&arguments.program, catalog)?;
    let has_files = submissions
        .all
        .iter()
        .any(|submission| submission.file.exists());
    let class = Class::mark(
        submissions,
        &assignment,
        catalog,
        all_cores(),
        &JobControl::default(),
    );
    for (file, reason) in &class.left_out {
        let line = text!("left out", "ausgelassen").join(": ", files::about(file, reason.clone()));
        remark(line.get(language).replace('\n', " "));
    }
    if !has_files || class.pupils.is_empty() {
        let problem = match has_files {
            true => text!(
                "no program there names a task. Give one with --task",
                "kein Programm dort nennt eine Aufgabe. Nenne eine mit --task"
            ),
            false => text!(
                "there is no hand-in and no .java file",
                "dort liegt keine Abgabe und keine .java-Datei"
            ),
        };
        return Err(files::about(&arguments.program[0], problem).into());
    }

    let rows = rows(&class, language);
    if let Some(path) = &arguments.csv {
        let header = COLUMNS.map(Field::text).into();
        files::save(
            path,
            arguments
                .table
                .style()
                .table([header].into_iter().chain(rows.iter().map(Row::fields))),
        )?;
    }
    match arguments.json {
        true => print(format_args!("{:#}\n", serde_json::json!(rows))),
        false => print(in_words(&class, &rows, catalog, language)),
    }
}
