//! A part of Java: checked, compiled, and run on a machine that can pause anywhere and be copied.
//!
//! A program reaches nothing but its [`Call`]s, which whoever runs the machine answers.

mod arithmetic;
mod bytecode;
mod compiler;
mod dialect;
mod library;
mod machine;
mod natives;
pub mod outline;
mod parser;
mod slips;
mod syntax;
mod thrown;
mod value;

#[cfg(test)]
pub(crate) use compiler::compile_whole_library;
pub(crate) use dialect::{Dialect, Entry};
pub(crate) use library::{Member, MemberKind};
pub(crate) use machine::native::{Body, Call, Native};
pub(crate) use machine::program::Program;
pub(crate) use machine::{Machine, Stop};
pub(crate) use slips::without_words;
pub(crate) use value::Value;

use crate::text::Text;
use std::cell::RefCell;
use std::sync::Arc;

pub(crate) const MAX_BYTES: usize = 1 << 20;

/// What is wrong with a program, found before it runs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    /// 0 if it has none.
    pub line: u32,
    /// In bytes.
    pub span: std::ops::Range<usize>,
    pub words: Text,
}

impl Fault {
    pub fn without_line(words: Text) -> Self {
        Self {
            line: 0,
            span: 0..0,
            words,
        }
    }
}

impl From<Fault> for Text {
    fn from(fault: Fault) -> Self {
        match fault.line {
            0 => fault.words,
            line => fault.words.on_line(line as usize),
        }
    }
}

type Compiled = Result<Arc<Program>, Fault>;

pub(crate) fn compile(source: &str, dialect: &'static Dialect) -> Compiled {
    /// Room for the compiler's recursion at the deepest nesting allowed.
    const STACK_BYTES: usize = 128 << 20;
    /// Two that are compared, and what is being typed.
    const REMEMBERED: usize = 3;
    thread_local! {
        /// The same program is loaded into one world after another.
        static LATEST: RefCell<Vec<(String, &'static Dialect, Compiled)>> = const { RefCell::new(Vec::new()) };
    }
    LATEST.with_borrow_mut(|latest| {
        let is_known = |(known, its_dialect, _): &&(String, &'static Dialect, Compiled)| {
            known == source && std::ptr::eq(*its_dialect, dialect)
        };
        if let Some((.., compiled)) = latest.iter().find(is_known) {
            return compiled.clone();
        }
        let compiled = std::thread::scope(|scope| {
            let worker = std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || compiler::compile(source, dialect).map(Arc::new));
            let crashed = Fault {
                line: 1,
                span: 0..0,
                words: crate::jobs::Crashed.into(),
            };
            worker
                .ok()
                .and_then(|worker| worker.join().ok())
                .unwrap_or(Err(crashed))
        });
        latest.truncate(REMEMBERED - 1);
        latest.insert(0, (source.into(), dialect, compiled.clone()));
        compiled
    })
}
