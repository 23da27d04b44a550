//! Many runs at once: parameter sweeps and tournaments.

pub mod sweep;
pub mod tournament;

use crate::sim::{Control, Patience, Script, Timeline};
use bevy::prelude::World;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;

pub(crate) fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Does the numbered pieces of work on several threads, and hands the results on in their order, whatever the threads do.
fn in_parallel<T: Send, E>(
    numbers: Range<u64>,
    threads: usize,
    control: &Control,
    work: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(u64, T) -> Result<(), E>,
) -> Result<(), E> {
    let (next, (finished, results)) = (AtomicU64::new(numbers.start), mpsc::channel());
    std::thread::scope(|scope| {
        for _ in 0..threads.clamp(1, 1024) {
            let (finished, next, work) = (finished.clone(), &next, &work);
            let claims = std::iter::repeat_with(move || next.fetch_add(1, Relaxed))
                .take_while(|number| *number < numbers.end && !control.is_cancelled());
            scope.spawn(move || { claims }.try_for_each(|number| finished.send((number, work(number)))).is_ok());
        }
        drop(finished);
        let (mut early, mut due) = (BTreeMap::new(), numbers.start);
        for (number, result) in results {
            early.insert(number, result);
            while let Some(result) = early.remove(&due) {
                take(due, result)?;
                due += 1;
                control.report(due, numbers.end);
            }
        }
        Ok(())
    })
}

/// Plays a run up to `last_tick`, and returns it as played. `None` if cancelled.
fn play(world: &mut World, script: Script, last_tick: u64, control: &Control) -> Option<Script> {
    let mut timeline = Timeline::start(world, script, None);
    while !timeline.run_to(world, last_tick, Patience::lasting(std::time::Duration::from_millis(100))) {
        if control.is_cancelled() {
            return None;
        }
    }
    Some(timeline.script().clone())
}

/// A mean, and half the width of its 95% confidence interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub(crate) struct Estimate {
    pub mean: f64,
    pub margin: f64,
}

impl Estimate {
    pub fn of(values: &[f64]) -> Self {
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count.max(1.0);
        let freedom = (count - 1.0).max(1.0);
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / freedom;
        // Student's t, from its table for few values and from its series beyond.
        let t = [12.706, 4.303, 3.182, 2.776]
            .get(freedom as usize - 1)
            .copied()
            .unwrap_or(1.96 + 2.372 / freedom + 3.4 / (freedom * freedom));
        Self { mean, margin: t * (variance / count.max(1.0)).sqrt() }
    }
}

#[cfg(test)]
#[test]
fn an_estimate_agrees_with_the_t_table() {
    let Estimate { mean, margin } = Estimate::of(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0]);
    assert!(mean == 5.5 && (margin - 2.1659).abs() < 0.005, "{margin}");
}
