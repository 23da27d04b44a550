//! From a throw to its handler.

use super::heap::string_cells;
use super::{Handler, Initialisation, Machine, Stop, out_of_memory};
use crate::code::java::bytecode::{ClassId, Variable};
use crate::code::java::thrown::{Exception, Thrown, explain};
use crate::code::java::value::Value;
use crate::text::{Text, text};

/// The first fields of a `Throwable`: its message, the address from which it was first thrown, and
/// its cause.
const MESSAGE: usize = 0;
const ORIGIN: usize = 1;
const CAUSE: usize = 2;

impl Machine {
    /// Instead of an answer, the world throws a `RuntimeException`. False if the program would do
    /// nothing about it.
    pub(super) fn object(&mut self, words: &Text) -> bool {
        if !self.handlers.iter().any(|handler| handler.heeds_the_world) {
            return false;
        }
        let thrown = Exception::RuntimeException.with(&words.en);
        self.objection = Some(words.clone());
        self.throw_new(&thrown).is_ok()
    }

    pub(super) fn throw_new(&mut self, thrown: &Thrown) -> Result<(), Stop> {
        match (thrown.class, &thrown.message) {
            (Exception::OutOfMemoryError, _) => Err(out_of_memory()),
            (Exception::InternalError, Some(what)) => Err(Stop::Failed(text!(
                "`{what}` is not supported.",
                "`{what}` wird nicht unterstützt."
            ))),
            _ => {
                let exception = self.make(thrown);
                self.throw(exception)
            }
        }
    }

    /// The exception is on the stack. The class cannot be used from now on.
    pub(super) fn fail_initialiser(&mut self, class: ClassId) -> Result<(), Stop> {
        self.initialisation[class as usize] = Initialisation::Failed;
        let cause = self.pop();
        let error = self.program.exceptions[Exception::Error as usize];
        if self
            .class_of(&cause)
            .is_ok_and(|class| self.program.is_a(class, error))
        {
            return self.throw(cause);
        }
        let wrapper = self.make(&Exception::ExceptionInInitializerError.bare());
        let origin = self.heap.get(&cause).map(|fields| fields[ORIGIN].clone());
        if let (Ok(fields), Ok(origin)) = (self.heap.get_mut(&wrapper), origin) {
            fields[ORIGIN] = origin;
            fields[CAUSE] = cause;
        }
        self.throw(wrapper)
    }

    fn make(&mut self, thrown: &Thrown) -> Value {
        let class = self.program.exceptions[thrown.class as usize];
        let mut fields: Vec<Value> = self
            .program
            .class(class)
            .fields
            .iter()
            .map(Variable::zero)
            .collect();
        if let Some(message) = &thrown.message {
            self.heap.charge(string_cells(message.len()));
            fields[MESSAGE] = message.as_str().into();
        }
        self.heap.add(class, fields)
    }

    pub(super) fn throw(&mut self, exception: Value) -> Result<(), Stop> {
        let here = self.address();
        let origin = self
            .heap
            .get_mut(&exception)
            .ok()
            .and_then(|fields| fields.get_mut(ORIGIN));
        let origin = origin.map_or(here, |origin| {
            if origin.int() == 0 {
                *origin = Value::Int(here as i32);
            }
            origin.int() as u32
        });
        let Some(Handler {
            address,
            frames,
            stack,
            ..
        }) = self.handlers.pop()
        else {
            self.next = origin.min(self.program.ops.len() as u32 - 1);
            return Err(Stop::Failed(self.words_for(&exception)));
        };
        self.frames.truncate(frames as usize);
        self.stack.truncate(stack as usize);
        self.stack.push(exception);
        self.next = address;
        self.reserve(0, &mut 0).map_err(|_| out_of_memory())
    }

    fn words_for(&self, exception: &Value) -> Text {
        let wrapper = self.program.exceptions[Exception::ExceptionInInitializerError as usize];
        let exception = match (self.heap.class(exception), self.heap.get(exception)) {
            (Ok(class), Ok(fields)) if class == wrapper && fields[CAUSE] != Value::Null => {
                &fields[CAUSE]
            }
            _ => exception,
        };
        let message = self
            .heap
            .get(exception)
            .ok()
            .and_then(|fields| fields.get(MESSAGE)?.text().ok());
        if let Some(objection) = self
            .objection
            .as_ref()
            .filter(|words| Some(&words.en) == message.as_ref())
        {
            return objection.clone();
        }
        let class = self
            .heap
            .class(exception)
            .map_or("", |class| &self.program.class(class).simple_name);
        explain(class, message.as_deref())
    }
}
