//! The classes, methods and type variables that have been declared, and all that follows from
//! them alone. Nothing here emits code or knows where in a program the compiler is.

pub mod inference;
pub mod overloads;
mod overriding;
mod relations;
mod visibility;

use super::model::ClassKind;
use super::model::{Class, Method, MethodId, TypeVariable};
use super::types::{ANY_OBJECT, Type};
use crate::code::java::bytecode::ClassId;
use crate::code::java::bytecode::Element;
use crate::code::java::bytecode::OBJECT;
use crate::code::java::bytecode::Variable;
use crate::code::java::syntax::Node;
use std::collections::HashMap;

#[derive(Default)]
pub struct Symbols<'a> {
    pub classes: Vec<Class<'a>>,
    pub methods: Vec<Method<'a>>,
    pub type_variables: Vec<TypeVariable<'a>>,
    /// The library's top-level classes.
    pub library: HashMap<&'a str, ClassId>,
    /// The static fields, and first the program's own object.
    pub globals: Vec<Variable>,
    arrays: HashMap<Type, ClassId>,
}

impl<'a> Symbols<'a> {
    pub fn class(&self, class: ClassId) -> &Class<'a> {
        &self.classes[class as usize]
    }

    pub fn class_mut(&mut self, class: ClassId) -> &mut Class<'a> {
        &mut self.classes[class as usize]
    }

    pub fn is_library(&self, class: ClassId) -> bool {
        self.class(class).package.is_some()
    }

    pub fn add_class(&mut self, class: Class<'a>) -> ClassId {
        self.classes.push(class);
        self.classes.len() as ClassId - 1
    }

    /// The class that a value of this type has as the program runs.
    pub fn runtime_class(&mut self, of: &Type) -> ClassId {
        let of = self.erased(of);
        let Type::Array(element) = &of else {
            return of.boxed().class().unwrap_or(OBJECT);
        };
        if let Some(known) = self.arrays.get(&of) {
            return *known;
        }
        let element = match element.primitive() {
            Some(of) => Element::Primitive(of),
            None => Element::Class(self.runtime_class(element)),
        };
        let id = self.classes.len() as ClassId;
        self.add_class(Class {
            kind: ClassKind::Array(element),
            package: Some(""),
            ancestors: vec![Type::raw(id), ANY_OBJECT],
            is_declared: true,
            dispatch: Some(Default::default()),
            ..Class::default()
        });
        self.arrays.insert(of, id);
        id
    }

    pub fn add_method(&mut self, method: Method<'a>) -> MethodId {
        let id = self.methods.len();
        self.class_mut(method.owner).methods.push(id);
        self.methods.push(method);
        id
    }

    pub fn add_slot(&mut self, class: ClassId, name: &str, of: &Type) -> u32 {
        let name = if self.is_library(class) {
            String::new()
        } else {
            name.into()
        };
        let slots = &mut self.class_mut(class).slots;
        slots.push(Variable {
            name,
            of: of.primitive(),
        });
        slots.len() as u32 - 1
    }

    pub fn own_methods(&self, class: ClassId, name: &str) -> impl Iterator<Item = MethodId> {
        self.class(class)
            .methods
            .iter()
            .copied()
            .filter(move |method| self.methods[*method].name == name)
    }

    pub fn is_static(&self, member: Node) -> bool {
        member.has_modifier("static")
            || matches!(
                member.kind(),
                "constant_declaration" | "static_initializer" | "enum_constant"
            )
    }

    /// Each with whether it is a method.
    pub fn member_names(&self, of: &Type) -> Vec<(&'a str, bool)> {
        let mut names = Vec::from_iter(matches!(of, Type::Array(_)).then_some(("length", false)));
        for owner in self
            .bounds(of)
            .iter()
            .filter_map(Type::class)
            .flat_map(|class| self.ancestors(class))
        {
            let class = self.class(owner);
            let is_offered =
                |access| !self.is_library(owner) || access >= super::model::Access::Protected;
            names.extend(
                class
                    .fields
                    .iter()
                    .filter(|field| is_offered(field.access))
                    .map(|field| (field.name, false)),
            );
            let methods = class.methods.iter().map(|method| &self.methods[*method]);
            names.extend(
                methods
                    .filter(|method| {
                        is_offered(method.access) && class.kind != ClassKind::Anonymous
                    })
                    .map(|method| (method.name, true)),
            );
        }
        names
    }

    /// As `getName` and `getSimpleName` give them.
    pub fn runtime_names(&self, id: ClassId) -> (String, String) {
        let Class {
            name,
            kind,
            outer,
            package,
            ..
        } = *self.class(id);
        match (kind, outer) {
            (ClassKind::Array(Element::Primitive(of)), _) => (
                format!("[{}", char::from(b"ZBSCIJFD"[of as usize])),
                format!("{}[]", of.name()),
            ),
            (ClassKind::Array(Element::Class(element)), _) => {
                let (full, simple) = self.runtime_names(element);
                (
                    if full.starts_with('[') {
                        format!("[{full}")
                    } else {
                        format!("[L{full};")
                    },
                    simple + "[]",
                )
            }
            (ClassKind::Anonymous, Some(outer)) => {
                let siblings = self.classes[..=id as usize].iter().filter(|other| {
                    other.outer == Some(outer) && other.kind == kind && other.node.is_some()
                });
                (
                    format!("{}${}", self.runtime_names(outer).0, siblings.count()),
                    String::new(),
                )
            }
            (_, Some(outer)) => (
                format!("{}${name}", self.runtime_names(outer).0),
                name.into(),
            ),

            _ => (
                match package {
                    Some("") => format!("java.lang.{name}"),
                    Some(package) => format!("{package}.{name}"),
                    None => name.into(),
                },
                name.into(),
            ),
        }
    }

    pub fn enum_constants(&self, class: ClassId) -> Vec<&'a str> {
        let constants = self
            .class(class)
            .members
            .iter()
            .filter(|member| member.kind() == "enum_constant");
        constants
            .filter_map(|constant| Some(constant.child("name")?.text()))
            .collect()
    }
}
