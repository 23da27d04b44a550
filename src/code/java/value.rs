//! The values that a program computes with.

use crate::code::{Datum, DatumKind};
use std::sync::Arc;

/// UTF-16, as in Java. `==` compares the pointers.
pub type JavaString = Arc<Vec<u16>>;

/// The numbers go from narrow to wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

impl Primitive {
    pub const ALL: [Self; 8] = [
        Self::Boolean,
        Self::Byte,
        Self::Short,
        Self::Char,
        Self::Int,
        Self::Long,
        Self::Float,
        Self::Double,
    ];

    pub fn name(self) -> &'static str {
        [
            "boolean", "byte", "short", "char", "int", "long", "float", "double",
        ][self as usize]
    }

    pub fn zero(self) -> Value {
        Value::Int(0).converted(self)
    }
}

/// `boolean`, `char`, `byte` and `short` are held as `Int`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(JavaString),
    /// An `Integer` or its like.
    Boxed(Primitive, Arc<Value>),
    /// An array or an object on the heap.
    Object(u32),
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(Arc::new(text.encode_utf16().collect()))
    }
}

impl From<Datum> for Value {
    fn from(datum: Datum) -> Self {
        match datum {
            Datum::Nothing => Self::Null,
            Datum::Flag(flag) => flag.into(),
            Datum::Int(number) => Self::Int(number),
            Datum::Long(number) => Self::Long(number),
            Datum::Real(number) => Self::Double(number),
            Datum::Text(text) => text.as_str().into(),
        }
    }
}

impl Value {
    pub fn as_datum(&self, kind: DatumKind) -> Datum {
        match kind {
            DatumKind::Flag => Datum::Flag(self.is_true()),
            DatumKind::Int => Datum::Int(self.int()),
            DatumKind::Long => Datum::Long(self.long()),
            DatumKind::Text if *self == Self::Null => Datum::Nothing,
            DatumKind::Text => Datum::Text(self.to_string()),
        }
    }

    #[inline]
    pub fn int(&self) -> i32 {
        match *self {
            Self::Int(number) => number,
            Self::Long(number) => number as i32,
            _ => self.double() as i32,
        }
    }

    pub fn long(&self) -> i64 {
        match *self {
            Self::Long(number) => number,
            _ => self.double() as i64,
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
    pub fn converted(&self, to: Primitive) -> Self {
        match (to, self) {
            (Primitive::Byte, _) => Self::Int((self.int() as i8).into()),
            (Primitive::Short, _) => Self::Int((self.int() as i16).into()),
            (Primitive::Char, _) => Self::Int((self.int() as u16).into()),
            (Primitive::Int | Primitive::Boolean, _) => Self::Int(self.int()),
            (Primitive::Long, _) => Self::Long(self.long()),
            (Primitive::Float, Self::Long(number)) => Self::Float(*number as f32),
            (Primitive::Float, _) => Self::Float(self.double() as f32),
            (Primitive::Double, _) => Self::Double(self.double()),
        }
    }

    /// The value of a variable as an object. `None` is a variable that holds one already.
    pub fn boxed(&self, of: Option<Primitive>) -> Self {
        of.map_or_else(
            || self.clone(),
            |of| Self::Boxed(of, Arc::new(self.clone())),
        )
    }

    /// `==` between objects. Java keeps one object for each small whole number.
    pub fn is_same_object(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::String(a), Self::String(b)) => Arc::ptr_eq(a, b),
            (Self::Boxed(of, a), Self::Boxed(_, b)) => {
                Arc::ptr_eq(a, b)
                    || (*of <= Primitive::Long && self == other && (-128..128).contains(&a.long()))
            }
            _ => self == other,
        }
    }

    /// As a string value. What an object says of itself is for its `toString`.
    pub fn stringified(&self, of: Option<Primitive>) -> Self {
        match (self, of) {
            (Self::String(_), _) => self.clone(),
            (Self::Boxed(of, value), _) => value.stringified(Some(*of)),
            (_, Some(Primitive::Char)) => Self::String(Arc::new(vec![self.int() as u16])),
            (_, Some(Primitive::Boolean)) => self.is_true().to_string().as_str().into(),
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
        // Java writes two digits at least, and the smallest numbers are nearer to these.
        Some(("5", "-324")) => "4.9E-324".into(),
        Some(("1", "-45")) if plain.len() < 50 => "1.4E-45".into(),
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
            Self::Boxed(..) => self.stringified(None).to_string(),
            Self::Object(address) => format!("@{address:x}"),
        })
    }
}
