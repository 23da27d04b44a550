//! Values as `repr`, `str` and `format` write them.

use super::Machine;

use crate::code::python::formatting::{Specification, decimal, escape, float_text, quoted};
use crate::code::python::interruption::{Throws, error};
use crate::code::python::names::Name;
use crate::code::python::object::{Object, Steps};
use crate::code::python::value::{Kind, Ref, Value};

/// It looks like one of CPython's.
pub(in crate::code::python) fn address(object: Ref) -> usize {
    0x7f00_0000_0000 + 16 * object
}

impl Machine {
    pub fn repr(&mut self, value: Value) -> Throws<String> {
        match self.special(value, Name::REPR) {
            Some(method) => self.text_from(method, value, "__repr__"),
            None => self.plain_repr(value),
        }
    }

    pub fn ascii(&mut self, value: Value) -> Throws<String> {
        let mut ascii = String::new();
        for letter in self.repr(value)?.chars() {
            match letter.is_ascii() {
                true => ascii.push(letter),
                false => escape(letter, &mut ascii),
            }
        }
        Ok(ascii)
    }

    pub fn str(&mut self, value: Value) -> Throws<String> {
        match self.special(value, Name::STR) {
            Some(method) => self.text_from(method, value, "__str__"),
            None if self.chars(value).is_some() => Ok(self.text(value)?.to_string()),
            None => self.repr(value),
        }
    }

    fn text_from(&mut self, method: Value, value: Value, name: &str) -> Throws<String> {
        let text = self.call_now(method, &[value])?;
        match self.chars(text) {
            Some(chars) => Ok(chars.text.to_string()),
            None => error!(
                TypeError,
                "{name} returned non-string (type {})",
                self.class_name(text)
            ),
        }
    }

    /// With its module, unless it is a built-in one.
    fn full_name(&self, class: Ref) -> String {
        let class = self.class(class);
        let module = self
            .linked
            .code
            .name("__module__")
            .and_then(|name| self.chars(class.attributes.get(name)?));
        match module.filter(|module| &*module.text != "builtins") {
            Some(module) => format!("{}.{}", module.text, class.qualified_name),
            None => class.qualified_name.to_string(),
        }
    }

    /// For what is written in the same way whatever else there is.
    pub(super) fn simple_repr(&self, value: Value) -> Option<Throws<String>> {
        let name = self.qualified_name(value).unwrap_or_default();
        Some(Ok(match value {
            Value::Unset | Value::None => "None".into(),
            Value::False => "False".into(),
            Value::True => "True".into(),
            Value::Int(number) => number.to_string(),
            Value::Float(real) => float_text(real.get()),
            Value::Native(_) | Value::Command(_) => format!("<built-in function {name}>"),
            Value::Module(_) => format!("<module '{name}'>"),
            Value::Object(object) => match self.heap.get(object) {
                Object::Text(chars) => quoted(&chars.text),
                Object::Big(number) => return Some(decimal(number)),
                Object::Range(Steps {
                    start,
                    stop,
                    step: 1,
                }) => format!("range({start}, {stop})"),
                Object::Range(Steps { start, stop, step }) => {
                    format!("range({start}, {stop}, {step})")
                }
                Object::Class(_) => format!("<class '{}'>", self.full_name(object)),
                Object::Function(_) => format!("<function {name} at {:#x}>", address(object)),
                Object::Generator(_) => {
                    format!("<generator object {name} at {:#x}>", address(object))
                }
                _ => return None,
            },
        }))
    }

    pub fn plain_repr(&mut self, whole: Value) -> Throws<String> {
        let value = self.plain(whole);
        if let Some((_, method)) = self
            .as_class(value)
            .and_then(|class| self.inherited(class, Name::CLASS_REPR))
        {
            return self.text_from(method, value, "__repr__");
        }
        let written = match (self.simple_repr(value), value) {
            (Some(written), _) => written?,
            (None, Value::Object(object)) if self.showing.contains(&object) => {
                if self.table(value).is_ok() {
                    "{...}"
                } else {
                    "[...]"
                }
                .into()
            }
            (None, Value::Object(object)) => {
                self.showing.push(object);
                let written = self.nested(|this| this.container_repr(whole, object));
                self.showing.pop();
                written?
            }
            (None, _) => String::new(),
        };
        self.spend(4 + written.len() / 4)?;
        Ok(written)
    }

    fn listed(
        &mut self,
        items: impl IntoIterator<Item = (Value, Option<Value>)>,
    ) -> Throws<String> {
        let mut listed = String::new();
        for (number, (item, value)) in items.into_iter().enumerate() {
            listed += if number > 0 { ", " } else { "" };
            listed += &self.repr(item)?;
            if let Some(value) = value {
                listed += &format!(": {}", self.repr(value)?);
            }
            self.check_length(listed.len())?;
        }
        Ok(listed)
    }

    fn container_repr(&mut self, whole: Value, object: Ref) -> Throws<String> {
        let (value, class) = (Value::Object(object), self.class_name(whole).to_owned());
        let (open, close) = match self.heap.get(object) {
            Object::List(_) => ("[".into(), "]"),
            Object::Tuple(items) => ("(".into(), if items.len() == 1 { ",)" } else { ")" }),
            Object::Set(table) | Object::FrozenSet(table) if table.len() == 0 => {
                return Ok(format!("{class}()"));
            }
            Object::Set(_) if self.class_of(whole) == Kind::Set.class() => ("{".into(), "}"),
            Object::Set(_) | Object::FrozenSet(_) => (format!("{class}({{"), "})"),
            Object::View(..) => (format!("{class}(["), "])"),
            Object::Dict(_) => {
                let entries = self.entries(value)?;
                return Ok(format!(
                    "{{{}}}",
                    self.listed(entries.iter().map(|entry| (entry.key, Some(entry.value))))?
                ));
            }
            &Object::Slice(parts) => {
                return Ok(format!(
                    "slice({})",
                    self.listed(parts.map(|part| (part, None)))?
                ));
            }
            &Object::Method { function, receiver } => {
                let receiver = self.repr(receiver)?;
                return Ok(format!(
                    "<bound method {} of {receiver}>",
                    self.qualified_name(function).unwrap_or("?")
                ));
            }
            _ => {
                return Ok(format!(
                    "<{} object at {:#x}>",
                    self.full_name(self.class_of(whole)),
                    address(object)
                ));
            }
        };
        let items = self.items(value)?;
        Ok(format!(
            "{open}{}{close}",
            self.listed(items.into_iter().map(|item| (item, None)))?
        ))
    }

    pub fn plain_format(&mut self, value: Value, specification: Value) -> Throws {
        let (written, class) = (self.text(specification)?, self.class_name(value));
        let text = match (self.chars(value), self.number(value)) {
            (Some(_), _) if written.is_empty() && self.instance(value).is_none() => {
                return Ok(value);
            }
            _ if written.is_empty() => self.str(value)?,
            (Some(chars), _) => Specification::parse(&written, class)?.text(&chars.text)?,
            (_, Some(number)) => Specification::parse(&written, class)?.number(&number, class)?,
            _ => {
                return error!(
                    TypeError,
                    "unsupported format string passed to {class}.__format__"
                );
            }
        };
        self.spend(10 + text.len())?;
        self.new_text(&text)
    }
}
