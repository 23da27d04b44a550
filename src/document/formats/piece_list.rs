//! Takes a scene's list of pieces out of its text.
//!
//! A TOML parser needs many times a file's size, and a saved crowd is up to 64 MiB. So each piece
//! is parsed by itself, and all else has to be small.

use crate::text::{Text, text};
use std::ops::Range;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// What the parser gets at once. The tests with swollen files keep this within the memory cap.
const MAX_TOKENS: usize = 1_000_000;

pub(crate) struct PieceList {
    /// Where the entries are that end in a comma.
    pub entries: Vec<Range<usize>>,
    /// The file with spaces in their place, so that all else keeps its position.
    pub rest: String,
}

pub(crate) fn split(file: &str) -> Result<PieceList, Text> {
    let mut entries = Vec::new();
    let mut taken: Option<Range<usize>> = None;
    let mut entry: Option<Range<usize>> = None;
    let mut is_in_list = false;
    let mut depth = 0usize;
    let mut latest_words = [""; 2];
    let mut tokens = 0;
    let mut tokens_before_list = 0;
    for token in Source::new(file).lex() {
        let span = token.span().start()..token.span().end();
        tokens += 1;
        if tokens > MAX_TOKENS {
            return Err(text!(
                "a scene has at most {MAX_TOKENS} words and signs beside its `rows` and its list `pieces = [ … ]`",
                "eine Szene hat neben `rows` und der Liste `pieces = [ … ]` höchstens {MAX_TOKENS} Wörter und Zeichen"
            ));
        }
        match token.kind() {
            TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment => continue,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1)
            }
            _ => {}
        }
        let word = file.get(span.clone()).unwrap_or_default();
        is_in_list &= depth > 0;
        if is_in_list && depth == 1 && word == "," {
            // A comma with nothing before it stays for the parser to refuse.
            let Some(entry) = entry.take() else {
                is_in_list = false;
                continue;
            };
            taken.get_or_insert(entry.clone()).end = span.end;
            entries.push(entry);
            tokens = tokens_before_list;
        } else if is_in_list {
            entry.get_or_insert(span.clone()).end = span.end;
        } else if let (["pieces" | "\"pieces\"" | "'pieces'", "="], "[", 1, None) =
            (latest_words, word, depth, &taken)
        {
            is_in_list = true;
            entry = None;
            tokens_before_list = tokens;
        }
        latest_words = [latest_words[1], word];
    }
    let taken = taken.unwrap_or_default();
    let rest = [
        &file[..taken.start],
        &" ".repeat(taken.len()),
        &file[taken.end..],
    ]
    .concat();
    Ok(PieceList { entries, rest })
}
