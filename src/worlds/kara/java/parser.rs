//! Runs tree-sitter, which on some texts of a few kilobytes would take minutes and gigabytes.

use super::Fault;
use crate::sim::Crashed;
use crate::text::{Text, text};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use tree_sitter::{LogType, ParseOptions, ParseState, Parser, Tree};

pub const DEEPEST_NESTING: usize = 500;
/// Attempts to get past syntax errors. Each costs more than the last, and a program with a few slips needs far fewer.
const MOST_RECOVERIES: u32 = 200;

pub fn too_deep() -> Text {
    text!(
        "This is nested more than {DEEPEST_NESTING} deep.",
        "Das ist tiefer als {DEEPEST_NESTING} Ebenen verschachtelt."
    )
}

pub fn not_understood_at(rest: &str) -> Text {
    let words: String = rest.lines().next().unwrap_or_default().chars().take(30).collect();
    text!(
        "Java does not understand `{words}` here. Is a `;` or a bracket missing?",
        "Java versteht `{words}` hier nicht. Fehlt ein `;` oder eine Klammer?"
    )
}

pub fn fault_at(source: &str, position: usize, words: Text) -> Fault {
    Fault { line: source[..position].matches('\n').count() as u32 + 1, span: position..position, words }
}

/// Refuses what the parser could not be stopped on: it keeps every reading of an open bracket, or of a `<` that may
/// open a generic type, and at each comment that never ends it reads all the rest.
fn screen(source: &str) -> Result<(), Fault> {
    let (bytes, mut at, mut brackets, mut angles) = (source.as_bytes(), 0, 0usize, 0);
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at + 1..];
        let mut skipped = 0;
        match (byte, rest.first()) {
            (b'/', Some(b'/')) => skipped = rest.iter().take_while(|byte| **byte != b'\n').count(),
            (b'/', Some(b'*')) => {
                let endless = text!("This comment never ends with `*/`.", "Dieser Kommentar endet nie mit `*/`.");
                skipped = 3 + source[at + 2..].find("*/").ok_or_else(|| fault_at(source, at, endless))?;
            }
            (b'"', _) if rest.starts_with(b"\"\"") => {
                skipped = source[at + 3..].find("\"\"\"").map_or(rest.len(), |length| length + 5);
            }
            (b'"' | b'\'', _) => {
                while rest.get(skipped).is_some_and(|next| ![byte, b'\n'].contains(next)) {
                    skipped += 1 + usize::from(rest[skipped] == b'\\');
                }
                skipped += 1;
            }
            (b'(' | b'[' | b'{', _) => brackets += 1,
            (b')' | b']' | b'}', _) => brackets = brackets.saturating_sub(1),
            (b'<', Some(b'<' | b'=')) => skipped = 1,
            (b'<', _) => angles += usize::from(!rest.trim_ascii_start().first().is_some_and(u8::is_ascii_digit)),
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

#[derive(Default)]
struct Errors {
    /// From 0.
    first_row: AtomicU32,
    recoveries: AtomicU32,
}

impl Errors {
    /// The parser's log is the only place where it tells of every error as it meets it.
    fn note(&self, entry: &str) {
        if ["resume version", "recover_", "skip_token"].iter().any(|word| entry.starts_with(word)) {
            self.recoveries.fetch_add(1, Relaxed);
        } else if entry.starts_with("lex_") && self.recoveries.load(Relaxed) == 0 {
            let row = entry.split_once("row:").and_then(|(_, rest)| rest.split(',').next()?.parse().ok());
            self.first_row.store(row.unwrap_or(0), Relaxed);
        }
    }
}

pub fn parse(source: &str) -> Result<Tree, Fault> {
    screen(source)?;
    let (mut parser, errors) = (Parser::new(), Arc::new(Errors::default()));
    let log = errors.clone();
    parser.set_logger(Some(Box::new(move |sort, entry| {
        if sort == LogType::Parse {
            log.note(entry);
        }
    })));
    let is_hopeless = || errors.recoveries.load(Relaxed) > MOST_RECOVERIES;
    let mut watch = |_: &ParseState| if is_hopeless() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let tree = parser.set_language(&tree_sitter_java::LANGUAGE.into()).ok().and_then(|()| {
        let mut read = |position: usize, _| source.as_bytes().get(position..).unwrap_or_default();
        parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut watch)))
    });
    tree.ok_or_else(|| {
        let position = source.split_inclusive('\n').take(errors.first_row.load(Relaxed) as usize).map(str::len).sum();
        let words = if is_hopeless() { not_understood_at(source[position..].trim_start()) } else { Crashed.into() };
        fault_at(source, position, words)
    })
}
