//! One run for each seed and each combination of parameter values.

use super::batch::{play, run_batch, threads_for};
use crate::jobs::{Crashed, JobControl};
use crate::sim::{BuiltWorld, Param, Seed, Value, WorldSpec, clock, outcome_name, world_type};
use crate::text::{Text, text};
use bevy::prelude::*;

const MAX_RUNS: u64 = 100_000_000;

pub(crate) struct Sweep {
    pub spec: WorldSpec,
    pub varied: Vec<(&'static Param, Vec<Value>)>,
    pub seeds: std::ops::RangeInclusive<u64>,
    pub last_tick: u64,
}

pub(crate) struct SweepRow {
    pub seed: u64,
    pub values: Vec<Value>,
    /// As in the summary, or `impossible` for a combination that builds no world.
    pub outcome: String,
    pub measures: Vec<(String, f64)>,
}

/// The figures of a run that fit into a table: its ticks, and every number and flag of its `stats`.
pub(crate) fn measures(world: &World) -> Vec<(String, f64)> {
    let stats = world_type(world).report.stats(world);
    let number = |(key, value): (&String, &serde_json::Value)| {
        Some((
            key.clone(),
            value.as_f64().or(value.as_bool().map(f64::from))?,
        ))
    };
    [("ticks".into(), clock(world).tick as f64)]
        .into_iter()
        .chain(stats.as_object().into_iter().flatten().filter_map(number))
        .collect()
}

impl Sweep {
    pub fn runs(&self) -> Result<u64, Text> {
        let seeds = self
            .seeds
            .end()
            .checked_sub(*self.seeds.start())
            .and_then(|more| more.checked_add(1));
        let runs = seeds.and_then(|seeds| {
            self.varied.iter().try_fold(seeds, |runs, (_, values)| {
                runs.checked_mul(values.len() as u64)
            })
        });
        runs.filter(|runs| (1..=MAX_RUNS).contains(runs))
            .ok_or_else(|| {
                text!(
                    "a sweep takes 1 to {MAX_RUNS} runs",
                    "eine Messreihe hat 1 bis {MAX_RUNS} Läufe"
                )
            })
    }

    /// The seed changes slowest, so that the rows of adjoining ranges of seeds follow on from each
    /// other.
    fn combination(&self, mut number: u64) -> (u64, Vec<Value>) {
        let mut values = Vec::new();
        for (_, choices) in self.varied.iter().rev() {
            values.insert(0, choices[(number % choices.len() as u64) as usize].clone());
            number /= choices.len() as u64;
        }
        (self.seeds.start() + number, values)
    }

    fn build(&self, seed: u64, values: &[Value]) -> Result<BuiltWorld, Text> {
        let mut spec = WorldSpec {
            seed: Seed(seed),
            ..self.spec.clone()
        };
        for ((param, _), value) in self.varied.iter().zip(values) {
            spec.set(param.key, value)?;
        }
        spec.build()
    }

    /// The names of the measures, from the first world that can be built.
    pub fn columns(&self) -> Result<Vec<String>, Text> {
        let worlds = || {
            (0..self.runs().unwrap_or(1).min(1000))
                .map(|number| self.combination(number))
                .map(|(seed, values)| self.build(seed, &values))
        };
        let built = worlds()
            .find(Result::is_ok)
            .or_else(|| worlds().next())
            .ok_or_else(|| Text::from(Crashed))??;
        Ok(measures(&built.spawn())
            .into_iter()
            .map(|(name, _)| name)
            .collect())
    }

    fn row(&self, number: u64, control: &JobControl) -> Option<SweepRow> {
        let (seed, values) = self.combination(number);
        let Ok(built) = self.build(seed, &values) else {
            return Some(SweepRow {
                seed,
                values,
                outcome: "impossible".into(),
                measures: Vec::new(),
            });
        };
        let simulation = play(built, self.last_tick, control)?;
        let world = simulation.world();
        Some(SweepRow {
            seed,
            values,
            outcome: outcome_name(world),
            measures: measures(world),
        })
    }

    /// Hands on the rows from number `first`, in order, until they are done or the work is
    /// cancelled.
    pub fn run<E: From<Text>>(
        &self,
        first: u64,
        threads: usize,
        control: &JobControl,
        mut take: impl FnMut(SweepRow) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut is_whole = true;
        run_batch(
            first..self.runs()?,
            threads_for(self.spec.external_bots.bots(), threads),
            control,
            |number| self.row(number, control),
            |_, row| {
                is_whole &= row.is_some();
                row.filter(|_| is_whole).map_or(Ok(()), &mut take)
            },
        )
    }
}
