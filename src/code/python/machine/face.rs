//! The machine as worlds and the debugger see it.

use super::{End, Machine, Returns};
use crate::code::python::dialect::snake_case;
use crate::code::python::interruption::{Interruption, Throws};
use crate::code::python::value::Value;
use crate::code::{self, Call, Datum, Fault, RunningCall, Stop};
use crate::digest::Digest;
use crate::text::{Text, text};
use std::hash::Hash;
use std::sync::Arc;

/// The library calls the function of a turn, and that call is never stepped over.
pub(super) const TURN_DEPTH: usize = 2;

impl Machine {
    /// Runs the modules that every program has, freezes their objects, and stands at the start.
    pub fn prepare(mut self, ready_made: impl Iterator<Item = u32>) -> Result<Self, Text> {
        self.floor = Some(0);
        for module in ready_made {
            if let Err(interruption) = self.import(module).and_then(|()| self.proceed(false)) {
                return Err(match *interruption {
                    Interruption::Stop(Stop::Failed(words)) => words,
                    _ => Text::same(self.repr(self.latest_raised.0).unwrap_or_default()),
                });
            }
        }
        self.floor = None;
        self.heap.freeze();
        self.import(self.linked.code.main)
            .map_err(|_| Text::default())?;
        Ok(self)
    }

    fn stop_for(&mut self, outcome: Throws<()>) -> Stop {
        let end = match outcome.map_err(|interruption| *interruption) {
            Err(Interruption::Stop(Stop::Failed(words))) => End::Failed(words),
            Err(Interruption::Stop(Stop::Finished)) | Ok(()) => End::Finished,
            Err(Interruption::Stop(stop)) => return stop,
            Err(_) => unreachable!("an exception is caught, or ends the program"),
        };
        self.end = Some(end);
        self.last_words()
    }

    fn last_words(&mut self) -> Stop {
        match &self.end {
            _ if !self.unprinted.is_empty() => Stop::Asks(
                Call::Print,
                vec![Datum::Text(std::mem::take(&mut self.unprinted))],
            ),
            Some(End::Failed(words)) => Stop::Failed(words.clone()),
            _ => Stop::Finished,
        }
    }
}

/// A program is a machine at its start.
impl code::Program for Machine {
    fn start(self: Arc<Self>) -> Box<dyn code::Machine> {
        Box::new(Self::clone(&self))
    }

    fn warnings(&self) -> &[Fault] {
        &self.linked.code.warnings
    }

    fn uses(&self, command: &str) -> bool {
        let (code, method) = (
            &self.linked.code,
            command.rsplit('.').next().unwrap_or_default(),
        );
        [method, &snake_case(method)]
            .iter()
            .filter_map(|spelling| code.name(spelling))
            .any(|name| code.mentioned.contains(&name))
    }
}

impl code::Machine for Machine {
    fn program(&self) -> &dyn code::Program {
        self
    }

    fn run(&mut self, fuel: &mut i64, is_watched: bool) -> Stop {
        if self.end.is_some() {
            return self.last_words();
        }
        self.fuel = *fuel;
        let outcome = self.proceed(is_watched);
        *fuel = self.fuel;
        self.stop_for(outcome)
    }

    fn answer(&mut self, answer: Datum) {
        let value = match answer {
            Datum::Nothing => Value::None,
            Datum::Flag(flag) => flag.into(),
            Datum::Int(_) | Datum::Long(_) => Value::Int(answer.long()),
            Datum::Real(real) => real.into(),
            Datum::Text(text) => self.short_text(&text),
        };
        self.stack.push(value);
    }

    fn throw_in(&mut self, words: &Text) -> bool {
        self.object_to(words)
    }

    fn begin_turn(&mut self) {
        let Some([turn, driver]) = self.linked.turn else {
            return;
        };
        for frame in std::mem::take(&mut self.frames) {
            if matches!(frame.returns, Returns::ToLoop(_) | Returns::ToSender) {
                self.finish_generator(self.stack[frame.base as usize - 1]);
            }
        }
        self.stack.truncate(0);
        (self.next, self.end, self.failed_at, self.latest_raised) =
            (0, None, None, (Value::Unset, 0));
        // Thousands of machines cannot each wait for their first collection.
        if self.heap.is_half_garbage() {
            self.heap.collect(self.globals.iter().copied());
        }
        let (function, driver) = (self.globals[turn as usize], self.globals[driver as usize]);
        if function == Value::Unset
            || self
                .begin_call(driver, &[function], Returns::Nothing)
                .is_err()
        {
            let name = self.linked.api.turn.unwrap_or_default();
            self.end = Some(End::Failed(text!(
                "The program has not come to define `{name}`.",
                "Das Programm kam nicht dazu, `{name}` zu definieren."
            )));
        }
    }

    fn line(&self) -> u32 {
        self.failed_at.unwrap_or_else(|| self.running_line())
    }

    fn depth(&self) -> usize {
        self.frames.len()
    }

    fn depth_after_step(&self) -> usize {
        self.frames.len().max(if self.linked.turn.is_some() {
            TURN_DEPTH
        } else {
            1
        })
    }

    fn fields(&self) -> Vec<(String, String)> {
        self.own_globals()
    }

    fn calls(&self, most: usize) -> Vec<RunningCall> {
        self.own_calls().take(most).collect()
    }

    fn digest(&self, most: usize) -> Option<u64> {
        let mut digest = Digest::default();
        let left = most.checked_sub(self.frames.len())?;
        (self.next, &self.frames).hash(&mut digest);
        self.digest_of(&[&self.stack, self.changing_globals()], left, digest)
    }

    fn digest_of_fields(&self, most: usize) -> Option<u64> {
        self.digest_of(&[self.changing_globals()], most, Digest::default())
    }

    fn bytes(&self) -> usize {
        (self.stack.len() + self.globals.len() + self.frames.len() + self.heap.cells())
            * size_of::<Value>()
    }

    fn copy(&self) -> Box<dyn code::Machine> {
        Box::new(self.clone())
    }
}
