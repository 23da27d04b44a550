//! From the syntax tree to code, in four passes. Of the library, only what a program can reach is
//! compiled.

mod bodies;
mod declaring;
mod emitter;
mod linker;
mod model;
mod modifiers;
mod shapes;
mod symbols;
mod types;
mod work;

use super::syntax::File;
use super::{Dialect, Program, slips};
use crate::code::Fault;
use crate::text::{Text, likeness, nearest, text};
use declaring::Declarations;

type Checked<T> = Result<T, Fault>;

pub(super) fn compile(source: &str, dialect: &'static Dialect) -> Checked<Program> {
    let file = File::parse(source, |source, fault| {
        slips::explain(source, fault, dialect)
    })?;
    modifiers::check(file.root())?;
    shapes::check(file.root())?;
    let declarations = Declarations::of(file.root(), dialect)?;
    let own_classes = declarations.unit.classes.clone();
    bodies::compile(declarations, file.root(), own_classes)
}

/// Everything in the library has to compile, also what no other test calls.
#[cfg(test)]
pub(crate) fn compile_whole_library(dialect: &'static Dialect) -> Checked<Program> {
    let file = File::parse("", |_, fault| fault)?;
    let declarations = Declarations::of(file.root(), dialect)?;
    let all_classes = 0..declarations.unit.classes.end;
    bodies::compile(declarations, file.root(), all_classes)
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
