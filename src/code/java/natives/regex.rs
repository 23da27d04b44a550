//! Searching with regular expressions.

use super::regex_notation::translated;
use crate::code::java::machine::Machine;
use crate::code::java::machine::heap::MAX_CELLS;
use crate::code::java::machine::native::Outcome;
use crate::code::java::thrown::{Exception, Throws, unsupported};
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

/// Groups and classes within each other are read by recursion.
const MAX_BRACKETS: usize = 250;

/// By the numbers that `Matcher` has for them: what stands before and after a pattern.
const ANCHORS: [[&str; 2]; 3] = [["", ""], [r"\A(?:", ")"], [r"\A(?:", r")\z"]];

/// From the first two arguments, which are a pattern and its flags.
fn compiled(arguments: &[Value], anchors: usize) -> Throws<Rc<Regex>> {
    type Known = ((String, i32, usize), Rc<Regex>);
    thread_local! { static LATEST: RefCell<Vec<Known>> = const { RefCell::new(Vec::new()) }; }
    let key = (arguments[0].text()?, arguments[1].int(), anchors);
    let (written, flags, _) = &key;
    if written.len() > LONGEST_PATTERN || written.matches(['(', '[']).count() > MAX_BRACKETS {
        return Err(Exception::PatternSyntaxException.with("The pattern is too long"));
    }
    LATEST.with_borrow_mut(|latest| {
        if let Some((_, known)) = latest.iter().find(|(known, _)| *known == key) {
            return Ok(known.clone());
        }
        let [before, after] = ANCHORS[anchors];
        let built = RegexBuilder::new(&[before, &translated(written, *flags)?, after].concat())
            .backtrack_limit(MAX_BACKTRACKING)
            .delegate_size_limit(MAX_BYTES)
            .build();
        let regex =
            Rc::new(built.map_err(|_| unsupported(format!("Pattern.compile(\"{written}\")")))?);
        latest.truncate(CACHED_PATTERNS - 1);
        latest.insert(0, (key.clone(), regex.clone()));
        Ok(regex)
    })
}

/// As `Pattern.$search` describes it. Its last argument is an `int[]` to model the result on.
pub fn search(machine: &mut Machine, arguments: &[Value]) -> Outcome {
    let anchors = (arguments[2].int() as usize).min(ANCHORS.len() - 1);
    let regex = compiled(arguments, anchors)?;
    let text = arguments[3].text()?;
    let mut units_before = vec![0];
    for letter in text.chars() {
        let count = units_before[units_before.len() - 1] + letter.len_utf16() as i32;
        units_before.resize(units_before.len() + letter.len_utf8(), count);
    }
    let mut numbers = vec![regex.captures_len() as i32];
    let first_byte = units_before.partition_point(|count| *count < arguments[4].int());
    let mut from = match first_byte > text.len() {
        true => first_byte,
        false => text.ceil_char_boundary(first_byte),
    };
    machine.extra_work += SEARCH_WORK + BYTE_WORK * (text.len() + arguments[0].units()?.len());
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
        from = if whole.end > whole.start {
            whole.end
        } else {
            whole.end + next_letter
        };
    }
    machine.extra_work += BYTE_WORK * numbers.len();
    let class = machine.heap.class(&arguments[5])?;
    Ok(machine.heap.add(class, numbers.into_iter().map(Value::Int)))
}

pub fn group_count(arguments: &[Value]) -> Outcome {
    Ok(Value::Int(
        compiled(arguments, 0)?.captures_len() as i32 - 1,
    ))
}

/// From a pattern, its flags and the name of a group; -1 if there is none.
pub fn group_number(arguments: &[Value]) -> Outcome {
    let name = arguments[2].text()?;
    let found = compiled(arguments, 0)?
        .capture_names()
        .position(|known| known == Some(&name));
    Ok(Value::Int(found.map_or(-1, |number| number as i32)))
}
