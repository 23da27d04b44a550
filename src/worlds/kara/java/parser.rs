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

/// Each `<` after a name may open a generic type, and the parser keeps all such readings until the statement ends.
fn check_angles(source: &str) -> Result<(), Fault> {
    let (mut open, mut follows_name) = (0, false);
    for (position, letter) in source.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        match letter {
            ';' | '{' | '}' => open = 0,
            '<' if follows_name => open += 1,
            _ => {}
        }
        follows_name = letter.is_alphanumeric() || "_$/".contains(letter);
        if open > DEEPEST_NESTING {
            return Err(fault_at(source, position, too_deep()));
        }
    }
    Ok(())
}

pub fn parse(source: &str) -> Result<Tree, Fault> {
    check_angles(source)?;
    let (mut parser, mut first_error) = (Parser::new(), None);
    let mut watch = |state: &ParseState| {
        if state.has_error() {
            first_error.get_or_insert((state.current_byte_offset(), Patience::lasting(RECOVERY)));
        }
        if first_error.is_some_and(|(_, patience)| patience.is_spent()) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let tree = parser.set_language(&tree_sitter_java::LANGUAGE.into()).ok().and_then(|()| {
        let mut read = |position: usize, _| source.as_bytes().get(position..).unwrap_or_default();
        parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut watch)))
    });
    tree.ok_or_else(|| match first_error.map(|(position, _)| source.floor_char_boundary(position)) {
        Some(position) => fault_at(source, position, not_understood_at(&source[position..])),
        None => fault_at(source, 0, Crashed.into()),
    })
}
