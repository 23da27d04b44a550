//! `Math` and the wrappers.

use super::arrays;
use crate::code::java::machine::native::Body::{Pure, Quick};
use crate::code::java::machine::native::{Native, Outcome};
use crate::code::java::thrown::{Exception, Throws};
use crate::code::java::value::Value::{self, Double, Int, Long};

macro_rules! real {
    ($method:ident) => {
        Quick(|a| Ok(Double(a[0].double().$method())))
    };
}

#[rustfmt::skip]
pub const NATIVES: &[Native] = &[
    ("Math.abs", Quick(|a| Ok(if a[0].double().is_sign_negative() { a[0].negated() } else { a[0].clone() }))),
    ("Math.max", Quick(|a| Ok(extreme(a, std::cmp::Ordering::Greater)))),
    ("Math.min", Quick(|a| Ok(extreme(a, std::cmp::Ordering::Less)))),
    ("Math.pow", Quick(|a| Ok(Double(power(a[0].double(), a[1].double()))))),
    ("Math.hypot", Quick(|a| Ok(Double(a[0].double().hypot(a[1].double()))))),
    ("Math.atan2", Quick(|a| Ok(Double(a[0].double().atan2(a[1].double()))))),
    ("Math.sqrt", real!(sqrt)),
    ("Math.cbrt", real!(cbrt)),
    ("Math.floor", real!(floor)),
    ("Math.ceil", real!(ceil)),
    ("Math.rint", real!(round_ties_even)),
    ("Math.exp", real!(exp)),
    ("Math.log", real!(ln)),
    ("Math.log10", real!(log10)),
    ("Math.sin", real!(sin)),
    ("Math.cos", real!(cos)),
    ("Math.tan", real!(tan)),
    ("Math.asin", real!(asin)),
    ("Math.acos", real!(acos)),
    ("Math.atan", real!(atan)),
    ("Math.sinh", real!(sinh)),
    ("Math.cosh", real!(cosh)),
    ("Math.tanh", real!(tanh)),
    ("Number.$compare", Quick(|a| Ok(Int(arrays::order(&a[0], &a[1]) as i32)))),
    ("Number.$parse", Pure(parse_whole)),
    ("Double.parseDouble", Pure(|a| parse_real(&a[0]).map(Double))),
    ("Float.parseFloat", Pure(|a| parse_real(&a[0]).map(Value::Float))),
    ("Double.doubleToLongBits", Quick(|a| Ok(Long(canonical(a[0].double()).to_bits() as i64)))),
    ("Float.floatToIntBits", Quick(|a| Ok(Int((canonical(a[0].double()) as f32).to_bits() as i32)))),
    ("Long.bitCount", Quick(|a| Ok(Int(a[0].long().count_ones() as i32)))),
    ("Long.numberOfLeadingZeros", Quick(|a| Ok(Int(a[0].long().leading_zeros() as i32)))),
    ("Long.numberOfTrailingZeros", Quick(|a| Ok(Int(a[0].long().trailing_zeros() as i32)))),
    ("Character.isLetter", Quick(|a| Ok(category(&a[0]).starts_with('L').into()))),
    ("Character.isDigit", Quick(|a| Ok((category(&a[0]) == "Nd").into()))),
    ("Character.isSpaceChar", Quick(|a| Ok(category(&a[0]).starts_with('Z').into()))),
    ("Character.isAlphabetic", Quick(|a| Ok(letter(&a[0]).is_alphabetic().into()))),
    ("Character.isUpperCase", Quick(|a| Ok(letter(&a[0]).is_uppercase().into()))),
    ("Character.isLowerCase", Quick(|a| Ok(letter(&a[0]).is_lowercase().into()))),
    ("Character.isWhitespace", Quick(|a| Ok(is_whitespace(letter(&a[0])).into()))),
    ("Character.toUpperCase", Quick(|a| Ok(in_other_case(&a[0], letter(&a[0]).to_uppercase())))),
    ("Character.toLowerCase", Quick(|a| Ok(in_other_case(&a[0], letter(&a[0]).to_lowercase())))),
];

fn letter(value: &Value) -> char {
    char::from_u32(value.int() as u32).unwrap_or('\0')
}

fn category(value: &Value) -> &'static str {
    unicode_general_category::get_general_category(letter(value)).abbreviation()
}

/// No-break spaces are none, and four separators of ASCII are.
pub fn is_whitespace(letter: char) -> bool {
    (letter.is_whitespace() || ('\u{1c}'..='\u{1f}').contains(&letter))
        && !"\u{85}\u{a0}\u{2007}\u{202f}".contains(letter)
}

/// A letter that would become two, as ß does, stays.
fn in_other_case(value: &Value, letters: impl Iterator<Item = char>) -> Value {
    match letters.collect::<Vec<_>>()[..] {
        [other] if other != '\0' => Int(other as i32),
        _ => value.clone(),
    }
}

fn canonical(number: f64) -> f64 {
    if number.is_nan() { f64::NAN } else { number }
}

fn power(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() {
        f64::NAN
    } else {
        base.powf(exponent)
    }
}

/// The larger or the smaller of two numbers of one type. A NaN wins.
fn extreme(pair: &[Value], wanted: std::cmp::Ordering) -> Value {
    let takes_first = pair[0].double().is_nan()
        || (!pair[1].double().is_nan() && arrays::order(&pair[0], &pair[1]) == wanted);
    pair[usize::from(!takes_first)].clone()
}

/// From a text, a radix, and the largest value of the type.
fn parse_whole(arguments: &[Value]) -> Outcome {
    let text = arguments[0]
        .text()
        .map_err(|_| Exception::NumberFormatException.with("Cannot parse null string"))?;
    let radix = arguments[1].int() as u32;
    let most = arguments[2].long();
    let number = (2..=36)
        .contains(&radix)
        .then(|| i64::from_str_radix(&text, radix).ok())
        .flatten();
    let under = if radix == 10 {
        String::new()
    } else {
        format!(" under radix {radix}")
    };
    let unfit =
        || Exception::NumberFormatException.with(format!("For input string: \"{text}\"{under}"));
    match number {
        Some(number) if (!most..=most).contains(&number) => Ok(Long(number)),
        // Bytes and shorts are read as an int first.
        Some(number) if i32::try_from(number).is_ok() => Err(Exception::NumberFormatException
            .with(format!(
                "Value out of range. Value:\"{text}\" Radix:{radix}"
            ))),
        _ => Err(unfit()),
    }
}

fn parse_real<T: std::str::FromStr>(value: &Value) -> Throws<T> {
    let text = value.text()?;
    let text = text.trim_matches(|letter| letter <= ' ');
    if text.is_empty() {
        return Err(Exception::NumberFormatException.with("empty String"));
    }
    let is_other_word = text.contains(['n', 'N'])
        && !matches!(text.trim_start_matches(['-', '+']), "NaN" | "Infinity");
    let number = text
        .strip_suffix(['d', 'D', 'f', 'F'])
        .unwrap_or(text)
        .parse()
        .ok();
    number.filter(|_| !is_other_word).ok_or_else(|| {
        Exception::NumberFormatException.with(format!("For input string: \"{text}\""))
    })
}
