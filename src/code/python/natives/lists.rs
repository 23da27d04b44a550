//! The methods of lists and tuples, and sorting.

use crate::code::python::bytecode::Comparison;
use crate::code::python::interruption::{Throws, error};
use crate::code::python::machine::Machine;
use crate::code::python::machine::native::{Native, native};
use crate::code::python::object::Object;
use crate::code::python::value::Value;

pub(super) const FUNCTIONS: &[Native] = &[native("_sort", [3, 3], sort)];

pub(super) const OF_SEQUENCES: &[Native] = &[
    native("index", [2, 4], index),
    native("count", [2, 2], count),
];

pub(super) const METHODS: &[Native] = &[
    native("append", [2, 2], |machine, given| {
        machine.append(given[0], given[1]).map(|()| Value::None)
    }),
    native("extend", [2, 2], |machine, given| {
        machine.extend(given[0], given[1]).map(|()| Value::None)
    }),
    native("insert", [3, 3], insert),
    native("pop", [1, 2], pop),
    native("remove", [2, 2], |machine, given| {
        match machine.find_item(given[0], given[1], 0..usize::MAX)? {
            Some(position) => pop(machine, &[given[0], position.into()]).map(|_| Value::None),
            None => error!(ValueError, "list.remove(x): x not in list"),
        }
    }),
    native("clear", [1, 1], |machine, given| {
        *machine.list_mut(given[0])? = Vec::new();
        Ok(Value::None)
    }),
    native("copy", [1, 1], |machine, given| {
        machine.items(given[0]).map(|items| machine.new_list(items))
    }),
    native("reverse", [1, 1], |machine, given| {
        machine.spend(machine.plain_length(given[0]).unwrap_or(0) / 4)?;
        machine.list_mut(given[0])?.reverse();
        Ok(Value::None)
    }),
];

fn index(machine: &mut Machine, given: &[Value]) -> Throws {
    let steps = machine.steps([given[2], given[3], Value::None], |machine| {
        machine.plain_length(given[0]).unwrap_or(0)
    })?;
    match machine.find_item(
        given[0],
        given[1],
        steps.start as usize..steps.stop as usize,
    )? {
        Some(position) => Ok(position.into()),
        None if matches!(machine.object(given[0]), Some(Object::Tuple(_))) => {
            error!(ValueError, "tuple.index(x): x not in tuple")
        }
        None => error!(ValueError, "{} is not in list", machine.repr(given[1])?),
    }
}

fn count(machine: &mut Machine, given: &[Value]) -> Throws {
    let (mut count, mut next) = (0_usize, 0);
    while let Some(position) = machine.find_item(given[0], given[1], next..usize::MAX)? {
        (count, next) = (count + 1, position + 1);
    }
    Ok(count.into())
}

fn insert(machine: &mut Machine, given: &[Value]) -> Throws {
    let index = machine.index(given[1])?;
    let items = machine.list_mut(given[0])?;
    let length = items.len() as i64;
    let position = (if index < 0 { index + length } else { index }).clamp(0, length);
    items.insert(position as usize, given[2]);
    machine.heap.charge(1);
    machine.spend((length - position) as usize / 16)?;
    Ok(Value::None)
}

fn pop(machine: &mut Machine, given: &[Value]) -> Throws {
    let index = machine.index(given[1].or(Value::Int(-1)))?;
    let items = machine.list_mut(given[0])?;
    let length = items.len();
    match usize::try_from(if index < 0 {
        index + length as i64
    } else {
        index
    }) {
        Ok(position) if position < length => {
            let item = items.remove(position);
            machine.spend((length - position) / 16).map(|()| item)
        }
        _ if length == 0 => error!(IndexError, "pop from empty list"),
        _ => error!(IndexError, "pop index out of range"),
    }
}

/// A key and its item.
type Keyed = (Value, Value);

/// The standard sort may panic at an order that contradicts itself, and cannot stop at an error.
fn merge_sort(machine: &mut Machine, all: &mut [Keyed], spare: &mut Vec<Keyed>) -> Throws<()> {
    if all.len() < 2 {
        return Ok(());
    }
    let middle = all.len() / 2;
    merge_sort(machine, &mut all[..middle], spare)?;
    merge_sort(machine, &mut all[middle..], spare)?;
    machine.spend(all.len())?;
    spare.clear();
    spare.extend_from_slice(&all[..middle]);
    let (mut left, mut right) = (0, middle);
    while left < middle {
        let place = left + right - middle;
        if right < all.len() && machine.holds(Comparison::Less, all[right].0, spare[left].0)? {
            all[place] = all[right];
            right += 1;
        } else {
            all[place] = spare[left];
            left += 1;
        }
    }
    Ok(())
}

/// A list, by a list of keys, and perhaps in reverse. Equal items keep their order either way.
fn sort(machine: &mut Machine, given: &[Value]) -> Throws {
    let (list, is_reversed) = (machine.plain(given[0]), machine.is_true(given[2])?);
    let (keys, items) = (
        machine.items(machine.plain(given[1]))?,
        machine.items(list)?,
    );
    if keys.len() != items.len() {
        return error!(ValueError, "list modified during sort");
    }
    let mut all: Vec<Keyed> = keys.into_iter().zip(items).collect();
    let turn = |all: &mut Vec<Keyed>| is_reversed.then(|| all.reverse());
    turn(&mut all);
    merge_sort(machine, &mut all, &mut Vec::new())?;
    turn(&mut all);
    *machine.list_mut(list)? = all.into_iter().map(|(_, item)| item).collect();
    Ok(Value::None)
}
