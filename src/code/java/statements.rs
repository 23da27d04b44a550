//! Statements. Each says whether the code after it can be reached.

use super::arithmetic::Operator;
use super::code::{Op, Value};
use super::compiler::{Checked, Compiler, Enclosure};
use super::syntax::Node;
use super::types::{INT, Type};
use crate::text::text;

impl<'a> Compiler<'a> {
    pub fn begin_statement(&mut self, node: Node) {
        self.line = node.line();
        if self.line != 0 {
            self.emit(Op::Statement);
        }
    }

    fn sequence(&mut self, statements: Vec<Node<'a>>) -> Checked<bool> {
        statements.into_iter().try_fold(true, |goes_on, statement| {
            Ok(self.statement(statement)? && goes_on)
        })
    }

    pub fn block(&mut self, node: Node<'a>) -> Checked<bool> {
        // The same block may be compiled many times over, as a `finally`.
        self.spend(node, node.text().len() / 4)?;
        self.scoped(|compiler| compiler.sequence(node.children()))
    }

    pub fn statement(&mut self, node: Node<'a>) -> Checked<bool> {
        self.labelled(node, None)
    }

    fn labelled(&mut self, node: Node<'a>, label: Option<&'a str>) -> Checked<bool> {
        self.spend(node, 0)?;
        match node.kind() {
            ";" => return Ok(true),
            "while_statement" | "do_statement" | "for_statement" | "enhanced_for_statement" => {
                return self.scoped(|compiler| compiler.repetition(node, label));
            }
            _ if label.is_some() => {
                return self.breakable(label, false, |compiler| compiler.statement(node));
            }
            "block" => return self.block(node),
            "labeled_statement" => {
                return node.children().get(1).map_or(Ok(true), |inner| {
                    self.labelled(*inner, Some(node.first()?.text()))
                });
            }
            "try_statement" => return self.attempt(node),
            _ => self.begin_statement(node),
        }
        match node.kind() {
            "local_variable_declaration" => self.variables(node)?,
            "expression_statement" if node.first()?.kind() == "switch_expression" => {
                return self.statement(node.first()?);
            }
            "expression_statement" => self.effect(node.first()?)?,
            "explicit_constructor_invocation" => self.other_constructor(node)?,
            "if_statement" => return self.condition(node),
            "switch_expression" => {
                return self.breakable(None, true, |compiler| {
                    compiler.scoped(|compiler| compiler.switch(node))
                });
            }
            "break_statement" | "continue_statement" => return self.jump(node).map(|()| false),
            "return_statement" => return self.give_back(node).map(|()| false),
            "throw_statement" => {
                self.value(node.first()?, &Type::Exception("Throwable"))?;
                self.emit(Op::Throw);
                return Ok(false);
            }
            // Java leaves assertions out unless it is told otherwise.
            "assert_statement" => {}
            _ => return Err(node.unsupported()),
        }
        Ok(true)
    }

    fn effect(&mut self, node: Node<'a>) -> Checked<()> {
        self.expression(node)?;
        self.emit(Op::Pop);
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

    fn variables(&mut self, node: Node<'a>) -> Checked<()> {
        let is_final = node.has_modifier("final");
        for declarator in node.parts("declarator") {
            let written = node.part("type")?;
            let value = declarator.child("value");
            let mut typed = match value {
                Some(value) if written.text() == "var" => self.expression(value)?,
                _ => {
                    let of = self.resolve(written, declarator.child("dimensions"))?;
                    value
                        .map_or(Ok(None), |value| self.value(value, &of).map(Some))?
                        .unwrap_or_else(|| self.constant(of.clone(), of.zero()))
                }
            };
            if matches!(typed.of, Type::Void | Type::Namespace(_)) {
                return Err(written.fault(text!(
                    "A variable needs a type that has values.",
                    "Eine Variable braucht einen Typ, der Werte hat."
                )));
            }
            let is_fixed = is_final && value.is_some();
            typed.constant.take_if(|_| !is_fixed);
            self.put(self.locals.len() as u32);
            self.declare(declarator.part("name")?, typed, is_fixed)?;
        }
        Ok(())
    }

    fn condition(&mut self, node: Node<'a>) -> Checked<bool> {
        self.value(node.part("condition")?, &Type::Boolean)?;
        let to_else = self.emit(Op::JumpIf(false, 0));
        let goes_on = self.scoped(|compiler| compiler.statement(node.part("consequence")?))?;
        let to_end = self.emit(Op::Jump(0));
        self.land(to_else);
        let other_goes_on = node.child("alternative").map_or(Ok(true), |other| {
            self.scoped(|compiler| compiler.statement(other))
        })?;
        self.land(to_end);
        Ok(goes_on || other_goes_on)
    }

    /// Compiles a body that `break` and `continue` can refer to, and returns the jumps of both.
    fn enclosed(
        &mut self,
        label: Option<&'a str>,
        is_loop: bool,
        takes_break: bool,
        body: impl FnOnce(&mut Self) -> Checked<bool>,
    ) -> Checked<(bool, Vec<usize>, Vec<usize>)> {
        self.enclosures.push(Enclosure::Target {
            label,
            is_loop,
            takes_break,
            breaks: Vec::new(),
            continues: Vec::new(),
        });
        let goes_on = body(self)?;
        Ok(match self.enclosures.pop() {
            Some(Enclosure::Target {
                breaks, continues, ..
            }) => (goes_on, breaks, continues),
            _ => (goes_on, Vec::new(), Vec::new()),
        })
    }

    fn breakable(
        &mut self,
        label: Option<&'a str>,
        takes_break: bool,
        body: impl FnOnce(&mut Self) -> Checked<bool>,
    ) -> Checked<bool> {
        let (goes_on, breaks, _) = self.enclosed(label, false, takes_break, body)?;
        for jump in breaks.iter() {
            self.land(*jump);
        }
        Ok(goes_on || !breaks.is_empty())
    }

    /// The jump out of a loop, unless its condition always holds.
    fn loop_test(&mut self, node: Node<'a>) -> Checked<Option<usize>> {
        self.begin_statement(node.child("condition").unwrap_or(node));
        let Some(condition) = node.child("condition") else {
            return Ok(None);
        };
        let always = self
            .value(condition, &Type::Boolean)?
            .constant
            .is_some_and(|value| value.is_true());
        Ok(Some(self.emit(if always {
            Op::Pop
        } else {
            Op::JumpIf(false, 0)
        }))
        .filter(|_| !always))
    }

    fn repetition(&mut self, node: Node<'a>, label: Option<&'a str>) -> Checked<bool> {
        self.line = node.line();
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
                self.here(),
                if is_do { None } else { self.loop_test(node)? },
            ),
        };
        let (goes_on, breaks, continues) = self.enclosed(label, true, true, |compiler| {
            compiler.scoped(|compiler| compiler.statement(node.part("body")?))
        })?;
        for jump in continues.iter() {
            self.land(*jump);
        }
        self.line = node.line();
        for update in node.parts("update") {
            self.effect(update)?;
        }
        if is_do {
            exit = self.loop_test(node)?;
        }
        self.emit(Op::Jump(top));
        for jump in exit.iter().chain(&breaks) {
            self.land(*jump);
        }
        Ok(!breaks.is_empty() || (exit.is_some() && (!is_do || goes_on || !continues.is_empty())))
    }

    /// The head of a for-each loop: where it starts over, and its jump out.
    fn next_element(&mut self, node: Node<'a>) -> Checked<(u32, Option<usize>)> {
        let source = node.part("value")?;
        let written = node.part("type")?;
        let Type::Array(element) = self.expression(source)?.of else {
            return Err(source.fault(text!(
                "A loop with `:` goes through an array.",
                "Eine Schleife mit `:` geht durch ein Array."
            )));
        };
        let wanted = if written.text() == "var" {
            Type::clone(&element)
        } else {
            self.resolve(written, node.child("dimensions"))?
        };
        if !element.widens_to(&wanted) {
            return Err(written.fault(text!(
                "The array holds `{element}`, not `{wanted}`.",
                "Das Array enthält `{element}`, nicht `{wanted}`."
            )));
        }
        let [array, index] = [(); 2].map(|()| self.bind("", INT.into(), false));
        self.put(array);
        self.constant(INT, Value::Int(-1));
        self.put(index);
        let top = self.here();
        self.begin_statement(node);
        self.constant(INT, Value::Int(1));
        for op in [
            Op::Load(index),
            Op::Binary(Operator::Add),
            Op::Store(index),
            Op::Load(array),
            Op::Length,
            Op::Binary(Operator::Less),
        ] {
            self.emit(op);
        }
        let exit = self.emit(Op::JumpIf(false, 0));
        for op in [Op::Load(array), Op::Load(index), Op::LoadElement] {
            self.emit(op);
        }
        self.convert(&element, &wanted, 0);
        self.put(self.locals.len() as u32);
        self.declare(node.part("name")?, wanted.into(), false)?;
        Ok((top, Some(exit)))
    }

    fn switch(&mut self, node: Node<'a>) -> Checked<bool> {
        let subject = node.part("condition")?;
        let groups = node.part("body")?.children();
        let of = self.expression(subject)?.of;
        if of != Type::String && !of.widens_to(&INT) {
            return Err(subject.fault(text!(
                "`switch` takes an int, a char or a String, not `{of}`.",
                "`switch` braucht int, char oder String, nicht `{of}`."
            )));
        }
        let slot = self.bind("", of.clone().into(), false);
        self.put(slot);
        let mut entries = vec![Vec::new(); groups.len()];
        let mut default = None;
        let mut seen = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            for label in group
                .children()
                .into_iter()
                .filter(|child| child.kind() == "switch_label")
            {
                default = default.or(label.children().is_empty().then_some(index));
                for case in label.children() {
                    self.spend(case, seen.len())?;
                    self.emit(Op::Load(slot));
                    let value = self
                        .value(case, &of)?
                        .constant
                        .filter(|value| !seen.contains(value));
                    seen.push(value.ok_or_else(|| {
                        case.fault(text!(
                            "Each `case` needs a constant of its own.",
                            "Jedes `case` braucht eine eigene Konstante."
                        ))
                    })?);
                    self.emit(if of == Type::String {
                        super::calls::native("", "equals")
                    } else {
                        Op::Binary(Operator::Equal)
                    });
                    entries[index].push(self.emit(Op::JumpIf(true, 0)));
                }
            }
        }
        let mut ends = vec![self.emit(Op::Jump(0))];
        let mut goes_on = true;
        if let Some(index) = default {
            entries[index].append(&mut ends);
        }
        for (group, entries) in groups.iter().zip(entries) {
            for jump in entries {
                self.land(jump);
            }
            goes_on = self.sequence(
                group
                    .children()
                    .into_iter()
                    .filter(|child| child.kind() != "switch_label")
                    .collect(),
            )?;
            if group.kind() == "switch_rule" && goes_on {
                ends.push(self.emit(Op::Jump(0)));
            }
        }
        for jump in ends.iter() {
            self.land(*jump);
        }
        Ok(goes_on || !ends.is_empty())
    }

    fn jump(&mut self, node: Node<'a>) -> Checked<()> {
        let wanted = node.children().first().map(Node::text);
        let is_break = node.kind() == "break_statement";
        let is_target = |enclosure: &Enclosure| match *enclosure {
            Enclosure::Target {
                label,
                is_loop,
                takes_break,
                ..
            } => {
                (is_break || is_loop)
                    && if wanted.is_some() {
                        label == wanted
                    } else {
                        takes_break
                    }
            }
            Enclosure::Try { .. } => false,
        };
        let stray = || {
            node.fault(text!(
                "`{}` is not inside a loop that it could refer to.",
                "`{}` steht in keiner Schleife, auf die es sich beziehen könnte.",
                node.text()
            ))
        };
        let target = self
            .enclosures
            .iter()
            .rposition(is_target)
            .ok_or_else(stray)?;
        self.unwind(target + 1)?;
        let jump = self.emit(Op::Jump(0));
        if let Enclosure::Target {
            breaks, continues, ..
        } = &mut self.enclosures[target]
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
        match (node.children().first(), self.result.clone()) {
            (Some(value), Some(result)) => self.value(*value, &result)?,
            (None, None) => self.constant(Type::Null, Value::Null),
            (None, Some(result)) => {
                return Err(node.fault(text!(
                    "`return` needs a value of type `{result}` here.",
                    "`return` braucht hier einen Wert vom Typ `{result}`."
                )));
            }
            (Some(value), None) => {
                return Err(value.fault(text!(
                    "A `void` method returns no value.",
                    "Eine `void`-Methode liefert keinen Wert."
                )));
            }
        };
        self.scoped(|compiler| {
            let slot = compiler.bind("", INT.into(), false);
            compiler.put(slot);
            compiler.unwind(0)?;
            compiler.emit(Op::Load(slot));
            compiler.emit(Op::Return);
            Ok(())
        })
    }
}
