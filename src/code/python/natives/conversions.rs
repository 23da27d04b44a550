//! What calling a built-in class makes, and the built-in functions on numbers.

use super::classes::class;
use crate::code::python::formatting::{MOST_DIGITS, quoted};
use crate::code::python::interruption::{Exception, Throws, error, refuse};
use crate::code::python::machine::Machine;
use crate::code::python::machine::native::{Native, native};
use crate::code::python::names::Name;
use crate::code::python::numbers::Number;
use crate::code::python::object::{Object, Steps};
use crate::code::python::value::{Kind, Value};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};
use std::cmp::Ordering;

pub(super) const MAKERS: &[(Kind, Native)] = &[
    (
        Kind::Object,
        native("object", [0, 0], |machine, _| {
            Ok(machine.new_instance(Kind::Object.class(), Value::Unset))
        }),
    ),
    (
        Kind::Type,
        native("type", [1, 3], |machine, given| match given[1] {
            Value::Unset => Ok(Value::Object(machine.class_of(given[0]))),
            _ => machine.defer("_make_class", given),
        }),
    ),
    (Kind::Int, native("int", [0, 2], int).named(&["base"])),
    (Kind::Float, native("float", [0, 1], float)),
    (
        Kind::Bool,
        native("bool", [0, 1], |machine, given| {
            match machine.has_own_truth(given[0]) {
                true => machine.defer("_truth", given),
                false => Ok(machine.is_plainly_true(given[0].or(Value::False)).into()),
            }
        }),
    ),
    (
        Kind::Text,
        native("str", [0, 1], |machine, given| match given[0] {
            Value::Unset => machine.new_text(""),
            value if machine.instance(value).is_some() => machine.defer("_str", given),
            value if machine.chars(value).is_some() => Ok(value),
            value => machine.str(value).and_then(|text| machine.new_text(&text)),
        }),
    ),
    (
        Kind::Tuple,
        native("tuple", [0, 1], |machine, given| {
            items(machine, given[0]).map(|items| machine.new_tuple(&items))
        }),
    ),
    (
        Kind::List,
        native("list", [0, 1], |machine, given| {
            items(machine, given[0]).map(|items| machine.new_list(items))
        }),
    ),
    (
        Kind::Set,
        native("set", [0, 1], |machine, given| {
            items(machine, given[0]).and_then(|items| machine.new_set(Value::None, &items))
        }),
    ),
    (
        Kind::FrozenSet,
        native("frozenset", [0, 1], |machine, given| {
            let (items, model) = (
                items(machine, given[0])?,
                machine.add(Object::FrozenSet(Box::default())),
            );
            machine.new_set(model, &items)
        }),
    ),
    (Kind::Range, native("range", [1, 3], range)),
    (
        Kind::Slice,
        native("slice", [1, 3], |machine, given| {
            let [start, stop] = if given[1] == Value::Unset {
                [Value::None, given[0]]
            } else {
                [given[0], given[1]]
            };
            Ok(machine.add(Object::Slice([start, stop, given[2].or(Value::None)])))
        }),
    ),
    (
        Kind::Super,
        native("super", [2, 2], |machine, given| {
            let class = class(machine, given[0])?;
            Ok(machine.add(Object::Super {
                class,
                receiver: given[1],
            }))
        }),
    ),
];

pub(super) const FUNCTIONS: &[Native] = &[
    native("abs", [1, 1], |machine, given| {
        match machine
            .number(given[0])
            .filter(|_| machine.instance(given[0]).is_none())
        {
            Some(Number::Small(number)) if number != i64::MIN => Ok(Value::Int(number.abs())),
            Some(Number::Float(real)) => Ok(real.abs().into()),
            Some(whole) => machine.new_number(Number::Big(whole.whole().unwrap_or_default().abs())),
            None => machine.defer("_abs", given),
        }
    }),
    native("round", [1, 2], round).named(&["number", "ndigits"]),
    native("_index", [1, 1], |machine, given| {
        machine
            .whole(given[0])
            .and_then(|number| machine.new_number(number))
    }),
    native("_modular_power", [3, 3], modular_power),
];

pub(super) const OF_INT: &[Native] = &[native("bit_length", [1, 1], |machine, given| {
    Ok(Value::Int(big(machine, given[0])?.bits() as i64))
})];

pub(super) fn big(machine: &mut Machine, value: Value) -> Throws<BigInt> {
    let number = machine.whole(value)?;
    machine.spend(number.words())?;
    Ok(number.whole().unwrap_or_default())
}

fn items(machine: &mut Machine, iterable: Value) -> Throws<Vec<Value>> {
    if iterable == Value::Unset {
        Ok(Vec::new())
    } else {
        machine.items(iterable)
    }
}

fn range(machine: &mut Machine, given: &[Value]) -> Throws {
    let [start, stop] = if given[1] == Value::Unset {
        [Value::Int(0), given[0]]
    } else {
        [given[0], given[1]]
    };
    let mut part = |value| match machine.whole(value)? {
        Number::Small(number) => Ok(number),
        _ => refuse("range(2 ** 63)"),
    };
    match (part(start)?, part(stop)?, part(given[2].or(Value::Int(1)))?) {
        (.., 0) => error!(ValueError, "range() arg 3 must not be zero"),
        (start, stop, step) => Ok(machine.add(Object::Range(Steps { start, stop, step }))),
    }
}

/// `None` if one stands anywhere but between two digits.
fn without_underscores(written: &str, radix: u32) -> Option<String> {
    let is_digit = |letter: Option<char>| letter.is_some_and(|letter| letter.is_digit(radix));
    let mut places = written.match_indices('_').map(|(at, _)| at);
    let are_between = places.all(|at| {
        is_digit(written[..at].chars().next_back()) && is_digit(written[at + 1..].chars().next())
    });
    are_between.then(|| written.replace('_', ""))
}

fn parse_whole(written: &str, base: u32) -> Option<BigInt> {
    let written = written.trim().to_lowercase();
    let unsigned = written.strip_prefix(['+', '-']).unwrap_or(&written);
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .filter(|(_, radix)| [0, *radix].contains(&base));
    let prefixed = prefixed
        .into_iter()
        .find_map(|(prefix, radix)| Some((unsigned.strip_prefix(prefix)?, radix)));
    let (digits, radix) = match prefixed {
        Some((digits, radix)) => (digits.strip_prefix('_').unwrap_or(digits), radix),
        None => (unsigned, if base == 0 { 10 } else { base }),
    };
    let digits = without_underscores(digits, radix)
        .filter(|digits| digits.chars().all(|digit| digit.is_digit(radix)))?;
    let number = BigInt::parse_bytes(digits.as_bytes(), radix)?;
    let has_leading_zero =
        base == 0 && prefixed.is_none() && digits.starts_with('0') && !number.is_zero();
    (!has_leading_zero).then(|| {
        if written.starts_with('-') {
            -number
        } else {
            number
        }
    })
}

fn int(machine: &mut Machine, given: &[Value]) -> Throws {
    let value = given[0].or(Value::Int(0));
    let number = match machine.number(value) {
        _ if machine.chars(value).is_some() => {
            let (written, base) = (
                machine.text(value)?,
                machine.index(given[1].or(Value::Int(10)))?,
            );
            if base != 0 && !(2..=36).contains(&base) {
                return error!(ValueError, "int() base must be >= 2 and <= 36, or 0");
            }
            if written.trim().len() > MOST_DIGITS {
                return error!(
                    ValueError,
                    "Exceeds the limit ({MOST_DIGITS} digits) for integer string conversion"
                );
            }
            let invalid = || {
                Exception::ValueError.with(format!(
                    "invalid literal for int() with base {base}: {}",
                    quoted(&written)
                ))
            };
            Number::Big(parse_whole(&written, base as u32).ok_or_else(invalid)?)
        }
        _ if given[1] != Value::Unset => {
            return error!(
                TypeError,
                "int() can't convert non-string with explicit base"
            );
        }
        Some(Number::Float(real)) if real.abs() < 1e18 => Number::Small(real as i64),
        Some(Number::Float(real)) => Number::truncated(real)?,
        Some(whole) => whole,
        None => return machine.defer("_int", &[value]),
    };
    machine.new_number(number)
}

fn float(machine: &mut Machine, given: &[Value]) -> Throws {
    let value = given[0].or(Value::Int(0));
    if let Some(number) = machine.number(value) {
        return number.real().map(Value::from);
    }
    if machine.chars(value).is_none() {
        return machine.defer("_float", given);
    }
    let written = machine.text(value)?;
    match without_underscores(written.trim(), 10).and_then(|digits| digits.parse::<f64>().ok()) {
        Some(real) => Ok(real.into()),
        None => error!(
            ValueError,
            "could not convert string to float: {}",
            quoted(&written)
        ),
    }
}

/// To a multiple of ten to the `power`, and a half to the even one. `beyond` is the sign of what a
/// float has after its point.
fn to_tens(whole: &BigInt, beyond: Ordering, power: u64) -> BigInt {
    let unit = BigInt::from(10).pow(power.min(whole.bits() / 3 + 2) as u32);
    let (times, rest) = whole.div_mod_floor(&unit);
    let is_up = match (rest * 2_u8).cmp(&unit).then(beyond) {
        Ordering::Equal => times.is_odd(),
        order => order.is_gt(),
    };
    (times + u8::from(is_up)) * unit
}

fn round(machine: &mut Machine, given: &[Value]) -> Throws {
    /// No float has more decimals that matter.
    const MOST_DECIMALS: i64 = 400;
    let has_own =
        machine.instance(given[0]).is_some() && machine.special(given[0], Name::ROUND).is_some();
    let Some(number) = machine.number(given[0]).filter(|_| !has_own) else {
        return machine.defer("_round", given);
    };
    let decimals = given[1]
        .given()
        .map(|decimals| machine.index(decimals))
        .transpose()?;
    machine.spend(10 + number.words().pow(2) / 8)?;
    let rounded = match (number, decimals) {
        (Number::Float(real), None) => Number::truncated(real.round_ties_even())?,
        (Number::Float(real), Some(decimals)) if !real.is_finite() || decimals > MOST_DECIMALS => {
            Number::Float(real)
        }
        (Number::Float(real), Some(decimals @ 0..)) => Number::Float(
            format!("{real:.0$}", decimals as usize)
                .parse()
                .unwrap_or(real),
        ),
        (Number::Float(real), Some(decimals)) => {
            let whole = Number::truncated(real)?.whole().unwrap_or_default();
            let beyond = real.fract().partial_cmp(&0.0).unwrap_or(Ordering::Equal);
            Number::Float(
                Number::Big(to_tens(&whole, beyond, decimals.unsigned_abs()))
                    .real()?
                    .copysign(real),
            )
        }
        (whole, Some(decimals @ ..0)) => Number::Big(to_tens(
            &whole.whole().unwrap_or_default(),
            Ordering::Equal,
            decimals.unsigned_abs(),
        )),
        (whole, _) => whole,
    };
    machine.new_number(rounded)
}

fn modular_power(machine: &mut Machine, given: &[Value]) -> Throws {
    let (mut base, exponent, modulus) = (
        big(machine, given[0])?,
        big(machine, given[1])?,
        big(machine, given[2])?,
    );
    if modulus.is_zero() {
        return error!(ValueError, "pow() 3rd argument cannot be 0");
    }
    machine.spend(
        (modulus.bits() as usize / 64 + 1).pow(2) * exponent.bits().max(modulus.bits()) as usize
            / 4,
    )?;
    if exponent.is_negative() {
        base = base.modinv(&modulus).ok_or_else(|| {
            Exception::ValueError.with("base is not invertible for the given modulus")
        })?;
    }
    machine.new_number(Number::Big(base.modpow(&exponent.abs(), &modulus)))
}
