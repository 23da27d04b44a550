//! `gridarium check`

use super::course::Courses;
use super::exercise::Exercise;
use super::formats::set_file;
use super::marking::class::{Assignment, Class};
use super::marking::feedback::Feedback;
use super::marking::list::{self, Entry};
use super::marking::marker::KnownMarks;

use super::marking::roll::Roll;
use super::marking::submissions::Delivery;
use super::marking::trial;
use super::workbook::Workbook;
use super::workbook::library::Library;
use crate::document::catalog::Catalog;
use crate::files::{self, Failure, LateFiles};
use crate::jobs::JobControl;
use crate::subcommand::output::{TableOptions, print, printable, remark};
use crate::subcommand::sources::Sources;
use crate::text::{Language, Phrase, Text, text};
use crate::ui::home::Home;
use std::path::{Path, PathBuf};

/// Mark programs on the worlds of their tasks
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gridarium check submissions/ --task labyrinth --csv marks.csv\n  gridarium check class.zip --task week-3-teacher.tasks --language de --csv marks.csv --excel"
)]
pub(super) struct Arguments {
    /// Hand-ins and programs, or folders or zips of them
    #[arg(required = true)]
    program: Vec<PathBuf>,
    /// A built-in task, an exercise, a set, or SET#N for one of its exercises [default: the built-in tasks that the files name]
    #[arg(long, value_name = "NAME|FILE")]
    task: Option<PathBuf>,
    /// Also write the marks as CSV
    #[arg(long, short = 'o', value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write a page of feedback for each pupil into this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Let those pages show a hidden world on which a program fails
    #[arg(long, requires = "feedback")]
    show_hidden: bool,
    /// Print the marks as a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    table: TableOptions,
}

pub(super) fn check(arguments: &Arguments, sources: &Sources) -> Result<(), Failure> {
    let (catalog, language) = (&sources.catalog, arguments.table.language);
    arguments
        .csv
        .as_deref()
        .map(files::check_report)
        .transpose()?;
    let assignment = assignment(arguments.task.as_deref(), catalog)?;
    let roll = Roll::of(Delivery::read(&arguments.program, catalog)?);
    let has_files = roll.pupils.iter().any(|pupil| !pupil.files.is_empty())
        && arguments.program.iter().any(|path| path.exists());
    let control = JobControl::default();
    let class = Class::mark(
        roll,
        &assignment,
        &mut KnownMarks::default(),
        catalog,
        &control,
    )
    .ok_or_else(|| Text::from(crate::jobs::Crashed))?;
    for (file, reason) in &class.left_out {
        let line = text!("left out", "ausgelassen").join(": ", files::about(file, reason.clone()));
        remark(line.get(language).replace('\n', " "));
    }
    for warning in class.warnings() {
        remark(warning.get(language));
    }
    let entries = list::entries(&class, language);
    if !has_files || entries.is_empty() {
        return Err(
            files::about(&arguments.program[0], why_nothing(has_files, &assignment)).into(),
        );
    }

    if let Some(path) = &arguments.csv {
        let style = arguments.table.style();
        files::save(path, style.table(list::table(&entries, style)))?;
    }
    if let Some(folder) = &arguments.feedback {
        let workbook = Workbook::new(Home::of_user().workbook, LateFiles::default());
        let feedback = Feedback {
            catalog,
            looks: &sources.looks,
            language,
            shows_hidden_worlds: arguments.show_hidden,
        };
        feedback.write(
            &class,
            |row| workbook.comments(&arguments.program[0], &row.key),
            folder,
            &control,
        )?;
    }
    match arguments.json {
        true => print(format_args!("{:#}\n", serde_json::json!(entries))),
        false => print(in_words(&class, &entries, catalog, language)),
    }
}

fn why_nothing(has_files: bool, assignment: &Assignment) -> Text {
    match (has_files, assignment.lists_all) {
        (false, _) => text!(
            "there is no hand-in and no .java or .py file",
            "dort liegt keine Abgabe und keine .java- oder .py-Datei"
        ),
        (true, false) => text!(
            "no program there names a built-in task. Give one, or the teacher's copy of the exercises, with --task",
            "kein Programm dort nennt eine eingebaute Aufgabe. Nenne mit --task eine, oder die Datei für die Lehrkraft"
        ),
        (true, true) => text!(
            "no program there is for these exercises. One that names none needs --task with a single exercise",
            "kein Programm dort gehört zu diesen Aufgaben. Eines, das keine nennt, braucht --task mit einer einzelnen Aufgabe"
        ),
    }
}

fn assignment(task: Option<&Path>, catalog: &Catalog) -> Result<Assignment, Text> {
    let library = Library::built_in(catalog);
    let built_in = library.exercises();
    let Some(task) = task else {
        let exercises = built_in.into_iter().cloned().collect();
        return Ok(Assignment {
            exercises,
            fallback: None,
            lists_all: false,
        });
    };
    let name = task.to_string_lossy().trim().to_lowercase();
    let exercises = match built_in
        .iter()
        .find(|exercise| exercise.id().as_str() == name)
    {
        Some(exercise) => vec![Exercise::clone(exercise)],
        None if task.extension().is_none() => {
            let known = built_in.iter().map(|exercise| exercise.id().as_str());
            return Err(Text::unknown(
                Phrase("the task", "die Aufgabe"),
                &name,
                known,
            ));
        }
        None => set_file::open(task, catalog)?.exercises,
    };
    Ok(Assignment::on(exercises))
}

fn in_words(class: &Class, entries: &[Entry], catalog: &Catalog, language: Language) -> String {
    let has_hand_ins = class.rows.iter().any(|row| row.hand_in.is_some());
    let subject = |entry: &Entry| match has_hand_ins || class.exercises.len() > 1 {
        true => format!("{}: {}", entry.pupil, entry.task),
        false if entry.program.is_empty() => entry.pupil.clone(),
        false => entry.program.clone(),
    };
    let widest = |width: &dyn Fn(&Entry) -> usize| entries.iter().map(width).max().unwrap_or(0);
    let width = widest(&|entry| subject(entry).chars().count());
    let result_width = widest(&|entry| entry.result_in_words.chars().count()).max(6);
    let mut lines = Vec::new();
    for entry in entries {
        let score = entry
            .score
            .map_or(String::new(), |[done, all]| format!("({done}/{all})  "));
        lines.push(format!(
            "{:<width$}  {:<result_width$}  {:>3}/{}  {score}{}",
            subject(entry),
            entry.result_in_words,
            entry.passed,
            entry.worlds,
            format!("{} {}", entry.reason, entry.remark).trim(),
        ));
    }
    let comparisons = class
        .exercises
        .iter()
        .filter_map(|exercise| comparison(exercise, catalog));
    lines.extend(comparisons.map(|words| words.get(language).into()));
    lines
        .iter()
        .map(|line| printable(line.trim_end()).replace(['\n', '\t'], " ") + "\n")
        .collect()
}

/// What the figures in brackets are, and what the built-in programs reach.
fn comparison(exercise: &Exercise, catalog: &Catalog) -> Option<Text> {
    let course = catalog.course(exercise.world_type()).ok()?;
    let label = course.scoring.as_ref()?.label;
    let spec = exercise.spec_with(&exercise.starter()).ok()?;
    let rivals = trial::rivals_in_words(trial::rivals(course, &spec, &JobControl::default()))?;
    Some(exercise.title.clone().join(", ", label).join(". ", rivals))
}
