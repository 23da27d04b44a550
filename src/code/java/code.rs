//! What the compiler hands to the machine.

use super::arithmetic::Operator;
use super::types::{Number, Type};
use crate::text::Text;
use std::ops::Range;
use std::sync::Arc;

/// UTF-16, as in Java. `==` compares the pointers.
pub type JavaString = Arc<Vec<u16>>;

/// `boolean`, `char`, `byte` and `short` are held as `Int`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(JavaString),
    /// An array, an object or an exception on the heap.
    Object(u32),
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(Arc::new(text.encode_utf16().collect()))
    }
}

/// A Java exception in the making.
#[derive(Debug)]
pub(crate) struct Thrown {
    pub class: &'static str,
    /// As Java words it.
    pub message: Option<String>,
}

impl Thrown {
    pub fn new(class: &'static str, message: impl ToString) -> Box<Self> {
        Box::new(Self {
            class,
            message: Some(message.to_string()),
        })
    }

    pub fn null() -> Box<Self> {
        Box::new(Self {
            class: "NullPointerException",
            message: None,
        })
    }

    /// For an exception that nobody has caught.
    pub fn explain(&self) -> Text {
        use crate::text::text;
        let words = match self.class {
            "ArithmeticException" => text!(
                "A whole number cannot be divided by zero.",
                "Eine ganze Zahl lässt sich nicht durch null teilen."
            ),
            "NullPointerException" => {
                text!(
                    "Something is used that is still null.",
                    "Hier wird etwas benutzt, das noch null ist."
                )
            }
            "StackOverflowError" => text!(
                "The recursion is too deep. Does it ever stop calling itself?",
                "Die Rekursion ist zu tief. Hört sie je auf, sich selbst aufzurufen?"
            ),
            "NumberFormatException" => {
                text!("This text is not a number.", "Dieser Text ist keine Zahl.")
            }
            "NegativeArraySizeException" => {
                text!(
                    "An array cannot have a negative length.",
                    "Ein Array kann keine negative Länge haben."
                )
            }
            class if class.ends_with("OutOfBoundsException") => text!(
                "There is no such position. Counting starts at 0.",
                "Diese Position gibt es nicht. Gezählt wird ab 0."
            ),
            _ => text!(
                "An exception was thrown and not caught.",
                "Eine Ausnahme wurde geworfen und nicht gefangen."
            ),
        };
        let message: String = self
            .message
            .iter()
            .flat_map(|message| ": ".chars().chain(message.chars().take(200)))
            .collect();
        words.join(" ", text!("({}{message})", "(`{}{message}`)", self.class))
    }
}

/// How a value is put into words, where the value itself does not tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wording {
    Plain,
    Boolean,
    Char,
}

/// For a stack machine. A depth counts from the top of the stack, which is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Nothing,
    /// A place where the debugger can stop.
    Statement,
    Constant(u32),
    Pop,
    /// Removes the value below the top.
    DropUnder,
    /// Copies this many values from the top.
    Copy(u8),
    /// Puts a copy of the top below this many more values.
    Tuck(u8),
    /// A store leaves its value on the stack.
    Load(u32),
    Store(u32),
    LoadGlobal(u32),
    StoreGlobal(u32),
    LoadField(u32),
    StoreField(u32),
    LoadElement,
    StoreElement,
    Length,
    Convert(Number, u8),
    Stringify(Wording, u8),
    Binary(Operator),
    Negate,
    Concatenate,
    Jump(u32),
    JumpIf(bool, u32),
    Call(u32),
    /// With the number of its arguments.
    Native(u16, u8),
    /// Every function returns a value; a void one returns null.
    Return,
    /// From the lengths of so many dimensions, and the value to fill with.
    NewArray(u8),
    /// An array or object from this many values.
    Gather(u32),
    /// From a message. The index is into the table of exceptions.
    NewException(u8),
    IsA(u8),
    Throw,
    /// From here to `EndTry`, an exception goes to this address.
    Try(u32),
    EndTry,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub of: Type,
    pub slot: u32,
    /// The addresses at which it exists.
    pub life: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    pub start: u32,
    pub arguments: u32,
    pub slots: u32,
    pub variables: Vec<Variable>,
}

#[derive(Debug, Default)]
pub struct Program {
    pub dialect: &'static super::Dialect,
    pub ops: Vec<Op>,
    /// For each op. Library code has line 0.
    pub lines: Vec<u32>,
    pub constants: Vec<Value>,
    /// The first sets up the fields and calls the entry.
    pub functions: Vec<Function>,
    pub globals: Vec<Variable>,
    /// For each class, the fields of its objects.
    pub members: Vec<Vec<Variable>>,
}
