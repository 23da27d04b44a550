//! Arrays and objects. Copies of the heap share what neither has changed.

use crate::code::java::bytecode::ClassId;
use crate::code::java::thrown::{Exception, Thrown, Throws, null};
use crate::code::java::value::Value;
use std::collections::HashSet;
use std::sync::Arc;

/// In values of 16 bytes.
pub const MAX_CELLS: usize = 8_000_000;
/// What an object costs beside its values.
pub const OBJECT_CELLS: usize = 4;
pub const BOX_CELLS: usize = 3;
const FIRST_COLLECTION: usize = 20_000;

#[derive(Clone)]
struct Object {
    class: ClassId,
    values: Arc<[Value]>,
}

#[derive(Clone, Default)]
pub struct Heap {
    objects: Vec<Option<Object>>,
    free: Vec<u32>,
    /// Cells that were alive at the latest collection, and those taken since.
    alive: usize,
    taken: usize,
}

pub fn string_cells(length: usize) -> usize {
    length / 8 + OBJECT_CELLS
}

#[cold]
fn no_object(value: &Value) -> Box<Thrown> {
    match value {
        Value::Null => null(),
        _ => Exception::ClassCastException.bare(),
    }
}

impl Heap {
    pub fn cells(&self) -> usize {
        self.alive + self.taken
    }

    pub fn charge(&mut self, cells: usize) {
        self.taken += cells;
    }

    /// As far as that can be told without looking.
    pub fn is_half_garbage(&self) -> bool {
        self.taken > self.alive.max(100)
    }

    pub fn wants_collection(&self, coming: usize) -> bool {
        self.taken + coming > self.alive.max(FIRST_COLLECTION)
    }

    pub fn add(&mut self, class: ClassId, values: impl IntoIterator<Item = Value>) -> Value {
        let values: Arc<[Value]> = values.into_iter().collect();
        self.charge(values.len() + OBJECT_CELLS);
        let address = self.free.pop().unwrap_or_else(|| {
            self.objects.push(None);
            self.objects.len() as u32 - 1
        });
        self.objects[address as usize] = Some(Object { class, values });
        Value::Object(address)
    }

    #[inline]
    fn object(&self, reference: &Value) -> Throws<&Object> {
        match reference {
            Value::Object(address) => self.objects[*address as usize].as_ref().ok_or_else(null),
            other => Err(no_object(other)),
        }
    }

    #[inline]
    pub fn class(&self, reference: &Value) -> Throws<ClassId> {
        Ok(self.object(reference)?.class)
    }

    #[inline]
    pub fn get(&self, reference: &Value) -> Throws<&[Value]> {
        Ok(&self.object(reference)?.values)
    }

    #[inline]
    pub fn get_mut(&mut self, reference: &Value) -> Throws<&mut [Value]> {
        let Value::Object(address) = reference else {
            return Err(no_object(reference));
        };
        let object = self.objects[*address as usize].as_mut().ok_or_else(null)?;
        Ok(Arc::make_mut(&mut object.values))
    }

    /// Frees what the roots do not lead to.
    pub fn collect<'a>(&mut self, roots: impl Iterator<Item = &'a Value>) {
        let mut reached = vec![false; self.objects.len()];
        let mut strings = HashSet::new();
        let mut pending = Vec::new();
        let mut alive = 0;
        let mut visit = |value: &Value, pending: &mut Vec<u32>| match value {
            Value::Object(address) if !std::mem::replace(&mut reached[*address as usize], true) => {
                pending.push(*address)
            }
            Value::String(text) if strings.insert(Arc::as_ptr(text)) => {
                alive += string_cells(text.len())
            }
            Value::Boxed(..) => alive += BOX_CELLS,
            _ => {}
        };
        for root in roots {
            visit(root, &mut pending);
        }
        while let Some(address) = pending.pop() {
            for value in self.objects[address as usize]
                .iter()
                .flat_map(|object| object.values.iter())
            {
                visit(value, &mut pending);
            }
        }
        self.free.clear();
        for (address, (object, is_reached)) in
            self.objects.iter_mut().zip(reached).enumerate().rev()
        {
            object.take_if(|_| !is_reached);
            match object {
                Some(object) => alive += object.values.len() + OBJECT_CELLS,
                None => self.free.push(address as u32),
            }
        }
        self.alive = alive;
        self.taken = 0;
    }
}
