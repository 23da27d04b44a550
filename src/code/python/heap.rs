//! All objects. Those of the built-in names and the constants are frozen, and shared by all copies.

use super::object::Object;
use super::value::{Ref, Value};
use std::sync::Arc;

/// In values of 16 bytes.
pub(super) const MAX_CELLS: usize = 8_000_000;
const FIRST_COLLECTION: usize = 20_000;

#[derive(Clone, Default)]
pub(super) struct Heap {
    frozen: Arc<[Object]>,
    own: Vec<Object>,
    free: Vec<u32>,
    /// Cells that were alive at the latest collection, and those taken since.
    alive: usize,
    taken: usize,
}

impl Heap {
    /// Only once.
    pub fn freeze(&mut self) {
        *self = Self {
            frozen: std::mem::take(&mut self.own).into(),
            ..Self::default()
        };
    }

    pub fn is_frozen(&self, object: Ref) -> bool {
        object < self.frozen.len()
    }

    #[inline(always)]
    pub fn get(&self, object: Ref) -> &Object {
        match object.checked_sub(self.frozen.len()) {
            Some(own) => &self.own[own],
            None => &self.frozen[object],
        }
    }

    /// `None` if it is frozen.
    #[inline(always)]
    pub fn get_mut(&mut self, object: Ref) -> Option<&mut Object> {
        self.own.get_mut(object.wrapping_sub(self.frozen.len()))
    }

    #[inline(always)]
    pub fn add(&mut self, object: Object) -> Ref {
        self.taken += object.cells();
        let own = match self.free.pop() {
            Some(free) => {
                self.own[free as usize] = object;
                free as usize
            }
            None => {
                self.own.push(object);
                self.own.len() - 1
            }
        };
        self.frozen.len() + own
    }

    /// For an object that has grown.
    pub fn charge(&mut self, cells: usize) {
        self.taken += cells;
    }

    pub fn cells(&self) -> usize {
        self.alive + self.taken
    }

    /// As far as that can be told without looking.
    pub fn is_half_garbage(&self) -> bool {
        self.taken > self.alive.max(100)
    }

    #[inline(always)]
    pub fn wants_collection(&self) -> bool {
        self.taken > (2 * self.alive).clamp(FIRST_COLLECTION, MAX_CELLS / 4)
    }

    pub fn collect(&mut self, roots: impl Iterator<Item = Value>) {
        let mut is_alive = vec![false; self.own.len()];
        let mut waiting = Vec::new();
        let first = self.frozen.len();
        let mut reach = |value: Value, waiting: &mut Vec<usize>| {
            if let Value::Object(object) = value
                && let Some(own) = object.checked_sub(first)
                && !std::mem::replace(&mut is_alive[own], true)
            {
                waiting.push(own);
            }
        };
        roots.for_each(|root| reach(root, &mut waiting));
        (self.alive, self.taken) = (0, 0);
        while let Some(own) = waiting.pop() {
            self.alive += self.own[own].cells();
            self.own[own].each_value(|value| reach(value, &mut waiting));
        }
        self.own.truncate(
            is_alive
                .iter()
                .rposition(|is_alive| *is_alive)
                .map_or(0, |last| last + 1),
        );
        self.free.clear();
        for (own, object) in self.own.iter_mut().enumerate().rev() {
            if !is_alive[own] {
                *object = Object::Free;
                self.free.push(own as u32);
            }
        }
    }
}
