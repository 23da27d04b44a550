//! Statements. Each says whether the code after it can be reached.

use super::context::{Enclosure, Origin, Target};
use super::declaring::classes::kind_of;
use super::model::Finality;
use super::types::{BOOLEAN, Type};
use super::{BodyCompiler, Checked};
use crate::code::java::bytecode::Op;
use crate::code::java::syntax::Node;
use crate::text::text;

impl<'a> BodyCompiler<'a> {
    pub(super) fn begin_statement(&mut self, node: Node) {
        self.code.line = node.line();
        if self.code.line != 0 {
            self.code.emit(Op::Statement);
        }
    }

    pub(super) fn sequence(&mut self, statements: Vec<Node<'a>>) -> Checked<bool> {
        let mut goes_on = true;
        for statement in statements {
            if !goes_on {
                return Err(statement.fault(text!(
                    "This statement can never be reached.",
                    "Diese Anweisung wird nie erreicht."
                )));
            }
            let before = self.context.locals.len();
            goes_on &= self.statement(statement)?;
            self.hide_patterns(statement, before);
        }
        Ok(goes_on)
    }

    /// The variable of an `instanceof` only outlives a statement that tests for the opposite.
    fn hide_patterns(&mut self, statement: Node, first: usize) {
        if statement
            .child("condition")
            .is_none_or(|condition| !condition.text().contains("!("))
        {
            for local in self.context.locals[first..]
                .iter_mut()
                .filter(|local| local.origin == Origin::Pattern)
            {
                local.name = "";
            }
        }
    }

    pub(super) fn block(&mut self, node: Node<'a>) -> Checked<bool> {
        // The same block may be compiled many times over, as a `finally`.
        self.spend(node, node.text().len() / 4)?;
        self.scoped(|compiler| compiler.sequence(node.children()))
    }

    pub(super) fn statement(&mut self, node: Node<'a>) -> Checked<bool> {
        self.labelled(node, None)
    }

    /// The body of an `if` or a loop.
    pub(super) fn dependent(&mut self, node: Node<'a>) -> Checked<bool> {
        if node.kind() == "local_variable_declaration" {
            return Err(node.fault(text!(
                "A declaration needs `{{ }}` round it here.",
                "Eine Deklaration braucht hier `{{ }}`."
            )));
        }
        self.scoped(|compiler| compiler.statement(node))
    }

    /// A `;` that ends an `if` or a loop before the block that was meant for it.
    pub(super) fn check_stray_semicolon(&mut self, node: Node, body: Node) {
        if body.kind() == ";" && node.next().is_some_and(|next| next.kind() == "block") {
            let word = node
                .text()
                .split(|letter: char| !letter.is_alphabetic())
                .next()
                .unwrap_or_default();
            self.warn(body, text!("This `;` ends the `{word}`, so the block after it does not belong to it. Remove the `;`.", "Dieses `;` beendet das `{word}`, darum gehört der Block danach nicht dazu. Entferne das `;`."));
        }
    }

    fn labelled(&mut self, node: Node<'a>, label: Option<&'a str>) -> Checked<bool> {
        self.spend(node, 0)?;
        match node.kind() {
            ";" => return Ok(true),
            "while_statement" | "do_statement" | "for_statement" | "enhanced_for_statement" => {
                return self.scoped(|compiler| compiler.repetition(node, label));
            }
            _ if label.is_some() => {
                return self.breakable(
                    Target {
                        label,
                        ..Target::default()
                    },
                    |compiler| compiler.statement(node),
                );
            }
            "block" => return self.block(node),
            "labeled_statement" => {
                return node.children().get(1).map_or(Ok(true), |inner| {
                    self.labelled(*inner, Some(node.first()?.text()))
                });
            }
            "try_statement" | "try_with_resources_statement" => return self.attempt(node),
            "synchronized_statement" => return self.block(node.part("body")?),
            _ if kind_of(&node).is_some() => return self.local_class(node).map(|()| true),
            _ => self.begin_statement(node),
        }
        match node.kind() {
            "local_variable_declaration" => self.variables(node)?,
            "expression_statement" if node.first()?.kind() == "switch_expression" => {
                return self.statement(node.first()?);
            }
            "expression_statement" => self.effect(node.first()?)?,
            "if_statement" => return self.condition(node),
            "switch_expression" => return self.switch_statement(node),
            "break_statement" | "continue_statement" => return self.jump(node).map(|()| false),
            "yield_statement" => return self.give_result(node.first()?).map(|()| false),
            "return_statement" => return self.give_back(node).map(|()| false),
            "throw_statement" => return self.throw(node.first()?).map(|()| false),
            // Java leaves assertions out unless it is told otherwise.
            "assert_statement" => {}
            _ => return Err(node.unsupported()),
        }
        Ok(true)
    }

    pub(super) fn effect(&mut self, node: Node<'a>) -> Checked<()> {
        self.expression(node)?;
        self.code.emit(Op::Pop);
        match node.kind() {
            "assignment_expression"
            | "update_expression"
            | "method_invocation"
            | "object_creation_expression" => Ok(()),
            _ => Err(node.fault(text!(
                "This works something out and does nothing with it.",
                "Das rechnet etwas aus und tut nichts damit."
            ))),
        }
    }

    pub(super) fn variables(&mut self, node: Node<'a>) -> Checked<()> {
        node.parts("declarator")
            .into_iter()
            .try_for_each(|declarator| self.variable(node, declarator).map(drop))
    }

    pub(super) fn variable(&mut self, declaration: Node<'a>, declarator: Node<'a>) -> Checked<u32> {
        let written = declaration.part("type")?;
        let value = declarator.child("value");
        let mut typed = match value {
            Some(value) if written.text() == "var" => self.expression(value)?,
            _ => {
                let of = self
                    .declarer()
                    .resolve(written, declarator.child("dimensions"))?;
                match value {
                    Some(value) => self.value(value, &of)?,
                    None => self.code.constant(of.clone(), of.zero()),
                }
            }
        };
        if matches!(typed.of, Type::Void | Type::Null) {
            return Err(written.fault(text!(
                "A variable needs a type that has values.",
                "Eine Variable braucht einen Typ, der Werte hat."
            )));
        }
        let finality = match (declaration.has_modifier("final"), value) {
            (false, _) => Finality::Variable,
            (true, None) => Finality::Blank,
            (true, Some(_)) => Finality::Fixed,
        };
        typed.constant.take_if(|_| finality != Finality::Fixed);
        self.put_into_next_slot();
        self.declare(
            declarator.part("name")?,
            typed,
            finality,
            if value.is_some() {
                Origin::Declared
            } else {
                Origin::Blank
            },
        )
    }

    fn condition(&mut self, node: Node<'a>) -> Checked<bool> {
        let consequence = node.part("consequence")?;
        self.check_stray_semicolon(node, consequence);
        self.value(node.part("condition")?, &BOOLEAN)?;
        let to_else = self.code.emit(Op::JumpIf(false, 0));
        let goes_on = self.dependent(consequence)?;
        let Some(alternative) = node.child("alternative") else {
            self.code.land(to_else);
            return Ok(true);
        };
        let to_end = self.code.emit(Op::Jump(0));
        self.code.land(to_else);
        let other_goes_on = self.dependent(alternative)?;
        self.code.land(to_end);
        Ok(goes_on || other_goes_on)
    }

    /// Compiles a body that `break` and `continue` can refer to, and returns their jumps.
    pub(super) fn enclosed(
        &mut self,
        target: Target<'a>,
        body: impl FnOnce(&mut Self) -> Checked<bool>,
    ) -> Checked<(bool, Target<'a>)> {
        self.context.enclosures.push(Enclosure::Target(target));
        let goes_on = body(self)?;
        Ok(match self.context.enclosures.pop() {
            Some(Enclosure::Target(target)) => (goes_on, target),
            _ => (goes_on, Target::default()),
        })
    }

    pub(super) fn breakable(
        &mut self,
        target: Target<'a>,
        body: impl FnOnce(&mut Self) -> Checked<bool>,
    ) -> Checked<bool> {
        let (goes_on, Target { breaks, .. }) = self.enclosed(target, body)?;
        let is_left = !breaks.is_empty();
        self.code.land_all(breaks);
        Ok(goes_on || is_left)
    }

    fn jump(&mut self, node: Node<'a>) -> Checked<()> {
        let wanted = node.children().first().map(Node::text);
        let is_break = node.kind() == "break_statement";
        let is_target = |enclosure: &Enclosure| match enclosure {
            Enclosure::Target(target) => {
                (is_break || target.is_loop)
                    && if wanted.is_some() {
                        target.label == wanted
                    } else {
                        target.takes_break
                    }
            }
            Enclosure::Choice { .. } => true,
            Enclosure::Try { .. } => false,
        };
        let found = self
            .context
            .enclosures
            .iter()
            .rposition(is_target)
            .filter(|found| matches!(self.context.enclosures[*found], Enclosure::Target(_)));
        let found = found.ok_or_else(|| {
            node.fault(text!(
                "`{}` is not inside a loop that it could refer to.",
                "`{}` steht in keiner Schleife, auf die es sich beziehen könnte.",
                node.text()
            ))
        })?;
        self.unwind(found + 1)?;
        let jump = self.code.emit(Op::Jump(0));
        if let Enclosure::Target(Target {
            breaks, continues, ..
        }) = &mut self.context.enclosures[found]
        {
            if is_break {
                breaks.push(jump)
            } else {
                continues.push(jump)
            }
        }
        Ok(())
    }

    fn give_back(&mut self, node: Node<'a>) -> Checked<()> {
        let of = match (node.children().first(), self.context.result.clone()) {
            (Some(value), Some(result)) => self.value(*value, &result)?.of,
            (None, None) => {
                self.code.push_null();
                Type::Null
            }
            (None, Some(result)) => {
                return Err(node.fault(text!(
                    "`return` needs a value of type `{}` here.",
                    "`return` braucht hier einen Wert vom Typ `{}`.",
                    self.symbols.name_of(&result)
                )));
            }
            (Some(value), None) => {
                return Err(value.fault(text!(
                    "A `void` method returns no value.",
                    "Eine `void`-Methode liefert keinen Wert."
                )));
            }
        };
        self.context.returned.get_or_insert(of);
        self.unwind_with_value(0)?;
        self.code.emit(Op::Return);
        Ok(())
    }
}
