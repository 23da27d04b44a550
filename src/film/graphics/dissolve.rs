//! How a cue comes into the picture and leaves it.

use crate::document::cue::CueKind;
use crate::playback::run_view::{RunViewItem, Showing};
use crate::playback::timetable::INSTANT;

/// In and out, within the cue's own time.
const DISSOLVE_SECONDS: f64 = 0.3;

/// From 0 to 1. A paused picture shows a cue in full, and a film does not dissolve into its first.
pub(super) fn opacity(showing: Showing, run: &RunViewItem) -> f32 {
    if !run.playback.is_playing {
        return 1.0;
    }
    let table = &run.playback.timetable;
    let span = &table.timings[showing.number].span;
    // Two cards in a row have no glimpse of the world between them.
    let meets_cover = |time: f64| {
        let mut cues = run.presentation.cues.iter().zip(&table.timings).enumerate();
        is_cover(&showing.cue.kind)
            && cues.any(|(number, (cue, other))| {
                let reach = other.span.start - INSTANT..=other.span.end + INSTANT;
                number != showing.number && is_cover(&cue.kind) && reach.contains(&time)
            })
    };
    let opens = span.start <= table.first_second() + INSTANT;
    let closes = table
        .last_second()
        .is_some_and(|last| span.end + INSTANT >= last);
    let mut seconds = DISSOLVE_SECONDS;
    if showing.age < seconds && !opens && !meets_cover(span.start) {
        seconds = showing.age;
    }
    if showing.left < seconds && !closes && !meets_cover(span.end) {
        seconds = showing.left;
    }
    (seconds / DISSOLVE_SECONDS).max(0.0) as f32
}

/// Whether it fills the frame.
pub(super) fn is_cover(kind: &CueKind) -> bool {
    matches!(kind, CueKind::Card(_) | CueKind::Chart(_))
}
