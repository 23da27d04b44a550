//! A time limit that runs slower while the machine is busy, so that a program loses no time by
//! waiting for a core.

use std::io;
use std::io::ErrorKind;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The longest wait between two looks at the machine.
const SLICE: Duration = Duration::from_millis(160);
const PROBE: Duration = Duration::from_millis(40);
/// A longer gap between two readings of the clock means that the thread had no core.
const LONGEST_READING: Duration = Duration::from_micros(200);
/// However busy the machine is, a limit stretches to thirty times its length at most.
const SMALLEST_SHARE: f64 = 1.0 / 30.0;
/// For a last look at what has come in the meantime.
const MIN_WAIT: Duration = Duration::from_millis(1);

#[derive(Clone, Copy)]
pub struct Allowance {
    left: Duration,
    share_of_a_core: fn() -> f64,
}

impl Allowance {
    pub fn new(limit: Duration) -> Self {
        Self {
            left: limit,
            share_of_a_core,
        }
    }

    pub fn left(&self) -> Duration {
        self.left.max(MIN_WAIT)
    }

    /// Repeats an attempt, which may take the time it is given, for as long as it times out.
    pub fn wait_for<T>(
        &mut self,
        mut attempt: impl FnMut(Duration) -> io::Result<T>,
    ) -> io::Result<T> {
        while !self.left.is_zero() {
            let slice = self.left().min(SLICE);
            let began = Instant::now();
            match attempt(slice) {
                Err(error) if is_timeout(&error) => {}
                result => {
                    self.spend(began.elapsed().min(slice));
                    return result;
                }
            }
            let share = (self.share_of_a_core)().max(SMALLEST_SHARE);
            // Time in which this program was stopped, as on a sleeping laptop, does not count.
            self.spend(began.elapsed().min(slice + PROBE).mul_f64(share));
            if self.left.is_zero() {
                return attempt(MIN_WAIT);
            }
        }
        Err(ErrorKind::TimedOut.into())
    }

    fn spend(&mut self, time: Duration) {
        self.left = self.left.saturating_sub(time);
    }
}

pub(super) fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock)
}

/// How much of a core a thread gets that wants all of it. All who wait share one measurement.
fn share_of_a_core() -> f64 {
    static LATEST: Mutex<Option<(Instant, f64)>> = Mutex::new(None);
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    match *latest {
        Some((taken, share)) if taken.elapsed() < SLICE => share,
        _ => {
            let share = measure_share();
            *latest = Some((Instant::now(), share));
            share
        }
    }
}

fn measure_share() -> f64 {
    let began = Instant::now();
    let mut before = began;
    let mut running = Duration::ZERO;
    while before - began < PROBE {
        let now = Instant::now();
        running += (now - before).min(LONGEST_READING);
        before = now;
    }
    running.div_duration_f64(before - began)
}

#[cfg(test)]
#[test]
fn a_limit_stretches_as_far_as_the_machine_is_busy() {
    let gets_answer = |share_of_a_core: fn() -> f64, needed_millis: u64| {
        let mut allowance = Allowance {
            left: Duration::from_millis(20),
            share_of_a_core,
        };
        let mut waited = Duration::ZERO;
        let answer = allowance.wait_for(|slice| {
            std::thread::sleep(slice);
            waited += slice;
            match waited >= Duration::from_millis(needed_millis) {
                true => Ok(()),
                false => Err(ErrorKind::TimedOut.into()),
            }
        });
        answer.is_ok()
    };
    assert!(gets_answer(|| 1.0, 20) && !gets_answer(|| 1.0, 25));
    assert!(gets_answer(|| 0.05, 100) && !gets_answer(|| 0.0, 700));
}
