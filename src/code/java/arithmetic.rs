//! Java's arithmetic, for the machine and for constant expressions alike.

use super::thrown::{Exception, Throws};
use super::value::Value;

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
    pub fn apply(self, a: &Value, b: &Value) -> Throws<Value> {
        macro_rules! whole {
            ($variant:ident, $unsigned:ty, $a:expr, $b:expr) => {
                Value::$variant(match self {
                    Self::Divide | Self::Remainder if $b == 0 => {
                        return Err(Exception::ArithmeticException.with("/ by zero"))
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
            _ => self.compare(a.is_same_object(b), true),
        })
    }
}

impl Value {
    pub fn negated(&self) -> Self {
        match *self {
            Self::Long(number) => Self::Long(number.wrapping_neg()),
            Self::Float(number) => Self::Float(-number),
            Self::Double(number) => Self::Double(-number),
            _ => Self::Int(self.int().wrapping_neg()),
        }
    }
}
