//! What the machine runs.

use super::native::Native;
use crate::code::java::bytecode::Bytecode;

pub struct Program {
    pub code: Bytecode,
    /// Those that the code can reach.
    pub natives: Vec<Native>,
}

impl std::ops::Deref for Program {
    type Target = Bytecode;

    fn deref(&self) -> &Bytecode {
        &self.code
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "a program of {} ops", self.ops.len())
    }
}
