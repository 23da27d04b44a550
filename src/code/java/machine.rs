//! Runs a program in slices. All its state is plain data, so a copy can be set aside at any moment.

use super::code::{Op, Program, Thrown, Value, Wording};
use super::heap::{Heap, MAX_CELLS, OBJECT_CELLS, string_cells};
use super::natives::{Body, Call};
use super::types::{EXCEPTIONS, is_a};
use crate::text::{Text, text};
use std::sync::Arc;

const DEEPEST_CALL: usize = 30_000;
const MAX_STACK_VALUES: usize = 2_000_000;
pub(super) const LONGEST_STRING: usize = 2_000_000;

#[derive(Clone, Copy, Hash)]
pub(super) struct Frame {
    pub function: u32,
    /// Where its variables begin on the stack.
    pub base: u32,
    pub return_to: u32,
}

#[derive(Clone, Copy, Hash)]
pub(super) struct Handler {
    address: u32,
    frames: u32,
    stack: u32,
}

#[derive(Debug)]
pub enum Stop {
    /// The program waits for [`Machine::answer`].
    Asks(Call, Vec<Value>),
    /// A statement is about to run. Only a watched run stops for that.
    Statement,
    OutOfFuel,
    Finished,
    Failed(Text),
}

#[derive(Clone)]
pub struct Machine {
    pub(super) program: Arc<Program>,
    pub(super) next: u32,
    pub(super) stack: Vec<Value>,
    pub(super) frames: Vec<Frame>,
    pub(super) handlers: Vec<Handler>,
    pub(super) globals: Vec<Value>,
    pub(super) heap: Heap,
}

enum Interruption {
    Stop(Stop),
    Throw(Box<Thrown>),
}

impl From<Box<Thrown>> for Interruption {
    fn from(thrown: Box<Thrown>) -> Self {
        Self::Throw(thrown)
    }
}

fn out_of_memory() -> Interruption {
    let words = text!(
        "The program needs too much memory. Is an array or a text far too large?",
        "Das Programm braucht zu viel Speicher. Ist ein Array oder ein Text viel zu groß?"
    );
    Interruption::Stop(Stop::Failed(words))
}

fn position(index: &Value, length: usize) -> Result<usize, Box<Thrown>> {
    let index = index.int();
    let outside = || {
        Thrown::new(
            "ArrayIndexOutOfBoundsException",
            format!("Index {index} out of bounds for length {length}"),
        )
    };
    usize::try_from(index)
        .ok()
        .filter(|index| *index < length)
        .ok_or_else(outside)
}

impl Machine {
    pub fn new(program: Arc<Program>) -> Self {
        let first = &program.functions[0];
        let globals = program
            .globals
            .iter()
            .map(|global| global.of.zero())
            .collect();
        let next = first.start;
        let stack = vec![Value::Null; first.slots as usize];
        let frames = vec![Frame {
            function: 0,
            base: 0,
            return_to: 0,
        }];
        Self {
            program,
            next,
            stack,
            frames,
            handlers: Vec::new(),
            globals,
            heap: Heap::default(),
        }
    }

    /// The result of what the program has asked for; null where there is none.
    pub fn answer(&mut self, value: Value) {
        self.stack.push(value);
    }

    pub fn bytes(&self) -> usize {
        (self.stack.len() + self.globals.len() + self.frames.len() + self.heap.cells())
            * size_of::<Value>()
    }

    /// Each op burns one of `fuel`, and more where it handles much data.
    pub fn run(&mut self, fuel: &mut i64, watched: bool) -> Stop {
        let program = self.program.clone();
        // A stop just before a statement would have no line of its own to show.
        while *fuel > 0 || program.ops[self.next as usize] == Op::Statement {
            let Some(frame) = self.frames.last() else {
                return Stop::Finished;
            };
            let op = program.ops[self.next as usize];
            let base = frame.base as usize;
            self.next += 1;
            *fuel -= 1;
            match self.execute(op, base, &program, fuel, watched) {
                Ok(()) => {}
                Err(Interruption::Stop(stop)) => return stop,
                Err(Interruption::Throw(thrown)) => {
                    let class = EXCEPTIONS
                        .iter()
                        .position(|(name, _)| *name == thrown.class)
                        .unwrap_or(0);
                    let exception = self.exception(
                        class,
                        thrown.message.as_deref().map_or(Value::Null, Value::from),
                    );
                    *fuel -= 50;
                    if let Err(Interruption::Stop(stop)) = self.throw(exception) {
                        return stop;
                    }
                }
            }
        }
        Stop::OutOfFuel
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or_default()
    }

    fn at(&mut self, depth: u8) -> &mut Value {
        let index = self.stack.len() - 1 - usize::from(depth);
        &mut self.stack[index]
    }

    /// Makes room for `cells` more, or ends the run. All that is alive has to be on the stack.
    fn reserve(&mut self, cells: usize, fuel: &mut i64) -> Result<(), Interruption> {
        if cells <= MAX_CELLS && self.heap.wants_collection(cells) {
            *fuel -= self.heap.cells() as i64 / 4;
            self.heap.collect(self.stack.iter().chain(&self.globals));
            if self.heap.cells() + cells > MAX_CELLS {
                return Err(out_of_memory());
            }
        }
        *fuel -= cells.min(MAX_CELLS) as i64;
        if cells > MAX_CELLS {
            Err(out_of_memory())
        } else {
            Ok(())
        }
    }

    /// Accounts for a string that has just been put on the stack.
    fn note_string(&mut self, depth: u8, fuel: &mut i64) -> Result<(), Interruption> {
        let Value::String(text) = self.at(depth) else {
            return Ok(());
        };
        let length = text.len();
        self.reserve(string_cells(length), fuel)?;
        self.heap.charge(string_cells(length));
        *fuel -= 10;
        if length > LONGEST_STRING {
            Err(out_of_memory())
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn execute(
        &mut self,
        op: Op,
        base: usize,
        program: &Program,
        fuel: &mut i64,
        watched: bool,
    ) -> Result<(), Interruption> {
        match op {
            Op::Statement if watched => return Err(Interruption::Stop(Stop::Statement)),
            Op::Nothing | Op::Statement => {}
            Op::Constant(index) => self.stack.push(program.constants[index as usize].clone()),
            Op::Pop => _ = self.pop(),
            Op::DropUnder => _ = self.stack.swap_remove(self.stack.len() - 2),
            Op::Copy(count) => self
                .stack
                .extend_from_within(self.stack.len() - usize::from(count)..),
            Op::Tuck(depth) => {
                let top = self.at(0).clone();
                self.stack
                    .insert(self.stack.len() - 1 - usize::from(depth), top);
            }
            Op::Load(slot) => self.stack.push(self.stack[base + slot as usize].clone()),
            Op::Store(slot) => self.stack[base + slot as usize] = self.at(0).clone(),
            Op::LoadGlobal(slot) => self.stack.push(self.globals[slot as usize].clone()),
            Op::StoreGlobal(slot) => self.globals[slot as usize] = self.at(0).clone(),
            Op::LoadField(slot) => {
                let object = self.pop();
                self.stack
                    .push(self.heap.get(&object)?[slot as usize].clone());
            }
            Op::StoreField(slot) => {
                let value = self.pop();
                let object = self.pop();
                self.heap.get_mut(&object)?[slot as usize] = value.clone();
                self.stack.push(value);
            }
            Op::LoadElement => {
                let index = self.pop();
                let array = self.pop();
                let elements = self.heap.get(&array)?;
                self.stack
                    .push(elements[position(&index, elements.len())?].clone());
            }
            Op::StoreElement => {
                let value = self.pop();
                let index = self.pop();
                let array = self.pop();
                let elements = self.heap.get_mut(&array)?;
                elements[position(&index, elements.len())?] = value.clone();
                self.stack.push(value);
            }
            Op::Length => {
                let array = self.pop();
                self.stack
                    .push(Value::Int(self.heap.get(&array)?.len() as i32));
            }
            Op::Convert(to, depth) => *self.at(depth) = self.at(depth).converted(to),
            Op::Binary(operator) => {
                let right = self.pop();
                *self.at(0) = operator.apply(self.at(0), &right)?;
            }
            Op::Negate => *self.at(0) = self.at(0).negated(),
            Op::Jump(address) => self.next = address,
            Op::JumpIf(truth, address) => {
                if self.pop().is_true() == truth {
                    self.next = address;
                }
            }
            Op::Call(index) => {
                let function = &program.functions[index as usize];
                if self.frames.len() >= DEEPEST_CALL || self.stack.len() > MAX_STACK_VALUES {
                    return Err(Interruption::Throw(Box::new(Thrown {
                        class: "StackOverflowError",
                        message: None,
                    })));
                }
                let base = self.stack.len() as u32 - function.arguments;
                self.frames.push(Frame {
                    function: index,
                    base,
                    return_to: self.next,
                });
                self.stack
                    .resize((base + function.slots) as usize, Value::Null);
                self.next = function.start;
                *fuel -= i64::from(function.slots / 4);
            }
            Op::Return => {
                let result = self.pop();
                self.stack.truncate(base);
                self.stack.push(result);
                self.next = self.frames.pop().map_or(0, |frame| frame.return_to);
            }
            Op::Try(address) => self.handlers.push(Handler {
                address,
                frames: self.frames.len() as u32,
                stack: self.stack.len() as u32,
            }),
            Op::EndTry => _ = self.handlers.pop(),
            rare => return self.execute_rare(rare, fuel),
        }
        Ok(())
    }

    #[inline(never)]
    fn execute_rare(&mut self, op: Op, fuel: &mut i64) -> Result<(), Interruption> {
        match op {
            Op::Stringify(wording, depth) if !matches!(self.at(depth), Value::String(_)) => {
                *self.at(depth) = self.at(depth).stringified(wording);
                self.note_string(depth, fuel)?;
            }
            Op::Concatenate => {
                let right = self.pop().stringified(Wording::Plain);
                let left = self.pop().stringified(Wording::Plain);
                self.stack.push(Value::String(Arc::new(
                    [left.units()?, right.units()?].concat(),
                )));
                self.note_string(0, fuel)?;
            }
            Op::Native(index, count) => {
                let native = self.program.dialect.native(index);
                let arguments = self.stack.split_off(self.stack.len() - usize::from(count));
                *fuel -= 10
                    + arguments
                        .iter()
                        .map(|argument| argument.units().map_or(0, <[u16]>::len) as i64)
                        .sum::<i64>()
                        * native.cost();
                match native.body {
                    Body::Ask(call) => return Err(Interruption::Stop(Stop::Asks(call, arguments))),
                    Body::Pure(function) => self.stack.push(function(&arguments)?),
                }
                self.note_string(0, fuel)?;
            }
            Op::NewArray(dimensions) => {
                let first = self.stack.len() - 1 - usize::from(dimensions);
                let lengths = self.stack[first..self.stack.len() - 1]
                    .iter()
                    .map(Value::int);
                let lengths: Vec<usize> = lengths
                    .map(|length| {
                        usize::try_from(length)
                            .map_err(|_| Thrown::new("NegativeArraySizeException", length))
                    })
                    .collect::<Result<_, _>>()?;
                self.reserve(
                    lengths.iter().rev().fold(0, |inner: usize, length| {
                        length
                            .saturating_mul(inner.saturating_add(1))
                            .saturating_add(OBJECT_CELLS)
                    }),
                    fuel,
                )?;
                let fill = self.pop();
                self.stack.truncate(first);
                let array = self.nested_array(&lengths, &fill);
                self.stack.push(array);
            }
            Op::Gather(count) => {
                self.reserve(count as usize + OBJECT_CELLS, fuel)?;
                let values = self.stack.split_off(self.stack.len() - count as usize);
                self.stack.push(self.heap.add(values));
            }
            Op::NewException(class) => {
                /// A message up to this length is paid for with the exception.
                const SHORT: usize = 1000;
                let copied = self
                    .at(0)
                    .units()
                    .map_or(0, <[u16]>::len)
                    .saturating_sub(SHORT);
                self.reserve(2 * OBJECT_CELLS + copied, fuel)?;
                let message = self.pop();
                let exception = self.exception(class.into(), message);
                self.stack.push(exception);
            }
            Op::IsA(ancestor) => {
                let exception = self.pop();
                let class = self
                    .heap
                    .get(&exception)
                    .map(|parts| EXCEPTIONS[parts[0].int() as usize].0);
                self.stack.push(
                    class
                        .is_ok_and(|class| is_a(class, EXCEPTIONS[usize::from(ancestor)].0))
                        .into(),
                );
            }
            Op::Throw => {
                self.reserve(0, fuel)?;
                let exception = self.pop();
                self.heap.get(&exception)?;
                self.throw(exception)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn nested_array(&mut self, lengths: &[usize], fill: &Value) -> Value {
        let Some((&length, inner)) = lengths.split_first() else {
            return fill.clone();
        };
        let elements = (0..length)
            .map(|_| self.nested_array(inner, fill))
            .collect();
        self.heap.add(elements)
    }

    /// An exception is an object of its class, its message, what `toString` gives, and the address
    /// it came from.
    fn exception(&mut self, class: usize, message: Value) -> Value {
        let name = format!("java.lang.{}", EXCEPTIONS[class].0);
        let words = if message == Value::Null {
            name
        } else {
            format!("{name}: {message}")
        };
        self.heap.charge(2 * string_cells(words.len()));
        self.heap.add(vec![
            Value::Int(class as i32),
            message,
            words.as_str().into(),
            Value::Int(self.address() as i32),
        ])
    }

    fn throw(&mut self, exception: Value) -> Result<(), Interruption> {
        let Some(Handler {
            address,
            frames,
            stack,
        }) = self.handlers.pop()
        else {
            let [class, message, _, origin] = self.heap.get(&exception)? else {
                return Ok(());
            };
            let thrown = Thrown {
                class: EXCEPTIONS[class.int() as usize].0,
                message: message.units().ok().map(String::from_utf16_lossy),
            };
            self.next = origin.int() as u32;
            return Err(Interruption::Stop(Stop::Failed(thrown.explain())));
        };
        self.frames.truncate(frames as usize);
        self.stack.truncate(stack as usize);
        self.stack.push(exception);
        self.next = address;
        self.reserve(0, &mut 0)
    }
}
