//! What javac refuses about type arguments. Inference here is rougher than javac's, so only types
//! that the user has written are held against a program.

use super::symbols::inference::Inference;
use super::symbols::overloads::Argument;
use super::types::{ANY_OBJECT, Type, Variance};
use super::{BodyCompiler, Checked};
use crate::code::java::syntax::Node;
use crate::text::text;

impl<'a> BodyCompiler<'a> {
    /// The type arguments that a value has, each with the one that its place asks for.
    fn argument_pairs(&self, of: &Type, wanted: &Type) -> Vec<(Type, Type)> {
        let Type::Class(class, expected) = wanted else {
            return Vec::new();
        };
        match self.symbols.as_ancestor(of, *class) {
            Some(Type::Class(_, given)) if !self.symbols.is_library(self.context.class) => {
                given.into_iter().zip(expected.iter().cloned()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// A `List<String>` is no `List<Integer>`.
    pub(super) fn check_type_arguments(&self, node: Node, of: &Type, wanted: &Type) -> Checked<()> {
        let clashes = |(given, expected): &(Type, Type)| {
            let expected = expected.without_wildcard();
            given.class().is_some()
                && expected.class().is_some()
                && !self.symbols.may_overlap(given, expected)
        };
        match self.argument_pairs(of, wanted).iter().any(clashes) {
            true => Err(self.symbols.misfit(node, of, wanted)),
            false => Ok(()),
        }
    }

    /// A `List<String>` is no `List<Object>` either.
    pub(super) fn check_invariance(&self, node: Node, of: &Type, wanted: &Type) -> Checked<()> {
        let names_its_arguments = |written: Node| {
            let list = written.of_kind("type_arguments");
            list.is_some_and(|list| !list.children().is_empty())
        };
        let is_written = match node.kind() {
            "identifier" => true,
            "object_creation_expression" => node.child("type").is_some_and(names_its_arguments),
            _ => false,
        };
        // `Object` may stand for what could not be inferred.
        let differs = |(given, expected): &(Type, Type)| {
            let classes = given.class().zip(expected.class());
            *given != ANY_OBJECT && classes.is_some_and(|(given, expected)| given != expected)
        };
        match is_written && self.argument_pairs(of, wanted).iter().any(differs) {
            true => Err(self.symbols.misfit(node, of, wanted)),
            false => Ok(()),
        }
    }

    /// Nothing but `null` can be put into a `List<? extends Number>`.
    pub(super) fn check_wildcards(
        &mut self,
        written: Node,
        of: &Type,
        arguments: &[Argument<'a>],
    ) -> Checked<()> {
        let is_upper = |argument: &Type| matches!(argument, Type::Wildcard(Variance::Extends, _));
        let Type::Class(class, type_arguments) = of else {
            return Ok(());
        };
        if self.symbols.is_library(self.context.class) || !type_arguments.iter().any(is_upper) {
            return Ok(());
        }
        let closed = type_arguments
            .iter()
            .map(|argument| match is_upper(argument) {
                true => Type::Null,
                false => argument.clone(),
            });
        let mut is_callable = |of: &Type| -> Checked<bool> {
            let candidates = self.candidates(of, written.text())?;
            Ok(self.symbols.best_fit(&candidates, arguments).is_some())
        };
        if is_callable(of)? && !is_callable(&Type::Class(*class, closed.collect()))? {
            return Err(written.fault(text!(
                "Nothing can be put into a `{}`, as its exact type is unknown.",
                "In ein `{}` lässt sich nichts hineingeben, weil sein genauer Typ unbekannt ist.",
                self.symbols.name_of(of)
            )));
        }
        Ok(())
    }

    /// `instanceof` cannot see type arguments, so they have to follow from the value's type.
    pub(super) fn check_testable(&self, written: Node, of: &Type, wanted: &Type) -> Checked<()> {
        let has_arguments =
            |of: &Type| matches!(of, Type::Class(_, arguments) if !arguments.is_empty());
        let is_specific = match wanted {
            Type::Class(_, arguments) => arguments
                .iter()
                .any(|argument| *argument.without_wildcard() != ANY_OBJECT),
            Type::Variable(_) => of != wanted,
            _ => false,
        };
        let is_known =
            has_arguments(of) || self.symbols.is_subtype(of, wanted) || *of == Type::Unknown;
        if is_specific && !is_known && !self.symbols.is_library(self.context.class) {
            return Err(written.fault(text!(
                "A running program cannot tell whether something is a `{}`.",
                "Ein laufendes Programm kann nicht erkennen, ob etwas ein `{}` ist.",
                self.symbols.name_of(wanted)
            )));
        }
        Ok(())
    }
}

impl BodyCompiler<'_> {
    /// Refuses `Collections.sort` for a class that is not `Comparable`, and its like.
    pub(super) fn check_bounds(&self, call: Node, inference: &Inference) -> Checked<()> {
        if self.symbols.is_library(self.context.class) {
            return Ok(());
        }
        // `Object` may stand for a wildcard or a raw type, so it proves nothing.
        let classes = inference
            .evidence
            .iter()
            .filter(|(_, of)| of.class().is_some() && *of != ANY_OBJECT);
        for (variable, of) in classes {
            self.symbols.check_bound(call, *variable, of)?;
        }
        Ok(())
    }
}
