//! The longer methods of `String` and the number parsers.

use super::code::{Thrown, Value};
use super::machine::LONGEST_STRING;
use std::sync::Arc;

pub type Outcome = Result<Value, Box<Thrown>>;

impl Value {
    pub fn units(&self) -> Result<&[u16], Box<Thrown>> {
        if let Self::String(text) = self {
            Ok(text)
        } else {
            Err(Thrown::null())
        }
    }

    pub(super) fn text(&self) -> Result<String, Box<Thrown>> {
        self.units().map(String::from_utf16_lossy)
    }

    pub(super) fn letter(&self) -> char {
        char::from_u32(self.int() as u32).unwrap_or('\0')
    }
}

pub fn string(text: impl AsRef<str>) -> Outcome {
    Ok(text.as_ref().into())
}

/// One unit too many is enough for the machine to end the run, so nothing larger is ever built.
pub fn units(units: impl IntoIterator<Item = u16>) -> Outcome {
    Ok(Value::String(Arc::new(
        units.into_iter().take(LONGEST_STRING + 1).collect(),
    )))
}

pub fn char_at(text: &[u16], index: i32) -> Outcome {
    let outside = || {
        Thrown::new(
            "StringIndexOutOfBoundsException",
            format!("String index out of range: {index}"),
        )
    };
    Ok(Value::Int(
        (*text.get(index as usize).ok_or_else(outside)?).into(),
    ))
}

pub fn substring(text: &[u16], begin: i32, end: i32) -> Outcome {
    let outside = || {
        Thrown::new(
            "StringIndexOutOfBoundsException",
            format!("begin {begin}, end {end}, length {}", text.len()),
        )
    };
    units(
        text.get(begin as usize..end as usize)
            .ok_or_else(outside)?
            .iter()
            .copied(),
    )
}

/// Each unit as a letter of its own, so that Rust's linear-time search applies and counts as Java
/// does.
fn widened(value: &Value) -> Result<String, Box<Thrown>> {
    let single = [value.int() as u16];
    let units = if matches!(value, Value::Int(_)) {
        &single
    } else {
        value.units()?
    };
    Ok(units
        .iter()
        .filter_map(|unit| char::from_u32(0x10000 + u32::from(*unit)))
        .collect())
}

/// `sought` is a string or a `char`.
pub fn index_of(text: &Value, sought: &Value, from: i32, last: bool) -> Outcome {
    let text = widened(text)?;
    let sought = widened(sought)?;
    let from = (from.max(0) as usize * 4).min(text.len());
    let found = if last {
        text.rfind(&sought)
    } else {
        text[from..].find(&sought).map(|at| at + from)
    };
    Ok(Value::Int(found.map_or(-1, |at| at as i32 / 4)))
}

pub fn replace(text: &Value, old: &Value, new: &Value) -> Outcome {
    let text = widened(text)?;
    let old = widened(old)?;
    let new = widened(new)?;
    let mut pieces: Vec<&str> = text.split(&old).flat_map(|piece| [piece, &new]).collect();
    pieces.pop();
    units(
        pieces
            .into_iter()
            .flat_map(str::chars)
            .map(|letter| (letter as u32 - 0x10000) as u16),
    )
}

pub fn compare(a: &[u16], b: &[u16]) -> Outcome {
    let first_difference = a
        .iter()
        .zip(b)
        .map(|(a, b)| i32::from(*a) - i32::from(*b))
        .find(|difference| *difference != 0);
    Ok(Value::Int(
        first_difference.unwrap_or(a.len() as i32 - b.len() as i32),
    ))
}

pub fn parse<T>(value: &Value, read: impl Fn(&str) -> Option<T>) -> Result<T, Box<Thrown>> {
    let text = value.to_string();
    read(&text).ok_or_else(|| {
        Thrown::new(
            "NumberFormatException",
            format!("For input string: \"{text}\""),
        )
    })
}

pub fn read_double(text: &str) -> Option<f64> {
    let text = text.trim();
    let is_word = text.contains(['n', 'N']) && !matches!(text, "NaN" | "Infinity" | "-Infinity");
    text.trim_end_matches(['d', 'D', 'f', 'F'])
        .parse()
        .ok()
        .filter(|_| !is_word)
}

/// `String.format` with `%d %s %c %b %f %x %n %%`, a width, a precision, and the flags `-`, `0` and
/// `+`.
pub fn format(arguments: &[Value]) -> Outcome {
    let pattern = arguments[0].text()?;
    let mut values = arguments[1..].iter();
    let mut result = String::new();
    let mut rest = &pattern[..];
    let unfit = || {
        Thrown::new(
            "IllegalArgumentException",
            format!("the format \"{pattern}\" does not fit its values"),
        )
    };
    while let Some((before, after)) = rest
        .split_once('%')
        .filter(|_| result.len() <= LONGEST_STRING)
    {
        let (options, after) = after.split_at(
            after
                .find(|glyph: char| !"-+.0123456789".contains(glyph))
                .ok_or_else(unfit)?,
        );
        let conversion = after.chars().next().ok_or_else(unfit)?;
        rest = &after[conversion.len_utf8()..];
        let (width, precision) = options
            .split_once('.')
            .map_or((options, None), |(width, digits)| {
                (width, digits.parse::<u8>().ok())
            });
        let mut words = match (
            conversion,
            if "n%".contains(conversion) {
                None
            } else {
                values.next()
            },
        ) {
            ('n', _) => "\n".into(),
            ('%', _) => "%".into(),
            ('d', Some(number @ (Value::Int(_) | Value::Long(_)))) => number.to_string(),
            ('x', Some(Value::Int(number))) => format!("{number:x}"),
            ('x', Some(Value::Long(number))) => format!("{number:x}"),
            // Java rounds a half up, so the number is nudged off the half.
            ('f', Some(number @ (Value::Float(_) | Value::Double(_)))) => {
                format!(
                    "{:.*}",
                    precision.unwrap_or(6).into(),
                    number.double() * (1.0 + f64::EPSILON)
                )
            }
            ('s' | 'c' | 'b', Some(value)) => value
                .to_string()
                .chars()
                .take(precision.map_or(usize::MAX, usize::from))
                .collect(),
            _ => return Err(unfit()),
        };
        if width.contains('+') && !words.starts_with('-') {
            words.insert(0, '+');
        }
        let digits = width.trim_start_matches(['-', '+']);
        let lacking =
            usize::from(digits.parse::<u8>().unwrap_or(0)).saturating_sub(words.chars().count());
        match (width.contains('-'), digits.starts_with('0')) {
            (true, _) => words += &" ".repeat(lacking),
            (_, true) => words.insert_str(
                usize::from(words.starts_with(['-', '+'])),
                &"0".repeat(lacking),
            ),
            _ => words.insert_str(0, &" ".repeat(lacking)),
        }
        result.extend([before, &words]);
    }
    string(result + rest)
}
