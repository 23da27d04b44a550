//! The methods that a call may mean, and the error if none of them fits.

use super::model::{Access, CONSTRUCTOR};
use super::symbols::overloads::{Argument, Candidate, Choice};
use super::types::Type;
use super::{BodyCompiler, Checked};
use crate::code::java::syntax::Node;
use crate::text::text;

impl<'a> BodyCompiler<'a> {
    /// Without those that are overridden.
    pub(super) fn candidates(&mut self, of: &Type, name: &str) -> Checked<Vec<Candidate>> {
        let mut found: Vec<Candidate> = Vec::new();
        let is_for_library = self.symbols.is_library(self.context.class) || name.starts_with('$');
        for bound in self.symbols.bounds(of) {
            let Some(class) = bound.class() else {
                continue;
            };
            self.declarer().declare_members(class)?;
            for owner in self
                .symbols
                .ancestors(class)
                .into_iter()
                .take(if name == CONSTRUCTOR { 1 } else { usize::MAX })
            {
                self.work.add(self.symbols.class(owner).methods.len());
                for id in self.symbols.own_methods(owner, name) {
                    let method = &self.symbols.methods[id];
                    let is_hidden = (self.symbols.is_library(owner)
                        && method.access < Access::Protected
                        && !is_for_library)
                        || (method.is_static && owner != class && self.symbols.is_interface(owner));
                    let bindings = self
                        .symbols
                        .as_ancestor(&bound, owner)
                        .map_or(Vec::new(), |owner| self.symbols.bindings(&owner));
                    let parameters: Vec<Type> = method
                        .parameters
                        .iter()
                        .map(|of| of.substituted(&bindings))
                        .collect();
                    let overrides = |known: &Candidate| {
                        self.symbols.methods[known.method].owner != owner
                            && (self
                                .symbols
                                .are_erased_alike(&known.parameters, &parameters)
                                || self.symbols.are_erased_alike(
                                    &self.symbols.methods[known.method].parameters,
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
        self.work.add(found.len().pow(2));
        Ok(found)
    }

    pub(super) fn choose(
        &mut self,
        written: Node,
        candidates: &[Candidate],
        arguments: &[Argument],
    ) -> Checked<Choice> {
        self.spend(written, candidates.len().pow(2) * arguments.len())?;
        let found = self.symbols.best_fit(candidates, arguments);
        if let Some((choice, true)) = found {
            return Ok(choice);
        }
        let method = candidates
            .first()
            .map(|first| &self.symbols.methods[first.method]);
        let name = method.map_or(written.text(), |method| {
            if method.name == CONSTRUCTOR {
                self.symbols.class(method.owner).name
            } else {
                method.name
            }
        });
        let given = arguments.iter().map(|argument| match argument {
            Argument::Value(of) => self.symbols.name_of(of),
            Argument::Function(_) => "->".into(),
        });
        let given = given.collect::<Vec<_>>().join(", ");
        if found.is_none() {
            let wanted = candidates
                .iter()
                .map(|candidate| format!("({})", self.symbols.names_of(&candidate.parameters)))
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
