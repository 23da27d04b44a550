//! Looks into dicts and sets, and changes them.

use super::Machine;
use crate::code::python::interruption::{Throws, error};
use crate::code::python::object::Object;
use crate::code::python::table::{ENTRY_CELLS, Entry, Table};
use crate::code::python::value::Value;
use smallvec::SmallVec;

impl Machine {
    #[inline]
    pub fn table(&self, owner: Value) -> Throws<&Table> {
        match self.object(owner) {
            Some(Object::Dict(table) | Object::Set(table) | Object::FrozenSet(table)) => Ok(table),
            _ => error!(
                TypeError,
                "'{}' object is not a mapping",
                self.class_name(owner)
            ),
        }
    }

    #[inline]
    pub fn table_mut(&mut self, owner: Value) -> Throws<&mut Table> {
        match self.object_mut(owner)? {
            Object::Dict(table) | Object::Set(table) | Object::FrozenSet(table) => Ok(table),
            _ => error!(TypeError, "this needs a dict or a set"),
        }
    }

    /// A copy, since a special method may change the table meanwhile.
    pub fn entries(&mut self, owner: Value) -> Throws<Vec<Entry>> {
        self.spend(self.table(owner)?.cells() / 2)?;
        Ok(self.table(owner)?.entries().copied().collect())
    }

    /// Whether they are equal for a reason that takes no work to see.
    #[inline(always)]
    fn is_plainly_same(&self, known: Value, key: Value) -> bool {
        known == key
            || match (self.object(known), self.object(key)) {
                (Some(Object::Text(known)), Some(Object::Text(key))) => known.text == key.text,
                (Some(Object::Tuple(known)), Some(Object::Tuple(key))) => known[..] == key[..],
                _ => false,
            }
    }

    #[inline(always)]
    pub fn position(&mut self, owner: Value, key: Value, hash: i64) -> Throws<Option<usize>> {
        let mut others = SmallVec::<[(usize, Value); 2]>::new();
        for (position, known) in self.table(owner)?.candidates(hash) {
            if self.is_plainly_same(known, key) {
                return Ok(Some(position));
            }
            others.push((position, known));
        }
        for (position, known) in others {
            self.spend(4)?;
            if self.is_same(known, key)?
                && self
                    .table(owner)?
                    .get(position)
                    .is_some_and(|entry| entry.key == known)
            {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn lookup(&mut self, owner: Value, key: Value) -> Throws<Option<Value>> {
        let hash = self.hash(key)?;
        let Some(position) = self.position(owner, key, hash)? else {
            return Ok(None);
        };
        Ok(self.table(owner)?.get(position).map(|entry| entry.value))
    }

    #[inline]
    pub fn insert(&mut self, owner: Value, key: Value, value: Value) -> Throws<()> {
        let hash = self.hash(key)?;
        self.insert_entry(owner, Entry { hash, key, value })
    }

    #[inline]
    pub fn insert_entry(&mut self, owner: Value, entry: Entry) -> Throws<()> {
        match self.position(owner, entry.key, entry.hash)? {
            Some(position) => self.table_mut(owner)?.set(position, entry.value),
            None => {
                self.table_mut(owner)?.push(entry);
                self.heap.charge(ENTRY_CELLS);
            }
        }
        self.spend(2)
    }

    pub fn remove(&mut self, owner: Value, key: Value) -> Throws<Option<Value>> {
        let hash = self.hash(key)?;
        let Some(position) = self.position(owner, key, hash)? else {
            return Ok(None);
        };
        Ok(self
            .table_mut(owner)?
            .remove(position)
            .map(|entry| entry.value))
    }

    /// Of the same class as `model`, or else a set.
    pub fn new_table_like(&mut self, model: Value, table: Table) -> Value {
        let table = Box::new(table);
        self.add(match self.object(model) {
            Some(Object::Dict(_)) => Object::Dict(table),
            Some(Object::FrozenSet(_)) => Object::FrozenSet(table),
            _ => Object::Set(table),
        })
    }

    pub fn copy_table(&mut self, owner: Value) -> Throws {
        self.spend(self.table(owner)?.cells())?;
        Ok(self.new_table_like(owner, self.table(owner)?.clone()))
    }

    /// Of the same class as `model`.
    pub fn new_set(&mut self, model: Value, items: &[Value]) -> Throws {
        let set = self.new_table_like(model, Table::default());
        items
            .iter()
            .try_for_each(|item| self.insert(set, *item, Value::None))?;
        Ok(set)
    }
}
