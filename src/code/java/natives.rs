//! The methods and constants that a program finds ready made.

use super::code::{Thrown, Value};
use super::text_functions::{
    Outcome, char_at, compare, format, index_of, parse, read_double, replace, string, substring,
    units,
};
use super::types::{Number, Type};
use Value::{Double, Float, Int, Long};

/// What a program asks of whoever runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Print,
    PrintLine,
    Sleep,
    RandomFraction,
    Nanoseconds,
    Milliseconds,
    Exit,
    /// One of the dialect's own calls, by the number that it gave it.
    Dialect(u8),
}

#[derive(Clone, Copy)]
pub enum Body {
    Ask(Call),
    Pure(fn(&[Value]) -> Outcome),
}

pub struct Native {
    /// A namespace, or `""` for a method of a string, which is then the first argument.
    pub owner: &'static str,
    pub name: &'static str,
    /// A letter a parameter as in class files, with `S` for String and `O` for anything, put into
    /// words. `*` takes any more. The result follows the colon.
    pub signature: &'static str,
    pub body: Body,
}

impl Native {
    /// Whether its work grows with the length of its strings.
    pub fn cost(&self) -> i64 {
        i64::from(!matches!(
            self.name,
            "length" | "charAt" | "isEmpty" | "substring"
        ))
    }
}

pub fn type_of(letter: char) -> Type {
    match letter {
        'Z' => Type::Boolean,
        'C' => Type::Number(Number::Char),
        'I' => Type::Number(Number::Int),
        'J' => Type::Number(Number::Long),
        'F' => Type::Number(Number::Float),
        'D' => Type::Number(Number::Double),
        'S' => Type::String,
        _ => Type::Void,
    }
}

/// What needs objects is in the library, written in Java.
pub const NAMESPACES: [&str; 14] = [
    "Math",
    "Integer",
    "Long",
    "Double",
    "Float",
    "Short",
    "Byte",
    "Boolean",
    "Character",
    "String",
    "System",
    "System.out",
    "Thread",
    "Arrays",
];

/// Namespace, name, the letter of its type, and its value.
pub type Constant = (&'static str, &'static str, char, Value);

#[rustfmt::skip]
pub const CONSTANTS: &[Constant] = &[
    ("Math", "PI", 'D', Double(std::f64::consts::PI)), ("Math", "E", 'D', Double(std::f64::consts::E)),
    ("Integer", "MAX_VALUE", 'I', Int(i32::MAX)), ("Integer", "MIN_VALUE", 'I', Int(i32::MIN)),
    ("Long", "MAX_VALUE", 'J', Long(i64::MAX)), ("Long", "MIN_VALUE", 'J', Long(i64::MIN)),
    ("Short", "MAX_VALUE", 'I', Int(32767)), ("Short", "MIN_VALUE", 'I', Int(-32768)),
    ("Byte", "MAX_VALUE", 'I', Int(127)), ("Byte", "MIN_VALUE", 'I', Int(-128)),
    ("Float", "MAX_VALUE", 'F', Float(f32::MAX)),
    ("Double", "MAX_VALUE", 'D', Double(f64::MAX)), ("Double", "MIN_VALUE", 'D', Double(5e-324)), ("Double", "NaN", 'D', Double(f64::NAN)),
    ("Double", "POSITIVE_INFINITY", 'D', Double(f64::INFINITY)), ("Double", "NEGATIVE_INFINITY", 'D', Double(f64::NEG_INFINITY)),
];

macro_rules! natives {
    ($($owner:literal { $($name:literal $signature:literal $body:expr;)+ })+) => {
        &[$($($crate::code::java::Native { owner: $owner, name: $name, signature: $signature, body: $body }),+),+]
    };
}
pub(crate) use natives;

macro_rules! real {
    ($method:ident) => {
        Body::Pure(|a| Ok(Double(a[0].double().$method())))
    };
    ($method:ident, 2) => {
        Body::Pure(|a| Ok(Double(a[0].double().$method(a[1].double()))))
    };
}

/// The larger or the smaller of two numbers of one type. A NaN wins, as in Java.
fn extreme(pair: &[Value], wanted: std::cmp::Ordering) -> Outcome {
    let a = pair[0].double();
    let b = pair[1].double();
    let order = if matches!(pair[0], Long(_)) {
        pair[0].long().cmp(&pair[1].long())
    } else {
        a.total_cmp(&b)
    };
    Ok(pair[usize::from(!a.is_nan() && (b.is_nan() || order != wanted))].clone())
}

/// The quotient rounded down, and the remainder that goes with it.
fn floored(pair: &[Value]) -> Result<(i64, i64), Box<Thrown>> {
    let a = pair[0].long();
    let b = pair[1].long();
    if b == 0 {
        return Err(Thrown::new("ArithmeticException", "/ by zero"));
    }
    let quotient = a.wrapping_div(b) - i64::from(a.wrapping_rem(b) != 0 && (a < 0) != (b < 0));
    Ok((quotient, a.wrapping_sub(quotient.wrapping_mul(b))))
}

fn rounded(number: &Value) -> f64 {
    number.double().floor() + f64::from(number.double() - number.double().floor() >= 0.5)
}

const MAX: Body = Body::Pure(|a| extreme(a, std::cmp::Ordering::Greater));
const MIN: Body = Body::Pure(|a| extreme(a, std::cmp::Ordering::Less));
const ABS: Body = Body::Pure(|a| {
    Ok(if a[0].double().is_sign_negative() {
        a[0].negated()
    } else {
        a[0].clone()
    })
});
const SAME: Body = Body::Pure(|a| Ok(a[0].clone()));
const WORDS: Body = Body::Pure(|a| string(a[0].to_string()));
const PARSE_INT: Body = Body::Pure(|a| parse(&a[0], |text| text.parse().ok()).map(Int));
const PARSE_DOUBLE: Body = Body::Pure(|a| parse(&a[0], read_double).map(Double));
const INDEX_OF: Body =
    Body::Pure(|a| index_of(&a[0], &a[1], a.get(2).map_or(0, Value::int), false));
const LAST_INDEX_OF: Body = Body::Pure(|a| index_of(&a[0], &a[1], 0, true));
const REPLACE: Body = Body::Pure(|a| replace(&a[0], &a[1], &a[2]));

use Body::{Ask, Pure};

#[rustfmt::skip]
pub static NATIVES: &[Native] = natives! {
    "System.out" {
        "print" "O:V" Ask(Call::Print);
        "println" "O:V" Ask(Call::PrintLine);
        "println" ":V" Ask(Call::PrintLine);
    }
    "System" {
        "nanoTime" ":J" Ask(Call::Nanoseconds);
        "currentTimeMillis" ":J" Ask(Call::Milliseconds);
        "exit" "I:V" Ask(Call::Exit);
        "lineSeparator" ":S" Pure(|_| string("\n"));
    }
    "Thread" {
        "sleep" "J:V" Ask(Call::Sleep);
    }
    "Math" {
        "abs" "I:I" ABS; "abs" "J:J" ABS; "abs" "F:F" ABS; "abs" "D:D" ABS;
        "max" "II:I" MAX; "max" "JJ:J" MAX; "max" "FF:F" MAX; "max" "DD:D" MAX;
        "min" "II:I" MIN; "min" "JJ:J" MIN; "min" "FF:F" MIN; "min" "DD:D" MIN;
        "round" "F:I" Pure(|a| Ok(Int(rounded(&a[0]) as i32)));
        "round" "D:J" Pure(|a| Ok(Long(rounded(&a[0]) as i64)));
        "floorDiv" "II:I" Pure(|a| Ok(Int(floored(a)?.0 as i32))); "floorDiv" "JJ:J" Pure(|a| Ok(Long(floored(a)?.0)));
        "floorMod" "II:I" Pure(|a| Ok(Int(floored(a)?.1 as i32))); "floorMod" "JJ:J" Pure(|a| Ok(Long(floored(a)?.1)));
        "signum" "D:D" Pure(|a| Ok(if a[0].double() == 0.0 { a[0].clone() } else { Double(a[0].double().signum()) }));
        "random" ":D" Ask(Call::RandomFraction);
        "sqrt" "D:D" real!(sqrt); "cbrt" "D:D" real!(cbrt); "pow" "DD:D" real!(powf, 2); "hypot" "DD:D" real!(hypot, 2);
        "floor" "D:D" real!(floor); "ceil" "D:D" real!(ceil); "rint" "D:D" real!(round_ties_even);
        "exp" "D:D" real!(exp); "log" "D:D" real!(ln); "log10" "D:D" real!(log10);
        "sin" "D:D" real!(sin); "cos" "D:D" real!(cos); "tan" "D:D" real!(tan);
        "asin" "D:D" real!(asin); "acos" "D:D" real!(acos); "atan" "D:D" real!(atan); "atan2" "DD:D" real!(atan2, 2);
        "toRadians" "D:D" real!(to_radians); "toDegrees" "D:D" real!(to_degrees);
    }
    "Integer" {
        "parseInt" "S:I" PARSE_INT;
        "parseInt" "SI:I" Pure(|a| parse(&a[0], |text| (2..=36).contains(&a[1].int()).then(|| i32::from_str_radix(text, a[1].int() as u32).ok())?).map(Int));
        "valueOf" "S:I" PARSE_INT; "valueOf" "I:I" SAME;
        "toString" "I:S" WORDS;
        "toBinaryString" "I:S" Pure(|a| string(format!("{:b}", a[0].int())));
        "toHexString" "I:S" Pure(|a| string(format!("{:x}", a[0].int())));
        "compare" "II:I" Pure(|a| Ok(Int(a[0].int().cmp(&a[1].int()) as i32)));
        "signum" "I:I" Pure(|a| Ok(Int(a[0].int().signum())));
        "bitCount" "I:I" Pure(|a| Ok(Int(a[0].int().count_ones() as i32)));
        "sum" "II:I" Pure(|a| Ok(Int(a[0].int().wrapping_add(a[1].int()))));
        "max" "II:I" MAX; "min" "II:I" MIN;
    }
    "Long" {
        "parseLong" "S:J" Pure(|a| parse(&a[0], |text| text.parse().ok()).map(Long));
        "toString" "J:S" WORDS;
    }
    "Double" {
        "parseDouble" "S:D" PARSE_DOUBLE; "valueOf" "S:D" PARSE_DOUBLE;
        "toString" "D:S" WORDS;
        "isNaN" "D:Z" Pure(|a| Ok(a[0].double().is_nan().into()));
    }
    "Boolean" {
        "parseBoolean" "S:Z" Pure(|a| Ok(a[0].to_string().eq_ignore_ascii_case("true").into()));
        "toString" "O:S" SAME;
    }
    "Character" {
        "isDigit" "C:Z" Pure(|a| Ok(a[0].letter().is_ascii_digit().into()));
        "isLetter" "C:Z" Pure(|a| Ok(a[0].letter().is_alphabetic().into()));
        "isLetterOrDigit" "C:Z" Pure(|a| Ok(a[0].letter().is_alphanumeric().into()));
        "isUpperCase" "C:Z" Pure(|a| Ok(a[0].letter().is_uppercase().into()));
        "isLowerCase" "C:Z" Pure(|a| Ok(a[0].letter().is_lowercase().into()));
        "isWhitespace" "C:Z" Pure(|a| Ok(a[0].letter().is_whitespace().into()));
        "toUpperCase" "C:C" Pure(|a| Ok(match a[0].letter().to_uppercase().collect::<Vec<_>>()[..] { [upper] => Int(upper as i32), _ => a[0].clone() }));
        "toLowerCase" "C:C" Pure(|a| Ok(a[0].letter().to_lowercase().next().map_or(a[0].clone(), |lower| Int(lower as i32))));
        "getNumericValue" "C:I" Pure(|a| Ok(Int(a[0].letter().to_digit(36).map_or(-1, |digit| digit as i32))));
        "toString" "O:S" SAME;
    }
    "String" {
        "valueOf" "O:S" SAME;
        "format" "S*:S" Pure(format);
        "$new" "S:S" Pure(|a| units(a[0].units()?.iter().copied()));
    }
    "" {
        "length" ":I" Pure(|a| Ok(Int(a[0].units()?.len() as i32)));
        "isEmpty" ":Z" Pure(|a| Ok(a[0].units()?.is_empty().into()));
        "isBlank" ":Z" Pure(|a| Ok(a[0].text()?.trim().is_empty().into()));
        "charAt" "I:C" Pure(|a| char_at(a[0].units()?, a[1].int()));
        "substring" "I:S" Pure(|a| substring(a[0].units()?, a[1].int(), a[0].units()?.len() as i32));
        "substring" "II:S" Pure(|a| substring(a[0].units()?, a[1].int(), a[2].int()));
        "equals" "S:Z" Pure(|a| Ok((Some(a[0].units()?) == a[1].units().ok()).into()));
        "equalsIgnoreCase" "S:Z" Pure(|a| Ok((Some(a[0].text()?.to_lowercase()) == a[1].text().ok().map(|text| text.to_lowercase())).into()));
        "compareTo" "S:I" Pure(|a| compare(a[0].units()?, a[1].units()?));
        "startsWith" "S:Z" Pure(|a| Ok(a[0].units()?.starts_with(a[1].units()?).into()));
        "endsWith" "S:Z" Pure(|a| Ok(a[0].units()?.ends_with(a[1].units()?).into()));
        "contains" "S:Z" Pure(|a| Ok((index_of(&a[0], &a[1], 0, false)?.int() >= 0).into()));
        "indexOf" "S:I" INDEX_OF; "indexOf" "I:I" INDEX_OF; "indexOf" "SI:I" INDEX_OF; "indexOf" "II:I" INDEX_OF;
        "lastIndexOf" "S:I" LAST_INDEX_OF; "lastIndexOf" "I:I" LAST_INDEX_OF;
        "replace" "SS:S" REPLACE; "replace" "CC:S" REPLACE;
        "concat" "S:S" Pure(|a| units(a[0].units()?.iter().chain(a[1].units()?).copied()));
        "repeat" "I:S" Pure(|a| match usize::try_from(a[1].int()) {
            Ok(times) => units(a[0].units()?.iter().copied().cycle().take(times.saturating_mul(a[0].units()?.len()))),
            Err(_) => Err(Thrown::new("IllegalArgumentException", format!("count is negative: {}", a[1]))),
        });
        "toUpperCase" ":S" Pure(|a| string(a[0].text()?.to_uppercase()));
        "toLowerCase" ":S" Pure(|a| string(a[0].text()?.to_lowercase()));
        "trim" ":S" Pure(|a| string(a[0].text()?.trim_matches(|letter| letter <= ' ')));
        "strip" ":S" Pure(|a| string(a[0].text()?.trim()));
        "toString" ":S" Pure(|a| a[0].units().map(|_| a[0].clone()));
        "hashCode" ":I" Pure(|a| Ok(Int(a[0].units()?.iter().fold(0i32, |hash, unit| hash.wrapping_mul(31).wrapping_add((*unit).into())))));
    }
};
