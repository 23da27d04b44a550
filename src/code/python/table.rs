//! The entries of a dict or a set, in the order in which they came. Whoever uses it compares keys.

use super::value::Value;

/// What an entry takes, in values.
pub(super) const ENTRY_CELLS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub hash: i64,
    /// `Unset` once it is removed.
    pub key: Value,
    pub value: Value,
}

#[derive(Clone, Default)]
pub(super) struct Table {
    entries: Vec<Entry>,
    /// Open addressing, at most half full. A removed entry keeps its place until the next rebuild.
    places: Vec<Place>,
    taken: usize,
    length: usize,
    /// All before it are removed.
    first: usize,
}

/// With a part of the hash, so that most misses need no look at an entry.
#[derive(Clone, Copy, Default)]
struct Place {
    /// From 1, and 0 for a free place.
    entry: u32,
    check: u32,
}

/// Python's hash of a whole number is that number.
#[inline(always)]
fn spread(hash: i64) -> u32 {
    ((hash ^ hash >> 32).wrapping_mul(0x1e37_79b9_7f4a_7c15) >> 32) as u32
}

impl Table {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn cells(&self) -> usize {
        ENTRY_CELLS * self.entries.len()
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries[self.first..]
            .iter()
            .filter(|entry| entry.key != Value::Unset)
    }

    /// The first entry from this position on, with its own.
    pub fn next_from(&self, position: usize) -> Option<(usize, Entry)> {
        let later = self
            .entries
            .iter()
            .copied()
            .enumerate()
            .skip(position.max(self.first));
        later
            .into_iter()
            .find(|(_, entry)| entry.key != Value::Unset)
    }

    pub fn last_position(&self) -> Option<usize> {
        self.entries.len().checked_sub(1)
    }

    #[inline(always)]
    pub fn get(&self, position: usize) -> Option<&Entry> {
        self.entries
            .get(position)
            .filter(|entry| entry.key != Value::Unset)
    }

    /// The positions and keys of the entries with this hash.
    #[inline(always)]
    pub fn candidates(&self, hash: i64) -> impl Iterator<Item = (usize, Value)> {
        let (check, mask) = (spread(hash), self.places.len().wrapping_sub(1));
        let places = (check as usize..)
            .map_while(move |at| self.places.get(at & mask).filter(|place| place.entry > 0));
        places
            .filter(move |place| place.check == check)
            .filter_map(move |place| {
                let position = place.entry as usize - 1;
                self.get(position)
                    .filter(|entry| entry.hash == hash)
                    .map(|entry| (position, entry.key))
            })
    }

    pub fn set(&mut self, position: usize, value: Value) {
        self.entries
            .get_mut(position)
            .into_iter()
            .for_each(|entry| entry.value = value);
    }

    /// Its key has to be new.
    #[inline]
    pub fn push(&mut self, entry: Entry) {
        if 2 * (self.taken + 1) > self.places.len() {
            self.rebuild();
        }
        self.entries.push(entry);
        self.length += 1;
        self.note(self.entries.len() - 1);
    }

    fn rebuild(&mut self) {
        self.entries.retain(|entry| entry.key != Value::Unset);
        self.places = vec![Place::default(); (3 * self.length).max(16).next_power_of_two()];
        (self.first, self.taken) = (0, 0);
        (0..self.length).for_each(|position| self.note(position));
    }

    #[inline]
    fn note(&mut self, position: usize) {
        let (check, mask) = (spread(self.entries[position].hash), self.places.len() - 1);
        let mut at = check as usize & mask;
        // A key that comes and goes takes its old place again, or it would leave a long trail.
        let is_reusable = |place: Place| {
            place.check == check
                && (place.entry as usize == position + 1
                    || self.get(place.entry as usize - 1).is_none())
        };
        while self.places[at].entry > 0 && !is_reusable(self.places[at]) {
            at = (at + 1) & mask;
        }
        self.places[at] = Place {
            entry: position as u32 + 1,
            check,
        };
        self.taken += 1;
    }

    pub fn remove(&mut self, position: usize) -> Option<Entry> {
        let entry = *self.get(position)?;
        self.length -= 1;
        self.entries[position].key = Value::Unset;
        while self
            .entries
            .pop_if(|last| last.key == Value::Unset)
            .is_some()
        {}
        self.first = self.next_from(0).map_or(0, |(first, _)| first);
        Some(entry)
    }
}
