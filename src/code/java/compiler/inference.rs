//! Finds what the type variables of a call stand for. Where Java would solve constraints, the first
//! evidence counts.

use super::Compiler;
use super::types::{Bindings, Type, VariableId};

pub struct Inference {
    variables: Vec<VariableId>,
    found: Bindings,
}

impl Inference {
    pub fn of(variables: &[VariableId]) -> Self {
        Self {
            variables: variables.to_vec(),
            found: Vec::new(),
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

impl Compiler<'_> {
    /// From a value of type `given` in a place of type `declared`.
    pub(super) fn infer(&self, inference: &mut Inference, declared: &Type, given: &Type) {
        match (declared, given) {
            (_, Type::Null | Type::Unknown | Type::Void) => {}
            (Type::Variable(variable), _) if inference.variables.contains(variable) => {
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
    fn infer_arguments(&self, inference: &mut Inference, declared: &[Type], given: &[Type]) {
        for (declared, given) in declared.iter().zip(given) {
            let is_known = matches!(declared, Type::Variable(variable) if inference.found.iter().any(|(known, _)| known == variable));
            if !is_known {
                self.infer(inference, declared, given);
            }
        }
    }

    /// From the type that the result is to have.
    pub(super) fn infer_from_expected(
        &self,
        inference: &mut Inference,
        result: &Type,
        expected: &Type,
    ) {
        match (result, expected) {
            (Type::Class(..), Type::Class(class, given)) => {
                if let Some(Type::Class(_, declared)) = self.as_ancestor(result, *class) {
                    self.infer_arguments(inference, &declared, given);
                }
            }
            (Type::Variable(_), _) => self.infer_arguments(
                inference,
                std::slice::from_ref(result),
                std::slice::from_ref(expected),
            ),
            _ => {}
        }
    }
}
