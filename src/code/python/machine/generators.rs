//! A generator's part of the stack moves into it when it yields, and back when it goes on.

use super::{Machine, Returns};
use crate::code::python::bytecode::{Address, Op};
use crate::code::python::interruption::{Exception, Interruption, Throws, error};
use crate::code::python::object::{Object, Progress};
use crate::code::python::value::{Ref, Value};

impl Machine {
    #[inline]
    pub(super) fn next_of_loop(&mut self, iterator: Value, exit: Address) -> Throws<()> {
        if let Value::Object(generator) = iterator
            && let Object::Generator(_) = self.heap.get(generator)
        {
            return self.resume(generator, Value::None, None, Returns::ToLoop(exit));
        }
        match self.advance(iterator)? {
            Some(value) => self.stack.push(value),
            None => self.next = exit,
        }
        Ok(())
    }

    pub(super) fn resume(
        &mut self,
        object: Ref,
        sent: Value,
        thrown: Option<Value>,
        returns: Returns,
    ) -> Throws<()> {
        let Some(Object::Generator(generator)) = self.heap.get_mut(object) else {
            return error!(TypeError, "this is not a generator");
        };
        let (code, next, progress) = (generator.code, generator.next, generator.progress);
        match (progress, thrown) {
            (Progress::Running, _) => return error!(ValueError, "generator already executing"),
            (Progress::Fresh | Progress::Done, Some(thrown)) => {
                self.finish_generator(Value::Object(object));
                return Err(Box::new(Interruption::Raise(thrown)));
            }
            (Progress::Done, None) => return self.exhausted(Value::None, returns),
            (Progress::Fresh, None) if sent != Value::None => {
                return error!(
                    TypeError,
                    "can't send non-None value to a just-started generator"
                );
            }
            _ => generator.progress = Progress::Running,
        }
        self.stack.push(Value::Object(object));
        let base = self.stack.len();
        self.fuel -= generator.saved.len() as i64 / 8;
        self.stack.extend(generator.saved.drain(..));
        self.enter(code, base, next, returns)?;
        match (progress, thrown) {
            (Progress::Fresh, _) => {}
            _ if matches!(self.linked.code.ops[next as usize - 1], Op::Relay) => {
                self.stack.extend([sent, thrown.unwrap_or(Value::None)])
            }
            (_, Some(thrown)) => return Err(Box::new(Interruption::Raise(thrown))),
            (_, None) => self.stack.push(sent),
        }
        Ok(())
    }

    /// Yields the value on top.
    pub(super) fn pause(&mut self) -> Throws<()> {
        let value = self.pop();
        let Some(frame) = self.frames.pop() else {
            return Ok(());
        };
        let base = frame.base as usize;
        if let Value::Object(object) = self.stack[base - 1]
            && let Some(Object::Generator(generator)) = self.heap.get_mut(object)
        {
            generator.saved.extend_from_slice(&self.stack[base..]);
            (generator.next, generator.progress) = (self.next, Progress::Paused);
        }
        self.stack.truncate(base);
        self.stack[base - 1] = value;
        self.next = frame.return_to;
        Ok(())
    }

    pub(super) fn finish_generator(&mut self, generator: Value) {
        if let Ok(Object::Generator(generator)) = self.object_mut(generator) {
            (generator.progress, generator.saved) = (Progress::Done, Vec::new());
        }
    }

    /// A generator has no more to give.
    pub(super) fn exhausted(&mut self, returned: Value, returns: Returns) -> Throws<()> {
        if let Returns::ToLoop(exit) = returns {
            self.next = exit;
            return Ok(());
        }
        Err(self.raised(Exception::StopIteration, returned.given().as_slice()))
    }
}
