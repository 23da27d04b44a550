//! Cuts a scene's list of pieces into batches.
//!
//! A TOML parser needs many times a file's size, and a saved crowd is up to 64 MiB. So the list is parsed bit by
//! bit, and all else has to be small.

use crate::text::{Text, text};
use std::ops::Range;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// What the parser gets at once. The tests with swollen files keep this within the memory cap.
const MOST_TOKENS: usize = 1_000_000;
const BATCH_TOKENS: usize = 20_000;

/// Some of a file as TOML of its own.
pub(super) struct Excerpt {
    pub text: String,
    /// From this position on, `text` lies `shift` bytes earlier than in the file.
    seam: usize,
    shift: usize,
}

impl Excerpt {
    pub fn position_in_file(&self, position: usize) -> usize {
        if position < self.seam { position } else { position + self.shift }
    }
}

pub(super) struct LongList<'a> {
    file: &'a str,
    /// They adjoin, from the start of the list. Its end stays with the rest, where an unclosed bracket or quote shows best.
    batches: Vec<Range<usize>>,
}

impl<'a> LongList<'a> {
    pub fn find(file: &'a str) -> Result<Self, Text> {
        let (mut batches, mut depth, mut before) = (Vec::new(), 0usize, [""; 2]);
        // Where the batch in the making starts, while the list is open.
        let (mut start, mut inside, mut outside) = (None, 0, 0);
        for token in Source::new(file).lex() {
            let (kind, span) = (token.kind(), token.span().start()..token.span().end());
            match kind {
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth = depth.saturating_sub(1),
                _ => {}
            }
            match start {
                Some(_) if depth == 0 => start = None,
                Some(first) if depth == 1 && kind == TokenKind::Comma && inside > BATCH_TOKENS => {
                    batches.push(first..span.end);
                    (start, inside) = (Some(span.end), 0);
                }
                Some(_) => inside += 1,
                None if kind == TokenKind::LeftSquareBracket
                    && matches!((before, depth), (["pieces" | "\"pieces\"" | "'pieces'", "="], 1))
                    && batches.is_empty() =>
                {
                    start = Some(span.end)
                }
                None => outside += 1,
            }
            if inside.max(outside) > MOST_TOKENS {
                return Err(text!(
                    "a scene has at most {MOST_TOKENS} words and signs beside its `rows` and its list `pieces = [ … ]`",
                    "eine Szene hat neben `rows` und der Liste `pieces = [ … ]` höchstens {MOST_TOKENS} Wörter und Zeichen"
                ));
            }
            if kind != TokenKind::Whitespace {
                before = [before[1], file.get(span).unwrap_or_default()];
            }
        }
        Ok(Self { file, batches })
    }

    /// The file without the batches.
    pub fn rest(&self) -> Excerpt {
        let list = self.batches.first().zip(self.batches.last()).map_or(0..0, |(first, last)| first.start..last.end);
        Excerpt {
            text: [&self.file[..list.start], &self.file[list.end..]].concat(),
            seam: list.start,
            shift: list.len(),
        }
    }

    /// Each is a list named `pieces`.
    pub fn batches(&self) -> impl Iterator<Item = Excerpt> {
        /// No longer than what stands before the list in any file.
        const OPENING: &str = "pieces=[";
        self.batches.iter().map(|batch| Excerpt {
            text: [OPENING, &self.file[batch.clone()], "]"].concat(),
            seam: 0,
            shift: batch.start - OPENING.len(),
        })
    }
}
