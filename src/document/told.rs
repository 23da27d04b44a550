//! The director's words and close shots are true of one run. They go when a change makes another of it.

use super::cue::{Cue, CueKind};
use super::presentation::Presentation;
use super::recue::{first_difference, known_edits};
use super::requests::Change;
use super::undo::UndoStep;
use crate::sim::RunLog;
use crate::text::{Text, text};
use bevy::prelude::Message;

#[derive(Message)]
pub(crate) struct WordsForgotten;

/// The tick after which a change has made the run go another way.
pub(super) fn departure(
    change: &Change,
    before: &UndoStep,
    presentation: &Presentation,
    log: &RunLog,
) -> Option<u64> {
    let old = before.timeline.log();
    match change {
        // These bring their own words.
        Change::Travel(_) | Change::Reopen(_) | Change::Adopt(_) => None,
        Change::Direct(_) => Some(first_difference(&known_edits(old), &log.planned)),
        _ if !old.start.is_like(&log.start)
            || before.presentation.compare != presentation.compare =>
        {
            Some(0)
        }
        Change::Edit(_) => Some(before.tick),
        _ => None,
    }
}

/// The film keeps its timing and its title. Returns whether there were any such words.
pub(crate) fn forget_told(cues: &mut Vec<Cue>, departure: u64) -> bool {
    let mut has_forgotten = false;
    cues.retain_mut(|cue| {
        // An edit at tick 0 changes the start itself.
        if !cue.is_told || (departure > 0 && cue.tick <= departure) {
            return true;
        }
        has_forgotten = true;
        cue.is_told = false;
        cue.kind = match &cue.kind {
            CueKind::Card(words) if cue.tick == 0 => CueKind::Card(first_line(words)),
            CueKind::Card(_) => CueKind::Pause,
            _ => return false,
        };
        true
    });
    has_forgotten
}

fn first_line(words: &Text) -> Text {
    let [en, de] = [&words.en, &words.de].map(|words| words.lines().next().unwrap_or_default());
    text!("{en}", "{de}")
}
