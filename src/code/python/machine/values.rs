//! Reads what a value is.

use super::Machine;
use super::helper::Helper;
use crate::code::python::interruption::{Exception, Throws, call, error};
use crate::code::python::names::Name;
use crate::code::python::numbers::Number;
use crate::code::python::object::{Chars, Class, Instance, Object, View};
use crate::code::python::value::{Kind, Ref, Value};
use std::sync::Arc;

impl Machine {
    pub fn helper(&self, helper: Helper) -> Value {
        self.globals[self.linked.helpers[helper as usize] as usize]
    }

    /// Leaves a native's work to a function of the built-in module.
    pub fn defer(&self, function: &str, arguments: &[Value]) -> Throws {
        let global = self
            .linked
            .code
            .member(0, function)
            .expect("the library has what natives call");
        let arguments: Vec<Value> = arguments
            .iter()
            .map(|argument| argument.or(Value::None))
            .collect();
        call(self.globals[global as usize], &arguments)
    }

    #[inline(always)]
    pub fn object(&self, value: Value) -> Option<&Object> {
        match value {
            Value::Object(object) => Some(self.heap.get(object)),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn object_mut(&mut self, value: Value) -> Throws<&mut Object> {
        let object = match value {
            Value::Object(object) => self.heap.get_mut(object),
            _ => None,
        };
        object.ok_or_else(|| Exception::TypeError.with("this built-in object cannot be changed"))
    }

    #[inline(always)]
    pub fn instance(&self, value: Value) -> Option<&Instance> {
        match self.object(value) {
            Some(Object::Instance(instance)) => Some(instance),
            _ => None,
        }
    }

    /// The built-in value that an object is, if its class extends a built-in one.
    #[inline(always)]
    pub fn plain(&self, value: Value) -> Value {
        self.instance(value)
            .map_or(value, |instance| instance.plain.or(value))
    }

    #[inline]
    pub fn class(&self, class: Ref) -> &Class {
        match self.heap.get(class) {
            Object::Class(class) => class,
            _ => unreachable!("only a class is taken for one"),
        }
    }

    pub fn as_class(&self, value: Value) -> Option<Ref> {
        match (value, self.object(value)) {
            (Value::Object(class), Some(Object::Class(_))) => Some(class),
            _ => None,
        }
    }

    #[inline]
    pub fn class_of(&self, value: Value) -> Ref {
        let kind = match value {
            Value::Unset | Value::None => Kind::None,
            Value::False | Value::True => Kind::Bool,
            Value::Int(_) => Kind::Int,
            Value::Float(_) => Kind::Float,
            Value::Native(_) | Value::Command(_) => Kind::Native,
            Value::Module(_) => Kind::Module,
            Value::Object(object) => match self.heap.get(object) {
                Object::Instance(instance) => return instance.class,
                Object::Text(_) => Kind::Text,
                Object::Big(_) => Kind::Int,
                Object::Tuple(_) => Kind::Tuple,
                Object::List(_) => Kind::List,
                Object::Dict(_) => Kind::Dict,
                Object::Set(_) => Kind::Set,
                Object::FrozenSet(_) => Kind::FrozenSet,
                Object::View(View::Keys, _) => Kind::Keys,
                Object::View(View::Values, _) => Kind::Values,
                Object::View(View::Items, _) => Kind::Items,
                Object::Range(_) => Kind::Range,
                Object::Slice(_) => Kind::Slice,
                Object::Iterator(_) => Kind::Iterator,
                Object::Generator(_) => Kind::Generator,
                Object::Function(_) => Kind::Function,
                Object::Method { .. } => Kind::Method,
                Object::Super { .. } => Kind::Super,
                Object::Class(_) => Kind::Type,
                Object::Free | Object::Cell(_) | Object::Twister(_) => Kind::Object,
            },
        };
        kind.class()
    }

    pub fn class_name(&self, value: Value) -> &str {
        self.class(self.class_of(value)).name()
    }

    pub fn extends(&self, class: Ref, base: Ref) -> bool {
        self.class(class).lineage.contains(&base)
    }

    pub fn spelling(&self, name: Name) -> &str {
        let (known, number) = (&self.linked.code.names, name.0 as usize);
        known
            .get_index(number)
            .unwrap_or_else(|| &self.made_names[number - known.len()])
    }

    pub fn intern(&mut self, spelling: &str) -> Name {
        self.linked.code.name(spelling).unwrap_or_else(|| {
            self.heap.charge(spelling.len() / 16);
            let (number, _) = self.made_names.insert_full(spelling.into());
            Name((self.linked.code.names.len() + number) as u32)
        })
    }

    #[inline]
    pub fn chars(&self, value: Value) -> Option<&Chars> {
        match self.object(self.plain(value)) {
            Some(Object::Text(chars)) => Some(chars),
            _ => None,
        }
    }

    /// For a native that goes through it.
    pub fn text(&mut self, value: Value) -> Throws<Arc<str>> {
        let Some(text) = self.chars(value).map(|chars| chars.text.clone()) else {
            return error!(TypeError, "must be str, not {}", self.class_name(value));
        };
        self.spend(text.len() / 8)?;
        Ok(text)
    }

    /// Of a list or a tuple.
    #[inline]
    pub fn sequence(&self, value: Value) -> Option<&[Value]> {
        match self.object(value) {
            Some(Object::List(items)) => Some(items),
            Some(Object::Tuple(items)) => Some(items),
            _ => None,
        }
    }

    #[inline]
    pub fn list_mut(&mut self, value: Value) -> Throws<&mut Vec<Value>> {
        match self.object_mut(value)? {
            Object::List(items) => Ok(items),
            _ => error!(TypeError, "this needs a list"),
        }
    }

    #[inline]
    pub fn number(&self, value: Value) -> Option<Number> {
        match self.plain(value) {
            Value::False => Some(Number::Small(0)),
            Value::True => Some(Number::Small(1)),
            Value::Int(number) => Some(Number::Small(number)),
            Value::Float(real) => Some(Number::Float(real.get())),
            Value::Object(object) if let Object::Big(number) = self.heap.get(object) => {
                Some(Number::Big((**number).clone()))
            }
            _ => None,
        }
    }

    pub fn real(&self, value: Value) -> Throws<f64> {
        match self.number(value) {
            Some(number) => number.real(),
            None => error!(
                TypeError,
                "must be real number, not {}",
                self.class_name(value)
            ),
        }
    }

    /// Never a float.
    pub fn whole(&mut self, value: Value) -> Throws<Number> {
        let number = match self.special(value, Name::INDEX) {
            Some(method) => self.call_now(method, &[value])?,
            None => value,
        };
        match self.number(number) {
            Some(Number::Float(_)) | None => error!(
                TypeError,
                "'{}' object cannot be interpreted as an integer",
                self.class_name(value)
            ),
            Some(number) => Ok(number),
        }
    }

    #[inline]
    pub fn index(&mut self, value: Value) -> Throws<i64> {
        if let Value::Int(number) = value {
            return Ok(number);
        }
        match self.whole(value)? {
            Number::Small(number) => Ok(number),
            _ => error!(
                OverflowError,
                "Python int too large to convert to C ssize_t"
            ),
        }
    }

    /// `None` if it has none of its own.
    #[inline]
    pub fn plain_length(&self, value: Value) -> Option<usize> {
        Some(match self.object(self.plain(value))? {
            Object::Text(chars) => chars.length,
            Object::Tuple(items) => items.len(),
            Object::List(items) => items.len(),
            Object::Dict(table) | Object::Set(table) | Object::FrozenSet(table) => table.len(),
            Object::View(_, dict) => self.table(Value::Object(*dict)).ok()?.len(),
            Object::Range(steps) => steps.count(),
            _ => return None,
        })
    }

    #[inline(always)]
    pub fn has_own_truth(&self, value: Value) -> bool {
        self.special(value, Name::BOOL)
            .or_else(|| self.special(value, Name::LEN))
            .is_some()
    }

    #[inline]
    pub fn is_plainly_true(&self, value: Value) -> bool {
        match self.plain(value) {
            Value::None | Value::False | Value::Int(0) => false,
            Value::Float(real) => real.get() != 0.0,
            other => self.plain_length(other) != Some(0),
        }
    }

    pub fn is_true(&mut self, value: Value) -> Throws<bool> {
        match self.has_own_truth(value) {
            true => Ok(self.call_now(self.helper(Helper::Truth), &[value])? == Value::True),
            false => Ok(self.is_plainly_true(value)),
        }
    }
}
