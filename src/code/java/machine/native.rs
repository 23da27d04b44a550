//! How the machine calls what is not written in Java.

use super::Machine;
use crate::code::java::thrown::Throws;
use crate::code::java::value::Value;
use crate::code::{Call, DatumKind};

pub(crate) type Outcome = Throws<Value>;

/// The object that a method is called on is its first argument.
#[derive(Clone, Copy)]
pub enum Body {
    Ask(Call, &'static [DatumKind]),
    /// Its work does not grow with the length of its strings.
    Quick(fn(&[Value]) -> Outcome),
    Pure(fn(&[Value]) -> Outcome),
    OnHeap(fn(&mut Machine, &[Value]) -> Outcome),
}

/// Named as `Class.method`, or as the world names its command.
pub type Native = (&'static str, Body);
