//! The languages that Kara is programmed in, each with what runs it.

use super::automaton::file;
use super::automaton::run::AutomatonRun;
use super::dialect;
use super::params::{source, translations};
use crate::code::java::{Fault, Machine};
use crate::code::source::Source;
use crate::digest::Digest;
use crate::sim::Params;
use crate::text::Text;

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
        match source(params) {
            Source::Java(code) => Ok(Self::Java(Machine::new(dialect::compile(code)?))),
            Source::Machine(xml) => {
                let run = file::read(xml)
                    .and_then(|automaton| AutomatonRun::new(automaton, translations(params)));
                run.map(Self::Automaton).map_err(Fault::without_line)
            }
        }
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

    /// What is valid Java and yet most likely a slip.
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
}
