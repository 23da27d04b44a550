//! The loop that runs ops. It does the commonest itself, and leaves the others to `step`.

use super::Machine;
use crate::code::Stop;
use crate::code::python::bytecode::{Bytecode, Op, Place};
use crate::code::python::heap::MAX_CELLS;
use crate::code::python::interruption::{Interruption, Throws, failure, out_of_memory};
use crate::code::python::numbers::{of_plain_floats, of_small};
use crate::code::python::object::{self, Cursor, Object};
use crate::code::python::value::Value;
use crate::text::text;

/// Beyond its fuel a slice goes on for this long at most, to end where a loop starts over. Its
/// state there is the same each time if the loop gets nowhere.
const OVERDRAFT: i64 = 2000;
/// Of one op, with all that it calls at once.
pub(super) const LONGEST_OP: i64 = 100_000_000;

impl Machine {
    /// Runs until the calls above the floor have returned.
    pub(super) fn proceed(&mut self, is_watched: bool) -> Throws<()> {
        let linked = self.linked.clone();
        loop {
            match self.run_ops(&linked.code, &linked.constants, is_watched) {
                Ok(()) => return Ok(()),
                Err(interruption) => self.handle(interruption)?,
            }
        }
    }

    fn run_ops(&mut self, code: &Bytecode, constants: &[Value], is_watched: bool) -> Throws<()> {
        let floor = self.floor.unwrap_or(0);
        while let Some(frame) = self.frames[floor..].last() {
            let base = frame.base as usize;
            let op = self.run_quick_ops(&code.ops, constants, base, is_watched);
            if self.fuel <= 0 {
                self.end_slice_before(op)?;
            }
            self.step(op, base, code)?;
            if self.heap.wants_collection() {
                self.collect()?;
            }
        }
        Ok(())
    }

    #[cold]
    fn end_slice_before(&mut self, op: Op) -> Throws<()> {
        let ends = match op {
            _ if self.floor.is_some() => return self.spend(0),
            Op::Jump(address) | Op::JumpIf(_, address) if address < self.next => true,
            // A stop just before a statement would have no line of its own to show.
            Op::Statement => false,
            _ => self.fuel < -OVERDRAFT,
        };
        if !ends {
            return Ok(());
        }
        self.next -= 1;
        self.fuel += 1;
        Err(Box::new(Interruption::Stop(Stop::OutOfFuel)))
    }

    /// For work that grows with the data.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Throws<()> {
        self.fuel -= work.min(2 * LONGEST_OP as usize) as i64;
        if self.fuel > -LONGEST_OP {
            return Ok(());
        }
        Err(failure(text!(
            "This one operation takes far too long. Is its data very large, or does a special method such as `__eq__` never end?",
            "Diese eine Operation dauert viel zu lange. Sind ihre Daten sehr groß, oder endet eine spezielle Methode wie `__eq__` nie?"
        )))
    }

    /// While a call is made at once, natives hold values that the stack does not, so nothing is freed.
    #[cold]
    pub(super) fn collect(&mut self) -> Throws<()> {
        let limit = if self.floor.is_some() {
            2 * MAX_CELLS
        } else {
            MAX_CELLS
        };
        if self.floor.is_none() {
            self.fuel -= self.heap.cells() as i64 / 4;
            self.heap.collect(
                self.stack
                    .iter()
                    .chain(&self.globals)
                    .chain([&self.latest_raised.0])
                    .copied(),
            );
        }
        match self.heap.cells() + self.made_names.len() * object::OBJECT_CELLS > limit {
            true => Err(out_of_memory()),
            false => Ok(()),
        }
    }

    /// Returns the first op that it cannot do, as fetched.
    #[inline(always)]
    fn run_quick_ops(
        &mut self,
        ops: &[Op],
        constants: &[Value],
        base: usize,
        is_watched: bool,
    ) -> Op {
        let (mut next, mut fuel) = (self.next as usize, self.fuel);
        let Self {
            stack,
            heap,
            globals,
            ..
        } = self;
        let slow = loop {
            let op = ops[next];
            next += 1;
            fuel -= 1;
            // Each arm gives the value to push, or goes on, or leaves the op to `step`.
            let pushed = match op {
                Op::Statement if !is_watched => continue,
                Op::Constant(number) => constants[number as usize],
                Op::Load(Place::Local(slot)) => stack[base + usize::from(slot)],
                Op::Load(Place::Global(global)) => globals[global as usize],
                Op::Load(Place::Cell(slot)) => match stack[base + usize::from(slot)] {
                    Value::Object(cell) if let Object::Cell(value) = heap.get(cell) => *value,
                    _ => break op,
                },
                Op::Store(Place::Local(slot)) => {
                    stack[base + usize::from(slot)] = stack.pop().unwrap_or_default();
                    continue;
                }
                Op::Store(Place::Global(global)) => {
                    globals[global as usize] = stack.pop().unwrap_or_default();
                    continue;
                }
                Op::Pop => {
                    stack.pop();
                    continue;
                }
                Op::Copy(depth) => stack[stack.len() - 1 - usize::from(depth)],
                Op::Swap(depth) => {
                    let top = stack.len() - 1;
                    stack.swap(top, top - usize::from(depth));
                    continue;
                }
                Op::Jump(address) if fuel > 0 => {
                    next = address as usize;
                    continue;
                }
                Op::JumpIf(truth, address) if fuel > 0 => {
                    let is_true = match stack.last() {
                        Some(Value::True) => true,
                        Some(Value::False | Value::None) => false,
                        Some(Value::Int(number)) => *number != 0,
                        _ => break op,
                    };
                    stack.pop();
                    if is_true == truth {
                        next = address as usize;
                    }
                    continue;
                }
                Op::Binary(operator) | Op::InPlace(operator) => {
                    let [.., left, right] = &mut stack[..] else {
                        break op;
                    };
                    let result = match (*left, *right) {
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
                    let Some(result) = result else { break op };
                    *left = result;
                    stack.pop();
                    continue;
                }
                Op::Compare(comparison) => {
                    let [.., left, right] = &mut stack[..] else {
                        break op;
                    };
                    *left = match (*left, *right) {
                        (Value::Int(left), Value::Int(right)) => {
                            comparison.holds(left, right).into()
                        }
                        (Value::Float(left), Value::Float(right)) => {
                            comparison.holds(left.get(), right.get()).into()
                        }
                        _ => break op,
                    };
                    stack.pop();
                    continue;
                }
                Op::GetItem => {
                    let [.., owner, Value::Int(index)] = &mut stack[..] else {
                        break op;
                    };
                    let Value::Object(object) = *owner else {
                        break op;
                    };
                    let item = match heap.get(object) {
                        Object::List(items) => items.get(*index as usize),
                        Object::Tuple(items) => items.get(*index as usize),
                        _ => None,
                    };
                    let Some(item) = item else { break op };
                    *owner = *item;
                    stack.pop();
                    continue;
                }
                Op::SetItem => {
                    let [.., value, Value::Object(object), Value::Int(index)] = stack[..] else {
                        break op;
                    };
                    let Some(Object::List(items)) = heap.get_mut(object) else {
                        break op;
                    };
                    let Some(item) = items.get_mut(index as usize) else {
                        break op;
                    };
                    *item = value;
                    stack.truncate(stack.len() - 3);
                    continue;
                }
                Op::LoadAttribute(name) => {
                    let [.., owner] = &mut stack[..] else {
                        break op;
                    };
                    let Value::Object(object) = *owner else {
                        break op;
                    };
                    let Object::Instance(instance) = heap.get(object) else {
                        break op;
                    };
                    let Some(value) = object::find(&instance.attributes, name) else {
                        break op;
                    };
                    *owner = value;
                    continue;
                }
                Op::Next(slot, _) => match stack[base + usize::from(slot)] {
                    Value::Object(iterator)
                        if let Some(Object::Iterator(Cursor::Range {
                            next,
                            step,
                            left: left @ 1..,
                        })) = heap.get_mut(iterator) =>
                    {
                        *left -= 1;
                        Value::Int(std::mem::replace(next, next.wrapping_add(*step)))
                    }
                    _ => break op,
                },
                _ => break op,
            };
            if matches!(pushed, Value::Unset) {
                break op;
            }
            stack.push(pushed);
        };
        (self.next, self.fuel) = (next as u32, fuel);
        slow
    }
}
