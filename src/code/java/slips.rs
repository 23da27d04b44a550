//! Beginners' slips that the parser would blame on something else.

use super::parser::fault_at;
use super::{Dialect, Fault};
use crate::code::MemberKind;
use crate::text::{Phrase, Text, nearest, text};
use fancy_regex::Regex;
use std::sync::LazyLock;

const KEYWORDS: [&str; 12] = [
    "while", "if", "else", "for", "do", "switch", "return", "public", "private", "class", "new",
    "void",
];

/// So much of the text round a fault is searched, in bytes.
const NEIGHBOURHOOD: usize = 2000;

/// Each pattern's first group is what gets underlined.
const SLIPS: &[(&str, Phrase)] = &[
    (
        r"([„“”‚‘’´`])",
        Phrase(
            "These quotation marks come from a word processor. Java needs the plain `\"`.",
            "Diese Anführungszeichen stammen aus einer Textverarbeitung. Java braucht das gerade `\"`.",
        ),
    ),
    (
        r"\b(elif|elseif|elsif)\b",
        Phrase(
            "In Java this is written `else if`.",
            "In Java schreibt man das `else if`.",
        ),
    ),
    (
        r"\b(else)\s*\([^;{}]*\)\s*\{",
        Phrase(
            "`else` takes no condition. Write `else if (…)`, or leave the condition out.",
            "`else` hat keine Bedingung. Schreibe `else if (…)` oder lass die Bedingung weg.",
        ),
    ),
    (
        r"\}\s*(;)\s*else\b",
        Phrase(
            "This `;` ends the `if`, so the `else` belongs to nothing. Remove the `;`.",
            "Dieses `;` beendet das `if`, darum gehört das `else` zu nichts. Entferne das `;`.",
        ),
    ),
    (
        r"\b(if|while)\s+[^\s(]",
        Phrase(
            "A condition stands in round brackets: `if (…)`, `while (…)`.",
            "Eine Bedingung steht in runden Klammern: `if (…)`, `while (…)`.",
        ),
    ),
    (
        r"[(\s](not|nicht)\s+[\w(]",
        Phrase(
            "“Not” is written `!` in Java.",
            "„Nicht“ schreibt man in Java `!`.",
        ),
    ),
    (
        r"[\w)]\s+(and|or|und|oder)\s+[\w(!]",
        Phrase(
            "“And” is written `&&` in Java, and “or” `||`.",
            "„Und“ schreibt man in Java `&&`, „oder“ `||`.",
        ),
    ),
    (
        r"\w(\.!)\w",
        Phrase(
            "The `!` goes before the whole question, in front of the name and its dot.",
            "Das `!` steht vor der ganzen Frage, also vor dem Namen und seinem Punkt.",
        ),
    ),
    (
        r"\)\s*(=)\s*(?:true|false)\b",
        Phrase(
            "To compare, write `==`. A single `=` stores a value.",
            "Zum Vergleichen schreibe `==`. Ein einzelnes `=` speichert einen Wert.",
        ),
    ),
    (
        r"[^=<>!](=<|=>|<>)\s*[\w(]",
        Phrase(
            "Comparisons are written `<=`, `>=` and `!=`.",
            "Vergleiche schreibt man `<=`, `>=` und `!=`.",
        ),
    ),
    (
        r"\b(for)\s*\([^;:{}]*,[^;:{}]*\)\s*\{",
        Phrase(
            "The three parts of a `for` are parted by `;`, not by commas.",
            "Die drei Teile eines `for` trennt `;`, kein Komma.",
        ),
    ),
    (
        r"=\s*\d+(,)\d+\s*;",
        Phrase(
            "A decimal number has a point in Java: `1.5`.",
            "Eine Kommazahl hat in Java einen Punkt: `1.5`.",
        ),
    ),
    (
        r"(?m)\(\)(:)\s*$",
        Phrase(
            "A statement ends with `;`, and a block begins with `{`. A colon does neither.",
            "Eine Anweisung endet mit `;`, ein Block beginnt mit `{`. Ein Doppelpunkt tut beides nicht.",
        ),
    ),
    (
        r"\bvoid\s+(\w+)\s*\{",
        Phrase(
            "A method's name is followed by round brackets: `void name() {`.",
            "Auf den Namen einer Methode folgen runde Klammern: `void name() {`.",
        ),
    ),
    (
        r"(?m)^\s*(?!(?:if|while|for|switch|catch|try|synchronized)\b)([a-z]\w*)\(\)\s*\{",
        Phrase(
            "A method begins with its type, such as `void` if it gives nothing back.",
            "Eine Methode beginnt mit ihrem Typ, etwa `void`, wenn sie nichts zurückgibt.",
        ),
    ),
    (
        r"(?m)^\s*(?!(?:return|new|else|do|throw|yield)\b)[a-z]\w*(,| )\s*\w+\(\)\s*;",
        Phrase(
            "A dot joins an object and its command: `object.command();`.",
            "Ein Punkt verbindet ein Objekt mit seinem Befehl: `objekt.befehl();`.",
        ),
    ),
    (
        r"\bvoid\s+\w+\s*\([^()]*\)\s*\{(?:[^{}]|\{[^{}]*\})*?\b(void)\s+\w+\s*\(",
        Phrase(
            "A method cannot stand inside another. Is the `}` of the one before missing?",
            "Eine Methode kann nicht in einer anderen stehen. Fehlt das `}` der vorigen?",
        ),
    ),
];

/// A better explanation than the parser's `fault`, if there is one.
pub fn explain(source: &str, fault: Fault, dialect: &'static Dialect) -> Fault {
    miscapitalised(source)
        .or_else(|| known_slip(source, &fault))
        .or_else(|| unfinished_command(source, &fault, dialect))
        .unwrap_or(fault)
}

/// A line that ends in the middle of a command. The parser takes it for a type, and the word on the
/// next line for a variable.
fn unfinished_command(source: &str, fault: &Fault, dialect: &'static Dialect) -> Option<Fault> {
    let code = without_words(source);
    let mut line_start = 0;
    for line in code.split_inclusive('\n') {
        let written = line.trim_end().rsplit([' ', '\t', ';', '{', ')']).next()?;
        let start = line_start + line.trim_end().len() - written.len();
        line_start += line.len();
        if start > fault.span.end {
            break;
        }
        let goes_on = code[line_start..]
            .trim_start()
            .starts_with(['(', '.', ')', ',', ';']);
        let Some((object, name)) = written.split_once('.').filter(|(object, name)| {
            dialect.has_object(object) && name.chars().all(char::is_alphanumeric) && !goes_on
        }) else {
            continue;
        };
        let members = dialect.members(object);
        let words = match members.iter().find(|member| member.name == name) {
            Some(member) if member.kind == MemberKind::Field => continue,
            Some(_) => text!(
                "`{name}` is a method, so it needs brackets and a `;`: `{written}();`",
                "`{name}` ist eine Methode und braucht Klammern und ein `;`: `{written}();`"
            ),
            None if name.is_empty() => text!(
                "A command is missing after `{written}`",
                "Nach `{written}` fehlt ein Befehl."
            ),
            None => {
                let names = || members.iter().map(|member| member.name);
                let meant = names()
                    .find(|known| known.starts_with(name))
                    .or_else(|| nearest(name, names()))?;
                text!(
                    "The name `{written}` is unknown. Did you mean `{object}.{meant}`?",
                    "Der Name `{written}` ist unbekannt. War `{object}.{meant}` gemeint?"
                )
            }
        };
        return Some(Fault {
            span: start..start + written.len(),
            ..fault_at(source, start, words)
        });
    }
    None
}

fn known_slip(source: &str, fault: &Fault) -> Option<Fault> {
    static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        SLIPS
            .iter()
            .map(|(pattern, _)| Regex::new(pattern).expect("the patterns are fixed"))
            .collect()
    });

    let start = source.floor_char_boundary(fault.span.start.saturating_sub(NEIGHBOURHOOD));
    let end = source.floor_char_boundary(fault.span.start + NEIGHBOURHOOD);
    let code = without_words(&source[start..end]);
    let last_line = fault_at(
        source,
        source.floor_char_boundary(fault.span.end),
        Text::default(),
    )
    .line;
    let lines = fault.line.saturating_sub(1)..=last_line + 1;
    let found = PATTERNS
        .iter()
        .zip(SLIPS)
        .flat_map(|(pattern, (_, words))| {
            let spans = pattern
                .captures_iter(code.as_str())
                .map_while(Result::ok)
                .filter_map(|found| found.get(1));
            spans.map(|span| Fault {
                span: start + span.start()..start + span.end(),
                ..fault_at(source, start + span.start(), (*words).into())
            })
        });
    found
        .filter(|slip| lines.contains(&slip.line))
        .min_by_key(|slip| slip.line)
}

/// Where its comments, strings and characters are. An open comment reaches to the end, or each would be searched for anew.
pub fn words_in(code: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"//.*|/\*[\s\S]*?(?:\*/|\z)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'"#)
            .expect("the pattern is fixed")
    });
    WORDS
        .find_iter(code)
        .map_while(Result::ok)
        .map(|words| words.range())
}

/// With spaces for what stands in comments and texts, so that all else keeps its position.
pub fn without_words(code: &str) -> String {
    let mut bare = code.to_owned();
    for words in words_in(code) {
        bare.replace_range(words.clone(), &" ".repeat(words.len()));
    }
    bare
}

pub fn wrong_case(word: &str, meant: &str) -> Text {
    text!(
        "`{word}` is written `{meant}`: Java tells capitals from small letters.",
        "`{word}` schreibt man `{meant}`: Java unterscheidet große und kleine Buchstaben."
    )
}

/// A keyword with capitals.
fn miscapitalised(source: &str) -> Option<Fault> {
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
            return Some(Fault {
                span: at..at + word.len(),
                ..fault_at(source, at, wrong_case(word, meant))
            });
        }
        start += line.len();
    }
    None
}
