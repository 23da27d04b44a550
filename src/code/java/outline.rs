//! What a text says of itself without being compiled, so that it also holds for one with a fault.

use super::Dialect;
use super::slips::{without_words, words_in};

/// Its words and signs, without comments, texts and spacing.
pub(crate) fn tokens(source: &str) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    let mut is_in_word = false;
    for letter in without_words(source).chars() {
        let is_word = letter.is_alphanumeric() || letter == '_';
        match tokens.last_mut() {
            Some(word) if is_word && is_in_word => word.push(letter),
            _ if letter.is_whitespace() => {}
            _ => tokens.push(letter.into()),
        }
        is_in_word = is_word;
    }
    tokens
}

/// Its tokens without the names of its classes, which follow the name of the file.
pub(super) fn essence(source: &str) -> Vec<String> {
    let tokens = tokens(source);
    let pairs = tokens.windows(2).filter(|pair| pair[0] == "class");
    let classes: std::collections::HashSet<&String> = pairs.map(|pair| &pair[1]).collect();
    tokens
        .iter()
        .filter(|token| !classes.contains(token))
        .cloned()
        .collect()
}

/// Whether it has a method to start with, or no class round its code.
pub(super) fn has_entry(source: &str, dialect: &Dialect) -> bool {
    let tokens = tokens(source);
    let is_entry = |pair: &[String]| {
        dialect.entries.iter().any(|entry| {
            entry.heading.contains(&format!("{} {}(", pair[0], pair[1])) && entry.method == pair[1]
        })
    };
    let declares_type = tokens
        .iter()
        .any(|token| ["class", "interface", "enum", "record"].contains(&token.as_str()));
    tokens.windows(2).any(is_entry) || !declares_type
}

/// Its name, and that of the class which it extends.
pub(crate) fn first_class(source: &str) -> Option<(String, Option<String>)> {
    let tokens = tokens(source);
    let mut rest = tokens
        .into_iter()
        .skip_while(|token| token != "class")
        .skip(1);
    let name = rest.next()?;
    let has_parent = rest.next().is_some_and(|word| word == "extends");
    Some((name, if has_parent { rest.next() } else { None }))
}

/// What stands in double quotes, outside comments.
pub(crate) fn strings(source: &str) -> impl Iterator<Item = &str> {
    words_in(source).filter_map(|words| source[words].strip_prefix('"')?.strip_suffix('"'))
}
