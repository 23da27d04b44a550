//! From Ruff's syntax tree to [`Bytecode`], for a program and the modules that it imports.

mod bindings;
mod emitter;
mod expressions;
mod functions;
mod handlers;
mod modules;
mod patterns;
mod slips;
mod statements;
mod syntax;
mod variables;

use super::bytecode::{Address, Bytecode, Code, Guard, Op, Slot};
use super::names::{self, Name};
use crate::code::Fault;
use crate::text::{Text, text};
use ruff_python_ast::Stmt;
use ruff_text_size::TextRange;
use rustc_hash::{FxHashMap, FxHashSet};

/// In a class's body: the annotated names, each with its annotation as a text.
const ANNOTATED: &str = "_annotated_";

pub(super) const BUILTINS: u32 = 0;

/// A module that a program may import.
pub(super) struct Unit<'a> {
    pub name: &'a str,
    pub source: &'a str,
    /// Where it begins in the user's text. `None` for the library's.
    pub offset: Option<usize>,
    /// What the machine puts into it.
    pub given: Vec<String>,
    /// Whether a program finds it ready made, with no import.
    pub is_object: bool,
}

type Checked<T = ()> = Result<T, Fault>;

struct Compiler<'a> {
    line_starts: Vec<usize>,
    units: &'a [Unit<'a>],
    made: Bytecode,
    /// The modules that are being compiled, the innermost import last.
    files: Vec<File<'a>>,
    /// The functions that are being compiled, the innermost last.
    scopes: Vec<Scope>,
    line: u32,
}

struct File<'a> {
    unit: &'a Unit<'a>,
    module: u32,
    /// Of the names that it uses and does not bind.
    unknown: FxHashMap<Name, u32>,
    /// Its own plain functions, each with whether it returns a value.
    functions: FxHashMap<Name, bool>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum ScopeKind {
    #[default]
    Module,
    Function,
    Class,
}

#[derive(Default)]
struct Scope {
    kind: ScopeKind,
    code: Code,
    ops: Vec<(Op, u32, Option<Guard>)>,
    /// Until the function is finished, jumps and guards hold the number of a label.
    labels: Vec<Address>,
    locals: FxHashMap<Name, Slot>,
    globals: FxHashSet<Name>,
    spare: Vec<Slot>,
    guard: Option<Guard>,
    /// The exceptions that are being handled.
    caught: Vec<Slot>,
    /// The class that private names belong to.
    class: Option<String>,
}

#[derive(Clone, Copy)]
struct Label(Address);

/// What a jump out of a statement has to see to.
#[derive(Clone, Copy)]
enum Block<'b> {
    Loop { next: Label, exit: Label },
    Finally(&'b [Stmt]),
    With { manager: Slot },
}

/// Each with the guard outside it, the innermost last.
type Blocks<'b> = Vec<(Block<'b>, Option<Guard>)>;

/// The first of `units` is the built-in names, and `main` is the number of the program's own.
pub(super) fn compile(text: &str, units: &[Unit], main: usize) -> Checked<Bytecode> {
    let ends = text.match_indices('\n').map(|(end, _)| end + 1);
    let mut compiler = Compiler {
        line_starts: [0].into_iter().chain(ends).collect(),
        units,
        made: Bytecode {
            names: names::known(),
            ..Bytecode::default()
        },
        files: Vec::new(),
        scopes: Vec::new(),
        line: 0,
    };
    compiler.module(&units[0])?;
    for object in units.iter().filter(|unit| unit.is_object) {
        compiler.module(object)?;
    }
    compiler.made.main = compiler.module(&units[main])?;
    compiler.made.warnings.sort_by_key(|warning| warning.line);
    Ok(compiler.made)
}

impl<'a> Compiler<'a> {
    fn file(&self) -> &File<'a> {
        self.files.last().expect("code stands in a module")
    }

    fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("code stands in a scope")
    }

    fn is_users(&self) -> bool {
        self.file().unit.offset.is_some()
    }

    fn line_of(&self, place: TextRange) -> u32 {
        self.file().unit.offset.map_or(0, |offset| {
            let start = offset + place.start().to_usize();
            self.line_starts.partition_point(|line| *line <= start) as u32
        })
    }

    fn fault(&self, place: TextRange, words: Text) -> Fault {
        match self.file().unit.offset {
            Some(offset) => Fault {
                line: self.line_of(place),
                span: offset + place.start().to_usize()..offset + place.end().to_usize(),
                words,
            },
            None => Fault::without_line(
                Text::same(format!("{} {place:?}", self.file().unit.name)).join(": ", words),
            ),
        }
    }

    fn refuse<T>(&self, place: TextRange, what: &str) -> Checked<T> {
        Err(self.fault(place, super::refusal::not_here(what)))
    }

    fn too_large(&self, place: TextRange) -> Fault {
        self.fault(
            place,
            text!(
                "This is too long or too deeply nested.",
                "Das ist zu lang oder zu tief verschachtelt."
            ),
        )
    }
}
