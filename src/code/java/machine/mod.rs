//! Runs a program in slices. All its state is plain data, so a copy can be set aside at any moment.

mod exceptions;
mod face;
pub(super) mod heap;
mod inspect;
pub mod native;
mod objects;
pub mod program;

use super::bytecode::{Op, Variable};
use super::thrown::{Exception, Thrown, Throws, null};
use super::value::Value;
use crate::code::Stop;
use crate::text::{Text, text};
use heap::{BOX_CELLS, Heap, MAX_CELLS, string_cells};
use native::Body;
use program::Program;
use std::sync::Arc;

const DEEPEST_CALL: usize = 30_000;
const MAX_STACK_VALUES: usize = 2_000_000;
pub(super) const LONGEST_STRING: usize = 2_000_000;
/// Beyond its fuel a slice goes on for this long at most, to end where a loop starts over. Its
/// state there is the same each time if the loop gets nowhere.
const OVERDRAFT: i64 = 2000;

#[derive(Clone, Copy, Hash)]
struct Frame {
    function: u32,
    /// Where its variables begin on the stack.
    base: u32,
    return_to: u32,
}

#[derive(Clone, Copy, Hash)]
struct Handler {
    address: u32,
    frames: u32,
    stack: u32,
    heeds_the_world: bool,
}

#[derive(Clone, Copy, Hash)]
enum Initialisation {
    Due,
    Begun,
    Failed,
}

#[derive(Clone)]
pub struct Machine {
    pub(super) program: Arc<Program>,
    next: u32,
    stack: Vec<Value>,
    frames: Vec<Frame>,
    handlers: Vec<Handler>,
    globals: Vec<Value>,
    /// For each class.
    initialisation: Vec<Initialisation>,
    pub(super) heap: Heap,
    /// The fuel that the running native has used beyond its due.
    pub(super) extra_work: usize,
    /// What the world has objected to last, in both languages.
    objection: Option<Text>,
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

fn out_of_memory() -> Stop {
    Stop::Failed(text!(
        "The program needs too much memory. Is an array or a text far too large?",
        "Das Programm braucht zu viel Speicher. Ist ein Array oder ein Text viel zu groß?"
    ))
}

#[inline]
fn position(index: &Value, length: usize) -> Throws<usize> {
    let index = index.int();
    let outside = || {
        Exception::ArrayIndexOutOfBoundsException
            .with(format!("Index {index} out of bounds for length {length}"))
    };
    usize::try_from(index)
        .ok()
        .filter(|index| *index < length)
        .ok_or_else(outside)
}

/// Type arguments are not checked as the program runs, so a raw type can smuggle in any object.
#[cold]
fn wrong_class() -> Box<Thrown> {
    Exception::ClassCastException.bare()
}

impl Machine {
    pub fn new(program: Arc<Program>) -> Self {
        let first = &program.functions[0];
        Self {
            next: first.start,
            stack: vec![Value::Null; first.slots as usize],
            frames: vec![Frame {
                function: 0,
                base: 0,
                return_to: 0,
            }],
            handlers: Vec::new(),
            globals: program.globals.iter().map(Variable::zero).collect(),
            initialisation: vec![Initialisation::Due; program.classes.len()],
            heap: Heap::default(),
            extra_work: 0,
            objection: None,
            program,
        }
    }

    /// Drops the calls that are under way, keeps the fields, and begins a repeated entry anew.
    fn call_entry(&mut self) {
        self.frames = vec![Frame {
            function: 0,
            base: 0,
            return_to: 0,
        }];
        self.handlers.clear();
        self.stack = vec![Value::Null; self.program.functions[0].slots as usize];
        self.next = self.program.entry_call;
        // Thousands of machines cannot each wait for their first collection.
        if self.heap.is_half_garbage() {
            self.heap.collect(self.globals.iter());
        }
    }

    /// Each op burns one of `fuel`, and more where it handles much data.
    fn run(&mut self, fuel: &mut i64, watched: bool) -> Stop {
        let program = self.program.clone();
        loop {
            let Some(frame) = self.frames.last() else {
                return Stop::Finished;
            };
            let op = program.ops[self.next as usize];
            if *fuel <= 0 && self.ends_slice(op, *fuel) {
                return Stop::OutOfFuel;
            }
            let base = frame.base as usize;
            self.next += 1;
            *fuel -= 1;
            let stop = match self.execute(op, base, &program, fuel, watched) {
                Ok(()) => continue,
                Err(Interruption::Stop(stop)) => Some(stop),
                Err(Interruption::Throw(thrown)) => {
                    *fuel -= 50;
                    self.throw_new(&thrown).err()
                }
            };
            if let Some(stop) = stop {
                return stop;
            }
        }
    }

    fn ends_slice(&self, coming: Op, fuel: i64) -> bool {
        match coming {
            Op::Jump(address) if address <= self.next => true,
            // A stop just before a statement would have no line of its own to show.
            Op::Statement => false,
            _ => fuel < -OVERDRAFT,
        }
    }

    #[inline]
    fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or_default()
    }

    #[inline]
    fn at(&mut self, depth: u8) -> &mut Value {
        let index = self.stack.len() - 1 - usize::from(depth);
        &mut self.stack[index]
    }

    /// Makes room for `cells` more, or ends the run. All that is alive has to be on the stack.
    fn reserve(&mut self, cells: usize, fuel: &mut i64) -> Throws<()> {
        if cells > MAX_CELLS {
            return Err(Exception::OutOfMemoryError.bare());
        }
        *fuel -= cells as i64;
        if self.heap.wants_collection(cells) {
            *fuel -= self.heap.cells() as i64 / 4;
            self.heap.collect(self.stack.iter().chain(&self.globals));
            if self.heap.cells() + cells > MAX_CELLS {
                return Err(Exception::OutOfMemoryError.bare());
            }
        }
        Ok(())
    }

    /// Accounts for what has just been made and put on the stack.
    fn note_made(&mut self, depth: u8, fuel: &mut i64) -> Throws<()> {
        let cells = match self.at(depth) {
            Value::String(text) if text.len() > LONGEST_STRING => {
                return Err(Exception::OutOfMemoryError.bare());
            }
            Value::String(text) => string_cells(text.len()),
            Value::Boxed(..) => BOX_CELLS,
            _ => 0,
        };
        self.reserve(cells, fuel)?;
        self.heap.charge(cells);
        Ok(())
    }

    #[inline]
    fn call(&mut self, index: u32, program: &Program, fuel: &mut i64) -> Throws<()> {
        let function = &program.functions[index as usize];
        if self.frames.len() >= DEEPEST_CALL || self.stack.len() > MAX_STACK_VALUES {
            return Err(Exception::StackOverflowError.bare());
        }
        let base = self.stack.len() as u32 - function.arguments;
        if function.has_this && matches!(self.stack[base as usize], Value::Null) {
            return Err(null());
        }
        self.frames.push(Frame {
            function: index,
            base,
            return_to: self.next,
        });
        self.stack
            .resize((base + function.slots) as usize, Value::Null);
        self.next = function.start;
        *fuel -= i64::from(function.slots / 4);
        Ok(())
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
            Op::Swap(depth) => {
                let top = self.stack.len() - 1;
                self.stack.swap(top, top - usize::from(depth));
            }
            Op::Load(slot) => self.stack.push(self.stack[base + slot as usize].clone()),
            Op::Store(slot) => self.stack[base + slot as usize] = self.at(0).clone(),
            Op::LoadGlobal(slot) => self.stack.push(self.globals[slot as usize].clone()),
            Op::StoreGlobal(slot) => self.globals[slot as usize] = self.at(0).clone(),
            Op::LoadField(slot) => {
                let object = self.pop();
                let field = self.heap.get(&object)?.get(slot as usize);
                self.stack.push(field.ok_or_else(wrong_class)?.clone());
            }
            Op::StoreField(slot) => {
                let value = self.pop();
                let object = self.pop();
                let field = self.heap.get_mut(&object)?.get_mut(slot as usize);
                *field.ok_or_else(wrong_class)? = value.clone();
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
                if matches!(
                    value,
                    Value::Object(_) | Value::String(_) | Value::Boxed(..)
                ) {
                    self.check_store(&array, &index, &value)?;
                }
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
            Op::Unbox(depth) => {
                *self.at(depth) = match self.at(depth) {
                    Value::Boxed(_, value) => Value::clone(value),
                    Value::Null => return Err(null().into()),
                    _ => return Err(wrong_class().into()),
                }
            }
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
            Op::Call(index) => self.call(index, program, fuel)?,
            Op::CallVirtual(key, depth) => {
                let class =
                    self.class_of(&self.stack[self.stack.len() - 1 - usize::from(depth)])?;
                let methods = &program.class(class).methods;
                let found = methods
                    .binary_search_by_key(&key, |(key, _)| *key)
                    .map_err(|_| wrong_class())?;
                self.call(methods[found].1, program, fuel)?;
            }
            Op::Return => {
                let result = self.pop();
                self.stack.truncate(base);
                self.stack.push(result);
                self.next = self.frames.pop().map_or(0, |frame| frame.return_to);
            }
            Op::Try(address, heeds_the_world) => self.handlers.push(Handler {
                address,
                frames: self.frames.len() as u32,
                stack: self.stack.len() as u32,
                heeds_the_world,
            }),
            Op::EndTry => _ = self.handlers.pop(),
            rare => return self.execute_rare(rare, program, fuel),
        }
        Ok(())
    }

    #[inline(never)]
    fn execute_rare(
        &mut self,
        op: Op,
        program: &Program,
        fuel: &mut i64,
    ) -> Result<(), Interruption> {
        match op {
            Op::Box(of, depth) => {
                *self.at(depth) = self.at(depth).boxed(Some(of));
                self.note_made(depth, fuel)?;
            }
            Op::Stringify(of, depth) if !matches!(self.at(depth), Value::String(_)) => {
                *self.at(depth) = self.at(depth).stringified(of);
                *fuel -= 10;
                self.note_made(depth, fuel)?;
            }
            Op::Concatenate => {
                let right = self.pop().stringified(None);
                let left = self.pop().stringified(None);
                self.stack.push(Value::String(Arc::new(
                    [left.units()?, right.units()?].concat(),
                )));
                *fuel -= 10;
                self.note_made(0, fuel)?;
            }
            Op::Native(index, count) => {
                self.call_native(program.natives[usize::from(index)].1, count, fuel)?
            }
            Op::Initialise(class) => match self.initialisation[class as usize] {
                Initialisation::Due => {
                    self.initialisation[class as usize] = Initialisation::Begun;
                    self.call(program.class(class).static_initialiser, program, fuel)?
                }
                Initialisation::Begun => self.stack.push(Value::Null),
                Initialisation::Failed => {
                    let message =
                        format!("Could not initialize class {}", program.class(class).name);
                    return Err(Exception::NoClassDefFoundError.with(message).into());
                }
            },
            Op::FailInitialiser(class) => {
                self.fail_initialiser(class).map_err(Interruption::Stop)?
            }
            Op::New(class) => self.new_object(class, program, fuel)?,
            Op::NewArray(class, dimensions) => self.new_array(class, dimensions, fuel)?,
            Op::Gather(class, count) => self.gather(class, count, fuel)?,
            Op::IsA(ancestor) => {
                let value = self.pop();
                let class = self.class_of(&value);
                self.stack.push(
                    class
                        .is_ok_and(|class| program.is_a(class, ancestor))
                        .into(),
                );
            }
            Op::Cast(ancestor) => self.check_cast(ancestor)?,
            Op::Throw => {
                self.reserve(0, fuel)?;
                let exception = self.pop();
                self.heap.get(&exception)?;
                self.throw(exception).map_err(Interruption::Stop)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn call_native(&mut self, body: Body, count: u8, fuel: &mut i64) -> Result<(), Interruption> {
        let first = self.stack.len() - usize::from(count);
        *fuel -= 5;
        if !matches!(body, Body::Quick(_)) {
            let lengths = self.stack[first..].iter().map(|argument| match argument {
                Value::String(text) => text.len() as i64,
                _ => 0,
            });
            *fuel -= lengths.sum::<i64>();
        }
        let result = match body {
            Body::Ask(call, kinds) => {
                let arguments = self.stack.drain(first..).zip(kinds);
                let data = arguments.map(|(value, kind)| value.as_datum(*kind));
                return Err(Interruption::Stop(Stop::Asks(call, data.collect())));
            }
            Body::Quick(function) | Body::Pure(function) => function(&self.stack[first..]),
            Body::OnHeap(function) => {
                let arguments = self.stack.split_off(first);
                function(self, &arguments)
            }
        };
        *fuel -= std::mem::take(&mut self.extra_work) as i64;
        self.stack.truncate(first);
        self.stack.push(result?);
        Ok(self.note_made(0, fuel)?)
    }
}
