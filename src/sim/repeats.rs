//! Notices the first time that a state comes round again.

use super::Saved;
use bevy::prelude::Resource;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A quick 64-bit hash that is the same on every machine.
#[derive(Clone, Copy, Default)]
pub(crate) struct Digest(u64);

impl Digest {
    #[inline]
    pub fn of(value: &impl Hash) -> u64 {
        let mut digest = Self::default();
        value.hash(&mut digest);
        digest.finish()
    }
}

impl Hasher for Digest {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ (mixed >> 29);
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_u64((*byte).into()));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The digests of the states so far, in sorted runs of doubling length that snapshots share.
#[derive(Resource, Clone, Default)]
pub(crate) struct SeenStates {
    recent: Vec<u64>,
    runs: Vec<Arc<[u64]>>,
}

impl SeenStates {
    const RECENT: usize = 64;
    /// Beyond this many states the memory starts afresh, so it stays under 16 MB.
    const MOST: usize = 1 << 20;

    /// Remembers the state, and says whether it was known already.
    pub fn repeats(&mut self, digest: u64) -> bool {
        if self.recent.contains(&digest) || self.runs.iter().any(|run| run.binary_search(&digest).is_ok()) {
            return true;
        }
        self.recent.push(digest);
        if self.recent.len() == Self::RECENT {
            let mut merged = std::mem::take(&mut self.recent);
            while let Some(run) = self.runs.pop_if(|run| run.len() <= merged.len()) {
                merged.extend_from_slice(&run);
            }
            if merged.len() < Self::MOST {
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
        Self::RECENT * 8 + self.runs.iter().map(|run| super::share_of(run, run.len() * 8)).sum::<usize>()
    }
}
