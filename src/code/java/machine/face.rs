//! The machine as worlds and the debugger see it.

use super::Machine;
use super::program::Program;
use crate::code::java::value::Value;
use crate::code::{self, Datum, Fault, RunningCall, Stop};
use crate::text::Text;
use std::sync::Arc;

/// The first function only sets up the fields and calls the entry, which is never stepped over.
const ENTRY_DEPTH: usize = 2;

impl code::Program for Program {
    fn start(self: Arc<Self>) -> Box<dyn code::Machine> {
        Box::new(Machine::new(self))
    }

    fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    fn uses(&self, command: &str) -> bool {
        self.natives.iter().any(|(name, _)| *name == command)
    }
}

impl code::Machine for Machine {
    fn program(&self) -> &dyn code::Program {
        &*self.program
    }

    fn run(&mut self, fuel: &mut i64, is_watched: bool) -> Stop {
        self.run(fuel, is_watched)
    }

    fn answer(&mut self, answer: Datum) {
        self.stack.push(answer.into());
    }

    fn throw_in(&mut self, words: &Text) -> bool {
        self.object(words)
    }

    fn begin_turn(&mut self) {
        self.call_entry();
    }

    fn line(&self) -> u32 {
        self.line_before(self.address())
    }

    fn depth(&self) -> usize {
        self.frames.len()
    }

    fn depth_after_step(&self) -> usize {
        self.frames.len().max(ENTRY_DEPTH)
    }

    fn fields(&self) -> Vec<(String, String)> {
        self.fields()
    }

    fn calls(&self, most: usize) -> Vec<RunningCall> {
        self.calls().take(most).collect()
    }

    fn digest(&self, most: usize) -> Option<u64> {
        self.digest(most)
    }

    fn digest_of_fields(&self, most: usize) -> Option<u64> {
        self.digest_of_fields(most)
    }

    fn bytes(&self) -> usize {
        let values = self.stack.len() + self.globals.len() + self.frames.len() + self.heap.cells();
        values * size_of::<Value>()
    }

    fn copy(&self) -> Box<dyn code::Machine> {
        Box::new(self.clone())
    }
}
