//! A world's figures over one or two parameters, as a scene holds them and a chart shows them.

use crate::sim::{Params, Value};
use crate::text::{Text, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// As many as two parameters in percent have.
pub(crate) const MAX_POINTS: usize = 101 * 101;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ParameterMap {
    /// The one that is drawn.
    pub figure: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub less_is_better: bool,
    /// A run stops there at the latest.
    pub ticks: u64,
    pub seeds: u64,
    #[serde(rename = "vary")]
    pub axes: Vec<Axis>,
    /// The other parameters, as they were for these runs.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub settings: BTreeMap<String, Value>,
    /// A digest of where the barriers were, by which later painting shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terrain: Option<u32>,
    /// The last axis changes fastest. A scene without any only suggests what to measure.
    #[serde(default, rename = "point", skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Axis {
    pub key: String,
    pub values: Vec<Value>,
}

/// One combination of the axes' values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Point {
    pub runs: u64,
    /// Why it builds no world.
    pub refusal: Option<Text>,
    /// Each one's mean, and half the width of its 95% interval.
    pub figures: BTreeMap<String, [f64; 2]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub mean: f64,
    /// A single run has none.
    pub margin: Option<f64>,
}

impl Reading {
    /// Whether chance alone may well make up the difference.
    pub fn is_level_with(self, other: Self) -> bool {
        let margins = self.margin.zip(other.margin);
        margins.is_some_and(|(own, others)| (self.mean - other.mean).abs() <= own.hypot(others))
    }
}

impl Point {
    fn is_tried(&self) -> bool {
        self.runs > 0 || self.refusal.is_some()
    }
}

impl ParameterMap {
    pub fn has_begun(&self) -> bool {
        self.points.iter().any(Point::is_tried)
    }

    /// Whether every seed has been played.
    pub fn is_finished(&self) -> bool {
        let is_done = |point: &Point| point.runs >= self.seeds || point.refusal.is_some();
        self.is_measured() && self.points.iter().all(is_done)
    }

    pub fn has_gaps(&self) -> bool {
        !self.points.iter().all(Point::is_tried)
    }

    pub fn is_measured(&self) -> bool {
        !self.points.is_empty()
    }

    pub fn combinations(&self) -> usize {
        self.axes
            .iter()
            .fold(1, |count, axis| count.saturating_mul(axis.values.len()))
    }

    pub fn reading(&self, point: usize) -> Option<Reading> {
        let point = self.points.get(point)?;
        let [mean, margin] = *point.figures.get(&self.figure)?;
        Some(Reading {
            mean,
            margin: (point.runs > 1).then_some(margin),
        })
    }

    /// Each with the number of its point.
    pub fn readings(&self) -> impl Iterator<Item = (usize, Reading)> {
        (0..self.points.len()).filter_map(|point| Some((point, self.reading(point)?)))
    }

    /// Of equal ones, the first. If all are equal, none is the best.
    pub fn best(&self) -> Option<(usize, Reading)> {
        let sign = if self.less_is_better { 1.0 } else { -1.0 };
        self.readings()
            .min_by(|(_, first), (_, second)| (sign * first.mean).total_cmp(&(sign * second.mean)))
            .filter(|(_, best)| self.readings().any(|(_, other)| other.mean != best.mean))
    }

    /// A point's place along each axis.
    pub fn places(&self, point: usize) -> Vec<usize> {
        match &self.axes[..] {
            [_, last] => vec![point / last.values.len(), point % last.values.len()],
            _ => vec![point],
        }
    }

    /// The keys and values that make up a point.
    pub fn setting(&self, point: usize) -> impl Iterator<Item = (&str, &Value)> {
        let places = self.axes.iter().zip(self.places(point));
        places.map(|(axis, place)| (axis.key.as_str(), &axis.values[place]))
    }

    pub fn check(&self, params: &Params) -> Result<(), Text> {
        let keys = self.axes.iter().map(|axis| params.find(&axis.key));
        let varied = keys.collect::<Result<Vec<_>, _>>()?;
        if !matches!(varied[..], [_] | [_, _]) || varied.len() == 2 && varied[0] == varied[1] {
            return Err(text!(
                "a chart takes one or two different parameters",
                "ein Diagramm braucht einen oder zwei verschiedene Parameter"
            ));
        }
        if !(1..=MAX_POINTS).contains(&self.combinations()) {
            return Err(text!(
                "a chart takes 1 to {MAX_POINTS} combinations of values",
                "ein Diagramm fasst 1 bis {MAX_POINTS} Kombinationen von Werten"
            ));
        }
        for (param, axis) in varied.iter().zip(&self.axes) {
            axis.values
                .iter()
                .try_for_each(|value| param.accept(value).map(drop))?;
        }
        let mut numbers = self
            .points
            .iter()
            .flat_map(|point| point.figures.values().flatten());
        let is_whole =
            self.points.len() == self.combinations() && numbers.all(|number| number.abs() < 1e30);
        if self.is_measured() && !is_whole {
            return Err(text!(
                "a study needs one `point` with ordinary numbers for each combination",
                "eine Untersuchung braucht je Kombination einen `point` mit gewöhnlichen Zahlen"
            ));
        }
        Ok(())
    }
}
