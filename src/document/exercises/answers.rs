//! Keeps the workbook up to date with the documents that are a pupil's answers.

use super::workbook::{Answer, Workbook};
use crate::document::entity::{Breakpoints, Closing};
use crate::document::notice::Notice;
use crate::document::requests::TabRequest;
use crate::document::work::{Revision, Work};
use crate::document::{HandleRequests, RequestSystems};
use crate::sim::{Simulation, TaskId};
use crate::text::text;
use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Passed>().add_systems(
        HandleRequests,
        (
            store_answers.in_set(RequestSystems::Save),
            close_other_copies.in_set(RequestSystems::React),
        ),
    );
}

/// On the document that is the user's answer to its task.
#[derive(Component)]
pub(crate) struct AnswerSheet {
    pub task: TaskId,
    /// As it was last stored, or tried to be.
    pub answer: Answer,
    has_failed: bool,
}

impl AnswerSheet {
    pub fn new(task: TaskId, answer: Answer) -> Self {
        Self {
            task,
            answer,
            has_failed: false,
        }
    }
}

/// This program has passed the Check of this task.
#[derive(Message)]
pub(crate) struct Passed {
    pub task: TaskId,
    pub source: String,
}

fn store_answers(
    mut passes: MessageReader<Passed>,
    mut sheets: Query<(&Simulation, &Breakpoints, &mut AnswerSheet, &mut Work)>,
    workbook: Res<Workbook>,
    mut notices: MessageWriter<Notice>,
) {
    let passes: Vec<_> = passes.read().collect();
    for (simulation, breakpoints, mut sheet, mut work) in &mut sheets {
        let Some(program) = simulation.world_type().program else {
            continue;
        };
        let source = simulation.params().text(program.own_code());
        let mut answer = match sheet.answer.source == source {
            true => sheet.answer.clone(),
            false => Answer::new(source.into()),
        };
        answer.breakpoints.clone_from(&breakpoints.0);
        answer.has_passed |= passes
            .iter()
            .any(|pass| pass.task == sheet.task && pass.source == source);

        if answer != sheet.answer {
            let problem = workbook.store(&sheet.task, &answer).err();
            sheet.has_failed = problem.is_some();
            sheet.answer = answer;
            if let Some(problem) = problem {
                let head = text!(
                    "Your answer could not be kept. Save it.",
                    "Deine Lösung ließ sich nicht aufbewahren. Speichere sie."
                );
                notices.write(Notice::refusal(head.join("\n", problem.words())).lasting());
            }
        }
        // The workbook has the program, and the exercise all the rest but for a painting.
        if !sheet.has_failed {
            work.saved = Revision {
                map: work.saved.map,
                ..work.present
            };
        }
    }
}

/// Two documents must not take turns at writing one answer.
fn close_other_copies(
    sheets: Query<(Entity, Ref<AnswerSheet>), Without<Closing>>,
    mut commands: Commands,
) {
    for (_, added) in sheets.iter().filter(|(_, sheet)| sheet.is_added()) {
        for (older, _) in sheets
            .iter()
            .filter(|(_, sheet)| !sheet.is_added() && sheet.task == added.task)
        {
            commands.entity(older).remove::<AnswerSheet>();
            commands.write_message(TabRequest::Close(older));
        }
    }
}
