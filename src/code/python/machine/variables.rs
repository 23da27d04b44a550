//! Variables of all kinds, and modules.

use super::{Machine, Returns};
use crate::code::python::bytecode::{Code, Place};
use crate::code::python::interruption::{Throws, error};
use crate::code::python::names::Name;
use crate::code::python::object::Object;
use crate::code::python::value::Value;

impl Machine {
    fn running_code(&self) -> &Code {
        &self.linked.code.functions[self.frames.last().map_or(0, |frame| frame.code as usize)]
    }

    /// What a variable holds, also if it is shared.
    pub(super) fn content(&self, variable: Value) -> Value {
        match self.object(variable) {
            Some(Object::Cell(value)) => *value,
            _ => variable,
        }
    }

    fn present(&self, place: Place, base: usize) -> Throws {
        let (value, name) = match place {
            Place::Global(global) => (
                self.globals[global as usize],
                Some(self.linked.code.globals[global as usize]),
            ),
            Place::Local(slot) | Place::Cell(slot) => (
                self.content(self.stack[base + usize::from(slot)]),
                self.running_code().variables[usize::from(slot)],
            ),
        };
        let name = name.map_or("", |name| self.spelling(name));
        match place {
            _ if value != Value::Unset => Ok(value),
            Place::Global(_) => error!(NameError, "name '{name}' is not defined"),
            Place::Cell(slot) if !self.running_code().cells.contains(&slot) => {
                error!(
                    NameError,
                    "cannot access free variable '{name}' where it is not associated with a value in enclosing scope"
                )
            }
            _ => error!(
                UnboundLocalError,
                "cannot access local variable '{name}' where it is not associated with a value"
            ),
        }
    }

    /// Until a module has bound a name, that means the built-in one.
    pub(super) fn load(&self, place: Place, base: usize) -> Throws {
        self.present(place, base).or_else(|missing| match place {
            Place::Global(global) => {
                let name = self.linked.code.globals[global as usize];
                self.member(0, name)
                    .filter(|_| !self.spelling(name).starts_with('_'))
                    .ok_or(missing)
            }
            _ => Err(missing),
        })
    }

    pub(super) fn store(&mut self, place: Place, base: usize, value: Value) -> Throws<()> {
        match place {
            Place::Global(global) => self.globals[global as usize] = value,
            Place::Local(slot) => self.stack[base + usize::from(slot)] = value,
            Place::Cell(slot) => {
                *self.object_mut(self.stack[base + usize::from(slot)])? = Object::Cell(value)
            }
        }
        Ok(())
    }

    pub(super) fn delete(&mut self, place: Place, base: usize) -> Throws<()> {
        self.present(place, base)?;
        self.store(place, base, Value::Unset)
    }

    pub fn member(&self, module: usize, name: Name) -> Option<Value> {
        let global = self.linked.code.modules[module].members.get(&name)?;
        Some(self.globals[*global as usize]).filter(|value| *value != Value::Unset)
    }

    pub(super) fn import(&mut self, module: u32) -> Throws<()> {
        if std::mem::replace(&mut self.has_begun[module as usize], true) {
            return Ok(());
        }
        let body = self.linked.code.modules[module as usize].body;
        let slots = self.linked.code.functions[body as usize].variables.len();
        let base = self.stack.len() + 1;
        self.stack.resize(base + slots);
        self.enter(
            body,
            base,
            self.linked.code.functions[body as usize].start,
            Returns::Nothing,
        )
    }

    pub(super) fn namespace(&mut self, base: usize) -> Throws {
        let dict = self.add(Object::Dict(Box::default()));
        for (slot, name) in self
            .running_code()
            .variables
            .clone()
            .into_iter()
            .enumerate()
        {
            let value = self.stack[base + slot];
            // What it shares with functions is no attribute.
            if let Some(name) =
                name.filter(|_| value != Value::Unset && self.content(value) == value)
            {
                let key = self.name_text(name);
                self.insert(dict, key, value)?;
            }
        }
        Ok(dict)
    }
}
