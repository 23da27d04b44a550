//! Runs tree-sitter, which on some texts of a few kilobytes would take minutes and gigabytes.

use super::Fault;
use crate::sim::{Crashed, Patience};
use crate::text::{Text, text};
use std::ops::ControlFlow;
use std::time::Duration;
use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

pub const DEEPEST_NESTING: usize = 500;
/// How long it may look for a way past a syntax error. The program is refused either way, only with a vaguer message.
const RECOVERY: Duration = Duration::from_millis(300);
/// A sound program needs a twentieth of this. Only one with many small errors comes near it.
const TIME_A_BYTE: Duration = Duration::from_micros(10);
const LEAST_TIME: Duration = Duration::from_secs(2);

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
            (b'"' | b'\'', _) => {
                while rest.get(skipped).is_some_and(|next| ![byte, b'\n'].contains(next)) {
                    skipped += 1 + usize::from(rest[skipped] == b'\\');
                }
                skipped += 1;
            }
            (b'(' | b'[' | b'{', _) => brackets += 1,
            (b')' | b']' | b'}', _) => brackets = brackets.saturating_sub(1),
            (b'<', _) => angles += 1,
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

pub fn parse(source: &str) -> Result<Tree, Fault> {
    screen(source)?;
    let (mut parser, mut stop, mut has_error) = (Parser::new(), None, false);
    let mut patience = Patience::lasting(LEAST_TIME + TIME_A_BYTE * source.len() as u32);
    let mut watch = |state: &ParseState| {
        if !has_error {
            (stop, has_error) = (Some(state.current_byte_offset()), state.has_error());
            patience = if has_error { Patience::lasting(RECOVERY) } else { patience };
        }
        if patience.is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let tree = parser.set_language(&tree_sitter_java::LANGUAGE.into()).ok().and_then(|()| {
        let mut read = |position: usize, _| source.as_bytes().get(position..).unwrap_or_default();
        parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut watch)))
    });
    tree.ok_or_else(|| match stop.map(|position| source.floor_char_boundary(position)) {
        Some(position) => fault_at(source, position, not_understood_at(&source[position..])),
        None => fault_at(source, 0, Crashed.into()),
    })
}
