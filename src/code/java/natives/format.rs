//! `String.format`.

use super::Outcome;
use crate::code::java::machine::{LONGEST_STRING, Machine};
use crate::code::java::program::{FIRST_CLASSES, STRING, wrapper};
use crate::code::java::thrown::{Exception, Thrown, Throws};
use crate::code::java::value::{Primitive, Value};

/// The signs between thousands and before decimals.
#[derive(Clone, Copy)]
struct Separators {
    thousands: char,
    decimals: char,
}

/// What follows a `%`.
struct Specifier<'a> {
    text: &'a str,
    /// From 1.
    index: Option<usize>,
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    conversion: char,
}

/// From a pattern, values that are strings or boxed, and the two separators.
pub fn format(machine: &mut Machine, arguments: &[Value]) -> Outcome {
    let pattern = arguments[0].text()?;
    let values = machine.heap.get(&arguments[1])?;
    let [thousands, decimals] =
        [2, 3].map(|at| char::from_u32(arguments[at].int() as u32).unwrap_or('.'));
    let mut result = String::new();
    let mut rest = &pattern[..];
    let mut taken = 0;
    let mut latest = 0;
    while let Some((before, after)) = rest
        .split_once('%')
        .filter(|_| result.len() <= 3 * LONGEST_STRING)
    {
        let specifier = Specifier::read(after)?;
        rest = &after[specifier.text.len()..];
        result += before;
        let words = match specifier.conversion {
            'n' => "\n".into(),
            '%' => "%".into(),
            _ => {
                if !specifier.flags.contains('<') {
                    taken += usize::from(specifier.index.is_none());
                    latest = specifier.index.unwrap_or(taken);
                }
                let missing = || {
                    Exception::MissingFormatArgumentException
                        .with(format!("Format specifier '%{}'", specifier.text))
                };
                specifier.words(
                    values.get(latest.wrapping_sub(1)).ok_or_else(missing)?,
                    Separators {
                        thousands,
                        decimals,
                    },
                )?
            }
        };
        result += &specifier.padded(words);
    }
    machine.extra_work += result.len() + 50;
    Ok((result + rest).as_str().into())
}

fn unknown(conversion: char) -> Box<Thrown> {
    Exception::UnknownFormatConversionException.with(format!("Conversion = '{conversion}'"))
}

impl<'a> Specifier<'a> {
    fn read(after: &'a str) -> Throws<Self> {
        let is_option = |glyph: char| "-+ ,(#<.$0123456789".contains(glyph);
        let (length, conversion) = after
            .char_indices()
            .find(|(_, glyph)| !is_option(*glyph))
            .ok_or_else(|| unknown(after.chars().next().unwrap_or('%')))?;
        let (index, options) = after[..length]
            .split_once('$')
            .unwrap_or(("", &after[..length]));
        let (options, precision) = options.split_once('.').unwrap_or((options, ""));
        let width = options.trim_start_matches(|glyph| "-+ ,(#<0".contains(glyph));
        let number = |digits: &str| match digits.parse::<usize>() {
            Ok(number) => Ok(Some(number.min(LONGEST_STRING + 1))),
            Err(_) if digits.is_empty() => Ok(None),
            Err(_) => Err(unknown(conversion)),
        };
        if width.is_empty() && options.contains(['-', '0']) {
            return Err(
                Exception::MissingFormatWidthException.with(format!("%{options}{conversion}"))
            );
        }
        Ok(Self {
            text: &after[..length + conversion.len_utf8()],
            index: number(index)?,
            flags: &options[..options.len() - width.len()],
            width: number(width)?.unwrap_or(0),
            precision: number(precision)?,
            conversion,
        })
    }

    fn padded(&self, words: String) -> String {
        let padding = " ".repeat(self.width.saturating_sub(words.encode_utf16().count()));
        if self.flags.contains('-') {
            words + &padding
        } else {
            padding + &words
        }
    }

    fn words(&self, value: &Value, separators: Separators) -> Throws<String> {
        use Primitive::{Boolean, Byte, Char, Double, Float, Int, Long, Short};
        let conversion = self.conversion.to_ascii_lowercase();
        let words = match (conversion, value) {
            _ if !"bBsScCdoxXeEfgG".contains(self.conversion) => {
                return Err(unknown(self.conversion));
            }
            ('b', Value::Boxed(Boolean, truth)) => truth.is_true().to_string(),
            ('b', _) => (*value != Value::Null).to_string(),
            ('s', _) | (_, Value::Null) => value
                .to_string()
                .chars()
                .take(self.precision.unwrap_or(usize::MAX))
                .collect(),
            ('c', Value::Boxed(Char | Byte | Short | Int, code)) => {
                char::from_u32(code.int() as u32).unwrap_or('?').into()
            }
            ('d' | 'x' | 'o', Value::Boxed(of @ (Byte | Short | Int | Long), number)) => {
                self.whole(*of, number.long(), separators)?
            }
            ('f' | 'e' | 'g', Value::Boxed(Float | Double, number)) => {
                self.real(number.double(), separators)
            }
            _ => {
                let class = if let Value::Boxed(of, _) = value {
                    wrapper(*of)
                } else {
                    STRING
                };
                return Err(Exception::IllegalFormatConversionException.with(format!(
                    "{conversion} != java.lang.{}",
                    FIRST_CLASSES[class as usize]
                )));
            }
        };
        Ok(if self.conversion.is_ascii_uppercase() {
            words.to_uppercase()
        } else {
            words
        })
    }

    fn whole(&self, of: Primitive, number: i64, separators: Separators) -> Throws<String> {
        if let Some(precision) = self.precision {
            return Err(Exception::IllegalFormatPrecisionException.with(precision));
        }
        let bits = number as u64
            & match of {
                Primitive::Byte => 0xff,
                Primitive::Short => 0xffff,
                Primitive::Int => 0xffff_ffff,
                _ => u64::MAX,
            };
        let prefix = |prefix| if self.flags.contains('#') { prefix } else { "" };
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
            return Self { width: 0, ..*self }.signed(number < 0.0, "Infinity".into());
        }
        let precision = self.precision.unwrap_or(6);
        let decimal = Decimal::of(number.abs());
        let plain = |decimals: usize| {
            let (whole, fraction) = decimal.plain(decimals);
            with_fraction(self.grouped(&whole, separators), &fraction, separators)
        };
        let scientific = |decimals: usize| {
            let Decimal { digits, point } = decimal.rounded(decimals as i32 + 1);
            let (first, fraction) = Decimal { digits, point: 1 }.plain(decimals);
            format!(
                "{}e{:+03}",
                with_fraction(first, &fraction, separators),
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
            if self.flags.contains(',') && at > 0 && (digits.len() - at).is_multiple_of(3) {
                grouped.push(separators.thousands);
            }
            grouped.push(digit);
        }
        grouped
    }

    fn signed(&self, is_negative: bool, digits: String) -> String {
        let (before, after) = match is_negative {
            true if self.flags.contains('(') => ("(", ")"),
            true => ("-", ""),
            false if self.flags.contains('+') => ("+", ""),
            false if self.flags.contains(' ') => (" ", ""),
            false => ("", ""),
        };
        self.filled(before, &digits, after)
    }

    fn filled(&self, before: &str, digits: &str, after: &str) -> String {
        let lacking = self
            .width
            .saturating_sub(before.len() + digits.chars().count() + after.len());
        let zeros = "0".repeat(if self.flags.contains('0') { lacking } else { 0 });
        [before, &zeros, digits, after].concat()
    }
}

fn with_fraction(whole: String, fraction: &str, separators: Separators) -> String {
    if fraction.is_empty() {
        whole
    } else {
        format!("{whole}{}{fraction}", separators.decimals)
    }
}

/// Java rounds the shortest digits that name a number, half up, and not its exact value.
struct Decimal {
    digits: Vec<u8>,
    /// How many of the digits stand before the decimal point.
    point: i32,
}

impl Decimal {
    fn of(number: f64) -> Self {
        let scientific = format!("{number:e}");
        let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
        Self {
            digits: digits.bytes().filter(u8::is_ascii_digit).collect(),
            point: exponent.parse::<i32>().unwrap_or(0) + 1,
        }
    }

    fn rounded(&self, count: i32) -> Self {
        let mut digits: Vec<u8> = self
            .digits
            .iter()
            .copied()
            .take(count.max(0) as usize)
            .collect();
        let mut point = self.point;
        if self
            .digits
            .get(count as usize)
            .is_some_and(|next| *next >= b'5')
        {
            while digits.pop_if(|last| *last == b'9').is_some() {}
            match digits.last_mut() {
                Some(last) => *last += 1,
                None => {
                    digits.push(b'1');
                    point += 1;
                }
            }
        }
        Self { digits, point }
    }

    /// What stands before the point and after it.
    fn plain(&self, decimals: usize) -> (String, String) {
        let Self { digits, point } = self.rounded(self.point + decimals as i32);
        let digit = |at: i32| char::from(digits.get(at as usize).copied().unwrap_or(b'0'));
        (
            ((point - 1).min(0)..point).map(digit).collect(),
            (point..point + decimals as i32).map(digit).collect(),
        )
    }
}
