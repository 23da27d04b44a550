//! Carries out what the user does to a document.
//!
//! An edit applies at once. Whatever needs a new world is a [`Rebuild`] in the background, and
//! later changes wait for it. A change that is refused or cancelled leaves everything as it was.

use super::background::Progress;
use super::backup::Backup;
use super::change_queue::ChangeQueue;
use super::comparison::Comparison;
use super::entity::Shown;
use super::former_run::FormerRun;
use super::memory::HistoryBudget;
use super::notice::Notice;
use super::presentation::Presentation;
use super::rebuild::{Rebuild, Rebuilt, attended, retire, shapes_map};
use super::recue::keeps_run;
use super::requests::{Change, ChangeRequest, DocumentChanged};
use super::sequel::Sequel;
use super::told::{WordsForgotten, departure, forget_told};
use super::typed_code::TypedCode;
use super::undo::{UndoStack, UndoStep};
use super::work::Revision;
use super::work::{Stamp, Work};
use super::{HandleRequests, RequestSystems};
use crate::jobs::{Deadline, Job};
use crate::sim::{Edit, Simulation};
use crate::sim::{Ending, Outcome};
use crate::text::{Phrase, Text};
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use std::time::Duration;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ChangeRequest>()
        .add_message::<DocumentChanged>()
        .add_message::<WordsForgotten>()
        .add_systems(
            HandleRequests,
            (queue_changes, apply_changes)
                .chain()
                .in_set(RequestSystems::Change),
        );
}

/// So that a small world is rebuilt within the frame that asks for it.
const WAIT_FOR_REBUILD: Duration = Duration::from_millis(25);

pub(super) fn queue_changes(
    mut requests: MessageReader<ChangeRequest>,
    shown: Single<(&Simulation, &mut TypedCode, &mut ChangeQueue), With<Shown>>,
) {
    let (simulation, mut typed, mut queue) = shown.into_inner();
    for request in requests.read() {
        typed.submit(simulation, &mut queue);
        queue.push(request.clone());
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Editable {
    entity: Entity,
    simulation: &'static mut Simulation,
    comparison: &'static mut Comparison,
    presentation: &'static mut Presentation,
    queue: &'static mut ChangeQueue,
    undo: &'static mut UndoStack,
    former: &'static mut FormerRun,
    work: &'static mut Work,
    backup: &'static mut Backup,
}

#[derive(SystemParam)]
struct Reports<'w> {
    changes: MessageWriter<'w, DocumentChanged>,
    notices: MessageWriter<'w, Notice>,
    forgotten: MessageWriter<'w, WordsForgotten>,
}

fn apply_changes(
    mut documents: Query<Editable>,
    budget: Res<HistoryBudget>,
    mut reports: Reports,
    mut commands: Commands,
) {
    let deadline = Deadline::after(WAIT_FOR_REBUILD);
    for mut document in &mut documents {
        while document.finish_rebuild(deadline, &mut reports, &mut commands)
            && let Some(request) = document.queue.waiting.pop_front()
        {
            if let Some(rebuild) = document.begin(&request, &mut reports) {
                let meter = budget.meter.clone();
                let job = Job::start(move |control| rebuild.run(&meter, control));
                commands.entity(document.entity).insert(Progress::of(
                    Phrase("Building the world", "Welt aufbauen"),
                    &job,
                ));
                document.queue.rebuilding = Some((request, job));
            }
        }
    }
}

impl EditableItem<'_, '_> {
    /// Carries out a change that is quick, and returns the work for any other.
    fn begin(&mut self, request: &ChangeRequest, reports: &mut Reports) -> Option<Rebuild> {
        let before = self.as_undo_step();
        match &request.change {
            Change::Edit(edit) if !needs_rebuild(edit, &self.simulation) => {
                let cuts_off_painting = self.has_later_painting();
                let ending = self.ending();
                let former = self.former_run_after(request);
                match self.simulation.edit(edit.clone()) {
                    Ok(()) => {
                        self.comparison.share(&self.presentation.compare, edit);
                        self.forget_untrue_words(request, &before, reports);
                        self.record(request, before, former, cuts_off_painting);
                        let sequel = Sequel::of(edit, ending, &self.simulation);
                        if sequel == Sequel::PlayAgain {
                            self.queue.waiting.push_front(Change::PlayAgain.into());
                        }
                        self.report(request, None, sequel, reports);
                    }
                    Err(reason) => _ = reports.notices.write(Notice::refusal(reason)),
                }
                None
            }
            Change::Direct(presentation) if keeps_run(presentation, self.simulation.log()) => {
                self.simulation.replan(presentation.planned_edits(), true);
                *self.presentation = Presentation::clone(presentation);
                self.record(request, before, None, false);
                self.report(request, None, Sequel::CarryOn, reports);
                None
            }
            Change::Chart(study, leading) => {
                self.presentation.study.clone_from(study);
                self.presentation.view.chart = *leading;
                self.record(request, before, None, false);
                self.report(request, None, Sequel::CarryOn, reports);
                None
            }
            Change::Travel(way) => {
                let step = self.undo.next(*way)?.clone();
                let is_quick = step.timeline.is_quick_to_restore(step.tick)
                    && before.timeline.is_quick_to_restore(before.tick);
                if !is_quick || self.comparison.0.is_some() || !step.presentation.compare.is_empty()
                {
                    return Some(Rebuild::returning_to(step));
                }
                // In place, outside bots stay connected.
                self.simulation.switch_to(step.timeline, step.tick);
                *self.presentation = step.presentation;
                self.record(request, before, self.former_run_after(request), false);
                self.report(request, Some(step.tick), Sequel::CarryOn, reports);
                None
            }
            change => Some(Rebuild::after(change.clone(), before, &self.simulation)),
        }
    }

    /// False while the rebuild is still under way.
    fn finish_rebuild(
        &mut self,
        deadline: Deadline,
        reports: &mut Reports,
        commands: &mut Commands,
    ) -> bool {
        let Some((request, mut job)) = self.queue.rebuilding.take() else {
            return true;
        };
        if job.control.is_cancelled() {
            self.queue.waiting.clear();
            reports.notices.write(Notice::cancelled());
        } else {
            match job
                .wait(deadline)
                .map(|result| result.map_err(Text::from).flatten())
            {
                Some(Ok(rebuilt)) => self.take_up(&request, rebuilt, reports),
                Some(Err(reason)) => _ = reports.notices.write(Notice::refusal(reason)),
                None => {
                    self.queue.rebuilding = Some((request, job));
                    return false;
                }
            }
        }
        commands.entity(self.entity).remove::<Progress>();
        true
    }

    fn take_up(&mut self, request: &ChangeRequest, rebuilt: Rebuilt, reports: &mut Reports) {
        let before = self.as_undo_step();
        let former = self.former_run_after(request);
        let loses_painting =
            rebuilt.loses_painting || (rebuilt.continues_run && self.has_later_painting());
        if let Some(simulation) = rebuilt.simulation {
            retire(std::mem::replace(
                &mut *self.simulation,
                attended(simulation),
            ));
        }
        if let Some(second) = std::mem::replace(&mut *self.comparison, rebuilt.comparison).0 {
            retire(second);
        }
        *self.presentation = rebuilt.presentation;
        self.forget_untrue_words(request, &before, reports);
        self.record(request, before, former, loses_painting);
        self.report(request, Some(rebuilt.tick), Sequel::CarryOn, reports);
        reports
            .notices
            .write_batch(Notice::left_out(&rebuilt.left_out));
    }

    fn forget_untrue_words(
        &mut self,
        request: &ChangeRequest,
        before: &UndoStep,
        reports: &mut Reports,
    ) {
        if self.presentation.cues.iter().any(|cue| cue.is_told)
            && let Some(tick) = departure(
                &request.change,
                before,
                &self.presentation,
                self.simulation.log(),
            )
            && forget_told(&mut self.presentation.cues, tick)
        {
            reports.forgotten.write(WordsForgotten);
        }
    }

    /// Puts a change that has been made on the undo stack, and notes which part of the work it has
    /// touched.
    fn record(
        &mut self,
        request: &ChangeRequest,
        before: UndoStep,
        former: Option<FormerRun>,
        loses_painting: bool,
    ) {
        if let Some(former) = former {
            *self.former = former;
        }
        if let Change::Travel(way) = request.change {
            self.work.present = self
                .undo
                .next(way)
                .map_or(before.revision, |step| step.revision);
            self.undo.go(way, before);
            return;
        }
        if loses_painting && self.work.has_painting_at_risk() {
            self.backup
                .set_aside(before.presentation.clone(), before.timeline.clone());
            self.work.set_aside = Some(self.work.present.map);
        }
        let own_code = self
            .simulation
            .world_type()
            .program
            .map(|program| program.own_code());
        let Work { present, saved, .. } = &mut *self.work;
        match &request.change {
            Change::PlayAgain => return,
            Change::Edit(Edit::Answer(_)) | Change::Restart | Change::Travel(_) => {}
            Change::Edit(edit) if edit.changes_map() => present.map = Stamp::fresh(),
            Change::Edit(edit) if own_code.is_some_and(|param| edit.sets(param)) => {
                present.program = Stamp::fresh()
            }
            Change::Edit(_)
            | Change::Respec(_)
            | Change::Compare(_)
            | Change::Direct(_)
            | Change::Chart(..)
            | Change::Adopt(_) => present.parameters = Stamp::fresh(),
            Change::StartHere => present.map = Stamp::fresh(),
            Change::Reseed(_) => present.seed = Stamp::fresh(),
            Change::Reopen(_) => {
                let fresh = Stamp::fresh();
                *present = Revision {
                    map: fresh,
                    program: fresh,
                    parameters: fresh,
                    seed: fresh,
                };
                *saved = *present;
            }
            Change::Reload(_) => {
                present.program = Stamp::fresh();
                saved.program = present.program;
            }
        }
        self.undo.record(before, request.gesture);
    }

    fn report(
        &self,
        request: &ChangeRequest,
        resumes_at: Option<u64>,
        sequel: Sequel,
        reports: &mut Reports,
    ) {
        reports.changes.write(DocumentChanged {
            document: self.entity,
            change: request.change.clone(),
            resumes_at,
            sequel,
        });
    }

    fn as_undo_step(&self) -> UndoStep {
        let second_tick = self
            .comparison
            .0
            .as_ref()
            .map_or(0, |second| second.clock().tick);
        UndoStep {
            presentation: self.presentation.clone(),
            timeline: self.simulation.timeline().clone(),
            tick: self.simulation.clock().tick.max(second_tick),
            revision: self.work.present,
        }
    }

    /// An edit in the past replaces the future, and with it these strokes.
    fn has_later_painting(&self) -> bool {
        let now = self.simulation.clock().beat;
        let mut later = self
            .simulation
            .log()
            .edits
            .iter()
            .rev()
            .take_while(|dated| dated.at.beat > now);
        later.any(|dated| dated.edit.changes_map())
    }

    /// `None` while this run or the one beside it goes on.
    fn ending(&self) -> Option<Ending> {
        let ending = |side: &Simulation| side.world().resource::<Outcome>().ending();
        ending(&self.simulation).filter(|_| {
            self.comparison
                .0
                .iter()
                .all(|second| ending(second).is_some())
        })
    }

    /// What the chart is to compare with once this change is made; `None` keeps what it has.
    fn former_run_after(&self, request: &ChangeRequest) -> Option<FormerRun> {
        match request.change {
            Change::Reseed(_)
            | Change::StartHere
            | Change::Compare(_)
            | Change::Travel(_)
            | Change::Direct(_)
            | Change::Adopt(_)
            | Change::Reopen(_) => Some(FormerRun::default()),
            Change::Restart
            | Change::PlayAgain
            | Change::Edit(Edit::Answer(_) | Edit::Act { .. }) => None,
            // A whole drag is one change, and a run that has not begun has nothing to show.
            _ if self.undo.continues(request.gesture) || self.simulation.log().end.tick == 0 => {
                None
            }
            _ => Some(FormerRun::of(&self.simulation)),
        }
    }
}

fn needs_rebuild(edit: &Edit, simulation: &Simulation) -> bool {
    shapes_map(edit, simulation.params()) || edit.is_heavy(simulation.world())
}
