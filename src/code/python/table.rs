//! The entries of a dict or a set, in the order in which they came. Whoever uses it compares keys.

use super::value::Value;
use hashbrown::HashTable;

/// What an entry takes, in values.
pub(super) const ENTRY_CELLS: usize = 3;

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
    positions: HashTable<u32>,
    /// All before it are removed.
    first: usize,
}

/// Python's hash of a whole number is that number.
#[inline]
fn spread(hash: i64) -> u64 {
    (hash as u64)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        .rotate_left(26)
}

impl Table {
    pub fn len(&self) -> usize {
        self.positions.len()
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

    pub fn get(&self, position: usize) -> Option<&Entry> {
        self.entries
            .get(position)
            .filter(|entry| entry.key != Value::Unset)
    }

    /// The positions and keys of the entries with this hash.
    #[inline]
    pub fn candidates(&self, hash: i64) -> impl Iterator<Item = (usize, Value)> {
        self.positions
            .iter_hash(spread(hash))
            .filter_map(move |&position| {
                let entry = &self.entries[position as usize];
                (entry.hash == hash).then_some((position as usize, entry.key))
            })
    }

    pub fn set(&mut self, position: usize, value: Value) {
        self.entries
            .get_mut(position)
            .into_iter()
            .for_each(|entry| entry.value = value);
    }

    /// Its key has to be new.
    pub fn push(&mut self, entry: Entry) {
        if self.entries.len() > 2 * self.len() + 8 {
            *self = self.entries().copied().collect();
        }
        self.entries.push(entry);
        let (entries, position) = (&self.entries, self.entries.len() as u32 - 1);
        self.positions
            .insert_unique(spread(entry.hash), position, |known| {
                spread(entries[*known as usize].hash)
            });
    }

    pub fn remove(&mut self, position: usize) -> Option<Entry> {
        let entry = *self.get(position)?;
        self.positions
            .find_entry(spread(entry.hash), |known| *known as usize == position)
            .ok()?
            .remove();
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

/// Their keys have to differ.
impl FromIterator<Entry> for Table {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut table = Self::default();
        entries.into_iter().for_each(|entry| table.push(entry));
        table
    }
}
