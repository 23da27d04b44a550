//! Looking into a machine: its line, its calls and variables, and a digest of its state.

use super::{Machine, Stop};
use crate::code::RunningCall;
use crate::code::java::bytecode::{Local, PROGRAM_OBJECT, Variable};
use crate::code::java::value::{Primitive, Value};
use crate::code::showing::{DESCRIBING_FUEL, MAX_COPIED_CELLS, SHOWN_DEPTH, listed};
use crate::digest::Digest;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};

const SHOWN_CHARACTERS: usize = 120;

fn shortened(units: &[u16]) -> String {
    String::from_utf16_lossy(&units[..units.len().min(SHOWN_CHARACTERS)])
}

impl Machine {
    /// The address after the latest op of each call, innermost first.
    fn addresses(&self) -> impl Iterator<Item = u32> {
        [self.next]
            .into_iter()
            .chain(self.frames.iter().rev().map(|frame| frame.return_to))
    }

    pub(super) fn line_before(&self, address: u32) -> u32 {
        address
            .checked_sub(1)
            .map_or(0, |address| self.program.lines[address as usize])
    }

    /// The innermost address in the user's own code.
    pub(super) fn address(&self) -> u32 {
        self.addresses()
            .find(|address| self.line_before(*address) != 0)
            .unwrap_or(0)
    }

    fn describe(&self, object: &Value) -> Option<String> {
        if self.heap.cells() > MAX_COPIED_CELLS {
            return None;
        }
        let mut copy = Self {
            stack: self.stack.iter().chain([object]).cloned().collect(),
            frames: Vec::new(),
            handlers: Vec::new(),
            ..self.clone()
        };
        let mut fuel = DESCRIBING_FUEL;
        copy.call(self.program.value_of, &self.program, &mut fuel)
            .ok()?;
        let Stop::Finished = copy.run(&mut fuel, false) else {
            return None;
        };
        copy.pop().units().ok().map(shortened)
    }

    fn show(&self, value: &Value, of: Option<Primitive>, depth: u32) -> String {
        let (Ok(values), Ok(class)) = (self.heap.get(value), self.heap.class(value)) else {
            return match (value, of) {
                (Value::String(units), _) => format!("{:?}", shortened(units)),
                (_, Some(Primitive::Char)) => format!("'{}'", value.stringified(of)),
                _ => value.stringified(of).to_string(),
            };
        };
        let class = self.program.class(class);
        let name = &class.simple_name;
        match class.element {
            _ if depth > SHOWN_DEPTH => "…".into(),
            Some(element) => format!(
                "[{}]",
                listed(
                    values
                        .iter()
                        .map(|value| self.show(value, element.primitive(), depth + 1))
                )
            ),
            None if class.describes_itself => {
                self.describe(value).unwrap_or_else(|| format!("{name}(…)"))
            }
            None => {
                let fields = self.named(&class.fields, values, depth + 1);
                format!(
                    "{name}({})",
                    listed(fields.map(|(name, value)| format!("{name} = {value}")))
                )
            }
        }
    }

    fn named(
        &self,
        variables: &[Variable],
        values: &[Value],
        depth: u32,
    ) -> impl Iterator<Item = (String, String)> {
        let shown = variables
            .iter()
            .zip(values)
            .filter(|(variable, _)| !variable.name.is_empty());
        shown.map(move |(variable, value)| {
            (variable.name.clone(), self.show(value, variable.of, depth))
        })
    }

    /// Those of the program's own object, and the static ones.
    pub(super) fn fields(&self) -> Vec<(String, String)> {
        let object = &self.globals[PROGRAM_OBJECT as usize];
        let own = self.heap.class(object).ok().zip(self.heap.get(object).ok());
        let own = own
            .into_iter()
            .flat_map(|(class, values)| self.named(&self.program.class(class).fields, values, 0));
        own.chain(self.named(&self.program.globals, &self.globals, 0))
            .collect()
    }

    /// Innermost first, without the library's.
    pub(super) fn calls(&self) -> impl Iterator<Item = RunningCall> {
        let own = self
            .frames
            .iter()
            .rev()
            .zip(self.addresses())
            .filter(|(_, address)| self.line_before(*address) != 0);
        own.map(|(frame, address)| {
            let function = &self.program.functions[frame.function as usize];
            let alive = function
                .locals
                .iter()
                .filter(|local| local.life.contains(&(address - 1)));
            let shown = |Local { variable, slot, .. }: &Local| {
                let value = self.stack.get((frame.base + slot) as usize)?;
                let is_among_fields =
                    variable.name == "this" && *value == self.globals[PROGRAM_OBJECT as usize];
                (!is_among_fields)
                    .then(|| (variable.name.clone(), self.show(value, variable.of, 0)))
            };
            RunningCall {
                name: function.name.clone(),
                line: self.line_before(address),
                variables: alive.filter_map(shown).collect(),
            }
        })
    }

    /// The same for machines that will go on alike, wherever their objects lie. `None` if there are
    /// over `most` values.
    pub(super) fn digest(&self, most: usize) -> Option<u64> {
        let mut digest = Digest::default();
        let left = most.checked_sub(self.frames.len())?;
        (
            self.next,
            &self.frames,
            &self.handlers,
            &self.initialisation,
        )
            .hash(&mut digest);
        self.digest_of(vec![&self.stack, &self.globals], left, digest)
    }

    /// As [`Self::digest`], of what outlasts the calls.
    pub(super) fn digest_of_fields(&self, most: usize) -> Option<u64> {
        self.digest_of(vec![&self.globals], most, Digest::default())
    }

    fn digest_of<'a>(
        &'a self,
        mut lists: Vec<&'a [Value]>,
        mut left: usize,
        mut digest: Digest,
    ) -> Option<u64> {
        let mut numbers = HashMap::new();
        while let Some(values) = lists.pop() {
            left = left.checked_sub(values.len())?;
            digest.write_usize(values.len());
            for value in values {
                let plain = if let Value::Boxed(_, inner) = value {
                    inner
                } else {
                    value
                };
                let word = match plain {
                    Value::Null => u64::MAX,
                    Value::Long(number) => *number as u64,
                    Value::String(text) => {
                        left = left.checked_sub(text.len() / 8)?;
                        Digest::of(text)
                    }
                    Value::Object(address) => {
                        let next = numbers.len() as u64;
                        *numbers.entry(*address).or_insert_with(|| {
                            lists.extend(self.heap.get(value));
                            next << 32 | u64::from(self.heap.class(value).unwrap_or(0))
                        })
                    }
                    number => number.double().to_bits(),
                };
                digest.write_u64(word);
            }
        }
        Some(digest.finish())
    }
}
