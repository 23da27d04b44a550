//! The variables and operands of all calls.
//!
//! Unlike a `Vec` it keeps its room filled, so that the quick loop can hold its height in a register.

use crate::code::python::value::Value;
use std::ops::{Deref, DerefMut};

#[derive(Default)]
pub(super) struct Stack {
    room: Vec<Value>,
    height: usize,
}

impl Clone for Stack {
    fn clone(&self) -> Self {
        Self {
            room: self.to_vec(),
            height: self.height,
        }
    }
}

impl Deref for Stack {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        &self.room[..self.height]
    }
}

impl DerefMut for Stack {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Value] {
        &mut self.room[..self.height]
    }
}

impl Stack {
    /// All its room, and its height.
    #[inline(always)]
    pub fn lend(&mut self) -> (&mut [Value], &mut usize) {
        (&mut self.room, &mut self.height)
    }

    #[inline(always)]
    pub fn make_room(&mut self, count: usize) {
        if self.height + count > self.room.len() {
            self.grow(count);
        }
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.room.resize(2 * (self.height + count), Value::Unset);
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        self.make_room(1);
        self.room[self.height] = value;
        self.height += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Value {
        self.height -= 1;
        self.room[self.height]
    }

    #[inline(always)]
    pub fn truncate(&mut self, height: usize) {
        self.height = self.height.min(height);
    }

    /// New places are `Unset`.
    #[inline(always)]
    pub fn resize(&mut self, height: usize) {
        while self.height < height {
            self.push(Value::Unset);
        }
        self.height = height;
    }

    #[inline(always)]
    pub fn extend(&mut self, values: impl IntoIterator<Item = impl std::borrow::Borrow<Value>>) {
        values
            .into_iter()
            .for_each(|value| self.push(*value.borrow()));
    }

    pub fn split_off(&mut self, height: usize) -> Vec<Value> {
        let upper = self[height..].to_vec();
        self.height = height;
        upper
    }

    pub fn insert(&mut self, position: usize, value: Value) {
        self.push(value);
        self[position..].rotate_right(1);
    }

    pub fn remove(&mut self, position: usize) {
        self.copy_within(position + 1.., position);
        self.height -= 1;
    }
}
