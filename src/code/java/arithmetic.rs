//! Java's arithmetic and its way of writing numbers, for the machine and for constant expressions
//! alike.

use super::code::{Thrown, Value, Wording};
use super::types::Number;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

impl Operator {
    pub fn of(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            "&" => Self::And,
            "|" => Self::Or,
            "^" => Self::Xor,
            "<<" => Self::ShiftLeft,
            ">>" => Self::ShiftRight,
            ">>>" => Self::ShiftRightUnsigned,
            "<" => Self::Less,
            "<=" => Self::LessOrEqual,
            ">" => Self::Greater,
            ">=" => Self::GreaterOrEqual,
            "==" => Self::Equal,
            "!=" => Self::NotEqual,
            _ => return None,
        })
    }

    fn compare<T: PartialOrd>(self, a: T, b: T) -> Value {
        Value::from(match self {
            Self::Less => a < b,
            Self::LessOrEqual => a <= b,
            Self::Greater => a > b,
            Self::GreaterOrEqual => a >= b,
            Self::Equal => a == b,
            _ => a != b,
        })
    }

    /// Both operands have the same type by now.
    #[inline]
    pub fn apply(self, a: &Value, b: &Value) -> Result<Value, Box<Thrown>> {
        macro_rules! whole {
            ($variant:ident, $unsigned:ty, $a:expr, $b:expr) => {
                Value::$variant(match self {
                    Self::Divide | Self::Remainder if $b == 0 => {
                        return Err(Thrown::new("ArithmeticException", "/ by zero"))
                    }
                    Self::Add => $a.wrapping_add($b),
                    Self::Subtract => $a.wrapping_sub($b),
                    Self::Multiply => $a.wrapping_mul($b),
                    Self::Divide => $a.wrapping_div($b),
                    Self::Remainder => $a.wrapping_rem($b),
                    Self::And => $a & $b,
                    Self::Or => $a | $b,
                    Self::Xor => $a ^ $b,
                    Self::ShiftLeft => $a.wrapping_shl($b as u32),
                    Self::ShiftRight => $a.wrapping_shr($b as u32),
                    Self::ShiftRightUnsigned => ($a as $unsigned).wrapping_shr($b as u32) as _,
                    _ => return Ok(self.compare($a, $b)),
                })
            };
        }
        macro_rules! real {
            ($variant:ident, $a:expr, $b:expr) => {
                Value::$variant(match self {
                    Self::Add => $a + $b,
                    Self::Subtract => $a - $b,
                    Self::Multiply => $a * $b,
                    Self::Divide => $a / $b,
                    Self::Remainder => $a % $b,
                    _ => return Ok(self.compare($a, $b)),
                })
            };
        }
        Ok(match (a, b) {
            (&Value::Int(a), &Value::Int(b)) => whole!(Int, u32, a, b),
            (&Value::Long(a), &Value::Long(b)) => whole!(Long, u64, a, b),
            (&Value::Float(a), &Value::Float(b)) => real!(Float, a, b),
            (&Value::Double(a), &Value::Double(b)) => real!(Double, a, b),
            (Value::String(a), Value::String(b)) => self.compare(Arc::ptr_eq(a, b), true),
            _ => self.compare(a == b, true),
        })
    }
}

impl Value {
    pub fn int(&self) -> i32 {
        match *self {
            Self::Int(number) => number,
            Self::Long(number) => number as i32,
            _ => self.double() as i32,
        }
    }

    pub fn long(&self) -> i64 {
        if let Self::Long(number) = *self {
            number
        } else {
            self.double() as i64
        }
    }

    pub fn double(&self) -> f64 {
        match *self {
            Self::Int(number) => number.into(),
            Self::Long(number) => number as f64,
            Self::Float(number) => number.into(),
            Self::Double(number) => number,
            _ => 0.0,
        }
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Int(1))
    }

    /// Rust's casts saturate and truncate exactly as Java's do.
    pub fn converted(&self, to: Number) -> Self {
        match (to, self) {
            (Number::Byte, _) => Self::Int((self.int() as i8).into()),
            (Number::Short, _) => Self::Int((self.int() as i16).into()),
            (Number::Char, _) => Self::Int((self.int() as u16).into()),
            (Number::Int, _) => Self::Int(self.int()),
            (Number::Long, _) => Self::Long(self.long()),
            (Number::Float, Self::Long(number)) => Self::Float(*number as f32),
            (Number::Float, _) => Self::Float(self.double() as f32),
            (Number::Double, _) => Self::Double(self.double()),
        }
    }

    pub fn negated(&self) -> Self {
        match *self {
            Self::Long(number) => Self::Long(number.wrapping_neg()),
            Self::Float(number) => Self::Float(-number),
            Self::Double(number) => Self::Double(-number),
            _ => Self::Int(self.int().wrapping_neg()),
        }
    }

    /// As a string value. What an object says of itself is the heap's business.
    pub fn stringified(&self, wording: Wording) -> Self {
        match (self, wording) {
            (Self::String(_), _) => self.clone(),
            (_, Wording::Char) => Self::String(Arc::new(vec![self.int() as u16])),
            (_, Wording::Boolean) => self.is_true().to_string().as_str().into(),
            _ => self.to_string().as_str().into(),
        }
    }
}

/// Plain from 0.001 to below ten million, else with an exponent; always with a decimal point.
fn real(plain: String, scientific: String, size: f64) -> String {
    let pointed = |digits: &str| {
        if digits.contains('.') {
            digits.to_owned()
        } else {
            format!("{digits}.0")
        }
    };
    match scientific.split_once('e') {
        None => plain.replace("inf", "Infinity"),
        Some(_) if size == 0.0 || (1e-3..1e7).contains(&size) => pointed(&plain),
        Some((digits, exponent)) => format!("{}E{exponent}", pointed(digits)),
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&match self {
            Self::Null => "null".into(),
            Self::Int(number) => number.to_string(),
            Self::Long(number) => number.to_string(),
            Self::Float(number) => real(
                number.to_string(),
                format!("{number:e}"),
                number.abs().into(),
            ),
            Self::Double(number) => real(number.to_string(), format!("{number:e}"), number.abs()),
            Self::String(text) => String::from_utf16_lossy(text),
            Self::Object(address) => format!("@{address:x}"),
        })
    }
}
