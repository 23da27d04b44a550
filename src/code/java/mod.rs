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
        leaves_block: &[],
    },
    compile: |source, api| Ok(Arc::new(compiler::compile(source, dialect_for(api)?)?)),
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
