//! Calls and returns. A call finds its function on the stack, and its arguments above that.

use super::face::TURN_DEPTH;
use super::helper::Helper;
use super::{Frame, Machine, Returns};
use crate::code::python::bytecode::{Address, Code};
use crate::code::python::interruption::{Interruption, Throws, error};
use crate::code::python::names::Name;
use crate::code::python::object::{Generator, Object, Progress};
use crate::code::python::value::{Kind, Ref, Value};

const DEEPEST_CALL: usize = 30_000;
const MAX_STACK_VALUES: usize = 2_000_000;
/// Of natives within natives, such as lists within lists that are compared.
const DEEPEST_NESTING: usize = 1000;
/// When Rust's own stack has less room than the first, it grows by the second.
const STACK_ROOM: (usize, usize) = (256 << 10, 2 << 20);

/// As in "'a', 'b', and 'c'".
fn listed(names: &[String]) -> String {
    match names {
        [first, second] => format!("{first} and {second}"),
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{}, and {last}", earlier.join(", "))
        }
        _ => names.concat(),
    }
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

impl Machine {
    /// Ends an op with its value, or begins the call that gives the value.
    #[inline(always)]
    pub(super) fn deliver(&mut self, outcome: Throws, returns: Returns) -> Throws<()> {
        match outcome {
            Ok(_) if returns == Returns::Nothing => {}
            Ok(value) => self.stack.push(value),
            Err(interruption) => return self.follow(interruption, returns),
        }
        Ok(())
    }

    fn follow(&mut self, interruption: Box<Interruption>, returns: Returns) -> Throws<()> {
        match *interruption {
            Interruption::Call(function, arguments) => {
                self.nested(|this| this.begin_call(function, &arguments, returns))
            }
            Interruption::Resume {
                generator,
                sent,
                thrown,
            } => self.resume(generator, sent, thrown, Returns::ToSender),
            _ => Err(interruption),
        }
    }

    pub(super) fn begin_call(
        &mut self,
        function: Value,
        arguments: &[Value],
        returns: Returns,
    ) -> Throws<()> {
        self.stack.push(function);
        self.stack.extend(arguments);
        self.call(arguments.len(), &[], returns)
    }

    /// For natives that call themselves or the program.
    #[inline]
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Throws<T>) -> Throws<T> {
        if self.nesting >= DEEPEST_NESTING {
            return error!(RecursionError, "maximum recursion depth exceeded");
        }
        self.nesting += 1;
        let outcome = stacker::maybe_grow(STACK_ROOM.0, STACK_ROOM.1, || work(self));
        self.nesting -= 1;
        outcome
    }

    /// Runs a call to its end. It cannot pause, and so cannot ask the world.
    pub fn call_now(&mut self, function: Value, arguments: &[Value]) -> Throws {
        let (height, outer) = (self.stack.len(), self.floor.replace(self.frames.len()));
        let outcome = self.nested(|this| {
            this.begin_call(function, arguments, Returns::Value)
                .or_else(|interruption| this.handle(interruption))?;
            this.proceed(false)?;
            Ok(this.pop())
        });
        self.floor = outer;
        self.stack.truncate(height);
        outcome
    }

    /// The value of an op, also if a call gives it.
    pub fn now(&mut self, outcome: Throws) -> Throws {
        outcome.or_else(|interruption| match *interruption {
            Interruption::Call(function, arguments) => self.call_now(function, &arguments),
            _ => Err(interruption),
        })
    }

    #[inline]
    pub(super) fn call_method(&mut self, count: usize) -> Throws<()> {
        let function = self.stack.len() - count - 2;
        if self.stack[function] != Value::Unset {
            return self.call(count + 1, &[], Returns::Value);
        }
        self.stack.remove(function);
        self.call(count, &[], Returns::Value)
    }

    pub(super) fn call_spread(&mut self) -> Throws<()> {
        let (named, positional) = (self.pop(), self.pop());
        let mut arguments = self.items(positional)?;
        let mut keywords = Vec::new();
        for entry in self.entries(named)? {
            let Some(chars) = self.chars(entry.key) else {
                return error!(TypeError, "keywords must be strings");
            };
            keywords.push(self.intern(&chars.text.clone()));
            arguments.push(entry.value);
        }
        self.stack.extend(&arguments);
        self.call(arguments.len(), &keywords, Returns::Value)
    }

    /// `count` includes the arguments that have `keywords`.
    #[inline]
    pub(super) fn call(&mut self, count: usize, keywords: &[Name], returns: Returns) -> Throws<()> {
        let base = self.stack.len() - count;
        let outcome = match self.stack[base - 1] {
            Value::Object(object) if let Object::Function(function) = self.heap.get(object) => {
                return self.call_function(object, function.code, base, keywords, returns);
            }
            // Only a function of Python can drop its value.
            function if returns != Returns::Value => {
                return self.call_with(
                    self.helper(Helper::Apply),
                    function,
                    base,
                    keywords,
                    returns,
                );
            }
            Value::Native(number) => self.call_native(number, base, keywords),
            Value::Command(number) => self.call_command(number, base, keywords),
            other => return self.call_object(other, base, keywords),
        };
        self.stack.truncate(base - 1);
        self.deliver(outcome, Returns::Value)
    }

    /// Calls `function` in place of what lies below `base`, with one more argument in front.
    fn call_with(
        &mut self,
        function: Value,
        first: Value,
        base: usize,
        keywords: &[Name],
        returns: Returns,
    ) -> Throws<()> {
        self.stack[base - 1] = function;
        self.stack.insert(base, first);
        self.fuel -= (self.stack.len() - base) as i64 / 8;
        self.nested(|this| this.call(this.stack.len() - base, keywords, returns))
    }

    fn call_object(&mut self, callee: Value, base: usize, keywords: &[Name]) -> Throws<()> {
        match (callee, self.object(callee)) {
            (_, Some(&Object::Method { function, receiver })) => {
                self.call_with(function, receiver, base, keywords, Returns::Value)
            }
            (Value::Object(class), Some(Object::Class(_))) => self.construct(class, base, keywords),
            _ => match self.special(callee, Name::CALL) {
                Some(method) => self.call_with(method, callee, base, keywords, Returns::Value),
                None => error!(
                    TypeError,
                    "'{}' object is not callable",
                    self.class_name(callee)
                ),
            },
        }
    }

    fn construct(&mut self, class: Ref, base: usize, keywords: &[Name]) -> Throws<()> {
        let count = self.stack.len() - base;
        if let Some(kind) = Kind::of_class(class) {
            let Some(maker) = self.class(class).attributes.get(Name::MAKE) else {
                return error!(TypeError, "cannot create '{}' instances", kind.name());
            };
            self.stack[base - 1] = maker;
            return self.call(count, keywords, Returns::Value);
        }
        let is_ordinary = self
            .inherited(class, Name::NEW)
            .is_none_or(|(owner, _)| owner == Kind::Object.class())
            && self.inherited(class, Name::CLASS_CALL).is_none();
        match self.inherited(class, Name::INIT).filter(|_| is_ordinary) {
            Some((_, Value::Object(object)))
                if let Object::Function(function) = self.heap.get(object)
                    && !self.linked.code.functions[function.code as usize].is_generator =>
            {
                let code = function.code;
                let instance = self.new_instance(class, Value::Unset);
                self.stack[base - 1] = instance;
                self.stack.insert(base, instance);
                self.call_function(object, code, base, keywords, Returns::Instance)
            }
            _ => self.call_with(
                self.helper(Helper::Construct),
                Value::Object(class),
                base,
                keywords,
                Returns::Value,
            ),
        }
    }

    #[inline]
    fn call_function(
        &mut self,
        function: Ref,
        number: u32,
        base: usize,
        keywords: &[Name],
        returns: Returns,
    ) -> Throws<()> {
        let code = &self.linked.code.functions[number as usize];
        let parameters = &code.parameters;
        let is_plain = keywords.is_empty()
            && self.stack.len() - base == parameters.positional
            && (
                parameters.keyword_only,
                parameters.has_rest,
                parameters.has_named_rest,
            ) == (0, false, false);
        if !is_plain {
            let linked = self.linked.clone();
            self.bind(
                function,
                &linked.code.functions[number as usize],
                base,
                keywords,
            )?;
        }
        let code = &self.linked.code.functions[number as usize];
        self.stack.resize(base + code.variables.len());
        self.fuel -= 2 + code.variables.len() as i64 / 4;
        for slot in &code.cells {
            let variable = &mut self.stack[base + usize::from(*slot)];
            *variable = Value::Object(self.heap.add(Object::Cell(*variable)));
        }
        if !code.captures.is_empty()
            && let Object::Function(function) = self.heap.get(function)
        {
            let cells = &function.defaults_and_cells[code.parameters.with_default.len()..];
            for ((_, slot), cell) in code.captures.iter().zip(cells) {
                self.stack[base + usize::from(*slot)] = *cell;
            }
        }
        if !code.is_generator {
            return self.enter(number, base, code.start, returns);
        }
        let generator = Generator {
            code: number,
            next: code.start,
            progress: Progress::Fresh,
            saved: self.stack.split_off(base),
        };
        self.stack.pop();
        let generator = self.add(Object::Generator(Box::new(generator)));
        self.deliver(Ok(generator), returns)
    }

    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        code: u32,
        base: usize,
        start: Address,
        returns: Returns,
    ) -> Throws<()> {
        if self.frames.len() >= DEEPEST_CALL || self.stack.len() > MAX_STACK_VALUES {
            return error!(RecursionError, "maximum recursion depth exceeded");
        }
        self.frames.push(Frame {
            code,
            base: base as u32,
            return_to: self.next,
            returns,
        });
        self.next = start;
        Ok(())
    }

    /// Puts each argument into its parameter's slot.
    fn bind(&mut self, function: Ref, code: &Code, base: usize, keywords: &[Name]) -> Throws<()> {
        let (parameters, name) = (&code.parameters, &code.qualified_name);
        let named = self.stack.split_off(self.stack.len() - keywords.len());
        let given = self.stack.len() - base;
        let rest = self
            .stack
            .split_off(base + given.min(parameters.positional));
        if !rest.is_empty() && !parameters.has_rest {
            return too_many(code, given);
        }
        let count = parameters.positional + parameters.keyword_only;
        self.spend(count * (1 + keywords.len() / 4))?;
        self.stack.resize(base + count);
        if parameters.has_rest {
            let rest = self.new_tuple(&rest);
            self.stack.push(rest);
        }
        let named_rest = parameters
            .has_named_rest
            .then(|| self.add(Object::Dict(Box::default())));
        self.stack.extend(named_rest);
        for (keyword, value) in keywords.iter().zip(named) {
            let slot = (parameters.positional_only..count)
                .find(|slot| code.variables[*slot] == Some(*keyword));
            match (slot, named_rest) {
                (Some(slot), _) if self.stack[base + slot] == Value::Unset => {
                    self.stack[base + slot] = value
                }
                (None, Some(dict)) => {
                    let key = self.name_text(*keyword);
                    self.insert(dict, key, value)?;
                }
                _ => {
                    let (is_positional_only, keyword) = (
                        code.variables[..count].contains(&Some(*keyword)),
                        self.spelling(*keyword),
                    );
                    return match slot {
                        Some(_) => error!(
                            TypeError,
                            "{name}() got multiple values for argument '{keyword}'"
                        ),
                        None if is_positional_only => error!(
                            TypeError,
                            "{name}() got some positional-only arguments passed as keyword arguments: '{keyword}'"
                        ),
                        None => error!(
                            TypeError,
                            "{name}() got an unexpected keyword argument '{keyword}'"
                        ),
                    };
                }
            }
        }
        if let Object::Function(function) = self.heap.get(function) {
            for (slot, default) in parameters
                .with_default
                .iter()
                .zip(&function.defaults_and_cells)
            {
                let argument = &mut self.stack[base + usize::from(*slot)];
                *argument = argument.or(*default);
            }
        }
        self.check_given(code, base, 0..parameters.positional, "positional")?;
        self.check_given(code, base, parameters.positional..count, "keyword-only")
    }

    fn check_given(
        &self,
        code: &Code,
        base: usize,
        slots: std::ops::Range<usize>,
        sort: &str,
    ) -> Throws<()> {
        let missing = slots
            .filter(|slot| self.stack[base + slot] == Value::Unset)
            .filter_map(|slot| code.variables[slot]);
        let missing: Vec<String> = missing
            .map(|name| format!("'{}'", self.spelling(name)))
            .collect();
        match missing.len() {
            0 => Ok(()),
            count => error!(
                TypeError,
                "{}() missing {count} required {sort} argument{}: {}",
                code.qualified_name,
                plural(count),
                listed(&missing)
            ),
        }
    }

    /// Returns the value on top.
    #[inline(always)]
    pub(super) fn leave(&mut self) -> Throws<()> {
        let value = self.pop();
        let Some(frame) = self.frames.pop() else {
            return Ok(());
        };
        if self.frames.len() + 1 == TURN_DEPTH {
            self.note_end_of_turn();
        }
        self.next = frame.return_to;
        self.stack.truncate(frame.base as usize);
        let below = self.pop();
        match frame.returns {
            Returns::Value => self.stack.push(value),
            Returns::Nothing => {}
            Returns::Truth if matches!(value, Value::True | Value::False) => self.stack.push(value),
            Returns::Truth => {
                return error!(
                    TypeError,
                    "__bool__ should return bool, returned {}",
                    self.class_name(value)
                );
            }
            Returns::Instance if value == Value::None => self.stack.push(below),
            Returns::Instance => {
                return error!(
                    TypeError,
                    "__init__() should return None, not '{}'",
                    self.class_name(value)
                );
            }
            Returns::ToLoop(_) | Returns::ToSender => {
                self.finish_generator(below);
                return self.exhausted(value, frame.returns);
            }
        }
        Ok(())
    }
}

fn too_many(code: &Code, given: usize) -> Throws<()> {
    let most = code.parameters.positional;
    let optional = code
        .parameters
        .with_default
        .iter()
        .filter(|slot| usize::from(**slot) < most)
        .count();
    let takes = match optional {
        0 => format!("{most} positional argument{}", plural(most)),
        _ => format!("from {} to {most} positional arguments", most - optional),
    };
    error!(
        TypeError,
        "{}() takes {takes} but {given} {} given",
        code.qualified_name,
        if given == 1 { "was" } else { "were" }
    )
}
