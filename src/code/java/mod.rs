//! A part of Java: checked, compiled, and run on a machine that can pause anywhere and be copied.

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

use super::{Api, Fault, Notation, ProgrammingLanguage};
use crate::text::text;

use machine::program::Program;
use std::cell::RefCell;
use std::sync::Arc;

pub(crate) static LANGUAGE: ProgrammingLanguage = ProgrammingLanguage {
    name: "Java",
    extension: "java",
    notation: Notation {
        keywords: KEYWORDS,
        line_comment: Some("//"),
        long_comment: Some(["/*", "*/"]),
        indent: "  ",
        opens_block: &["{"],
        closes_block: Some('}'),
    },
    compile: |source, api| Ok(compile(source, dialect_for(api)?)?),
    blank: |api| dialect_for(api).map_or("", |dialect| dialect.blank).into(),
    members: |owner, api| dialect_for(api).map_or(Vec::new(), |dialect| dialect.members(owner)),
    has_entry: |source, api| {
        dialect_for(api).is_ok_and(|dialect| outline::has_entry(source, dialect))
    },
    essence: outline::essence,
};

const KEYWORDS: &str = "abstract boolean break byte case catch char class continue default do double else enum extends \
    false final finally float for if implements import instanceof int interface long new null package private \
    protected public record return short static super switch this throw throws true try var void while yield";

fn dialect_for(api: &'static Api) -> Result<&'static Dialect, Fault> {
    api.extra().ok_or_else(|| {
        Fault::without_line(text!(
            "This world cannot be programmed in Java.",
            "Diese Welt lässt sich nicht in Java programmieren."
        ))
    })
}

type Compiled = Result<Arc<Program>, Fault>;

fn compile(source: &str, dialect: &'static Dialect) -> Compiled {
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
