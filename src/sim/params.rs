//! Parameters, declared once. The panel, `--set`, scene files and the reference all come from a
//! [`Param`].

use super::saved::Saved;
use super::value::Value;
use crate::code::{self, Source};
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use std::ops::RangeInclusive;

#[derive(Debug)]
pub(crate) struct Param {
    pub key: &'static str,
    pub label: Phrase,
    pub help: Phrase,
    pub domain: Domain,
    pub effect: Effect,
    pub relevance: fn(&Params) -> Relevance,
}

#[derive(Debug)]
pub(crate) enum Domain {
    /// `everyday` is the part of the range that a slider covers.
    Number {
        range: RangeInclusive<u32>,
        everyday: RangeInclusive<u32>,
        default: u32,
        unit: Unit,
    },
    Flag {
        default: bool,
    },
    Choice {
        options: &'static [Alternative],
        default: &'static str,
    },
    /// The user's own, of which there is none by default.
    Program,
}

#[derive(Debug)]
pub(crate) struct Alternative {
    pub name: &'static str,
    pub label: Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Applies from the next tick.
    Live,
    /// Builds the world anew with the same seed.
    Rebuild,
}

/// Whether a parameter means anything under the other settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Relevance {
    Active,
    Greyed(Phrase),
    /// It belongs to something that is not there, such as the fifth colony of four.
    Absent,
}

impl Relevance {
    pub fn always(_: &Params) -> Self {
        Self::Active
    }

    pub fn only_if(condition: bool, reason: Phrase) -> Self {
        if condition {
            Self::Active
        } else {
            Self::Greyed(reason)
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub one: Phrase,
    pub many: Phrase,
}

impl Unit {
    pub const fn symbol(symbol: &'static str) -> Self {
        let phrase = Phrase(symbol, symbol);
        Self {
            one: phrase,
            many: phrase,
        }
    }

    pub fn for_count(self, count: i64) -> Phrase {
        if count == 1 { self.one } else { self.many }
    }
}

pub(crate) const NO_UNIT: Unit = Unit::symbol("");
pub(crate) const PERCENT: Unit = Unit::symbol("%");
pub(crate) const CELLS: Unit = Unit {
    one: Phrase("cell", "Feld"),
    many: Phrase("cells", "Felder"),
};

impl PartialEq for Param {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Param {
    pub fn default_value(&self) -> Value {
        match self.domain {
            Domain::Number { default, .. } => Value::Number(default.into()),
            Domain::Flag { default } => Value::Flag(default),
            Domain::Choice { default, .. } => Value::Name(default.into()),
            Domain::Program => Value::Program(None),
        }
    }

    /// The value in this parameter's own type, or why it does not fit. Numbers and flags may come
    /// as text.
    pub fn accept(&self, value: &Value) -> Result<Value, Text> {
        let key = self.key;
        let typed = value.to_string().trim().to_lowercase();
        match &self.domain {
            Domain::Program => as_program(value),
            Domain::Number { range, .. } => match typed.parse::<u32>() {
                Ok(number) if range.contains(&number) => Ok(Value::Number(number.into())),
                _ => Err(text!(
                    "`{key}` takes a whole number from {} to {}, not `{value}`.",
                    "`{key}` braucht eine ganze Zahl von {} bis {}, nicht `{value}`.",
                    range.start(),
                    range.end()
                )),
            },
            Domain::Flag { .. } => match typed.as_str() {
                "true" | "on" | "yes" | "1" => Ok(Value::Flag(true)),
                "false" | "off" | "no" | "0" => Ok(Value::Flag(false)),
                _ => Err(text!(
                    "`{key}` is true or false, not `{value}`.",
                    "`{key}` ist true oder false, nicht `{value}`."
                )),
            },
            Domain::Choice { options, .. } if options.iter().any(|option| option.name == typed) => {
                Ok(Value::Name(typed))
            }
            Domain::Choice { options, .. } => {
                let names = options.iter().map(|option| option.name);
                Err(Text::same(format!("`{key}`")).join(
                    ": ",
                    Text::unknown(Phrase("the value", "der Wert"), &typed, names),
                ))
            }
        }
    }

    /// A value as people read it.
    pub fn show(&self, value: &Value) -> Text {
        match (&self.domain, value) {
            (Domain::Choice { options, .. }, Value::Name(name)) => options
                .iter()
                .find(|option| option.name == name)
                .map_or_else(|| Text::same(name), |option| option.label.into()),
            (Domain::Program, _) => text!("edited", "geändert"),
            (Domain::Number { unit, .. }, Value::Number(number)) if !unit.many.0.is_empty() => {
                Text::same(number).join(" ", unit.for_count(*number))
            }
            (_, Value::Flag(true)) => text!("on", "an"),
            (_, Value::Flag(false)) => text!("off", "aus"),
            _ => Text::same(value),
        }
    }
}

fn as_program(value: &Value) -> Result<Value, Text> {
    let program = match value {
        Value::Program(program) => program.clone(),
        stored => Source::of_stored(&stored.to_string()),
    };
    match program {
        Some(source) if source.text().len() > code::MAX_BYTES => {
            Err(crate::files::too_large(code::MAX_BYTES as u64))
        }
        program => Ok(Value::Program(program)),
    }
}

/// An enum that is the domain of a choice. Declare it with [`choice!`].
pub(crate) trait Choice: Copy + 'static {
    const ALL: &'static [Self];
    const OPTIONS: &'static [Alternative];
}

macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $key:literal, $english:literal, $german:literal;)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $name { $($variant),+ }

        impl $crate::sim::params::Choice for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const OPTIONS: &'static [$crate::sim::params::Alternative] = &[$(
                $crate::sim::params::Alternative { name: $key, label: $crate::text::Phrase($english, $german) }
            ),+];
        }
    };
}
pub(crate) use choice;

/// A valid value for every parameter of one world.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct Params(std::sync::Arc<[(&'static Param, Value)]>);

impl Params {
    pub fn defaults(declared: impl IntoIterator<Item = &'static Param>) -> Self {
        Self(
            declared
                .into_iter()
                .map(|param| (param, param.default_value()))
                .collect(),
        )
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Param, &Value)> {
        self.0.iter().map(|(param, value)| (*param, value))
    }

    pub fn find(&self, key: &str) -> Result<&'static Param, Text> {
        let declared = || self.iter().map(|(param, _)| param);
        declared()
            .find(|param| param.key.eq_ignore_ascii_case(key.trim()))
            .ok_or_else(|| {
                Text::unknown(
                    Phrase("the parameter", "der Parameter"),
                    key,
                    declared().map(|param| param.key),
                )
            })
    }

    pub fn set(&mut self, key: &str, value: &Value) -> Result<&'static Param, Text> {
        let param = self.find(key)?;
        self.store(param, param.accept(value)?);
        Ok(param)
    }

    /// For a number that a map dictates. The parameter shows the nearest value that it can.
    pub fn follow(&mut self, param: &'static Param, number: usize) {
        if let Domain::Number { range, .. } = &param.domain {
            let number = (number as i64).clamp((*range.start()).into(), (*range.end()).into());
            self.store(param, Value::Number(number));
        }
    }

    pub fn store(&mut self, param: &Param, value: Value) {
        if let Some(entry) = std::sync::Arc::make_mut(&mut self.0)
            .iter_mut()
            .find(|(known, _)| *known == param)
        {
            entry.1 = value;
        }
    }

    pub fn value(&self, param: &Param) -> &Value {
        let entry = self.0.iter().find(|(known, _)| *known == param);
        &entry
            .expect("a world reads only the parameters that it declares")
            .1
    }

    pub fn number(&self, param: &Param) -> u32 {
        match self.value(param) {
            Value::Number(number) => *number as u32,
            _ => unreachable!("`{}` is declared as a number", param.key),
        }
    }

    pub fn program(&self, param: &Param) -> Option<&Source> {
        match self.value(param) {
            Value::Program(program) => program.as_ref(),
            _ => unreachable!("`{}` is declared as a program", param.key),
        }
    }

    pub fn flag(&self, param: &Param) -> bool {
        *self.value(param) == Value::Flag(true)
    }

    pub fn choice<C: Choice>(&self, param: &Param) -> C {
        let value = self.value(param);
        let at = C::OPTIONS
            .iter()
            .position(|option| matches!(value, Value::Name(name) if name == option.name));
        C::ALL[at.expect("a choice holds one of its options")]
    }
}

impl std::hash::Hash for Params {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        for (_, value) in self.iter() {
            value.hash(hasher);
        }
    }
}

impl Saved for Params {}
