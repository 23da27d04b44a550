//! What tells a robot how good each of its moves is.

use crate::worlds::robots::rules::floor::{Floor, Node};

/// The cost of a plain step. Tolls and penalties come in fractions of it.
pub const STEP: u16 = 8;

/// By way, what a move adds to the least cost of the trip. Waiting comes last.
pub type Detours = [u16; 9];

pub trait Compass: Sync {
    /// Only the entries for the node's exits, and for waiting, have a meaning.
    fn detours(&self, floor: &Floor, robot: usize, node: Node) -> Detours;
}
