//! Runs a program in slices. All its state is plain data, so a copy can be set aside at any moment.
//!
//! What takes code of the program, such as a sort with a key, is written in Python, and so can
//! pause. Only a special method that a container needs, such as `__eq__`, is [called at
//! once](Machine::call_now).

mod attributes;
mod calls;
mod comparing;
mod exceptions;
mod face;
mod generators;
pub mod helper;
mod inspect;
mod items;
mod iteration;
mod making;
pub mod native;
mod operators;
mod percent;
pub mod program;
mod quick;
mod running;
pub mod showing;
mod stack;
mod stepping;
mod tables;
mod values;
mod variables;

use super::bytecode::Address;
use super::heap::Heap;
use super::names::Names;
use super::value::{Ref, Value};
use crate::text::Text;
use program::Linked;
use stack::Stack;
use std::sync::Arc;

/// What becomes of a call's value.
#[derive(Clone, Copy, PartialEq, Hash)]
enum Returns {
    Value,
    Nothing,
    /// That of `__bool__`, which has to be a flag.
    Truth,
    /// The object that `__init__` has set up, which lies below its variables.
    Instance,
    /// A generator's, for a loop that goes on at this address when there is no more.
    ToLoop(Address),
    /// A generator's, for `next` or `send`.
    ToSender,
}

#[derive(Clone, Copy, Hash)]
struct Frame {
    code: u32,
    /// Where its variables begin on the stack. Below them lies its function or generator.
    base: u32,
    return_to: Address,
    returns: Returns,
}

/// How the program has ended, while its last output is still to be printed.
#[derive(Clone)]
enum End {
    Finished,
    Failed(Text),
}

#[derive(Clone)]
pub(super) struct Machine {
    pub linked: Arc<Linked>,
    next: Address,
    stack: Stack,
    frames: Vec<Frame>,
    globals: Vec<Value>,
    /// For each module.
    has_begun: Vec<bool>,
    pub heap: Heap,
    /// The names that the program has made up as it ran. They follow those of its text.
    made_names: Names,
    /// The latest exception, and the line at which it was first raised.
    latest_raised: (Value, u32),
    /// What the world has objected to last, in both languages.
    objection: Option<Text>,
    /// What was printed in a call that could not pause.
    unprinted: String,
    end: Option<End>,
    /// The line of the error with which it has ended.
    failed_at: Option<u32>,
    /// The line at which the user's function last returned from a turn.
    turn_left_at: u32,
    fuel: i64,
    /// While a call is made at once, the number of the frames that lie below it.
    floor: Option<usize>,
    /// How deep natives are within each other.
    nesting: usize,
    /// The containers whose text is being written.
    showing: Vec<Ref>,
}
