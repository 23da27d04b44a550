//! Looking into a machine: its line, its calls and variables, and a digest of its state.

use super::code::{Value, Variable, Wording};
use super::machine::Machine;
use super::types::{CHAR, Type};
use crate::digest::Digest;
use std::hash::{Hash, Hasher};

const SHOWN_ELEMENTS: usize = 16;
const SHOWN_CHARACTERS: usize = 120;

/// A method that is running.
pub struct Call {
    pub name: String,
    pub line: u32,
    /// Names and values.
    pub variables: Vec<(String, String)>,
}

impl Machine {
    /// The address after the latest op of each call, innermost first.
    fn addresses(&self) -> impl Iterator<Item = u32> {
        [self.next]
            .into_iter()
            .chain(self.frames.iter().rev().map(|frame| frame.return_to))
    }

    fn line_before(&self, address: u32) -> u32 {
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

    /// The line of what has run last; 0 before the start and after the end.
    pub fn line(&self) -> u32 {
        self.line_before(self.address())
    }

    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    fn show(&self, value: &Value, of: &Type, depth: u32) -> String {
        let list = |parts: Vec<String>, length: usize| {
            parts.join(", ") + if length > parts.len() { ", …" } else { "" }
        };
        match (of, self.heap.get(value)) {
            (Type::Array(_) | Type::Class(..), Ok(_)) if depth > 2 => "…".into(),
            (Type::Array(element), Ok(values)) => {
                format!(
                    "[{}]",
                    list(
                        values
                            .iter()
                            .take(SHOWN_ELEMENTS)
                            .map(|value| self.show(value, element, depth + 1))
                            .collect(),
                        values.len()
                    )
                )
            }
            (Type::Class(class, name), Ok(values)) => {
                let field = |(field, value): (&Variable, &Value)| {
                    format!(
                        "{} = {}",
                        field.name,
                        self.show(value, &field.of, depth + 1)
                    )
                };
                format!(
                    "{name}({})",
                    list(
                        self.program.members[*class]
                            .iter()
                            .zip(values)
                            .take(SHOWN_ELEMENTS)
                            .map(field)
                            .collect(),
                        values.len()
                    )
                )
            }
            (Type::Exception(_), Ok([_, _, words, _])) => self.show(words, &Type::String, depth),
            (Type::String, _) if let Ok(units) = value.units() => {
                format!(
                    "{:?}",
                    String::from_utf16_lossy(&units[..units.len().min(SHOWN_CHARACTERS)])
                )
            }
            (Type::Boolean, _) => value.is_true().to_string(),
            _ if *of == CHAR => format!("'{}'", value.stringified(Wording::Char)),
            _ => value.to_string(),
        }
    }

    pub fn fields(&self) -> Vec<(String, String)> {
        self.program
            .globals
            .iter()
            .zip(&self.globals)
            .map(|(field, value)| (field.name.clone(), self.show(value, &field.of, 0)))
            .collect()
    }

    /// Innermost first, without the library's.
    pub fn calls(&self) -> impl Iterator<Item = Call> {
        let own = self
            .frames
            .iter()
            .rev()
            .zip(self.addresses())
            .filter(|(_, address)| self.line_before(*address) != 0);
        own.map(|(frame, address)| {
            let function = &self.program.functions[frame.function as usize];
            let alive = function
                .variables
                .iter()
                .filter(|variable| variable.life.contains(&(address - 1)));
            let shown = |variable: &Variable| {
                Some((
                    variable.name.clone(),
                    self.show(
                        self.stack.get((frame.base + variable.slot) as usize)?,
                        &variable.of,
                        0,
                    ),
                ))
            };
            Call {
                name: function.name.clone(),
                line: self.line_before(address),
                variables: alive.filter_map(shown).collect(),
            }
        })
    }

    /// The same for machines that will go on alike, wherever their objects lie. `None` if there are
    /// over `most` values.
    pub fn digest(&self, most: usize) -> Option<u64> {
        let mut digest = Digest::default();
        let mut objects = Vec::new();
        let mut left = most.checked_sub(self.frames.len())?;
        (self.next, &self.frames, &self.handlers).hash(&mut digest);
        let mut lists = vec![&self.stack[..], &self.globals[..]];
        while let Some(values) = lists.pop() {
            left = left.checked_sub(values.len())?;
            digest.write_usize(values.len());
            for value in values {
                digest.write_u64(match value {
                    Value::Null => u64::MAX,
                    Value::Long(number) => *number as u64,
                    Value::String(text) => {
                        left = left.checked_sub(text.len() / 8)?;
                        Digest::of(text)
                    }
                    Value::Object(address) => objects
                        .iter()
                        .position(|known| known == address)
                        .unwrap_or_else(|| {
                            lists.extend(self.heap.get(value));
                            objects.push(*address);
                            objects.len() - 1
                        }) as u64,
                    number => number.double().to_bits(),
                });
            }
        }
        Some(digest.finish())
    }
}
