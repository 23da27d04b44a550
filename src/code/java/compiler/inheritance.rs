//! Which method overrides which, and the rules for that.

use super::model::{Access, CONSTRUCTOR, ClassKind, Finality, MethodId};
use super::overloads::Candidate;
use super::types::Type;
use super::{Checked, Compiler};
use crate::code::java::bytecode::{ClassId, OBJECT};
use crate::code::java::syntax::Node;
use crate::text::text;

impl Compiler<'_> {
    fn parameters_within(&self, class: ClassId, method: MethodId) -> Vec<Type> {
        let method = &self.methods[method];
        let bindings = self
            .as_ancestor(&self.own_type(class), method.owner)
            .map_or(Vec::new(), |owner| self.bindings(&owner));
        method
            .parameters
            .iter()
            .map(|of| of.substituted(&bindings))
            .collect()
    }

    /// Whether, for objects of this class, both have the same parameters.
    fn have_same_signature(&self, class: ClassId, one: MethodId, other: MethodId) -> bool {
        self.are_erased_alike(
            &self.methods[one].parameters,
            &self.methods[other].parameters,
        ) || self.are_erased_alike(
            &self.parameters_within(class, one),
            &self.parameters_within(class, other),
        )
    }

    fn result_fits(&self, method: MethodId, inherited: MethodId) -> bool {
        let [own, wanted] =
            [method, inherited].map(|method| self.erased(&self.methods[method].result));
        own == wanted || (own.is_reference() && self.may_overlap(&own, &wanted))
    }

    /// What runs when the method is called on an object of this class.
    pub(super) fn implementation(&self, class: ClassId, method: MethodId) -> Option<MethodId> {
        let named = self
            .ancestors(class)
            .into_iter()
            .flat_map(|owner| self.own_methods(owner, self.methods[method].name));
        let mut runnable = named
            .filter(|other| !self.methods[*other].is_static && !self.methods[*other].is_abstract());
        runnable.find(|other| {
            self.have_same_signature(class, *other, method) && self.result_fits(*other, method)
        })
    }

    /// Those that are still to be written, with their own class's first.
    pub(super) fn missing_methods(&self, class: ClassId) -> impl Iterator<Item = MethodId> {
        let all = self
            .ancestors(class)
            .into_iter()
            .flat_map(|owner| self.class(owner).methods.iter().copied());
        all.filter(move |method| {
            self.methods[*method].is_abstract() && self.implementation(class, *method).is_none()
        })
    }

    pub(super) fn check_inheritance(&mut self, class: ClassId) -> Checked<()> {
        let Some(node) = self.class(class).node else {
            return Ok(());
        };
        let inherited: usize = self
            .ancestors(class)
            .iter()
            .map(|owner| self.class(*owner).methods.len())
            .sum();
        self.spend(node, inherited * inherited)?;
        for method in self.class(class).methods.clone() {
            self.check_override(class, method)?;
        }
        self.check_blank_fields(class, node)?;
        if !self.is_library(class) {
            self.check_supertypes(class, node.child("name").unwrap_or(node))?;
        }
        let has_bodies = self
            .class(class)
            .members
            .iter()
            .any(|member| member.kind() == "enum_constant" && member.child("body").is_some());
        let Some(missing) = self
            .missing_methods(class)
            .next()
            .filter(|_| !self.class(class).is_abstract && !has_bodies)
        else {
            return Ok(());
        };
        let owner = self.class(self.methods[missing].owner).name;
        let signature = format!(
            "{}({})",
            self.methods[missing].name,
            self.names_of(&self.parameters_within(class, missing))
        );
        Err(node.child("name").or(node.child("type")).unwrap_or(node).fault(text!(
"This class is not abstract, so it has to give `{signature}` of `{owner}` a body.", "Diese Klasse ist nicht abstrakt, darum muss sie `{signature}` aus `{owner}` einen Rumpf geben.")))
    }

    fn check_supertypes(&self, class: ClassId, name: Node) -> Checked<()> {
        let declared = self.class(class);
        if !declared.variables.is_empty() && self.is_subclass(class, self.library["Throwable"]) {
            return Err(name.fault(text!(
                "An exception takes nothing in `< >`.",
                "Eine Ausnahme nimmt nichts in `< >`."
            )));
        }
        let is_functional = declared
            .node
            .is_some_and(|node| node.has_modifier("@FunctionalInterface"));
        if is_functional && self.sole_method(&Type::raw(class)).is_none() {
            return Err(name.fault(text!(
                "A `@FunctionalInterface` has exactly one method without a body.",
                "Ein `@FunctionalInterface` hat genau eine Methode ohne Rumpf."
            )));
        }
        let interfaces = self
            .ancestors(class)
            .into_iter()
            .filter(|owner| self.is_interface(*owner) && !self.is_library(*owner));
        for method in interfaces.flat_map(|owner| &self.class(owner).methods) {
            let default = &self.methods[*method];
            let has_body =
                !default.is_abstract() && !default.is_static && default.access != Access::Private;
            let chosen = self
                .implementation(class, *method)
                .map(|chosen| self.methods[chosen].owner);
            let rival = chosen.filter(|owner| {
                has_body && self.is_interface(*owner) && !self.is_subclass(*owner, default.owner)
            });
            if let Some(rival) = rival {
                let (one, other) = (self.class(rival).name, self.class(default.owner).name);
                let method = default.name;
                return Err(name.fault(text!(
                    "Both `{one}` and `{other}` have a `{method}`, so this class has to write its own.",
                    "`{one}` und `{other}` haben beide ein `{method}`, darum muss diese Klasse ein eigenes schreiben."
                )));
            }
        }
        Ok(())
    }

    fn check_blank_fields(&self, class: ClassId, node: Node) -> Checked<()> {
        if self.class(class).kind == ClassKind::Record || self.is_library(class) {
            return Ok(());
        }
        let assigned = node.names_assigned();
        let fields = self.class(class).fields.iter();
        let unset = fields
            .filter(|field| field.finality == Finality::Blank)
            .find(|field| !assigned.contains(field.name));
        if let Some(name) = unset.map(|field| field.name) {
            return Err(node.child("name").unwrap_or(node).fault(text!(
                "`{name}` is final, and never gets its value.",
                "`{name}` ist final und bekommt nie seinen Wert."
            )));
        }
        Ok(())
    }

    fn check_override(&mut self, class: ClassId, id: MethodId) -> Checked<()> {
        let method = self.methods[id].clone();
        let Some(node) = method.node.filter(|_| method.name != CONSTRUCTOR) else {
            return Ok(());
        };
        let name = method.name;
        let written = node.part("name")?;
        let mut inherited = self
            .ancestors(class)
            .into_iter()
            .skip(1)
            .flat_map(|owner| self.own_methods(owner, name));
        let found = inherited.find(|other| {
            self.methods[*other].access != Access::Private
                && !self.is_extra(*other)
                && self.have_same_signature(class, id, *other)
        });
        drop(inherited);
        let Some(other) = found else {
            if node.has_modifier("@Override") && !is_accessor(node, self.class(class).node) {
                return Err(written.fault(text!("`{name}` is marked `@Override`, but overrides nothing. Is its name or a parameter wrong?", "`{name}` trägt `@Override`, überschreibt aber nichts. Stimmt der Name oder ein Parameter nicht?")));
            }
            return Ok(());
        };
        let overridden = &self.methods[other];
        let [own, theirs] = [id, other].map(|method| self.parameters_within(class, method));
        let is_settled = theirs
            .iter()
            .all(|of| of.class().is_some() || of.primitive().is_some());
        let clashes =
            is_settled && !self.is_library(class) && !self.are_erased_alike(&own, &theirs);
        let wanted = self.names_of(&theirs);
        let owner = self.class(overridden.owner).name;
        let needed = ["private", "", "protected", "public"][overridden.access as usize];
        let is_unannounced = |of: &Type| {
            self.is_checked(of)
                && !overridden
                    .throws
                    .iter()
                    .any(|allowed| self.is_subtype(of, allowed))
        };
        let reason = match () {
            () if clashes => text!(
                "`{name}` has to take ({wanted}), as it does in `{owner}`.",
                "`{name}` muss ({wanted}) nehmen, wie in `{owner}`."
            ),
            () if !self.result_fits(id, other) => text!(
                "`{name}` has another result type in `{owner}`.",
                "`{name}` hat in `{owner}` einen anderen Ergebnistyp."
            ),
            () if method.is_static != overridden.is_static => text!(
                "`{name}` has to be static both here and in `{owner}`, or in neither.",
                "`{name}` muss hier und in `{owner}` statisch sein, oder nirgends."
            ),
            () if overridden
                .node
                .is_some_and(|node| node.has_modifier("final")) =>
            {
                text!(
                    "`{name}` is final in `{owner}`.",
                    "`{name}` ist in `{owner}` final."
                )
            }
            () if method.access < overridden.access && needed.is_empty() => text!(
                "`{name}` must not be private, as it is not in `{owner}`.",
                "`{name}` darf nicht private sein, weil es das in `{owner}` nicht ist."
            ),
            () if method.access < overridden.access => text!(
                "`{name}` has to be `{needed}`, as it is in `{owner}`.",
                "`{name}` muss `{needed}` sein, wie in `{owner}`."
            ),
            () if method.throws.iter().any(is_unannounced) => text!(
                "`{name}` may not throw more than it does in `{owner}`.",
                "`{name}` darf nicht mehr werfen als in `{owner}`."
            ),
            () => return Ok(()),
        };
        // Without a class round it, the entry needs no `public`.
        if self.is_bare && class == self.program_class && method.access == Access::Package {
            return Ok(());
        }
        Err(written.fault(reason))
    }

    /// The library marks what only some editions of an API have. A program may use that name freely.
    fn is_extra(&self, method: MethodId) -> bool {
        let node = self.methods[method].node;
        node.is_some_and(|node| node.line() == 0 && node.has_modifier("@Extra"))
    }

    /// `clone` is protected, so only an object's own class may call it, unless that makes it public.
    pub(super) fn check_protected(
        &self,
        written: Node,
        of: &Type,
        candidates: &[Candidate],
    ) -> Checked<()> {
        let is_protected = |candidate: &Candidate| {
            let method = &self.methods[candidate.method];
            method.owner == OBJECT && method.access == Access::Protected
        };
        let mut hosts = self.enclosing(self.context.class);
        let is_own = self.is_library(self.context.class)
            || hosts.any(|host| self.is_subtype(of, &Type::raw(host)));
        if !is_own && !candidates.is_empty() && candidates.iter().all(is_protected) {
            return Err(written.fault(text!(
                "This is protected in `Object`.",
                "Das ist in `Object` protected."
            )));
        }
        Ok(())
    }

    pub(super) fn check_access(&self, node: Node, owner: ClassId, access: Access) -> Checked<()> {
        let [own, theirs] = [self.context.class, owner].map(|class| self.enclosing(class).last());
        if access == Access::Private
            && own != theirs
            && (!self.is_bare || self.is_library(owner))
            && !self.is_library(self.context.class)
        {
            let owner = self.class(owner).name;
            return Err(node.fault(text!(
                "This is private in `{owner}`.",
                "Das ist in `{owner}` private."
            )));
        }
        Ok(())
    }
}

/// A record may mark the accessor of a component as overriding.
fn is_accessor(method: Node, class: Option<Node>) -> bool {
    let components = class
        .and_then(|class| class.child("parameters"))
        .map_or(Vec::new(), |list| list.children());
    components
        .iter()
        .filter_map(|component| component.child("name"))
        .any(|name| method.is_method_named(name.text()))
}
