//! The exceptions that the machine itself throws, and words for one that nobody catches.

use crate::text::{Text, text};

macro_rules! exceptions {
    ($($name:ident),+ $(,)?) => {
        /// Each is named as its class in the library.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[allow(clippy::enum_variant_names)]
        pub enum Exception { $($name),+ }

        impl Exception {
            pub const NAMES: &[&str] = &[$(stringify!($name)),+];
        }
    };
}

exceptions![
    ArithmeticException,
    ArrayIndexOutOfBoundsException,
    ArrayStoreException,
    ClassCastException,
    DuplicateFormatFlagsException,
    Error,
    ExceptionInInitializerError,
    FormatFlagsConversionMismatchException,
    IllegalArgumentException,
    IllegalFormatCodePointException,
    IllegalFormatConversionException,
    IllegalFormatFlagsException,
    IllegalFormatPrecisionException,
    IllegalFormatWidthException,
    InternalError,
    MissingFormatArgumentException,
    MissingFormatWidthException,
    NegativeArraySizeException,
    NoClassDefFoundError,
    NullPointerException,
    NumberFormatException,
    OutOfMemoryError,
    PatternSyntaxException,
    StackOverflowError,
    StringIndexOutOfBoundsException,
    RuntimeException,
    UnknownFormatConversionException
];

/// A Java exception in the making.
#[derive(Debug)]
pub struct Thrown {
    pub class: Exception,
    /// As Java words it.
    pub message: Option<String>,
}

pub type Throws<T> = Result<T, Box<Thrown>>;

impl Exception {
    pub fn with(self, message: impl ToString) -> Box<Thrown> {
        Box::new(Thrown {
            class: self,
            message: Some(message.to_string()),
        })
    }

    pub fn bare(self) -> Box<Thrown> {
        Box::new(Thrown {
            class: self,
            message: None,
        })
    }
}

pub fn null() -> Box<Thrown> {
    Exception::NullPointerException.bare()
}

/// For valid Java that the machine lacks. It ends the run, and no `catch` sees it.
pub fn unsupported(what: String) -> Box<Thrown> {
    Exception::InternalError.with(what)
}

pub fn explain(class: &str, message: Option<&str>) -> Text {
    let words = match class {
        "ArithmeticException" if message == Some("/ by zero") => text!(
            "A whole number cannot be divided by zero.",
            "Eine ganze Zahl lässt sich nicht durch null teilen."
        ),
        "NullPointerException" => text!(
            "Something is used that is still null.",
            "Hier wird etwas benutzt, das noch null ist."
        ),
        "StackOverflowError" => text!(
            "The recursion is too deep. Does it ever stop calling itself?",
            "Die Rekursion ist zu tief. Hört sie je auf, sich selbst aufzurufen?"
        ),
        "NumberFormatException" => {
            text!("This text is not a number.", "Dieser Text ist keine Zahl.")
        }
        "InputMismatchException" => text!(
            "The input is not of the kind that is asked for.",
            "Die Eingabe ist nicht von der verlangten Art."
        ),
        "NegativeArraySizeException" => text!(
            "An array cannot have a negative length.",
            "Ein Array kann keine negative Länge haben."
        ),
        "ClassCastException" => text!(
            "The object is not of the type that it is cast to.",
            "Das Objekt hat nicht den Typ, in den es umgewandelt wird."
        ),
        "NoSuchElementException" | "EmptyStackException" => text!(
            "There is nothing left to take.",
            "Es ist nichts mehr da, was sich holen ließe."
        ),
        "ConcurrentModificationException" => text!(
            "A collection was changed while a loop went through it.",
            "Eine Sammlung wurde verändert, während eine Schleife sie durchlief."
        ),
        class if class.ends_with("OutOfBoundsException") => text!(
            "There is no such position. Counting starts at 0.",
            "Diese Position gibt es nicht. Gezählt wird ab 0."
        ),
        _ => text!(
            "An exception was thrown and not caught.",
            "Eine Ausnahme wurde geworfen und nicht gefangen."
        ),
    };
    let message: String = message
        .iter()
        .flat_map(|message| ": ".chars().chain(message.chars().take(200)))
        .collect();
    words.join(" ", text!("({class}{message})", "(`{class}{message}`)"))
}
