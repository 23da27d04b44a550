//! Operators and casts, with Java's promotions. Constant operands are worked out at once.

use super::arithmetic::Operator::{self, *};
use super::code::{Op, Value};
use super::compiler::{Checked, Compiler, Typed, wording};
use super::expressions::literal;
use super::syntax::Node;
use super::types::{INT, Number, Type};
use crate::text::text;

/// Longer constants are joined when the program runs, where memory is counted.
const LONGEST_FOLDED_STRING: usize = 1000;

fn promoted(a: Number, b: Number) -> Number {
    a.max(b).max(Number::Int)
}

impl<'a> Compiler<'a> {
    pub fn binary(&mut self, node: Node<'a>) -> Checked<Typed> {
        let start = self.here();
        let symbol = node.part("operator")?.text();
        let left = node.part("left")?;
        let right = node.part("right")?;
        if let "&&" | "||" = symbol {
            let a = self.value(left, &Type::Boolean)?.constant;
            self.emit(Op::Copy(1));
            let decided = self.emit(Op::JumpIf(symbol == "||", 0));
            self.emit(Op::Pop);
            let b = self.value(right, &Type::Boolean)?.constant;
            self.land(decided);
            return Ok(self.folded(
                start,
                Type::Boolean,
                a.zip(b).map(|(a, b)| {
                    if a.is_true() == (symbol == "||") {
                        a
                    } else {
                        b
                    }
                }),
            ));
        }
        let mut a = self.expression(left)?;
        // An object can only be joined to a string, and has to be put into words while it is on
        // top.
        if symbol == "+" && matches!(a.of, Type::Class(..) | Type::Exception(_)) {
            self.stringify(left, &a.of)?;
            a = Type::String.into();
        }
        let b = self.expression(right)?;
        let Typed { of, constant } = self.operate(node, symbol, a, b)?;
        Ok(self.folded(start, of, constant))
    }

    /// Applies an operator to the two values on top of the stack.
    pub fn operate(&mut self, node: Node, symbol: &str, a: Typed, b: Typed) -> Checked<Typed> {
        let misfit = || {
            node.fault(text!(
                "`{symbol}` does not work between `{}` and `{}`.",
                "`{symbol}` geht nicht zwischen `{}` und `{}`.",
                a.of,
                b.of
            ))
        };
        let operator = Operator::of(symbol)
            .filter(|_| !matches!(a.of, Type::Void | Type::Namespace(_)))
            .ok_or_else(misfit)?;
        if operator == Add && (a.of == Type::String || b.of == Type::String) {
            self.stringify(node, &b.of)?;
            self.emit(Op::Stringify(wording(&a.of), 1));
            self.emit(Op::Concatenate);
            let units = |typed: &Typed| {
                Some(
                    typed
                        .constant
                        .as_ref()?
                        .stringified(wording(&typed.of))
                        .units()
                        .ok()?
                        .to_vec(),
                )
            };
            let joined = units(&a)
                .zip(units(&b))
                .map(|(a, b)| [a, b].concat())
                .filter(|joined| joined.len() <= LONGEST_FOLDED_STRING);
            return Ok(Typed {
                of: Type::String,
                constant: joined.map(|joined| Value::String(joined.into())),
            });
        }
        let are_whole = a.of.is_whole() && b.of.is_whole();
        let common = match (operator, a.of.number().zip(b.of.number())) {
            (ShiftLeft | ShiftRight | ShiftRightUnsigned, Some((a, _))) if are_whole => {
                Type::Number(promoted(a, a))
            }
            (ShiftLeft | ShiftRight | ShiftRightUnsigned | And | Or | Xor, Some(_))
                if !are_whole =>
            {
                return Err(misfit());
            }
            (_, Some((a, b))) => Type::Number(promoted(a, b)),
            (And | Or | Xor | Equal | NotEqual, None)
                if a.of == Type::Boolean && b.of == Type::Boolean =>
            {
                Type::Boolean
            }
            (Equal | NotEqual, None)
                if a.of.is_reference() && (a.of.widens_to(&b.of) || b.of.widens_to(&a.of)) =>
            {
                Type::Null
            }
            _ => return Err(misfit()),
        };
        self.convert(&a.of, &common, 1);
        self.convert(&b.of, &common, 0);
        self.emit(Op::Binary(operator));
        let known = |typed: Typed| {
            typed.constant.map(|value| {
                common
                    .number()
                    .map_or(value.clone(), |to| value.converted(to))
            })
        };
        let constant = known(a)
            .zip(known(b))
            .and_then(|(a, b)| operator.apply(&a, &b).ok());
        let compares = matches!(
            operator,
            Less | LessOrEqual | Greater | GreaterOrEqual | Equal | NotEqual
        );
        Ok(Typed {
            of: if compares { Type::Boolean } else { common },
            constant,
        })
    }

    pub fn unary(&mut self, node: Node<'a>) -> Checked<Typed> {
        let start = self.here();
        let symbol = node.part("operator")?.text();
        let operand = node.part("operand")?;
        let typed = match literal(operand, symbol == "-") {
            Some((of, value)) => self.constant(of, value),
            None => self.expression(operand)?,
        };
        let result = match (symbol, typed.of.number()) {
            ("!", None) if typed.of == Type::Boolean => {
                let truth = self.constant(Type::Boolean, true.into());
                self.operate(node, "^", typed, truth)?
            }
            ("~", Some(_)) if typed.of.is_whole() => {
                let ones = self.constant(INT, Value::Int(-1));
                self.operate(node, "^", typed, ones)?
            }
            ("+", Some(number)) => Typed {
                of: Type::Number(promoted(number, number)),
                ..typed
            },
            ("-", Some(number)) => {
                self.emit(Op::Negate);
                Typed {
                    of: Type::Number(promoted(number, number)),
                    constant: typed.constant.map(|value| value.negated()),
                }
            }
            _ => {
                return Err(node.fault(text!(
                    "`{symbol}` does not work on `{}`.",
                    "`{symbol}` geht nicht mit `{}`.",
                    typed.of
                )));
            }
        };
        Ok(self.folded(start, result.of, result.constant))
    }

    pub fn cast(&mut self, node: Node<'a>) -> Checked<Typed> {
        let start = self.here();
        let to = self.resolve(node.part("type")?, None)?;
        let Typed { of, constant } = self.expression(node.part("value")?)?;
        if of.number().zip(to.number()).is_none() && !of.widens_to(&to) {
            return Err(node.fault(text!(
                "`{of}` cannot be cast to `{to}`.",
                "`{of}` lässt sich nicht in `{to}` umwandeln."
            )));
        }
        self.convert(&of, &to, 0);
        let constant =
            constant.map(|value| to.number().map_or(value.clone(), |to| value.converted(to)));
        Ok(self.folded(start, to, constant))
    }

    pub fn choice(&mut self, node: Node<'a>) -> Checked<Typed> {
        let start = self.here();
        let condition = self
            .value(node.part("condition")?, &Type::Boolean)?
            .constant;
        let to_else = self.emit(Op::JumpIf(false, 0));
        let a = self.expression(node.part("consequence")?)?;
        let conversion = self.emit(Op::Nothing);
        let to_end = self.emit(Op::Jump(0));
        self.land(to_else);
        let b = self.expression(node.part("alternative")?)?;
        let takes = |small: &Typed, other: &Typed| {
            small.of.number().is_some() && other.of == INT && Self::fits(other, &small.of)
        };
        let of = match a.of.number().zip(b.of.number()) {
            _ if takes(&a, &b) => a.of.clone(),
            _ if takes(&b, &a) || a.of.widens_to(&b.of) => b.of.clone(),
            _ if b.of.widens_to(&a.of) => a.of.clone(),
            Some((a, b)) => Type::Number(promoted(a, b)),
            None => {
                return Err(node.fault(text!(
                    "The two results of `? :` do not match: `{}` and `{}`.",
                    "Die beiden Ergebnisse von `? :` passen nicht zusammen: `{}` und `{}`.",
                    a.of,
                    b.of
                )));
            }
        };
        self.convert(&b.of, &of, 0);
        self.program.ops[conversion] = of.number().map_or(Op::Nothing, |to| Op::Convert(to, 0));
        self.land(to_end);
        let chosen = condition
            .zip(a.constant.zip(b.constant))
            .map(|(truth, (a, b))| if truth.is_true() { a } else { b });
        let constant =
            chosen.map(|value| of.number().map_or(value.clone(), |to| value.converted(to)));
        Ok(self.folded(start, of, constant))
    }
}
