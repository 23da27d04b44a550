//! A hash for telling states apart.

use std::hash::{Hash, Hasher};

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
        let mixed = (self.0 ^ word)
            .wrapping_add(1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ (mixed >> 29);
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes.iter() {
            self.write_u64((*byte).into());
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
