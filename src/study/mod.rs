//! Many runs at once: parameter sweeps and tournaments.

mod estimate;
pub mod sweep;
pub mod tournament;

pub(crate) use estimate::Estimate;

use crate::sim::{Deadline, JobControl, RunLog, Timeline};
use crate::worlds::ants::external_bots::Address;
use bevy::prelude::World;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;

/// A bot behind a port cannot tell two games apart, so it gets them one by one.
fn threads_for<'a>(bots: impl IntoIterator<Item = &'a String>, wanted: usize) -> usize {
    let is_behind_port = |bot: &String| matches!(Address::parse(bot), Some(Ok(Address::Tcp(_))));
    if bots.into_iter().any(is_behind_port) { 1 } else { wanted }
}

/// Does the numbered pieces of work on several threads, and hands the results on in their order, whatever the threads do.
fn in_parallel<T: Send, E>(
    numbers: Range<u64>,
    threads: usize,
    control: &JobControl,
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
fn play(world: &mut World, log: RunLog, last_tick: u64, control: &JobControl) -> Option<RunLog> {
    let mut timeline = Timeline::start(world, log, None);
    while !timeline.run_to(world, last_tick, Deadline::after(std::time::Duration::from_millis(100))) {
        if control.is_cancelled() {
            return None;
        }
    }
    Some(timeline.log().clone())
}
