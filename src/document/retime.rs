//! A stored run notes each beat in which its program only computed. Today's machine may need more
//! or fewer for the same work, so the run is played once as it is read, and gets today's number.

use crate::jobs::Deadline;
use crate::sim::{
    Clock, DatedEdit, Edit, MoveLog, RunLog, Simulation, TickMoves, TickResult, verdict,
};
use std::sync::Arc;

/// A program that needs so many more beats for one stretch is taken to have gone another way.
const MOST_EXTRA_BEATS: u64 = 3000;

/// Beats in which the program only computed, and the one in which it then came to something.
struct Stretch<'a> {
    first_beat: u64,
    quiet: u64,
    /// `None` if the stored run stops before that.
    last: Option<TickMoves>,
    edits: &'a [DatedEdit],
}

/// With the same ticks, moves and edits.
pub(super) fn retimed(stored: RunLog) -> RunLog {
    let program = stored.start.spec.world_type.program;
    let computes_across_beats = program.is_some_and(|program| program.api().turn.is_none());
    if !computes_across_beats || stored.logged_beats == 0 {
        return stored;
    }
    let mut today = Some(Simulation::start(RunLog::new(stored.start.clone()), None));
    let mut retimed = Retimed::default();
    let mut beat = 0;
    while beat < stored.logged_beats {
        let stretch = Stretch::at(beat, &stored);
        let quiet = today
            .as_mut()
            .and_then(|today| stretch.played(today, &stored));
        if quiet.is_none() {
            // The rest stays as it is stored, and its moves play whatever the program does.
            today = None;
        }
        retimed.add(&stretch, quiet.unwrap_or(stretch.quiet), &stored);
        beat += stretch.beats();
    }
    retimed.into_log(stored)
}

fn is_idle(log: &RunLog, beat: u64) -> bool {
    log.idle_beats.binary_search(&beat).is_ok()
}

fn edits_from(log: &RunLog, beat: u64) -> &[DatedEdit] {
    &log.edits[log.edits.partition_point(|dated| dated.at.beat < beat)..]
}

/// Whether the program has asked something in this beat, and the user has answered.
fn is_answered(log: &RunLog, beat: u64) -> bool {
    let next = edits_from(log, beat + 1).first();
    next.is_some_and(|dated| dated.at.beat == beat + 1 && matches!(dated.edit, Edit::Answer(_)))
}

impl<'a> Stretch<'a> {
    fn at(first_beat: u64, log: &'a RunLog) -> Self {
        let is_eventful = |beat: &u64| {
            !is_idle(log, *beat) || is_answered(log, *beat) || log.moves.is_eventful(*beat)
        };
        let last = (first_beat..log.logged_beats).find(is_eventful);
        let end = last.map_or(log.logged_beats, |last| last + 1);
        let later = edits_from(log, first_beat);
        Self {
            first_beat,
            quiet: last.unwrap_or(end) - first_beat,
            last: last.map(|last| log.moves.beat(last)),
            edits: &later[..later.partition_point(|dated| dated.at.beat < end)],
        }
    }

    fn beats(&self) -> u64 {
        self.quiet + u64::from(self.last.is_some())
    }

    /// The quiet beats that it takes today. `None` if the program does not come through it.
    fn played(&self, today: &mut Simulation, stored: &RunLog) -> Option<u64> {
        let program = today.world_type().program?;
        let awaits_question = is_answered(stored, self.first_beat + self.quiet);
        let tick = today.clock().tick;
        let mut edits = self.edits.iter().peekable();
        for quiet in 0..=self.quiet + MOST_EXTRA_BEATS {
            if self.last.is_none() && quiet == self.quiet {
                return Some(quiet);
            }
            while let Some(dated) = edits.next_if(|dated| dated.at.beat <= self.first_beat + quiet)
            {
                // One that does not fit is passed over, as it is in a replay.
                _ = today.edit(dated.edit.clone());
            }
            if today.step(Deadline::Never) != TickResult::Ticked {
                return None;
            }
            let has_asked = awaits_question && program.question(today.world()).is_some();
            if today.clock().tick > tick || has_asked || verdict(today.world()).is_some() {
                for dated in edits {
                    _ = today.edit(dated.edit.clone());
                }
                return Some(quiet);
            }
        }
        None
    }
}

#[derive(Default)]
struct Retimed {
    moves: MoveLog,
    idle_beats: Vec<u64>,
    edits: Vec<DatedEdit>,
}

impl Retimed {
    fn add(&mut self, stretch: &Stretch, quiet: u64, stored: &RunLog) {
        let first_beat = self.moves.beats();
        for dated in stretch.edits {
            let beat = first_beat + (dated.at.beat - stretch.first_beat).min(quiet);
            self.edits.push(moved(dated, beat));
        }
        for beat in 0..quiet {
            self.idle_beats.push(first_beat + beat);
            self.moves.push(match beat < stretch.quiet {
                true => stored.moves.beat(stretch.first_beat + beat),
                false => TickMoves::of_intents([]),
            });
        }
        if let Some(last) = &stretch.last {
            if is_idle(stored, stretch.first_beat + stretch.quiet) {
                self.idle_beats.push(self.moves.beats());
            }
            self.moves.push(last.clone());
        }
    }

    /// A backup may go on beyond its moves. That part only shifts.
    fn into_log(mut self, stored: RunLog) -> RunLog {
        let (stored_beats, logged_beats) = (stored.logged_beats, self.moves.beats());
        let shifted = |beat: u64| (beat + logged_beats).saturating_sub(stored_beats);
        let later_edits = edits_from(&stored, stored_beats).iter();
        self.edits
            .extend(later_edits.map(|dated| moved(dated, shifted(dated.at.beat))));
        let later_idle = stored
            .idle_beats
            .iter()
            .filter(|beat| **beat >= stored_beats);
        self.idle_beats
            .extend(later_idle.map(|beat| shifted(*beat)));
        RunLog {
            edits: self.edits,
            idle_beats: self.idle_beats,
            end: Clock {
                beat: shifted(stored.end.beat),
                ..stored.end
            },
            moves: Arc::new(self.moves),
            logged_beats,
            ..stored
        }
    }
}

fn moved(dated: &DatedEdit, beat: u64) -> DatedEdit {
    DatedEdit {
        at: Clock { beat, ..dated.at },
        ..dated.clone()
    }
}
