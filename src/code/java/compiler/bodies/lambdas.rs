//! Lambdas and method references. Each is an object of a class of its own, whose fields are copies
//! of the variables that it uses.

use super::calls::{Call, Receiver};
use super::context::{Context, Local, Origin, THIS};
use super::model::{Body, Class, ClassKind, Finality, Method};
use super::names::{Place, Referent};
use super::symbols::inference::Inference;
use super::symbols::overloads::Argument;
use super::symbols::overloads::parameters_of;
use super::types::{ANY_OBJECT, Type};
use super::{BodyCompiler, Checked};
use crate::code::java::bytecode::{ClassId, Op, Variable};
use crate::code::java::syntax::Node;
use crate::text::text;

/// The copy of what stands before the `::`.
const BOUND: &str = "::";

impl<'a> BodyCompiler<'a> {
    /// A lambda shares its names with the method round it.
    fn check_shadowing(&self, lambda: Node) -> Checked<()> {
        let parameters = parameters_of(lambda).unwrap_or_default();
        let parameters = parameters
            .into_iter()
            .map(|parameter| parameter.child("name").unwrap_or(parameter));
        let is_taken = |name: &Node| {
            let mut locals = self.context.locals.iter();
            locals.any(|local| local.name == name.text() && local.origin != Origin::Pattern)
        };
        match parameters.chain(lambda.locals_declared()).find(is_taken) {
            Some(name) => Err(name.fault(text!(
                "There is a variable `{}` here already.",
                "Hier gibt es schon eine Variable `{}`.",
                name.text()
            ))),
            None => Ok(()),
        }
    }

    /// Returns its type, with what its body tells of the result.
    pub(super) fn function_value(
        &mut self,
        node: Node<'a>,
        expected: Option<&Type>,
    ) -> Checked<Type> {
        self.check_shadowing(node)?;
        let interface = expected.and_then(Type::class).unwrap_or_default();
        self.declarer().declare_members(interface)?;
        let found = expected
            .filter(|of| self.symbols.takes_function(of, node))
            .and_then(|of| Some((of, self.symbols.sole_method(of)?)));
        let (of, sole) = found.ok_or_else(|| node.fault(text!("A lambda needs a place that takes an interface with one method of as many parameters.", "Ein Lambda braucht eine Stelle, die ein Interface mit einer Methode mit ebenso vielen Parametern verlangt.")))?;
        let sole = self.symbols.methods[sole].clone();
        let seen_through = |of: &Type| {
            self.symbols
                .as_ancestor(of, sole.owner)
                .map_or(Vec::new(), |owner| self.symbols.bindings(&owner))
        };
        let bindings = seen_through(of);
        let declared_result = sole
            .result
            .substituted(&seen_through(&self.symbols.own_type(interface)));
        let declared_parameters: Vec<Type> = sole
            .parameters
            .iter()
            .map(|of| of.substituted(&seen_through(&self.symbols.own_type(interface))))
            .collect();
        let mut parameters: Vec<Type> = sole
            .parameters
            .iter()
            .map(|of| of.substituted(&bindings))
            .collect();
        let (captured, class_before) = self.capture_for(node)?;
        let function = self.linker.new_function("->");
        self.linker.set_arguments(function, true, parameters.len());
        let context = Context {
            scope: self.context.scope.clone(),
            result: Some(sole.result.substituted(&bindings)).filter(|of| *of != Type::Void),
            throws: sole.throws.clone(),
            first_line: self.code.line,
            ..self.context_of(self.context.class)
        };
        let over = self.code.emit(Op::Jump(0));
        let returned = self.function(function, context, |compiler| {
            compiler.bind("", Type::Null.into(), Finality::Fixed);
            compiler.declare_function_parameters(node, &mut parameters)?;
            for (local, slot) in captured
                .iter()
                .zip(0..)
                .filter(|(local, _)| compiler.context.slot_of(local.name).is_none())
                .collect::<Vec<_>>()
            {
                compiler.code.emit_all([Op::Load(0), Op::LoadField(slot)]);
                compiler.put_into_next_slot();
                compiler.bind(local.name, local.typed.clone(), Finality::Captured);
            }
            if node.kind() == "lambda_expression" {
                compiler.lambda_body(node.part("body")?)?;
            } else {
                compiler.referenced_call(node, class_before, &mut parameters)?;
            }
            Ok(compiler.context.returned.take())
        })?;
        self.code.land(over);
        let class = self.function_class(
            of,
            Method {
                function: Some(function),
                node: None,
                body: Body::Abstract,
                ..sole
            },
            captured.len(),
        )?;
        self.code.emit(Op::Gather(class, captured.len() as u32));
        let mut inference = Inference::of(&self.symbols.class(interface).variables);
        self.symbols
            .infer_from_expected(&mut inference, &self.symbols.own_type(interface), of);
        for (declared, given) in declared_parameters
            .iter()
            .zip(&parameters)
            .chain(returned.iter().map(|given| (&declared_result, given)))
        {
            self.symbols
                .infer_from_expected(&mut inference, declared, given);
        }
        Ok(inference.applied(&self.symbols.own_type(interface)))
    }

    fn function_class(
        &mut self,
        interface: &Type,
        method: Method<'a>,
        fields: usize,
    ) -> Checked<ClassId> {
        let outer = self.context.class;
        let owner = self.symbols.add_class(Class {
            kind: ClassKind::Anonymous,
            package: Some(""),
            outer: Some(outer),
            supertypes: vec![ANY_OBJECT, interface.clone()],
            is_declared: true,
            slots: vec![
                Variable {
                    name: String::new(),
                    of: None
                };
                fields
            ],
            ..Class::default()
        });
        self.declarer().relate_classes(owner)?;
        let bindings = self
            .symbols
            .as_ancestor(interface, method.owner)
            .map_or(Vec::new(), |of| self.symbols.bindings(&of));
        let parameters = method
            .parameters
            .iter()
            .map(|of| of.substituted(&bindings))
            .collect();
        self.symbols.add_method(Method {
            owner,
            parameters,
            ..method
        });
        self.note_instantiated(owner)?;
        Ok(owner)
    }

    /// Pushes what the function keeps. For `Class::method` it also returns the class.
    fn capture_for(&mut self, node: Node<'a>) -> Checked<(Vec<Local<'a>>, Option<Type>)> {
        let mut class_before = None;
        let mut captured = Vec::new();
        if node.kind() == "method_reference" {
            let before = node.first()?;
            let is_type =
                before.kind().ends_with("_type") || before.kind().ends_with("type_identifier");
            match if is_type {
                Referent::Class(0)
            } else {
                self.owner(before)?
            } {
                Referent::Class(class) => {
                    class_before = Some(if is_type {
                        self.declarer().resolve(before, None)?
                    } else {
                        Type::raw(class)
                    })
                }
                Referent::Value(typed) | Referent::Variable(Place { typed, .. }) => {
                    captured.push(Local {
                        name: BOUND,
                        typed,
                        finality: Finality::Captured,
                        origin: Origin::Declared,
                        is_changed: false,
                        is_captured: false,
                        born: 0,
                    })
                }
            }
        }
        let mut variables = if node.kind() == "lambda_expression" {
            self.captured_by(node)?
        } else {
            Vec::new()
        };
        variables.extend(
            self.context
                .slot_of(THIS)
                .map(|slot| (slot, self.context.locals[slot as usize].clone())),
        );
        for (slot, local) in variables {
            self.code.emit(Op::Load(slot));
            captured.push(local);
        }
        Ok((captured, class_before))
    }

    fn declare_function_parameters(&mut self, node: Node<'a>, types: &mut [Type]) -> Checked<()> {
        let written = parameters_of(node).unwrap_or_default();
        for (index, of) in types.iter_mut().enumerate() {
            let Some(&parameter) = written.get(index) else {
                self.bind("", of.clone().into(), Finality::Fixed);
                continue;
            };
            if let Some(given) = parameter
                .child("type")
                .filter(|given| given.text() != "var")
            {
                let written = self.declarer().resolve(given, None)?;
                let is_settled =
                    of.class().is_some() && !self.symbols.is_library(self.context.class);
                if is_settled && !self.symbols.may_overlap(of, &written) {
                    return Err(self.symbols.misfit(given, &written, of));
                }
                *of = written;
            }
            self.declare(
                parameter.child("name").unwrap_or(parameter),
                of.clone().into(),
                Finality::Variable,
                Origin::Declared,
            )?;
        }
        Ok(())
    }

    fn lambda_body(&mut self, body: Node<'a>) -> Checked<()> {
        if body.kind() == "block" {
            let can_end = self.block(body)?;
            return match can_end && self.context.result.is_some() {
                true => Err(body.fault(text!(
                    "This lambda can end without a `return`.",
                    "Dieses Lambda kann ohne `return` enden."
                ))),
                false => Ok(()),
            };
        }
        self.begin_statement(body);
        let expected = self.context.result.clone();
        let typed = self.expression_for(body, expected.as_ref())?;
        self.give_back_top(body, typed)
    }

    fn give_back_top(&mut self, node: Node, typed: super::types::Typed) -> Checked<()> {
        if let Some(result) = self.context.result.clone() {
            self.context.returned = Some(self.assign(node, typed, &result)?.of);
        }
        self.code.emit(Op::Return);
        Ok(())
    }

    /// The parameters are in the slots from 1 on.
    fn referenced_call(
        &mut self,
        node: Node<'a>,
        class_before: Option<Type>,
        parameters: &mut [Type],
    ) -> Checked<()> {
        let name = node.text().rsplit("::").next().unwrap_or_default().trim();
        let loads = (1..=parameters.len() as u32).map(Op::Load);
        let arguments: Vec<Argument> = parameters.iter().cloned().map(Argument::Value).collect();
        let result = match (class_before, self.context.slot_of(BOUND)) {
            (Some(of @ Type::Array(_)), _) if name == "new" && parameters.len() == 1 => {
                let class = self.symbols.runtime_class(&of);
                self.code.emit_all(loads);
                self.convert(&parameters[0], &super::types::INT, 0);
                self.code.emit(Op::NewArray(class, 1));
                of
            }
            (Some(of), _) if name == "new" => {
                let class = self.symbols.instantiable(node, &of)?;
                self.allocate(node, class)?;
                self.code.emit_all([Op::Copy(1)].into_iter().chain(loads));
                let call = self.constructor_call(
                    node,
                    &Type::Class(
                        class,
                        vec![Type::Unknown; self.symbols.class(class).variables.len()],
                    ),
                    None,
                )?;
                let made = self.finish_call(call, &arguments)?;
                self.code.emit(Op::Pop);
                made
            }
            (Some(of), _) => {
                self.code.emit_all(loads);
                let mut candidates = self.candidates(&of, name)?;
                candidates.retain(|candidate| self.symbols.methods[candidate.method].is_static);
                match parameters.split_first_mut() {
                    Some((first, rest))
                        if self.symbols.best_fit(&candidates, &arguments).is_none() =>
                    {
                        if !self.symbols.is_subtype(first, &of) {
                            self.convert(&first.clone(), &of, rest.len() as u8);
                            *first = of;
                        }
                        self.call_named(node, first, name, rest)?
                    }
                    _ => self.finish_call(
                        Call {
                            written: node,
                            receiver: Receiver::Class(of),
                            candidates,
                            expected: None,
                        },
                        &arguments,
                    )?,
                }
            }
            (None, slot) => {
                let slot = slot.ok_or_else(|| node.unsupported())?;
                self.code
                    .emit_all([Op::Load(slot)].into_iter().chain(loads));
                self.call_named(
                    node,
                    &self.context.locals[slot as usize].typed.of.clone(),
                    name,
                    parameters,
                )?
            }
        };
        self.give_back_top(node, result.into())
    }
}
