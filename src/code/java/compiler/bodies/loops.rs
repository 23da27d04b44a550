//! `while`, `do`, `for` and for-each.

use super::context::{Origin, Target};
use super::model::Finality;
use super::types::{BOOLEAN, INT, Type};
use super::{BodyCompiler, Checked};
use crate::code::java::arithmetic::Operator;
use crate::code::java::bytecode::Op;
use crate::code::java::syntax::Node;
use crate::text::text;

impl<'a> BodyCompiler<'a> {
    /// The jump out of a loop, unless its condition always holds.
    fn loop_test(&mut self, node: Node<'a>) -> Checked<Option<usize>> {
        self.begin_statement(node.child("condition").unwrap_or(node));
        let Some(condition) = node.child("condition") else {
            return Ok(None);
        };
        let constant = self
            .value(condition, &BOOLEAN)?
            .constant
            .map(|value| value.is_true());
        if constant == Some(false) && node.kind() != "do_statement" {
            return Err(condition.fault(text!(
                "The body of this loop can never be reached.",
                "Der Rumpf dieser Schleife wird nie erreicht."
            )));
        }
        let always = constant == Some(true);
        Ok(Some(self.code.emit(if always {
            Op::Pop
        } else {
            Op::JumpIf(false, 0)
        }))
        .filter(|_| !always))
    }

    pub(super) fn repetition(&mut self, node: Node<'a>, label: Option<&'a str>) -> Checked<bool> {
        let body = node.part("body")?;
        self.check_stray_semicolon(node, body);
        self.code.line = node.line();
        for start in node.parts("init") {
            if start.kind() == "local_variable_declaration" {
                self.variables(start)?
            } else {
                self.effect(start)?
            }
        }
        let is_do = node.kind() == "do_statement";
        let (top, mut exit) = match node.kind() {
            "enhanced_for_statement" => self.next_element(node)?,
            _ => (
                self.code.here(),
                if is_do { None } else { self.loop_test(node)? },
            ),
        };
        let target = Target {
            label,
            is_loop: true,
            takes_break: true,
            ..Target::default()
        };
        let (
            goes_on,
            Target {
                breaks, continues, ..
            },
        ) = self.enclosed(target, |compiler| compiler.dependent(body))?;
        let reaches_test = !is_do || goes_on || !continues.is_empty();
        self.code.land_all(continues);
        self.code.line = node.line();
        for update in node.parts("update") {
            self.effect(update)?;
        }
        if is_do {
            exit = self.loop_test(node)?;
        }
        self.code.emit(Op::Jump(top));
        let can_end = !breaks.is_empty() || (exit.is_some() && reaches_test);
        self.code.land_all(exit.into_iter().chain(breaks));
        Ok(can_end)
    }

    /// The head of a for-each loop: where it starts over, and its jump out.
    fn next_element(&mut self, node: Node<'a>) -> Checked<(u32, Option<usize>)> {
        let source = node.part("value")?;
        let written = node.part("type")?;
        let (top, exit, element) = match self.expression(source)?.of {
            Type::Array(element) => {
                let (top, exit) = self.next_of_array(node);
                (top, exit, Type::clone(&element))
            }
            of if self
                .symbols
                .is_subtype(&of, &self.symbols.library_type("Iterable")) =>
            {
                self.next_of_iterable(node, &of)?
            }
            _ => {
                return Err(source.fault(text!(
                    "A loop with `:` goes through an array or a collection.",
                    "Eine Schleife mit `:` geht durch ein Array oder eine Sammlung."
                )));
            }
        };
        let wanted = if written.text() == "var" {
            element.clone()
        } else {
            self.declarer().resolve(written, node.child("dimensions"))?
        };
        if !self.symbols.is_convertible(&element, &wanted) {
            return Err(written.fault(text!(
                "The elements are `{}`, not `{}`.",
                "Die Elemente sind `{}`, nicht `{}`.",
                self.symbols.name_of(&element),
                self.symbols.name_of(&wanted)
            )));
        }
        self.convert(&element, &wanted, 0);
        self.put_into_next_slot();
        self.declare(
            node.part("name")?,
            wanted.into(),
            Finality::Variable,
            Origin::Declared,
        )?;
        Ok((top, Some(exit)))
    }

    fn next_of_array(&mut self, node: Node) -> (u32, usize) {
        let array = self.set_aside(Type::Null);
        self.code.push_int(-1);
        let index = self.set_aside(INT);
        let top = self.code.here();
        self.begin_statement(node);
        self.code.push_int(1);
        self.code.emit_all([
            Op::Load(index),
            Op::Binary(Operator::Add),
            Op::Store(index),
            Op::Load(array),
            Op::Length,
            Op::Binary(Operator::Less),
        ]);
        let exit = self.code.emit(Op::JumpIf(false, 0));
        self.code
            .emit_all([Op::Load(array), Op::Load(index), Op::LoadElement]);
        (top, exit)
    }

    fn next_of_iterable(&mut self, node: Node<'a>, of: &Type) -> Checked<(u32, usize, Type)> {
        let iterator = self.call_named(node, of, "iterator", &[])?;
        let slot = self.set_aside(iterator.clone());
        let top = self.code.here();
        self.begin_statement(node);
        self.code.emit(Op::Load(slot));
        self.call_named(node, &iterator, "hasNext", &[])?;
        let exit = self.code.emit(Op::JumpIf(false, 0));
        self.code.emit(Op::Load(slot));
        Ok((top, exit, self.call_named(node, &iterator, "next", &[])?))
    }
}
