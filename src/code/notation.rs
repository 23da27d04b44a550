//! How a language is written, as far as colours and the editor's keys need it.

use std::ops::Range;

pub(crate) struct Notation {
    /// Separated by spaces.
    pub keywords: &'static str,
    /// Begins a comment that ends with its line.
    pub line_comment: Option<&'static str>,
    /// What a comment begins and ends with that may be longer than a line.
    pub long_comment: Option<[&'static str; 2]>,
    /// One level.
    pub indent: &'static str,
    /// After a line that ends in one of these, the next is indented.
    pub opens_block: &'static [&'static str],
    /// Typed at the start of a line, it takes a level back.
    pub closes_block: Option<char>,
    /// After a line that begins with one of these words, the next is a level further out.
    pub leaves_block: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token {
    Comment,
    Quoted,
    Number,
    Keyword,
    Name,
    /// Signs and spaces.
    Other,
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn is_quote(letter: char) -> bool {
    letter == '"' || letter == '\''
}

/// Up to the closing quote, or else to the end of the line.
fn quoted_length(rest: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (at, letter) in rest.char_indices().skip(1) {
        if !is_escaped && (letter == quote || letter == '\n') {
            return at + 1;
        }
        is_escaped = !is_escaped && letter == '\\';
    }
    rest.len()
}

impl Notation {
    /// For a text that is in no language.
    pub const PLAIN: Self = Self {
        keywords: "",
        line_comment: None,
        long_comment: None,
        indent: "  ",
        opens_block: &[],
        closes_block: None,
        leaves_block: &[],
    };

    /// They cover the whole text, whatever its faults.
    pub fn tokens(&self, text: &str) -> impl Iterator<Item = (Range<usize>, Token)> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end;
            let (length, token) = self.first_token(&text[start..])?;
            end += length;
            Some((start..end, token))
        })
    }

    fn first_token(&self, rest: &str) -> Option<(usize, Token)> {
        let first = rest.chars().next()?;
        if let Some(length) = self.comment_length(rest) {
            return Some((length, Token::Comment));
        }
        if is_quote(first) {
            return Some((quoted_length(rest, first), Token::Quoted));
        }
        if !is_word(first) {
            let begins_token = |(at, letter): &(usize, char)| {
                is_word(*letter) || is_quote(*letter) || self.comment_length(&rest[*at..]).is_some()
            };
            let next = rest.char_indices().find(begins_token);
            return Some((next.map_or(rest.len(), |(at, _)| at), Token::Other));
        }
        let word = rest.split(|letter| !is_word(letter)).next()?;
        let token = if first.is_ascii_digit() {
            Token::Number
        } else if self.keywords.split(' ').any(|keyword| keyword == word) {
            Token::Keyword
        } else {
            Token::Name
        };
        Some((word.len(), token))
    }

    /// Of the one that `rest` begins with.
    fn comment_length(&self, rest: &str) -> Option<usize> {
        if let Some([open, close]) = self.long_comment
            && let Some(inside) = rest.strip_prefix(open)
        {
            return Some(
                inside
                    .find(close)
                    .map_or(rest.len(), |length| open.len() + length + close.len()),
            );
        }
        let is_comment = rest.starts_with(self.line_comment?);
        is_comment.then(|| rest.find('\n').unwrap_or(rest.len()))
    }
}
