//! Undo and redo in the editor.
//!
//! egui's own counts a move of the caret as a change, which ends Redo, and it divides its steps by
//! time alone.

use egui::{Event, Key, Modifiers, Ui};
use std::ops::Range;

const MAX_STEPS: usize = 300;
/// In seconds. After so long a rest, typing begins a new step.
const REST: f64 = 1.0;

#[derive(Clone, Default)]
pub(super) struct Snapshot {
    pub text: String,
    /// In bytes.
    pub selection: Range<usize>,
}

#[derive(Clone, Default)]
pub(super) struct History {
    undo: Vec<Snapshot>,
    redo: Vec<Snapshot>,
    /// `None` before the first pass.
    present: Option<Snapshot>,
    /// When the latest key came, while further keys join its step.
    typed_at: Option<f64>,
    now: f64,
    pass: u64,
}

impl History {
    /// Takes in what has happened to the text and the caret since the last pass.
    pub fn begin_pass(&mut self, ui: &Ui, found: Snapshot, has_focus: bool) {
        self.now = ui.input(|input| input.time);
        let pass = ui.ctx().cumulative_pass_nr();
        let was_away = std::mem::replace(&mut self.pass, pass) + 1 < pass;
        let present = self.present.get_or_insert_with(|| found.clone());
        // An emptied program comes back from the world as a space.
        let are_blank = [&present.text, &found.text]
            .iter()
            .all(|text| text.trim().is_empty());
        if present.text != found.text && !are_blank {
            return self.note(found, false);
        }
        let has_rested = self.typed_at.is_some_and(|then| self.now - then > REST);
        if was_away || has_rested || !has_focus || present.selection != found.selection {
            self.typed_at = None;
        }
        *present = found;
    }

    /// The text has changed to this.
    pub fn note(&mut self, changed: Snapshot, is_typing: bool) {
        let before = self.present.replace(changed);
        if !is_typing || self.typed_at.is_none() {
            self.undo.drain(..self.undo.len().saturating_sub(MAX_STEPS));
            self.undo.extend(before);
        }
        self.redo.clear();
        self.typed_at = is_typing.then_some(self.now);
    }

    /// Takes the keys for undo and redo out of the input, and gives the state that they lead to.
    pub fn travel(&mut self, ui: &Ui) -> Option<Snapshot> {
        let count =
            |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
        let forward = count(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            + count(Modifiers::COMMAND, Key::Y);
        let back = count(Modifiers::COMMAND, Key::Z);
        let (from, to) = match back > forward {
            true => (&mut self.undo, &mut self.redo),
            false => (&mut self.redo, &mut self.undo),
        };
        let steps = back.abs_diff(forward).min(from.len());
        for reached in from.drain(from.len() - steps..).rev() {
            to.extend(self.present.replace(reached));
        }
        if steps == 0 {
            return None;
        }
        self.typed_at = None;
        self.present.clone()
    }
}

/// Pasting, cutting and indenting are steps of their own.
pub(super) fn is_plain_typing(ui: &Ui) -> bool {
    let stands_alone = |event: &Event| {
        matches!(
            event,
            Event::Paste(_)
                | Event::Cut
                | Event::Key {
                    key: Key::Tab,
                    pressed: true,
                    ..
                }
        )
    };
    ui.input(|input| !input.events.iter().any(stands_alone))
}
