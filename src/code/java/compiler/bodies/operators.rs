//! Operators, with Java's promotions. Constant operands are worked out at once.

use super::literals::literal;
use super::types::{BOOLEAN, TEXT, Type, Typed};
use super::{BodyCompiler, Checked};
use crate::code::java::arithmetic::Operator::{self, *};
use crate::code::java::bytecode::Op;
use crate::code::java::syntax::Node;
use crate::code::java::value::{Primitive, Value};
use crate::text::text;

/// Longer constants are joined when the program runs, where memory is counted.
const LONGEST_FOLDED_STRING: usize = 1000;

impl<'a> BodyCompiler<'a> {
    pub(super) fn binary(&mut self, node: Node<'a>) -> Checked<Typed> {
        let start = self.code.here();
        let symbol = node.part("operator")?.text();
        let left = node.part("left")?;
        let right = node.part("right")?;
        if let "&&" | "||" = symbol {
            let a = self.value(left, &BOOLEAN)?.constant;
            self.code.emit(Op::Copy(1));
            let decided = self.code.emit(Op::JumpIf(symbol == "||", 0));
            self.code.emit(Op::Pop);
            let b = self.value(right, &BOOLEAN)?.constant;
            self.code.land(decided);
            let constant = a.zip(b).map(|(a, b)| {
                if a.is_true() == (symbol == "||") {
                    a
                } else {
                    b
                }
            });
            return Ok(self.code.folded(
                start,
                Typed {
                    of: BOOLEAN,
                    constant,
                },
            ));
        }
        let a = self.expression(left)?;
        let b = self.expression(right)?;
        let result = self.operate(node, symbol, a, b)?;
        Ok(self.code.folded(start, result))
    }

    /// Applies an operator to the two values on top of the stack.
    pub(super) fn operate(
        &mut self,
        node: Node,
        symbol: &str,
        a: Typed,
        b: Typed,
    ) -> Checked<Typed> {
        let operator = Operator::of(symbol);
        if operator == Some(Add) && (a.of == TEXT || b.of == TEXT) {
            return self.concatenate(node, &a, &b);
        }
        let Some((operator, common)) = operator.and_then(|operator| {
            Some((operator, self.symbols.operand_type(operator, &a.of, &b.of)?))
        }) else {
            return Err(node.fault(text!(
                "`{symbol}` does not work between `{}` and `{}`.",
                "`{symbol}` geht nicht zwischen `{}` und `{}`.",
                self.symbols.name_of(&a.of),
                self.symbols.name_of(&b.of)
            )));
        };
        self.convert(&a.of, &common, 1);
        self.convert(&b.of, &common, 0);
        self.code.emit(Op::Binary(operator));
        let constant = a
            .constant_as(&common)
            .zip(b.constant_as(&common))
            .and_then(|(a, b)| operator.apply(&a, &b).ok());
        let compares = matches!(
            operator,
            Less | LessOrEqual | Greater | GreaterOrEqual | Equal | NotEqual
        );
        Ok(Typed {
            of: if compares { BOOLEAN } else { common },
            constant,
        })
    }

    fn concatenate(&mut self, node: Node, a: &Typed, b: &Typed) -> Checked<Typed> {
        self.stringify(node, &a.of, 1)?;
        self.stringify(node, &b.of, 0)?;
        self.code.emit(Op::Concatenate);
        let units = |typed: &Typed| {
            Some(
                typed
                    .constant
                    .as_ref()?
                    .stringified(typed.of.primitive())
                    .units()
                    .ok()?
                    .to_vec(),
            )
        };
        let joined = units(a)
            .zip(units(b))
            .map(|(a, b)| [a, b].concat())
            .filter(|joined| joined.len() <= LONGEST_FOLDED_STRING);
        Ok(Typed {
            of: TEXT,
            constant: joined.map(|joined| Value::String(joined.into())),
        })
    }

    pub(super) fn unary(&mut self, node: Node<'a>) -> Checked<Typed> {
        let start = self.code.here();
        let symbol = node.part("operator")?.text();
        let operand = node.part("operand")?;
        let typed = match literal(operand, symbol == "-") {
            Some((of, value)) => self.code.constant(of, value),
            None => self.expression(operand)?,
        };
        let result = match (symbol, self.symbols.unboxed(&typed.of)) {
            ("!", Some(Primitive::Boolean)) => {
                let truth = self.code.constant(BOOLEAN, true.into());
                self.operate(node, "^", typed, truth)?
            }
            ("~", Some(of)) if of.is_whole() => {
                let ones = self.code.push_int(-1);
                self.operate(node, "^", typed, ones)?
            }
            ("+", Some(of)) if of.is_number() => {
                self.assign(node, typed, &Type::Primitive(of.promoted(of)))?
            }
            ("-", Some(of)) if of.is_number() => {
                let Typed { of, constant } =
                    self.assign(node, typed, &Type::Primitive(of.promoted(of)))?;
                self.code.emit(Op::Negate);
                Typed {
                    of,
                    constant: constant.map(|value| value.negated()),
                }
            }
            _ => {
                return Err(node.fault(text!(
                    "`{symbol}` does not work on `{}`.",
                    "`{symbol}` geht nicht mit `{}`.",
                    self.symbols.name_of(&typed.of)
                )));
            }
        };
        Ok(self.code.folded(start, result))
    }
}
