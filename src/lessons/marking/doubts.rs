//! Finds, before a hand-in, the answers that the pupil may not mean to hand in.
//!
//! The programs are tried, since a pupil need not have pressed Check and a tick may be out of date.

use super::editions::in_words;
use super::trial;
use crate::document::catalog::Catalog;
use crate::jobs::JobControl;
use crate::lessons::course::Courses;
use crate::lessons::exercise::Exercise;
use crate::lessons::formats::exercise_file::Yardstick;
use crate::lessons::workbook::Workbook;
use crate::lessons::workbook::answers::{Answer, Role};
use crate::lessons::workbook::pupils::Name;
use crate::lessons::workbook::versions::Version;
use crate::sim::TaskId;
use crate::text::{Text, text};

/// So many of the newest versions are tried, and beyond them those with a tick.
const MAX_UNCHECKED: usize = 20;

#[derive(Clone)]
pub(crate) struct Doubt {
    pub task: TaskId,
    /// They begin with the exercise's title.
    pub words: Text,
    /// The version to offer instead, with its tick.
    pub passing: Option<Answer>,
}

pub(crate) fn doubts(
    name: &Name,
    workbook: &Workbook,
    catalog: &Catalog,
    control: &JobControl,
) -> Vec<Doubt> {
    let library = workbook.library(Some(name), catalog);
    let tasks = workbook.tasks_of(name);
    let exercises = tasks.iter().filter_map(|task| library.find(task));
    exercises
        .filter_map(|exercise| doubt(name, exercise, workbook, catalog, control))
        .collect()
}

fn doubt(
    name: &Name,
    exercise: &Exercise,
    workbook: &Workbook,
    catalog: &Catalog,
    control: &JobControl,
) -> Option<Doubt> {
    let course = catalog.course(exercise.world_type()).ok()?;
    let edition = Yardstick::for_pupils(exercise);
    let passes =
        |answer: &Answer| trial::fault_of(course, exercise, &answer.source, control).is_none();

    let present = workbook.answer(name, exercise.id()).found;
    let mut others = workbook.history(name, exercise.id());
    let mut is_failing = false;
    let mut sharer = None;
    if let Some((written, present)) = &present {
        others.retain(|(_, other)| other.source != present.source);
        if !others.is_empty() {
            sharer = sharer_of(written, name, exercise.id(), workbook);
        }
        is_failing = !others.is_empty() && !passes(present);
        // Only a draft can be newer than the answer.
        others.retain(|(version, _)| is_failing || version > written);
    }
    let passing = others
        .into_iter()
        .enumerate()
        .filter(|(age, (_, other))| *age < MAX_UNCHECKED || other.has_passed(edition))
        .map(|(_, found)| found)
        .find(|(_, other)| passes(other));

    let words = match &passing {
        Some((version, _)) if is_failing => text!(
            "Your present program fails, but an earlier version passes. It is from",
            "Dein jetziges Programm scheitert, aber eine frühere Fassung besteht. Sie ist vom"
        )
        .join(" ", in_words(version.written))
        .join("", Text::same('.')),
        Some(_) => text!(
            "You have written a newer program in another tab. It passes, but is not your answer yet.",
            "Du hast in einem anderen Reiter ein neueres Programm geschrieben. Es besteht, ist aber noch nicht deine Lösung."
        ),
        None if let Some(sharer) = sharer => text!(
            "{} has this very program too, since one of you has worked under the other's name. If it is not yours, look under “Earlier versions”.",
            "{} hat genau dieses Programm auch, weil jemand von euch unter dem anderen Namen gearbeitet hat. Wenn es nicht deines ist, sieh unter „Frühere Fassungen“ nach.",
            sharer.as_str()
        ),
        None => text!("Your program does not run.", "Dein Programm läuft nicht.")
            .join(" ", mistake_in(&present?.1, exercise)?),
    };
    Some(Doubt {
        task: exercise.id().clone(),
        words: exercise.title.clone().join(": ", words).abridged(),
        passing: passing.map(|(_, answer)| answer.with_pass(Some(edition))),
    })
}

/// Whoever has taken this version along to another name, or from one.
fn sharer_of(version: &Version, name: &Name, task: &TaskId, workbook: &Workbook) -> Option<Name> {
    let has_it = |other: &Name| {
        let versions = workbook.versions(other, task, Role::Answer).list();
        versions
            .iter()
            .any(|theirs| theirs.file_name() == version.file_name())
    };
    let names = workbook.names().into_iter();
    names.filter(|other| other != name).find(has_it)
}

fn mistake_in(answer: &Answer, exercise: &Exercise) -> Option<Text> {
    let spec = exercise.spec_with(&answer.source);
    spec.and_then(|spec| exercise.program().check(&spec.params))
        .err()
}
