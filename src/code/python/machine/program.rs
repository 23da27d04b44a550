//! What the machine runs: the bytecode, and what it refers to.

use super::native::Native;
use crate::code::Api;
use crate::code::python::bytecode::Bytecode;
use crate::code::python::value::{Kind, Value};

macro_rules! helpers {
    ($($helper:ident = $name:literal),+ $(,)?) => {
        /// The parts of the built-in module that the machine itself calls or looks for.
        #[derive(Clone, Copy)]
        pub(in crate::code::python) enum Helper { $($helper),+ }

        impl Helper {
            pub const NAMES: &[&str] = &[$($name),+];
        }
    };
}

helpers! {
    Apply = "_apply",
    ClassMethod = "classmethod",
    Compare = "_compare",
    Construct = "_construct",
    Contains = "_contains",
    Drain = "_drain",
    Extended = "_extended",
    Format = "format",
    Iterate = "_iterate",
    Namespace = "_namespace",
    Operate = "_operate",
    Property = "property",
    Retry = "_retry",
    StaticMethod = "staticmethod",
    Truth = "_truth",
}

pub(in crate::code::python) struct Linked {
    pub code: Bytecode,
    pub api: &'static Api,
    pub constants: Vec<Value>,
    /// Each with its class, if it is a method.
    pub natives: Vec<(Native, Option<Kind>)>,
    /// Their places among the globals, by [`Helper`] and by `Exception`.
    pub helpers: Vec<u32>,
    pub exceptions: Vec<u32>,
    /// The global that holds the function of a turn, and the one that calls it.
    pub turn: Option<[u32; 2]>,
}
