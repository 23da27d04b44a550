//! The comment at the end of a saved program that names its task.

use crate::code::{Form, Source};
use crate::files::{self, Failure};
use crate::sim::{TaskId, WorldSpec};
use crate::text::text;
use std::path::Path;

const WORDS: &str = "Gridarium task: ";

pub(crate) fn task_in(code: &str) -> Option<TaskId> {
    let (_, rest) = code.rsplit_once(WORDS)?;
    TaskId::try_from(rest.split_whitespace().next()?.to_owned()).ok()
}

/// Refuses a name that says another language.
pub(crate) fn save_with_note(
    source: &Source,
    spec: &WorldSpec,
    path: &Path,
) -> Result<(), Failure> {
    let program = spec.world_type.program;
    let wanted = program.and_then(|program| program.extension_of(source.form()));
    let Some(wanted) = wanted.filter(|wanted| *wanted != files::extension(path)) else {
        return files::save(path, with_note(source, spec));
    };
    let problem = match source.form() {
        Form::Code(language) => text!(
            "the program is in {}: end the name in .{wanted}",
            "das Programm ist in {}: Der Name muss auf .{wanted} enden",
            language.name
        ),
        Form::Diagram => text!(
            "the program is a state machine: end the name in .{wanted}",
            "das Programm ist ein Automat: Der Name muss auf .{wanted} enden"
        ),
    };
    Err(files::about(path, problem).into())
}

/// The note is added if the program belongs to an exercise and does not say so yet.
fn with_note(source: &Source, spec: &WorldSpec) -> String {
    let code = source.text();
    let task = spec.task.as_ref().map(|task| &task.id);
    let Some(task) = task.filter(|task| task_in(code).as_ref() != Some(task)) else {
        return code.into();
    };
    let note = format!("{WORDS}{}", task.as_str());
    let comment = match (source.form(), source.form().notation().line_comment) {
        (Form::Diagram, _) => format!("<!-- {note} -->"),
        (_, Some(sign)) => format!("{sign} {note}"),
        (_, None) => return code.into(),
    };
    format!("{}\n\n{comment}\n", code.trim_end())
}

/// Whether two programs differ in nothing but their notes.
pub(crate) fn are_alike(first: &Source, second: &Source) -> bool {
    let lines = |source: &Source| {
        source
            .text()
            .lines()
            .filter(|line| !line.contains(WORDS))
            .collect::<Vec<_>>()
            .join("\n")
    };
    lines(first).trim_end() == lines(second).trim_end()
}
