//! The rules for overriding.

use super::model::{Access, CONSTRUCTOR, MethodId};

use super::types::Type;
use super::{Checked, Declarer};
use crate::code::java::bytecode::ClassId;
use crate::code::java::syntax::Node;
use crate::text::text;

impl Declarer<'_, '_> {
    pub fn check_inheritance(&mut self, class: ClassId) -> Checked<()> {
        let Some(node) = self.symbols.class(class).node else {
            return Ok(());
        };
        let inherited: usize = self
            .symbols
            .ancestors(class)
            .iter()
            .map(|owner| self.symbols.class(*owner).methods.len())
            .sum();
        self.spend(node, inherited * inherited)?;
        for method in self.symbols.class(class).methods.clone() {
            self.check_override(class, method)?;
        }
        self.symbols.check_blank_fields(class, node)?;
        if !self.symbols.is_library(class) {
            self.symbols
                .check_supertypes(class, node.child("name").unwrap_or(node))?;
        }
        let has_bodies = self
            .symbols
            .class(class)
            .members
            .iter()
            .any(|member| member.kind() == "enum_constant" && member.child("body").is_some());
        let Some(missing) = self
            .symbols
            .missing_methods(class)
            .next()
            .filter(|_| !self.symbols.class(class).is_abstract && !has_bodies)
        else {
            return Ok(());
        };
        let owner = self.symbols.class(self.symbols.methods[missing].owner).name;
        let signature = format!(
            "{}({})",
            self.symbols.methods[missing].name,
            self.symbols
                .names_of(&self.symbols.parameters_within(class, missing))
        );
        Err(node.child("name").or(node.child("type")).unwrap_or(node).fault(text!(
"This class is not abstract, so it has to give `{signature}` of `{owner}` a body.", "Diese Klasse ist nicht abstrakt, darum muss sie `{signature}` aus `{owner}` einen Rumpf geben.")))
    }

    fn check_override(&mut self, class: ClassId, id: MethodId) -> Checked<()> {
        let method = self.symbols.methods[id].clone();
        let Some(node) = method.node.filter(|_| method.name != CONSTRUCTOR) else {
            return Ok(());
        };
        let name = method.name;
        let written = node.part("name")?;
        let mut inherited = self
            .symbols
            .ancestors(class)
            .into_iter()
            .skip(1)
            .flat_map(|owner| self.symbols.own_methods(owner, name));
        let found = inherited.find(|other| {
            self.symbols.methods[*other].access != Access::Private
                && !self.symbols.is_extra(*other)
                && self.symbols.have_same_signature(class, id, *other)
        });
        drop(inherited);
        let Some(other) = found else {
            if node.has_modifier("@Override") && !is_accessor(node, self.symbols.class(class).node)
            {
                return Err(written.fault(text!("`{name}` is marked `@Override`, but overrides nothing. Is its name or a parameter wrong?", "`{name}` trägt `@Override`, überschreibt aber nichts. Stimmt der Name oder ein Parameter nicht?")));
            }
            return Ok(());
        };
        let overridden = &self.symbols.methods[other];
        let [own, theirs] = [id, other].map(|method| self.symbols.parameters_within(class, method));
        let is_settled = theirs
            .iter()
            .all(|of| of.class().is_some() || of.primitive().is_some());
        let clashes = is_settled
            && !self.symbols.is_library(class)
            && !self.symbols.are_erased_alike(&own, &theirs);
        let wanted = self.symbols.names_of(&theirs);
        let owner = self.symbols.class(overridden.owner).name;
        let needed = ["private", "", "protected", "public"][overridden.access as usize];
        let is_unannounced = |of: &Type| {
            self.symbols.is_checked(of)
                && !overridden
                    .throws
                    .iter()
                    .any(|allowed| self.symbols.is_subtype(of, allowed))
        };
        let reason = match () {
            () if clashes => text!(
                "`{name}` has to take ({wanted}), as it does in `{owner}`.",
                "`{name}` muss ({wanted}) nehmen, wie in `{owner}`."
            ),
            () if !self.symbols.result_fits(id, other) => text!(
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
        if self.unit.is_bare && class == self.unit.program_class && method.access == Access::Package
        {
            return Ok(());
        }
        Err(written.fault(reason))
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
