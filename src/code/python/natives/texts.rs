//! The methods of `str` that have to be quick, or need Unicode's tables.

use crate::code::python::formatting::is_printable;
use crate::code::python::interruption::{Exception, Throws, error};
use crate::code::python::machine::Machine;
use crate::code::python::machine::native::{Native, native};
use crate::code::python::object::Object;
use crate::code::python::value::Value;
use unicode_general_category::{GeneralCategory, get_general_category};

pub(super) const METHODS: &[Native] = &[
    native("upper", [1, 1], |machine, given| {
        changed(machine, given[0], str::to_uppercase)
    }),
    native("lower", [1, 1], |machine, given| {
        changed(machine, given[0], str::to_lowercase)
    }),
    native("isdecimal", [1, 1], |machine, given| {
        all(machine, given[0], is_decimal)
    }),
    native("isdigit", [1, 1], |machine, given| {
        all(machine, given[0], |letter| {
            is_decimal(letter) || RAISED_DIGITS.contains(letter)
        })
    }),
    native("isnumeric", [1, 1], |machine, given| {
        all(machine, given[0], char::is_numeric)
    }),
    native("isalpha", [1, 1], |machine, given| {
        all(machine, given[0], is_letter)
    }),
    native("isalnum", [1, 1], |machine, given| {
        all(machine, given[0], |letter| {
            is_letter(letter) || letter.is_numeric()
        })
    }),
    native("isspace", [1, 1], |machine, given| {
        all(machine, given[0], is_space)
    }),
    native("isascii", [1, 1], |machine, given| {
        Ok(machine.text(given[0])?.is_ascii().into())
    }),
    native("isprintable", [1, 1], |machine, given| {
        Ok(machine.text(given[0])?.chars().all(is_printable).into())
    }),
    native("isupper", [1, 1], |machine, given| {
        has_only(machine, given[0], char::is_uppercase, char::is_lowercase)
    }),
    native("islower", [1, 1], |machine, given| {
        has_only(machine, given[0], char::is_lowercase, char::is_uppercase)
    }),
    native("strip", [1, 2], |machine, given| {
        stripped(machine, given, [true, true])
    }),
    native("lstrip", [1, 2], |machine, given| {
        stripped(machine, given, [true, false])
    }),
    native("rstrip", [1, 2], |machine, given| {
        stripped(machine, given, [false, true])
    }),
    native("find", [2, 4], |machine, given| {
        found(machine, given, |text, part| text.find(part))
            .map(|at| at.map_or(Value::Int(-1), Value::from))
    }),
    native("rfind", [2, 4], |machine, given| {
        found(machine, given, |text, part| text.rfind(part))
            .map(|at| at.map_or(Value::Int(-1), Value::from))
    }),
    native("index", [2, 4], |machine, given| {
        needed(found(machine, given, |text, part| text.find(part))?)
    }),
    native("rindex", [2, 4], |machine, given| {
        needed(found(machine, given, |text, part| text.rfind(part))?)
    }),
    native("count", [2, 4], |machine, given| {
        let part = machine.text(given[1])?;
        Ok(
            within(machine, given, |text, _| text.matches(&*part).count())?
                .unwrap_or(0)
                .into(),
        )
    }),
    native("startswith", [2, 4], |machine, given| {
        has_affix(machine, given, "startswith", |text, part| {
            text.starts_with(part)
        })
    }),
    native("endswith", [2, 4], |machine, given| {
        has_affix(machine, given, "endswith", |text, part| {
            text.ends_with(part)
        })
    }),
    native("split", [1, 3], split).named(&["sep", "maxsplit"]),
    native("join", [2, 2], |machine, given| {
        if !machine.is_iterable(given[1]) {
            return error!(TypeError, "can only join an iterable");
        }
        let (separator, parts) = (machine.text(given[0])?, machine.items(given[1])?);
        machine.joined(&separator, &parts)
    }),
    native("replace", [3, 4], replace),
];

const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉①②③④⑤⑥⑦⑧⑨";

fn is_decimal(letter: char) -> bool {
    get_general_category(letter) == GeneralCategory::DecimalNumber
}

fn is_letter(letter: char) -> bool {
    use GeneralCategory::*;
    matches!(
        get_general_category(letter),
        UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
    )
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || ('\x1c'..='\x1f').contains(&letter)
}

fn changed(machine: &mut Machine, text: Value, change: fn(&str) -> String) -> Throws {
    let text = machine.text(text)?;
    machine.new_text(&change(&text))
}

fn all(machine: &mut Machine, text: Value, test: fn(char) -> bool) -> Throws {
    let text = machine.text(text)?;
    Ok((!text.is_empty() && text.chars().all(test)).into())
}

fn has_only(
    machine: &mut Machine,
    text: Value,
    wanted: fn(char) -> bool,
    other: fn(char) -> bool,
) -> Throws {
    let text = machine.text(text)?;
    Ok((text.contains(wanted) && !text.contains(other)).into())
}

fn stripped(machine: &mut Machine, given: &[Value], [at_start, at_end]: [bool; 2]) -> Throws {
    let (text, letters) = (
        machine.text(given[0])?,
        given[1]
            .given()
            .map(|letters| machine.text(letters))
            .transpose()?,
    );
    machine.spend(
        letters
            .as_ref()
            .map_or(0, |letters| letters.len() / 64 * text.len()),
    )?;
    let goes = |letter| {
        letters
            .as_ref()
            .map_or_else(|| is_space(letter), |letters| letters.contains(letter))
    };
    let rest = if at_start {
        text.trim_start_matches(goes)
    } else {
        &text
    };
    machine.new_text(if at_end {
        rest.trim_end_matches(goes)
    } else {
        rest
    })
}

/// Looks at the part that the last two arguments bound, and is told where that begins. `None` if
/// they cross.
fn within<T>(
    machine: &mut Machine,
    given: &[Value],
    look: impl FnOnce(&str, usize) -> T,
) -> Throws<Option<T>> {
    let (start, stop) = (
        machine.bound_of_slice(given[2])?,
        machine.bound_of_slice(given[3])?,
    );
    machine.text(given[0])?;
    Ok(machine.chars(given[0]).and_then(|chars| {
        let position = |bound: i64| {
            (if bound < 0 {
                bound + chars.length as i64
            } else {
                bound
            })
            .max(0) as usize
        };
        let (start, stop) = (
            start.map_or(0, position),
            stop.map_or(chars.length, position).min(chars.length),
        );
        (start <= stop).then(|| look(&chars.text[chars.offset(start)..chars.offset(stop)], start))
    }))
}

fn found(
    machine: &mut Machine,
    given: &[Value],
    find: fn(&str, &str) -> Option<usize>,
) -> Throws<Option<usize>> {
    let part = machine.text(given[1])?;
    Ok(within(machine, given, |text, start| {
        Some(start + text[..find(text, &part)?].chars().count())
    })?
    .flatten())
}

fn needed(position: Option<usize>) -> Throws {
    position
        .map(Value::from)
        .ok_or_else(|| Exception::ValueError.with("substring not found"))
}

fn has_affix(
    machine: &mut Machine,
    given: &[Value],
    name: &str,
    has: fn(&str, &str) -> bool,
) -> Throws {
    let affixes = match machine.object(machine.plain(given[1])) {
        Some(Object::Tuple(affixes)) => affixes.to_vec(),
        Some(Object::Text(_)) => vec![given[1]],
        _ => {
            return error!(
                TypeError,
                "{name} first arg must be str or a tuple of str, not {}",
                machine.class_name(given[1])
            );
        }
    };
    let affixes = affixes
        .into_iter()
        .map(|affix| machine.text(affix))
        .collect::<Throws<Vec<_>>>()?;
    Ok((within(machine, given, |text, _| {
        affixes.iter().any(|affix| has(text, affix))
    })? == Some(true))
    .into())
}

/// A negative one is no limit.
fn limit(machine: &mut Machine, count: Value) -> Throws<usize> {
    Ok(machine
        .index(count.or(Value::Int(-1)))?
        .try_into()
        .unwrap_or(usize::MAX - 1))
}

fn split(machine: &mut Machine, given: &[Value]) -> Throws {
    let (text, most) = (machine.text(given[0])?, limit(machine, given[2])?);
    if let Some(separator) = given[1].given() {
        return match &*machine.text(separator)? {
            "" => error!(ValueError, "empty separator"),
            separator => machine.new_texts(text.splitn(most + 1, separator)),
        };
    }
    let (mut words, mut rest) = (Vec::new(), text.trim_start_matches(is_space));
    while !rest.is_empty() {
        let (word, after) = rest
            .split_once(is_space)
            .filter(|_| words.len() < most)
            .unwrap_or((rest, ""));
        words.push(word);
        rest = after.trim_start_matches(is_space);
    }
    machine.new_texts(words)
}

fn replace(machine: &mut Machine, given: &[Value]) -> Throws {
    let (text, old, new) = (
        machine.text(given[0])?,
        machine.text(given[1])?,
        machine.text(given[2])?,
    );
    let count = text.matches(&*old).take(limit(machine, given[3])?).count();
    machine.check_length(count.saturating_mul(new.len()))?;
    machine.spend(count)?;
    machine.new_text(&text.replacen(&*old, &new, count))
}
