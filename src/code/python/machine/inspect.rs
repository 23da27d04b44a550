//! Looking into a machine: its line, its calls and variables, and a digest of its state.

use super::Machine;
use super::running::LONGEST_OP;
use crate::code::RunningCall;
use crate::code::python::bytecode::Address;
use crate::code::python::names::Name;
use crate::code::python::object::{Cursor, OBJECT_CELLS, Object};
use crate::code::python::refusal::shortened;
use crate::code::python::value::Value;
use crate::code::showing::{DESCRIBING_FUEL, MAX_COPIED_CELLS, SHOWN_DEPTH, listed};
use crate::digest::Digest;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};

impl Machine {
    fn line_before(&self, address: Address) -> u32 {
        address
            .checked_sub(1)
            .map_or(0, |address| self.linked.code.lines[address as usize])
    }

    /// The innermost in the user's own code.
    pub(super) fn running_line(&self) -> u32 {
        self.addresses()
            .map(|address| self.line_before(address))
            .find(|line| *line != 0)
            .unwrap_or(self.turn_left_at)
    }

    pub(super) fn note_end_of_turn(&mut self) {
        let line = self.line_before(self.next);
        if line != 0 && self.linked.turn.is_some() {
            self.turn_left_at = line;
        }
    }

    fn describe(&self, value: Value) -> Option<String> {
        self.special(value, Name::REPR)
            .filter(|_| self.heap.cells() <= MAX_COPIED_CELLS)?;
        let mut copy = self.clone();
        copy.fuel = DESCRIBING_FUEL - LONGEST_OP;
        copy.repr(value).ok()
    }

    fn show(&self, whole: Value, depth: u32) -> String {
        let value = self.plain(whole);
        if let Some(written) = self
            .describe(whole)
            .or_else(|| self.simple_repr(value)?.ok())
        {
            return shortened(&written);
        }
        let inner = |item: &Value| self.show(*item, depth + 1);
        match self.object(value) {
            _ if depth > SHOWN_DEPTH => "…".into(),
            Some(Object::List(items)) => format!("[{}]", listed(items.iter().map(inner))),
            Some(Object::Tuple(items)) => format!(
                "({}{})",
                listed(items.iter().map(inner)),
                if items.len() == 1 { "," } else { "" }
            ),
            Some(Object::Dict(table)) => {
                format!(
                    "{{{}}}",
                    listed(table.entries().map(|entry| format!(
                        "{}: {}",
                        inner(&entry.key),
                        inner(&entry.value)
                    )))
                )
            }
            Some(Object::Set(table) | Object::FrozenSet(table)) if table.len() > 0 => {
                format!(
                    "{{{}}}",
                    listed(table.entries().map(|entry| inner(&entry.key)))
                )
            }
            Some(Object::Set(_)) => "set()".into(),
            Some(Object::Instance(instance)) => {
                let attributes = instance
                    .attributes
                    .iter()
                    .map(|(name, value)| format!("{}={}", self.spelling(*name), inner(value)));
                format!("{}({})", self.class_name(whole), listed(attributes))
            }
            _ => format!("{}(…)", self.class_name(whole)),
        }
    }

    fn shown_variable(&self, name: Name, value: Value) -> Option<(String, String)> {
        let is_hidden = value == Value::Unset || name == Name::CLASS;
        (!is_hidden).then(|| (self.spelling(name).into(), self.show(value, 0)))
    }

    /// The globals of the user's modules, without their functions, classes and imports.
    pub(super) fn own_globals(&self) -> Vec<(String, String)> {
        let modules = self
            .linked
            .code
            .modules
            .iter()
            .filter(|module| module.is_users);
        let members = modules
            .flat_map(|module| &module.members)
            .map(|(name, global)| (*name, self.globals[*global as usize]));
        let data = members.filter(|(_, value)| {
            self.qualified_name(*value).is_none()
                && !matches!(self.object(*value), Some(Object::Method { .. }))
        });
        data.filter_map(|(name, value)| self.shown_variable(name, value))
            .collect()
    }

    /// Innermost first, without the library's.
    pub(super) fn own_calls(&self) -> impl Iterator<Item = RunningCall> {
        let own = self
            .frames
            .iter()
            .rev()
            .zip(self.addresses())
            .filter(|(_, address)| self.line_before(*address) != 0);
        own.map(|(frame, address)| {
            let code = &self.linked.code.functions[frame.code as usize];
            let variables = code
                .variables
                .iter()
                .zip(self.stack.get(frame.base as usize..).unwrap_or_default());
            RunningCall {
                name: code.qualified_name.clone(),
                line: self.line_before(address),
                variables: variables
                    .filter_map(|(name, value)| self.shown_variable((*name)?, self.content(*value)))
                    .collect(),
            }
        })
    }

    /// Those that can change.
    pub(super) fn changing_globals(&self) -> &[Value] {
        &self.globals[self.linked.code.modules[0].members.len()..]
    }

    /// The same wherever the objects lie. `None` if there are over `most` values.
    pub(super) fn digest_of(
        &self,
        roots: &[&[Value]],
        most: usize,
        mut digest: Digest,
    ) -> Option<u64> {
        let mut left = most.checked_sub(roots.iter().map(|values| values.len()).sum())?;
        let mut waiting = roots.concat();
        let mut numbers = HashMap::new();
        while let Some(value) = waiting.pop() {
            match value {
                Value::Object(object) if !self.heap.is_frozen(object) => {
                    let count = numbers.len();
                    let number = *numbers.entry(object).or_insert(count);
                    digest.write_usize(!number);
                    if number == count {
                        let object = self.heap.get(object);
                        left = left.checked_sub(object.cells() - OBJECT_CELLS + 1)?;
                        hash_own_data(object, &mut digest);
                        object.each_value(|value| waiting.push(value));
                        digest.write_usize(waiting.len());
                    }
                }
                plain => plain.hash(&mut digest),
            }
        }
        Some(digest.finish())
    }
}

/// What it holds beside values.
fn hash_own_data(object: &Object, digest: &mut Digest) {
    std::mem::discriminant(object).hash(digest);
    match object {
        Object::Text(chars) => chars.text.hash(digest),
        Object::Big(number) => number.hash(digest),
        Object::View(view, _) => view.hash(digest),
        Object::Range(steps) => steps.hash(digest),
        Object::Generator(generator) => (generator.next, generator.progress).hash(digest),
        Object::Function(function) => function.code.hash(digest),
        Object::Instance(instance) => instance
            .attributes
            .iter()
            .for_each(|(name, _)| name.hash(digest)),
        Object::Twister(twister) => twister.hash(digest),
        Object::Iterator(Cursor::Range { next, step, left }) => (next, step, left).hash(digest),
        Object::Iterator(
            Cursor::Forward { next: position, .. }
            | Cursor::Backward { left: position, .. }
            | Cursor::Text {
                offset: position, ..
            }
            | Cursor::Dict { next: position, .. }
            | Cursor::Set { next: position, .. },
        ) => position.hash(digest),
        _ => {}
    }
}
