//! What the compiler makes of a program.
//!
//! Between two statements a call has nothing on the stack but its variables: iterators and caught
//! exceptions lie in variables without a name. So a handler needs no more than its address.

use super::names::{Name, Names};
use crate::code::Fault;
use indexmap::IndexMap;
use num_bigint::BigInt;
use rustc_hash::{FxBuildHasher, FxHashSet};

/// The number of a variable within its call.
pub(super) type Slot = u16;
pub(super) type Address = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Op {
    /// Where the debugger may stop.
    Statement,
    Constant(u32),
    Pop,
    /// Pushes the value that lies so far below the top.
    Copy(u8),
    /// Exchanges the top with the value that lies so far below it.
    Swap(u8),
    Load(Place),
    Store(Place),
    Delete(Place),
    JumpIfSet(Slot, Address),
    LoadAttribute(Name),
    StoreAttribute(Name),
    DeleteAttribute(Name),
    /// Leaves a function and its receiver, or else nothing and the attribute, for `CallMethod`.
    LoadMethod(Name),
    GetItem,
    SetItem,
    DeleteItem,
    Unary(Unary),
    Not,
    Binary(Operator),
    InPlace(Operator),
    Compare(Comparison),
    Is,
    Contains,
    Jump(Address),
    JumpIf(bool, Address),
    Iterate,
    /// Pushes the next value of the iterator in the slot, or else jumps.
    Next(Slot, Address),
    BuildTuple(u32),
    BuildList(u32),
    BuildSet,
    BuildDict,
    BuildSlice,
    BuildString(u32),
    /// These add to the collection that lies below what they take.
    Append,
    Extend,
    AddToSet,
    Insert,
    Unpack(u32),
    /// With the numbers of targets before and after the starred one.
    UnpackAround(u16, u32),
    /// Takes a value and a specification.
    Format,
    Call(u16),
    CallMethod(u16),
    /// The last arguments have the names of this entry of `Bytecode::keywords`.
    CallNamed(u16, u32),
    /// Takes a function, a list and a dict.
    CallSpread,
    /// Takes the defaults of the parameters.
    MakeFunction(u32),
    /// The variables of a class's body, as a dict.
    Namespace,
    Return,
    Yield,
    /// Yields for `yield from`, which gets back both what is sent and what is thrown in.
    Relay,
    Raise,
    /// Runs a module, unless it has run.
    Import(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Local(Slot),
    /// A variable that inner functions share.
    Cell(Slot),
    Global(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unary {
    Plus,
    Minus,
    Invert,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    MatrixMultiply,
}

impl Operator {
    pub const ALL: [Self; 13] = [
        Self::Add,
        Self::Subtract,
        Self::Multiply,
        Self::Divide,
        Self::FloorDivide,
        Self::Modulo,
        Self::Power,
        Self::ShiftLeft,
        Self::ShiftRight,
        Self::And,
        Self::Or,
        Self::Xor,
        Self::MatrixMultiply,
    ];

    pub fn symbol(self) -> &'static str {
        [
            "+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "@",
        ][self as usize]
    }

    /// As in the name of its special method.
    pub fn word(self) -> &'static str {
        [
            "add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "lshift", "rshift", "and",
            "or", "xor", "matmul",
        ][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub const ALL: [Self; 6] = [
        Self::Equal,
        Self::NotEqual,
        Self::Less,
        Self::LessOrEqual,
        Self::Greater,
        Self::GreaterOrEqual,
    ];

    pub fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">="][self as usize]
    }

    pub fn method(self) -> Name {
        [Name::EQ, Name::NE, Name::LT, Name::LE, Name::GT, Name::GE][self as usize]
    }

    /// With the operands exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
        }
    }

    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        // For each comparison a bit for less, equal, greater and unordered. That takes no branch.
        let accepted = [0b0010, 0b1101, 0b0001, 0b0011, 0b0100, 0b0110_u8][self as usize];
        accepted >> left.partial_cmp(&right).map_or(3, |order| order as i8 + 1) & 1 == 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Constant {
    None,
    Flag(bool),
    Int(BigInt),
    /// By its bits.
    Float(u64),
    Text(Box<str>),
    Module(u32),
    Tuple(Vec<Self>),
}

/// Where an exception goes that an op raises.
#[derive(Clone, Copy)]
pub(super) struct Guard {
    pub handler: Address,
    /// Whether this handler or one round it would catch what the world objects to.
    pub heeds_the_world: bool,
}

/// They take the first slots, in this order.
#[derive(Clone, Default)]
pub(super) struct Parameters {
    /// Among the positional ones.
    pub positional_only: usize,
    pub positional: usize,
    pub keyword_only: usize,
    pub has_rest: bool,
    pub has_named_rest: bool,
    pub with_default: Vec<Slot>,
}

#[derive(Default)]
pub(super) struct Code {
    pub qualified_name: String,
    pub documentation: Option<String>,
    pub start: Address,
    /// By slot. The machine's own have no name.
    pub variables: Vec<Option<Name>>,
    pub parameters: Parameters,
    /// Those of its variables that inner functions share.
    pub cells: Vec<Slot>,
    /// What it shares with the function round it: the slot there, and the slot here.
    pub captures: Vec<(Slot, Slot)>,
    pub is_generator: bool,
}

impl Code {
    pub fn name(&self) -> &str {
        self.qualified_name.rsplit('.').next().unwrap_or_default()
    }
}

pub(super) struct Module {
    pub name: String,
    pub is_users: bool,
    /// Among the functions.
    pub body: u32,
    /// The places among the globals of the names that it binds.
    pub members: IndexMap<Name, u32, FxBuildHasher>,
}

#[derive(Default)]
pub(super) struct Bytecode {
    pub ops: Vec<Op>,
    /// By address. The library's have line 0.
    pub lines: Vec<u32>,
    pub guards: Vec<Option<Guard>>,
    pub functions: Vec<Code>,
    pub constants: indexmap::IndexSet<Constant>,
    pub keywords: Vec<Vec<Name>>,
    pub names: Names,
    /// The name of each global of all modules.
    pub globals: Vec<Name>,
    /// The built-in names come first.
    pub modules: Vec<Module>,
    pub main: u32,
    /// The attributes that the user's code names.
    pub mentioned: FxHashSet<Name>,
    pub warnings: Vec<Fault>,
}

impl Bytecode {
    pub fn name(&self, spelling: &str) -> Option<Name> {
        self.names
            .get_index_of(spelling)
            .map(|number| Name(number as u32))
    }

    /// Its place among the globals.
    pub fn member(&self, module: u32, spelling: &str) -> Option<u32> {
        self.modules[module as usize]
            .members
            .get(&self.name(spelling)?)
            .copied()
    }
}
