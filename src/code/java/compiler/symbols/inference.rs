//! Finds what the type variables of a call stand for. Where Java would solve constraints, the first
//! evidence counts.

use super::Symbols;
use crate::code::java::compiler::Checked;
use crate::code::java::compiler::types::{Bindings, Type, VariableId};
use crate::code::java::syntax::Node;
use crate::text::text;

pub struct Inference {
    variables: Vec<VariableId>,
    found: Bindings,
    /// Each type that was met for a variable, where `found` has their common ancestor.
    pub evidence: Bindings,
}

impl Inference {
    pub fn of(variables: &[VariableId]) -> Self {
        Self {
            variables: variables.to_vec(),
            found: Vec::new(),
            evidence: Vec::new(),
        }
    }

    /// What is not known yet becomes [`Type::Unknown`].
    pub fn applied(&self, of: &Type) -> Type {
        let open = self
            .variables
            .iter()
            .map(|variable| (*variable, Type::Unknown));
        of.substituted(&self.found.iter().cloned().chain(open).collect())
    }
}

pub(crate) fn is_diamond(of: &Type) -> bool {
    matches!(of, Type::Class(_, arguments) if arguments.contains(&Type::Unknown))
}

impl<'a> Symbols<'a> {
    /// From a value of type `given` in a place of type `declared`.
    pub fn infer(&self, inference: &mut Inference, declared: &Type, given: &Type) {
        let (declared, given) = (declared.without_wildcard(), given.without_wildcard());
        match (declared, given) {
            (_, Type::Null | Type::Unknown | Type::Void) => {}
            (Type::Variable(variable), _) if inference.variables.contains(variable) => {
                inference.evidence.push((*variable, given.boxed()));
                match inference
                    .found
                    .iter_mut()
                    .find(|(known, _)| known == variable)
                {
                    Some((_, known)) => *known = self.common_ancestor(known, &given.boxed()),
                    None => inference.found.push((*variable, given.boxed())),
                }
            }
            (Type::Array(declared), Type::Array(given)) => self.infer(inference, declared, given),
            (Type::Class(class, declared), _) => {
                if let Some(Type::Class(_, given)) = self.as_ancestor(given, *class) {
                    self.infer_arguments(inference, declared, &given);
                }
            }
            _ => {}
        }
    }

    /// A type argument is no evidence against what is known: it may be a `? super`.
    pub fn infer_arguments(&self, inference: &mut Inference, declared: &[Type], given: &[Type]) {
        for (declared, given) in declared.iter().zip(given) {
            let is_it = |(known, _): &(VariableId, Type)| {
                Type::Variable(*known) == *declared.without_wildcard()
            };
            let is_known = inference.found.iter().any(is_it);
            if !is_known {
                self.infer(inference, declared, given);
            }
        }
    }

    /// In `List<Integer> l = List.of(1, "a")` the common ancestor hides the text. The result gets
    /// the type that does not fit, so that the assignment is refused.
    pub fn expose_misfits(&self, inference: &mut Inference, result: &Type, expected: &Type) {
        let mut wanted = Inference::of(&inference.variables);
        self.infer_from_expected(&mut wanted, result, expected);
        for (variable, known) in &mut inference.found {
            let wanted = wanted.applied(&Type::Variable(*variable));
            let misfit = inference.evidence.iter().find(|(met_for, of)| {
                met_for == variable && wanted.class().is_some() && !self.may_overlap(of, &wanted)
            });
            if let Some((_, misfit)) = misfit {
                *known = misfit.clone();
            }
        }
    }

    /// From the type that the result is to have.
    pub fn infer_from_expected(&self, inference: &mut Inference, result: &Type, expected: &Type) {
        match (result, expected) {
            (Type::Class(..), Type::Class(class, given)) => {
                if let Some(Type::Class(_, declared)) = self.as_ancestor(result, *class) {
                    self.infer_arguments(inference, &declared, given);
                }
            }
            (Type::Array(result), Type::Array(expected)) if expected.is_reference() => {
                self.infer_from_expected(inference, result, expected)
            }
            (Type::Variable(_), _) => self.infer_arguments(
                inference,
                std::slice::from_ref(result),
                std::slice::from_ref(expected),
            ),
            _ => {}
        }
    }

    pub fn check_bound(&self, node: Node, variable: VariableId, of: &Type) -> Checked<()> {
        let mut bounds = self.type_variables[variable].bounds.iter();
        let missed = bounds.find(|bound| bound.class().is_some() && !self.is_subtype(of, bound));
        let Some(bound) = missed else {
            return Ok(());
        };
        let found = self.name_of(of);
        let needed = self.name_of(&self.erased(bound));
        Err(node.fault(text!(
            "This works only with a `{needed}`, and `{found}` is none.",
            "Das geht nur mit einem `{needed}`, und `{found}` ist keines."
        )))
    }

    /// Fills in a `< >`.
    pub fn completed(&self, of: &Type, expected: Option<&Type>) -> Type {
        let Some((class, expected)) = of.class().zip(expected).filter(|_| is_diamond(of)) else {
            return of.clone();
        };
        let mut inference = Inference::of(&self.class(class).variables);
        self.infer_from_expected(&mut inference, &self.own_type(class), expected);
        inference.applied(&self.own_type(class))
    }
}
