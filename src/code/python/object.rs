//! What lies on the heap.

use super::bytecode::Address;
use super::names::Name;
use super::table::Table;
use super::twister::Twister;
use super::value::{Ref, Value};

use num_bigint::BigInt;

use smallvec::SmallVec;
use std::sync::Arc;

/// What an object costs beside its values, each of which is one cell.
pub(super) const OBJECT_CELLS: usize = 4;

#[derive(Clone, Default)]
pub(super) enum Object {
    #[default]
    Free,
    Text(Chars),
    /// Only what does not fit into [`Value::Int`].
    Big(Arc<BigInt>),
    Tuple(SmallVec<[Value; 2]>),
    List(Vec<Value>),
    Dict(Box<Table>),
    Set(Box<Table>),
    FrozenSet(Box<Table>),
    View(View, Ref),
    Range(Steps),
    Slice([Value; 3]),
    Iterator(Cursor),
    Generator(Box<Generator>),
    Cell(Value),
    Function(Box<Function>),
    Method {
        function: Value,
        receiver: Value,
    },
    Super {
        class: Ref,
        receiver: Value,
    },
    Class(Box<Class>),
    Instance(Instance),
    Twister(Box<Twister>),
}

#[derive(Clone)]
pub(super) struct Chars {
    pub text: Arc<str>,
    /// In characters.
    pub length: usize,
}

impl Chars {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.into(),
            length: text.chars().count(),
        }
    }

    pub fn is_ascii(&self) -> bool {
        self.length == self.text.len()
    }

    /// Of the character with this number, or of the end.
    pub fn offset(&self, number: usize) -> usize {
        match self.is_ascii() {
            true => number.min(self.length),
            false => self
                .text
                .char_indices()
                .nth(number)
                .map_or(self.text.len(), |(at, _)| at),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum View {
    Keys,
    Values,
    Items,
}

/// A range, or the positions that a slice picks.
#[derive(Clone, Copy, Hash)]
pub(super) struct Steps {
    pub start: i64,
    pub stop: i64,
    /// Never 0.
    pub step: i64,
}

impl Steps {
    pub fn count(self) -> usize {
        let distance =
            (i128::from(self.stop) - i128::from(self.start)) * i128::from(self.step.signum());
        (distance.max(0) as u64).div_ceil(self.step.unsigned_abs()) as usize
    }

    pub fn at(self, number: usize) -> i64 {
        self.start
            .wrapping_add(self.step.wrapping_mul(number as i64))
    }

    pub fn positions(self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.count()).map(move |number| self.at(number) as usize)
    }
}

/// An iterator that needs no code of the program.
#[derive(Clone, Copy)]
pub(super) enum Cursor {
    Done,
    Forward {
        items: Ref,
        next: usize,
    },
    Backward {
        items: Ref,
        left: usize,
    },
    Text {
        text: Ref,
        offset: usize,
    },
    Range {
        next: i64,
        step: i64,
        left: usize,
    },
    /// `length` is what the dict or set had at first.
    Dict {
        dict: Ref,
        view: View,
        next: usize,
        length: usize,
    },
    Set {
        set: Ref,
        items: Ref,
        next: usize,
        length: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Progress {
    Fresh,
    Paused,
    Running,
    Done,
}

#[derive(Clone)]
pub(super) struct Generator {
    pub code: u32,
    pub next: Address,
    pub progress: Progress,
    /// Its part of the stack while it does not run.
    pub saved: Vec<Value>,
}

pub(super) type Attributes = Vec<(Name, Value)>;

#[inline]
pub(super) fn find(attributes: &[(Name, Value)], name: Name) -> Option<Value> {
    attributes
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, value)| *value)
}

/// `Unset` removes it. Returns whether it was there.
pub(super) fn put(attributes: &mut Attributes, name: Name, value: Value) -> bool {
    let position = attributes.iter().position(|(known, _)| *known == name);
    match (position, value) {
        (Some(position), Value::Unset) => _ = attributes.remove(position),
        (Some(position), _) => attributes[position].1 = value,
        (None, Value::Unset) => {}
        (None, _) => attributes.push((name, value)),
    }
    position.is_some()
}

fn values_of(attributes: &Attributes) -> impl Iterator<Item = Value> {
    attributes.iter().map(|(_, value)| *value)
}

#[derive(Clone)]
pub(super) struct Function {
    pub code: u32,
    /// Of the parameters that have one, and after them the cells that it shares.
    pub defaults_and_cells: SmallVec<[Value; 4]>,
    pub attributes: Attributes,
}

#[derive(Clone)]
pub(super) struct Class {
    pub qualified_name: Arc<str>,
    pub bases: Vec<Ref>,
    /// Where its attributes are looked for: first in itself, and last in `object`.
    pub lineage: Vec<Ref>,
    pub attributes: ClassAttributes,
}

/// They are looked through for every method and operator, mostly in vain.
#[derive(Clone)]
pub(super) struct ClassAttributes {
    all: Attributes,
    /// By the lowest bits of a name: no attribute before this position has them.
    firsts: [u8; 128],
}

impl ClassAttributes {
    const NONE: u8 = u8::MAX;

    pub fn new(all: Attributes) -> Self {
        let mut firsts = [Self::NONE; 128];
        for (position, (name, _)) in all.iter().enumerate().rev() {
            firsts[name.0 as usize % firsts.len()] =
                position.min(usize::from(Self::NONE - 1)) as u8;
        }
        Self { all, firsts }
    }

    pub fn all(&self) -> &Attributes {
        &self.all
    }

    #[inline(always)]
    pub fn get(&self, name: Name) -> Option<Value> {
        match self.firsts[name.0 as usize % self.firsts.len()] {
            Self::NONE => None,
            first => find(&self.all[usize::from(first)..], name),
        }
    }

    /// As [`put`].
    pub fn put(&mut self, name: Name, value: Value) -> bool {
        let was_there = put(&mut self.all, name, value);
        *self = Self::new(std::mem::take(&mut self.all));
        was_there
    }
}

impl Class {
    pub fn name(&self) -> &str {
        self.qualified_name.rsplit('.').next().unwrap_or_default()
    }
}

#[derive(Clone)]
pub(super) struct Instance {
    pub class: Ref,
    pub attributes: Attributes,
    /// If its class extends a built-in one such as `dict`, the dict that it is.
    pub plain: Value,
}

impl Object {
    #[inline(always)]
    pub fn cells(&self) -> usize {
        OBJECT_CELLS
            + match self {
                Self::Text(chars) => chars.text.len() / 16,
                Self::Big(number) => number.bits() as usize / 128,
                Self::Tuple(items) => items.len(),
                Self::List(items) => items.len(),
                Self::Dict(table) | Self::Set(table) | Self::FrozenSet(table) => table.cells(),
                Self::Generator(generator) => generator.saved.len(),
                Self::Function(function) => {
                    function.defaults_and_cells.len() + 2 * function.attributes.len()
                }
                Self::Class(class) => class.lineage.len() + 2 * class.attributes.all.len(),
                Self::Instance(instance) => 2 * instance.attributes.len(),
                Self::Twister(_) => size_of::<Twister>() / size_of::<Value>(),
                _ => 0,
            }
    }

    /// All that it keeps alive.
    #[inline]
    pub fn each_value(&self, mut visit: impl FnMut(Value)) {
        match self {
            Self::Tuple(items) => items.iter().copied().for_each(visit),
            Self::List(items) => items.iter().copied().for_each(visit),
            Self::Slice(parts) => parts.iter().copied().for_each(visit),
            Self::Dict(table) | Self::Set(table) | Self::FrozenSet(table) => table
                .entries()
                .flat_map(|entry| [entry.key, entry.value])
                .for_each(visit),
            Self::Generator(generator) => generator.saved.iter().copied().for_each(visit),
            Self::Function(function) => function
                .defaults_and_cells
                .iter()
                .copied()
                .chain(values_of(&function.attributes))
                .for_each(visit),
            Self::Class(class) => values_of(&class.attributes.all)
                .chain(class.lineage.iter().copied().map(Value::Object))
                .for_each(visit),
            Self::Instance(instance) => values_of(&instance.attributes)
                .chain([instance.plain, Value::Object(instance.class)])
                .for_each(visit),
            Self::Cell(value) => visit(*value),
            Self::Method { function, receiver } => {
                [*function, *receiver].into_iter().for_each(visit)
            }
            Self::Super { class, receiver } => [Value::Object(*class), *receiver]
                .into_iter()
                .for_each(visit),
            Self::Iterator(Cursor::Set { set, items, .. }) => [*set, *items]
                .into_iter()
                .map(Value::Object)
                .for_each(visit),
            Self::View(_, source)
            | Self::Iterator(
                Cursor::Forward { items: source, .. }
                | Cursor::Backward { items: source, .. }
                | Cursor::Text { text: source, .. }
                | Cursor::Dict { dict: source, .. },
            ) => visit(Value::Object(*source)),
            Self::Free
            | Self::Text(_)
            | Self::Big(_)
            | Self::Range(_)
            | Self::Iterator(_)
            | Self::Twister(_) => {}
        }
    }
}
