//! The methods of `String`.

use super::arrays;
use super::numbers::is_whitespace;
use crate::code::java::machine::native::Body::{OnHeap, Pure, Quick};
use crate::code::java::machine::native::{Native, Outcome};
use crate::code::java::machine::{LONGEST_STRING, Machine};
use crate::code::java::thrown::{Exception, Throws, null};
use crate::code::java::value::Value::{self, Int};
use std::sync::Arc;

#[rustfmt::skip]
pub const NATIVES: &[Native] = &[
    ("String.length", Quick(|a| Ok(Int(a[0].units()?.len() as i32)))),
    ("String.charAt", Quick(|a| char_at(a[0].units()?, a[1].int()))),
    ("String.substring", Quick(substring)),
    ("String.equals", Pure(|a| Ok((Some(a[0].units()?) == a[1].units().ok()).into()))),
    ("String.compareTo", Pure(|a| Ok(compare(a[0].units()?, a[1].units()?)))),
    ("String.hashCode", Pure(hash)),
    ("String.indexOf", Pure(index_of)),
    ("String.lastIndexOf", Pure(last_index_of)),
    ("String.replace", Pure(replace)),
    ("String.repeat", Pure(repeat)),
    ("String.toUpperCase", Pure(|a| changed(&a[0], &a[0].text()?.to_uppercase()))),
    ("String.toLowerCase", Pure(|a| changed(&a[0], &a[0].text()?.to_lowercase()))),
    ("String.trim", Pure(|a| trimmed(&a[0], [true, true], |letter| letter <= ' '))),
    ("String.stripLeading", Pure(|a| trimmed(&a[0], [true, false], is_whitespace))),
    ("String.stripTrailing", Pure(|a| trimmed(&a[0], [false, true], is_whitespace))),
    ("Character.toString", Quick(code_point_as_text)),
    ("String.intern", OnHeap(intern)),
    ("String.$copy", Pure(|a| units(a[0].units()?.iter().copied()))),
    ("String.$of", OnHeap(|machine, a| units(arrays::slice(machine, a)?.iter().map(|unit| unit.int() as u16)))),
    ("String.$putInto", OnHeap(put_into)),
];

impl Value {
    pub fn units(&self) -> Throws<&[u16]> {
        match self {
            Self::String(text) => Ok(text),
            _ => Err(null()),
        }
    }

    pub fn text(&self) -> Throws<String> {
        self.units().map(String::from_utf16_lossy)
    }
}

/// Java gives back the very same string if there was nothing to change.
fn changed(original: &Value, text: &str) -> Outcome {
    let result = Value::from(text);
    Ok(if result == *original {
        original.clone()
    } else {
        result
    })
}

/// `ends` says whether at the start and whether at the end.
fn trimmed(value: &Value, ends: [bool; 2], is_blank: fn(char) -> bool) -> Outcome {
    let text = value.units()?;
    let is_blank = |unit: &&u16| char::from_u32((**unit).into()).is_some_and(is_blank);
    let start = text
        .iter()
        .take_while(|unit| ends[0] && is_blank(unit))
        .count();
    let after = text[start..]
        .iter()
        .rev()
        .take_while(|unit| ends[1] && is_blank(unit))
        .count();
    substring(&[
        value.clone(),
        Int(start as i32),
        Int((text.len() - after) as i32),
    ])
}

/// `None` for a number that is no code point.
fn units_of(code_point: i32) -> Option<Vec<u16>> {
    if let Ok(unit) = u16::try_from(code_point) {
        return Some(vec![unit]);
    }
    Some(
        char::from_u32(code_point as u32)?
            .encode_utf16(&mut [0; 2])
            .to_vec(),
    )
}

fn code_point_as_text(arguments: &[Value]) -> Outcome {
    let code = arguments[0].int();
    let unfit = || {
        Exception::IllegalArgumentException
            .with(format!("Not a valid Unicode code point: 0x{code:X}"))
    };
    units(units_of(code).ok_or_else(unfit)?.into_iter())
}

/// One unit too many is enough for the machine to end the run, so nothing larger is ever built.
fn units(units: impl Iterator<Item = u16>) -> Outcome {
    Ok(Value::String(Arc::new(
        units.take(LONGEST_STRING + 1).collect(),
    )))
}

fn char_at(text: &[u16], index: i32) -> Outcome {
    let outside = || {
        // The JDK holds Latin-1 texts in another way, and words this differently for them.
        let words = match text.iter().all(|unit| *unit <= 0xff) {
            true => format!("String index out of range: {index}"),
            false => format!("index {index}, length {}", text.len()),
        };
        Exception::StringIndexOutOfBoundsException.with(words)
    };
    Ok(Int((*text.get(index as usize).ok_or_else(outside)?).into()))
}

fn substring(arguments: &[Value]) -> Outcome {
    let text = arguments[0].units()?;
    let length = text.len() as i32;
    let begin = arguments[1].int();
    let end = arguments.get(2).map_or(length, Value::int);
    if (begin, end) == (0, length) {
        return Ok(arguments[0].clone());
    }
    let outside = || {
        Exception::StringIndexOutOfBoundsException
            .with(format!("begin {begin}, end {end}, length {length}"))
    };
    units(
        text.get(begin as usize..end as usize)
            .ok_or_else(outside)?
            .iter()
            .copied(),
    )
}

fn compare(a: &[u16], b: &[u16]) -> Value {
    let mut differences = a.iter().zip(b).map(|(a, b)| i32::from(*a) - i32::from(*b));
    Int(differences
        .find(|difference| *difference != 0)
        .unwrap_or(a.len() as i32 - b.len() as i32))
}

fn hash(arguments: &[Value]) -> Outcome {
    let units = arguments[0].units()?.iter();
    Ok(Int(units.fold(0i32, |hash, unit| {
        hash.wrapping_mul(31).wrapping_add((*unit).into())
    })))
}

/// Each unit of a string or a `char` as a letter of four bytes, so that Rust's linear-time search
/// applies and counts as Java does.
fn widened(value: &Value) -> Throws<String> {
    let of_letter;
    let units = match value {
        Int(code) => {
            of_letter = units_of(*code);
            // No text holds this.
            let Some(units) = &of_letter else {
                return Ok("none".into());
            };
            units
        }
        _ => value.units()?,
    };
    Ok(units
        .iter()
        .filter_map(|unit| char::from_u32(0x10000 + u32::from(*unit)))
        .collect())
}

fn index_of(arguments: &[Value]) -> Outcome {
    let text = widened(&arguments[0])?;
    let from = (arguments.get(2).map_or(0, Value::int).max(0) as usize * 4).min(text.len());
    let found = text[from..].find(&widened(&arguments[1])?);
    Ok(Int(found.map_or(-1, |at| (at + from) as i32 / 4)))
}

fn last_index_of(arguments: &[Value]) -> Outcome {
    let text = widened(&arguments[0])?;
    let sought = widened(&arguments[1])?;
    let from = usize::try_from(arguments.get(2).map_or(i32::MAX, Value::int)).ok();
    let found =
        from.and_then(|from| text[..(from * 4 + sought.len()).min(text.len())].rfind(&sought));
    Ok(Int(found.map_or(-1, |at| at as i32 / 4)))
}

fn replace(arguments: &[Value]) -> Outcome {
    let text = widened(&arguments[0])?;
    let old = widened(&arguments[1])?;
    let new = widened(&arguments[2])?;
    if !text.contains(&old) {
        return Ok(arguments[0].clone());
    }
    let mut pieces: Vec<&str> = text.split(&old).flat_map(|piece| [piece, &new]).collect();
    pieces.pop();
    units(
        pieces
            .into_iter()
            .flat_map(str::chars)
            .map(|letter| (letter as u32 - 0x10000) as u16),
    )
}

fn repeat(arguments: &[Value]) -> Outcome {
    let text = arguments[0].units()?;
    let negative = |_| {
        Exception::IllegalArgumentException.with(format!("count is negative: {}", arguments[1]))
    };
    let times = usize::try_from(arguments[1].int()).map_err(negative)?;
    units(
        text.iter()
            .copied()
            .cycle()
            .take(times.saturating_mul(text.len())),
    )
}

/// Into a part of an array, from a text.
fn put_into(machine: &mut Machine, arguments: &[Value]) -> Outcome {
    for (element, unit) in arrays::slice(machine, arguments)?
        .iter_mut()
        .zip(arguments[3].units()?)
    {
        *element = Int((*unit).into());
    }
    Ok(Value::Null)
}

/// The literal with the same letters, if there is one.
fn intern(machine: &mut Machine, arguments: &[Value]) -> Outcome {
    arguments[0].units()?;
    machine.extra_work += machine.program.constants.len();
    let literal = machine
        .program
        .constants
        .iter()
        .find(|literal| **literal == arguments[0]);
    Ok(literal.unwrap_or(&arguments[0]).clone())
}
