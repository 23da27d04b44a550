//! Takes an exception to its handler, or ends the program with it.

use super::{Machine, Returns};
use crate::code::Stop;
use crate::code::python::bytecode::{Address, Guard};
use crate::code::python::causes::explain;
use crate::code::python::interruption::{Exception, Interruption, Throws, failure};
use crate::code::python::names::Name;
use crate::code::python::object::Object;
use crate::code::python::value::{Ref, Value};
use crate::text::Text;

impl Machine {
    fn exception_class(&self, class: Exception) -> Ref {
        match self.globals[self.linked.exceptions[class as usize] as usize] {
            Value::Object(class) => class,
            _ => 0,
        }
    }

    fn is_a(&self, exception: Value, class: Exception) -> bool {
        self.extends(self.class_of(exception), self.exception_class(class))
    }

    fn new_exception(&mut self, class: Exception, arguments: &[Value]) -> Value {
        let (exception, arguments) = (
            self.new_instance(self.exception_class(class), Value::Unset),
            self.new_tuple(arguments),
        );
        if let Ok(Object::Instance(instance)) = self.object_mut(exception) {
            instance.attributes.push((Name::ARGS, arguments));
        }
        exception
    }

    #[cold]
    pub fn raised(&mut self, class: Exception, arguments: &[Value]) -> Box<Interruption> {
        Box::new(Interruption::Raise(self.new_exception(class, arguments)))
    }

    fn with_message(&mut self, class: Exception, message: &str) -> Value {
        let message = self.short_text(message);
        self.new_exception(class, &[message])
    }

    pub fn latest_exception(&self) -> Value {
        self.latest_raised.0.or(Value::None)
    }

    /// The address after the latest op of each call, innermost first.
    pub(super) fn addresses(&self) -> impl Iterator<Item = Address> {
        let callers = self.frames.iter().rev().map(|frame| frame.return_to);
        [self.next]
            .into_iter()
            .chain(callers)
            .take(self.frames.len())
    }

    fn guard_before(&self, address: Address) -> Option<Guard> {
        self.linked.code.guards[address.checked_sub(1)? as usize]
    }

    /// An `Err` ends the run, or the call that is made at once.
    pub(super) fn handle(&mut self, interruption: Box<Interruption>) -> Throws<()> {
        self.fuel -= if matches!(*interruption, Interruption::Stop(_)) {
            0
        } else {
            20
        };
        let exception = match *interruption {
            Interruption::Error(class, message) => self.with_message(class, &message),
            Interruption::Raise(exception) => exception,
            Interruption::Stop(_) => return Err(interruption),
            _ => unreachable!("an op follows up its own calls"),
        };
        self.throw(exception)
    }

    fn throw(&mut self, mut exception: Value) -> Throws<()> {
        if self.latest_raised.0 != exception {
            self.latest_raised = (exception, self.running_line());
        }
        // An error that nothing catches leaves the calls as they are, for the debugger to show.
        if self.floor.is_none()
            && !self
                .addresses()
                .any(|address| self.guard_before(address).is_some())
        {
            return Err(self.uncaught(exception));
        }
        while let Some(&frame) = self.frames[self.floor.unwrap_or(0)..].last() {
            let base = frame.base as usize;
            if let Some(guard) = self.guard_before(self.next) {
                self.stack.truncate(
                    base + self.linked.code.functions[frame.code as usize]
                        .variables
                        .len(),
                );
                self.stack.push(exception);
                self.next = guard.handler;
                return Ok(());
            }
            self.frames.pop();
            self.next = frame.return_to;
            if matches!(frame.returns, Returns::ToLoop(_) | Returns::ToSender) {
                self.finish_generator(self.stack[base - 1]);
                if self.is_a(exception, Exception::StopIteration) {
                    exception = self
                        .with_message(Exception::RuntimeError, "generator raised StopIteration");
                    self.latest_raised.0 = exception;
                }
            }
        }
        Err(Box::new(Interruption::Raise(exception)))
    }

    fn uncaught(&mut self, exception: Value) -> Box<Interruption> {
        if self.is_a(exception, Exception::SystemExit) {
            self.frames.clear();
            return Box::new(Interruption::Stop(Stop::Finished));
        }
        self.failed_at = Some(self.latest_raised.1);
        // Its own `__str__` needs room for a call.
        self.frames.truncate(1000);
        let message = self.str(exception).unwrap_or_default();
        if let Some(objection) = self.objection.as_ref().filter(|words| words.en == message) {
            return failure(objection.clone());
        }
        let names = self
            .linked
            .code
            .names
            .iter()
            .map(|name| &**name)
            .filter(|name| !name.starts_with('_'));
        failure(explain(self.class_name(exception), &message, names))
    }

    /// Raises what the world objects to, if the program has a handler for that.
    pub(super) fn object_to(&mut self, words: &Text) -> bool {
        if !self.addresses().any(|address| {
            self.guard_before(address)
                .is_some_and(|guard| guard.heeds_the_world)
        }) {
            return false;
        }
        self.objection = Some(words.clone());
        let exception = self.with_message(Exception::RuntimeError, &words.en);
        self.throw(exception).is_ok()
    }
}
