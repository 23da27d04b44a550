//! What makes a component or a resource part of a simulation's state.

use std::hash::Hash;
use std::sync::Arc;

/// A component or resource that snapshots copy.
pub(crate) trait Saved: Clone + Hash + Send + Sync + 'static {
    /// False for what only the view reads.
    #[cfg(test)]
    const IS_STATE: bool = true;

    /// Roughly what a copy takes beyond its own size, for the history's budget.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// One more holder's part of `bytes` behind an `Arc`.
pub(crate) fn share_of<T: ?Sized>(shared: &Arc<T>, bytes: usize) -> usize {
    let others = Arc::strong_count(shared).saturating_sub(1).max(1);
    bytes / (others * others)
}
