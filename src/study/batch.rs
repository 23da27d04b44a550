//! Playing many runs on all cores.

use crate::code::outside::Bot;
use crate::jobs::JobControl;
use crate::sim::{BuiltWorld, RunLog, Simulation};
use bevy::tasks::TaskPoolBuilder;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;

const MAX_THREADS: usize = 1024;

/// Does the numbered pieces of work on several threads, and hands the results on in their order.
///
/// It has a pool of its own: the user chooses its size, and a run may wait for an outside bot.
pub(crate) fn run_batch<T: Send, E>(
    numbers: Range<u64>,
    threads: usize,
    control: &JobControl,
    work: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(u64, T) -> Result<(), E>,
) -> Result<(), E> {
    let pool = TaskPoolBuilder::new()
        .num_threads(threads.clamp(1, MAX_THREADS))
        .thread_name("batch".into())
        .build();
    let next = &AtomicU64::new(numbers.start);
    let work = &work;
    let mut outcome = Ok(());
    pool.scope(|scope| {
        let (finished, results) = mpsc::channel();
        for _ in 0..pool.thread_num() {
            let finished = finished.clone();
            scope.spawn(async move {
                loop {
                    let number = next.fetch_add(1, Ordering::Relaxed);
                    if number >= numbers.end
                        || control.is_cancelled()
                        || finished.send((number, work(number))).is_err()
                    {
                        break;
                    }
                }
            });
        }
        drop(finished);
        outcome = in_order(results, numbers.start, |number, result| {
            control.report(number + 1, numbers.end);
            take(number, result)
        });
    });
    outcome
}

fn in_order<T, E>(
    results: mpsc::Receiver<(u64, T)>,
    first: u64,
    mut take: impl FnMut(u64, T) -> Result<(), E>,
) -> Result<(), E> {
    let mut early = BTreeMap::new();
    let mut due = first;
    for (number, result) in results {
        early.insert(number, result);
        while let Some(result) = early.remove(&due) {
            take(due, result)?;
            due += 1;
        }
    }
    Ok(())
}

/// How many runs with these bots can be played at a time.
pub(crate) fn threads_for<'a>(mut bots: impl Iterator<Item = &'a Bot>, wanted: usize) -> usize {
    if bots.any(Bot::is_behind_a_port) {
        1
    } else {
        wanted
    }
}

/// Plays a run up to `last_tick`. `None` if cancelled.
pub(crate) fn play(start: BuiltWorld, last_tick: u64, control: &JobControl) -> Option<Simulation> {
    let mut simulation = Simulation::start(RunLog::new(start), None);
    simulation
        .run_until_cancelled(last_tick, control)
        .then_some(simulation)
}
