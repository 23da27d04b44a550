//! The operators, on values of all classes.

use super::Machine;
use super::helper::Helper;
use crate::code::python::bytecode::{Operator, Unary};
use crate::code::python::interruption::{Throws, call, error};
use crate::code::python::numbers::Number;
use crate::code::python::object::Object;
use crate::code::python::value::Value;

impl Machine {
    pub fn operate(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
        is_in_place: bool,
    ) -> Throws {
        if self.instance(left).is_some() || self.instance(right).is_some() {
            return call(
                self.helper(Helper::Operate),
                &[left, right, Value::Int(operator as i64), is_in_place.into()],
            );
        }
        match self.operate_plainly(operator, left, right, is_in_place)? {
            Some(value) => Ok(value),
            None => self.unsupported(operator, left, right, is_in_place),
        }
    }

    pub fn unsupported(
        &self,
        operator: Operator,
        left: Value,
        right: Value,
        is_in_place: bool,
    ) -> Throws {
        let is_sequence =
            |value| self.sequence(self.plain(value)).is_some() || self.chars(value).is_some();
        let (one, other) = (self.class_name(left), self.class_name(right));
        let symbol = match operator {
            Operator::Add if is_sequence(left) => {
                return error!(
                    TypeError,
                    "can only concatenate {one} (not \"{other}\") to {one}"
                );
            }
            Operator::Multiply if is_sequence(left) || is_sequence(right) => {
                return error!(
                    TypeError,
                    "can't multiply sequence by non-int of type '{}'",
                    if is_sequence(left) { other } else { one }
                );
            }
            _ if is_in_place => format!("{}=", operator.symbol()),
            Operator::Power => "** or pow()".into(),
            _ => operator.symbol().into(),
        };
        error!(
            TypeError,
            "unsupported operand type(s) for {symbol}: '{one}' and '{other}'"
        )
    }

    /// Without their special methods. `None` if they do not have the operator.
    pub fn operate_plainly(
        &mut self,
        operator: Operator,
        whole_left: Value,
        whole_right: Value,
        is_in_place: bool,
    ) -> Throws<Option<Value>> {
        let (left, right) = (self.plain(whole_left), self.plain(whole_right));
        if let (Some(one), Some(other)) = (self.number(left), self.number(right)) {
            return self.of_numbers(operator, [(left, one), (right, other)]);
        }
        let is_list = matches!(self.object(left), Some(Object::List(_)));
        let is_same_class = self.class_of(left) == self.class_of(right);
        let result = match (operator, self.object(left)) {
            (Operator::Add, _) if is_list && is_in_place => {
                return call(self.helper(Helper::Extended), &[whole_left, whole_right]);
            }
            (Operator::Add, Some(Object::Text(_))) if is_same_class => {
                Some(self.joined("", &[left, right])?)
            }
            (Operator::Add, _)
                if is_same_class
                    && let Some((one, other)) = self.sequence(left).zip(self.sequence(right)) =>
            {
                Some(self.new_sequence_like(left, [one, other].concat())?)
            }
            (Operator::Multiply, _) if self.number(left).is_some() => self.repeated(right, left)?,
            (Operator::Multiply, _) => self.repeated(left, right)?,
            (Operator::Modulo, Some(Object::Text(_))) => Some(self.percent(left, whole_right)?),
            (Operator::Or, Some(Object::Dict(_))) if is_same_class => {
                let merged = if is_in_place {
                    left
                } else {
                    self.copy_table(left)?
                };
                self.entries(right)?
                    .into_iter()
                    .try_for_each(|entry| self.insert_entry(merged, entry))?;
                Some(if is_in_place { whole_left } else { merged })
            }
            (Operator::Or, Some(Object::Class(_)))
                if self.as_class(right).is_some() || right == Value::None =>
            {
                let other = if right == Value::None {
                    Value::Object(self.class_of(right))
                } else {
                    right
                };
                Some(self.new_tuple(&[left, other]))
            }
            _ if self.go_together_as_sets(left, right) => {
                let is_set = is_in_place && matches!(self.object(left), Some(Object::Set(_)));
                let result = self.of_sets(operator, left, right, is_set)?;
                return Ok(result.map(|result| if is_set { whole_left } else { result }));
            }
            _ => None,
        };
        if let Some(repeated) = result.filter(|_| is_list && is_in_place) {
            *self.list_mut(left)? = self.items(repeated)?;
            return Ok(Some(whole_left));
        }
        Ok(result)
    }

    /// The keys or items of a dict go with whatever has items.
    fn go_together_as_sets(&self, left: Value, right: Value) -> bool {
        let goes_with = |one, other| {
            let is_view = matches!(self.object(one), Some(Object::View(..)));
            self.is_set_like(one)
                && (self.is_set_like(other) || (is_view && self.is_iterable(other)))
        };
        goes_with(left, right) || goes_with(right, left)
    }

    fn of_numbers(
        &mut self,
        operator: Operator,
        [(left, one), (right, other)]: [(Value, Number); 2],
    ) -> Throws<Option<Value>> {
        let is_quadratic = matches!(
            operator,
            Operator::Multiply | Operator::FloorDivide | Operator::Modulo
        );
        self.spend(
            if is_quadratic {
                one.words() * other.words() / 8
            } else {
                0
            } + one.words()
                + other.words(),
        )?;
        let Some(result) = one.combine(operator, &other)? else {
            return Ok(None);
        };
        if operator == Operator::Power {
            self.spend(10 + result.words().pow(2) / 8)?;
        }
        let are_flags = [left, right]
            .iter()
            .all(|value| matches!(value, Value::True | Value::False));
        Ok(Some(match self.new_number(result)? {
            bit if are_flags
                && matches!(operator, Operator::And | Operator::Or | Operator::Xor) =>
            {
                (bit == Value::Int(1)).into()
            }
            number => number,
        }))
    }

    fn repeated(&mut self, sequence: Value, times: Value) -> Throws<Option<Value>> {
        let is_sequence = self.sequence(sequence).is_some() || self.chars(sequence).is_some();
        if !is_sequence || matches!(self.number(times), None | Some(Number::Float(_))) {
            return Ok(None);
        }
        let times = self.index(times)?.max(0) as usize;
        if let Some(chars) = self.chars(sequence) {
            self.check_length(chars.text.len().saturating_mul(times))?;
            return self.new_text(&chars.text.repeat(times)).map(Some);
        }
        let items = self.items(sequence)?;
        self.reserve(items.len().saturating_mul(times))?;
        self.new_sequence_like(sequence, items.repeat(times))
            .map(Some)
    }

    fn of_sets(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
        is_in_place: bool,
    ) -> Throws<Option<Value>> {
        if !matches!(
            operator,
            Operator::Or | Operator::And | Operator::Subtract | Operator::Xor
        ) {
            return Ok(None);
        }
        let others = self.items_now(right)?;
        let result = match is_in_place {
            true => left,
            false => {
                let own = self.items_now(left)?;
                self.new_set(if self.is_set_like(left) { left } else { right }, &own)?
            }
        };
        let others = self.new_set(Value::None, &others)?;
        for entry in self.entries(if operator == Operator::And {
            result
        } else {
            others
        })? {
            let is_added = match operator {
                Operator::And if self.position(others, entry.key, entry.hash)?.is_some() => false,
                Operator::Or => true,
                _ => self.remove(result, entry.key)?.is_none() && operator == Operator::Xor,
            };
            if is_added {
                self.insert_entry(result, entry)?;
            }
        }
        Ok(Some(result))
    }

    pub(super) fn unary(&mut self, operator: Unary, operand: Value) -> Throws {
        let (symbol, method) = match operator {
            Unary::Plus => ("+", "__pos__"),
            Unary::Minus => ("-", "__neg__"),
            Unary::Invert => ("~", "__invert__"),
        };
        if let Some(method) = self
            .instance(operand)
            .and_then(|_| self.special(operand, self.linked.code.name(method)?))
        {
            return call(method, &[operand]);
        }
        let result = match (operator, self.number(operand)) {
            (Unary::Plus, number) => number,
            (Unary::Minus, Some(Number::Float(real))) => Some(Number::Float(-real)),
            (_, None | Some(Number::Float(_))) => None,
            (_, Some(whole)) => Number::Small(-i64::from(operator == Unary::Invert))
                .combine(Operator::Subtract, &whole)?,
        };
        match result {
            Some(number) => self.new_number(number),
            None => error!(
                TypeError,
                "bad operand type for unary {symbol}: '{}'",
                self.class_name(operand)
            ),
        }
    }
}
