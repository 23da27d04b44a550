//! Sums the rows of a sweep up into a map of its parameters.

use super::estimate::Sample;
use super::sweep::{Sweep, SweepRow};
use crate::document::parameter_map::{Axis, ParameterMap, Point};
use crate::document::presentation::ParamValues;
use crate::sim::Params;
use crate::sim::params::Domain;
use crate::text::Text;
use std::collections::BTreeMap;

pub(super) struct Tally {
    pub map: ParameterMap,
    /// For each point and figure.
    samples: Vec<BTreeMap<String, Sample>>,
    rows: usize,
}

/// The values of all parameters but a program and those that are varied.
pub(super) fn other_settings<'a>(
    params: &Params,
    varied: impl Iterator<Item = &'a str> + Clone,
) -> ParamValues {
    let others = params.iter().filter(|(param, _)| {
        !matches!(param.domain, Domain::Program) && varied.clone().all(|key| key != param.key)
    });
    others
        .map(|(param, value)| (param.key.into(), value.clone()))
        .collect()
}

impl Tally {
    pub fn new(sweep: &Sweep, figure: &str) -> Result<Self, Text> {
        let axes = sweep.varied.iter().map(|(param, values)| Axis {
            key: param.key.into(),
            values: values.clone(),
        });
        let axes: Vec<Axis> = axes.collect();
        let mut map = ParameterMap {
            figure: figure.into(),
            less_is_better: false,
            ticks: sweep.last_tick,
            seeds: (sweep.seeds.end() - sweep.seeds.start()).saturating_add(1),
            settings: other_settings(
                &sweep.spec.params,
                sweep.varied.iter().map(|(param, _)| param.key),
            ),
            axes,
            terrain: None,
            points: Vec::new(),
        };
        map.check(&sweep.spec.params)?;
        map.points = vec![Point::default(); map.combinations()];
        Ok(Self {
            samples: vec![BTreeMap::new(); map.points.len()],
            map,
            rows: 0,
        })
    }

    /// They come in the sweep's order.
    pub fn add(&mut self, row: &SweepRow) {
        let number = self.rows % self.samples.len();
        self.rows += 1;
        let point = &mut self.map.points[number];
        match &row.refusal {
            Some(refusal) => point.refusal = Some(refusal.clone()),
            None => point.runs += 1,
        }
        for (figure, value) in row.figures() {
            let sample = self.samples[number].entry(figure.into()).or_default();
            sample.add(value);
            let estimate = sample.estimate();
            point
                .figures
                .insert(figure.into(), [estimate.mean, estimate.margin]);
        }
    }
}
