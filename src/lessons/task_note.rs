//! The comment at the end of a saved program that names its task.

use crate::sim::{TaskId, WorldSpec};

const WORDS: &str = "Gridarium task: ";

/// What a comment begins and ends with.
pub(crate) const IN_JAVA: [&str; 2] = ["// ", ""];
pub(crate) const IN_XML: [&str; 2] = ["<!-- ", " -->"];

pub(crate) fn task_in(code: &str) -> Option<TaskId> {
    let (_, rest) = code.rsplit_once(WORDS)?;
    TaskId::try_from(rest.split_whitespace().next()?.to_owned()).ok()
}

/// The code with the note, if it belongs to an exercise and does not say so yet.
pub(crate) fn added(code: &str, spec: &WorldSpec, [open, close]: [&str; 2]) -> String {
    match spec
        .task
        .as_ref()
        .filter(|task| task_in(code).as_ref() != Some(&task.id))
    {
        Some(task) => format!(
            "{}\n\n{open}{WORDS}{}{close}\n",
            code.trim_end(),
            task.id.as_str()
        ),
        None => code.into(),
    }
}

/// Whether two programs differ in nothing but their notes.
pub(crate) fn are_alike(first: &str, second: &str) -> bool {
    let lines = |code: &str| {
        code.lines()
            .filter(|line| !line.contains(WORDS))
            .collect::<Vec<_>>()
            .join("\n")
    };
    lines(first).trim_end() == lines(second).trim_end()
}
