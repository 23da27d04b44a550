//! How the machine calls what is not written in Python.

use super::Machine;
use super::helper::Helper;
use crate::code::python::interruption::{Interruption, Throws, call, error, failure};
use crate::code::python::names::Name;
use crate::code::python::value::{Kind, Value};
use crate::code::{Call, Datum, DatumKind, Stop};
use crate::text::text;
use smallvec::SmallVec;

pub(in crate::code::python) const ANY_NUMBER: usize = usize::MAX;

/// A method's first argument is the object that it is called on.
#[derive(Clone, Copy)]
pub(in crate::code::python) struct Native {
    pub name: &'static str,
    least: usize,
    /// It always gets this many, with `Unset` for those that are left out, unless it takes any number.
    most: usize,
    /// The names of its last parameters.
    keywords: &'static [&'static str],
    body: fn(&mut Machine, &[Value]) -> Throws,
}

pub(in crate::code::python) const fn native(
    name: &'static str,
    [least, most]: [usize; 2],
    body: fn(&mut Machine, &[Value]) -> Throws,
) -> Native {
    Native {
        name,
        least,
        most,
        keywords: &[],
        body,
    }
}

impl Native {
    pub const fn named(self, keywords: &'static [&'static str]) -> Self {
        Self { keywords, ..self }
    }
}

/// `given` does not count the object of a method.
fn wrong_count<T>(name: &str, [least, most]: [usize; 2], given: usize) -> Throws<T> {
    let (bound, count) = if given < least {
        ("at least ", least)
    } else {
        ("at most ", most)
    };
    let plural = if count == 1 { "" } else { "s" };
    match (least, most) {
        (0, 0) => error!(TypeError, "{name}() takes no arguments ({given} given)"),
        (1, 1) => error!(
            TypeError,
            "{name}() takes exactly one argument ({given} given)"
        ),
        _ => error!(
            TypeError,
            "{name} expected {}{count} argument{plural}, got {given}",
            if least == most { "" } else { bound }
        ),
    }
}

impl Machine {
    /// The arguments lie on the stack from `base` on.
    #[inline]
    pub(super) fn call_native(&mut self, number: usize, base: usize, keywords: &[Name]) -> Throws {
        let (native, class) = self.linked.natives[number];
        let positional = self.stack.len() - base - keywords.len();
        let mut arguments =
            SmallVec::<[Value; 6]>::from_slice(&self.stack[base..base + positional]);
        let room = if native.most == ANY_NUMBER {
            positional + native.keywords.len()
        } else {
            native.most.max(positional)
        };
        arguments.resize(room, Value::Unset);
        if !keywords.is_empty() {
            self.place_keywords(&native, &mut arguments, keywords)?;
        }
        let is_complete = arguments
            .get(..native.least)
            .is_some_and(|needed| !needed.contains(&Value::Unset));
        if !is_complete || positional > native.most {
            let own = usize::from(class.is_some());
            let name = class.map_or(native.name.into(), |class| {
                format!("{}.{}", class.name(), native.name)
            });
            return wrong_count(
                &name,
                [native.least - own, native.most - own],
                positional.saturating_sub(own),
            );
        }
        if class.is_some_and(|class| class != Kind::Object) {
            arguments[0] = self.plain(arguments[0]);
        }
        self.fuel -= 2;
        match (native.body)(self, &arguments) {
            Err(interruption) if let Interruption::Lazy(lazy) = *interruption => {
                self.retry(base, keywords, lazy)
            }
            outcome => outcome,
        }
    }

    fn place_keywords(
        &self,
        native: &Native,
        arguments: &mut [Value],
        keywords: &[Name],
    ) -> Throws<()> {
        let name = native.name;
        let first = arguments.len() - native.keywords.len();
        for (keyword, value) in keywords
            .iter()
            .zip(&self.stack[self.stack.len() - keywords.len()..])
        {
            let keyword = self.spelling(*keyword);
            let position = native.keywords.iter().position(|known| *known == keyword);
            match position.map(|position| &mut arguments[first + position]) {
                Some(place @ Value::Unset) => *place = *value,
                Some(_) => {
                    return error!(
                        TypeError,
                        "{name}() got multiple values for argument '{keyword}'"
                    );
                }
                None if native.keywords.is_empty() => {
                    return error!(TypeError, "{name}() takes no keyword arguments");
                }
                None => {
                    return error!(
                        TypeError,
                        "'{keyword}' is an invalid keyword argument for {name}()"
                    );
                }
            }
        }
        Ok(())
    }

    /// The same call, with a list in place of `lazy`.
    fn retry(&mut self, base: usize, keywords: &[Name], lazy: Value) -> Throws {
        let (function, values) = (self.stack[base - 1], self.stack[base..].to_vec());
        let values = self.new_list(values);
        let names = keywords.iter().map(|name| self.name_text(*name)).collect();
        let names = self.new_list(names);
        call(self.helper(Helper::Retry), &[function, values, names, lazy])
    }

    pub(super) fn call_command(&mut self, number: usize, base: usize, keywords: &[Name]) -> Throws {
        let command = &self.linked.api.commands[number];
        let given = self.stack[base..].to_vec();
        if !keywords.is_empty() {
            return error!(TypeError, "{}() takes no keyword arguments", command.name);
        }
        if given.len() != command.takes.len() {
            return wrong_count(command.name, [command.takes.len(); 2], given.len());
        }
        let data = given
            .iter()
            .zip(command.takes)
            .map(|(value, kind)| self.datum(*value, *kind));
        let data = data.collect::<Throws<_>>()?;
        self.ask(command.name, command.call, data)
    }

    fn datum(&mut self, value: Value, kind: DatumKind) -> Throws<Datum> {
        Ok(match kind {
            DatumKind::Flag => Datum::Flag(self.is_true(value)?),
            DatumKind::Long => Datum::Long(self.index(value)?),
            DatumKind::Int => match self.index(value)?.try_into() {
                Ok(number) => Datum::Int(number),
                Err(_) => return error!(OverflowError, "Python int too large to convert to C int"),
            },
            DatumKind::Text => Datum::Text(self.str(value)?),
        })
    }

    /// The answer is the value.
    pub fn ask(&mut self, name: &str, call: Call, data: Vec<Datum>) -> Throws {
        if self.floor.is_some() {
            return Err(failure(text!(
                "`{name}` cannot be called from a special method, such as `__eq__` or `__repr__`, while a list, a dict or a format uses that method.",
                "`{name}` lässt sich nicht aus einer speziellen Methode wie `__eq__` oder `__repr__` aufrufen, während eine Liste, ein Dict oder ein Format diese Methode benutzt."
            )));
        }
        Err(Box::new(Interruption::Stop(Stop::Asks(call, data))))
    }

    pub fn print(&mut self, words: &str) -> Throws {
        self.check_length(self.unprinted.len() + words.len())?;
        self.unprinted += words;
        if self.floor.is_some() {
            return Ok(Value::None);
        }
        let words = std::mem::take(&mut self.unprinted);
        self.ask("print", Call::Print, vec![Datum::Text(words)])
    }
}
