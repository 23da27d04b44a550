//! The chapters and stops of a film that has been made.

use crate::document::cue::CueKind;
use crate::playback::run_view::RunViewItem;
use crate::text::Text;
use std::ops::Range;

/// What begins at a stop has come into the picture by then.
const SETTLING_SECONDS: f64 = 0.35;

/// What a film says and where it waits, in its own seconds.
#[derive(Default)]
pub(crate) struct Outline {
    pub(super) chapters: Vec<Chapter>,
    pub(super) stops: Vec<f64>,
}

pub(super) struct Chapter {
    pub(super) span: Range<f64>,
    pub(super) words: Text,
    pub(super) is_card: bool,
}

impl Outline {
    /// `film` is in the timetable's seconds.
    pub(super) fn of(run: &RunViewItem, film: Range<f64>) -> Self {
        let table = &run.playback.timetable;
        let own = |time: f64| time.clamp(film.start, film.end) - film.start;
        let chapter = |number: &usize| {
            let kind = &run.presentation.cues[*number].kind;
            let (CueKind::Caption(words) | CueKind::Card(words)) = kind else {
                return None;
            };
            let span = &table.timings[*number].span;
            let span = own(span.start)..own(span.end);
            (kind.is_drawn() && !span.is_empty()).then(|| Chapter {
                span,
                words: words.clone(),
                is_card: kind.holds(),
            })
        };
        let settled = |stop: f64| {
            let mut cues = run.presentation.cues.iter().zip(&table.timings);
            let begins = cues.any(|(cue, timing)| {
                cue.kind.is_drawn() && (timing.span.start - stop).abs() < 0.01
            });
            own(if begins {
                stop + SETTLING_SECONDS
            } else {
                stop
            })
        };
        Self {
            chapters: table.order.iter().filter_map(chapter).collect(),
            stops: table
                .stops()
                .filter(|stop| film.contains(stop))
                .map(settled)
                .collect(),
        }
    }
}
