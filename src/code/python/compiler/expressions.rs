//! Expressions, each of which leaves one value on the stack.

use super::functions::Gathering;
use super::{Checked, Compiler, Label, ScopeKind};
use crate::code::Fault;
use crate::code::python::bytecode::{Comparison, Constant, Op, Operator, Place, Unary};
use crate::code::python::formatting::MOST_DIGITS;
use crate::code::python::names::Name;
use crate::text::text;
use num_bigint::BigInt;
use ruff_python_ast::{
    self as ast, BoolOp, CmpOp, ConversionFlag, Expr, FStringPart, InterpolatedStringElement,
    Keyword, Number, UnaryOp,
};
use ruff_text_size::{Ranged, TextRange};

pub(super) fn operator(operator: ast::Operator) -> Operator {
    match operator {
        ast::Operator::Add => Operator::Add,
        ast::Operator::Sub => Operator::Subtract,
        ast::Operator::Mult => Operator::Multiply,
        ast::Operator::MatMult => Operator::MatrixMultiply,
        ast::Operator::Div => Operator::Divide,
        ast::Operator::Mod => Operator::Modulo,
        ast::Operator::Pow => Operator::Power,
        ast::Operator::LShift => Operator::ShiftLeft,
        ast::Operator::RShift => Operator::ShiftRight,
        ast::Operator::BitOr => Operator::Or,
        ast::Operator::BitXor => Operator::Xor,
        ast::Operator::BitAnd => Operator::And,
        ast::Operator::FloorDiv => Operator::FloorDivide,
    }
}

fn comparison(operator: CmpOp) -> &'static [Op] {
    match operator {
        CmpOp::Eq => &[Op::Compare(Comparison::Equal)],
        CmpOp::NotEq => &[Op::Compare(Comparison::NotEqual)],
        CmpOp::Lt => &[Op::Compare(Comparison::Less)],
        CmpOp::LtE => &[Op::Compare(Comparison::LessOrEqual)],
        CmpOp::Gt => &[Op::Compare(Comparison::Greater)],
        CmpOp::GtE => &[Op::Compare(Comparison::GreaterOrEqual)],
        CmpOp::Is => &[Op::Is],
        CmpOp::IsNot => &[Op::Is, Op::Not],
        CmpOp::In => &[Op::Contains],
        CmpOp::NotIn => &[Op::Contains, Op::Not],
    }
}

/// The parser gives a large one as it was written.
fn whole_number(literal: &ast::Int) -> Option<BigInt> {
    let written = literal.to_string().to_lowercase().replace('_', "");
    let mut radixes = [("0x", 16), ("0o", 8), ("0b", 2), ("", 10)].into_iter();
    let (digits, radix) =
        radixes.find_map(|(prefix, radix)| Some((written.strip_prefix(prefix)?, radix)))?;
    BigInt::parse_bytes(
        (digits.len() <= MOST_DIGITS).then_some(digits.as_bytes())?,
        radix,
    )
}

/// `None` unless it is a plain number, a text, or a tuple of such.
fn constant_of(expression: &Expr) -> Option<Constant> {
    match expression {
        Expr::StringLiteral(text) => Some(Constant::Text(text.value.to_str().into())),
        Expr::NumberLiteral(number) => whole_number(number.value.as_int()?).map(Constant::Int),
        Expr::UnaryOp(unary) if unary.op == UnaryOp::USub => {
            whole_number(unary.operand.as_number_literal_expr()?.value.as_int()?)
                .map(|number| Constant::Int(-number))
        }
        Expr::Tuple(tuple) => tuple
            .iter()
            .map(constant_of)
            .collect::<Option<_>>()
            .map(Constant::Tuple),
        _ => None,
    }
}

impl Compiler<'_> {
    pub(super) fn misplaced_star(&self, place: TextRange) -> Fault {
        self.fault(
            place,
            text!("A `*` cannot stand here.", "Hier darf kein `*` stehen."),
        )
    }

    /// An op is on the line where its expression begins.
    pub(super) fn expression(&mut self, expression: &Expr) -> Checked {
        let line = self.line_of(expression.range());
        let outer = std::mem::replace(&mut self.line, line);
        self.evaluate(expression)?;
        self.line = outer;
        Ok(())
    }

    fn evaluate(&mut self, expression: &Expr) -> Checked {
        let place = expression.range();
        match expression {
            Expr::Name(name) => self.load(&name.id, place)?,
            Expr::NoneLiteral(_) => self.constant(Constant::None),
            Expr::EllipsisLiteral(_) => self.built_in("Ellipsis"),
            Expr::BooleanLiteral(flag) => self.constant(Constant::Flag(flag.value)),
            Expr::StringLiteral(text) => self.string(text.value.to_str()),
            Expr::NumberLiteral(number) => self.number_literal(&number.value, 1, place)?,
            Expr::FString(text) => self.formatted_string(text)?,
            Expr::UnaryOp(unary) => self.unary(unary)?,
            Expr::BinOp(binary) => {
                self.expression(&binary.left)?;
                self.expression(&binary.right)?;
                self.emit(Op::Binary(operator(binary.op)));
            }
            Expr::BoolOp(chain) => self.short_circuit(chain)?,
            Expr::Compare(chain) => self.comparisons(chain)?,
            Expr::If(choice) => {
                let (otherwise, end) = (self.label(), self.label());
                self.condition(&choice.test, false, otherwise)?;
                self.expression(&choice.body)?;
                self.jump(end);
                self.place(otherwise);
                self.expression(&choice.orelse)?;
                self.place(end);
            }
            Expr::Named(named) => {
                self.expression(&named.value)?;
                self.emit(Op::Copy(0));
                self.assign(&named.target)?;
            }
            Expr::Attribute(attribute) => {
                let name = self.owner_of(attribute)?;
                self.emit(Op::LoadAttribute(name));
            }
            Expr::Subscript(subscript) => {
                self.expression(&subscript.value)?;
                self.expression(&subscript.slice)?;
                self.emit(Op::GetItem);
            }
            Expr::Slice(slice) => {
                for part in [&slice.lower, &slice.upper, &slice.step] {
                    self.value_or_none(part.as_deref())?;
                }
                self.emit(Op::BuildSlice);
            }
            Expr::Call(call) => self.call(call)?,
            Expr::Lambda(lambda) => self.lambda(lambda)?,
            Expr::List(list) => self.list(list.iter())?,
            Expr::Tuple(_) if let Some(constant) = constant_of(expression) => {
                self.constant(constant)
            }
            Expr::Tuple(tuple) if tuple.iter().any(Expr::is_starred_expr) => {
                self.list(tuple.iter())?;
                self.apply("tuple");
            }
            Expr::Tuple(tuple) => {
                tuple.iter().try_for_each(|item| self.expression(item))?;
                self.emit(Op::BuildTuple(tuple.len() as u32));
            }
            Expr::Set(set) => {
                self.list(set.iter())?;
                self.apply("set");
            }
            Expr::Dict(dict) => self.dict(dict)?,
            Expr::ListComp(list) => {
                self.comprehension(Gathering::List(&list.elt), &list.generators, place)?
            }
            Expr::SetComp(set) => {
                self.comprehension(Gathering::Set(&set.elt), &set.generators, place)?
            }
            Expr::Generator(values) => {
                self.comprehension(Gathering::Generator(&values.elt), &values.generators, place)?
            }
            Expr::DictComp(dict) => {
                let key = dict
                    .key
                    .as_deref()
                    .ok_or_else(|| self.misplaced_star(place))?;
                self.comprehension(Gathering::Dict(key, &dict.value), &dict.generators, place)?;
            }
            Expr::Yield(given) => {
                self.become_generator(place)?;
                self.value_or_none(given.value.as_deref())?;
                self.emit(Op::Yield);
            }
            Expr::YieldFrom(inner) => self.yield_from(inner)?,
            Expr::Starred(_) => return Err(self.misplaced_star(place)),
            Expr::BytesLiteral(_) => return self.refuse(place, "bytes"),
            Expr::Await(_) => return self.refuse(place, "await"),
            Expr::TString(_) | Expr::IpyEscapeCommand(_) => return self.refuse(place, "t\"…\""),
        }
        Ok(())
    }

    fn number_literal(&mut self, number: &Number, sign: i8, place: TextRange) -> Checked {
        let constant = match number {
            Number::Int(whole) => {
                Constant::Int(whole_number(whole).ok_or_else(|| self.too_large(place))? * sign)
            }
            Number::Float(real) => Constant::Float((real * f64::from(sign)).to_bits()),
            Number::Complex { .. } => return self.refuse(place, "complex"),
        };
        self.constant(constant);
        Ok(())
    }

    fn unary(&mut self, unary: &ast::ExprUnaryOp) -> Checked {
        match (unary.op, &*unary.operand) {
            (UnaryOp::USub, Expr::NumberLiteral(number)) => {
                return self.number_literal(&number.value, -1, unary.range);
            }
            (UnaryOp::Not, operand) => self.check_condition(operand),
            _ => {}
        }
        self.expression(&unary.operand)?;
        self.emit(match unary.op {
            UnaryOp::Not => Op::Not,
            UnaryOp::Invert => Op::Unary(Unary::Invert),
            UnaryOp::UAdd => Op::Unary(Unary::Plus),
            UnaryOp::USub => Op::Unary(Unary::Minus),
        });
        Ok(())
    }

    /// Jumps if the condition has this truth, and leaves nothing on the stack.
    pub(super) fn condition(&mut self, condition: &Expr, truth: bool, target: Label) -> Checked {
        match condition {
            Expr::UnaryOp(unary) if unary.op == UnaryOp::Not => {
                return self.condition(&unary.operand, !truth, target);
            }
            Expr::BooleanLiteral(flag) if flag.value == truth => self.jump(target),
            Expr::BooleanLiteral(_) => {}
            Expr::Compare(chain)
                if let ([lower, upper], [middle, last]) = (&*chain.ops, &*chain.comparators) =>
            {
                let (goes_on, end) = (self.label(), self.label());
                self.expression(&chain.left)?;
                self.expression(middle)?;
                self.emit_all(
                    [Op::Swap(1), Op::Copy(1)]
                        .into_iter()
                        .chain(comparison(*lower).iter().copied()),
                );
                self.jump_if(true, goes_on);
                self.emit(Op::Pop);
                self.jump(if truth { end } else { target });
                self.place(goes_on);
                self.expression(last)?;
                self.emit_all(comparison(*upper).iter().copied());
                self.jump_if(truth, target);
                self.place(end);
            }
            Expr::BoolOp(chain) => {
                let (deciding, end) = (chain.op == BoolOp::Or, self.label());
                for (number, part) in chain.values.iter().enumerate() {
                    match deciding == truth || number + 1 == chain.values.len() {
                        true => self.condition(part, truth, target)?,
                        false => self.condition(part, deciding, end)?,
                    }
                }
                self.place(end);
            }
            _ => {
                self.check_condition(condition);
                self.expression(condition)?;
                self.jump_if(truth, target);
            }
        }
        Ok(())
    }

    fn short_circuit(&mut self, chain: &ast::ExprBoolOp) -> Checked {
        let end = self.label();
        for (number, part) in chain.values.iter().enumerate() {
            if number > 0 {
                self.emit(Op::Copy(0));
                self.jump_if(chain.op == BoolOp::Or, end);
                self.emit(Op::Pop);
            }
            self.expression(part)?;
        }
        self.place(end);
        Ok(())
    }

    fn comparisons(&mut self, chain: &ast::ExprCompare) -> Checked {
        let (failed, end) = (self.label(), self.label());
        self.expression(&chain.left)?;
        for (number, (operator, right)) in chain.ops.iter().zip(&chain.comparators).enumerate() {
            let goes_on = number + 1 < chain.ops.len();
            self.expression(right)?;
            if goes_on {
                self.emit_all([Op::Swap(1), Op::Copy(1)]);
            }
            self.emit_all(comparison(*operator).iter().copied());
            if goes_on {
                self.emit(Op::Copy(0));
                self.jump_if(false, failed);
                self.emit(Op::Pop);
            }
        }
        if chain.ops.len() > 1 {
            self.jump(end);
            self.place(failed);
            self.emit_all([Op::Swap(1), Op::Pop]);
            self.place(end);
        }
        Ok(())
    }

    /// Pushes the owner, and returns the name.
    fn owner_of(&mut self, attribute: &ast::ExprAttribute) -> Checked<Name> {
        let name = self.name(&attribute.attr);
        if self.is_users() {
            self.made.mentioned.insert(name);
            if let Some(object) = attribute
                .value
                .as_name_expr()
                .and_then(|owner| self.object_named(&owner.id))
            {
                self.check_member(object, &attribute.attr)?;
            }
        }
        self.expression(&attribute.value)?;
        Ok(name)
    }

    pub(super) fn list<'b>(&mut self, items: impl Iterator<Item = &'b Expr>) -> Checked {
        let mut items = items.peekable();
        let mut plain = 0;
        while let Some(item) = items.next_if(|item| !item.is_starred_expr()) {
            self.expression(item)?;
            plain += 1;
        }
        self.emit(Op::BuildList(plain));
        for item in items {
            let (value, op) = item
                .as_starred_expr()
                .map_or((item, Op::Append), |all| (&all.value, Op::Extend));
            self.expression(value)?;
            self.emit(op);
        }
        Ok(())
    }

    fn dict(&mut self, dict: &ast::ExprDict) -> Checked {
        self.emit(Op::BuildDict);
        for item in dict.iter() {
            match &item.key {
                Some(key) => {
                    self.expression(key)?;
                    self.expression(&item.value)?;
                    self.emit(Op::Insert);
                }
                None => self.merge("_merged", &item.value)?,
            }
        }
        Ok(())
    }

    fn merge(&mut self, helper: &str, mapping: &Expr) -> Checked {
        self.built_in(helper);
        self.emit(Op::Swap(1));
        self.expression(mapping)?;
        self.emit(Op::Call(2));
        Ok(())
    }

    pub(super) fn keyword_dict(&mut self, keywords: &[Keyword]) -> Checked {
        self.emit(Op::BuildDict);
        for keyword in keywords {
            match &keyword.arg {
                Some(name) => {
                    self.string(name);
                    self.expression(&keyword.value)?;
                    self.emit(Op::Insert);
                }
                None => self.merge("_merged_keywords", &keyword.value)?,
            }
        }
        Ok(())
    }

    fn call(&mut self, call: &ast::ExprCall) -> Checked {
        let (positional, keywords) = (&call.arguments.args, &call.arguments.keywords);
        let count = u16::try_from(positional.len() + keywords.len())
            .map_err(|_| self.too_large(call.range()))?;
        if positional.iter().any(Expr::is_starred_expr)
            || keywords.iter().any(|keyword| keyword.arg.is_none())
        {
            self.expression(&call.func)?;
            self.list(positional.iter())?;
            self.keyword_dict(keywords)?;
            self.emit(Op::CallSpread);
            return Ok(());
        }
        let op = match &*call.func {
            Expr::Name(name) if name.id == "super" && count == 0 => {
                return self.bare_super(name.range);
            }
            Expr::Attribute(method) if keywords.is_empty() => {
                let name = self.owner_of(method)?;
                self.emit(Op::LoadMethod(name));
                Op::CallMethod(count)
            }
            function => {
                self.expression(function)?;
                self.call_op(count, keywords)?
            }
        };
        let values = positional
            .iter()
            .chain(keywords.iter().map(|keyword| &keyword.value));
        values
            .into_iter()
            .try_for_each(|value| self.expression(value))?;
        self.emit(op);
        Ok(())
    }

    fn call_op(&mut self, count: u16, keywords: &[Keyword]) -> Checked<Op> {
        if keywords.is_empty() {
            return Ok(Op::Call(count));
        }
        let mut names = Vec::new();
        for spelling in keywords.iter().filter_map(|keyword| keyword.arg.as_ref()) {
            let name = self.intern(spelling);
            if names.contains(&name) {
                return Err(self.fault(
                    spelling.range,
                    text!(
                        "`{spelling}` is given twice.",
                        "`{spelling}` ist zweimal angegeben."
                    ),
                ));
            }
            names.push(name);
        }
        self.made.keywords.push(names);
        Ok(Op::CallNamed(count, self.made.keywords.len() as u32 - 1))
    }

    fn bare_super(&mut self, place: TextRange) -> Checked {
        let has_receiver =
            self.scope().kind == ScopeKind::Function && self.scope().code.parameters.positional > 0;
        let Some(class) = self
            .captured(self.scopes.len() - 1, Name::CLASS)
            .filter(|_| has_receiver)
        else {
            let words = text!(
                "`super()` can only stand in a method that has `self`.",
                "`super()` darf nur in einer Methode mit `self` stehen."
            );
            return Err(self.fault(place, words));
        };
        self.built_in("super");
        self.emit_all([
            Op::Load(Place::Local(class)),
            Op::Load(Place::Local(0)),
            Op::Call(2),
        ]);
        Ok(())
    }

    fn become_generator(&mut self, place: TextRange) -> Checked {
        let scope = self.scope();
        let is_function = scope.kind == ScopeKind::Function
            && (scope.code.name() == "<lambda>" || !scope.code.name().starts_with('<'));
        scope.code.is_generator = true;
        match is_function {
            true => Ok(()),
            false => Err(self.fault(
                place,
                text!(
                    "`yield` can only stand in a function.",
                    "`yield` darf nur in einer Funktion stehen."
                ),
            )),
        }
    }

    fn yield_from(&mut self, inner: &ast::ExprYieldFrom) -> Checked {
        self.become_generator(inner.range)?;
        let (again, done) = (self.label(), self.label());
        self.expression(&inner.value)?;
        self.emit(Op::Iterate);
        let iterator = self.set_aside();
        self.constant(Constant::None);
        self.constant(Constant::None);
        self.place(again);
        // Below the function go what was sent and what was thrown in.
        self.built_in("_relay");
        self.emit_all([Op::Swap(2), Op::Swap(1)]);
        self.load_slot(iterator);
        self.emit_all([Op::Call(3), Op::Unpack(2)]);
        self.jump_if(true, done);
        self.emit(Op::Relay);
        self.jump(again);
        self.place(done);
        self.release(iterator);
        Ok(())
    }

    fn formatted_string(&mut self, text: &ast::ExprFString) -> Checked {
        for part in &text.value {
            match part {
                FStringPart::Literal(literal) => self.string(&literal.value),
                FStringPart::FString(inner) => self.elements(&inner.elements)?,
            }
        }
        self.emit(Op::BuildString(text.value.iter().count() as u32));
        Ok(())
    }

    fn elements(&mut self, elements: &[InterpolatedStringElement]) -> Checked {
        let mut count = elements.len() as u32;
        for element in elements {
            match element {
                InterpolatedStringElement::Literal(literal) => self.string(&literal.value),
                InterpolatedStringElement::Interpolation(field) => {
                    if let Some(shown) = &field.debug_text {
                        self.string(shown.as_str());
                        count += 1;
                    }
                    self.field(field)?;
                }
            }
        }
        self.emit(Op::BuildString(count));
        Ok(())
    }

    fn field(&mut self, field: &ast::InterpolatedElement) -> Checked {
        self.expression(&field.expression)?;
        match field.conversion {
            ConversionFlag::Str => self.apply("str"),
            ConversionFlag::Repr => self.apply("repr"),
            ConversionFlag::Ascii => self.apply("ascii"),
            ConversionFlag::None if field.debug_text.is_some() && field.format_spec.is_none() => {
                self.apply("repr")
            }
            ConversionFlag::None => {}
        }
        match &field.format_spec {
            Some(specification) => self.elements(&specification.elements)?,
            None => self.string(""),
        }
        self.emit(Op::Format);
        Ok(())
    }
}
