//! What a world whose movers can be programmed tells the editor, the debugger and the films.

use super::breakpoint::Breakpoint;
use super::params::{Param, Params};
use super::value::Value;
use crate::code::java::{Dialect, Fault, Machine};
use crate::code::source::Source;
use crate::text::{Language, Phrase, Text};
use bevy::prelude::*;
use std::any::Any;
use std::borrow::Cow;

pub(crate) struct Listing<'a> {
    pub source: Source<'a>,
    pub dialect: &'static Dialect,
    /// From 1; 0 if none is running.
    pub line: u32,
    /// What the program is meant to do, if the world has a task of its own.
    pub task: Option<Phrase>,

    /// The words of a built-in program that are shown in the reader's language.
    pub translations: &'static [Phrase],
}

impl Listing<'_> {
    pub fn source_in(&self, language: Language) -> String {
        let translate =
            |source: String, words: &Phrase| source.replace(words.0, words.get(language));
        self.translations
            .iter()
            .fold(self.source.text().into(), translate)
    }
}

/// Code as the value of [`Programmable::own_code`]. Stored scenes take an empty text for no code
/// of the user's own, so a program that has been emptied is kept as one space.
pub(crate) fn code_value(code: &str) -> Value {
    Value::Name(if code.is_empty() { " " } else { code }.into())
}

/// An empty program to begin with.
pub(crate) struct Template {
    pub label: Phrase,
    pub extension: &'static str,
    pub code: fn(Language) -> String,
}

/// What shows in a program without running it.
#[derive(Clone, Default)]
pub(crate) struct Findings {
    pub fault: Option<Fault>,
    /// What is valid and yet most likely a slip.
    pub warning: Option<Fault>,
}

impl Findings {
    pub fn of_java(source: &str, dialect: &'static Dialect) -> Self {
        let compiled = crate::code::java::compile(source, dialect);
        Self {
            warning: compiled
                .iter()
                .find_map(|program| program.warnings.first().cloned()),
            fault: compiled.err(),
        }
    }
}

/// A program at one point of its run.
pub(crate) trait Running: Any + Send + Sync {
    fn java(&self) -> Option<&Machine>;

    /// Of the latest or the coming statement; 0 before the first.
    fn line(&self) -> u32;

    /// How many calls deep the coming statement is.
    fn depth(&self) -> usize {
        self.java().map_or(0, Machine::depth)
    }

    /// The greatest depth at which a step over calls ends.
    fn depth_after_step(&self) -> usize {
        // The first function only sets up the fields and calls the entry, which is never stepped
        // over.
        self.depth().max(2)
    }

    /// The breakpoint that would stop the coming statement.
    fn breakpoint(&self) -> Option<Breakpoint> {
        Some(Breakpoint::Line(self.line()))
    }

    /// All that has been printed, given what was before this beat.
    fn output<'a>(&'a self, earlier: &'a str) -> Cow<'a, str>;

    /// Whose program it is, where each mover has its own.
    fn owner(&self) -> Option<Text> {
        None
    }
}

/// Is asked before each statement of a beat, with its number from 1, whether to stop there.
pub(crate) type StopRule<'a> = &'a mut dyn FnMut(u32, &dyn Running) -> bool;

/// The program that steers a world's movers.
pub(crate) trait Programmable: Sync {
    /// The parameter that holds the user's own code.
    fn own_code(&self) -> &'static Param;

    /// The choice among the programs, whose option `own` is that code.
    fn chooser(&self) -> &'static Param;

    /// The first is in Java.
    fn templates(&self) -> &'static [Template];

    fn dialect(&self) -> &'static Dialect;

    /// It may take long, so the window asks in the background.
    fn findings(&self, source: Source) -> Findings {
        Findings::of_java(source.text(), self.dialect())
    }

    /// Finds the faults that show before a run. Without one, it gives the first warning.
    fn check(&self, params: &Params) -> Result<Option<Text>, Text>;

    /// Whether the parameters name worlds to try a program on.
    fn has_task(&self, _params: &Params) -> bool {
        true
    }

    /// `None` while no program steers.
    fn listing<'a>(&self, world: &'a World) -> Option<Listing<'a>>;

    /// What it has printed.
    fn output<'a>(&self, world: &'a World) -> &'a str;

    /// What it waits to be told. It only waits where the resource `UserPresent` exists.
    fn question<'a>(&self, _: &'a World) -> Option<&'a str> {
        None
    }

    /// As it stands between two beats.
    fn at_rest<'a>(&self, world: &'a World) -> Option<&'a dyn Running>;

    /// Plays the coming beat on a copy, up to the statement at which it `stops`.
    fn look_ahead(&self, world: &World, stops: StopRule) -> Option<(u32, Box<dyn Running>)>;

    fn own_choice(&self) -> Value {
        Value::Name("own".into())
    }

    fn runs_own(&self, params: &Params) -> bool {
        *params.value(self.chooser()) == self.own_choice()
    }
}
