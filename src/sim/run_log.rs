//! Everything that determines a run.

use super::clock::Clock;
use super::edit::Edit;
use super::editing::EditEffect;
use super::move_log::MoveLog;
use super::outside::Replies;
use super::spec::BuiltWorld;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DatedEdit {
    pub at: Clock,
    pub edit: Edit,
    /// Known once the run has been played this far.
    #[serde(skip)]
    pub effect: Option<EditEffect>,
}

/// A start, what came from outside since, and how far it has been played.
#[derive(Clone)]
pub(crate) struct RunLog {
    pub start: BuiltWorld,
    /// In order.
    pub edits: Vec<DatedEdit>,
    /// The beats that were not counted as ticks.
    pub idle_beats: Vec<u64>,
    pub end: Clock,
    /// The moves of a stored run, of which the first `logged_beats` still hold.
    pub moves: Arc<MoveLog>,
    pub logged_beats: u64,
    pub replies: Replies,
    /// Edits that a scene has planned for a tick. They join `edits` when the run first gets there.
    pub planned: Arc<[(u64, Edit)]>,
}

impl RunLog {
    pub fn new(start: BuiltWorld) -> Self {
        Self {
            start,
            edits: Vec::new(),
            idle_beats: Vec::new(),
            end: Clock::default(),
            moves: Arc::default(),
            logged_beats: 0,
            replies: Replies::default(),
            planned: Arc::default(),
        }
    }

    pub fn has_begun(&self) -> bool {
        self.end.beat > 0 || !self.edits.is_empty()
    }

    /// The edits that the user made, as opposed to those that were planned.
    pub fn own_edits(&self) -> impl Iterator<Item = &DatedEdit> {
        let is_planned = |dated: &DatedEdit| {
            self.planned
                .iter()
                .any(|(tick, edit)| *tick == dated.at.tick && *edit == dated.edit)
        };
        self.edits.iter().filter(move |dated| !is_planned(dated))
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
        self.logged_beats = self.logged_beats.min(end.beat);
        self.end = end;
    }
}
