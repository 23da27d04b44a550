//! What the machine runs: the bytecode, and what it refers to.

use super::native::Native;
use crate::code::Api;
use crate::code::python::bytecode::Bytecode;
use crate::code::python::value::{Kind, Value};

pub(in crate::code::python) struct Linked {
    pub code: Bytecode,
    pub api: &'static Api,
    pub constants: Vec<Value>,
    /// Each with its class, if it is a method.
    pub natives: Vec<(Native, Option<Kind>)>,
    /// Their places among the globals, by `Helper` and by `Exception`.
    pub helpers: Vec<u32>,
    pub exceptions: Vec<u32>,
    /// The global that holds the function of a turn, and the one that calls it.
    pub turn: Option<[u32; 2]>,
}
