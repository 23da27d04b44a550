//! What a world offers its programs, in terms that hold for every language.

use crate::text::Phrase;
use std::any::Any;

pub(crate) struct Api {
    pub commands: &'static [Command],
    /// The function that is called once a turn. Without one, a program runs once from its start.
    pub turn: Option<&'static str>,
    /// Each command as it is written, and what it does.
    pub help: &'static [(&'static str, Phrase)],
    /// What a single language may add for this world, such as Java's base classes.
    pub extras: &'static [&'static (dyn Any + Sync)],
}

impl Api {
    /// Whether a program finds an object of this name ready made.
    pub fn has_object(&self, name: &str) -> bool {
        self.commands.iter().any(|command| command.object() == name)
    }

    pub fn extra<T: Any>(&self) -> Option<&'static T> {
        let mut extras = self.extras.iter().map(|extra| *extra as &'static dyn Any);
        extras.find_map(<dyn Any>::downcast_ref)
    }
}

pub(crate) struct Command {
    /// As `object.method`. A method that begins with `$` is for a language to build on, and hidden
    /// from programs.
    pub name: &'static str,
    /// A machine hands over exactly these.
    pub takes: &'static [DatumKind],
    pub call: Call,
}

impl Command {
    pub fn object(&self) -> &'static str {
        self.name.split_once('.').map_or("", |(object, _)| object)
    }

    pub fn method(&self) -> &'static str {
        self.name.split_once('.').map_or("", |(_, method)| method)
    }
}

/// What a program asks of whoever runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Call {
    /// With a text.
    Print,
    /// With a question, or with nothing if what was printed last is the question.
    ReadLine,
    /// With the milliseconds.
    Sleep,
    RandomFraction,
    Nanoseconds,
    Exit,
    Mark(MarkCall),
    /// One of the world's own, by the number that it gave it.
    World(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkCall {
    Cell,
    Line,
    Say,
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DatumKind {
    Flag,
    Int,
    Long,
    /// Or nothing.
    Text,
}

/// An argument of a [`Call`], or its answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Datum {
    Nothing,
    Flag(bool),
    Int(i32),
    Long(i64),
    Real(f64),
    Text(String),
}

impl Datum {
    pub fn int(&self) -> i32 {
        self.long() as i32
    }

    pub fn long(&self) -> i64 {
        match *self {
            Self::Int(number) => number.into(),
            Self::Long(number) => number,
            _ => 0,
        }
    }

    pub fn is_true(&self) -> bool {
        *self == Self::Flag(true)
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

impl From<bool> for Datum {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}
