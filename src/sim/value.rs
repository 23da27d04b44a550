//! The value of a parameter or of a piece's field.

use crate::code::Source;
use serde::{Deserialize, Serialize, de};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Number(i64),
    Flag(bool),
    Name(String),
    /// Files hold it as a name, which its parameter turns into this.
    #[serde(serialize_with = "as_stored")]
    Program(Option<Source>),
}

fn stored(program: &Option<Source>) -> String {
    program.as_ref().map_or(String::new(), Source::stored)
}

fn as_stored<S: serde::Serializer>(
    program: &Option<Source>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&stored(program))
}

impl From<Source> for Value {
    fn from(source: Source) -> Self {
        Self::Program(Some(source))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Flag(flag) => flag.fmt(formatter),
            Self::Name(name) => name.fmt(formatter),
            Self::Program(program) => stored(program).fmt(formatter),
        }
    }
}

/// Deriving this would first copy whatever stands in the file, however large.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Plain)
    }
}

struct Plain;

impl de::Visitor<'_> for Plain {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a whole number, true, false or a name in quotes")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        number.try_into().map(Value::Number).map_err(E::custom)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_str<E>(self, name: &str) -> Result<Value, E> {
        Ok(Value::Name(name.into()))
    }
}
