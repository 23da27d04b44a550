//! `String.format`.

use super::decimal::Decimal;
use super::specifier::Specifier;
use crate::code::java::machine::native::Outcome;
use crate::code::java::machine::{LONGEST_STRING, Machine};

use crate::code::java::thrown::{Exception, Throws, unsupported};
use crate::code::java::value::{Primitive, Value};

/// The signs between thousands and before decimals.
#[derive(Clone, Copy)]
struct Separators {
    thousands: char,
    decimals: char,
}

/// A value for a format.
struct Argument<'a> {
    value: &'a Value,
    /// What its `toString` has given.
    text: &'a [u16],
    class: &'a str,
}

/// From a pattern, the values, their texts, the two separators, and whether to give the part before
/// a value that does not fit in place of the exception.
pub fn format(machine: &mut Machine, arguments: &[Value]) -> Outcome {
    let mut result = String::new();
    let outcome = write(machine, arguments, &mut result);
    machine.extra_work += result.len() + 50;
    if !arguments[5].is_true() {
        outcome?;
    }
    Ok(result.as_str().into())
}

fn write(machine: &Machine, arguments: &[Value], result: &mut String) -> Throws<()> {
    let pattern = arguments[0].text()?;
    let values = machine.heap.get(&arguments[1])?;
    let texts = machine.heap.get(&arguments[2])?;
    let [thousands, decimals] =
        [3, 4].map(|at| char::from_u32(arguments[at].int() as u32).unwrap_or('.'));
    let separators = Separators {
        thousands,
        decimals,
    };

    // A fault of the pattern comes before any of a value.
    let mut pieces = Vec::new();
    let mut rest = &pattern[..];
    while let Some((before, after)) = rest.split_once('%') {
        let (specifier, after) = Specifier::read(after)?;
        pieces.push((before, specifier));
        rest = after;
    }
    let mut taken = 0;
    let mut latest = 0;
    for (before, specifier) in pieces {
        *result += before;
        let words = match specifier.conversion {
            _ if result.len() > 3 * LONGEST_STRING => break,
            'n' => "\n".into(),
            '%' => "%".into(),
            _ => {
                if !specifier.has('<') {
                    taken += usize::from(specifier.index.is_none());
                    latest = specifier.index.unwrap_or(taken);
                }
                let Some((value, text)) = values.iter().zip(texts).nth(latest.wrapping_sub(1))
                else {
                    return Err(Exception::MissingFormatArgumentException
                        .with(format!("Format specifier '{specifier}'")));
                };
                let class = machine.class_of(value);
                let argument = Argument {
                    value,
                    text: text.units()?,
                    class: class.map_or("", |class| &machine.program.class(class).name),
                };
                specifier.words(argument, separators)?
            }
        };
        *result += &specifier.padded(words);
    }
    *result += rest;
    Ok(())
}

impl Specifier {
    fn padded(&self, words: String) -> String {
        let lacking = self
            .width
            .unwrap_or(0)
            .saturating_sub(words.encode_utf16().count());
        let padding = " ".repeat(lacking);
        if self.has('-') {
            words + &padding
        } else {
            padding + &words
        }
    }

    fn shortened(&self, text: impl IntoIterator<Item = u16>) -> String {
        let units = text.into_iter().take(self.precision.unwrap_or(usize::MAX));
        String::from_utf16_lossy(&units.collect::<Vec<_>>())
    }

    fn words(&self, argument: Argument, separators: Separators) -> Throws<String> {
        use Primitive::{Boolean, Byte, Char, Double, Float, Int, Long, Short};
        let Argument { value, text, class } = argument;
        let words = match (self.kind(), value) {
            ('h' | 'a' | 't', _) => return Err(unsupported(format!("%{}", self.conversion))),
            ('b', Value::Boxed(Boolean, _)) => self.shortened(text.iter().copied()),
            ('b', _) => self.shortened((*value != Value::Null).to_string().encode_utf16()),
            ('s', _) | (_, Value::Null) => {
                self.refuse_flags(if self.kind() == 's' { "#" } else { "" })?;
                self.shortened(text.iter().copied())
            }
            ('c', Value::Boxed(Char | Byte | Short | Int, code)) => match code.int() {
                code @ 0..=0x10ffff => char::from_u32(code as u32).unwrap_or('?').into(),
                code => {
                    return Err(Exception::IllegalFormatCodePointException
                        .with(format!("Code point = {code:#x}")));
                }
            },
            ('d' | 'x' | 'o', Value::Boxed(of @ (Byte | Short | Int | Long), number)) => {
                self.whole(*of, number.long(), separators)?
            }
            ('f' | 'e' | 'g', Value::Boxed(Float | Double, number)) => {
                self.real(number.double(), separators)
            }
            (kind, _) => {
                return Err(
                    Exception::IllegalFormatConversionException.with(format!("{kind} != {class}"))
                );
            }
        };
        Ok(if self.conversion.is_ascii_uppercase() {
            words.to_uppercase()
        } else {
            words
        })
    }

    fn whole(&self, of: Primitive, number: i64, separators: Separators) -> Throws<String> {
        if self.kind() != 'd' {
            self.refuse_flags("( +")?;
        }
        let bits = number as u64
            & match of {
                Primitive::Byte => 0xff,
                Primitive::Short => 0xffff,
                Primitive::Int => 0xffff_ffff,
                _ => u64::MAX,
            };
        let prefix = |prefix| if self.has('#') { prefix } else { "" };
        Ok(match self.conversion {
            'd' => self.signed(
                number < 0,
                self.grouped(&number.unsigned_abs().to_string(), separators),
            ),
            'o' => self.filled(prefix("0"), &format!("{bits:o}"), ""),
            _ => self.filled(prefix("0x"), &format!("{bits:x}"), ""),
        })
    }

    fn real(&self, number: f64, separators: Separators) -> String {
        if number.is_nan() {
            return "NaN".into();
        }
        if number.is_infinite() {
            return Self {
                width: None,
                ..self.clone()
            }
            .signed(number < 0.0, "Infinity".into());
        }
        let precision = self.precision.unwrap_or(6);
        let decimal = Decimal::of(number.abs());
        let plain = |decimals: usize| {
            let (whole, fraction) = decimal.plain(decimals);
            self.with_fraction(self.grouped(&whole, separators), &fraction, separators)
        };
        let scientific = |decimals: usize| {
            let Decimal { digits, point } = decimal.rounded(decimals as i32 + 1);
            let (first, fraction) = Decimal { digits, point: 1 }.plain(decimals);
            format!(
                "{}e{:+03}",
                self.with_fraction(first, &fraction, separators),
                point - 1
            )
        };
        let significant = precision.max(1) as i32;
        let point = decimal.rounded(significant).point;
        let digits = match self.conversion.to_ascii_lowercase() {
            'f' => plain(precision),
            'e' => scientific(precision),
            _ if (-3..=significant).contains(&point) => plain((significant - point) as usize),
            _ => scientific(significant as usize - 1),
        };
        self.signed(number.is_sign_negative(), digits)
    }

    fn grouped(&self, digits: &str, separators: Separators) -> String {
        let mut grouped = String::new();
        for (at, digit) in digits.chars().enumerate() {
            if self.has(',') && at > 0 && (digits.len() - at).is_multiple_of(3) {
                grouped.push(separators.thousands);
            }
            grouped.push(digit);
        }
        grouped
    }

    fn signed(&self, is_negative: bool, digits: String) -> String {
        let (before, after) = match is_negative {
            true if self.has('(') => ("(", ")"),
            true => ("-", ""),
            false if self.has('+') => ("+", ""),
            false if self.has(' ') => (" ", ""),
            false => ("", ""),
        };
        self.filled(before, &digits, after)
    }

    fn filled(&self, before: &str, digits: &str, after: &str) -> String {
        let lacking = self
            .width
            .unwrap_or(0)
            .saturating_sub(before.len() + digits.chars().count() + after.len());
        let zeros = "0".repeat(if self.has('0') { lacking } else { 0 });
        [before, &zeros, digits, after].concat()
    }

    fn with_fraction(&self, whole: String, fraction: &str, separators: Separators) -> String {
        if fraction.is_empty() && !self.has('#') {
            whole
        } else {
            format!("{whole}{}{fraction}", separators.decimals)
        }
    }
}
