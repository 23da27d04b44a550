//! Seeded randomness. A generator is made from the seed, its purpose and a moment, so it has no
//! state to save.

use super::saved::Saved;
use bevy::prelude::*;
use rand::SeedableRng;

pub(crate) type SimRng = rand_chacha::ChaCha8Rng;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Seed(pub u64);

/// Separate streams, so that one part drawing more numbers never changes another.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Map,
    Placement,
    Rules,
    Edit,
    Brain(u32),
}

impl Seed {
    /// `moment` is a tick, or whatever else counts within the stream.
    pub fn rng(self, stream: Stream, moment: u64) -> SimRng {
        let stream = match stream {
            Stream::Map => 0,
            Stream::Placement => 1,
            Stream::Rules => 2,
            Stream::Edit => 3,
            Stream::Brain(number) => 16 + u64::from(number),
        };
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_exact_mut(8).zip([self.0, stream, moment]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        SimRng::from_seed(key)
    }
}

impl Saved for Seed {}
