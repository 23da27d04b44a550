//! What the editor does on request, and the marks that it makes by itself.

use super::typing::change_lines;
use crate::code::{Api, Notation, Token};
use crate::text::Phrase;
use egui::{InputState, Key, Modifiers};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EditorTool {
    Find,
    Comment,
    Indent,
    Outdent,
    Larger,
    Smaller,
}

impl EditorTool {
    pub const ALL: [Self; 6] = [
        Self::Find,
        Self::Comment,
        Self::Indent,
        Self::Outdent,
        Self::Larger,
        Self::Smaller,
    ];

    pub fn label(self) -> Phrase {
        match self {
            Self::Find => Phrase("Find", "Suchen"),
            Self::Comment => Phrase("Comment or uncomment", "Kommentar ein oder aus"),
            Self::Indent => Phrase("Indent", "Einrücken"),
            Self::Outdent => Phrase("Outdent", "Ausrücken"),
            Self::Larger => Phrase("Larger letters", "Schrift größer"),
            Self::Smaller => Phrase("Smaller letters", "Schrift kleiner"),
        }
    }

    pub fn keys(self) -> Phrase {
        match self {
            Self::Find => Phrase("Ctrl+F", "Strg+F"),
            Self::Comment => Phrase("Ctrl+/", "Strg+7"),
            Self::Indent => Phrase("Tab", "Tab"),
            Self::Outdent => Phrase("Shift+Tab", "Umschalt+Tab"),
            Self::Larger => Phrase("Ctrl++", "Strg++"),
            Self::Smaller => Phrase("Ctrl+-", "Strg+-"),
        }
    }

    /// Takes its keys out of the input. Without a selection, Tab is plain typing.
    pub(super) fn pressed(input: &mut InputState, has_selection: bool) -> Option<Self> {
        let shortcuts = [
            (Modifiers::COMMAND, Key::F, Self::Find),
            (Modifiers::COMMAND, Key::Slash, Self::Comment),
            // That is where a German keyboard has its slash.
            (Modifiers::COMMAND, Key::Num7, Self::Comment),
            (Modifiers::COMMAND, Key::Plus, Self::Larger),
            (Modifiers::COMMAND, Key::Equals, Self::Larger),
            (Modifiers::COMMAND, Key::Minus, Self::Smaller),
            (Modifiers::SHIFT, Key::Tab, Self::Outdent),
        ];
        // On Windows AltGr, which types a `{` on that key, comes as Ctrl and Alt.
        if input.modifiers.alt {
            return None;
        }
        let mut shortcuts = shortcuts.into_iter().chain(has_selection.then_some((
            Modifiers::NONE,
            Key::Tab,
            Self::Indent,
        )));
        shortcuts
            .find(|(modifiers, key, _)| input.consume_key(*modifiers, *key))
            .map(|(.., tool)| tool)
    }
}

/// Makes comments of the lines that the selection touches, or if all are, code. Returns their bytes.
pub(super) fn toggle_comments(
    text: &mut String,
    selected: Range<usize>,
    sign: &str,
) -> Range<usize> {
    change_lines(text, selected, |lines| {
        let written = || lines.iter().filter(|line| !line.trim().is_empty());
        let are_comments = written().all(|line| line.trim_start().starts_with(sign));
        let indent = written()
            .map(|line| line.bytes().take_while(u8::is_ascii_whitespace).count())
            .min()
            .unwrap_or(0);
        let toggle = |line: &&str| match line.split_once(sign) {
            _ if line.trim().is_empty() => line.to_string(),
            Some((before, after)) if are_comments => {
                format!("{before}{}", after.strip_prefix(' ').unwrap_or(after))
            }
            _ => format!("{}{sign} {}", &line[..indent], &line[indent..]),
        };
        lines.iter().map(toggle).collect()
    })
}

/// The bracket before or at the caret and its partner, in bytes.
pub(super) fn bracket_pair(text: &str, caret: usize, notation: &Notation) -> Option<[usize; 2]> {
    let beside = [caret.checked_sub(1)?, caret];
    if !beside.iter().any(|at| {
        text.as_bytes()
            .get(*at)
            .is_some_and(|letter| b"(){}[]".contains(letter))
    }) {
        return None;
    }
    let mut open: Vec<(u8, usize)> = Vec::new();
    let mut pairs = Vec::new();
    let signs = notation
        .tokens(text)
        .filter(|(_, token)| *token == Token::Other);
    for at in signs.flat_map(|(bytes, _)| bytes) {
        let letter = text.as_bytes()[at];
        match (open.last(), letter) {
            (_, b'(' | b'{' | b'[') => open.push((letter, at)),
            (Some((b'(', _)), b')') | (Some((b'{', _)), b'}') | (Some((b'[', _)), b']') => {
                pairs.extend(open.pop().map(|(_, start)| [start, at]))
            }
            _ => {}
        }
    }
    beside
        .into_iter()
        .find_map(|at| pairs.iter().find(|pair| pair.contains(&at)).copied())
}

/// Whatever their case.
pub(super) fn matches(text: &str, wanted: &str) -> Vec<Range<usize>> {
    const MAX_MARKED: usize = 1000;
    let pattern = fancy_regex::Regex::new(&format!("(?i){}", fancy_regex::escape(wanted))).ok();
    let found = pattern
        .iter()
        .filter(|_| !wanted.is_empty())
        .flat_map(|pattern| pattern.find_iter(text));
    found
        .map_while(Result::ok)
        .map(|found| found.range())
        .take(MAX_MARKED)
        .collect()
}

/// For the command that the caret is in or just after, or else the last before it on its line.
pub(super) fn help_at(text: &str, caret: usize, api: &Api) -> Option<Phrase> {
    let is_word = |letter: char| letter.is_ascii_alphanumeric();
    let end = text[caret..]
        .find(|letter| !is_word(letter) && letter != '.')
        .map_or(text.len(), |length| caret + length);
    let line = text[..end].rsplit('\n').next()?;
    line.rsplit(|letter| !is_word(letter))
        .find_map(|word| help_for(word, api))
}

pub(super) fn help_for(name: &str, api: &Api) -> Option<Phrase> {
    let (_, help) = api
        .help
        .iter()
        .find(|(command, _)| command.split(['.', '(']).nth(1) == Some(name))?;
    Some(*help)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commenting_twice_gives_the_code_back() {
        let code = "a();\n  if (ä) { // b\n\n    c();\nd();";
        let mut text = String::from(code);
        let lines = toggle_comments(&mut text, 8..27, "//");
        assert_eq!(text, "a();\n  // if (ä) { // b\n\n  //   c();\nd();");
        toggle_comments(&mut text, lines, "//");
        assert_eq!(text, code);
    }

    #[test]
    fn brackets_in_texts_and_comments_have_no_partner() {
        let code = "f(\")\", ')' /* ) */ ) {";
        assert_eq!(
            [2, 20, 4, 22].map(|caret| bracket_pair(
                code,
                caret,
                &crate::code::java::LANGUAGE.notation
            )),
            [Some([1, 19]), Some([1, 19]), None, None]
        );
    }

    #[test]
    fn finding_takes_the_words_as_they_are() {
        assert_eq!(matches("Größe.( größe.(", "GRÖßE.("), [0..9, 10..19]);
    }
}
