//! Making objects and arrays, and telling their classes.

use super::heap::OBJECT_CELLS;
use super::{Machine, position};
use crate::code::java::bytecode::{Bytecode, ClassId, Element, STRING, Variable, wrapper};
use crate::code::java::thrown::{Exception, Throws};
use crate::code::java::value::Value;

impl Machine {
    #[inline]
    pub(in crate::code::java) fn class_of(&self, value: &Value) -> Throws<ClassId> {
        match value {
            Value::String(_) => Ok(STRING),
            Value::Boxed(of, _) => Ok(wrapper(*of)),
            _ => self.heap.class(value),
        }
    }

    pub(super) fn new_object(
        &mut self,
        class: ClassId,
        program: &Bytecode,
        fuel: &mut i64,
    ) -> Throws<()> {
        let fields = &program.class(class).fields;
        self.reserve(fields.len() + OBJECT_CELLS, fuel)?;
        self.stack
            .push(self.heap.add(class, fields.iter().map(Variable::zero)));
        Ok(())
    }

    pub(super) fn gather(&mut self, class: ClassId, count: u32, fuel: &mut i64) -> Throws<()> {
        self.reserve(count as usize + OBJECT_CELLS, fuel)?;
        let values = self.stack.split_off(self.stack.len() - count as usize);
        self.stack.push(self.heap.add(class, values));
        Ok(())
    }

    pub(super) fn new_array(
        &mut self,
        class: ClassId,
        dimensions: u8,
        fuel: &mut i64,
    ) -> Throws<()> {
        let length = |length: &Value| {
            usize::try_from(length.int())
                .map_err(|_| Exception::NegativeArraySizeException.with(length))
        };
        let lengths = self
            .stack
            .split_off(self.stack.len() - usize::from(dimensions));
        let lengths: Vec<usize> = lengths.iter().map(length).collect::<Throws<_>>()?;
        let cells = lengths.iter().rev().fold(0, |inner: usize, length| {
            length
                .saturating_mul(inner.saturating_add(1))
                .saturating_add(OBJECT_CELLS)
        });
        self.reserve(cells, fuel)?;
        let array = self.nested_array(Element::Class(class), &lengths);
        self.stack.push(array);
        Ok(())
    }

    fn nested_array(&mut self, of: Element, lengths: &[usize]) -> Value {
        let (Element::Class(class), Some((&length, inner))) = (of, lengths.split_first()) else {
            return of.zero();
        };
        let element = self.program.class(class).element.unwrap_or(of);
        let elements: Vec<Value> = (0..length)
            .map(|_| self.nested_array(element, inner))
            .collect();
        self.heap.add(class, elements)
    }

    /// An `Object[]` may be a `String[]`. The library's arrays are not checked, since their types
    /// are inferred more narrowly than by javac.
    pub(super) fn check_store(&self, array: &Value, index: &Value, value: &Value) -> Throws<()> {
        if self.program.lines[self.next as usize - 1] == 0 {
            return Ok(());
        }
        position(index, self.heap.get(array)?.len())?;
        let class = self.class_of(value)?;
        match self.program.class(self.heap.class(array)?).element {
            Some(Element::Class(wanted)) if !self.program.is_a(class, wanted) => {
                Err(Exception::ArrayStoreException.with(&self.program.class(class).name))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_cast(&self, wanted: ClassId) -> Throws<()> {
        let class = self
            .stack
            .last()
            .and_then(|value| self.class_of(value).ok());
        let Some(class) = class.filter(|class| !self.program.is_a(*class, wanted)) else {
            return Ok(());
        };
        let [from, to] = [class, wanted].map(|class| &self.program.class(class).name);
        let place = match from.starts_with("java.") && to.starts_with("java.") {
            true => "module java.base of loader 'bootstrap'",
            false => "unnamed module of loader 'app'",
        };
        Err(Exception::ClassCastException.with(format!(
            "class {from} cannot be cast to class {to} ({from} and {to} are in {place})"
        )))
    }
}
