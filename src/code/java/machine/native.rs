//! How the machine calls what is not written in Java.

use super::Machine;
use crate::code::java::thrown::Throws;
use crate::code::java::value::Value;

/// What a program asks of whoever runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Print,
    /// With a question, or null if what was printed last is the question.
    ReadLine,
    Sleep,
    RandomFraction,
    Nanoseconds,
    Exit,
    /// One of the dialect's own calls, by the number that it gave it.
    Dialect(u8),
}

pub(crate) type Outcome = Throws<Value>;

/// The object that a method is called on is its first argument.
#[derive(Clone, Copy)]
pub enum Body {
    Ask(Call),
    /// Its work does not grow with the length of its strings.
    Quick(fn(&[Value]) -> Outcome),
    Pure(fn(&[Value]) -> Outcome),
    OnHeap(fn(&mut Machine, &[Value]) -> Outcome),
}

/// Named as `Class.method`.
pub type Native = (&'static str, Body);
