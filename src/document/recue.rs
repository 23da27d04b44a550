//! Keeps a run and the edits of its cues in agreement.

use super::cue::{Cue, CueKind};
use super::presentation::Presentation;
use super::scene::Run;
use crate::jobs::{Deadline, JobControl};
use crate::sim::Clock;
use crate::sim::{MemoryMeter, PlannedEdit, RunLog, Simulation, TickResult, Timeline};
use crate::text::Text;

/// The edits that a run has had and will have, but for those that the user has made to its start.
pub(super) fn known_edits(log: &RunLog) -> Vec<PlannedEdit> {
    let made = log
        .edits
        .iter()
        .filter(|dated| dated.at.beat > 0 || log.is_planned(dated));
    let reached = (log.end.tick, log.idle_beats_before(log.end));
    let to_come = log
        .planned
        .iter()
        .filter(|planned| (planned.tick, planned.idle_beats) > reached);
    made.map(|dated| log.as_planned(dated))
        .chain(to_come.cloned())
        .collect()
}

fn has_edited_start(log: &RunLog) -> bool {
    log.own_edits().any(|dated| dated.at.beat == 0)
}

/// Whether these cues ask for the very run that is there.
pub(super) fn keeps_run(presentation: &Presentation, log: &RunLog) -> bool {
    !has_edited_start(log) && known_edits(log) == *presentation.planned_edits()
}

/// The log with what the user has done at its first beat worked into the start, as a scene holds it.
pub(crate) fn with_amended_start(log: &RunLog) -> Result<RunLog, Text> {
    if !has_edited_start(log) {
        return Ok(log.clone());
    }
    Ok(RunLog::new(
        log.up_to(Clock::default()).amended_start(0).spec.build()?,
    ))
}

/// Makes cues of what the user has done in mid-run.
pub(crate) fn add_own_edits(cues: &mut Vec<Cue>, log: &RunLog) {
    for dated in log.own_edits().filter(|dated| dated.at.beat > 0) {
        let planned = log.as_planned(dated);
        let number = cues.partition_point(|cue| cue.tick <= planned.tick);
        match number.checked_sub(1).map(|last| &mut cues[last]) {
            Some(Cue {
                tick,
                kind: CueKind::Edits { edits, idle_beats },
                ..
            }) if (*tick, *idle_beats) == (planned.tick, planned.idle_beats) => {
                edits.push(planned.edit)
            }
            _ => cues.insert(number, Cue::of_edit(planned)),
        }
    }
}

/// The same run, not yet played, with every edit in its start or in a cue. A scene holds it whole.
pub(crate) fn as_scene(run: &Run) -> Result<Run, Text> {
    let mut presentation = run.presentation.clone();
    add_own_edits(&mut presentation.cues, &run.log);
    let log = with_amended_start(&run.log)?.replanned(presentation.planned_edits(), u64::MAX);
    Ok(Run { presentation, log })
}

/// A run under other cues. It keeps what it has played before their first difference.
pub(super) struct Recued {
    pub presentation: Presentation,
    pub simulation: Simulation,
}

impl Recued {
    pub fn new(
        presentation: Presentation,
        timeline: &Timeline,
        meter: &MemoryMeter,
        control: &JobControl,
    ) -> Result<Self, Text> {
        let old = timeline.log();
        presentation.check(&old.start.spec.params)?;
        let log = with_amended_start(old)?.replanned(presentation.planned_edits(), 0);
        let mut run = Run { presentation, log };
        fit_cues(&mut run, control);

        let Run { presentation, log } = run;
        let last_same_tick = first_difference(&known_edits(old), &log.planned).checked_sub(1);
        let mut simulation = None;
        if let Some(tick) = last_same_tick.filter(|_| !has_edited_start(old)) {
            let tick = tick.min(old.end.tick);
            let mut resumed = Simulation::resume(timeline.clone(), tick, meter.clone());
            resumed.seek(tick, Deadline::Never);
            // The history may no longer reach back that far.
            if resumed.clock().tick <= tick {
                resumed.replan(log.planned.clone(), false);
                simulation = Some(resumed);
            }
        }
        Ok(Self {
            presentation,
            simulation: simulation.unwrap_or_else(|| Simulation::start(log, Some(meter.clone()))),
        })
    }
}

/// The first tick at which two plans differ.
pub(super) fn first_difference(old: &[PlannedEdit], new: &[PlannedEdit]) -> u64 {
    let same = old
        .iter()
        .zip(new)
        .take_while(|(old, new)| old == new)
        .count();
    let next = [old.get(same), new.get(same)].into_iter().flatten();
    next.map(|planned| planned.tick).min().unwrap_or(u64::MAX)
}

/// Moves a change that the run would never reach to where it ends, with the cues before it. So the
/// change still plays, and the run goes on from there.
pub(crate) fn fit_cues(run: &mut Run, control: &JobControl) {
    let is_foreseeable = !run.log.has_begun()
        && run.log.start.spec.external_bots.0.is_empty()
        && run.presentation.compare.is_empty();
    if is_foreseeable && !run.log.planned.is_empty() {
        while !play_and_fit(run, control) {}
        run.log.planned = run.presentation.planned_edits();
    }
}

/// False if it has played past a cue, and has to start again.
fn play_and_fit(run: &mut Run, control: &JobControl) -> bool {
    let mut simulation = Simulation::start(run.log.replanned([].into(), u64::MAX), None);
    let cues = &mut run.presentation.cues;
    for number in 0..cues.len() {
        let tick = cues[number].tick;
        let CueKind::Edits { edits, idle_beats } = &mut cues[number].kind else {
            continue;
        };
        if !simulation.run_until_cancelled(tick, control) {
            return true;
        }
        let wanted = std::mem::replace(idle_beats, simulation.idle_beats());
        while *idle_beats < wanted && simulation.step(Deadline::Never) == TickResult::Ticked {
            if simulation.clock().tick > tick {
                return false;
            }
            *idle_beats += 1;
        }
        for edit in edits {
            // One that does not fit is passed over when the film plays, too.
            simulation.edit(edit.clone()).ok();
        }
        let reached = simulation.clock().tick;
        for cue in cues[..=number]
            .iter_mut()
            .rev()
            .take_while(|cue| cue.tick > reached)
        {
            cue.tick = reached;
        }
    }
    true
}
