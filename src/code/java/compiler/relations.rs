//! Which type is a subtype of which, and what types are called.

use super::Compiler;
use super::model::ClassKind;
use super::types::{ANY_OBJECT, Bindings, Type, Variance};
use crate::code::java::bytecode::{ClassId, OBJECT, wrapper};
use crate::code::java::value::Primitive;

impl Compiler<'_> {
    pub(super) fn library_type(&self, name: &str) -> Type {
        Type::raw(self.library[name])
    }

    /// With its own variables as arguments.
    pub(super) fn own_type(&self, class: ClassId) -> Type {
        Type::Class(
            class,
            self.class(class)
                .variables
                .iter()
                .copied()
                .map(Type::Variable)
                .collect(),
        )
    }

    pub(super) fn superclass(&self, class: ClassId) -> Option<ClassId> {
        self.class(class).supertypes.first()?.class()
    }

    pub(super) fn ancestors(&self, class: ClassId) -> Vec<ClassId> {
        self.class(class)
            .ancestors
            .iter()
            .filter_map(Type::class)
            .collect()
    }

    /// The class and those that it is written in.
    pub(super) fn enclosing(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |class| self.class(*class).outer)
    }

    pub(super) fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        self.class(class)
            .ancestors
            .iter()
            .any(|of| of.class() == Some(ancestor))
    }

    pub(super) fn is_interface(&self, class: ClassId) -> bool {
        self.class(class).kind == ClassKind::Interface
    }

    /// The types whose members it has.
    pub(super) fn bounds(&self, of: &Type) -> Vec<Type> {
        match of {
            Type::Variable(variable) => {
                let bounds = &self.type_variables[*variable].bounds;
                bounds
                    .iter()
                    .chain(bounds.is_empty().then_some(&ANY_OBJECT))
                    .flat_map(|bound| self.bounds(bound))
                    .collect()
            }
            Type::Unknown | Type::Array(_) => vec![ANY_OBJECT],
            Type::Class(..) => vec![of.clone()],
            _ => Vec::new(),
        }
    }

    pub(super) fn erased(&self, of: &Type) -> Type {
        match of {
            Type::Array(element) => self.erased(element).array(),
            Type::Class(..) | Type::Variable(_) | Type::Unknown => Type::raw(
                self.bounds(of)
                    .first()
                    .and_then(Type::class)
                    .unwrap_or(OBJECT),
            ),
            _ => of.clone(),
        }
    }

    /// What the variables of a type's class stand for in it.
    pub(super) fn bindings(&self, of: &Type) -> Bindings {
        let Type::Class(class, arguments) = of else {
            return Vec::new();
        };
        let bound = |(index, variable): (usize, &usize)| {
            (
                *variable,
                arguments
                    .get(index)
                    .map(Type::without_wildcard)
                    .cloned()
                    .unwrap_or_else(|| self.erased(&Type::Variable(*variable))),
            )
        };
        self.class(*class)
            .variables
            .iter()
            .enumerate()
            .map(bound)
            .collect()
    }

    /// The type as one of its ancestors, with that one's type arguments.
    pub(super) fn as_ancestor(&self, of: &Type, ancestor: ClassId) -> Option<Type> {
        self.bounds(of).iter().find_map(|bound| {
            let Type::Class(class, arguments) = bound else {
                return None;
            };
            let class = self.class(*class);
            let mut ancestors = class.ancestors.iter();
            let found = ancestors.find(|of| of.class() == Some(ancestor))?;
            Some(match arguments.len() < class.variables.len() {
                true => Type::raw(ancestor),
                false => found.substituted(&self.bindings(bound)),
            })
        })
    }

    /// Without a cast or boxing. Type arguments are left out of account.
    pub(super) fn is_subtype(&self, of: &Type, wanted: &Type) -> bool {
        match (of, wanted) {
            (Type::Primitive(of), Type::Primitive(wanted)) => of.widens_to(*wanted),
            _ if !of.is_reference() || !wanted.is_reference() => false,
            (Type::Null, _) | (_, Type::Unknown) => true,
            (Type::Array(of), Type::Array(wanted)) => {
                of == wanted || (of.is_reference() && self.is_subtype(of, wanted))
            }
            (Type::Variable(variable), Type::Variable(_)) => {
                of == wanted
                    || self.type_variables[*variable]
                        .bounds
                        .iter()
                        .any(|bound| self.is_subtype(bound, wanted))
            }
            (_, Type::Class(wanted, _)) => self
                .bounds(of)
                .iter()
                .filter_map(Type::class)
                .any(|class| self.is_subclass(class, *wanted)),
            _ => false,
        }
    }

    /// The primitive that it is or holds.
    pub(super) fn unboxed(&self, of: &Type) -> Option<Primitive> {
        of.primitive().or_else(|| {
            let class = self.erased(of).class()?;
            Primitive::ALL.into_iter().find(|of| wrapper(*of) == class)
        })
    }

    /// Whether one object can be of both types.
    pub(super) fn may_overlap(&self, one: &Type, other: &Type) -> bool {
        let is_open = |class: ClassId| {
            !self
                .class(class)
                .node
                .is_some_and(|node| node.has_modifier("final"))
        };
        match (&self.erased(one), &self.erased(other)) {
            (one, other) if self.is_subtype(one, other) || self.is_subtype(other, one) => {
                one.is_reference()
            }
            (Type::Array(one), Type::Array(other)) => self.may_overlap(one, other),
            (Type::Class(one, _), Type::Class(other, _)) => {
                (self.is_interface(*one) && is_open(*other))
                    || (self.is_interface(*other) && is_open(*one))
            }
            _ => false,
        }
    }

    /// The nearest type that both are, of two that are not primitive.
    pub(super) fn common_ancestor(&self, one: &Type, other: &Type) -> Type {
        if matches!(one, Type::Null | Type::Unknown) {
            return other.clone();
        }
        if self.is_subtype(other, one) || *other == Type::Unknown {
            return one.clone();
        }
        if self.is_subtype(one, other) {
            return other.clone();
        }
        let ancestors = self
            .erased(one)
            .class()
            .map_or(Vec::new(), |class| self.ancestors(class));
        let shared = ancestors
            .into_iter()
            .find(|class| *class != OBJECT && self.is_subtype(other, &Type::raw(*class)));
        shared
            .and_then(|class| self.as_ancestor(one, class))
            .unwrap_or(ANY_OBJECT)
    }

    pub(super) fn name_of(&self, of: &Type) -> String {
        match of {
            Type::Void => "void".into(),
            Type::Null => "null".into(),
            Type::Unknown => "?".into(),
            Type::Wildcard(Variance::Extends, bound) if **bound == ANY_OBJECT => "?".into(),
            Type::Wildcard(Variance::Extends, bound) => {
                format!("? extends {}", self.name_of(bound))
            }
            Type::Wildcard(Variance::Super, bound) => format!("? super {}", self.name_of(bound)),
            Type::Primitive(of) => of.name().into(),
            Type::Array(element) => self.name_of(element) + "[]",
            Type::Variable(variable) => self.type_variables[*variable].name.into(),
            Type::Class(class, _) if self.class(*class).kind == ClassKind::Anonymous => self
                .class(*class)
                .supertypes
                .last()
                .map_or(String::new(), |of| self.name_of(of)),
            Type::Class(class, arguments) if arguments.is_empty() => self.class(*class).name.into(),
            Type::Class(class, arguments) => {
                format!("{}<{}>", self.class(*class).name, self.names_of(arguments))
            }
        }
    }

    pub(super) fn names_of(&self, types: &[Type]) -> String {
        types
            .iter()
            .map(|of| self.name_of(of))
            .collect::<Vec<_>>()
            .join(", ")
    }
}
