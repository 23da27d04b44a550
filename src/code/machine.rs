//! The face that a compiled program and its machine show to worlds and to the debugger.

use super::api::{Call, Datum};
use super::fault::Fault;
use crate::text::Text;
use std::sync::Arc;

pub(crate) trait Program: Send + Sync {
    fn start(self: Arc<Self>) -> Box<dyn Machine>;

    /// What is valid and yet most likely a slip.
    fn warnings(&self) -> &[Fault];

    /// Whether it may come to the command of this name.
    fn uses(&self, command: &str) -> bool;
}

/// A program in mid-run. It reaches nothing but its [`Call`]s, which whoever runs it answers.
///
/// Its state is plain data, since the timeline and the debugger work with copies.
pub(crate) trait Machine: Send + Sync {
    fn program(&self) -> &dyn Program;

    /// Each step burns one of `fuel`, and more where it handles much data.
    fn run(&mut self, fuel: &mut i64, is_watched: bool) -> Stop;

    fn answer(&mut self, answer: Datum);

    /// Throws a mistake into the program. False if the program would only end with it.
    fn throw_in(&mut self, words: &Text) -> bool;

    /// Drops the calls that are under way, keeps the fields, and calls the world's `Api::turn`.
    /// Before the first turn, the machine has run to its end once, to set the fields up.
    fn begin_turn(&mut self);

    /// The line of what has run last; 0 before the start and after the end.
    fn line(&self) -> u32;

    /// How many calls deep the coming statement is.
    fn depth(&self) -> usize;

    /// The greatest depth at which a step over calls ends.
    fn depth_after_step(&self) -> usize {
        self.depth()
    }

    /// The names and values of the variables that outlast the calls.
    fn fields(&self) -> Vec<(String, String)>;

    /// The innermost first, and no more than `most`.
    fn calls(&self, most: usize) -> Vec<RunningCall>;

    /// The same for machines that will go on alike. `None` if there are over `most` values.
    fn digest(&self, most: usize) -> Option<u64>;

    /// As [`Self::digest`], of the fields alone.
    fn digest_of_fields(&self, most: usize) -> Option<u64>;

    /// Roughly what a copy takes.
    fn bytes(&self) -> usize;

    fn copy(&self) -> Box<dyn Machine>;
}

impl Clone for Box<dyn Machine> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

#[derive(Debug)]
pub(crate) enum Stop {
    /// The program waits for [`Machine::answer`].
    Asks(Call, Vec<Datum>),
    /// A statement is about to run. Only a watched run stops for that.
    Statement,
    OutOfFuel,
    Finished,
    Failed(Text),
}

pub(crate) struct RunningCall {
    /// Empty for the code that stands in no function.
    pub name: String,
    pub line: u32,
    /// Names and values.
    pub variables: Vec<(String, String)>,
}
