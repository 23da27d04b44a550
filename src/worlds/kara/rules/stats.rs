//! What Kara has done so far.

use crate::digest::Digest;
use crate::sim::{Cell, Kind, Saved};
use crate::text::Text;
use bevy::prelude::*;

/// What Kara has done so far.
#[derive(Resource, Clone, Debug, Default, Hash)]
pub(crate) struct KaraStats {
    pub moves: u64,
    pub turns: u64,
    pub reached_leaf: bool,
    pub leaves_taken: u64,
    /// How often she walked past an exit, and the exits concerned.
    pub exits_passed: u64,
    pub passed: Vec<Cell>,
    /// A digest of what has changed in the world since the start, for spotting a loop.
    pub things: u64,
    pub mistake: Option<Text>,
}

impl Saved for KaraStats {}

impl KaraStats {
    /// A piece has come or gone. Undoing that undoes its trace in the digest.
    pub fn note_change(&mut self, kind: &Kind, cell: Cell) {
        self.things ^= Digest::of(&(kind.layer() as u32, cell));
    }
}
