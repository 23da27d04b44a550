//! Python 3.11 as a school course uses it, on a machine that can pause anywhere and be copied.

mod bytecode;
mod causes;
mod compiler;
mod dialect;
mod files;
mod formatting;
mod heap;
mod interruption;
mod library;
mod linker;
mod machine;
mod names;
mod natives;
mod notation;
mod numbers;
mod object;
mod outline;
mod refusal;
mod table;
#[cfg(test)]
mod tests;
mod twister;
mod value;

pub(crate) use dialect::Dialect;

use super::{Api, Fault, ProgrammingLanguage};
use crate::text::text;
use std::sync::Arc;

pub(crate) static LANGUAGE: ProgrammingLanguage = ProgrammingLanguage {
    name: "Python",
    extension: "py",
    notation: notation::NOTATION,
    compile: |source, api| Ok(Arc::new(linker::link(source, api, dialect_for(api)?)?)),
    blank: |api| dialect_for(api).map_or("", |dialect| dialect.blank).into(),
    members: |owner, api| {
        dialect_for(api).map_or(Vec::new(), |dialect| outline::members(owner, api, dialect))
    },
    has_entry: outline::has_entry,
    essence: outline::essence,
};

fn dialect_for(api: &'static Api) -> Result<&'static Dialect, Fault> {
    api.extra().ok_or_else(|| {
        Fault::without_line(text!(
            "This world cannot be programmed in Python.",
            "Diese Welt lässt sich nicht in Python programmieren."
        ))
    })
}

/// The program together with the files that it imports. `beside` gives the text of a file by its
/// name. `None` if it imports none.
pub(crate) fn with_own_files(
    text: &str,
    beside: &dyn Fn(&str) -> Option<String>,
) -> Option<String> {
    let whole = files::with_imported_files(text, &mut |module| beside(&format!("{module}.py")));
    (whole != text).then_some(whole)
}
