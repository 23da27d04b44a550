//! The past of a run: keyframes, chart values and marks, under a memory budget.
//!
//! Clones share their segments, so keeping an old future for undo costs next to nothing.

use super::clock::{Clock, TickReport, clock};
use super::events::marks;
use super::outcome::Mark;
use super::roster::Roster;
use super::snapshot::Snapshot;
use super::world_type::world_type;
use bevy::prelude::*;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// Beats from one keyframe to the next, which bounds the work of a seek. Big, sparsely peopled maps
/// get more.
const SEGMENT_BEATS: std::ops::RangeInclusive<u64> = 64..=1024;
/// A state of up to this many bytes is cheap enough to keep more often.
const CHEAP_STATE_BYTES: usize = 256 << 10;

fn segment_beats(state_bytes: usize, movers: usize) -> u64 {
    let bytes_a_mover = (state_bytes / (movers + 64)) as u64;
    let beats = (bytes_a_mover / 16).clamp(*SEGMENT_BEATS.start(), *SEGMENT_BEATS.end());
    if state_bytes <= CHEAP_STATE_BYTES {
        beats * 5 / 8
    } else {
        beats
    }
}

/// Adds up the memory of all histories that share it.
#[derive(Clone, Default)]
pub(crate) struct MemoryMeter(Arc<AtomicUsize>);

impl MemoryMeter {
    pub fn bytes(&self) -> usize {
        self.0.load(Relaxed)
    }
}

struct Keyframe {
    snapshot: Snapshot,
    meter: MemoryMeter,
    charged: AtomicUsize,
}

impl Keyframe {
    fn charge(&self, bytes: usize) {
        self.charged.fetch_add(bytes, Relaxed);
        self.meter.0.fetch_add(bytes, Relaxed);
    }
}

impl Drop for Keyframe {
    fn drop(&mut self) {
        self.meter.0.fetch_sub(*self.charged.get_mut(), Relaxed);
    }
}

/// A keyframe, taken before the edits of its beat, and the log from there to the next.
#[derive(Clone)]
struct Segment {
    keyframe: Arc<Keyframe>,
    /// `width` values a tick, from `first_tick` on.
    values: Vec<f32>,
    width: usize,
    first_tick: u64,
    marks: Vec<Mark>,
}

impl Segment {
    fn clock(&self) -> Clock {
        self.keyframe.snapshot.clock
    }
}

#[derive(Clone)]
pub(crate) struct History {
    segments: VecDeque<Arc<Segment>>,
    /// The latest beat that is logged.
    logged: u64,
    meter: MemoryMeter,
}

impl History {
    pub fn begin(world: &mut World, meter: MemoryMeter) -> Self {
        let mut history = Self {
            segments: VecDeque::new(),
            logged: 0,
            meter,
        };
        let mut values = Vec::new();
        world_type(world).report.sample(world, &mut values);
        history.open_segment(world, values.len(), 0);
        history.append(&values, Vec::new());
        history
    }

    fn open_segment(&mut self, world: &mut World, width: usize, first_tick: u64) {
        let keyframe = Keyframe {
            snapshot: Snapshot::take(world),
            meter: self.meter.clone(),
            charged: 0.into(),
        };
        keyframe.charge(keyframe.snapshot.bytes + size_of::<Segment>());
        let segment = Segment {
            keyframe: Arc::new(keyframe),
            values: Vec::new(),
            width,
            first_tick,
            marks: Vec::new(),
        };
        self.segments.push_back(Arc::new(segment));
    }

    fn append(&mut self, values: &[f32], marks: Vec<Mark>) {
        if let Some(segment) = self.segments.back_mut().map(Arc::make_mut) {
            // Twice the size, since a growing vector keeps spare room.
            segment
                .keyframe
                .charge(2 * (size_of_val(values) + size_of_val(&marks[..])));
            segment.values.extend(values);
            segment.marks.extend(marks);
        }
    }

    /// Logs the tick that has just run, unless it is known from before.
    pub fn log(&mut self, world: &mut World) {
        let now = clock(world);
        let report = world.resource::<TickReport>();
        let Some(last) = self.segments.back().filter(|_| now.beat > self.logged) else {
            return;
        };
        self.logged = now.beat;
        let marks = marks(world);
        let mut values = Vec::with_capacity(last.width);
        world_type(world).report.sample(world, &mut values);
        let length = segment_beats(
            last.keyframe.snapshot.bytes,
            world.resource::<Roster>().count(),
        );
        let idle = report.idle;
        if report.costly || values.len() != last.width || now.beat >= last.clock().beat + length {
            self.open_segment(world, values.len(), now.tick + u64::from(idle));
        }
        self.append(if idle { &[] } else { &values }, marks);
    }

    /// Forgets everything after `now`.
    pub fn truncate(&mut self, now: Clock) {
        self.logged = now.beat;
        while self.segments.len() > 1
            && self
                .segments
                .pop_back_if(|segment| segment.clock().beat > now.beat)
                .is_some()
        {}
        if let Some(segment) = self.segments.back_mut().map(Arc::make_mut) {
            segment.values.truncate(
                (now.tick + 1).saturating_sub(segment.first_tick) as usize * segment.width,
            );
            segment.marks.retain(|mark| mark.tick <= now.tick);
        }
    }

    /// Drops the oldest segments while the meter is over `budget`, but never the one that `now` is
    /// in.
    pub fn trim(&mut self, budget: usize, now: Clock) {
        while self.meter.bytes() > budget
            && self
                .segments
                .get(1)
                .is_some_and(|next| next.clock().beat <= now.beat)
        {
            self.segments.pop_front();
        }
    }

    /// The oldest tick that is still there.
    pub fn first_tick(&self) -> u64 {
        self.segments
            .front()
            .map_or(0, |segment| segment.clock().tick)
    }

    /// The latest keyframe at or before `tick`, or else the oldest.
    pub(super) fn keyframe(&self, tick: u64) -> Option<&Snapshot> {
        let after = self
            .segments
            .partition_point(|segment| segment.clock().tick <= tick);
        self.segments
            .get(after.saturating_sub(1))
            .map(|segment| &segment.keyframe.snapshot)
    }

    pub(super) fn keyframe_before_beat(&self, beat: u64) -> Option<&Snapshot> {
        let after = self
            .segments
            .partition_point(|segment| segment.clock().beat <= beat);
        Some(&self.segments.get(after.checked_sub(1)?)?.keyframe.snapshot)
    }

    /// The value of each series at a tick.
    pub fn values(&self, tick: u64) -> Option<&[f32]> {
        let after = self
            .segments
            .partition_point(|segment| segment.first_tick <= tick);
        let segment = self.segments.get(after.checked_sub(1)?)?;
        let start = (tick - segment.first_tick) as usize * segment.width;
        segment.values.get(start..start + segment.width)
    }

    /// The values from the oldest tick to `last`, thinned to about `most` ticks.
    pub fn rows(&self, last: u64, most: u64) -> impl Iterator<Item = (u64, &[f32])> {
        let first = self.first_tick();
        // A power of two keeps the chosen ticks the same while the run grows, so the line does not
        // shimmer.
        let stride = (last.saturating_sub(first) / most.max(1)).next_power_of_two();
        let ticks = (first.next_multiple_of(stride)..last)
            .step_by(stride as usize)
            .chain([last]);
        ticks.filter_map(|tick| Some((tick, self.values(tick)?)))
    }

    /// The marks in order; of a long run, those of about `most` evenly spread segments.
    pub fn marks(&self, most: usize) -> impl Iterator<Item = &Mark> {
        let stride = (self.segments.len() / most).next_power_of_two();
        self.segments
            .iter()
            .step_by(stride)
            .flat_map(|segment| &segment.marks)
    }
}
