//! What the compiler hands to the machine.

use super::Fault;
use super::arithmetic::Operator;
use super::value::{Primitive, Value};
use std::ops::Range;

/// An index into [`Bytecode::classes`].
pub type ClassId = u32;

/// The classes that come first, in this order.
pub const FIRST_CLASSES: [&str; 11] = [
    "Object",
    "String",
    "Boolean",
    "Byte",
    "Short",
    "Character",
    "Integer",
    "Long",
    "Float",
    "Double",
    "Throwable",
];
pub const OBJECT: ClassId = 0;
pub const STRING: ClassId = 1;
pub const THROWABLE: ClassId = 10;

pub fn wrapper(of: Primitive) -> ClassId {
    2 + of as ClassId
}

/// The global that holds the one object of the program's class.
pub const PROGRAM_OBJECT: u32 = 0;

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
    /// Trades the top with the value at this depth.
    Swap(u8),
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
    Convert(Primitive, u8),
    Box(Primitive, u8),
    Unbox(u8),
    Stringify(Option<Primitive>, u8),
    Binary(Operator),
    Negate,
    Concatenate,
    Jump(u32),
    JumpIf(bool, u32),
    Call(u32),
    /// A key into [`Class::methods`], and the depth of the object.
    CallVirtual(u32, u8),
    /// With the number of its arguments.
    Native(u16, u8),
    /// Every function returns a value; a void one returns null.
    Return,
    /// Calls the static initialiser of a class the first time, and else only pushes a null.
    Initialise(ClassId),
    /// Takes the exception that has ended the static initialiser of a class, and throws it on.
    FailInitialiser(ClassId),
    New(ClassId),
    /// From the lengths of so many dimensions.
    NewArray(ClassId, u8),
    /// An array or object from this many values.
    Gather(ClassId, u32),
    IsA(ClassId),
    Cast(ClassId),
    Throw,
    /// From here to `EndTry`, an exception goes to this address. The flag says whether anything is
    /// done there with one that the world throws.
    Try(u32, bool),
    EndTry,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// Empty for one that the debugger does not show.
    pub name: String,
    pub of: Option<Primitive>,
}

impl Variable {
    pub fn zero(&self) -> Value {
        self.of.map_or(Value::Null, Primitive::zero)
    }
}

#[derive(Clone, Debug)]
pub struct Local {
    pub variable: Variable,
    pub slot: u32,
    /// The addresses at which it exists.
    pub life: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    pub start: u32,
    /// Its first argument is an object, which must not be null.
    pub has_this: bool,
    pub arguments: u32,
    pub slots: u32,
    pub locals: Vec<Local>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Primitive(Primitive),
    Class(ClassId),
}

impl Element {
    pub fn primitive(self) -> Option<Primitive> {
        match self {
            Self::Primitive(of) => Some(of),
            Self::Class(_) => None,
        }
    }

    pub fn zero(self) -> Value {
        self.primitive().map_or(Value::Null, Primitive::zero)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    /// As `getName` gives it.
    pub name: String,
    pub simple_name: String,
    /// With itself.
    pub ancestors: Vec<ClassId>,
    /// The function for each key, sorted.
    pub methods: Vec<(u32, u32)>,
    /// Those that it inherits come first.
    pub fields: Vec<Variable>,
    pub static_initialiser: u32,
    /// For an array.
    pub element: Option<Element>,
    /// Its `toString` tells more than its fields do.
    pub describes_itself: bool,
}

pub struct Bytecode {
    pub ops: Vec<Op>,
    /// For each op. Library code has line 0.
    pub lines: Vec<u32>,
    pub constants: Vec<Value>,
    /// The first makes the program's object and calls the entry.
    pub functions: Vec<Function>,
    /// Where the first function calls an entry that is repeated.
    pub entry_call: u32,
    pub globals: Vec<Variable>,
    pub classes: Vec<Class>,
    /// The class of each [`Exception`](super::thrown::Exception).
    pub exceptions: Vec<ClassId>,
    /// The function of `String.valueOf(Object)`.
    pub value_of: u32,
    /// What is valid Java and yet most likely a slip. In order.
    pub warnings: Vec<Fault>,
}

impl Bytecode {
    pub fn class(&self, class: ClassId) -> &Class {
        &self.classes[class as usize]
    }

    pub fn is_a(&self, class: ClassId, ancestor: ClassId) -> bool {
        match (self.class(class).element, self.class(ancestor).element) {
            (Some(Element::Class(class)), Some(Element::Class(ancestor))) => {
                self.is_a(class, ancestor)
            }
            _ => self.class(class).ancestors.contains(&ancestor),
        }
    }
}
