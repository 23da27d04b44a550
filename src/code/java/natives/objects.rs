//! What every object can tell.

use crate::code::java::bytecode::Class;
use crate::code::java::machine::Machine;
use crate::code::java::machine::native::Body::{OnHeap, Quick};
use crate::code::java::machine::native::{Native, Outcome};
use crate::code::java::thrown::{Throws, null};
use crate::code::java::value::Value;
use crate::digest::Digest;

#[rustfmt::skip]
pub const NATIVES: &[Native] = &[
    ("Object.hashCode", Quick(identity_hash)),
    ("System.identityHashCode", Quick(identity_hash)),
    ("Object.$copy", OnHeap(copy)),
    ("Class.$of", OnHeap(|machine, a| Ok(Value::Int(machine.class_of(&a[0])? as i32)))),
    ("Class.$name", OnHeap(|machine, a| Ok(numbered(machine, &a[0])?.name.as_str().into()))),
    ("Class.$simpleName", OnHeap(|machine, a| Ok(numbered(machine, &a[0])?.simple_name.as_str().into()))),
    ("Class.$size", OnHeap(|machine, a| Ok(Value::Int(machine.heap.get(&a[0])?.len() as i32)))),
    ("Class.$part", OnHeap(part)),
    ("Class.$fieldName", OnHeap(field_name)),
];

fn identity_hash(arguments: &[Value]) -> Outcome {
    let address = match arguments[0] {
        Value::Object(address) => address,
        _ => 0,
    };
    Ok(Value::Int((Digest::of(&(address, 0u64)) >> 33) as i32))
}

fn copy(machine: &mut Machine, arguments: &[Value]) -> Outcome {
    let class = machine.heap.class(&arguments[0])?;
    let values = machine.heap.get(&arguments[0])?.to_vec();
    machine.extra_work += values.len();
    Ok(machine.heap.add(class, values))
}

fn numbered<'a>(machine: &'a Machine, number: &Value) -> Throws<&'a Class> {
    machine
        .program
        .classes
        .get(number.int() as usize)
        .ok_or_else(null)
}

/// A field or an element by its number, as an object.
fn part(machine: &mut Machine, arguments: &[Value]) -> Outcome {
    let index = arguments[1].int() as usize;
    let class = machine.program.class(machine.heap.class(&arguments[0])?);
    let of = match class.element {
        Some(element) => element.primitive(),
        None => class.fields.get(index).and_then(|field| field.of),
    };
    Ok(machine
        .heap
        .get(&arguments[0])?
        .get(index)
        .ok_or_else(null)?
        .boxed(of))
}

fn field_name(machine: &mut Machine, arguments: &[Value]) -> Outcome {
    let class = machine.program.class(machine.heap.class(&arguments[0])?);
    let field = class
        .fields
        .get(arguments[1].int() as usize)
        .ok_or_else(null)?;
    Ok(field.name.as_str().into())
}
