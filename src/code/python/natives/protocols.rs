//! What the operators do to built-in values, for special methods and for the library to build on.

use super::classes::name;
use crate::code::python::bytecode::{Comparison, Operator};
use crate::code::python::interruption::{Exception, Interruption, Throws, call, error};
use crate::code::python::machine::Machine;
use crate::code::python::machine::native::{Native, native};
use crate::code::python::names::Name;
use crate::code::python::object::{Cursor, Object, Steps};
use crate::code::python::value::Value;

/// Where two values have nothing to say, they give `None`.
pub(super) const FUNCTIONS: &[Native] = &[
    native("next", [1, 2], next),
    native("_plain_iterator", [1, 1], |machine, given| {
        machine.plain_iterator(given[0])
    }),
    native("_plain_reversed", [1, 1], reversed),
    native("_plain_truth", [1, 1], |machine, given| {
        Ok(machine.is_plainly_true(given[0]).into())
    }),
    native("_plain", [1, 1], |machine, given| {
        Ok(machine.plain(given[0]))
    }),
    native("_is_iterable", [1, 1], |machine, given| {
        Ok(machine.is_iterable(given[0]).into())
    }),
    native("_compare_plainly", [3, 3], |machine, given| {
        let comparison = Comparison::ALL[machine.index(given[2])? as usize];
        Ok(machine
            .compare_plainly(comparison, given[0], given[1])?
            .map_or(Value::None, Value::from))
    }),
    native("_unrelated", [3, 3], |machine, given| {
        let comparison = Comparison::ALL[machine.index(given[2])? as usize];
        machine.unrelated(comparison, given[0], given[1])
    }),
    native("_operate_plainly", [4, 4], |machine, given| {
        let operator = Operator::ALL[machine.index(given[2])? as usize];
        Ok(machine
            .operate_plainly(operator, given[0], given[1], given[3] == Value::True)?
            .unwrap_or(Value::None))
    }),
    native("_unsupported", [4, 4], |machine, given| {
        let operator = Operator::ALL[machine.index(given[2])? as usize];
        machine.unsupported(operator, given[0], given[1], given[3] == Value::True)
    }),
    native("_operator_words", [0, 0], |machine, _| {
        machine.new_texts(Operator::ALL.map(Operator::word))
    }),
    native("_parts", [1, 1], |machine, given| {
        match machine.object(given[0]) {
            Some(&Object::Slice(parts)) => Ok(machine.new_tuple(&parts)),
            Some(&Object::Range(steps)) => Ok(parts(machine, steps)),
            _ => error!(TypeError, "this needs a slice or a range"),
        }
    }),
];

pub(super) const OF_OBJECT: &[Native] = &[
    native("__repr__", [1, 1], |machine, given| {
        machine
            .plain_repr(given[0])
            .and_then(|text| machine.new_text(&text))
    }),
    native("__hash__", [1, 1], |machine, given| {
        machine.plain_hash(given[0]).map(Value::Int)
    }),
    native("__setattr__", [3, 3], |machine, given| {
        name(machine, given[1])
            .and_then(|name| machine.set_plain_attribute(given[0], name, given[2]))
    }),
    native("__delattr__", [2, 2], |machine, given| {
        name(machine, given[1])
            .and_then(|name| machine.set_plain_attribute(given[0], name, Value::Unset))
    }),
];

pub(super) const OF_CONTAINERS: &[Native] = &[
    native("__len__", [1, 1], |machine, given| {
        Ok(machine.plain_length(given[0]).unwrap_or(0).into())
    }),
    native("__iter__", [1, 1], |machine, given| {
        machine.plain_iterator(given[0])
    }),
    native("__contains__", [2, 2], |machine, given| {
        machine
            .plainly_contains(given[0], given[1])
            .map(Value::from)
    }),
];

pub(super) const OF_SUBSCRIPTABLE: &[Native] =
    &[native("__getitem__", [2, 2], |machine, given| {
        machine.get_plain_item(given[0], given[1])
    })];

pub(super) const OF_ASSIGNABLE: &[Native] = &[
    native("__setitem__", [3, 3], |machine, given| {
        machine.set_plain_item(given[0], given[1], given[2])
    }),
    native("__delitem__", [2, 2], |machine, given| {
        machine.delete_plain_item(given[0], given[1])
    }),
];

pub(super) const OF_ITERATORS: &[Native] = &[
    native("__iter__", [1, 1], |_, given| Ok(given[0])),
    native("__next__", [1, 1], |machine, given| {
        next(machine, &[given[0], Value::Unset])
    }),
];

pub(super) const OF_GENERATOR: &[Native] = &[
    native("send", [2, 2], |_, given| resume(given[0], given[1], None)),
    native("_throw", [2, 2], |_, given| {
        resume(given[0], Value::None, Some(given[1]))
    }),
];

fn parts(machine: &mut Machine, Steps { start, stop, step }: Steps) -> Value {
    machine.new_tuple(&[start, stop, step].map(Value::Int))
}

fn resume(generator: Value, sent: Value, thrown: Option<Value>) -> Throws {
    match generator {
        Value::Object(generator) => Err(Box::new(Interruption::Resume {
            generator,
            sent,
            thrown,
        })),
        _ => error!(TypeError, "this is not a generator"),
    }
}

fn next(machine: &mut Machine, given: &[Value]) -> Throws {
    let (iterator, default) = (given[0], given[1]);
    match machine.object(iterator) {
        Some(Object::Generator(_) | Object::Instance(_)) if default != Value::Unset => {
            machine.defer("_next_or", given)
        }
        Some(Object::Generator(_)) => resume(iterator, Value::None, None),
        _ if let Some(method) = machine.special(iterator, Name::NEXT) => call(method, &[iterator]),
        _ => match machine.advance(iterator)?.unwrap_or(default) {
            Value::Unset => Err(machine.raised(Exception::StopIteration, &[])),
            value => Ok(value),
        },
    }
}

fn reversed(machine: &mut Machine, given: &[Value]) -> Throws {
    let source = machine.plain(given[0]);
    let left = machine.plain_length(source).unwrap_or(0);
    let cursor = match (source, machine.object(source)) {
        (Value::Object(items), Some(Object::List(_) | Object::Tuple(_))) => {
            Cursor::Backward { items, left }
        }
        (_, Some(&Object::Range(steps))) => Cursor::Range {
            next: steps.at(left.wrapping_sub(1)),
            step: steps.step.wrapping_neg(),
            left,
        },
        (_, Some(Object::Text(_) | Object::Dict(_) | Object::View(..))) => {
            let items = machine.items(source)?;
            Cursor::Backward {
                items: machine.heap.add(Object::List(items)),
                left,
            }
        }
        _ => {
            return error!(
                TypeError,
                "'{}' object is not reversible",
                machine.class_name(given[0])
            );
        }
    };
    Ok(machine.add(Object::Iterator(cursor)))
}
