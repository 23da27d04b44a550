//! Regular expressions: Java's notation put into that of `fancy_regex`.

use super::Outcome;
use crate::code::java::machine::Machine;
use crate::code::java::machine::heap::MAX_CELLS;
use crate::code::java::thrown::{Exception, Throws};
use crate::code::java::value::Value;
use fancy_regex::{Regex, RegexBuilder};
use std::cell::RefCell;
use std::rc::Rc;

const LONGEST_PATTERN: usize = 2000;
const MAX_BYTES: usize = 1 << 20;
const MAX_BACKTRACKING: usize = 1_000_000;
const CACHED_PATTERNS: usize = 16;
/// In machine steps: a search, and each byte that it passes or group that it finds.
const SEARCH_WORK: usize = 300;
const BYTE_WORK: usize = 10;

/// In Java these know only ASCII.
#[rustfmt::skip]
const CLASSES: [(&str, &str); 14] = [
    ("d", "[0-9]"), ("D", "[^0-9]"), ("w", "[0-9A-Za-z_]"), ("W", "[^0-9A-Za-z_]"),
    ("s", "[[:space:]]"), ("S", "[[:^space:]]"), ("h", "[ \t\u{a0}]"),
    ("p{Alpha}", "[A-Za-z]"), ("p{Upper}", "[A-Z]"), ("p{Lower}", "[a-z]"), ("p{Digit}", "[0-9]"),
    ("p{Alnum}", "[0-9A-Za-z]"), ("p{Punct}", "[[:punct:]]"), ("p{Space}", "[[:space:]]"),
];

fn translated(pattern: &str) -> String {
    let mut result = String::new();
    let mut rest = pattern;
    while let Some((before, after)) = rest.split_once('\\') {
        result += before;
        if let Some((name, class)) = CLASSES.iter().find(|(name, _)| after.starts_with(name)) {
            result += class;
            rest = &after[name.len()..];
        } else if let Some(quoted) = after.strip_prefix('Q') {
            let (literal, after) = quoted.split_once("\\E").unwrap_or((quoted, ""));
            result += &fancy_regex::escape(literal);
            rest = after;
        } else {
            let (escaped, after) = after.split_at(after.ceil_char_boundary(1));
            // To the library, `\<` and `\>` are the ends of a word.
            result += if matches!(escaped, "<" | ">") {
                ""
            } else {
                "\\"
            };
            result += escaped;
            rest = after;
        }
    }
    result + rest
}

fn compiled(pattern: String) -> Throws<Rc<Regex>> {
    thread_local! { static LATEST: RefCell<Vec<Rc<Regex>>> = const { RefCell::new(Vec::new()) }; }
    if pattern.len() > LONGEST_PATTERN {
        return Err(Exception::PatternSyntaxException.with("The pattern is too long"));
    }
    let pattern = translated(&pattern);
    LATEST.with_borrow_mut(|latest| {
        if let Some(known) = latest.iter().find(|known| known.as_str() == pattern) {
            return Ok(known.clone());
        }
        let built = RegexBuilder::new(&pattern)
            .backtrack_limit(MAX_BACKTRACKING)
            .delegate_size_limit(MAX_BYTES)
            .build();
        let regex = Rc::new(built.map_err(|error| Exception::PatternSyntaxException.with(error))?);
        latest.truncate(CACHED_PATTERNS - 1);
        latest.insert(0, regex.clone());
        Ok(regex)
    })
}

/// From a pattern, a text, and an `int[]` to model the result on. That has the number of groups, and
/// then for each match the start and the end of each group.
pub fn matches(machine: &mut Machine, arguments: &[Value]) -> Outcome {
    let regex = compiled(arguments[0].text()?)?;
    let text = arguments[1].text()?;
    let mut units_before = vec![0];
    for letter in text.chars() {
        let count = units_before[units_before.len() - 1] + letter.len_utf16() as i32;
        units_before.resize(units_before.len() + letter.len_utf8(), count);
    }
    let mut numbers = vec![regex.captures_len() as i32];
    let mut from = 0;
    machine.extra_work += SEARCH_WORK + BYTE_WORK * (text.len() + regex.as_str().len());
    while from <= text.len() {
        let search = regex.captures_from_pos(&text, from);
        let search = search.map_err(|_| {
            machine.extra_work += MAX_BACKTRACKING * BYTE_WORK;
            Exception::StackOverflowError.bare()
        });
        let Some(groups) = search? else {
            break;
        };
        numbers.extend(groups.iter().flat_map(|group| {
            group.map_or([-1; 2], |group| {
                [group.start(), group.end()].map(|byte| units_before[byte])
            })
        }));
        if numbers.len() > MAX_CELLS {
            return Err(Exception::OutOfMemoryError.bare());
        }
        let whole = groups.get(0).map_or(0..0, |whole| whole.range());
        let next_letter = text[whole.end..].chars().next().map_or(1, char::len_utf8);
        from = if whole.end > whole.start.max(from) {
            whole.end
        } else {
            whole.end + next_letter
        };
    }
    machine.extra_work += BYTE_WORK * numbers.len();
    let class = machine.heap.class(&arguments[2])?;
    Ok(machine.heap.add(class, numbers.into_iter().map(Value::Int)))
}

/// From a pattern and the name of a group; -1 if there is none.
pub fn group_number(arguments: &[Value]) -> Outcome {
    let name = arguments[1].text()?;
    let found = compiled(arguments[0].text()?)?
        .capture_names()
        .position(|known| known == Some(&name));
    Ok(Value::Int(found.map_or(-1, |number| number as i32)))
}
