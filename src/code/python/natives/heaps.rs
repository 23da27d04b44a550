//! The core of `heapq`. It leaves a list in the same order as CPython does.

use crate::code::python::bytecode::Comparison;
use crate::code::python::interruption::{Exception, Interruption, Throws, error};
use crate::code::python::machine::Machine;
use crate::code::python::machine::native::{Native, native};
use crate::code::python::value::Value;

pub(super) const FUNCTIONS: &[Native] = &[
    native("heappush", [2, 2], |machine, given| {
        let heap = machine.plain(given[0]);
        let last = machine.list_mut(heap)?.len();
        machine.append(heap, given[1])?;
        rise(machine, heap, last, 0)
    }),
    native("heappop", [1, 1], |machine, given| {
        let heap = machine.plain(given[0]);
        let items = machine.list_mut(heap)?;
        if items.is_empty() {
            return error!(IndexError, "index out of range");
        }
        let least = items.swap_remove(0);
        settle(machine, heap, 0).map(|_| least)
    }),
    native("_settle", [2, 2], |machine, given| {
        let position = machine.index(given[1])? as usize;
        settle(machine, machine.plain(given[0]), position)
    }),
];

fn changed() -> Box<Interruption> {
    Exception::RuntimeError.with("list changed size during iteration")
}

fn is_less(machine: &mut Machine, heap: Value, one: usize, other: usize) -> Throws<bool> {
    let items = machine.sequence(heap).unwrap_or_default();
    let (&one, &other) = items.get(one).zip(items.get(other)).ok_or_else(changed)?;
    machine.spend(2)?;
    machine.holds(Comparison::Less, one, other)
}

fn exchange(machine: &mut Machine, heap: Value, one: usize, other: usize) -> Throws<()> {
    let [one, other] = machine
        .list_mut(heap)?
        .get_disjoint_mut([one, other])
        .map_err(|_| changed())?;
    std::mem::swap(one, other);
    Ok(())
}

fn rise(machine: &mut Machine, heap: Value, mut position: usize, top: usize) -> Throws {
    while position > top && is_less(machine, heap, position, (position - 1) / 2)? {
        exchange(machine, heap, position, (position - 1) / 2)?;
        position = (position - 1) / 2;
    }
    Ok(Value::None)
}

/// The item goes all the way down along the smaller children, and rises from there.
fn settle(machine: &mut Machine, heap: Value, top: usize) -> Throws {
    let (length, mut position) = (machine.list_mut(heap)?.len(), top);
    while 2 * position + 1 < length {
        let left = 2 * position + 1;
        let child =
            left + usize::from(left + 1 < length && !is_less(machine, heap, left, left + 1)?);
        exchange(machine, heap, position, child)?;
        position = child;
    }
    rise(machine, heap, position, top)
}
