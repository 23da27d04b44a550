//! What stands in the editor, on its way into the world.

use super::change_queue::ChangeQueue;
use super::requests::{Change, ChangeRequest};
use super::undo::Gesture;
use crate::code::Source;
use crate::sim::{Edit, Simulation, Value};
use bevy::prelude::*;
use std::time::Instant;

/// What stands in the editor and is not in the world yet.
#[derive(Component, Default)]
pub(crate) struct TypedCode {
    source: Option<Source>,
    /// When the oldest key in it was pressed. `None` once it is on its way.
    pub(super) typed_at: Option<Instant>,
    /// It is a whole change, such as a click makes, and not part of a stream of keys.
    pub(super) is_complete: bool,
}

impl TypedCode {
    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// What is typed, or else the user's own program in the world.
    pub fn or_own<'a>(&'a self, simulation: &'a Simulation) -> Option<&'a Source> {
        self.source().or(simulation.own_source())
    }

    pub fn set(&mut self, source: Source) {
        self.source = Some(source);
        self.typed_at.get_or_insert_with(Instant::now);
        self.is_complete = false;
    }

    /// It goes into the world at once, and is undone on its own.
    pub fn set_complete(&mut self, source: Source) {
        self.set(source);
        self.is_complete = true;
    }

    pub fn is_waiting(&self) -> bool {
        self.typed_at.is_some()
    }

    pub fn value(&self) -> Option<Value> {
        self.source.clone().map(Value::from)
    }

    /// Sends it into the world, which goes back to its start.
    pub(super) fn submit(&mut self, simulation: &Simulation, queue: &mut ChangeQueue) {
        if self.typed_at.take().is_some()
            && let Some((program, value)) = simulation.world_type().program.zip(self.value())
        {
            let change = Change::Edit(Edit::set(program.own_code(), value));
            queue.push(ChangeRequest {
                change,
                gesture: (!self.is_complete).then_some(Gesture::Typing),
            });
        }
    }
}
