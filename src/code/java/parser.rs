//! Runs tree-sitter, which on some texts of a few kilobytes would take minutes and gigabytes.

use super::Fault;
use crate::jobs::Crashed;
use crate::text::{Text, text};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use tree_sitter::{Parser, Tree};

pub const DEEPEST_NESTING: usize = 500;
/// Attempts to get past syntax errors. Each costs more than the last, and a program with a few
/// slips needs far fewer.
const MAX_RECOVERIES: u32 = 200;
/// How the parser's log announces them. Nothing else tells of an error while it parses, and neither
/// its time nor its memory tells a hopeless text from a large valid one before it is too late.
const RECOVERY_ENTRIES: [&str; 3] = ["resume version", "recover_", "skip_token"];
/// The parser gets this much text at a time.
const CHUNK_BYTES: usize = 32;

pub fn too_deep() -> Text {
    text!(
        "This is nested more than {DEEPEST_NESTING} deep.",
        "Das ist tiefer als {DEEPEST_NESTING} Ebenen verschachtelt."
    )
}

pub fn not_understood_at(rest: &str) -> Text {
    let words: String = rest
        .lines()
        .next()
        .unwrap_or_default()
        .chars()
        .take(30)
        .collect();
    text!(
        "Java does not understand `{words}` here. Is a `;` or a bracket missing?",
        "Java versteht `{words}` hier nicht. Fehlt ein `;` oder eine Klammer?"
    )
}

pub fn fault_at(source: &str, position: usize, words: Text) -> Fault {
    Fault {
        line: source[..position].matches('\n').count() as u32 + 1,
        span: position..position,
        words,
    }
}

/// Refuses what the parser could not be stopped on: it keeps every reading of an open bracket, or
/// of a `<` that may open a generic type, and at each comment that never ends it reads all the
/// rest.
fn screen(source: &str) -> Result<(), Fault> {
    let bytes = source.as_bytes();
    let mut at = 0;
    let mut brackets = 0usize;
    let mut angles = 0;
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at + 1..];
        let mut skipped = 0;
        match (byte, rest.first()) {
            (b'/', Some(b'/')) => skipped = rest.iter().take_while(|byte| **byte != b'\n').count(),
            (b'/', Some(b'*')) => {
                let endless = text!(
                    "This comment never ends with `*/`.",
                    "Dieser Kommentar endet nie mit `*/`."
                );
                skipped = 3 + source[at + 2..]
                    .find("*/")
                    .ok_or_else(|| fault_at(source, at, endless))?;
            }
            (b'"', _) if rest.starts_with(b"\"\"") => {
                skipped = source[at + 3..]
                    .find("\"\"\"")
                    .map_or(rest.len(), |length| length + 5);
            }
            (b'"' | b'\'', _) => {
                while rest
                    .get(skipped)
                    .is_some_and(|next| ![byte, b'\n'].contains(next))
                {
                    skipped += 1 + usize::from(rest[skipped] == b'\\');
                }
                skipped += 1;
            }
            (b'(' | b'[' | b'{', _) => brackets += 1,
            (b')' | b']' | b'}', _) => brackets = brackets.saturating_sub(1),
            (b'<', Some(b'<' | b'=')) => skipped = 1,
            (b'<', _) => {
                angles += usize::from(
                    !rest
                        .trim_ascii_start()
                        .first()
                        .is_some_and(u8::is_ascii_digit),
                )
            }
            (b';', _) => angles = 0,
            _ => {}
        }
        // Twice the limit, since not every bracket counts as nesting.
        if brackets.max(angles) > 2 * DEEPEST_NESTING {
            return Err(fault_at(source, at, too_deep()));
        }
        at += 1 + skipped;
    }
    Ok(())
}

/// For the library.
pub fn parse_trusted(source: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser
        .set_language(&tree_sitter_java::LANGUAGE.into())
        .ok()?;
    parser.parse(source, None)
}

/// A text with too many errors ends where the parser has come to, and is refused at the first of
/// them.
pub fn parse(source: &str) -> Result<Tree, Fault> {
    screen(source)?;
    let recoveries = Arc::new(AtomicU32::new(0));
    let counter = recoveries.clone();
    let mut parser = Parser::new();
    parser.set_logger(Some(Box::new(move |_, entry| {
        counter.fetch_add(
            RECOVERY_ENTRIES
                .iter()
                .any(|start| entry.starts_with(start))
                .into(),
            Relaxed,
        );
    })));
    let is_hopeless = || recoveries.load(Relaxed) > MAX_RECOVERIES;
    let mut end = 0;
    let mut read = |position: usize, _| {
        if !is_hopeless() {
            end = end.max(source.ceil_char_boundary(position + CHUNK_BYTES));
        }
        source.as_bytes().get(position..end).unwrap_or_default()
    };
    let language = parser.set_language(&tree_sitter_java::LANGUAGE.into());
    let tree = language
        .ok()
        .and_then(|()| parser.parse_with_options(&mut read, None, None));
    let tree = tree.ok_or_else(|| fault_at(source, 0, Crashed.into()))?;
    if !is_hopeless() {
        return Ok(tree);
    }
    let mut first = tree.root_node();
    while let Some(inner) = first
        .children(&mut first.walk())
        .find(|child| child.has_error())
    {
        first = inner;
    }
    let line_start = source[..first.start_byte()]
        .rfind('\n')
        .map_or(0, |newline| newline + 1);
    Err(fault_at(
        source,
        line_start,
        not_understood_at(source[line_start..].trim_start()),
    ))
}

#[cfg(test)]
#[test]
fn the_log_still_tells_of_errors() {
    let slips = |count| {
        format!(
            "class A {{\nvoid f() {{\ng();\n{}}}}}",
            "g(1 1);\n".repeat(count)
        )
    };
    assert!(parse(&slips(3)).is_ok_and(|tree| tree.root_node().has_error()));
    assert_eq!(parse(&slips(300)).unwrap_err().line, 4);
}
