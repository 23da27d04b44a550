//! From a type as it is written to the type that it means.

use super::model::{ClassKind, TypeVariable};
use super::types::{ANY_OBJECT, Type, VariableId, Variance};
use super::{Checked, Declarer, hint};
use crate::code::java::Fault;
use crate::code::java::bytecode::ClassId;
use crate::code::java::syntax::Node;
use crate::code::java::value::Primitive;
use crate::text::text;

pub const MAX_DIMENSIONS: usize = 32;
const MAX_VARIABLES: usize = 16;

impl<'a> Declarer<'_, 'a> {
    /// `dimensions` are brackets that stand after the variable's name.
    pub fn resolve(&mut self, node: Node<'a>, dimensions: Option<Node>) -> Checked<Type> {
        self.spend(node, 0)?;
        let base = match node.kind() {
            "array_type" => self.resolve(node.part("element")?, node.child("dimensions"))?,
            "generic_type" => self.generic_type(node)?,
            "wildcard" | "annotated_type" => match node.children().last() {
                Some(bound) => self.resolve(*bound, None)?,
                None => ANY_OBJECT,
            },
            "scoped_type_identifier" => self.qualified_type(node)?,
            _ => self
                .named_type(node)
                .ok_or_else(|| self.unknown_type(node))?,
        };
        let depth = dimensions.map_or(0, |dimensions| dimensions.text().matches('[').count());
        if depth > MAX_DIMENSIONS || (depth > 0 && base == Type::Void) {
            return Err(node.unsupported());
        }
        Ok((0..depth).fold(base, |element, _| element.array()))
    }

    fn generic_type(&mut self, node: Node<'a>) -> Checked<Type> {
        let base = self.resolve(node.first()?, None)?;
        let Some(class) = base
            .class()
            .filter(|class| !self.symbols.class(*class).variables.is_empty())
        else {
            return Err(node.fault(text!(
                "This type takes nothing in `< >`.",
                "Dieser Typ nimmt nichts in `< >`."
            )));
        };
        let written = node
            .of_kind("type_arguments")
            .map_or(Vec::new(), |list| list.children());
        let count = self.symbols.class(class).variables.len();
        if !written.is_empty() && written.len() != count {
            return Err(node.fault(text!(
                "The number of types in `< >` has to be {count} here.",
                "In `< >` müssen hier so viele Typen stehen: {count}."
            )));
        }
        let mut arguments = vec![Type::Unknown; count];
        for (argument, written) in arguments.iter_mut().zip(written) {
            *argument = self.resolve(written, None)?;
            if !argument.is_reference() {
                let boxed = self.symbols.name_of(&argument.boxed());
                return Err(written.fault(text!(
                    "Only classes can stand in `< >`. Write `{boxed}`.",
                    "In `< >` können nur Klassen stehen. Schreibe `{boxed}`."
                )));
            }
            if written.kind() == "wildcard" {
                let variance = match written.of_kind("super") {
                    Some(_) => Variance::Super,
                    None => Variance::Extends,
                };
                *argument = Type::Wildcard(variance, argument.clone().into());
            }
        }
        let of = Type::Class(class, arguments).within_limit();
        if !self.symbols.is_library(self.class) {
            self.unit.written_generics.push((node, of.clone()));
        }
        Ok(of)
    }

    fn qualified_type(&mut self, node: Node<'a>) -> Checked<Type> {
        let scope = node.first()?;
        let name = node.children().last().copied().unwrap_or(node);
        let is_package =
            scope.text().starts_with(char::is_lowercase) && self.named_type(scope).is_none();
        let outer = if is_package {
            None
        } else {
            self.resolve(scope, None)
                .ok()
                .and_then(|outer| outer.class())
        };
        let found = match outer {
            Some(outer) => self.symbols.nested_class(self.class, outer, name.text()),
            None => self.symbols.library.get(name.text()).copied(),
        };
        found
            .map(Type::raw)
            .or_else(|| self.named_type(name))
            .ok_or_else(|| self.unknown_type(name))
    }

    /// A single name.
    pub fn named_type(&mut self, node: Node) -> Option<Type> {
        let name = node.text();
        if let Some(of) = Primitive::ALL.into_iter().find(|of| of.name() == name) {
            return Some(Type::Primitive(of));
        }
        if name == "void" {
            return Some(Type::Void);
        }
        if let Some(found) = self.type_in_scope(name) {
            return Some(found);
        }
        let is_library = self.symbols.is_library(self.class);
        let own = self
            .unit
            .top_level
            .iter()
            .copied()
            .find(|class| !is_library && self.symbols.is_called(self.class, *class, name));
        let known = self.symbols.library.get(name).copied();
        let imported = known.filter(|class| is_library || self.is_imported(*class));
        if let Some(class) = own.or(imported) {
            return Some(Type::raw(class));
        }
        let is_in_sight = |class: &ClassId| {
            self.unit.is_bare || (self.is_imported(*class) && self.symbols.is_library(*class))
        };
        self.symbols
            .any_class_called(self.class, name)
            .filter(is_in_sight)
            .map(Type::raw)
    }

    fn type_in_scope(&self, name: &str) -> Option<Type> {
        let variable = |variables: &[VariableId]| {
            variables
                .iter()
                .rev()
                .find(|variable| self.symbols.type_variables[**variable].name == name)
                .copied()
                .map(Type::Variable)
        };
        let local = |classes: &[ClassId]| {
            classes
                .iter()
                .rev()
                .find(|class| self.symbols.is_called(self.class, **class, name))
                .copied()
                .map(Type::raw)
        };
        let scope = &self.scope;
        let in_class = |id: ClassId| {
            let class = self.symbols.class(id);
            variable(&class.variables)
                .or_else(|| {
                    self.symbols
                        .nested_class(self.class, id, name)
                        .map(Type::raw)
                })
                .or_else(|| local(&[id]))
                .or_else(|| variable(&class.scope.variables))
                .or_else(|| local(&class.scope.classes))
        };
        variable(&scope.variables)
            .or_else(|| local(&scope.classes))
            .or_else(|| self.symbols.enclosing(self.class).find_map(in_class))
    }

    fn is_imported(&self, class: ClassId) -> bool {
        let class = self.symbols.class(class);
        let package = class.package.unwrap_or_default();
        let covers = |import: &Node| {
            let path = import.first().map_or("", |path| path.text());
            path.rsplit('.').next() == Some(class.name)
                || (path == package && import.of_kind("asterisk").is_some())
        };
        (class.outer.is_none() && package.is_empty()) || self.unit.imports.iter().any(covers)
    }

    fn unknown_type(&self, node: Node) -> Fault {
        let name = node.text();
        if let Some(reason) = self.symbols.why_out_of_sight(self.class, name) {
            return node.fault(reason);
        }
        let classes = self
            .symbols
            .classes
            .iter()
            .filter(|class| !matches!(class.kind, ClassKind::Anonymous | ClassKind::Array(_)));
        let known = Primitive::ALL
            .map(Primitive::name)
            .into_iter()
            .chain(["void"])
            .chain(classes.map(|class| class.name));
        node.fault(hint(
            text!(
                "The type `{name}` is unknown or not supported.",
                "Der Typ `{name}` ist unbekannt oder wird nicht unterstützt."
            ),
            name,
            known,
        ))
    }

    /// Their bounds come later, as those may name them.
    pub(super) fn declare_variables(&mut self, owner: Node<'a>) -> Checked<Vec<VariableId>> {
        let mut variables = Vec::new();
        for parameter in owner
            .child("type_parameters")
            .iter()
            .flat_map(Node::children)
        {
            let name = parameter
                .of_kind("type_identifier")
                .filter(|_| variables.len() < MAX_VARIABLES)
                .ok_or_else(|| parameter.unsupported())?;
            variables.push(self.symbols.type_variables.len());
            self.symbols.type_variables.push(TypeVariable {
                name: name.text(),
                bounds: Vec::new(),
            });
        }
        Ok(variables)
    }

    pub(super) fn bound_variables(
        &mut self,
        owner: Node<'a>,
        variables: &[VariableId],
    ) -> Checked<()> {
        for (parameter, &variable) in owner
            .child("type_parameters")
            .iter()
            .flat_map(Node::children)
            .zip(variables)
        {
            for written in parameter
                .of_kind("type_bound")
                .iter()
                .flat_map(Node::children)
                .take(MAX_VARIABLES)
            {
                let bound = self.resolve(written, None)?;
                let is_first = self.symbols.type_variables[variable].bounds.is_empty();
                // A bound that is a later variable could close a circle.
                if bound.class().is_some()
                    || matches!(bound, Type::Variable(other) if other < variable && is_first)
                {
                    self.symbols.type_variables[variable].bounds.push(bound);
                }
            }
        }
        Ok(())
    }
    /// Once all classes are known, as a type may be written before its class.
    pub fn check_written_bounds(&self) -> Checked<()> {
        for (node, of) in &self.unit.written_generics {
            let Type::Class(class, arguments) = of else {
                continue;
            };
            let variables = self.symbols.class(*class).variables.iter();
            for (variable, argument) in variables.zip(arguments) {
                if argument.class().is_some() {
                    self.symbols.check_bound(*node, *variable, argument)?;
                }
            }
        }
        Ok(())
    }
}
