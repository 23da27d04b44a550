//! The languages that Kara is programmed in, each with what runs it.

use super::automaton::file;
use super::automaton::run::AutomatonRun;
use super::dialect;
use super::params::{source, translations};
use crate::code::java::{Fault, Machine};
use crate::digest::Digest;
use crate::sim::Params;
use crate::text::Text;

/// The depth of a row's start, which stepping over goes to. Its later commands lie deeper.
const ROW_DEPTH: usize = 1;

#[derive(Clone, Default)]
pub(crate) enum Engine {
    /// The program has a fault.
    #[default]
    None,
    Java(Machine),
    Automaton(AutomatonRun),
}

impl Engine {
    /// For the chosen program. The fault of a state machine is on line 0.
    pub fn start(params: &Params) -> Result<Self, Fault> {
        let source = source(params);
        if !file::is_automaton(source) {
            return Ok(Self::Java(Machine::new(dialect::compile(source)?)));
        }
        let run = file::read(source)
            .and_then(|automaton| AutomatonRun::new(automaton, translations(params)));
        run.map(Self::Automaton).map_err(|words| Fault {
            line: 0,
            span: 0..0,
            words,
        })
    }

    /// As [`Self::start`], with the fault in words.
    pub fn check(params: &Params) -> Result<Self, Text> {
        Self::start(params).map_err(|fault| match fault.line {
            0 => fault.words,
            _ => fault.into(),
        })
    }

    pub fn java(&self) -> Option<&Machine> {
        match self {
            Self::Java(machine) => Some(machine),
            _ => None,
        }
    }

    pub fn automaton(&self) -> Option<&AutomatonRun> {
        match self {
            Self::Automaton(run) => Some(run),
            _ => None,
        }
    }

    /// What javac would refuse, or is most likely a slip.
    pub fn warnings(&self) -> impl Iterator<Item = Text> {
        self.java()
            .into_iter()
            .flat_map(Machine::warnings)
            .cloned()
            .map(Text::from)
    }

    /// All that decides what it does next; `None` if that is more than `most` values.
    pub fn digest(&self, most: usize) -> Option<u64> {
        match self {
            Self::None => None,
            Self::Java(machine) => machine.digest(most),
            Self::Automaton(run) => Some(Digest::of(run)),
        }
    }

    /// How many calls deep the coming statement is.
    pub fn depth(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Java(machine) => machine.depth(),
            Self::Automaton(run) => ROW_DEPTH + run.lit.map_or(0, |spot| spot.command),
        }
    }

    /// The greatest depth at which a step over calls, or over the rest of a row, ends.
    pub fn depth_after_step(&self) -> usize {
        match self {
            // The first function only sets up the fields and calls the entry, which is never
            // stepped over.
            Self::Java(machine) => machine.depth().max(2),
            Self::None | Self::Automaton(_) => ROW_DEPTH,
        }
    }

    /// The breakpoint that would stop the coming statement.
    pub fn breakpoint(&self) -> Option<u32> {
        match self {
            Self::None => None,
            Self::Java(machine) => Some(machine.line()),
            Self::Automaton(run) => run
                .lit
                .filter(|spot| spot.command == 0)
                .map(|spot| spot.row.breakpoint()),
        }
    }
}
