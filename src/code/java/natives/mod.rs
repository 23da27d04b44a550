//! The library's `native` methods. Overloads share one body, which goes by the values.

mod arrays;
mod decimal;
mod format;
mod numbers;
mod objects;
mod regex;
mod regex_notation;
mod specifier;
mod strings;

use super::machine::Machine;
use super::thrown::Throws;
use super::value::Value;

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

type Outcome = Throws<Value>;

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

const SYSTEM: &[Native] = &[
    ("System.$print", Body::Ask(Call::Print)),
    ("System.$readLine", Body::Ask(Call::ReadLine)),
    ("System.nanoTime", Body::Ask(Call::Nanoseconds)),
    ("System.exit", Body::Ask(Call::Exit)),
    ("Thread.sleep", Body::Ask(Call::Sleep)),
    ("Math.random", Body::Ask(Call::RandomFraction)),
    ("String.$formatted", Body::OnHeap(format::format)),
    ("Pattern.$search", Body::OnHeap(regex::search)),
    ("Pattern.$groupCount", Body::Pure(regex::group_count)),
    ("Pattern.$groupNumber", Body::Pure(regex::group_number)),
];

pub(super) fn all() -> impl Iterator<Item = &'static Native> {
    [
        SYSTEM,
        objects::NATIVES,
        arrays::NATIVES,
        numbers::NATIVES,
        strings::NATIVES,
    ]
    .into_iter()
    .flatten()
}
