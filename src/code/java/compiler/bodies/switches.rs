//! `switch`, as a statement and as an expression.

use super::context::{Enclosure, Target};
use super::model::ClassKind;
use super::types::{INT, TEXT, Type, Typed};
use super::{BodyCompiler, Checked, hint};
use crate::code::java::arithmetic::Operator;
use crate::code::java::bytecode::{ClassId, Op};
use crate::code::java::syntax::Node;
use crate::code::java::value::{Primitive, Value};
use crate::text::text;

/// What is switched on, once it is in a variable.
struct Subject {
    slot: u32,
    of: Type,
    /// The variable then holds the ordinal.
    enumeration: Option<ClassId>,
}

fn labels(group: Node) -> impl Iterator<Item = Node> {
    group
        .children()
        .into_iter()
        .filter(|child| child.kind() == "switch_label")
}

fn statements(group: Node) -> Vec<Node> {
    group
        .children()
        .into_iter()
        .filter(|child| child.kind() != "switch_label")
        .collect()
}

impl<'a> BodyCompiler<'a> {
    pub(super) fn switch_statement(&mut self, node: Node<'a>) -> Checked<bool> {
        self.breakable(
            Target {
                takes_break: true,
                ..Target::default()
            },
            |compiler| compiler.scoped(|compiler| compiler.switch(node, false)),
        )
    }

    pub(super) fn switch_expression(
        &mut self,
        node: Node<'a>,
        expected: Option<&Type>,
    ) -> Checked<Typed> {
        let line = self.code.line;
        self.context.enclosures.push(Enclosure::Choice {
            wanted: expected.cloned(),
            results: Vec::new(),
        });
        if self.scoped(|compiler| compiler.switch(node, true))? {
            return Err(node.part("condition")?.fault(text!("This `switch` has to give a value in every case. Is a `default` or a `yield` missing?", "Dieses `switch` muss in jedem Fall einen Wert liefern. Fehlt ein `default` oder ein `yield`?")));
        }
        let Some(Enclosure::Choice { results, .. }) = self.context.enclosures.pop() else {
            return Err(node.unsupported());
        };
        self.code.line = line;
        // Unlike in `? :`, numbers that go to an `Object` each keep their own type.
        if let Some(wanted) = expected
            && wanted.class().is_some()
            && results.iter().all(|(_, typed)| {
                typed.of.primitive().is_some() && self.symbols.is_convertible(&typed.of, wanted)
            })
        {
            self.land_results(&results, wanted);
            return Ok(wanted.clone().into());
        }
        Ok(self.join_results(node, &results, expected)?.into())
    }

    /// As `yield` does.
    pub(super) fn give_result(&mut self, value: Node<'a>) -> Checked<()> {
        let found =
            self.context
                .enclosures
                .iter()
                .enumerate()
                .rev()
                .find_map(|(index, enclosure)| match enclosure {
                    Enclosure::Choice { wanted, .. } => Some((index, wanted.clone())),
                    _ => None,
                });
        let (index, wanted) = found.ok_or_else(|| {
            value.fault(text!(
                "`yield` belongs in a `switch` that gives a value.",
                "`yield` gehört in ein `switch`, das einen Wert liefert."
            ))
        })?;
        let typed = self.expression_for(value, wanted.as_ref())?;
        self.unwind_with_value(index + 1)?;
        let jump = self.code.emit(Op::Jump(0));
        if let Enclosure::Choice { results, .. } = &mut self.context.enclosures[index] {
            results.push((jump, typed));
        }
        Ok(())
    }

    fn subject(&mut self, node: Node<'a>) -> Checked<Subject> {
        let given = self.expression(node)?.of;
        let enumeration = given
            .class()
            .filter(|class| self.symbols.class(*class).kind == ClassKind::Enum);
        let of = match self.symbols.unboxed(&given) {
            _ if enumeration.is_some() => self.call_named(node, &given, "ordinal", &[])?,
            _ if given == TEXT => TEXT,
            Some(plain) if plain.widens_to(Primitive::Int) => {
                self.assign(node, given.into(), &Type::Primitive(plain))?.of
            }
            _ => {
                return Err(node.fault(text!(
                    "`switch` takes an int, a char, a String or an enum, not `{}`.",
                    "`switch` braucht int, char, String oder ein enum, nicht `{}`.",
                    self.symbols.name_of(&given)
                )));
            }
        };
        Ok(Subject {
            slot: self.set_aside(of.clone()),
            of,
            enumeration,
        })
    }

    /// Leaves whether the subject has this value, and returns the value.
    fn test_case(&mut self, subject: &Subject, case: Node<'a>) -> Checked<Option<Value>> {
        self.code.emit(Op::Load(subject.slot));
        let value = match subject.enumeration {
            Some(class) => {
                let constants = self.symbols.enum_constants(class);
                let name = case.text().rsplit('.').next().unwrap_or_default();
                let unknown = || {
                    case.fault(hint(
                        text!(
                            "`{}` has no `{name}`.",
                            "`{}` hat kein `{name}`.",
                            self.symbols.class(class).name
                        ),
                        name,
                        constants.iter().copied(),
                    ))
                };
                let ordinal = constants
                    .iter()
                    .position(|known| *known == name)
                    .ok_or_else(unknown)?;
                if name != case.text() {
                    return Err(case.fault(text!(
                        "After `case` it is just `{name}`.",
                        "Nach `case` heißt es nur `{name}`."
                    )));
                }
                self.code.constant(INT, Value::Int(ordinal as i32))
            }
            None => self.value(case, &subject.of)?,
        };
        if subject.of == TEXT {
            self.call_named(case, &TEXT, "equals", &[TEXT])?;
        } else {
            self.code.emit(Op::Binary(Operator::Equal));
        }
        Ok(value.constant)
    }

    /// Returns whether it can come to its end.
    fn switch(&mut self, node: Node<'a>, gives_value: bool) -> Checked<bool> {
        let groups = node.part("body")?.children();
        let subject = self.subject(node.part("condition")?)?;
        let mut entries = vec![Vec::new(); groups.len()];
        let mut default = None;
        let mut seen = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            for label in labels(*group) {
                default = default.or(label.children().is_empty().then_some(index));
                for case in label.children() {
                    self.spend(case, seen.len())?;
                    let value = self
                        .test_case(&subject, case)?
                        .filter(|value| !seen.contains(value));
                    seen.push(value.ok_or_else(|| {
                        case.fault(text!(
                            "Each `case` needs a constant of its own.",
                            "Jedes `case` braucht eine eigene Konstante."
                        ))
                    })?);
                    entries[index].push(self.code.emit(Op::JumpIf(true, 0)));
                }
            }
        }
        let is_complete = gives_value
            && subject
                .enumeration
                .is_some_and(|class| self.symbols.enum_constants(class).len() == seen.len());
        let mut ends = vec![self.code.emit(Op::Jump(0))];
        if let Some(index) = default.or(groups.len().checked_sub(1).filter(|_| is_complete)) {
            entries[index].append(&mut ends);
        }
        let mut goes_on = true;
        for (group, entries) in groups.iter().zip(entries) {
            self.code.land_all(entries);
            let is_rule = group.kind() == "switch_rule";
            goes_on = match statements(*group)[..] {
                [only] if gives_value && is_rule && only.kind() == "expression_statement" => {
                    self.begin_statement(only);
                    self.give_result(only.first()?)?;
                    false
                }
                _ => self.sequence(statements(*group))?,
            };
            if is_rule && goes_on {
                ends.push(self.code.emit(Op::Jump(0)));
            }
        }
        let is_left = !ends.is_empty();
        self.code.land_all(ends);
        Ok(goes_on || is_left)
    }
}
