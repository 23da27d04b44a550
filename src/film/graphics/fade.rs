//! From and to black.

use crate::document::cue::{CueKind, Fade};
use crate::playback::run_view::RunViewItem;
use crate::playback::timetable::INSTANT;
use egui::{Color32, Painter, Rect};

pub(super) fn paint(painter: &Painter, frame: Rect, run: &RunViewItem) {
    let black = blackness(run);
    if black > 0.0 {
        painter.with_clip_rect(frame).rect_filled(
            frame.expand(1.0),
            0.0,
            Color32::BLACK.gamma_multiply(black),
        );
    }
}

/// From 0 to 1, by the latest fade.
pub(crate) fn blackness(run: &RunViewItem) -> f32 {
    let table = &run.playback.timetable;
    let now = run.playback.time();
    let latest = table.order.iter().rev().find_map(|&number| {
        match run.presentation.cues.get(number)?.kind {
            CueKind::Fade(fade) if table.timings[number].span.start <= now + INSTANT => {
                Some((fade, &table.timings[number].span))
            }
            _ => None,
        }
    });
    latest.map_or(0.0, |(fade, span)| {
        let done = ((now - span.start + INSTANT) / (span.end - span.start + INSTANT))
            .clamp(0.0, 1.0) as f32;
        if fade == Fade::In { 1.0 - done } else { done }
    })
}
