//! Iterators, and what is in a container.

use super::Machine;
use super::helper::Helper;
use crate::code::python::interruption::{Interruption, Throws, call, error};
use crate::code::python::names::Name;
use crate::code::python::object::{Cursor, Object, Steps, View};
use crate::code::python::table::Entry;
use crate::code::python::value::Value;

fn cursor_of(steps: Steps) -> Cursor {
    Cursor::Range {
        next: steps.start,
        step: steps.step,
        left: steps.count(),
    }
}

impl Machine {
    /// Whether going through it takes code of the program.
    pub fn is_lazy(&self, value: Value) -> bool {
        match self.object(value) {
            Some(Object::Generator(_) | Object::Class(_)) => true,
            Some(Object::Instance(instance)) => {
                self.special(value, Name::ITER).is_some()
                    || (instance.plain == Value::Unset
                        && self.special(value, Name::GETITEM).is_some())
            }
            _ => false,
        }
    }

    pub fn is_iterable(&self, value: Value) -> bool {
        self.is_lazy(value)
            || self.plain_length(value).is_some()
            || matches!(self.object(value), Some(Object::Iterator(_)))
    }

    /// Gives an iterator or a generator, which is all that a loop can go through.
    pub fn iterate(&mut self, iterable: Value) -> Throws {
        match self.object(iterable) {
            Some(Object::Generator(_)) => Ok(iterable),
            _ if self.is_lazy(iterable) => call(self.helper(Helper::Iterate), &[iterable]),
            _ => self.plain_iterator(iterable),
        }
    }

    pub fn plain_iterator(&mut self, iterable: Value) -> Throws {
        let length = self.plain_length(iterable).unwrap_or(0);
        let cursor = match self.plain(iterable) {
            Value::Object(source) => match self.heap.get(source) {
                Object::Iterator(_) | Object::Generator(_) => return Ok(iterable),
                Object::List(_) | Object::Tuple(_) => Some(Cursor::Forward {
                    items: source,
                    next: 0,
                }),
                Object::Text(_) => Some(Cursor::Text {
                    text: source,
                    offset: 0,
                }),
                Object::Range(steps) => Some(cursor_of(*steps)),
                Object::Dict(_) => Some(Cursor::Dict {
                    dict: source,
                    view: View::Keys,
                    next: 0,
                    length,
                }),
                &Object::View(view, dict) => Some(Cursor::Dict {
                    dict,
                    view,
                    next: 0,
                    length,
                }),
                Object::Set(_) | Object::FrozenSet(_) => {
                    let items = self.members(Value::Object(source))?;
                    Some(Cursor::Set {
                        set: source,
                        items: self.heap.add(Object::List(items)),
                        next: 0,
                        length,
                    })
                }
                _ => None,
            },
            _ => None,
        };
        match cursor {
            Some(cursor) => Ok(self.add(Object::Iterator(cursor))),
            None => error!(
                TypeError,
                "'{}' object is not iterable",
                self.class_name(iterable)
            ),
        }
    }

    /// No order is promised. Whole numbers come sorted, as small ones do in CPython.
    pub fn members(&mut self, set: Value) -> Throws<Vec<Value>> {
        let mut entries = self.entries(set)?;
        if entries
            .iter()
            .all(|entry| matches!(entry.key, Value::Int(_)))
        {
            entries.sort_unstable_by_key(|entry| entry.hash);
        }
        Ok(entries.iter().map(|entry| entry.key).collect())
    }

    fn seen_as(&mut self, view: View, entry: Entry) -> Value {
        match view {
            View::Keys => entry.key,
            View::Values => entry.value,
            View::Items => self.new_tuple(&[entry.key, entry.value]),
        }
    }

    /// The next value of an iterator that is no generator.
    #[inline]
    pub fn advance(&mut self, iterator: Value) -> Throws<Option<Value>> {
        let Some(&Object::Iterator(mut cursor)) = self.object(iterator) else {
            return error!(
                TypeError,
                "'{}' object is not an iterator",
                self.class_name(iterator)
            );
        };
        let value = self.take_from(&mut cursor)?;
        if let Object::Iterator(present) = self.object_mut(iterator)? {
            *present = if value.is_some() {
                cursor
            } else {
                Cursor::Done
            };
        }
        Ok(value)
    }

    #[inline(always)]
    fn take_from(&mut self, cursor: &mut Cursor) -> Throws<Option<Value>> {
        let item = |this: &Self, items, position| {
            this.sequence(Value::Object(items))?.get(position).copied()
        };
        Ok(match cursor {
            Cursor::Done | Cursor::Backward { left: 0, .. } | Cursor::Range { left: 0, .. } => None,
            Cursor::Set { set, length, .. }
                if self.plain_length(Value::Object(*set)) != Some(*length) =>
            {
                return error!(RuntimeError, "Set changed size during iteration");
            }
            Cursor::Forward { items, next } | Cursor::Set { items, next, .. } => {
                *next += 1;
                item(self, *items, *next - 1)
            }
            Cursor::Backward { items, left } => {
                *left -= 1;
                item(self, *items, *left)
            }
            Cursor::Range { next, step, left } => {
                *left -= 1;
                Some(Value::Int(std::mem::replace(
                    next,
                    next.wrapping_add(*step),
                )))
            }
            Cursor::Text { text, offset } => {
                let letter = self
                    .chars(Value::Object(*text))
                    .and_then(|chars| chars.text[*offset..].chars().next());
                *offset += letter.map_or(0, char::len_utf8);
                letter.map(|letter| self.letter(letter))
            }
            Cursor::Dict {
                dict,
                view,
                next,
                length,
            } => {
                let table = self.table(Value::Object(*dict))?;
                if table.len() != *length {
                    return error!(RuntimeError, "dictionary changed size during iteration");
                }
                table.next_from(*next).map(|(position, entry)| {
                    *next = position + 1;
                    self.seen_as(*view, entry)
                })
            }
        })
    }

    /// A native has to ask for them before it changes anything, since it may be called again.
    pub fn items(&mut self, iterable: Value) -> Throws<Vec<Value>> {
        if self.is_lazy(iterable) {
            return Err(Box::new(Interruption::Lazy(iterable)));
        }
        self.reserve(self.plain_length(iterable).unwrap_or(0))?;
        if let Some(items) = self.sequence(self.plain(iterable)) {
            return Ok(items.into());
        }
        let (iterator, mut items) = (self.plain_iterator(iterable)?, Vec::new());
        if let Some(&Object::Iterator(Cursor::Range { left, .. })) = self.object(iterator) {
            self.reserve(left)?;
        }
        while let Some(item) = self.advance(iterator)? {
            items.push(item);
        }
        self.spend(items.len())?;
        Ok(items)
    }

    /// For an op, or for a native that has begun its work.
    pub fn items_now(&mut self, mut iterable: Value) -> Throws<Vec<Value>> {
        if self.is_lazy(iterable) {
            iterable = self.call_now(self.helper(Helper::Drain), &[iterable])?;
        }
        self.items(iterable)
    }

    #[inline]
    pub fn contains(&mut self, container: Value, item: Value) -> Throws {
        let is_plain = match self.object(container) {
            Some(Object::Dict(_) | Object::Set(_))
                if !matches!(self.object(item), Some(Object::Set(_))) =>
            {
                return Ok(self.lookup(container, item)?.is_some().into());
            }
            Some(Object::Iterator(_)) => false,
            Some(Object::Instance(instance)) => {
                instance.plain != Value::Unset && self.special(container, Name::CONTAINS).is_none()
            }
            _ => !self.is_lazy(container),
        };
        match is_plain {
            true => self.plainly_contains(container, item).map(Value::from),
            false => call(self.helper(Helper::Contains), &[container, item]),
        }
    }

    pub fn plainly_contains(&mut self, container: Value, item: Value) -> Throws<bool> {
        let container = self.plain(container);
        match self.object(container) {
            Some(Object::Set(_) | Object::FrozenSet(_))
                if matches!(self.object(item), Some(Object::Set(_))) =>
            {
                let frozen = Object::FrozenSet(self.table(item)?.clone().into());
                let frozen = self.add(frozen);
                self.plainly_contains(container, frozen)
            }
            Some(Object::Dict(_) | Object::Set(_) | Object::FrozenSet(_)) => {
                Ok(self.lookup(container, item)?.is_some())
            }
            Some(&Object::View(View::Keys, dict)) => {
                Ok(self.lookup(Value::Object(dict), item)?.is_some())
            }
            Some(Object::Text(_)) if self.chars(item).is_none() => {
                error!(
                    TypeError,
                    "'in <string>' requires string as left operand, not {}",
                    self.class_name(item)
                )
            }
            Some(Object::Text(_)) => Ok(self.text(container)?.contains(&*self.text(item)?)),
            Some(Object::Range(steps)) if let Value::Int(number) = item => {
                let (distance, step) = (
                    i128::from(number) - i128::from(steps.start),
                    i128::from(steps.step),
                );
                Ok(distance % step == 0 && (0..steps.count() as i128).contains(&(distance / step)))
            }
            Some(Object::List(_) | Object::Tuple(_)) => {
                Ok(self.find_item(container, item, 0..usize::MAX)?.is_some())
            }
            Some(Object::View(..) | Object::Range(_)) => {
                let items = self.items(container)?;
                let items = self.new_list(items);
                self.plainly_contains(items, item)
            }
            _ => error!(
                TypeError,
                "argument of type '{}' is not iterable",
                self.class_name(container)
            ),
        }
    }

    /// In a list or a tuple.
    pub fn find_item(
        &mut self,
        sequence: Value,
        item: Value,
        positions: std::ops::Range<usize>,
    ) -> Throws<Option<usize>> {
        for position in positions {
            let Some(&known) = self.sequence(sequence).unwrap_or_default().get(position) else {
                break;
            };
            self.spend(1)?;
            if self.is_same(known, item)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}
