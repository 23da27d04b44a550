//! Everything that determines a run.

use super::*;
use bevy::prelude::default;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DatedEdit {
    pub at: Clock,
    pub edit: Edit,
}

/// A start, what came from outside since, and how far it has been played.
#[derive(Clone)]
pub(crate) struct RunLog {
    pub built: BuiltWorld,
    /// In order.
    pub edits: Vec<DatedEdit>,
    /// The beats that were not counted as ticks.
    pub idle_beats: Vec<u64>,
    pub end: Clock,
    /// The moves of a stored run; `taped` beats of it still hold.
    pub tape: Arc<MoveLog>,
    pub taped: u64,
    pub replies: Replies,
    /// Edits that a scene has planned for a tick. They join `edits` when the run first gets there.
    pub planned: Arc<[(u64, Edit)]>,
}

impl RunLog {
    pub fn new(built: BuiltWorld) -> Self {
        let (edits, idle_beats, tape, replies, planned) = default();
        Self { built, edits, idle_beats, end: Clock::default(), tape, taped: 0, replies, planned }
    }

    /// Without anything after `end`.
    pub fn up_to(&self, end: Clock) -> Self {
        let mut log = self.clone();
        log.cut_off(end);
        log
    }

    pub(super) fn cut_off(&mut self, end: Clock) {
        self.edits.retain(|dated| dated.at.beat <= end.beat);
        Arc::make_mut(&mut self.replies).split_off(&end.beat);
        self.idle_beats.retain(|beat| *beat < end.beat);
        (self.taped, self.end) = (self.taped.min(end.beat), end);
    }
}
