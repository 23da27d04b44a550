//! How much of a value the debugger shows, in any language.

const SHOWN_ITEMS: usize = 16;
pub(super) const SHOWN_DEPTH: u32 = 2;
/// An object is asked for its own text on a copy of the machine, if that takes no more than these.
pub(super) const DESCRIBING_FUEL: i64 = 20_000;
pub(super) const MAX_COPIED_CELLS: usize = 100_000;

pub(super) fn listed(parts: impl Iterator<Item = String>) -> String {
    let mut parts: Vec<String> = parts.take(SHOWN_ITEMS + 1).collect();
    if let Some(last) = parts.get_mut(SHOWN_ITEMS) {
        *last = "…".into();
    }
    parts.join(", ")
}
