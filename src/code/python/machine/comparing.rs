//! Equality, order and hashes.

use super::Machine;
use super::helper::Helper;
use crate::code::python::bytecode::Comparison;
use crate::code::python::interruption::{Throws, call, error};
use crate::code::python::names::Name;
use crate::code::python::object::{Object, View};
use crate::code::python::value::Value;
use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

fn mixed(hash: i64, next: i64) -> i64 {
    (hash.rotate_left(23) ^ next).wrapping_mul(0x2545_f491_4f6c_dd1d)
}

fn hash_of_whole(number: &BigInt) -> i64 {
    number
        .to_i64()
        .unwrap_or_else(|| FxBuildHasher.hash_one(number) as i64)
}

impl Machine {
    /// As the operator does it, which may take a call.
    #[inline]
    pub fn compare(&mut self, comparison: Comparison, left: Value, right: Value) -> Throws {
        if self.instance(left).is_some() || self.instance(right).is_some() {
            let has = |value, name| self.special(value, name).is_some();
            let is_own = has(left, comparison.method())
                || has(right, comparison.mirrored().method())
                || (comparison == Comparison::NotEqual
                    && (has(left, Name::EQ) || has(right, Name::EQ)));
            if is_own {
                return call(
                    self.helper(Helper::Compare),
                    &[left, right, Value::Int(comparison as i64)],
                );
            }
        }
        match self.compare_plainly(comparison, left, right)? {
            Some(holds) => Ok(holds.into()),
            None => self.unrelated(comparison, left, right),
        }
    }

    /// For two values that know nothing of each other.
    pub fn unrelated(&self, comparison: Comparison, left: Value, right: Value) -> Throws {
        match comparison {
            Comparison::Equal => Ok((left == right).into()),
            Comparison::NotEqual => Ok((left != right).into()),
            _ => error!(
                TypeError,
                "'{}' not supported between instances of '{}' and '{}'",
                comparison.symbol(),
                self.class_name(left),
                self.class_name(right)
            ),
        }
    }

    #[inline]
    pub fn holds(&mut self, comparison: Comparison, left: Value, right: Value) -> Throws<bool> {
        if let (Value::Int(left), Value::Int(right)) = (left, right) {
            return Ok(comparison.holds(left, right));
        }
        let outcome = self.compare(comparison, left, right);
        let value = self.now(outcome)?;
        self.is_true(value)
    }

    /// As containers compare their items: each value equals itself.
    #[inline]
    pub fn is_same(&mut self, left: Value, right: Value) -> Throws<bool> {
        Ok(left == right || self.holds(Comparison::Equal, left, right)?)
    }

    /// Without their special methods. `None` if they are unrelated.
    pub fn compare_plainly(
        &mut self,
        comparison: Comparison,
        left: Value,
        right: Value,
    ) -> Throws<Option<bool>> {
        let (left, right) = (self.plain(left), self.plain(right));
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let if_equal = |is_equal: bool| Some(is_equal == (comparison == Comparison::Equal));
        Ok(match (self.object(left), self.object(right)) {
            (Some(Object::Text(left)), Some(Object::Text(right))) => {
                let (holds, work) = (
                    comparison.holds(&*left.text, &*right.text),
                    left.length.min(right.length) / 16,
                );
                self.spend(work)?;
                Some(holds)
            }
            (Some(Object::Tuple(_)), Some(Object::Tuple(_)))
            | (Some(Object::List(_)), Some(Object::List(_))) => {
                Some(self.compare_sequences(comparison, left, right)?)
            }
            (Some(Object::Dict(_)), Some(Object::Dict(_))) if is_equality => {
                if_equal(self.nested(|this| this.are_equal_dicts(left, right))?)
            }
            (Some(Object::Range(left)), Some(Object::Range(right))) if is_equality => if_equal(
                left.count() == right.count()
                    && (0..left.count().min(2)).all(|number| left.at(number) == right.at(number)),
            ),
            (
                Some(Object::Method { function, receiver }),
                Some(Object::Method {
                    function: other,
                    receiver: its,
                }),
            ) if is_equality => if_equal((function, receiver) == (other, its)),
            _ if self.is_set_like(left) && self.is_set_like(right) => {
                Some(self.nested(|this| this.compare_sets(comparison, left, right))?)
            }
            _ => self
                .number(left)
                .zip(self.number(right))
                .map(|(left, right)| match left.order(&right) {
                    Some(order) => comparison.holds(order as i8, 0),
                    None => comparison == Comparison::NotEqual,
                }),
        })
    }

    pub fn is_set_like(&self, value: Value) -> bool {
        matches!(
            self.object(value),
            Some(Object::Set(_) | Object::FrozenSet(_) | Object::View(View::Keys | View::Items, _))
        )
    }

    /// The first items that differ decide. A special method may change the lists meanwhile.
    fn compare_sequences(
        &mut self,
        comparison: Comparison,
        left: Value,
        right: Value,
    ) -> Throws<bool> {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        for position in 0.. {
            let [ones, others] = [left, right].map(|side| self.sequence(side).unwrap_or_default());
            let can_be_decided = !is_equality || ones.len() == others.len();
            let Some((&one, &other)) = ones
                .get(position)
                .zip(others.get(position))
                .filter(|_| can_be_decided)
            else {
                return Ok(comparison.holds(ones.len(), others.len()));
            };
            self.spend(1)?;
            let decision = match (one, other) {
                _ if one == other => None,
                (Value::Int(one), Value::Int(other)) => Some(comparison.holds(one, other)),
                _ => self.nested(|this| match this.is_same(one, other)? {
                    true => Ok(None),
                    false if is_equality => Ok(Some(comparison == Comparison::NotEqual)),
                    false => this.holds(comparison, one, other).map(Some),
                })?,
            };
            if let Some(holds) = decision {
                return Ok(holds);
            }
        }
        Ok(false)
    }

    fn are_equal_dicts(&mut self, left: Value, right: Value) -> Throws<bool> {
        if self.plain_length(left) != self.plain_length(right) {
            return Ok(false);
        }
        for entry in self.entries(left)? {
            match self.lookup(right, entry.key)? {
                Some(value) if self.is_same(entry.value, value)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    fn compare_sets(&mut self, comparison: Comparison, left: Value, right: Value) -> Throws<bool> {
        let (smaller, larger) = match comparison {
            Comparison::NotEqual => {
                return Ok(!self.compare_sets(Comparison::Equal, left, right)?);
            }
            Comparison::Greater | Comparison::GreaterOrEqual => (right, left),
            _ => (left, right),
        };
        if !comparison.holds(self.plain_length(left), self.plain_length(right)) {
            return Ok(false);
        }
        for item in self.items(smaller)? {
            if !self.plainly_contains(larger, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    pub fn hash(&mut self, value: Value) -> Throws<i64> {
        match value {
            Value::Int(number) => Ok(number),
            // A cell of a map is the commonest key.
            _ if let Some(Object::Tuple(items)) = self.object(value)
                && let [Value::Int(x), Value::Int(y)] = items[..] =>
            {
                Ok(mixed(mixed(1, x), y))
            }
            _ => match self.special(value, Name::HASH) {
                None => self.plain_hash(value),
                Some(Value::None) => {
                    error!(TypeError, "unhashable type: '{}'", self.class_name(value))
                }
                Some(method) => {
                    let hash = self.call_now(method, &[value])?;
                    let hash = self.whole(hash)?;
                    Ok(hash.whole().as_ref().map_or(0, hash_of_whole))
                }
            },
        }
    }

    /// Equal numbers have the same, whatever their class.
    pub fn plain_hash(&mut self, value: Value) -> Throws<i64> {
        let object = match self.plain(value) {
            Value::Int(number) => return Ok(number),
            Value::False => return Ok(0),
            Value::True => return Ok(1),
            Value::Float(real)
                if let Some(whole) =
                    BigInt::from_f64(real.get()).filter(|_| real.get().fract() == 0.0) =>
            {
                return Ok(hash_of_whole(&whole));
            }
            Value::Object(object) => object,
            other => return Ok(FxBuildHasher.hash_one(other) as i64),
        };
        let (hash, work) = match self.heap.get(object) {
            Object::Text(chars) => (
                FxBuildHasher.hash_one(&*chars.text) as i64,
                chars.text.len() / 16,
            ),
            Object::Big(number) => (hash_of_whole(number), number.bits() as usize / 64),
            Object::FrozenSet(table) => (
                table
                    .entries()
                    .fold(0, |sum, entry| mixed(1, entry.hash).wrapping_add(sum)),
                table.len(),
            ),
            Object::Range(steps) => (steps.count() as i64, 0),
            Object::Method { function, receiver } => {
                (FxBuildHasher.hash_one((function, receiver)) as i64, 0)
            }
            Object::Tuple(items) => {
                let (mut hash, count) = (1, items.len());
                for position in 0..count {
                    hash = mixed(
                        hash,
                        match self.sequence(Value::Object(object)).unwrap_or_default()[position] {
                            Value::Int(number) => number,
                            item => self.nested(|this| this.hash(item))?,
                        },
                    );
                }
                (hash, count)
            }
            Object::List(_)
            | Object::Dict(_)
            | Object::Set(_)
            | Object::View(..)
            | Object::Slice(_) => {
                return error!(TypeError, "unhashable type: '{}'", self.class_name(value));
            }
            _ => (mixed(1, object as i64), 0),
        };
        self.spend(work)?;
        Ok(hash)
    }
}
