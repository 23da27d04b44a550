//! What runs Kara's program: a language's machine, or a state machine.

use super::api::KARA_API;
use super::automaton::file;
use super::automaton::run::AutomatonRun;
use super::params::{source, translations};
use crate::code::{Fault, Machine};
use crate::digest::Digest;
use crate::sim::Params;
use crate::text::Text;

#[derive(Clone, Default)]
pub(crate) enum Engine {
    /// The program has a fault.
    #[default]
    None,
    Code(Box<dyn Machine>),
    Automaton(AutomatonRun),
}

impl Engine {
    /// For the chosen program. The fault of a state machine is on line 0.
    pub fn start(params: &Params) -> Result<Self, Fault> {
        let source = source(params);
        if !source.is_diagram() {
            return Ok(Self::Code(source.compile(&KARA_API)?.start()));
        }
        let run = file::read(source.text())
            .and_then(|automaton| AutomatonRun::new(automaton, translations(params)));
        run.map(Self::Automaton).map_err(Fault::without_line)
    }

    pub fn machine(&self) -> Option<&dyn Machine> {
        match self {
            Self::Code(machine) => Some(&**machine),
            _ => None,
        }
    }

    pub fn automaton(&self) -> Option<&AutomatonRun> {
        match self {
            Self::Automaton(run) => Some(run),
            _ => None,
        }
    }

    /// What is valid and yet most likely a slip.
    pub fn warnings(&self) -> impl Iterator<Item = Text> {
        let machine = self.machine().into_iter();
        machine
            .flat_map(|machine| machine.program().warnings())
            .cloned()
            .map(Text::from)
    }

    /// All that decides what it does next; `None` if that is more than `most` values.
    pub fn digest(&self, most: usize) -> Option<u64> {
        match self {
            Self::None => None,
            Self::Code(machine) => machine.digest(most),
            Self::Automaton(run) => Some(Digest::of(run)),
        }
    }
}
