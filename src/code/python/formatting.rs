//! Numbers and texts as `repr` and a format specification write them.

use super::interruption::{Exception, Throws, error, out_of_memory};
use super::numbers::Number;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use std::fmt::Write;
use unicode_general_category::{GeneralCategory, get_general_category};

/// In bytes.
pub(super) const LONGEST_TEXT: usize = 2_000_000;
/// As in CPython.
pub(super) const MOST_DIGITS: usize = 4300;
/// Rust writes no more decimals than about this.
const MOST_DECIMALS: usize = 60_000;

pub(super) fn decimal(number: &BigInt) -> Throws<String> {
    let digits = (number.bits() <= 4 * MOST_DIGITS as u64).then(|| number.to_string());
    digits.filter(|digits| digits.trim_start_matches('-').len() <= MOST_DIGITS).ok_or_else(|| {
        Exception::ValueError.with(format!(
            "Exceeds the limit ({MOST_DIGITS} digits) for integer string conversion; use sys.set_int_max_str_digits() to increase the limit"
        ))
    })
}

pub(super) fn is_printable(letter: char) -> bool {
    use GeneralCategory::*;
    letter == ' '
        || !matches!(
            get_general_category(letter),
            Control
                | Format
                | Surrogate
                | PrivateUse
                | Unassigned
                | LineSeparator
                | ParagraphSeparator
                | SpaceSeparator
        )
}

pub(super) fn escape(letter: char, out: &mut String) {
    let _ = match u32::from(letter) {
        code @ ..0x100 => write!(out, "\\x{code:02x}"),
        code @ ..0x10000 => write!(out, "\\u{code:04x}"),
        code => write!(out, "\\U{code:08x}"),
    };
}

pub(super) fn quoted(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') {
        '"'
    } else {
        '\''
    };
    let mut out = String::from(quote);
    for letter in text.chars() {
        match letter {
            '\n' => out += "\\n",
            '\r' => out += "\\r",
            '\t' => out += "\\t",
            _ if letter == quote || letter == '\\' => out.extend(['\\', letter]),
            _ if is_printable(letter) => out.push(letter),
            _ => escape(letter, &mut out),
        }
    }
    out.push(quote);
    out
}

pub(super) fn float_text(real: f64) -> String {
    let sign = if real.is_sign_negative() && !real.is_nan() {
        "-"
    } else {
        ""
    };
    sign.to_owned() + &Specification::default().magnitude(real.abs())
}

/// Rust's `1.5e3` as its digits and its exponent.
fn split_exponent(written: &str) -> (String, i32) {
    let (mantissa, exponent) = written.split_once('e').unwrap_or((written, "0"));
    (mantissa.replace('.', ""), exponent.parse().unwrap_or(0))
}

/// The fewest digits that read back the same. Of two that are equally near, CPython takes the even one.
fn shortest(real: f64) -> String {
    let written = format!("{real:e}");
    let even = format!("{real:.0$e}", split_exponent(&written).0.len() - 1);
    if even.parse() == Ok(real) {
        even
    } else {
        written
    }
}

fn scientific(digits: &str, exponent: i32, keeps_point: bool) -> String {
    let (first, rest) = digits.split_at(1);
    let point = if keeps_point || !rest.is_empty() {
        "."
    } else {
        ""
    };
    format!("{first}{point}{rest}e{exponent:+03}")
}

fn positional(digits: &str, exponent: i32) -> String {
    match usize::try_from(exponent + 1) {
        Ok(whole @ 1..) if whole >= digits.len() => format!("{digits:0<whole$}"),
        Ok(whole @ 1..) => format!("{}.{}", &digits[..whole], &digits[whole..]),
        _ => format!("0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Specification {
    pub fill: Option<char>,
    pub align: Option<char>,
    pub sign: Option<char>,
    pub drops_zero_sign: bool,
    pub is_alternate: bool,
    pub pads_with_zeros: bool,
    pub width: usize,
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    pub code: Option<char>,
}

/// Takes the digits that `rest` begins with.
pub(super) fn take_count(rest: &mut &str) -> Throws<Option<usize>> {
    let (digits, after) = rest.split_at(
        rest.find(|letter: char| !letter.is_ascii_digit())
            .unwrap_or(rest.len()),
    );
    *rest = after;
    match digits.parse() {
        _ if digits.is_empty() => Ok(None),
        Ok(count @ ..=LONGEST_TEXT) => Ok(Some(count)),
        _ => Err(out_of_memory()),
    }
}

pub(super) fn take_one_of(rest: &mut &str, letters: &str) -> Option<char> {
    let first = rest
        .chars()
        .next()
        .filter(|first| letters.contains(*first))?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}

impl Specification {
    pub fn parse(written: &str, class: &str) -> Throws<Self> {
        const ALIGNS: &str = "<>=^";
        let rest = &mut &*written;
        let has_fill = written
            .chars()
            .nth(1)
            .is_some_and(|second| ALIGNS.contains(second));
        let mut specification = Self {
            fill: take_one_of(rest, if has_fill { written } else { "" }),
            align: take_one_of(rest, ALIGNS),
            sign: take_one_of(rest, "+- "),
            drops_zero_sign: take_one_of(rest, "z").is_some(),
            is_alternate: take_one_of(rest, "#").is_some(),
            pads_with_zeros: take_one_of(rest, "0").is_some() && !has_fill,
            width: take_count(rest)?.unwrap_or(0),
            grouping: take_one_of(rest, ",_"),
            ..Self::default()
        };
        if take_one_of(rest, ".").is_some() {
            let missing = || Exception::ValueError.with("Format specifier missing precision");
            specification.precision = Some(take_count(rest)?.ok_or_else(missing)?);
        }
        specification.code = rest.chars().next();
        match (
            rest.chars().count(),
            specification.grouping,
            specification.code,
        ) {
            (2.., ..) => error!(
                ValueError,
                "Invalid format specifier '{written}' for object of type '{class}'"
            ),
            (_, Some('_'), Some('b' | 'o' | 'x' | 'X')) => Ok(specification),
            (_, Some(grouping), Some(code)) if !"deEfFgG%".contains(code) => {
                error!(ValueError, "Cannot specify '{grouping}' with '{code}'.")
            }
            _ => Ok(specification),
        }
    }

    fn unknown_code<T>(&self, class: &str) -> Throws<T> {
        error!(
            ValueError,
            "Unknown format code '{}' for object of type '{class}'",
            self.code.unwrap_or(' ')
        )
    }

    fn fill(&self) -> char {
        self.fill
            .unwrap_or(if self.pads_with_zeros { '0' } else { ' ' })
    }

    fn padded(&self, prefix: &str, body: &str, align: char) -> String {
        let missing = self
            .width
            .saturating_sub(prefix.len() + body.chars().count());
        let pad = |count| String::from(self.fill()).repeat(count);
        match align {
            '<' => [prefix, body, &pad(missing)].concat(),
            '^' => [&pad(missing / 2), prefix, body, &pad(missing - missing / 2)].concat(),
            '=' => [prefix, &pad(missing), body].concat(),
            _ => [&pad(missing), prefix, body].concat(),
        }
    }

    pub fn text(&self, text: &str) -> Throws<String> {
        let forbidden = match *self {
            Self {
                code: Some(code), ..
            } if code != 's' => return self.unknown_code("str"),
            Self {
                grouping: Some(grouping),
                ..
            } => return error!(ValueError, "Cannot specify '{grouping}' with 's'."),
            Self {
                sign: Some(' '), ..
            } => "Space",
            Self { sign: Some(_), .. } => "Sign",
            Self {
                is_alternate: true, ..
            } => "Alternate form (#)",
            Self {
                align: Some('='), ..
            } => "'=' alignment",
            _ => {
                let kept: String = text
                    .chars()
                    .take(self.precision.unwrap_or(usize::MAX))
                    .collect();
                return Ok(self.padded("", &kept, self.align.unwrap_or('<')));
            }
        };
        error!(
            ValueError,
            "{forbidden} not allowed in string format specifier"
        )
    }

    pub fn number(&self, number: &Number, class: &str) -> Throws<String> {
        match (number.whole(), self.code) {
            (_, Some('e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%')) | (None, None | Some('n')) => {
                self.float(number.real()?)
            }
            (Some(_), None | Some('d' | 'n' | 'b' | 'o' | 'x' | 'X' | 'c'))
                if self.precision.is_some() =>
            {
                error!(
                    ValueError,
                    "Precision not allowed in integer format specifier"
                )
            }
            (Some(whole), None | Some('d' | 'n' | 'b' | 'o' | 'x' | 'X' | 'c')) => {
                self.whole(&whole)
            }
            _ => self.unknown_code(class),
        }
    }

    /// A precision is the least number of digits, as `%` has it.
    pub fn whole(&self, number: &BigInt) -> Throws<String> {
        let (prefix, digits) = match self.code {
            Some('b') => ("0b", number.magnitude().to_str_radix(2)),
            Some('o') => ("0o", number.magnitude().to_str_radix(8)),
            Some('x') => ("0x", number.magnitude().to_str_radix(16)),
            Some('X') => ("0X", number.magnitude().to_str_radix(16).to_uppercase()),
            Some('c') => {
                let letter = number.to_u32().and_then(char::from_u32);
                (
                    "",
                    letter
                        .ok_or_else(|| {
                            Exception::OverflowError.with("%c arg not in range(0x110000)")
                        })?
                        .into(),
                )
            }
            _ => ("", decimal(&number.abs())?),
        };
        let digits = "0".repeat(self.precision.unwrap_or(0).saturating_sub(digits.len())) + &digits;
        let group = if prefix.is_empty() { 3 } else { 4 };
        Ok(self.signed(
            number.is_negative(),
            if self.is_alternate { prefix } else { "" },
            (&digits, ""),
            group,
        ))
    }

    pub fn float(&self, real: f64) -> Throws<String> {
        if self
            .precision
            .is_some_and(|precision| precision > MOST_DECIMALS)
        {
            return Err(out_of_memory());
        }
        let mut body = self.magnitude(real.abs());
        if self.code.is_some_and(char::is_uppercase) {
            body = body.to_uppercase();
        }
        let is_zero = real.is_finite()
            && !body
                .split(['e', 'E'])
                .take(1)
                .any(|digits| digits.contains(|digit| ('1'..='9').contains(&digit)));
        let is_negative =
            real.is_sign_negative() && !real.is_nan() && !(self.drops_zero_sign && is_zero);
        let whole = body
            .find(|letter: char| !letter.is_ascii_digit())
            .unwrap_or(body.len());
        Ok(self.signed(is_negative, "", body.split_at(whole), 3))
    }

    fn magnitude(&self, real: f64) -> String {
        let precision = self.precision.unwrap_or(6);
        match self.code {
            Some('%') => {
                Self {
                    code: Some('f'),
                    ..*self
                }
                .magnitude(100.0 * real)
                    + "%"
            }
            _ if !real.is_finite() => if real.is_nan() { "nan" } else { "inf" }.into(),
            Some('f' | 'F') => {
                format!("{real:.precision$}")
                    + if self.is_alternate && precision == 0 {
                        "."
                    } else {
                        ""
                    }
            }
            Some('e' | 'E') => {
                let (digits, exponent) = split_exponent(&format!("{real:.precision$e}"));
                scientific(&digits, exponent, self.is_alternate)
            }
            _ => self.general(real),
        }
    }

    fn general(&self, real: f64) -> String {
        let (written, limit) = match (self.code, self.precision.unwrap_or(6).max(1)) {
            (None, _) if self.precision.is_none() => (shortest(real), 16),
            // Without a code there has to be room for ".0".
            (code, count) => (
                format!("{real:.0$e}", count - 1),
                count as i32 - i32::from(code.is_none()),
            ),
        };
        let (mut digits, exponent) = split_exponent(&written);
        if !self.is_alternate {
            digits.truncate(digits.trim_end_matches('0').len().max(1));
        }
        if !(-4..limit).contains(&exponent) {
            return scientific(&digits, exponent, self.is_alternate);
        }
        let plain = positional(&digits, exponent);
        match (plain.contains('.'), self.code) {
            (false, None) => plain + ".0",
            (false, _) if self.is_alternate => plain + ".",
            _ => plain,
        }
    }

    fn signed(
        &self,
        is_negative: bool,
        prefix: &str,
        (digits, rest): (&str, &str),
        group: usize,
    ) -> String {
        let sign = if is_negative {
            Some('-')
        } else {
            self.sign.filter(|sign| *sign != '-')
        };
        let prefix = sign.into_iter().chain(prefix.chars()).collect::<String>();
        let align = self
            .align
            .unwrap_or(if self.pads_with_zeros { '=' } else { '>' });
        let Some(separator) = self.grouping.filter(|_| !digits.is_empty()) else {
            return self.padded(&prefix, &[digits, rest].concat(), align);
        };
        // Zeros that fill the width are grouped too.
        let least = if (self.fill(), align) == ('0', '=') {
            self.width.saturating_sub(prefix.len() + rest.len())
        } else {
            0
        };
        let mut backward = String::new();
        for (number, digit) in digits
            .chars()
            .rev()
            .chain(std::iter::repeat('0'))
            .enumerate()
        {
            if number >= digits.len() && backward.len() >= least {
                break;
            }
            backward.extend((number > 0 && number % group == 0).then_some(separator));
            backward.push(digit);
        }
        self.padded(
            &prefix,
            &backward
                .chars()
                .rev()
                .chain(rest.chars())
                .collect::<String>(),
            align,
        )
    }
}
