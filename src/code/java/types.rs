//! Java's types, and which converts to which.

use super::code::Value;
use std::sync::Arc;

/// From narrow to wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Number {
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Null,
    Boolean,
    Number(Number),
    String,
    Array(Arc<Type>),
    /// By its index and name. Class 0 is the program, of which there is only one.
    Class(usize, Arc<str>),
    Exception(&'static str),
    /// Something that only has members and is no value: `Math`, `System.out`.
    Namespace(&'static str),
}

pub const INT: Type = Type::Number(Number::Int);
pub const CHAR: Type = Type::Number(Number::Char);

pub const NUMBERS: [(&str, Number); 7] = {
    use Number::*;
    [
        ("byte", Byte),
        ("short", Short),
        ("char", Char),
        ("int", Int),
        ("long", Long),
        ("float", Float),
        ("double", Double),
    ]
};

/// Each with its parent.
pub const EXCEPTIONS: &[(&str, &str)] = &[
    ("Throwable", ""),
    ("Error", "Throwable"),
    ("StackOverflowError", "Error"),
    ("AssertionError", "Error"),
    ("Exception", "Throwable"),
    ("InterruptedException", "Exception"),
    ("RuntimeException", "Exception"),
    ("ArithmeticException", "RuntimeException"),
    ("NullPointerException", "RuntimeException"),
    ("NegativeArraySizeException", "RuntimeException"),
    ("IllegalStateException", "RuntimeException"),
    ("UnsupportedOperationException", "RuntimeException"),
    ("IllegalArgumentException", "RuntimeException"),
    ("NumberFormatException", "IllegalArgumentException"),
    ("IndexOutOfBoundsException", "RuntimeException"),
    (
        "ArrayIndexOutOfBoundsException",
        "IndexOutOfBoundsException",
    ),
    (
        "StringIndexOutOfBoundsException",
        "IndexOutOfBoundsException",
    ),
];

pub fn is_a(class: &str, ancestor: &str) -> bool {
    class == ancestor
        || EXCEPTIONS
            .iter()
            .any(|(name, parent)| *name == class && is_a(parent, ancestor))
}

impl Type {
    pub fn array(self) -> Self {
        Self::Array(Arc::new(self))
    }

    pub fn number(&self) -> Option<Number> {
        if let Self::Number(number) = self {
            Some(*number)
        } else {
            None
        }
    }

    pub fn is_whole(&self) -> bool {
        self.number().is_some_and(|number| number <= Number::Long)
    }

    pub fn is_reference(&self) -> bool {
        matches!(
            self,
            Self::Null | Self::String | Self::Array(_) | Self::Class(..) | Self::Exception(_)
        )
    }

    /// Whether a value of this type may stand where `wanted` is asked for, without a cast.
    pub fn widens_to(&self, wanted: &Self) -> bool {
        match (self, wanted) {
            (Self::Number(from), Self::Number(to)) => {
                from == to || (from < to && *to != Number::Char)
            }
            (Self::Exception(class), Self::Exception(ancestor)) => is_a(class, ancestor),
            (Self::Null, _) => wanted.is_reference(),
            _ => self == wanted && *self != Self::Void,
        }
    }

    pub fn zero(&self) -> Value {
        match self {
            Self::Boolean => Value::Int(0),
            Self::Number(number) => Value::Int(0).converted(*number),
            _ => Value::Null,
        }
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Array(element) => return write!(formatter, "{element}[]"),
            Self::Void => "void",
            Self::Null => "null",
            Self::Boolean => "boolean",
            Self::String => "String",
            Self::Number(number) => NUMBERS[*number as usize].0,
            Self::Class(_, name) => name,
            Self::Exception(name) | Self::Namespace(name) => name,
        })
    }
}
