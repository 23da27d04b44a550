//! The pass that checks the body of each function that the program can reach, and turns it into code.

mod access;
mod assignments;
mod branches;
mod calls;
mod context;
mod conversions;
mod creation;
mod definite_assignment;
mod expressions;
mod functions;
mod generics;
mod handlers;
mod initialisers;
mod lambdas;
mod literals;
mod loops;
mod names;
mod operators;
mod overloads;
mod reach;
mod start;
mod statements;
mod switches;

use super::declaring::{self, Declarations, Declarer, Unit};
use super::emitter::Emitter;
use super::linker::{self, Linker};
use super::symbols::{self, Symbols};
use super::work::{Work, too_large};
use super::{Checked, hint, model, types};
use crate::code::Fault;
use crate::code::java::bytecode::{Bytecode, ClassId, Op, STRING, wrapper};
use crate::code::java::syntax::Node;
use crate::code::java::thrown::Exception;
use crate::code::java::value::Primitive;
use crate::code::java::{Dialect, Program};
use crate::text::Text;
use context::Context;
use std::ops::Range;

/// A `finally` is copied to each way out, so nested ones can multiply.
const MAX_OPS: u32 = 4_000_000;
const MAX_WARNINGS: usize = 50;

struct BodyCompiler<'a> {
    dialect: &'static Dialect,
    symbols: Symbols<'a>,
    unit: Unit<'a>,
    work: Work,
    code: Emitter,
    linker: Linker,
    context: Context<'a>,
    warnings: Vec<Fault>,
}

/// The `whole` classes are compiled whether they are used or not.
pub(super) fn compile<'a>(
    declarations: Declarations<'a>,
    root: Node<'a>,
    whole: Range<ClassId>,
) -> Checked<Program> {
    let mut compiler = BodyCompiler {
        dialect: declarations.dialect,
        symbols: declarations.symbols,
        unit: declarations.unit,
        work: declarations.work,
        code: Emitter::default(),
        linker: Linker::default(),
        context: Context::default(),
        warnings: Vec::new(),
    };
    let first = compiler.linker.new_function("");
    let context = compiler.context_of(compiler.unit.program_class);
    compiler.function(first, context, |compiler| compiler.start(root))?;
    for class in whole {
        compiler.require_whole(class)?;
    }
    compiler.finish(root)
}

impl<'a> BodyCompiler<'a> {
    /// Adds what the machine itself needs, and compiles all that is within reach.
    fn finish(mut self, root: Node<'a>) -> Checked<Program> {
        let exceptions: Vec<ClassId> = Exception::NAMES
            .iter()
            .map(|name| self.symbols.library[name])
            .collect();
        // Strings and boxes are made without `new`.
        let values = Primitive::ALL.map(wrapper).into_iter().chain([STRING]);
        for class in values.chain(exceptions.clone()) {
            self.note_instantiated(class)?;
        }
        let value_of = self.value_of()?;
        while let Some(job) = self
            .linker
            .next_job(&mut self.symbols, &mut self.work, root)?
        {
            self.compile_job(job)?;
        }
        self.declarer().check_written_bounds()?;
        // The machine looks at the op after the last that has run.
        self.code.emit(Op::Nothing);
        self.warnings.sort_by_key(|warning| warning.span.start);
        let code = Bytecode {
            ops: self.code.ops,
            lines: self.code.lines,
            constants: self.code.constants,
            entry_call: self.code.entry_call,
            functions: self.linker.functions,
            classes: linker::finished_classes(&mut self.symbols),
            globals: self.symbols.globals,
            exceptions,
            value_of,
            warnings: self.warnings,
        };
        Ok(Program {
            code,
            natives: self.code.natives,
        })
    }

    /// For the place that is being compiled.
    fn declarer(&mut self) -> Declarer<'_, 'a> {
        Declarer {
            dialect: self.dialect,
            symbols: &mut self.symbols,
            unit: &mut self.unit,
            work: &mut self.work,
            class: self.context.class,
            scope: self.context.scope.clone(),
        }
    }

    /// Counts a search through all names, and `more` on top.
    fn spend(&mut self, node: Node, more: usize) -> Checked<()> {
        if self.code.here() > MAX_OPS {
            return Err(too_large(node));
        }
        let in_sight = self.context.locals.len() + self.context.enclosures.len();
        let more = more + in_sight + std::mem::take(&mut self.code.unpaid_work);
        self.work.spend(node, &self.symbols, more)
    }

    fn warn(&mut self, node: Node, words: Text) {
        let warning = node.fault(words);
        let warnings = &mut self.warnings;
        if warnings.len() < MAX_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}
