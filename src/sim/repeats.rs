//! Notices the first time that a state comes round again.

use super::saved::Saved;
use bevy::prelude::*;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The digests of the states so far, in sorted runs of doubling length that snapshots share.
#[derive(Resource, Clone, Default)]
pub(crate) struct SeenStates {
    recent: Vec<u64>,
    runs: Vec<Arc<[u64]>>,
}

impl SeenStates {
    const RECENT: usize = 64;
    /// Beyond this many states the memory starts afresh, so it stays under 16 MB.
    const MAX: usize = 1 << 20;

    /// Remembers the state, and says whether it was known already.
    pub fn repeats(&mut self, digest: u64) -> bool {
        if self.recent.contains(&digest)
            || self
                .runs
                .iter()
                .any(|run| run.binary_search(&digest).is_ok())
        {
            return true;
        }
        self.recent.push(digest);
        if self.recent.len() == Self::RECENT {
            let mut merged = std::mem::take(&mut self.recent);
            while let Some(run) = self.runs.pop_if(|run| run.len() <= merged.len()) {
                merged.extend_from_slice(&run);
            }
            if merged.len() < Self::MAX {
                merged.sort_unstable();
                self.runs.push(merged.into());
            }
        }
        false
    }
}

impl Hash for SeenStates {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.recent, self.runs.len()).hash(hasher);
    }
}

impl Saved for SeenStates {
    fn heap_bytes(&self) -> usize {
        Self::RECENT * 8
            + self
                .runs
                .iter()
                .map(|run| super::share_of(run, run.len() * 8))
                .sum::<usize>()
    }
}
