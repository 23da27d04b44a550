//! After a cue's change, a film's chart shows the run without it, as the window does after the user's.

use super::playhead::{Mode, Playback};
use crate::document::comparison::Comparison;
use crate::document::cue::CueKind;
use crate::document::entity::Shown;
use crate::document::former_run::FormerRun;
use crate::document::presentation::Presentation;
use crate::sim::Simulation;
use bevy::prelude::*;

/// Changes that follow each other within this time are one drag.
const DRAG_SECONDS: f64 = 0.6;

pub(super) fn follow_changes(
    run: Single<
        (
            &Simulation,
            &Comparison,
            &Presentation,
            &Playback,
            &mut FormerRun,
        ),
        With<Shown>,
    >,
) {
    let (simulation, comparison, presentation, playback, mut former) = run.into_inner();
    if playback.mode == Mode::Free
        || playback.waits_at_stops
        || playback.is_working()
        || comparison.0.is_some()
    {
        return;
    }
    let first = latest_change(presentation, playback)
        .filter(|first| *first < simulation.log().planned.len());
    if first != former.lacks_from {
        *former = first.map_or_else(FormerRun::default, |first| {
            FormerRun::without_planned(simulation, first)
        });
    }
    if playback.mode == Mode::Export {
        former.catch_up(playback.tick());
    }
}

/// The number of its first edit among all that are planned.
fn latest_change(presentation: &Presentation, playback: &Playback) -> Option<usize> {
    let table = &playback.timetable;
    let (mut latest, mut count, mut ended) = (None, 0, f64::NEG_INFINITY);
    for (number, (cue, timing)) in presentation.cues.iter().zip(&table.timings).enumerate() {
        let CueKind::Edits { edits, .. } = &cue.kind else {
            continue;
        };
        if !table.has_begun(number, playback.position()) {
            break;
        }
        if cue.tick > 0 && timing.span.start > ended + DRAG_SECONDS {
            latest = Some(count);
        }
        count += edits.len();
        ended = timing.span.start;
    }
    latest
}
