//! Makes values, within the limits of memory, and the machine itself.

use super::Machine;
use super::program::Linked;
use crate::code::python::formatting::LONGEST_TEXT;
use crate::code::python::heap::{Heap, MAX_CELLS};
use crate::code::python::interruption::{Throws, error, out_of_memory};
use crate::code::python::names::Name;
use crate::code::python::numbers::{MAX_BITS, Number};
use crate::code::python::object::{Chars, Class, ClassAttributes, Instance, Object};
use crate::code::python::value::{Kind, Ref, Value};
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use std::sync::Arc;

/// After the built-in classes come the texts of one ASCII character.
const FIRST_LETTER: Ref = Kind::ALL.len();

impl Heap {
    /// With the objects that every program has.
    pub fn with_basics() -> Self {
        let mut heap = Self::default();
        for kind in Kind::ALL {
            let ancestors = match kind {
                Kind::Object => &[][..],
                Kind::Bool => &[Kind::Int, Kind::Object],
                _ => &[Kind::Object],
            };
            let lineage: Vec<Ref> = [kind]
                .into_iter()
                .chain(ancestors)
                .map(|kind| kind.class())
                .collect();
            let bases = lineage.iter().copied().skip(1).take(1).collect();
            heap.add(Object::Class(Box::new(Class {
                qualified_name: kind.name().into(),
                bases,
                lineage,
                attributes: ClassAttributes::new(Vec::new()),
            })));
        }
        for letter in '\0'..='\x7f' {
            heap.add(Object::Text(Chars::new(&String::from(letter))));
        }
        heap
    }

    pub fn text(&mut self, text: &str) -> Value {
        Value::Object(match text.as_bytes() {
            [letter] => FIRST_LETTER + Ref::from(*letter),
            _ => self.add(Object::Text(Chars::new(text))),
        })
    }

    pub fn whole(&mut self, number: BigInt) -> Value {
        number.to_i64().map_or_else(
            || Value::Object(self.add(Object::Big(number.into()))),
            Value::Int,
        )
    }
}

impl Machine {
    pub fn new(linked: Arc<Linked>, heap: Heap, globals: Vec<Value>) -> Self {
        Self {
            next: 0,
            stack: Default::default(),
            frames: Vec::new(),
            globals,
            has_begun: vec![false; linked.code.modules.len()],
            heap,
            made_names: Default::default(),
            latest_raised: (Value::Unset, 0),
            objection: None,
            unprinted: String::new(),
            end: None,
            failed_at: None,
            turn_left_at: 0,
            fuel: 0,
            floor: None,
            nesting: 0,
            showing: Vec::new(),
            linked,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, object: Object) -> Value {
        Value::Object(self.heap.add(object))
    }

    /// Before so many values are made.
    pub fn reserve(&mut self, count: usize) -> Throws<()> {
        if count > MAX_CELLS {
            return Err(out_of_memory());
        }
        self.spend(count / 2)
    }

    /// Before a text of so many bytes is made.
    pub fn check_length(&self, bytes: usize) -> Throws<()> {
        match bytes > LONGEST_TEXT {
            true => Err(out_of_memory()),
            false => Ok(()),
        }
    }

    pub fn new_text(&mut self, text: &str) -> Throws {
        self.check_length(text.len())?;
        self.spend(text.len() / 16)?;
        Ok(self.heap.text(text))
    }

    /// A list of them.
    pub fn new_texts<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) -> Throws {
        let texts: Vec<Value> = texts.into_iter().map(|text| self.heap.text(text)).collect();
        self.spend(4 * texts.len())?;
        Ok(self.new_list(texts))
    }

    /// For one that cannot be too long.
    pub fn short_text(&mut self, text: &str) -> Value {
        self.heap.text(text)
    }

    pub fn letter(&mut self, letter: char) -> Value {
        self.heap.text(letter.encode_utf8(&mut [0; 4]))
    }

    pub fn name_text(&mut self, name: Name) -> Value {
        let spelling = self.spelling(name).to_owned();
        self.heap.text(&spelling)
    }

    pub fn joined(&mut self, separator: &str, parts: &[Value]) -> Throws {
        let mut joined = String::new();
        for (number, part) in parts.iter().enumerate() {
            let Some(chars) = self.chars(*part) else {
                return error!(
                    TypeError,
                    "sequence item {number}: expected str instance, {} found",
                    self.class_name(*part)
                );
            };
            joined.extend([if number > 0 { separator } else { "" }, &chars.text]);
            self.check_length(joined.len())?;
        }
        self.new_text(&joined)
    }

    pub fn new_list(&mut self, items: Vec<Value>) -> Value {
        self.add(Object::List(items))
    }

    pub fn new_tuple(&mut self, items: &[Value]) -> Value {
        self.add(Object::Tuple(smallvec::SmallVec::from_slice(items)))
    }

    pub fn new_number(&mut self, number: Number) -> Throws {
        match number {
            Number::Small(number) => Ok(Value::Int(number)),
            Number::Float(real) => Ok(real.into()),
            Number::Big(number) if number.bits() > MAX_BITS => Err(out_of_memory()),
            Number::Big(number) => Ok(self.heap.whole(number)),
        }
    }

    pub fn new_instance(&mut self, class: Ref, plain: Value) -> Value {
        self.add(Object::Instance(Instance {
            class,
            attributes: Vec::new(),
            plain,
        }))
    }

    #[inline]
    pub fn append(&mut self, list: Value, item: Value) -> Throws<()> {
        self.list_mut(list)?.push(item);
        self.heap.charge(1);
        Ok(())
    }

    pub fn extend(&mut self, list: Value, iterable: Value) -> Throws<()> {
        let items = self.items(iterable)?;
        self.heap.charge(items.len());
        self.list_mut(list)?.extend(items);
        Ok(())
    }
}
