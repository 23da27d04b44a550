//! The methods of dicts and sets.

use crate::code::python::interruption::{Exception, Throws, error};
use crate::code::python::machine::Machine;
use crate::code::python::machine::native::{Native, native};
use crate::code::python::object::{Object, View};
use crate::code::python::table::{Entry, Table};
use crate::code::python::value::Value;

pub(super) const OF_TABLES: &[Native] = &[native("copy", [1, 1], |machine, given| {
    machine.copy_table(given[0])
})];

pub(super) const OF_DICT: &[Native] = &[
    native("get", [2, 3], |machine, given| {
        Ok(machine
            .lookup(given[0], given[1])?
            .unwrap_or(given[2].or(Value::None)))
    }),
    native("keys", [1, 1], |machine, given| {
        view(machine, given[0], View::Keys)
    }),
    native("values", [1, 1], |machine, given| {
        view(machine, given[0], View::Values)
    }),
    native("items", [1, 1], |machine, given| {
        view(machine, given[0], View::Items)
    }),
    native("setdefault", [2, 3], |machine, given| {
        match (
            machine.lookup(given[0], given[1])?,
            given[2].or(Value::None),
        ) {
            (Some(present), _) => Ok(present),
            (None, default) => machine
                .insert(given[0], given[1], default)
                .map(|()| default),
        }
    }),
    native("pop", [2, 3], |machine, given| {
        match machine.remove(given[0], given[1])?.unwrap_or(given[2]) {
            Value::Unset => Err(machine.raised(Exception::KeyError, &given[1..2])),
            value => Ok(value),
        }
    }),
    native("popitem", [1, 1], |machine, given| {
        match take(machine, given[0], Table::last_position)? {
            Some(entry) => Ok(machine.new_tuple(&[entry.key, entry.value])),
            None => error!(KeyError, "popitem(): dictionary is empty"),
        }
    }),
    native("clear", [1, 1], clear),
];

pub(super) const OF_SET: &[Native] = &[
    native("add", [2, 2], |machine, given| {
        machine
            .insert(given[0], given[1], Value::None)
            .map(|()| Value::None)
    }),
    native("discard", [2, 2], |machine, given| {
        machine.remove(given[0], given[1]).map(|_| Value::None)
    }),
    native("remove", [2, 2], |machine, given| {
        machine
            .remove(given[0], given[1])?
            .ok_or_else(|| machine.raised(Exception::KeyError, &given[1..]))
    }),
    native("pop", [1, 1], |machine, given| {
        match take(machine, given[0], |table| Some(table.next_from(0)?.0))? {
            Some(entry) => Ok(entry.key),
            None => error!(KeyError, "pop from an empty set"),
        }
    }),
    native("clear", [1, 1], clear),
];

fn view(machine: &mut Machine, dict: Value, view: View) -> Throws {
    match (dict, machine.object(dict)) {
        (Value::Object(dict), Some(Object::Dict(_))) => Ok(machine.add(Object::View(view, dict))),
        _ => error!(TypeError, "this needs a dict"),
    }
}

fn take(
    machine: &mut Machine,
    owner: Value,
    position: fn(&Table) -> Option<usize>,
) -> Throws<Option<Entry>> {
    let table = machine.table_mut(owner)?;
    Ok(position(table).and_then(|position| table.remove(position)))
}

fn clear(machine: &mut Machine, given: &[Value]) -> Throws {
    *machine.table_mut(given[0])? = Table::default();
    Ok(Value::None)
}
