//! The built-in functions on plain values, and the ways to the world.

use crate::code::python::bytecode::{Comparison, Operator};
use crate::code::python::interruption::{Exception, Throws, error, refuse};
use crate::code::python::machine::Machine;
use crate::code::python::machine::native::{ANY_NUMBER, Native, native};
use crate::code::python::machine::showing::address;
use crate::code::python::names::Name;
use crate::code::python::value::Value;
use crate::code::{Call, Datum};

/// A longer range is gone through in Python, which can pause and needs no list.
const LONG: usize = 100_000;

pub(super) const FUNCTIONS: &[Native] = &[
    native("print", [0, ANY_NUMBER], print).named(&["sep", "end", "file", "flush"]),
    native("len", [1, 1], |machine, given| {
        match machine.plain_length(given[0]) {
            Some(length) if machine.special(given[0], Name::LEN).is_none() => Ok(length.into()),
            _ => machine.defer("_length", given),
        }
    }),
    native("min", [1, ANY_NUMBER], |machine, given| {
        extreme(machine, given, Comparison::Less)
    })
    .named(&["key", "default"]),
    native("max", [1, ANY_NUMBER], |machine, given| {
        extreme(machine, given, Comparison::Greater)
    })
    .named(&["key", "default"]),
    native("sum", [1, 2], sum).named(&["start"]),
    native("repr", [1, 1], |machine, given| {
        match machine.special(given[0], Name::REPR) {
            Some(_) => machine.defer("_repr", given),
            None => machine
                .repr(given[0])
                .and_then(|text| machine.new_text(&text)),
        }
    }),
    native("ascii", [1, 1], |machine, given| {
        machine
            .ascii(given[0])
            .and_then(|text| machine.new_text(&text))
    }),
    native("_format", [2, 2], |machine, given| {
        machine.plain_format(given[0], given[1])
    }),
    native("hash", [1, 1], |machine, given| {
        machine.hash(given[0]).map(Value::Int)
    }),
    native("id", [1, 1], |machine, given| match given[0] {
        Value::Object(object) => Ok(address(object).into()),
        other => machine.hash(other).map(Value::Int),
    }),
    native("chr", [1, 1], chr),
    native("ord", [1, 1], ord),
    native("_refuse", [1, 1], |machine, given| {
        refuse(&machine.text(given[0])?)
    }),
    native("_read_line", [1, 1], |machine, given| {
        let question = machine.text(given[0])?;
        let question = if question.is_empty() {
            Datum::Nothing
        } else {
            Datum::Text(question.to_string())
        };
        machine.ask("input", Call::ReadLine, vec![question])
    }),
    native("_sleep", [1, 1], |machine, given| {
        let milliseconds = machine.index(given[0])?;
        machine.ask("sleep", Call::Sleep, vec![Datum::Long(milliseconds)])
    }),
    native("_nanoseconds", [0, 0], |machine, _| {
        machine.ask("time", Call::Nanoseconds, Vec::new())
    }),
    native("_run_fraction", [0, 0], |machine, _| {
        machine.ask("random", Call::RandomFraction, Vec::new())
    }),
];

fn print(machine: &mut Machine, given: &[Value]) -> Throws {
    let (values, options) = given.split_at(given.len() - 4);
    if options[2].given().is_some()
        || values
            .iter()
            .any(|value| machine.instance(*value).is_some())
    {
        let values = machine.new_tuple(values);
        return machine.defer("_print", &[values, options[0], options[1], options[2]]);
    }
    let mut option = |value: Value, name: &str, usual: &str| match value.given() {
        None => Ok(usual.into()),
        Some(value) if machine.chars(value).is_some() => machine.text(value),
        Some(value) => error!(
            TypeError,
            "{name} must be None or a string, not {}",
            machine.class_name(value)
        ),
    };
    let (separator, end) = (
        option(options[0], "sep", " ")?,
        option(options[1], "end", "\n")?,
    );
    let mut line = String::new();
    for (number, value) in values.iter().enumerate() {
        line.extend([
            if number > 0 { &separator } else { "" },
            &machine.str(*value)?,
        ]);
        machine.check_length(line.len())?;
    }
    machine.print(&(line + &end))
}

fn is_for_python(machine: &Machine, iterable: Value) -> bool {
    machine.is_lazy(iterable)
        || machine
            .plain_length(iterable)
            .is_some_and(|length| length > LONG)
}

fn extreme(machine: &mut Machine, given: &[Value], beats: Comparison) -> Throws {
    let (values, &[key, default]) = given
        .split_last_chunk()
        .unwrap_or((&[], &[Value::Unset; 2]));
    if let (&[Value::Int(one), Value::Int(other)], Value::Unset, Value::Unset) =
        (values, key, default)
    {
        return Ok(Value::Int(if beats.holds(other, one) {
            other
        } else {
            one
        }));
    }
    let is_max = beats == Comparison::Greater;
    let name = if is_max { "max" } else { "min" };
    let iterable = match values {
        [iterable] => *iterable,
        _ if default != Value::Unset => {
            return error!(
                TypeError,
                "Cannot specify a default for {name}() with multiple positional arguments"
            );
        }
        _ => machine.new_tuple(values),
    };
    if key.given().is_some() || is_for_python(machine, iterable) {
        let defaults = machine.new_tuple(
            Some(default)
                .filter(|default| *default != Value::Unset)
                .as_slice(),
        );
        return machine.defer(
            if is_max { "_max" } else { "_min" },
            &[iterable, key, defaults],
        );
    }
    let items = machine.items(iterable)?;
    let mut best = items.first().copied().unwrap_or(default);
    for item in items.into_iter().skip(1) {
        machine.spend(1)?;
        if machine.holds(beats, item, best)? {
            best = item;
        }
    }
    Some(best)
        .filter(|best| *best != Value::Unset)
        .ok_or_else(|| Exception::ValueError.with(format!("{name}() arg is an empty sequence")))
}

fn sum(machine: &mut Machine, given: &[Value]) -> Throws {
    let mut total = given[1].or(Value::Int(0));
    if machine.chars(total).is_some() {
        return error!(
            TypeError,
            "sum() can't sum strings [use ''.join(seq) instead]"
        );
    }
    let is_number = |value: &Value| {
        matches!(
            value,
            Value::Int(_) | Value::Float(_) | Value::True | Value::False
        )
    };
    let items = machine
        .sequence(given[0])
        .filter(|items| items.len() <= LONG && is_number(&total) && items.iter().all(is_number));
    let Some(items) = items.map(<[Value]>::to_vec) else {
        return machine.defer("_sum", &[given[0], total]);
    };
    machine.spend(items.len())?;
    for item in items {
        total = match (total, item) {
            (Value::Int(total), Value::Int(item)) if let Some(sum) = total.checked_add(item) => {
                Value::Int(sum)
            }
            _ => machine.operate(Operator::Add, total, item, false)?,
        };
    }
    Ok(total)
}

fn chr(machine: &mut Machine, given: &[Value]) -> Throws {
    match u32::try_from(machine.index(given[0])?) {
        Ok(code) if let Some(letter) = char::from_u32(code) => Ok(machine.letter(letter)),
        Ok(..0x11_0000) => refuse("chr(0xD800) … chr(0xDFFF)"),
        _ => error!(ValueError, "chr() arg not in range(0x110000)"),
    }
}

fn ord(machine: &mut Machine, given: &[Value]) -> Throws {
    match machine.chars(given[0]) {
        Some(chars) if let (1, Some(letter)) = (chars.length, chars.text.chars().next()) => {
            Ok(Value::Int(u32::from(letter).into()))
        }
        Some(chars) => error!(
            TypeError,
            "ord() expected a character, but string of length {} found", chars.length
        ),
        None => error!(
            TypeError,
            "ord() expected string of length 1, but {} found",
            machine.class_name(given[0])
        ),
    }
}
