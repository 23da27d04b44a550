//! Calls of methods.

use super::declaring::members::MAX_ARGUMENTS;
use super::model::{Access, Body, CONSTRUCTOR, MethodId};
use super::names::{Place, Referent};
use super::symbols::inference::Inference;
use super::symbols::overloads::{Argument, Candidate, Choice};
use super::types::Type;
use super::{BodyCompiler, Checked, hint};
use crate::code::java::Fault;
use crate::code::java::bytecode::{ClassId, OBJECT, Op, STRING};
use crate::code::java::syntax::Node;
use crate::text::text;

/// What a method is called on.
#[derive(Clone)]
pub enum Receiver {
    /// It is on the stack, below the arguments.
    Object,
    /// The same, but its class has no say: `super`, or a constructor's.
    Exact,
    /// Nothing is on the stack.
    Enclosing(ClassId),
    Class(Type),
}

pub struct Call<'a, 'b> {
    pub written: Node<'a>,
    pub receiver: Receiver,
    pub candidates: Vec<Candidate>,
    pub expected: Option<&'b Type>,
}

impl<'a> BodyCompiler<'a> {
    pub(super) fn call(&mut self, node: Node<'a>, expected: Option<&Type>) -> Checked<Type> {
        let written = node.part("name")?;
        let name = written.text();
        let nodes = node.part("arguments")?.children();
        let (of, receiver) = match node.child("object") {
            Some(object) => self.receiver(node, object)?,
            None => self.host_of(written)?,
        };
        if matches!(of, Type::Array(_)) && name == "clone" && nodes.is_empty() {
            self.call_named(written, &Type::raw(OBJECT), "$copy", &[])?;
            return Ok(of);
        }
        let mut candidates = self.candidates(&of, name)?;
        if matches!(receiver, Receiver::Object) {
            // An interface's static methods are called by its name alone.
            candidates.retain(|candidate| {
                let method = &self.symbols.methods[candidate.method];
                !(method.is_static && self.symbols.is_interface(method.owner))
            });
        }
        if candidates.is_empty() {
            return Err(self.no_such_method(node, written, &of));
        }
        if matches!(receiver, Receiver::Object) {
            self.check_protected(written, &of, &candidates)?;
        }
        if let Some(list) = node.child("type_arguments") {
            self.give_type_arguments(&mut candidates, list)?;
        }
        let call = Call {
            written,
            receiver,
            candidates,
            expected,
        };
        let arguments = self.arguments(&call, &nodes)?;
        self.check_wildcards(written, &of, &arguments)?;
        self.finish_call(call, &arguments)
    }

    fn give_type_arguments(&mut self, candidates: &mut [Candidate], list: Node<'a>) -> Checked<()> {
        let types: Vec<Type> = list
            .children()
            .into_iter()
            .map(|written| self.declarer().resolve(written, None))
            .collect::<Checked<_>>()?;
        for candidate in candidates
            .iter_mut()
            .filter(|candidate| candidate.variables.len() == types.len())
        {
            let bindings = candidate
                .variables
                .drain(..)
                .zip(types.iter().cloned())
                .collect();
            for of in candidate
                .parameters
                .iter_mut()
                .chain([&mut candidate.result])
            {
                *of = of.substituted(&bindings);
            }
        }
        Ok(())
    }

    fn receiver(&mut self, call: Node<'a>, object: Node<'a>) -> Checked<(Type, Receiver)> {
        Ok(match self.owner(object)? {
            Referent::Class(class) if call.of_kind("super").is_some() => {
                self.load_enclosing(object, self.context.class)?;
                (
                    self.symbols
                        .as_ancestor(&self.symbols.own_type(self.context.class), class)
                        .ok_or_else(|| call.unsupported())?,
                    Receiver::Exact,
                )
            }
            Referent::Class(class) => (Type::raw(class), Receiver::Class(Type::raw(class))),
            Referent::Value(typed) | Referent::Variable(Place { typed, .. }) => (
                typed.of,
                if object.kind() == "super" {
                    Receiver::Exact
                } else {
                    Receiver::Object
                },
            ),
        })
    }

    /// The nearest class round the call that has a method of this name.
    fn host_of(&mut self, written: Node) -> Checked<(Type, Receiver)> {
        let mut found = self.context.class;
        for host in self.hosts()? {
            if !self
                .candidates(&self.symbols.own_type(host), written.text())?
                .is_empty()
            {
                self.check_host(written, host)?;
                found = host;
                break;
            }
        }
        Ok((self.symbols.own_type(found), Receiver::Enclosing(found)))
    }

    /// A null holds the place of a function.
    pub(super) fn arguments(
        &mut self,
        call: &Call,
        nodes: &[Node<'a>],
    ) -> Checked<Vec<Argument<'a>>> {
        if let Some(excess) = nodes.get(MAX_ARGUMENTS) {
            return Err(excess.unsupported());
        }
        let mut of_this_count = call.candidates.iter().filter(|candidate| {
            candidate.parameters.len() == nodes.len()
                && !self.symbols.methods[candidate.method].is_variadic
        });
        let only = of_this_count
            .next()
            .filter(|_| of_this_count.next().is_none());
        let mut inference = Inference::of(only.map_or(&[], |only| &only.variables));
        let mut arguments = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            if node.is_function() {
                self.code.push_null();
                arguments.push(Argument::Function(*node));
                continue;
            }
            let expected = only.map(|only| inference.applied(&only.parameters[index]));
            let of = self.expression_for(*node, expected.as_ref())?.of;
            if let Some(only) = only {
                self.symbols
                    .infer(&mut inference, &only.parameters[index], &of);
                // The library leaves most wildcards out.
                if !self
                    .symbols
                    .is_library(self.symbols.methods[only.method].owner)
                {
                    self.check_invariance(*node, &of, &only.parameters[index])?;
                }
            }
            arguments.push(Argument::Value(of));
        }
        Ok(arguments)
    }

    /// On an object and arguments that are on the stack. A null will do as the object of a static one.
    pub(super) fn call_named(
        &mut self,
        written: Node<'a>,
        of: &Type,
        name: &str,
        arguments: &[Type],
    ) -> Checked<Type> {
        let candidates = self.candidates(of, name)?;
        if candidates.is_empty() {
            return Err(written.fault(self.lacks_method(&self.symbols.name_of(of), of, name)));
        }
        let arguments: Vec<Argument> = arguments.iter().cloned().map(Argument::Value).collect();
        self.finish_call(
            Call {
                written,
                receiver: Receiver::Object,
                candidates,
                expected: None,
            },
            &arguments,
        )
    }

    /// Calls the overload that fits the arguments on the stack.
    pub(super) fn finish_call(
        &mut self,
        call: Call<'a, '_>,
        arguments: &[Argument<'a>],
    ) -> Checked<Type> {
        let Call {
            written,
            receiver,
            candidates,
            expected,
        } = call;
        let choice = self.choose(written, &candidates, arguments)?;
        let result = self.pass_arguments(written, &choice, arguments, expected)?;
        let id = choice.candidate.method;
        let method = self.symbols.methods[id].clone();
        self.check_access(written, method.owner, method.access)?;
        for thrown in &method.throws {
            self.note_thrown(written, thrown)?;
        }
        let count = method.parameters.len() as u8;
        if !method.is_static
            && let Receiver::Enclosing(_) | Receiver::Class(_) = receiver
        {
            match &receiver {
                Receiver::Enclosing(host) => self.load_enclosing(written, *host)?,
                Receiver::Class(of) => return Err(self.needs_object(written, of)),
                _ => {}
            }
            if count > 0 {
                self.code.emit_all([Op::Tuck(count), Op::Pop]);
            }
        }
        let line = self.code.line;
        self.code.line = if line == 0 { 0 } else { written.line() };
        self.invoke(written, id, matches!(receiver, Receiver::Exact))?;
        self.code.line = line;
        if method.is_static && matches!(receiver, Receiver::Object | Receiver::Exact) {
            self.code.emit(Op::DropUnder);
        }
        Ok(result)
    }

    fn invoke(&mut self, written: Node, id: MethodId, is_exact: bool) -> Checked<()> {
        let method = &self.symbols.methods[id];
        let is_final = self
            .symbols
            .class(method.owner)
            .node
            .is_some_and(|node| node.line() == 0 && node.has_modifier("final"));
        let is_direct = is_exact
            || is_final
            || method.is_static
            || method.access == Access::Private
            || method.name == CONSTRUCTOR;
        let depth = method.parameters.len() as u8;
        match method.body {
            Body::Native if method.is_static || method.owner == STRING => self.native(id),
            Body::Abstract if is_direct => {
                return Err(written.fault(text!(
                    "`{}` has no body there.",
                    "`{}` hat dort keinen Rumpf.",
                    method.name
                )));
            }
            _ if is_direct => {
                let function = self.linker.function_of(&mut self.symbols, id);
                self.code.emit(Op::Call(function));
            }
            _ => {
                let key = self.linker.dispatch_key(id);
                self.code.emit(Op::CallVirtual(key, depth));
            }
        }
        Ok(())
    }

    /// Converts them, compiles the functions among them, and returns the type of the result.
    fn pass_arguments(
        &mut self,
        written: Node,
        choice: &Choice,
        arguments: &[Argument<'a>],
        expected: Option<&Type>,
    ) -> Checked<Type> {
        let Candidate {
            parameters,
            result,
            variables,
            ..
        } = &choice.candidate;
        let mut inference = Inference::of(variables);
        let depth = |index: usize| (arguments.len() - 1 - index) as u8;
        for (index, argument) in arguments.iter().enumerate() {
            if let Argument::Value(of) = argument {
                let wanted = choice.parameter(index);
                self.symbols.infer(&mut inference, &wanted, of);
                self.check_type_arguments(written, of, &wanted)?;
                self.convert(of, &wanted, depth(index));
            }
        }
        if let Some(expected) = expected.filter(|_| result.class().is_some()) {
            self.symbols
                .expose_misfits(&mut inference, result, expected);
            self.symbols
                .infer_from_expected(&mut inference, result, expected);
        }
        for (index, argument) in arguments.iter().enumerate() {
            if let Argument::Function(node) = argument {
                let wanted = choice.parameter(index);
                let of = self.function_value(*node, Some(&inference.applied(&wanted)))?;
                self.symbols.infer(&mut inference, &wanted, &of);
                self.code.emit_all([Op::Swap(depth(index) + 1), Op::Pop]);
            }
        }
        self.check_bounds(written, &inference)?;
        if let Some(expected) = expected {
            self.symbols
                .infer_from_expected(&mut inference, result, expected);
        }
        if let Some(last) = parameters.last().filter(|_| choice.packs) {
            let class = self.symbols.runtime_class(&inference.applied(last));
            self.code.emit(Op::Gather(
                class,
                (arguments.len() + 1 - parameters.len()) as u32,
            ));
        }
        Ok(inference.applied(result))
    }

    fn lacks_method(&self, owner: &str, of: &Type, name: &str) -> crate::text::Text {
        let known = self.symbols.member_names(of);
        match known.contains(&(name, false)) {
            true => text!(
                "`{name}` is no method, so it takes no brackets.",
                "`{name}` ist keine Methode und steht ohne Klammern."
            ),
            false => hint(
                text!(
                    "`{owner}` has no method `{name}`, or it is not supported.",
                    "`{owner}` hat keine Methode `{name}`, oder sie wird nicht unterstützt."
                ),
                name,
                known.into_iter().map(|(name, _)| name),
            ),
        }
    }

    fn no_such_method(&self, call: Node, written: Node, of: &Type) -> Fault {
        let name = written.text();
        let has_it = |object: &&str| {
            self.dialect
                .members(object)
                .iter()
                .any(|member| member.name == name)
        };
        let is_own = !self.symbols.is_library(self.unit.program_class)
            && self
                .symbols
                .own_methods(self.unit.program_class, name)
                .next()
                .is_some();
        written.fault(match call.child("object") {
            Some(object) if is_own && self.dialect.has_object(object.text()) => text!(
                "`{name}` is your own method. Call it without `{}.` in front.",
                "`{name}` ist deine eigene Methode. Rufe sie ohne `{}.` davor auf.",
                object.text()
            ),
            Some(object) if object.kind() == "identifier" => {
                self.lacks_method(object.text(), of, name)
            }
            Some(object) if object.kind() == "this" => self.lacks_method("this", of, name),
            Some(_) => self.lacks_method(&self.symbols.name_of(of), of, name),
            None if let Some(object) = self
                .dialect
                .objects
                .iter()
                .map(|(object, _)| *object)
                .find(has_it) =>
            {
                text!(
                    "There is no method `{name}`. Did you mean `{object}.{name}()`?",
                    "Es gibt keine Methode `{name}`. War `{object}.{name}()` gemeint?"
                )
            }
            None => hint(
                text!(
                    "There is no method `{name}`.",
                    "Es gibt keine Methode `{name}`."
                ),
                name,
                self.symbols
                    .member_names(of)
                    .into_iter()
                    .map(|(name, _)| name),
            ),
        })
    }
}
