//! The moves of a run, noted as it is played, so that a backup has them without playing it again.

use super::move_log::MoveLog;
use super::outcome::Verdict;
use std::sync::Arc;

/// Copies share all chunks but the last, which makes a step of undo cheap.
const CHUNK_BYTES: usize = 64 << 10;

#[derive(Clone, Default)]
pub(super) struct MoveRecorder {
    chunks: Vec<Arc<MoveLog>>,
    beats: u64,
    bytes: usize,
    max_bytes: usize,
}

impl MoveRecorder {
    pub fn up_to(max_bytes: usize) -> Self {
        Self {
            max_bytes,
            ..Self::default()
        }
    }

    pub fn beats(&self) -> u64 {
        self.beats
    }

    /// Whether this beat is the next one, and there is room for it.
    pub fn wants(&self, beat: u64) -> bool {
        beat == self.beats && self.bytes < self.max_bytes
    }

    pub fn push(&mut self, moves: &str, verdict: Option<Verdict>) {
        if self
            .chunks
            .last()
            .is_none_or(|chunk| chunk.bytes() >= CHUNK_BYTES)
        {
            self.chunks.push(Arc::default());
        }
        if let Some(chunk) = self.chunks.last_mut().map(Arc::make_mut) {
            self.bytes -= chunk.bytes();
            chunk.push_parts(moves, verdict);
            self.bytes += chunk.bytes();
            self.beats += 1;
        }
    }

    pub fn truncate(&mut self, beats: u64) {
        while self.beats > beats
            && let Some(chunk) = self.chunks.pop()
        {
            self.beats -= chunk.beats();
            self.bytes -= chunk.bytes();
            for kept in chunk
                .ticks()
                .take(beats.saturating_sub(self.beats) as usize)
            {
                self.push(&kept.moves, kept.verdict);
            }
        }
    }

    pub fn to_log(&self) -> MoveLog {
        self.chunks.iter().flat_map(|chunk| chunk.ticks()).collect()
    }
}
