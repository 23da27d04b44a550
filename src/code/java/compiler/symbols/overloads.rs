//! The choice among the methods that a call may mean.

use super::Symbols;
use crate::code::java::compiler::model::MethodId;
use crate::code::java::compiler::types::{Bindings, Type, VariableId};
use crate::code::java::syntax::Node;

/// A method as seen through the type that it is called on.
#[derive(Clone)]
pub struct Candidate {
    pub method: MethodId,
    pub parameters: Vec<Type>,
    pub result: Type,
    /// Those that the call has to infer.
    pub variables: Vec<VariableId>,
}

#[derive(Clone)]
pub enum Argument<'a> {
    Value(Type),
    /// It is compiled once its type is known.
    Function(Node<'a>),
}

/// Java tries them in this order. The last is ours, for types that could not be inferred.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Strict,
    Boxing,
    Variadic,
    /// An argument whose type could not be inferred may stand for any.
    UnknownTypes,
}

pub struct Choice {
    pub candidate: Candidate,
    /// The last arguments go into an array.
    pub packs: bool,
}

impl Choice {
    pub fn parameter(&self, index: usize) -> Type {
        parameter(&self.candidate.parameters, index, self.packs)
    }
}

fn parameter(parameters: &[Type], index: usize, packs: bool) -> Type {
    match parameters.last() {
        Some(Type::Array(element)) if packs && index + 1 >= parameters.len() => {
            Type::clone(element)
        }
        _ => parameters.get(index).cloned().unwrap_or(Type::Void),
    }
}

pub fn parameters_of(lambda: Node) -> Option<Vec<Node>> {
    let list = lambda.child("parameters")?;
    Some(if list.kind() == "identifier" {
        vec![list]
    } else {
        list.children()
    })
}

impl<'a> Symbols<'a> {
    /// With the variables that are still to infer at their bounds.
    pub fn loosened(&self, candidate: &Candidate) -> Vec<Type> {
        let bindings: Bindings = candidate
            .variables
            .iter()
            .map(|variable| (*variable, self.erased(&Type::Variable(*variable))))
            .collect();
        candidate
            .parameters
            .iter()
            .map(|of| of.substituted(&bindings))
            .collect()
    }

    pub fn is_applicable(
        &self,
        candidate: &Candidate,
        arguments: &[Argument],
        phase: Phase,
    ) -> bool {
        let packs = phase == Phase::Variadic;
        let parameters = self.loosened(candidate);
        let count_fits = if packs {
            self.methods[candidate.method].is_variadic && arguments.len() + 1 >= parameters.len()
        } else {
            arguments.len() == parameters.len()
        };
        count_fits
            && arguments.iter().enumerate().all(|(index, argument)| {
                let wanted = parameter(&parameters, index, packs);
                match argument {
                    Argument::Function(node) => self.takes_function(&wanted, *node),
                    Argument::Value(of)
                        if phase == Phase::Strict
                            || (*of == Type::Unknown && phase != Phase::UnknownTypes) =>
                    {
                        self.is_subtype(of, &wanted)
                    }
                    Argument::Value(of) => self.is_convertible(of, &wanted),
                }
            })
    }

    pub fn is_as_specific(
        &self,
        one: &Candidate,
        other: &Candidate,
        count: usize,
        packs: bool,
    ) -> bool {
        let own = self.loosened(one);
        let theirs = self.loosened(other);
        (0..count.max(own.len())).all(|index| {
            self.is_subtype(
                &parameter(&own, index, packs),
                &parameter(&theirs, index, packs),
            )
        })
    }

    /// The best, and whether it is clearly so.
    pub fn best_fit(
        &self,
        candidates: &[Candidate],
        arguments: &[Argument],
    ) -> Option<(Choice, bool)> {
        [
            Phase::Strict,
            Phase::Boxing,
            Phase::Variadic,
            Phase::UnknownTypes,
        ]
        .into_iter()
        .find_map(|phase| {
            let packs = phase == Phase::Variadic;
            let fitting: Vec<&Candidate> = candidates
                .iter()
                .filter(|candidate| self.is_applicable(candidate, arguments, phase))
                .collect();
            let best = fitting.iter().find(|best| {
                fitting
                    .iter()
                    .all(|other| self.is_as_specific(best, other, arguments.len(), packs))
            });
            let candidate = Candidate::clone(best.or(fitting.first())?);
            Some((
                Choice { candidate, packs },
                best.is_some() || phase == Phase::UnknownTypes,
            ))
        })
    }

    pub fn takes_function(&self, of: &Type, function: Node) -> bool {
        let Some(class) = of.class().filter(|class| self.is_interface(*class)) else {
            return false;
        };
        // The members of the library's interfaces may not be declared yet.
        let mut members = self
            .ancestors(class)
            .into_iter()
            .filter(|owner| self.is_interface(*owner))
            .flat_map(|owner| &self.class(owner).members);
        let sole = members
            .find(|member| member.kind() == "method_declaration" && member.child("body").is_none());
        let count = sole
            .and_then(|method| method.child("parameters"))
            .map(|list| list.children().len());
        count.is_some_and(|count| match parameters_of(function) {
            Some(parameters) => parameters.len() == count,
            None => self.may_refer_to_arity(function, count),
        })
    }

    /// By names alone, as what stands before the `::` is not compiled yet.
    pub fn may_refer_to_arity(&self, reference: Node, count: usize) -> bool {
        let Some((before, name)) = reference.text().rsplit_once("::") else {
            return false;
        };
        let class = self
            .classes
            .iter()
            .rev()
            .find(|class| class.name == before.trim());
        let members = class.iter().flat_map(|class| &class.members);
        let mut named = members
            .filter(|member| member.is_method_named(name.trim()))
            .peekable();
        let fits = |method: &Node| {
            let parameters = method
                .child("parameters")
                .map_or(Vec::new(), |list| list.children());
            parameters
                .iter()
                .any(|parameter| parameter.kind() == "spread_parameter")
                || parameters.len() + usize::from(!method.has_modifier("static")) == count
        };
        let is_component = class
            .and_then(|class| class.node?.child("parameters"))
            .is_some_and(|list| list.names_mentioned().contains(name.trim()));
        match named.peek() {
            _ if is_component && count == 1 => true,
            None => !is_component,
            Some(_) => named.any(fits) || name.trim() == "toString",
        }
    }
}
