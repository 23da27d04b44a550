//! A document's undo stack. It keeps whole timelines, which share nearly all their memory.

use super::presentation::Presentation;
use super::work::Revision;
use crate::sim::Timeline;
use bevy::prelude::*;

const MAX_STEPS: usize = 200;

/// Changes with the same gesture are undone together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// A brush stroke or the drag of a slider, by the number of the press that began it.
    Pointer(u64),
    Typing,
    /// The words of the cue with this number.
    Wording(usize),
    Title,
    /// Going on from seed to seed unattended.
    NextSeed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Travel {
    Back,
    Forward,
}

/// A document as it was.
#[derive(Clone)]
pub(super) struct UndoStep {
    pub presentation: Presentation,
    pub timeline: Timeline,
    pub tick: u64,
    pub revision: Revision,
}

#[derive(Component, Default)]
pub(crate) struct UndoStack {
    undo: Vec<UndoStep>,
    redo: Vec<UndoStep>,
    gesture: Option<Gesture>,
}

impl UndoStack {
    pub fn can_go(&self, way: Travel) -> bool {
        self.next(way).is_some()
    }

    /// How often to undo until the document is as it was, if that can be done.
    pub fn steps_back_to(&self, revision: Revision) -> Option<usize> {
        let number = self
            .undo
            .iter()
            .rposition(|step| step.revision == revision)?;
        Some(self.undo.len() - number)
    }

    pub(super) fn next(&self, way: Travel) -> Option<&UndoStep> {
        match way {
            Travel::Back => self.undo.last(),
            Travel::Forward => self.redo.last(),
        }
    }

    /// Notes that the document has gone from `present` to the next step that way.
    pub(super) fn go(&mut self, way: Travel, present: UndoStep) {
        let (from, to) = match way {
            Travel::Back => (&mut self.undo, &mut self.redo),
            Travel::Forward => (&mut self.redo, &mut self.undo),
        };
        from.pop();
        to.push(present);
        self.gesture = None;
    }

    pub(super) fn continues(&self, gesture: Option<Gesture>) -> bool {
        gesture.is_some() && gesture == self.gesture
    }

    /// Notes a change that has left `before` behind.
    pub(super) fn record(&mut self, before: UndoStep, gesture: Option<Gesture>) {
        if !self.continues(gesture) {
            self.redo.clear();
            self.undo
                .drain(..self.undo.len().saturating_sub(MAX_STEPS - 1));
            self.undo.push(before);
        }
        self.gesture = gesture;
    }

    /// So that undo can go back to exactly this state, as to one that was saved.
    pub(super) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// The step stays undoable, by playing its log again. False if there was nothing to free.
    pub(super) fn forget_oldest_history(&mut self) -> bool {
        self.undo
            .iter_mut()
            .chain(&mut self.redo)
            .any(|step| step.timeline.forget_history())
    }
}
