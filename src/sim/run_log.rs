//! Everything that determines a run.

use super::clock::Clock;
use super::edit::Edit;
use super::editing::EditEffect;

use super::move_log::MoveLog;

use super::outside::{OpeningReply, Replies, Reply};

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

/// An edit that a scene makes when its run gets there.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlannedEdit {
    pub tick: u64,
    /// The uncounted beats of that tick that come first, such as the one that finds the run stuck.
    pub idle_beats: u64,
    pub edit: Edit,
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
    /// In order. They join `edits` when the run first gets there.
    pub planned: Arc<[PlannedEdit]>,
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

    pub(super) fn opening_reply(&self) -> OpeningReply {
        OpeningReply(Reply(self.replies.get(&0).cloned()))
    }

    pub fn has_begun(&self) -> bool {
        self.end.beat > 0 || !self.edits.is_empty()
    }

    pub(super) fn planned_for(&self, tick: u64) -> &[PlannedEdit] {
        let from_then =
            &self.planned[self.planned.partition_point(|planned| planned.tick < tick)..];
        &from_then[..from_then.partition_point(|planned| planned.tick == tick)]
    }

    pub fn is_planned(&self, dated: &DatedEdit) -> bool {
        let mut planned = self.planned_for(dated.at.tick).iter();
        planned.any(|planned| planned.edit == dated.edit)
    }

    /// The edits that the user made, as opposed to those that were planned.
    pub fn own_edits(&self) -> impl Iterator<Item = &DatedEdit> {
        self.edits.iter().filter(|dated| !self.is_planned(dated))
    }

    /// The uncounted beats of a moment's tick that lie before it.
    pub fn idle_beats_before(&self, at: Clock) -> u64 {
        let earlier = &self.idle_beats[..self.idle_beats.partition_point(|beat| *beat < at.beat)];
        let in_a_row = earlier.iter().rev().zip((0..at.beat).rev());
        in_a_row.take_while(|(idle, beat)| *idle == beat).count() as u64
    }

    /// All the uncounted beats that a tick is known to have.
    pub fn idle_beats_of(&self, tick: u64) -> u64 {
        let ticks = self
            .idle_beats
            .iter()
            .zip(0..)
            .map(|(beat, earlier)| beat.saturating_sub(earlier));
        ticks.filter(|other| *other == tick).count() as u64
    }

    pub fn as_planned(&self, dated: &DatedEdit) -> PlannedEdit {
        PlannedEdit {
            tick: dated.at.tick,
            idle_beats: self.idle_beats_before(dated.at),
            edit: dated.edit.clone(),
        }
    }

    /// The same start, not yet played. Moves and replies from outside still hold up to `beat`.
    pub fn replanned(&self, planned: Arc<[PlannedEdit]>, beat: u64) -> Self {
        let mut replies = self.replies.clone();
        Arc::make_mut(&mut replies).split_off(&beat);
        Self {
            moves: self.moves.clone(),
            logged_beats: self.logged_beats.min(beat),
            replies,
            planned,
            ..Self::new(self.start.clone())
        }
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
