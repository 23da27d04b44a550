//! What a world whose movers can be programmed tells the editor, the debugger and the films.

use super::breakpoint::Breakpoint;
use super::params::{Param, Params};
use super::value::Value;
use crate::code::sketch::Sketch;
use crate::code::{Api, Fault, Form, LANGUAGES, Machine, Source, Vocabulary};
use crate::text::{Language, Phrase, Text};
use bevy::prelude::*;
use std::any::Any;
use std::borrow::Cow;

/// The option of a chooser that stands for the user's own code.
const OWN: &str = "own";

pub(crate) struct Listing {
    pub source: Source,
    pub api: &'static Api,
    /// From 1; 0 if none is running.
    pub line: u32,
    /// What the program is meant to do, if the world has a task of its own.
    pub task: Option<Phrase>,

    /// The words of a built-in program that are shown in the reader's language.
    pub translations: &'static [Phrase],
}

impl Listing {
    pub fn source_in(&self, language: Language) -> Source {
        let translate = |text: String, words: &Phrase| text.replace(words.0, words.get(language));
        let text = self
            .translations
            .iter()
            .fold(self.source.text().into(), translate);
        self.source.with_text(&text)
    }

    pub fn vocabulary(&self) -> Vocabulary {
        Vocabulary {
            form: self.source.form(),
            api: self.api,
        }
    }
}

/// For a world that also runs state machines.
pub(crate) struct Diagrams {
    /// Of their files.
    pub extension: &'static str,
    /// The XML of an empty one.
    pub blank: fn(Language) -> String,
    pub fault: fn(&str) -> Option<Text>,
}

/// What shows in a program without running it.
#[derive(Clone, Default)]
pub(crate) struct Findings {
    pub fault: Option<Fault>,
    /// What is valid and yet most likely a slip.
    pub warning: Option<Fault>,
}

/// A program at one point of its run.
pub(crate) trait Running: Any + Send + Sync {
    /// `None` for a state machine.
    fn machine(&self) -> Option<&dyn Machine>;

    /// Of the latest or the coming statement; 0 before the first.
    fn line(&self) -> u32;

    /// How many calls deep the coming statement is.
    fn depth(&self) -> usize {
        self.machine().map_or(0, Machine::depth)
    }

    /// The greatest depth at which a step over calls ends.
    fn depth_after_step(&self) -> usize {
        self.machine().map_or(0, Machine::depth_after_step)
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

    fn api(&self) -> &'static Api;

    fn diagrams(&self) -> Option<&'static Diagrams> {
        None
    }

    /// Finds the faults that show before a run. Without one, it gives the first warning.
    fn check(&self, params: &Params) -> Result<Option<Text>, Text>;

    /// Whether the parameters name worlds to try a program on.
    fn has_task(&self, _params: &Params) -> bool {
        true
    }

    /// `None` while no program steers.
    fn listing(&self, world: &World) -> Option<Listing>;

    /// What the world's programs have drawn.
    fn sketches<'a>(&self, world: &'a World) -> Vec<&'a Sketch>;

    fn runs_own(&self, params: &Params) -> bool {
        *params.value(self.chooser()) == Value::Name(OWN.into())
    }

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
}

impl dyn Programmable + '_ {
    /// The user's own program, also while another is chosen.
    pub fn own_source<'a>(&self, params: &'a Params) -> Option<&'a Source> {
        params.program(self.own_code())
    }

    /// An empty program in each language, and last an empty state machine.
    pub fn blanks(&self, language: Language) -> impl Iterator<Item = Source> + use<> {
        let api = self.api();
        let codes = LANGUAGES
            .iter()
            .map(move |code| Source::code(code, &(code.blank)(api)));
        let diagram = self
            .diagrams()
            .map(|diagrams| Source::diagram(&(diagrams.blank)(language)));
        codes.chain(diagram)
    }

    /// Of the files that hold such programs.
    pub fn extension_of(&self, form: Form) -> Option<&'static str> {
        match form {
            Form::Code(language) => Some(language.extension),
            Form::Diagram => Some(self.diagrams()?.extension),
        }
    }

    pub fn vocabulary(&self, source: &Source) -> Vocabulary {
        Vocabulary {
            form: source.form(),
            api: self.api(),
        }
    }

    /// It may take long, so the window asks in the background.
    pub fn findings(&self, source: &Source) -> Findings {
        if let (Form::Diagram, Some(diagrams)) = (source.form(), self.diagrams()) {
            return Findings {
                fault: (diagrams.fault)(source.text()).map(Fault::without_line),
                warning: None,
            };
        }
        let compiled = source.compile(self.api());
        Findings {
            warning: compiled
                .iter()
                .find_map(|program| program.warnings().first().cloned()),
            fault: compiled.err(),
        }
    }

    pub fn own_choice(&self) -> Value {
        Value::Name(OWN.into())
    }
}
