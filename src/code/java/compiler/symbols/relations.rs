//! Which type is a subtype of which, and what types are called.

use super::Symbols;
use crate::code::java::Fault;
use crate::code::java::arithmetic::Operator;
use crate::code::java::arithmetic::Operator::*;
use crate::code::java::bytecode::{ClassId, OBJECT, wrapper};
use crate::code::java::compiler::model::ClassKind;
use crate::code::java::compiler::types::{
    ANY_OBJECT, BOOLEAN, Bindings, INT, Type, Typed, Variance,
};
use crate::code::java::syntax::Node;
use crate::code::java::value::Primitive;
use crate::text::text;

impl<'a> Symbols<'a> {
    pub fn library_type(&self, name: &str) -> Type {
        Type::raw(self.library[name])
    }

    /// With its own variables as arguments.
    pub fn own_type(&self, class: ClassId) -> Type {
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

    pub fn superclass(&self, class: ClassId) -> Option<ClassId> {
        self.class(class).supertypes.first()?.class()
    }

    pub fn ancestors(&self, class: ClassId) -> Vec<ClassId> {
        self.class(class)
            .ancestors
            .iter()
            .filter_map(Type::class)
            .collect()
    }

    /// The class and those that it is written in.
    pub fn enclosing(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |class| self.class(*class).outer)
    }

    pub fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        self.class(class)
            .ancestors
            .iter()
            .any(|of| of.class() == Some(ancestor))
    }

    pub fn is_interface(&self, class: ClassId) -> bool {
        self.class(class).kind == ClassKind::Interface
    }

    /// The types whose members it has.
    pub fn bounds(&self, of: &Type) -> Vec<Type> {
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

    pub fn erased(&self, of: &Type) -> Type {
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
    pub fn bindings(&self, of: &Type) -> Bindings {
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
    pub fn as_ancestor(&self, of: &Type, ancestor: ClassId) -> Option<Type> {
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
    pub fn is_subtype(&self, of: &Type, wanted: &Type) -> bool {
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
    pub fn unboxed(&self, of: &Type) -> Option<Primitive> {
        of.primitive().or_else(|| {
            let class = self.erased(of).class()?;
            Primitive::ALL.into_iter().find(|of| wrapper(*of) == class)
        })
    }

    /// Whether one object can be of both types.
    pub fn may_overlap(&self, one: &Type, other: &Type) -> bool {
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
    pub fn common_ancestor(&self, one: &Type, other: &Type) -> Type {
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

    pub fn name_of(&self, of: &Type) -> String {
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

    pub fn names_of(&self, types: &[Type]) -> String {
        types
            .iter()
            .map(|of| self.name_of(of))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// With boxing, as an argument may be.
    pub fn is_convertible(&self, of: &Type, wanted: &Type) -> bool {
        match wanted {
            _ if *of == Type::Unknown => *wanted != Type::Void,
            Type::Primitive(wanted) => self.unboxed(of).is_some_and(|of| of.widens_to(*wanted)),
            _ => self.is_subtype(&of.boxed(), wanted),
        }
    }

    /// Whether Java assigns it without a cast, which it also does with a small constant that fits.
    pub fn fits(&self, typed: &Typed, wanted: &Type) -> bool {
        let is_small = |of: &Primitive| of.is_number() && *of <= Primitive::Int;
        let narrowed = self
            .unboxed(wanted)
            .filter(|to| is_small(to) && (*to < Primitive::Int || wanted.primitive().is_some()));
        let narrowed = typed
            .of
            .primitive()
            .filter(is_small)
            .and(narrowed)
            .zip(typed.constant.as_ref());
        self.is_convertible(&typed.of, wanted)
            || narrowed.is_some_and(|(to, value)| value.converted(to) == *value)
    }

    pub fn misfit(&self, node: Node, of: &Type, wanted: &Type) -> Fault {
        let is_number = |of: &Type| of.primitive().is_some_and(Primitive::is_number);
        let needed = self.name_of(wanted);
        let found = self.name_of(of);
        let words = text!(
            "Here `{needed}` is needed, but this is `{found}`.",
            "Hier wird `{needed}` gebraucht, das ist aber `{found}`."
        );
        node.fault(match () {
            () if is_number(of) && is_number(wanted) => words.join(
                " ",
                text!(
                    "Write `({needed})` before it to cut it down.",
                    "Schreibe `({needed})` davor, um es zu kürzen."
                ),
            ),
            () if *wanted == BOOLEAN && node.text().contains(" = ") => words.join(
                " ",
                text!(
                    "To compare, write `==`.",
                    "Zum Vergleichen schreibt man `==`."
                ),
            ),
            () => words,
        })
    }

    pub fn is_checked(&self, of: &Type) -> bool {
        ["RuntimeException", "Error"]
            .iter()
            .all(|name| !self.is_subtype(of, &self.library_type(name)))
    }

    pub fn shared_type(&self, results: &[&Typed], expected: Option<&Type>) -> Option<Type> {
        let first = &results.first()?.of;
        if results.iter().any(|typed| typed.of == Type::Void) {
            return None;
        }
        if results.iter().all(|typed| typed.of == *first) {
            return Some(first.clone());
        }
        let plain: Option<Vec<Primitive>> = results
            .iter()
            .map(|typed| self.unboxed(&typed.of))
            .collect();
        if let Some(plain) = plain.filter(|plain| {
            plain
                .iter()
                .all(|of| of.is_number() == plain[0].is_number())
        }) {
            let takes_all = |of: &Type| {
                results.iter().all(|typed| {
                    (typed.of == INT && self.fits(typed, of)) || self.is_convertible(&typed.of, of)
                })
            };
            return Some(
                plain
                    .iter()
                    .copied()
                    .map(Type::Primitive)
                    .filter(takes_all)
                    .min_by_key(Type::primitive)
                    .unwrap_or(INT),
            );
        }
        let suits = |expected: &&Type| {
            expected.class().is_some()
                && results
                    .iter()
                    .all(|typed| self.is_convertible(&typed.of, expected))
        };
        let common = results.iter().fold(Type::Null, |common, typed| {
            self.common_ancestor(&common, &typed.of.boxed())
        });

        Some(
            expected
                .filter(suits)
                .filter(|expected| !self.is_subtype(&common, expected))
                .cloned()
                .unwrap_or(common),
        )
    }

    /// What both operands are converted to.
    pub fn operand_type(&self, operator: Operator, a: &Type, b: &Type) -> Option<Type> {
        let is_equality = matches!(operator, Equal | NotEqual);
        let as_objects =
            || (is_equality && self.may_overlap(&a.boxed(), &b.boxed())).then_some(Type::Unknown);
        if a.is_reference() && b.is_reference() && is_equality {
            return as_objects();
        }
        let plain = |of: &Type, other: &Type| {
            self.unboxed(of).or(self.unboxed(other).filter(|_| {
                *of == Type::Unknown || (is_equality && self.is_subtype(&other.boxed(), of))
            }))
        };
        let (a, b) = plain(a, b).zip(plain(b, a))?;
        let are_whole = a.is_whole() && b.is_whole();
        Some(Type::Primitive(match operator {
            And | Or | Xor | Equal | NotEqual if !a.is_number() && !b.is_number() => {
                Primitive::Boolean
            }
            ShiftLeft | ShiftRight | ShiftRightUnsigned => are_whole.then_some(a.promoted(a))?,
            And | Or | Xor => are_whole.then_some(a.promoted(b))?,
            _ => (a.is_number() && b.is_number()).then_some(a.promoted(b))?,
        }))
    }
}
