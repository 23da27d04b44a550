//! What keeps an op or a native from giving its value at once.

use super::refusal;
use super::value::{Ref, Value};
use crate::code::Stop;
use crate::text::{Text, text};

pub(super) type Throws<T = Value> = Result<T, Box<Interruption>>;

pub(super) enum Interruption {
    /// An exception that is still to be made.
    Error(Exception, String),
    Raise(Value),
    /// The value is what this call returns.
    Call(Value, Vec<Value>),
    /// The value is what this generator yields, once it is sent one value or thrown another.
    Resume {
        generator: Ref,
        sent: Value,
        thrown: Option<Value>,
    },
    /// This argument has to be made a list first, which takes code of the program.
    Lazy(Value),
    Stop(Stop),
}

macro_rules! exceptions {
    ($($class:ident),+ $(,)?) => {
        /// Those that the machine raises. The library has their classes.
        #[derive(Clone, Copy, PartialEq)]
        pub(super) enum Exception { $($class),+ }

        impl Exception {
            pub const NAMES: &[&str] = &[$(stringify!($class)),+];
        }
    };
}

exceptions![
    AttributeError,
    IndexError,
    KeyError,
    NameError,
    OverflowError,
    RecursionError,
    RuntimeError,
    StopIteration,
    SystemExit,
    TypeError,
    UnboundLocalError,
    ValueError,
    ZeroDivisionError,
];

impl Exception {
    #[cold]
    pub fn with(self, message: impl Into<String>) -> Box<Interruption> {
        Box::new(Interruption::Error(self, message.into()))
    }
}

/// `error!(TypeError, "…")` is an `Err` with a formatted message.
macro_rules! error {
    ($class:ident, $($message:tt)+) => {
        Err($crate::code::python::interruption::Exception::$class.with(format!($($message)+)))
    };
}
pub(super) use error;

pub(super) fn call<T>(function: Value, arguments: &[Value]) -> Throws<T> {
    Err(Box::new(Interruption::Call(function, arguments.into())))
}

/// No program can catch it.
#[cold]
pub(super) fn failure(words: Text) -> Box<Interruption> {
    Box::new(Interruption::Stop(Stop::Failed(words)))
}

pub(super) fn refuse<T>(what: &str) -> Throws<T> {
    Err(failure(refusal::not_here(what)))
}

pub(super) fn out_of_memory() -> Box<Interruption> {
    failure(text!(
        "The program needs too much memory. Is a list, a text or a number far too large?",
        "Das Programm braucht zu viel Speicher. Ist eine Liste, ein Text oder eine Zahl viel zu groß?"
    ))
}
