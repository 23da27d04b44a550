//! One run for each seed and each combination of parameter values.

use super::batch::{play, run_batch, threads_for};
use crate::jobs::{Crashed, JobControl};
use crate::sim::{
    BuiltWorld, Param, SOLVED, Seed, TICKS, Value, WorldSpec, WorldType, clock, outcome_name,
    world_type,
};
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

const MAX_RUNS: u64 = 100_000_000;

pub(crate) struct Sweep {
    pub spec: WorldSpec,
    pub varied: Vec<(&'static Param, Vec<Value>)>,
    pub seeds: std::ops::RangeInclusive<u64>,
    pub last_tick: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SweepRow {
    pub seed: u64,
    pub values: Vec<Value>,
    /// As in the summary, or `impossible` for a combination that builds no world.
    pub outcome: String,
    /// Why it builds none.
    pub refusal: Option<Text>,
    pub measures: Vec<(String, f64)>,
}

impl SweepRow {
    /// Its measures, and whether it has solved its world, in percent.
    pub fn figures(&self) -> impl Iterator<Item = (&str, f64)> {
        let solved = if self.outcome == SOLVED.0 { 100.0 } else { 0.0 };
        let measures = self
            .measures
            .iter()
            .map(|(name, value)| (name.as_str(), *value));
        measures.chain(self.refusal.is_none().then_some((SOLVED.0, solved)))
    }

    /// Plays one run. `None` if it is cancelled.
    pub fn of(
        spec: &WorldSpec,
        seed: u64,
        setting: &[(&'static Param, Value)],
        last_tick: u64,
        control: &JobControl,
    ) -> Option<Self> {
        let mut row = Self {
            seed,
            values: setting.iter().map(|(_, value)| value.clone()).collect(),
            outcome: "impossible".into(),
            refusal: None,
            measures: Vec::new(),
        };
        match build(spec, seed, setting) {
            Ok(built) => {
                let simulation = play(built, last_tick, control)?;
                row.outcome = outcome_name(simulation.world());
                row.measures = measures(simulation.world());
            }
            Err(refusal) => row.refusal = Some(refusal),
        }
        Some(row)
    }
}

fn build(
    spec: &WorldSpec,
    seed: u64,
    setting: &[(&'static Param, Value)],
) -> Result<BuiltWorld, Text> {
    let mut spec = WorldSpec {
        seed: Seed(seed),
        ..spec.clone()
    };
    for (param, value) in setting {
        spec.set(param.key, value)?;
    }
    spec.build()
}

/// The name of one of a world's figures as it is known, or the nearest as a hint.
pub(crate) fn figure_named(name: &str, world_type: &WorldType) -> Result<&'static str, Text> {
    let known = || {
        world_type
            .report
            .measures()
            .iter()
            .chain([&TICKS])
            .map(|(key, _)| *key)
    };
    let found = known().find(|key| key.eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| Text::unknown(Phrase("the figure", "die Größe"), name, known()))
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
    [(TICKS.0.into(), clock(world).tick as f64)]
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
    fn combination(&self, mut number: u64) -> (u64, Vec<(&'static Param, Value)>) {
        let mut setting = Vec::new();
        for (param, choices) in self.varied.iter().rev() {
            setting.insert(
                0,
                (
                    *param,
                    choices[(number % choices.len() as u64) as usize].clone(),
                ),
            );
            number /= choices.len() as u64;
        }
        (self.seeds.start() + number, setting)
    }

    /// The names of the measures, from the first world that can be built.
    pub fn columns(&self) -> Result<Vec<String>, Text> {
        let worlds = || {
            (0..self.runs().unwrap_or(1).min(1000))
                .map(|number| self.combination(number))
                .map(|(seed, setting)| build(&self.spec, seed, &setting))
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
        let (seed, setting) = self.combination(number);
        SweepRow::of(&self.spec, seed, &setting, self.last_tick, control)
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
