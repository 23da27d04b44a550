//! The speeds and holds that bring each tick at the time at which a live take had it.

use crate::document::cue::{Cue, CueKind, MAX_SECONDS};
use crate::document::viewing::Speed;
use crate::film::script::rounded;
use crate::playback::playhead::Playback;
use crate::playback::run_view::RunViewItem;
use crate::text::Text;

/// A speed that the user chose is kept while it brings the ticks within this many seconds.
const TOLERANCE: f64 = 0.08;

/// One frame of a take.
#[derive(Clone)]
pub(super) struct PaceSample {
    /// How far the run has come, with the share of the tick that it is in.
    pub ticks: f64,
    pub speed: Speed,
    is_playing: bool,
    card: Option<Text>,
}

impl PaceSample {
    pub fn ticks_of(playback: &Playback) -> f64 {
        let position = playback.position();
        position.tick as f64 - (1.0 - position.glide)
    }

    pub fn of(run: &RunViewItem) -> Self {
        let card = run.showing().find_map(|showing| match &showing.cue.kind {
            CueKind::Card(words) => Some(words.clone()),
            _ => None,
        });
        Self {
            ticks: Self::ticks_of(run.playback),
            speed: run.playback.speed,
            is_playing: run.playback.is_playing,
            card,
        }
    }
}

/// A tick at which the pace may have changed.
struct Knot<'a> {
    tick: u64,
    arrival: f64,
    departure: f64,
    /// That the user had chosen on the way here.
    speed: Speed,
    /// The frames for which the run stood here.
    frames: &'a [PaceSample],
}

/// Where the run stands, jumps or is given another speed, the whole ticks on both sides.
fn turning_ticks(samples: &[PaceSample], frame_seconds: f64) -> Vec<u64> {
    let mut ticks = vec![
        samples[0].ticks.ceil() as u64,
        samples[samples.len() - 1].ticks as u64,
    ];
    for [before, after] in samples.array_windows() {
        let jumps = after.ticks - before.ticks > 1.0 + 2.0 * after.speed.get() * frame_seconds;
        if jumps
            || before.ticks == after.ticks
            || (before.speed, before.is_playing) != (after.speed, after.is_playing)
        {
            ticks.extend([before.ticks as u64, after.ticks.ceil() as u64]);
        }
    }
    ticks.sort_unstable();
    ticks.dedup();
    ticks.retain(|tick| {
        (samples[0].ticks..=samples[samples.len() - 1].ticks).contains(&(*tick as f64))
    });
    ticks
}

fn knot(samples: &[PaceSample], tick: u64, frame_seconds: f64) -> Knot<'_> {
    let level = tick as f64;
    let first = samples.partition_point(|sample| sample.ticks < level);
    let end = samples.partition_point(|sample| sample.ticks <= level);
    // The share of a frame that it takes from this one to the tick. A run that stops or starts
    // within the frame does so at its own speed.
    let share = |from: &PaceSample, other: &PaceSample| {
        let a_frame = (from.ticks - other.ticks).abs();
        let a_frame = if first < end {
            a_frame.max(from.speed.get() * frame_seconds)
        } else {
            a_frame
        };
        (from.ticks - level).abs() / a_frame
    };
    let arrival = first.checked_sub(1).map_or(0.0, |before| {
        before as f64 + share(&samples[before], &samples[first])
    });
    let departure = samples.get(end).map_or(end as f64, |after| {
        end as f64 - share(after, &samples[end - 1])
    });
    Knot {
        tick,
        arrival: arrival * frame_seconds,
        departure: departure.max(arrival) * frame_seconds,
        speed: samples[first.saturating_sub(1)].speed,
        frames: &samples[first..end],
    }
}

/// Returns the cues, and the second of their film at which the take begins.
pub(super) fn pace_cues(
    samples: &[PaceSample],
    frame_seconds: f64,
    first_speed: Speed,
) -> (Vec<Cue>, f64) {
    let offset = samples[0].ticks / first_speed.get();
    let mut cues = Vec::new();
    let mut speed = first_speed;
    // Where the cues so far have brought the run, and at which second of the take.
    let mut tick = samples[0].ticks.ceil() as u64;
    let mut time = tick as f64 / speed.get() - offset;
    for knot in turning_ticks(samples, frame_seconds)
        .into_iter()
        .map(|tick| knot(samples, tick, frame_seconds))
    {
        let ticks = (knot.tick - tick) as f64;
        let is_on_time =
            |speed: &Speed| (time + ticks / speed.get() - knot.arrival).abs() <= TOLERANCE;
        let fitting = [knot.speed, speed].into_iter().find(is_on_time);
        let measured = || {
            Speed::new(
                (1e4 * ticks / (knot.arrival - time).max(1e-4))
                    .round()
                    .max(100.0)
                    / 1e4,
            )
        };
        let wanted = if ticks == 0.0 {
            speed
        } else {
            fitting.unwrap_or_else(measured)
        };
        if wanted != speed {
            speed = wanted;
            cues.push(Cue::new(tick, CueKind::Speed(speed)));
        }
        tick = knot.tick;
        time += ticks / speed.get();
        time = hold_until(&mut cues, &knot, time, frame_seconds);
    }
    let last = &samples[samples.len() - 1];
    if last.ticks > tick as f64 && last.speed != speed {
        cues.push(Cue::new(tick, CueKind::Speed(last.speed)));
    }
    (cues, offset)
}

/// Holds a tick from `time` on, behind the cards that it had. Returns when it leaves.
fn hold_until(cues: &mut Vec<Cue>, knot: &Knot, mut time: f64, frame_seconds: f64) -> f64 {
    let mut frames_left = knot.frames.len();
    for frames in knot.frames.chunk_by(|a, b| a.card == b.card) {
        frames_left -= frames.len();
        let until = knot.departure - frames_left as f64 * frame_seconds;
        let kind = frames[0].card.clone().map_or(CueKind::Pause, CueKind::Card);
        while until - time > frame_seconds.min(TOLERANCE) {
            let seconds = rounded(until - time).min(MAX_SECONDS);
            cues.push(Cue::new(knot.tick, kind.clone()).lasting(seconds));
            time += seconds;
        }
    }
    time
}
