//! The methods that a call may mean, and the choice among them.

use super::model::{Access, CONSTRUCTOR, MethodId};
use super::types::{Bindings, Type, VariableId};
use super::{Checked, Compiler};
use crate::code::java::syntax::Node;
use crate::text::text;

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
enum Phase {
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

impl<'a> Compiler<'a> {
    /// Without those that are overridden.
    pub(super) fn candidates(&mut self, of: &Type, name: &str) -> Checked<Vec<Candidate>> {
        let mut found: Vec<Candidate> = Vec::new();
        let is_for_library = self.is_library(self.context.class) || name.starts_with('$');
        for bound in self.bounds(of) {
            let Some(class) = bound.class() else {
                continue;
            };
            self.declare_members(class)?;
            for owner in self
                .ancestors(class)
                .into_iter()
                .take(if name == CONSTRUCTOR { 1 } else { usize::MAX })
            {
                self.work += self.class(owner).methods.len();
                for id in self.own_methods(owner, name) {
                    let method = &self.methods[id];
                    let is_hidden = (self.is_library(owner)
                        && method.access < Access::Protected
                        && !is_for_library)
                        || (method.is_static && owner != class && self.is_interface(owner));
                    let bindings = self
                        .as_ancestor(&bound, owner)
                        .map_or(Vec::new(), |owner| self.bindings(&owner));
                    let parameters: Vec<Type> = method
                        .parameters
                        .iter()
                        .map(|of| of.substituted(&bindings))
                        .collect();
                    let overrides = |known: &Candidate| {
                        self.methods[known.method].owner != owner
                            && (self.are_erased_alike(&known.parameters, &parameters)
                                || self.are_erased_alike(
                                    &self.methods[known.method].parameters,
                                    &method.parameters,
                                ))
                    };
                    if !is_hidden && !found.iter().any(overrides) {
                        found.push(Candidate {
                            method: id,
                            parameters,
                            result: method.result.substituted(&bindings),
                            variables: method.variables.clone(),
                        });
                    }
                }
            }
        }
        self.work += found.len().pow(2);
        Ok(found)
    }

    /// With the variables that are still to infer at their bounds.
    fn loosened(&self, candidate: &Candidate) -> Vec<Type> {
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

    fn is_applicable(&self, candidate: &Candidate, arguments: &[Argument], phase: Phase) -> bool {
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

    fn is_as_specific(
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
    pub(super) fn best_fit(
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

    pub(super) fn choose(
        &mut self,
        written: Node,
        candidates: &[Candidate],
        arguments: &[Argument],
    ) -> Checked<Choice> {
        self.spend(written, candidates.len().pow(2) * arguments.len())?;
        let found = self.best_fit(candidates, arguments);
        if let Some((choice, true)) = found {
            return Ok(choice);
        }
        let method = candidates.first().map(|first| &self.methods[first.method]);
        let name = method.map_or(written.text(), |method| {
            if method.name == CONSTRUCTOR {
                self.class(method.owner).name
            } else {
                method.name
            }
        });
        let given = arguments.iter().map(|argument| match argument {
            Argument::Value(of) => self.name_of(of),
            Argument::Function(_) => "->".into(),
        });
        let given = given.collect::<Vec<_>>().join(", ");
        if found.is_none() {
            let wanted = candidates
                .iter()
                .map(|candidate| format!("({})", self.names_of(&candidate.parameters)))
                .collect::<Vec<_>>()
                .join(" / ");
            return Err(written.fault(text!(
                "`{name}` takes {wanted}, but gets ({given}).",
                "`{name}` braucht {wanted}, bekommt aber ({given})."
            )));
        }
        Err(written.fault(text!(
            "It is unclear which `{name}` is meant for ({given}).",
            "Es ist unklar, welches `{name}` für ({given}) gemeint ist."
        )))
    }
}
