//! From the syntax tree to code, in one pass over each function. Of the library, only what a
//! program can reach is compiled.

mod assignments;
mod branches;
mod calls;
mod classes;
mod context;
mod conversions;
mod creation;
mod definite_assignment;
mod expressions;
mod functions;
mod generics;
mod handlers;
mod symbols;

mod inheritance;
mod initialisers;
mod lambdas;
mod linking;
mod literals;
mod loops;
mod members;
mod model;
mod modifiers;
mod names;
mod operators;
mod overloads;

mod shapes;
mod start;
mod statements;
mod switches;
mod type_names;
mod types;

use super::Native;
use super::bytecode::{Bytecode, ClassId, Op};
use super::slips;
use super::syntax::{File, Node};
use super::value::Value;
use super::{Dialect, Fault};
use crate::code::java::Program;
use crate::text::{Text, likeness, nearest, text};
use context::Context;
use linking::Job;
use model::{Method, MethodId};
use std::collections::{HashMap, VecDeque};
use symbols::Symbols;
use types::{Type, Typed};

/// A `finally` is copied to each way out, so nested ones can multiply.
const MAX_OPS: u32 = 4_000_000;
/// In names compared, roughly. It is a few seconds' work, and thousands of times what a real program
/// needs.
const MAX_WORK: usize = 400_000_000;
const MAX_WARNINGS: usize = 50;

type Checked<T> = Result<T, Fault>;

struct Compiler<'a> {
    dialect: &'static Dialect,
    program: Bytecode,
    natives: Vec<Native>,
    symbols: Symbols<'a>,
    arrays: HashMap<Type, ClassId>,
    /// The user's top-level classes, and what their file imports.
    top_level: Vec<ClassId>,
    imports: Vec<Node<'a>>,
    program_class: ClassId,
    /// The program has no class round it. It then needs no imports, and its classes count as inner ones.
    is_bare: bool,
    context: Context<'a>,
    pending: VecDeque<Job>,
    /// The methods that are called by the class of their object. An index is a key for dispatch.
    virtuals: Vec<MethodId>,
    /// The user's types with `< >`, whose bounds are checked last.
    written_generics: Vec<(Node<'a>, Type)>,
    work: usize,
    /// Equal literals are one string, as in Java.
    strings: HashMap<Vec<u16>, Value>,
}

pub(super) fn compile(source: &str, dialect: &'static Dialect) -> Checked<Program> {
    let file = File::parse(source, |source, fault| {
        slips::explain(source, fault, dialect)
    })?;
    modifiers::check(file.root())?;
    shapes::check(file.root())?;
    let mut compiler = Compiler::new(dialect)?;
    compiler.declare_program(file.root())?;
    compiler.link(file.root())
}

/// Everything in the library has to compile, also what no other test calls.
#[cfg(test)]
pub(crate) fn compile_whole_library(dialect: &'static Dialect) -> Checked<Program> {
    let file = File::parse("", |_, fault| fault)?;
    let mut compiler = Compiler::new(dialect)?;
    let count = compiler.symbols.classes.len() as ClassId;
    compiler.declare_program(file.root())?;
    for class in 0..count {
        compiler.require_whole(class)?;
    }
    compiler.link(file.root())
}

/// "Did you mean", if one of the names is near enough.
fn hint<'a>(words: Text, name: &str, known: impl IntoIterator<Item = &'a str>) -> Text {
    let known = known.into_iter().filter(|known| !known.starts_with('$'));
    match nearest(name, known).filter(|near| likeness(near, name) > 0.75) {
        Some(near) => words.join(
            " ",
            text!("Did you mean `{near}`?", "War `{near}` gemeint?"),
        ),
        None => words,
    }
}

impl<'a> Compiler<'a> {
    fn new(dialect: &'static Dialect) -> Checked<Self> {
        let mut compiler = Self {
            dialect,
            program: Bytecode::default(),
            natives: Vec::new(),
            symbols: Symbols::default(),
            arrays: HashMap::new(),
            top_level: Vec::new(),
            imports: Vec::new(),
            program_class: 0,
            is_bare: false,
            context: Context::default(),
            pending: VecDeque::new(),
            virtuals: Vec::new(),
            written_generics: Vec::new(),
            work: 0,
            strings: HashMap::new(),
        };
        compiler.declare_library()?;
        Ok(compiler)
    }

    fn here(&self) -> u32 {
        self.program.ops.len() as u32
    }

    /// Counts a search through all names and `more` on top, so that no program keeps the compiler
    /// busy for long.
    fn spend(&mut self, node: Node, more: usize) -> Checked<()> {
        self.work += more
            + self.program.globals.len()
            + self.symbols.methods.len()
            + self.symbols.classes.len()
            + self.context.locals.len()
            + self.context.enclosures.len();
        if self.work > MAX_WORK || self.here() > MAX_OPS {
            return Err(node.fault(text!(
                "The program is too large.",
                "Das Programm ist zu groß."
            )));
        }
        Ok(())
    }

    fn warn(&mut self, node: Node, words: Text) {
        let warning = node.fault(words);
        let warnings = &mut self.program.warnings;
        if warnings.len() < MAX_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    fn emit(&mut self, op: Op) -> usize {
        self.program.ops.push(op);
        self.program.lines.push(self.context.line);
        self.program.ops.len() - 1
    }

    fn emit_all(&mut self, ops: impl IntoIterator<Item = Op>) {
        for op in ops {
            self.emit(op);
        }
    }

    /// Takes back the code from `start` on.
    fn retract(&mut self, start: u32) {
        self.program.ops.truncate(start as usize);
        self.program.lines.truncate(start as usize);
    }

    /// Points a jump at the next op.
    fn land(&mut self, jump: usize) {
        let here = self.here();
        if let Op::Jump(address) | Op::JumpIf(_, address) | Op::Try(address, _) =
            &mut self.program.ops[jump]
        {
            *address = here;
        }
    }

    fn land_all(&mut self, jumps: impl IntoIterator<Item = usize>) {
        for jump in jumps {
            self.land(jump);
        }
    }

    fn constant(&mut self, of: Type, mut value: Value) -> Typed {
        if let Value::String(text) = &value {
            self.work += text.len();
            value = self
                .strings
                .entry(text.to_vec())
                .or_insert_with(|| value.clone())
                .clone();
        }
        self.program.constants.push(value.clone());
        self.emit(Op::Constant(self.program.constants.len() as u32 - 1));
        Typed {
            constant: (value != Value::Null).then_some(value),
            of,
        }
    }

    fn push_null(&mut self) {
        self.constant(Type::Null, Value::Null);
    }

    fn push_int(&mut self, number: i32) -> Typed {
        self.constant(types::INT, Value::Int(number))
    }

    /// Replaces the code from `start` on by its value, if that is known.
    fn folded(&mut self, start: u32, typed: Typed) -> Typed {
        let Some(value) = typed.constant else {
            return typed;
        };
        self.retract(start);
        self.constant(typed.of, value)
    }
}
