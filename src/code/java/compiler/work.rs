//! Counts the compiler's work, so that no program keeps it busy for long.

use super::Checked;
use super::symbols::Symbols;
use crate::code::Fault;
use crate::code::java::syntax::Node;
use crate::text::text;

/// In names compared, roughly. It is a few seconds' work, and thousands of times what a real program
/// needs.
const MAX_WORK: usize = 400_000_000;

#[derive(Default)]
pub struct Work(usize);

impl Work {
    pub fn add(&mut self, amount: usize) {
        self.0 += amount;
    }

    /// Counts a search through all symbols, and `more` on top.
    pub fn spend(&mut self, node: Node, symbols: &Symbols, more: usize) -> Checked<()> {
        self.add(more + symbols.globals.len() + symbols.methods.len() + symbols.classes.len());
        match self.0 > MAX_WORK {
            true => Err(too_large(node)),
            false => Ok(()),
        }
    }
}

pub fn too_large(node: Node) -> Fault {
    node.fault(text!(
        "The program is too large.",
        "Das Programm ist zu groß."
    ))
}
