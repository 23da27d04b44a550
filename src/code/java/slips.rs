//! Beginners' slips that the parser would blame on something else.

use super::Fault;
use super::parser::fault_at;
use crate::text::text;

const KEYWORDS: [&str; 12] = [
    "while", "if", "else", "for", "do", "switch", "return", "public", "private", "class", "new",
    "void",
];

/// A keyword with capitals, in a text that does not parse.
pub fn miscapitalised(source: &str) -> Option<Fault> {
    let mut start = 0;
    for line in source.split_inclusive('\n') {
        let code = line.trim_start_matches([' ', '\t', '}', '{']);
        let word = &code[..code
            .find(|letter: char| !letter.is_alphanumeric())
            .unwrap_or(code.len())];
        let meant = KEYWORDS
            .iter()
            .find(|keyword| keyword.eq_ignore_ascii_case(word) && **keyword != word);
        if let Some(meant) = meant.filter(|_| code.contains(['{', '(', ';'])) {
            let at = start + line.len() - code.len();
            let words = text!(
                "`{word}` is written `{meant}`: Java tells capitals from small letters.",
                "`{word}` schreibt man `{meant}`: Java unterscheidet große und kleine Buchstaben."
            );
            return Some(Fault {
                span: at..at + word.len(),
                ..fault_at(source, at, words)
            });
        }
        start += line.len();
    }
    None
}
