//! The commonest ops on the commonest values, in a loop that keeps its state in registers.

use super::Machine;
use crate::code::python::bytecode::{Op, Place};
use crate::code::python::heap::Heap;
use crate::code::python::numbers::{of_plain_floats, of_small};
use crate::code::python::object::{self, Cursor, Object};
use crate::code::python::value::{Ref, Value};

impl Machine {
    /// Returns the first op that it cannot do, as fetched, or `None` when the stack needs more room.
    #[inline(always)]
    pub(super) fn run_quick_ops(
        &mut self,
        ops: &[Op],
        constants: &[Value],
        base: usize,
        is_watched: bool,
    ) -> Option<Op> {
        let (mut next, mut fuel) = (self.next as usize, self.fuel);
        let Self {
            stack,
            heap,
            globals,
            ..
        } = self;
        let (stack, height) = stack.lend();
        // The position of the value on top. Below the variables there is always the function.
        let mut top = *height - 1;
        let slow = loop {
            if top + 1 >= stack.len() {
                break None;
            }
            let op = &ops[next];
            next += 1;
            fuel -= 1;
            // Each arm gives the value to push, or goes on, or leaves the op to `step`.
            let pushed = match *op {
                Op::Statement if !is_watched => continue,
                Op::Constant(number) => constants[number as usize],
                Op::Load(Place::Local(slot)) => stack[base + usize::from(slot)],
                Op::Load(Place::Global(global)) => globals[global as usize],
                Op::Load(Place::Cell(slot)) => match stack[base + usize::from(slot)] {
                    Value::Object(cell) if let Object::Cell(value) = heap.get(cell) => *value,
                    _ => break Some(*op),
                },
                Op::Store(Place::Local(slot)) => {
                    stack[base + usize::from(slot)] = stack[top];
                    top -= 1;
                    continue;
                }
                Op::Store(Place::Global(global)) => {
                    globals[global as usize] = stack[top];
                    top -= 1;
                    continue;
                }
                Op::Pop => {
                    top -= 1;
                    continue;
                }
                Op::Copy(depth) => stack[top - usize::from(depth)],
                Op::Swap(depth) => {
                    let other = top - usize::from(depth);
                    (stack[top], stack[other]) = (stack[other], stack[top]);
                    continue;
                }
                Op::Jump(address) if fuel > 0 => {
                    next = address as usize;
                    continue;
                }
                Op::JumpIf(truth, address) if fuel > 0 => {
                    let is_true = match stack[top] {
                        Value::True => true,
                        Value::False | Value::None => false,
                        Value::Int(number) => number != 0,
                        _ => break Some(*op),
                    };
                    top -= 1;
                    if is_true == truth {
                        next = address as usize;
                    }
                    continue;
                }
                Op::Binary(operator) | Op::InPlace(operator) => {
                    let result = match (stack[top - 1], stack[top]) {
                        (Value::Int(left), Value::Int(right)) => {
                            of_small(operator, left, right).map(Value::Int)
                        }
                        (Value::Float(left), Value::Float(right)) => {
                            of_plain_floats(operator, left.get(), right.get()).map(Value::from)
                        }
                        (Value::Int(left), Value::Float(right)) => {
                            of_plain_floats(operator, left as f64, right.get()).map(Value::from)
                        }
                        (Value::Float(left), Value::Int(right)) => {
                            of_plain_floats(operator, left.get(), right as f64).map(Value::from)
                        }
                        _ => None,
                    };
                    let Some(result) = result else {
                        break Some(*op);
                    };
                    top -= 2;
                    result
                }
                Op::Compare(comparison) => {
                    let holds = match (stack[top - 1], stack[top]) {
                        (Value::Int(left), Value::Int(right)) => comparison.holds(left, right),
                        (Value::Float(left), Value::Float(right)) => {
                            comparison.holds(left.get(), right.get())
                        }
                        _ => break Some(*op),
                    };
                    top -= 2;
                    // Most comparisons decide a jump, and so need not leave their value.
                    if let Op::JumpIf(truth, address) = ops[next]
                        && fuel > 1
                    {
                        next = if holds == truth {
                            address as usize
                        } else {
                            next + 1
                        };
                        fuel -= 1;
                        continue;
                    }
                    holds.into()
                }
                Op::Is => {
                    top -= 2;
                    (stack[top + 1] == stack[top + 2]).into()
                }
                Op::Not if let Value::True | Value::False = stack[top] => {
                    top -= 1;
                    matches!(stack[top + 1], Value::False).into()
                }
                Op::GetItem => {
                    let (Value::Object(owner), Value::Int(index)) = (stack[top - 1], stack[top])
                    else {
                        break Some(*op);
                    };
                    let Some(item) = heap.item(owner, index as usize) else {
                        break Some(*op);
                    };
                    top -= 2;
                    item
                }
                Op::SetItem => {
                    let (Value::Object(owner), Value::Int(index)) = (stack[top - 1], stack[top])
                    else {
                        break Some(*op);
                    };
                    let Some(Object::List(items)) = heap.get_mut(owner) else {
                        break Some(*op);
                    };
                    let Some(item) = items.get_mut(index as usize) else {
                        break Some(*op);
                    };
                    *item = stack[top - 2];
                    top -= 3;
                    continue;
                }
                Op::LoadAttribute(name) => {
                    let Value::Object(owner) = stack[top] else {
                        break Some(*op);
                    };
                    let Object::Instance(instance) = heap.get(owner) else {
                        break Some(*op);
                    };
                    let Some(value) = object::find(&instance.attributes, name) else {
                        break Some(*op);
                    };
                    top -= 1;
                    value
                }
                Op::Unpack(2) => {
                    let Value::Object(packed) = stack[top] else {
                        break Some(*op);
                    };
                    let Object::Tuple(items) = heap.get(packed) else {
                        break Some(*op);
                    };
                    let [first, second] = items[..] else {
                        break Some(*op);
                    };
                    stack[top] = second;
                    first
                }
                Op::Next(slot, _) => match stack[base + usize::from(slot)] {
                    Value::Object(iterator) => heap.next_of(iterator),
                    _ => break Some(*op),
                },
                _ => break Some(*op),
            };
            if matches!(pushed, Value::Unset) {
                break Some(*op);
            }
            top += 1;
            stack[top] = pushed;
        };
        (*height, self.next, self.fuel) = (top + 1, next as u32, fuel);
        slow
    }
}

impl Heap {
    #[inline(always)]
    fn item(&self, sequence: Ref, position: usize) -> Option<Value> {
        match self.get(sequence) {
            Object::List(items) => items.get(position).copied(),
            Object::Tuple(items) => items.get(position).copied(),
            _ => None,
        }
    }

    /// Of a range, a list or a tuple. `Unset` at the end, and for any other iterator.
    #[inline(always)]
    fn next_of(&mut self, iterator: Ref) -> Value {
        let item = match *self.get(iterator) {
            Object::Iterator(Cursor::Forward { items, next }) => self.item(items, next),
            Object::Iterator(Cursor::Range {
                next, left: 1.., ..
            }) => Some(Value::Int(next)),
            _ => None,
        };
        match self.get_mut(iterator).filter(|_| item.is_some()) {
            Some(Object::Iterator(Cursor::Forward { next, .. })) => *next += 1,
            Some(Object::Iterator(Cursor::Range { next, step, left })) => {
                (*next, *left) = (next.wrapping_add(*step), *left - 1)
            }
            _ => {}
        }
        item.unwrap_or_default()
    }
}
