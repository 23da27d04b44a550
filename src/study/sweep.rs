//! One run for each seed and each combination of parameter values.

use crate::sim::*;
use crate::text::{Text, text};
use bevy::prelude::World;

const MAX_RUNS: u64 = 100_000_000;

pub(crate) struct Sweep {
    pub spec: WorldSpec,
    pub varied: Vec<(&'static Param, Vec<Value>)>,
    pub seeds: std::ops::RangeInclusive<u64>,
    pub last_tick: u64,
}

pub(crate) struct Row {
    pub seed: u64,
    pub values: Vec<Value>,
    /// As in the summary, or `impossible` for a combination that builds no world.
    pub outcome: String,
    pub measures: Vec<(String, f64)>,
}

/// The figures of a run that fit into a table: its ticks, and every number and flag of its `stats`.
pub(crate) fn measures(world: &World) -> Vec<(String, f64)> {
    let stats = rules(world).stats(world);
    let number = |(key, value): (&String, &serde_json::Value)| {
        Some((key.clone(), value.as_f64().or(value.as_bool().map(f64::from))?))
    };
    [("ticks".into(), clock(world).tick as f64)]
        .into_iter()
        .chain(stats.as_object().into_iter().flatten().filter_map(number))
        .collect()
}

impl Sweep {
    pub fn runs(&self) -> Result<u64, Text> {
        let seeds = self.seeds.end().checked_sub(*self.seeds.start()).and_then(|more| more.checked_add(1));
        let runs = seeds.and_then(|seeds| {
            self.varied.iter().try_fold(seeds, |runs, (_, values)| runs.checked_mul(values.len() as u64))
        });
        runs.filter(|runs| (1..=MAX_RUNS).contains(runs))
            .ok_or_else(|| text!("a sweep takes 1 to {MAX_RUNS} runs", "eine Messreihe hat 1 bis {MAX_RUNS} Läufe"))
    }

    /// The seed changes slowest, so that the rows of adjoining ranges of seeds follow on from each other.
    fn wish(&self, mut number: u64) -> (u64, Vec<Value>) {
        let mut values = Vec::new();
        for (_, choices) in self.varied.iter().rev() {
            values.insert(0, choices[(number % choices.len() as u64) as usize].clone());
            number /= choices.len() as u64;
        }
        (self.seeds.start() + number, values)
    }

    fn built(&self, seed: u64, values: &[Value]) -> Result<BuiltWorld, Text> {
        let mut spec = WorldSpec { seed: Seed(seed), ..self.spec.clone() };
        self.varied.iter().zip(values).try_for_each(|((param, _), value)| spec.set(param.key, value))?;
        spec.build()
    }

    /// The names of the measures, from the first world that can be built.
    pub fn columns(&self) -> Result<Vec<String>, Text> {
        let setups = || {
            (0..self.runs().unwrap_or(1).min(1000))
                .map(|number| self.wish(number))
                .map(|(seed, values)| self.built(seed, &values))
        };
        let built = setups().find(Result::is_ok).or_else(|| setups().next()).ok_or_else(|| Text::from(Crashed))??;
        let mut world = World::new();
        load(&mut world, &built);
        Ok(measures(&world).into_iter().map(|(name, _)| name).collect())
    }

    fn row(&self, number: u64, control: &JobControl) -> Option<Row> {
        let ((seed, values), mut world) = (self.wish(number), World::new());
        let Ok(built) = self.built(seed, &values) else {
            return Some(Row { seed, values, outcome: "impossible".into(), measures: Vec::new() });
        };
        super::play(&mut world, RunLog::new(built), self.last_tick, control)?;
        Some(Row { seed, values, outcome: outcome_name(&world), measures: measures(&world) })
    }

    /// Hands on the rows from number `first`, in order, until they are done or the work is cancelled.
    pub fn run<E: From<Text>>(
        &self,
        first: u64,
        threads: usize,
        control: &JobControl,
        mut take: impl FnMut(Row) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut is_whole = true;
        super::in_parallel(
            first..self.runs()?,
            super::threads_for(self.spec.external_bots.0.iter().map(|(_, bot)| bot), threads),
            control,
            |number| self.row(number, control),
            |_, row| {
                is_whole &= row.is_some();
                row.filter(|_| is_whole).map_or(Ok(()), &mut take)
            },
        )
    }
}
