//! From a throw to its handler.

use super::heap::string_cells;
use super::{Handler, Machine, Stop, out_of_memory};
use crate::code::java::program::Variable;
use crate::code::java::thrown::{Exception, Thrown, explain};
use crate::code::java::value::Value;
use crate::text::Text;

/// The first fields of a `Throwable`: its message, and the address from which it was first thrown.
const MESSAGE: usize = 0;
const ORIGIN: usize = 1;

impl Machine {
    /// Whether the program would do anything about an objection.
    pub fn heeds_objections(&self) -> bool {
        self.handlers.iter().any(|handler| handler.heeds_the_world)
    }

    /// Instead of an answer, the world throws a `RuntimeException`. The error is one that is not caught.
    pub fn object(&mut self, words: Text) -> Result<(), Text> {
        let thrown = Exception::RuntimeException.with(&words.en);
        self.objection = Some(words.clone());
        self.throw_new(&thrown).map_err(|_| words)
    }

    pub(super) fn throw_new(&mut self, thrown: &Thrown) -> Result<(), Stop> {
        if thrown.class == Exception::OutOfMemoryError {
            return Err(out_of_memory());
        }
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
        let exception = self.heap.add(class, fields);
        self.throw(exception)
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
