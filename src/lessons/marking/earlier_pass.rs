//! Finds, before a hand-in, the answers that fail although an earlier version of them passes.
//!
//! The programs are tried, since a pupil need not have pressed Check and a tick may be out of date.

use super::trial;
use crate::document::catalog::Catalog;
use crate::jobs::JobControl;
use crate::lessons::course::Courses;
use crate::lessons::exercise::Exercise;
use crate::lessons::formats::exercise_file::Yardstick;
use crate::lessons::workbook::Workbook;
use crate::lessons::workbook::answers::Answer;
use crate::lessons::workbook::pupils::Name;
use crate::sim::TaskId;

/// Of the versions without a tick, so many of the newest are tried.
const MAX_UNCHECKED: usize = 20;

/// For each such answer, the version that passes, with its tick.
pub(crate) fn earlier_passes(
    name: &Name,
    workbook: &Workbook,
    catalog: &Catalog,
    control: &JobControl,
) -> Vec<(TaskId, Answer)> {
    let library = workbook.library(Some(name), catalog);
    let find = |task: TaskId| {
        let exercise = library.find(&task)?;
        let answer = earlier_pass(name, exercise, workbook, catalog, control)?;
        Some((task, answer))
    };
    let tasks = workbook.tasks_of(name).into_iter();
    tasks.filter_map(find).collect()
}

fn earlier_pass(
    name: &Name,
    exercise: &Exercise,
    workbook: &Workbook,
    catalog: &Catalog,
    control: &JobControl,
) -> Option<Answer> {
    let course = catalog.course(exercise.world_type()).ok()?;
    let edition = Yardstick::for_pupils(exercise);
    let passes =
        |answer: &Answer| trial::fault_of(course, exercise, &answer.source, control).is_none();

    let present = workbook.answer(name, exercise.id()).found;
    let present = present.map(|(_, answer)| answer);
    let history = workbook.history(name, exercise.id()).into_iter();
    let (ticked, unchecked): (Vec<_>, Vec<_>) = history
        .map(|(_, answer)| answer)
        .filter(|answer| {
            present
                .as_ref()
                .is_none_or(|own| own.source != answer.source)
        })
        .partition(|answer| answer.has_passed(edition));
    if (ticked.is_empty() && unchecked.is_empty()) || present.as_ref().is_some_and(passes) {
        return None;
    }
    let unchecked = unchecked.into_iter().take(MAX_UNCHECKED);
    let passing = ticked.into_iter().chain(unchecked).find(passes)?;
    Some(passing.with_pass(Some(edition)))
}
