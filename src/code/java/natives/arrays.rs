//! Copying, filling and sorting arrays of any type.

use crate::code::java::bytecode::Element;
use crate::code::java::machine::Machine;
use crate::code::java::machine::heap::MAX_CELLS;
use crate::code::java::machine::native::Body::OnHeap;
use crate::code::java::machine::native::{Native, Outcome};
use crate::code::java::thrown::{Exception, Throws};
use crate::code::java::value::Value;
use std::cmp::Ordering;
use std::ops::Range;

pub const NATIVES: &[Native] = &[
    ("System.arraycopy", OnHeap(array_copy)),
    (
        "Arrays.copyOf",
        OnHeap(|machine, a| resized(machine, a, usize::MAX)),
    ),
    ("Arrays.$blank", OnHeap(|machine, a| resized(machine, a, 0))),
    ("Arrays.$fill", OnHeap(fill)),
    ("Arrays.$sort", OnHeap(sort)),
];

fn array_copy(machine: &mut Machine, arguments: &[Value]) -> Outcome {
    let count = arguments[4].long();
    let range = |array: &Value, start: &Value, role: &str| -> Throws<Range<usize>> {
        let length = machine.heap.get(array)?.len();
        let element = machine.program.class(machine.heap.class(array)?).element;
        let element = element.ok_or_else(|| {
            Exception::ArrayStoreException.with(format!("arraycopy: {role} type is not an array"))
        })?;
        let of = element.primitive().map_or("object array", |of| of.name());
        let start = start.long();
        let problem = match start + count {
            _ if start < 0 => format!("{role} index {start} out of bounds for {of}[{length}]"),
            _ if count < 0 => format!("length {count} is negative"),
            end if end > length as i64 => {
                format!("last {role} index {end} out of bounds for {of}[{length}]")
            }
            end => return Ok(start as usize..end as usize),
        };
        Err(Exception::ArrayIndexOutOfBoundsException.with(format!("arraycopy: {problem}")))
    };
    let kind_of = |array: &Value| -> Throws<_> {
        let element = machine.program.class(machine.heap.class(array)?).element;
        Ok(element
            .and_then(Element::primitive)
            .map_or("object array", |of| of.name()))
    };
    let kinds = [kind_of(&arguments[0])?, kind_of(&arguments[2])?];
    if let [from, to] = kinds
        && from != to
    {
        let problem = format!("arraycopy: type mismatch: can not copy {from}[] into {to}[]");
        return Err(Exception::ArrayStoreException.with(problem));
    }
    let from = range(&arguments[0], &arguments[1], "source")?;
    let to = range(&arguments[2], &arguments[3], "destination")?;
    let moved = machine.heap.get(&arguments[0])?[from].to_vec();
    machine.heap.get_mut(&arguments[2])?[to].clone_from_slice(&moved);
    machine.extra_work += moved.len();
    Ok(Value::Null)
}

/// From an array and a length, with at most `kept` of its elements.
fn resized(machine: &mut Machine, arguments: &[Value], kept: usize) -> Outcome {
    let class = machine.heap.class(&arguments[0])?;
    let length = usize::try_from(arguments[1].int())
        .map_err(|_| Exception::NegativeArraySizeException.with(&arguments[1]))?;
    if length > MAX_CELLS {
        return Err(Exception::OutOfMemoryError.bare());
    }
    let mut values: Vec<Value> = machine
        .heap
        .get(&arguments[0])?
        .iter()
        .take(length.min(kept))
        .cloned()
        .collect();
    values.resize(
        length,
        machine
            .program
            .class(class)
            .element
            .map_or(Value::Null, Element::zero),
    );
    machine.extra_work += length;
    Ok(machine.heap.add(class, values))
}

/// The elements between the second argument and the third.
pub fn slice<'a>(machine: &'a mut Machine, arguments: &[Value]) -> Throws<&'a mut [Value]> {
    let from = arguments[1].int();
    let to = arguments[2].int();
    if from > to {
        return Err(
            Exception::IllegalArgumentException.with(format!("fromIndex({from}) > toIndex({to})"))
        );
    }
    let outside = || {
        Exception::ArrayIndexOutOfBoundsException.with(format!(
            "Array index out of range: {}",
            if from < 0 { from } else { to }
        ))
    };
    let elements = machine
        .heap
        .get_mut(&arguments[0])?
        .get_mut(from as usize..to as usize)
        .ok_or_else(outside)?;
    machine.extra_work += elements.len();
    Ok(elements)
}

fn fill(machine: &mut Machine, arguments: &[Value]) -> Outcome {
    slice(machine, arguments)?.fill(arguments[3].clone());
    Ok(Value::Null)
}

/// As `compare` of the wrappers has it: every NaN is last, and -0.0 is before 0.0.
pub fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Long(a), Value::Long(b)) => a.cmp(b),
        _ if a.double().is_nan() || b.double().is_nan() => {
            a.double().is_nan().cmp(&b.double().is_nan())
        }
        _ => a.double().total_cmp(&b.double()),
    }
}

fn sort(machine: &mut Machine, arguments: &[Value]) -> Outcome {
    let elements = slice(machine, arguments)?;
    elements.sort_by_key(|value| match value {
        Value::Long(number) => (false, *number),
        _ => ordinal(value.double()),
    });
    machine.extra_work += 20 * elements.len();
    Ok(Value::Null)
}

/// Rises with [`order`].
fn ordinal(number: f64) -> (bool, i64) {
    let bits = number.to_bits() as i64;
    (
        number.is_nan(),
        if bits < 0 { bits ^ i64::MAX } else { bits },
    )
}
