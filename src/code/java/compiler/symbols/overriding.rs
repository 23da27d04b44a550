//! Which method overrides which, and what a class still has to write.

use super::Symbols;
use crate::code::java::bytecode::ClassId;
use crate::code::java::compiler::Checked;
use crate::code::java::compiler::model::Class;
use crate::code::java::compiler::model::Method;
use crate::code::java::compiler::model::{Access, ClassKind, Finality, MethodId};
use crate::code::java::compiler::types::Type;
use crate::code::java::syntax::Node;
use crate::text::text;

impl<'a> Symbols<'a> {
    pub fn parameters_within(&self, class: ClassId, method: MethodId) -> Vec<Type> {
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
    pub fn have_same_signature(&self, class: ClassId, one: MethodId, other: MethodId) -> bool {
        self.are_erased_alike(
            &self.methods[one].parameters,
            &self.methods[other].parameters,
        ) || self.are_erased_alike(
            &self.parameters_within(class, one),
            &self.parameters_within(class, other),
        )
    }

    pub fn result_fits(&self, method: MethodId, inherited: MethodId) -> bool {
        let [own, wanted] =
            [method, inherited].map(|method| self.erased(&self.methods[method].result));
        own == wanted || (own.is_reference() && self.may_overlap(&own, &wanted))
    }

    /// What runs when the method is called on an object of this class.
    pub fn implementation(&self, class: ClassId, method: MethodId) -> Option<MethodId> {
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
    pub fn missing_methods(&self, class: ClassId) -> impl Iterator<Item = MethodId> {
        let all = self
            .ancestors(class)
            .into_iter()
            .flat_map(|owner| self.class(owner).methods.iter().copied());
        all.filter(move |method| {
            self.methods[*method].is_abstract() && self.implementation(class, *method).is_none()
        })
    }

    /// The library marks what only some editions of an API have. A program may use that name freely.
    pub fn is_extra(&self, method: MethodId) -> bool {
        let node = self.methods[method].node;
        node.is_some_and(|node| node.line() == 0 && node.has_modifier("@Extra"))
    }

    pub fn are_erased_alike(&self, one: &[Type], other: &[Type]) -> bool {
        one.len() == other.len()
            && one
                .iter()
                .zip(other)
                .all(|(one, other)| self.erased(one) == self.erased(other))
    }

    pub fn has_signature(&self, method: &Method) -> bool {
        self.own_methods(method.owner, method.name)
            .any(|known| self.are_erased_alike(&self.methods[known].parameters, &method.parameters))
    }

    /// The one method of an interface that has no body.
    pub fn sole_method(&self, of: &Type) -> Option<MethodId> {
        let class = of.class().filter(|class| self.is_interface(*class))?;
        let missing: Vec<MethodId> = self.missing_methods(class).collect();
        missing.first().copied().filter(|first| {
            missing
                .iter()
                .all(|other| self.methods[*other].name == self.methods[*first].name)
        })
    }

    pub fn check_supertypes(&self, class: ClassId, name: Node) -> Checked<()> {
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

    pub fn check_blank_fields(&self, class: ClassId, node: Node) -> Checked<()> {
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

    pub fn check_extensible(&self, written: Node, of: &Type) -> Checked<()> {
        let is_open = |class: &Class| {
            matches!(class.kind, ClassKind::Class | ClassKind::Interface)
                && !class.node.is_some_and(|node| node.has_modifier("final"))
        };
        match of.class().is_some_and(|class| is_open(self.class(class))) {
            true => Ok(()),
            false => Err(written.fault(text!(
                "Nothing can inherit from `{}`.",
                "Von `{}` kann nichts erben.",
                self.name_of(of)
            ))),
        }
    }

    pub fn instantiable(&self, written: Node, of: &Type) -> Checked<ClassId> {
        let is_concrete = |class: &ClassId| {
            !self.class(*class).is_abstract && self.class(*class).kind != ClassKind::Enum
        };
        of.class().filter(is_concrete).ok_or_else(|| {
            written.fault(text!(
                "`new` needs a class that is not abstract, and `{}` is none.",
                "`new` braucht eine Klasse, die nicht abstrakt ist, und `{}` ist keine.",
                self.name_of(of)
            ))
        })
    }
}
