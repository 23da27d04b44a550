//! What a bot uses with all its processes together, which the system's limits do not count.

use super::{CAPS, Caps};
use crate::text::{Text, text};
use std::path::Path;
use walkdir::WalkDir;

/// The scratch folder is measured once in so many looks.
const LOOKS_A_MEASURING: u32 = 10;
/// The least that a file takes up.
const BLOCK_BYTES: u64 = 4096;

/// The threads of all processes of this computer.
pub(super) fn all_tasks() -> u64 {
    const AT_A_GUESS: u64 = 10_000;
    let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    load.split(['/', ' '])
        .nth(4)
        .and_then(|tasks| tasks.parse().ok())
        .unwrap_or(AT_A_GUESS)
}

/// Of each process in the group.
fn statuses(group: u32) -> Vec<String> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        // SAFETY: a plain system call.
        .filter(|process| unsafe { libc::getpgid(*process) } == group as libc::pid_t)
        .filter_map(|process| std::fs::read(format!("/proc/{process}/status")).ok())
        .map(|status| String::from_utf8_lossy(&status).into())
        .collect()
}

fn total(statuses: &[String], field: &str) -> u64 {
    let lines = statuses.iter().flat_map(|status| status.lines());
    lines
        .filter_map(|line| line.strip_prefix(field)?.split_whitespace().next())
        .filter_map(|number| number.parse::<u64>().ok())
        .sum()
}

fn size_of_folder(folder: &Path) -> u64 {
    let entries = WalkDir::new(folder).into_iter().flatten();
    entries
        .filter_map(|entry| entry.metadata().ok())
        .map(|metadata| metadata.len().max(BLOCK_BYTES))
        .sum()
}

fn excess(group: u32) -> Option<Text> {
    let Caps {
        memory_bytes,
        processes,
        threads,
        ..
    } = CAPS;
    let statuses = statuses(group);
    if statuses.len() > processes as usize || total(&statuses, "Threads:") > threads.into() {
        Some(text!(
            "it has started more than {processes} processes or {threads} threads",
            "er hat mehr als {processes} Prozesse oder {threads} Threads gestartet"
        ))
    } else if total(&statuses, "VmRSS:") << 10 > memory_bytes {
        Some(text!(
            "it has taken more than {} MiB of memory",
            "er hat mehr als {} MiB Arbeitsspeicher belegt",
            memory_bytes >> 20
        ))
    } else {
        None
    }
}

/// Each call of the result takes a look, and names the cap that the bot has gone beyond.
pub fn watch(group: u32, scratch: &Path) -> impl FnMut() -> Option<Text> + Send + use<> {
    let most = size_of_folder(scratch) + CAPS.written_bytes;
    let scratch = scratch.to_owned();
    let mut looks = 0;
    move || {
        looks = (looks + 1) % LOOKS_A_MEASURING;
        if looks == 0 && size_of_folder(&scratch) > most {
            return Some(text!(
                "it has written more than {} MiB",
                "er hat mehr als {} MiB geschrieben",
                CAPS.written_bytes >> 20
            ));
        }
        excess(group)
    }
}
