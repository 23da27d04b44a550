//! Time and memory of this process. What the system does not tell is `None`, and its figure is left
//! out.

use std::time::Instant;

pub(super) fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// Of rounds that each measure a figure and its baseline, the one with the median ratio.
pub(super) fn median(rounds: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    let mut rounds: Vec<_> = rounds.collect();
    rounds.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    rounds.get(rounds.len() / 2).copied().unwrap_or_default()
}

/// The most memory that it has held.
pub(super) fn peak_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

/// Of all its threads together.
#[cfg(unix)]
pub(super) fn processor_seconds() -> Option<f64> {
    let mut time = libc::timespec::default();
    // SAFETY: the call only writes to `time`.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    (status == 0).then(|| time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
}

#[cfg(not(unix))]
pub(super) fn processor_seconds() -> Option<f64> {
    None
}
