//! What each op does in full.

use super::helper::Helper;
use super::{Machine, Returns};
use crate::code::Stop;
use crate::code::python::bytecode::{Bytecode, Op};
use crate::code::python::interruption::{Interruption, Throws, error};
use crate::code::python::names::Name;
use crate::code::python::object::{Function, Object};
use crate::code::python::value::Value;
use smallvec::SmallVec;

impl Machine {
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Value {
        self.stack.pop()
    }

    #[inline(always)]
    fn pop_two(&mut self) -> (Value, Value) {
        let top = self.pop();
        (self.pop(), top)
    }

    fn top(&self) -> Value {
        self.stack.last().copied().unwrap_or_default()
    }

    fn pop_many<C: FromIterator<Value>>(&mut self, count: usize) -> C {
        let height = self.stack.len() - count;
        let values = self.stack[height..].iter().copied().collect();
        self.stack.truncate(height);
        values
    }

    /// Replaces the value on top by what a helper makes of it, and then does the op again.
    fn again_after(&mut self, helper: Helper, further: &[Value]) -> Throws<()> {
        self.next -= 1;
        let arguments = [&[self.pop()], further].concat();
        self.begin_call(self.helper(helper), &arguments, Returns::Value)
    }

    /// The same for the truth of an object, which a queue in a loop's head is asked for often.
    fn again_with_truth(&mut self) -> Throws<()> {
        let Some(method) = self.special(self.top(), Name::BOOL) else {
            return self.again_after(Helper::Truth, &[]);
        };
        self.next -= 1;
        let value = self.pop();
        self.begin_call(method, &[value], Returns::Truth)
    }

    #[inline(always)]
    pub(super) fn step(&mut self, op: Op, base: usize, code: &Bytecode) -> Throws<()> {
        let outcome = match op {
            Op::Call(count) => return self.call(count.into(), &[], Returns::Value),
            Op::CallMethod(count) => return self.call_method(count.into()),
            Op::CallNamed(count, names) => {
                return self.call(count.into(), &code.keywords[names as usize], Returns::Value);
            }
            Op::Return => return self.leave(),
            Op::Yield | Op::Relay => return self.pause(),
            Op::Next(slot, exit) => {
                return self.next_of_loop(self.stack[base + usize::from(slot)], exit);
            }
            Op::LoadMethod(name) => return self.load_method(name),
            Op::Jump(address) => {
                self.next = address;
                return Ok(());
            }
            Op::JumpIf(..) | Op::Not if self.has_own_truth(self.top()) => {
                return self.again_with_truth();
            }
            Op::JumpIf(truth, address) => {
                let value = self.pop();
                if self.is_plainly_true(value) == truth {
                    self.next = address;
                }
                return Ok(());
            }
            Op::Not => {
                let value = self.pop();
                Ok((!self.is_plainly_true(value)).into())
            }

            Op::Compare(comparison) => {
                let (left, right) = self.pop_two();
                self.compare(comparison, left, right)
            }
            Op::Binary(operator) | Op::InPlace(operator) => {
                let (left, right) = self.pop_two();
                self.operate(operator, left, right, matches!(op, Op::InPlace(_)))
            }
            Op::Contains => {
                let (item, container) = self.pop_two();
                self.contains(container, item)
            }
            Op::GetItem => {
                let (owner, key) = self.pop_two();
                self.get_item(owner, key)
            }
            Op::SetItem => {
                let ((owner, key), value) = (self.pop_two(), self.pop());
                let outcome = self.set_item(owner, key, value);
                return self.deliver(outcome, Returns::Nothing);
            }
            Op::LoadAttribute(name) => {
                let owner = self.pop();
                self.get_attribute(owner, name)
            }
            Op::StoreAttribute(name) => {
                let (value, owner) = self.pop_two();
                let outcome = self.set_attribute(owner, name, value);
                return self.deliver(outcome, Returns::Nothing);
            }
            Op::BuildTuple(count) => {
                let items = match self.stack[self.stack.len() - count as usize..] {
                    [first, second] => SmallVec::from_buf([first, second]),
                    ref items => SmallVec::from_slice(items),
                };
                self.stack.truncate(self.stack.len() - count as usize);
                Ok(self.add(Object::Tuple(items)))
            }
            Op::Append => {
                let item = self.pop();
                return self.append(self.top(), item);
            }
            Op::Unpack(count) => return self.unpack(count as usize, None),
            _ => return self.rare_step(op, base, code),
        };
        self.deliver(outcome, Returns::Value)
    }

    #[inline(never)]
    fn rare_step(&mut self, op: Op, base: usize, code: &Bytecode) -> Throws<()> {
        let outcome = match op {
            Op::Statement => return Err(Box::new(Interruption::Stop(Stop::Statement))),
            Op::Load(place) => self.load(place, base),
            Op::Store(place) => {
                let value = self.pop();
                return self.store(place, base, value);
            }
            Op::Delete(place) => return self.delete(place, base),
            Op::JumpIfSet(slot, address) => {
                if self.stack[base + usize::from(slot)] != Value::Unset {
                    self.next = address;
                }
                return Ok(());
            }
            Op::DeleteAttribute(name) => {
                let owner = self.pop();
                let outcome = self.delete_attribute(owner, name);
                return self.deliver(outcome, Returns::Nothing);
            }
            Op::DeleteItem => {
                let (owner, key) = self.pop_two();
                let outcome = self.delete_item(owner, key);
                return self.deliver(outcome, Returns::Nothing);
            }
            Op::Unary(operator) => {
                let operand = self.pop();
                self.unary(operator, operand)
            }
            Op::Iterate => {
                let iterable = self.pop();
                self.iterate(iterable)
            }
            Op::BuildList(count) => {
                let items = self.pop_many(count as usize);
                Ok(self.new_list(items))
            }
            Op::BuildSet => Ok(self.add(Object::Set(Box::default()))),
            Op::BuildDict => Ok(self.add(Object::Dict(Box::default()))),
            Op::BuildSlice => {
                let ((stop, step), start) = (self.pop_two(), self.pop());
                Ok(self.add(Object::Slice([start, stop, step])))
            }
            Op::BuildString(1) => return Ok(()),
            Op::BuildString(count) => {
                let parts: Vec<Value> = self.pop_many(count as usize);
                self.joined("", &parts)
            }
            Op::Extend if self.is_lazy(self.top()) => return self.again_after(Helper::Drain, &[]),
            Op::Extend => {
                let iterable = self.pop();
                return self.extend(self.top(), iterable);
            }
            Op::AddToSet => {
                let item = self.pop();
                return self.insert(self.top(), item, Value::None);
            }
            Op::Insert => {
                let (key, value) = self.pop_two();
                return self.insert(self.top(), key, value);
            }
            Op::UnpackAround(before, after) => {
                return self.unpack(before.into(), Some(after as usize));
            }
            Op::Format => {
                let (value, specification) = self.pop_two();
                match self.instance(value) {
                    Some(_) => {
                        return self.begin_call(
                            self.helper(Helper::Format),
                            &[value, specification],
                            Returns::Value,
                        );
                    }
                    None => self.plain_format(value, specification),
                }
            }
            Op::CallSpread => return self.call_spread(),
            Op::MakeFunction(number) => Ok(self.make_function(number, base, code)),
            Op::Namespace => self.namespace(base),
            Op::Raise => return Err(Box::new(Interruption::Raise(self.pop()))),
            Op::Import(module) => return self.import(module),
            _ => unreachable!("{op:?} is always quick"),
        };
        self.deliver(outcome, Returns::Value)
    }

    fn make_function(&mut self, number: u32, base: usize, code: &Bytecode) -> Value {
        let function = &code.functions[number as usize];
        let mut defaults_and_cells: SmallVec<_> =
            self.pop_many(function.parameters.with_default.len());
        defaults_and_cells.extend(
            function
                .captures
                .iter()
                .map(|(there, _)| self.stack[base + usize::from(*there)]),
        );
        self.add(Object::Function(Box::new(Function {
            code: number,
            defaults_and_cells,
            attributes: Vec::new(),
        })))
    }

    /// The first target's value ends on top. `after` counts the targets after a starred one.
    fn unpack(&mut self, before: usize, after: Option<usize>) -> Throws<()> {
        let packed = self.top();
        if let Value::Object(object) = packed
            && let Object::Tuple(items) = self.heap.get(object)
            && (items.len(), after) == (before, None)
        {
            self.stack.pop();
            self.stack.extend(items.iter().rev());
            return Ok(());
        }
        if self.is_lazy(packed) {
            return self.again_after(
                Helper::Drain,
                after.is_none().then_some((before + 1).into()).as_slice(),
            );
        }
        if !self.is_iterable(packed) {
            return error!(
                TypeError,
                "cannot unpack non-iterable {} object",
                self.class_name(packed)
            );
        }
        let mut items = self.items(packed)?;
        let (count, least) = (items.len(), before + after.unwrap_or(0));
        match after {
            None if count > least => {
                return error!(ValueError, "too many values to unpack (expected {least})");
            }
            None if count < least => {
                return error!(
                    ValueError,
                    "not enough values to unpack (expected {least}, got {count})"
                );
            }
            None => {}
            Some(_) if count < least => {
                return error!(
                    ValueError,
                    "not enough values to unpack (expected at least {least}, got {count})"
                );
            }
            Some(after) => {
                let starred = items.drain(before..count - after).collect();
                items.insert(before, self.new_list(starred));
            }
        }
        self.stack.pop();
        self.stack.extend(items.iter().rev());
        Ok(())
    }
}
