//! The marks of a class as `gridarium check` lists them: an entry a program.

use super::class::{Cell, Class, Row};
use super::mark::{Grade, MISSING};
use super::trial::{self, FailedWorld};
use crate::files::table::{Field, TableStyle};
use crate::lessons::exercise::Exercise;
use crate::sim::params::{Domain, Effect, Relevance};
use crate::text::{Language, Phrase, Text, text};
use serde::{Serialize, Serializer};
use std::path::Path;

#[derive(Default, Serialize)]
pub(crate) struct Entry {
    pub program: String,
    /// `passed`, `failed`, `broken`, `incomplete` or `missing`.
    result: &'static str,
    pub passed: usize,
    pub worlds: usize,
    /// The case, or the options that build the smallest world on which it fails.
    #[serde(serialize_with = "in_english")]
    smallest_failure: Text,
    pub reason: String,
    pub pupil: String,
    pub task: String,
    /// So many of so many, where a program can do a part of the job.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<[u64; 2]>,
    /// The pupils who have the same program.
    same_as: Vec<String>,
    pub remark: String,
    #[serde(skip)]
    pub result_in_words: &'static str,
}

fn in_english<S: Serializer>(words: &Text, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&words.en)
}

const COLUMNS: [Phrase; 9] = [
    Phrase("program", "Programm"),
    Phrase("result", "Ergebnis"),
    Phrase("passed", "Bestanden"),
    Phrase("worlds", "Welten"),
    Phrase("smallest_failure", "Scheitert auf"),
    Phrase("reason", "Grund"),
    Phrase("pupil", "Name"),
    Phrase("task", "Aufgabe"),
    Phrase("remark", "Bemerkung"),
];

pub(crate) fn entries(class: &Class, language: Language) -> Vec<Entry> {
    let mut entries = Vec::new();
    for row in &class.rows {
        for (file, problem) in &row.unreadable {
            entries.push(Entry {
                reason: problem.get(language).into(),
                ..Entry::of(row, None, file, Grade::Broken.label(), language)
            });
        }
        let has_nothing = row.cells.iter().all(Option::is_none);
        let lists_missing = if has_nothing {
            row.unreadable.is_empty()
        } else {
            row.hand_in.is_some()
        };
        for (exercise, cell) in class.exercises.iter().zip(&row.cells) {
            let hand_in = row.hand_in.as_deref().unwrap_or(Path::new(""));
            entries.extend(match cell {
                Some(cell) => Some(Entry::of_cell(row, exercise, cell, language)),
                None => lists_missing
                    .then(|| Entry::of(row, Some(exercise), hand_in, MISSING, language)),
            });
        }
    }
    entries
}

/// For a script the header is always English.
pub(crate) fn table(entries: &[Entry], style: TableStyle) -> Vec<Vec<Field>> {
    let language = match style {
        TableStyle::Plain => Language::English,
        TableStyle::Spreadsheet(language) => language,
    };
    let header = COLUMNS
        .map(|column| Field::text(column.get(language)))
        .into();
    [header]
        .into_iter()
        .chain(entries.iter().map(|entry| entry.fields(language)))
        .collect()
}

impl Entry {
    fn of(
        row: &Row,
        exercise: Option<&Exercise>,
        file: &Path,
        result: Phrase,
        language: Language,
    ) -> Self {
        Self {
            program: file.display().to_string(),
            result: result.0,
            result_in_words: result.get(language),
            worlds: exercise.map_or(0, |exercise| trial::world_count(Some(&exercise.task))),
            pupil: row.name.clone(),
            task: exercise
                .map_or("", |exercise| exercise.title.get(language))
                .into(),
            ..Self::default()
        }
    }

    fn of_cell(row: &Row, exercise: &Exercise, cell: &Cell, language: Language) -> Self {
        let mark = &cell.mark;
        let remarks = cell.remark().into_iter().chain(row.remark());
        let remarks: Vec<String> = remarks.map(|remark| remark.get(language).into()).collect();
        Self {
            passed: mark.passed,
            smallest_failure: mark
                .failure
                .as_ref()
                .map(|failure| recipe(failure, exercise))
                .unwrap_or_default(),
            reason: mark.reason.get(language).into(),
            score: mark.share,
            same_as: cell.same_as.clone(),
            remark: remarks.join(" "),
            ..Self::of(
                row,
                Some(exercise),
                &cell.file,
                mark.grade.label(),
                language,
            )
        }
    }

    fn fields(&self, language: Language) -> Vec<Field> {
        vec![
            Field::text(&self.program),
            Field::text(self.result_in_words),
            Field::number(self.passed),
            Field::number(self.worlds),
            Field::text(self.smallest_failure.get(language)),
            Field::text(&self.reason),
            Field::text(&self.pupil),
            Field::text(&self.task),
            Field::text(&self.remark),
        ]
    }
}

/// The number of a case, or what generates the world.
fn recipe(failure: &FailedWorld, exercise: &Exercise) -> Text {
    if !exercise.task.cases.is_empty() {
        return text!("case {}", "Welt {}", failure.number);
    }
    let spec = &failure.start.spec;
    let shapes_map = spec
        .params
        .iter()
        .filter(|(param, value)| match param.domain {
            Domain::Program => false,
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
    Text::same(format!(
        "{} --seed {}{options}",
        spec.world_type.name, spec.seed.0
    ))
}
