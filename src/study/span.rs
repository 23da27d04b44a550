//! The values that a parameter may take in a sweep or a search.

use crate::sim::params::Domain;
use crate::sim::{Param, Value};
use crate::text::{Text, text};

/// Of one parameter in a sweep.
const MAX_VALUES: u64 = 1_000_000;
/// Numbers whose last is this many times their first are spread by their ratios, as on a slider.
const LOGARITHMIC_FROM: u64 = 100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Span {
    /// `low` is at most `high`, and `step` at least 1.
    Numbers { low: u32, high: u32, step: u32 },
    /// At least one.
    Listed(Vec<Value>),
}

impl Span {
    /// All that its slider or its menu offers.
    pub fn usual(param: &Param) -> Result<Self, Text> {
        Ok(match &param.domain {
            Domain::Number { everyday, .. } => Self::between(*everyday.start(), *everyday.end()),
            Domain::Choice { options, .. } => Self::Listed(
                options
                    .iter()
                    .map(|option| Value::Name(option.name.into()))
                    .collect(),
            ),
            Domain::Flag { .. } => Self::Listed(vec![Value::Flag(false), Value::Flag(true)]),
            Domain::Program => {
                return Err(text!(
                    "`{}` has no range, so give its values",
                    "`{}` hat keinen Bereich, gib also die Werte an",
                    param.key
                ));
            }
        })
    }

    pub fn between(one: u32, other: u32) -> Self {
        Self::Numbers {
            low: one.min(other),
            high: one.max(other),
            step: 1,
        }
    }

    /// `LOW..HIGH`, `LOW..HIGH:STEP` or `A,B,C`.
    pub fn parse(typed: &str, param: &Param) -> Result<Self, Text> {
        let accept = |typed: &str| param.accept(&Value::Name(typed.into()));
        let is_number = matches!(param.domain, Domain::Number { .. });
        let Some((low, rest)) = typed.split_once("..").filter(|_| is_number) else {
            return Ok(Self::Listed(
                typed.split(',').map(accept).collect::<Result<_, _>>()?,
            ));
        };
        let (high, step) = rest.split_once(':').unwrap_or((rest, "1"));
        match (
            accept(low)?,
            accept(high.trim_start_matches('='))?,
            step.trim().parse(),
        ) {
            (Value::Number(low), Value::Number(high), Ok(step @ 1..)) if low <= high => {
                Ok(Self::Numbers {
                    low: low as u32,
                    high: high as u32,
                    step,
                })
            }
            _ => Err(text!(
                "write the range of `{}` as LOW..HIGH or LOW..HIGH:STEP, with the lower end first and a step of 1 or more",
                "schreibe den Bereich von `{}` als VON..BIS oder VON..BIS:SCHRITT, mit dem kleineren Ende zuerst und einem Schritt ab 1",
                param.key
            )),
        }
    }

    /// Both ends count, also where the last step is a shorter one.
    pub fn count(&self) -> u64 {
        match self {
            Self::Numbers { low, high, step } => u64::from((high - low).div_ceil(*step)) + 1,
            Self::Listed(values) => values.len() as u64,
        }
    }

    pub fn value(&self, place: u64) -> Value {
        match self {
            Self::Numbers { low, high, step } => {
                let number = u64::from(*low) + place * u64::from(*step);
                Value::Number(number.min((*high).into()) as i64)
            }
            Self::Listed(values) => values[place as usize].clone(),
        }
    }

    pub fn values(&self) -> Result<Vec<Value>, Text> {
        match self.count() {
            count @ ..=MAX_VALUES => Ok((0..count).map(|place| self.value(place)).collect()),
            _ => Err(text!(
                "a parameter takes up to {MAX_VALUES} values: give a larger step",
                "ein Parameter nimmt bis zu {MAX_VALUES} Werte: Gib einen größeren Schritt an"
            )),
        }
    }

    /// The place of the value that lies so far along, from 0 to 1.
    pub fn place_at(&self, share: f64) -> u64 {
        let last = self.count() - 1;
        match *self {
            Self::Numbers { low, high, step } => {
                let (low, high) = (f64::from(low), f64::from(high));
                let number = match low > 0.0 && high / low >= LOGARITHMIC_FROM as f64 {
                    true => low * (high / low).powf(share),
                    false => low + (high - low) * share,
                };
                (((number - low) / f64::from(step)).round() as u64).min(last)
            }
            Self::Listed(_) => ((share * self.count() as f64) as u64).min(last),
        }
    }

    /// Up to so many numbers from end to end, or all that are listed.
    pub fn spread(&self, most: u64) -> Vec<Value> {
        if self.count() <= most || matches!(self, Self::Listed(_)) {
            return (0..self.count()).map(|place| self.value(place)).collect();
        }
        let share = |number: u64| number as f64 / (most - 1).max(1) as f64;
        let mut values: Vec<_> = (0..most)
            .map(|number| self.value(self.place_at(share(number))))
            .collect();
        values.dedup();
        values
    }
}
