//! What square brackets get, set and delete.

use super::Machine;
use crate::code::python::interruption::{Exception, Throws, call, error};
use crate::code::python::names::Name;
use crate::code::python::numbers::Number;
use crate::code::python::object::{Object, Steps};
use crate::code::python::value::Value;
use num_traits::Signed;

enum Pick {
    One(usize),
    Several(Steps),
}

impl Machine {
    /// A bound of a slice, of which a huge one is as good as a large one.
    pub fn bound_of_slice(&mut self, bound: Value) -> Throws<Option<i64>> {
        const FAR: i64 = i64::MAX / 2;
        match bound.given().map(|bound| self.whole(bound)) {
            None => Ok(None),
            Some(Ok(Number::Small(number))) => Ok(Some(number.clamp(-FAR, FAR))),
            Some(Ok(number)) => Ok(number
                .whole()
                .map(|number| if number.is_negative() { -FAR } else { FAR })),
            Some(Err(other)) if self.instance(bound).is_some() => Err(other),
            Some(Err(_)) => error!(
                TypeError,
                "slice indices must be integers or None or have an __index__ method"
            ),
        }
    }

    /// The positions that a slice picks from a sequence.
    pub fn steps(
        &mut self,
        [start, stop, step]: [Value; 3],
        length: impl Fn(&Self) -> usize,
    ) -> Throws<Steps> {
        let (start, stop, step) = (
            self.bound_of_slice(start)?,
            self.bound_of_slice(stop)?,
            self.bound_of_slice(step)?.unwrap_or(1),
        );
        let length = length(self).min(i64::MAX as usize / 2) as i64;
        let (first, last) = match step {
            0 => return error!(ValueError, "slice step cannot be zero"),
            1.. => (0, length),
            _ => (length - 1, -1),
        };
        let within = |bound: i64| {
            (if bound < 0 { bound + length } else { bound }).clamp(first.min(last), first.max(last))
        };
        Ok(Steps {
            start: start.map_or(first, within),
            stop: stop.map_or(last, within),
            step,
        })
    }

    fn pick(&mut self, owner: Value, key: Value, purpose: &str) -> Throws<Pick> {
        let length = |this: &Self| this.plain_length(owner).unwrap_or(0);
        if let Some(&Object::Slice(parts)) = self.object(key) {
            return self.steps(parts, length).map(Pick::Several);
        }
        let is_whole = matches!(self.number(key), Some(Number::Small(_) | Number::Big(_)))
            || self.special(key, Name::INDEX).is_some();
        if !is_whole {
            return match (self.class_name(owner), self.class_name(key)) {
                ("str", other) => {
                    error!(TypeError, "string indices must be integers, not '{other}'")
                }
                (class, other) => error!(
                    TypeError,
                    "{class} indices must be integers or slices, not {other}"
                ),
            };
        }
        let Number::Small(index) = self.whole(key)? else {
            return error!(IndexError, "cannot fit 'int' into an index-sized integer");
        };
        let position = if index < 0 {
            length(self).wrapping_add_signed(index as isize)
        } else {
            index as usize
        };
        match self.class_name(owner) {
            _ if position < length(self) => Ok(Pick::One(position)),
            "str" => error!(IndexError, "string index out of range"),
            "range" => error!(IndexError, "range object index out of range"),
            class => error!(IndexError, "{class} {purpose}index out of range"),
        }
    }

    #[inline]
    pub fn get_item(&mut self, owner: Value, key: Value) -> Throws {
        match self.special(owner, Name::GETITEM) {
            Some(method) => call(method, &[owner, key]),
            None => self.get_plain_item(owner, key),
        }
    }

    pub fn get_plain_item(&mut self, whole: Value, key: Value) -> Throws {
        let owner = self.plain(whole);
        match self.object(owner) {
            Some(Object::Dict(_)) => match self.lookup(owner, key)? {
                Some(value) => Ok(value),
                None if let Some(method) = self.special(whole, Name::MISSING) => {
                    call(method, &[whole, key])
                }
                None => Err(self.raised(Exception::KeyError, &[key])),
            },
            Some(Object::List(_) | Object::Tuple(_)) => self.of_sequence(owner, key),
            Some(Object::Text(_)) => self.of_text(owner, key),
            Some(&Object::Range(range)) => match self.pick(owner, key, "")? {
                Pick::One(position) => Ok(Value::Int(range.at(position))),
                Pick::Several(steps) => {
                    let [start, stop] =
                        [steps.start, steps.stop].map(|position| range.at(position as usize));
                    Ok(self.add(Object::Range(Steps {
                        start,
                        stop,
                        step: range.step.saturating_mul(steps.step),
                    })))
                }
            },
            Some(Object::Class(class)) => match self
                .as_class(owner)
                .and_then(|class| self.inherited(class, Name::CLASS_GETITEM))
            {
                Some(_) => call(self.get_attribute(owner, Name::CLASS_GETITEM)?, &[key]),
                None => error!(TypeError, "type '{}' is not subscriptable", class.name()),
            },
            _ => error!(
                TypeError,
                "'{}' object is not subscriptable",
                self.class_name(whole)
            ),
        }
    }

    fn of_sequence(&mut self, owner: Value, key: Value) -> Throws {
        let pick = self.pick(owner, key, "")?;
        let items = self.sequence(owner).unwrap_or_default();
        match pick {
            Pick::One(position) => Ok(items[position]),
            Pick::Several(steps) => {
                let picked: Vec<Value> =
                    steps.positions().map(|position| items[position]).collect();
                self.new_sequence_like(owner, picked)
            }
        }
    }

    pub fn new_sequence_like(&mut self, model: Value, items: Vec<Value>) -> Throws {
        self.reserve(items.len())?;
        Ok(match self.object(model) {
            Some(Object::Tuple(_)) => self.add(Object::Tuple(items.into())),
            _ => self.new_list(items),
        })
    }

    fn of_text(&mut self, owner: Value, key: Value) -> Throws {
        let pick = self.pick(owner, key, "")?;
        let Value::Object(object) = owner else {
            return Ok(owner);
        };
        let Object::Text(chars) = self.heap.get(object) else {
            return Ok(owner);
        };
        let walked = if chars.is_ascii() {
            0
        } else {
            chars.length / 8
        };
        let picked = match pick {
            Pick::One(position) if chars.is_ascii() => {
                return Ok(self.letter(chars.text.as_bytes()[position].into()));
            }
            Pick::One(position) => chars.text.chars().skip(position).take(1).collect(),
            Pick::Several(steps) if steps.step == 1 => {
                chars.text[chars.offset(steps.start as usize)
                    ..chars.offset(steps.stop.max(steps.start) as usize)]
                    .into()
            }
            Pick::Several(steps) if chars.is_ascii() => steps
                .positions()
                .map(|position| char::from(chars.text.as_bytes()[position]))
                .collect(),
            Pick::Several(steps) => {
                let letters: Vec<char> = chars.text.chars().collect();
                steps
                    .positions()
                    .map(|position| letters[position])
                    .collect::<String>()
            }
        };
        self.spend(walked)?;
        self.new_text(&picked)
    }

    #[inline]
    pub fn set_item(&mut self, owner: Value, key: Value, value: Value) -> Throws {
        match self.special(owner, Name::SETITEM) {
            Some(method) => call(method, &[owner, key, value]),
            None => self.set_plain_item(owner, key, value),
        }
    }

    pub fn set_plain_item(&mut self, whole: Value, key: Value, value: Value) -> Throws {
        let owner = self.plain(whole);
        match self.object(owner) {
            Some(Object::Dict(_)) => self.insert(owner, key, value)?,
            Some(Object::List(_)) if matches!(self.object(key), Some(Object::Slice(_))) => {
                self.set_slice(owner, key, value)?
            }
            Some(Object::List(_)) => {
                if let Pick::One(position) = self.pick(owner, key, "assignment ")? {
                    self.list_mut(owner)?[position] = value;
                }
            }
            _ => {
                return error!(
                    TypeError,
                    "'{}' object does not support item assignment",
                    self.class_name(whole)
                );
            }
        }
        Ok(Value::None)
    }

    fn set_slice(&mut self, owner: Value, slice: Value, values: Value) -> Throws<()> {
        if !self.is_iterable(values) {
            return error!(TypeError, "can only assign an iterable");
        }
        let values = self.items_now(values)?;
        let Pick::Several(steps) = self.pick(owner, slice, "")? else {
            return Ok(());
        };
        self.heap.charge(values.len().saturating_sub(steps.count()));
        self.spend(self.plain_length(owner).unwrap_or(0) / 16)?;
        let items = self.list_mut(owner)?;
        if steps.step == 1 {
            items.splice(
                steps.start as usize..steps.stop.max(steps.start) as usize,
                values,
            );
        } else if steps.count() == values.len() {
            steps
                .positions()
                .zip(values)
                .for_each(|(position, value)| items[position] = value);
        } else {
            return error!(
                ValueError,
                "attempt to assign sequence of size {} to extended slice of size {}",
                values.len(),
                steps.count()
            );
        }
        Ok(())
    }

    pub fn delete_item(&mut self, owner: Value, key: Value) -> Throws {
        match self.special(owner, Name::DELITEM) {
            Some(method) => call(method, &[owner, key]),
            None => self.delete_plain_item(owner, key),
        }
    }

    pub fn delete_plain_item(&mut self, whole: Value, key: Value) -> Throws {
        let owner = self.plain(whole);
        match self.object(owner) {
            Some(Object::Dict(_)) => {
                _ = self
                    .remove(owner, key)?
                    .ok_or_else(|| self.raised(Exception::KeyError, &[key]))?
            }
            Some(Object::List(items)) => {
                self.spend(items.len() / 16)?;
                match self.pick(owner, key, "assignment ")? {
                    Pick::One(position) => _ = self.list_mut(owner)?.remove(position),
                    Pick::Several(steps) => {
                        let items = self.list_mut(owner)?;
                        steps
                            .positions()
                            .for_each(|position| items[position] = Value::Unset);
                        items.retain(|item| *item != Value::Unset);
                    }
                }
            }
            _ => {
                return error!(
                    TypeError,
                    "'{}' object doesn't support item deletion",
                    self.class_name(whole)
                );
            }
        }
        Ok(Value::None)
    }
}
