//! Declares classes: their names first, and then what they extend.

use super::model::{Class, ClassKind};
use super::types::{ANY_OBJECT, Type};
use super::{Checked, Declarer};
use crate::code::java::bytecode::{ClassId, FIRST_CLASSES, OBJECT};
use crate::code::java::syntax::Node;

use crate::text::text;

/// Of one class, with its interfaces.
const MAX_ANCESTORS: usize = 200;

pub fn kind_of(node: &Node) -> Option<ClassKind> {
    Some(match node.kind() {
        "class_declaration" => ClassKind::Class,
        "interface_declaration" => ClassKind::Interface,
        "enum_declaration" => ClassKind::Enum,
        "record_declaration" => ClassKind::Record,
        _ => return None,
    })
}

pub fn members_of<'a>(body: Node<'a>) -> Vec<Node<'a>> {
    let unpacked = |member: Node<'a>| {
        if member.kind() == "enum_body_declarations" {
            member.children()
        } else {
            vec![member]
        }
    };
    // `main` only starts the original app.
    body.children()
        .into_iter()
        .flat_map(unpacked)
        .filter(|member| !member.is_main())
        .collect()
}

impl<'a> Declarer<'_, 'a> {
    pub(super) fn declare_library(&mut self) -> Checked<()> {
        let mut classes: Vec<_> = self.dialect.library().classes().collect();
        classes.sort_by_key(|class| {
            FIRST_CLASSES
                .iter()
                .position(|name| *name == class.name)
                .unwrap_or(usize::MAX)
        });
        for class in &classes {
            let id = self.name_class(class.node, None)?;
            self.symbols.class_mut(id).package = Some(class.package);
            self.symbols.library.insert(class.name, id);
        }
        for class in 0..classes.len() as ClassId {
            self.name_nested(class)?;
        }
        self.relate_classes(0)
    }

    pub fn name_class(&mut self, node: Node<'a>, outer: Option<ClassId>) -> Checked<ClassId> {
        self.spend(node, 0)?;
        let kind = kind_of(&node).unwrap_or_default();
        let class = Class {
            name: node.part("name")?.text(),
            kind,
            node: Some(node),
            members: members_of(node.part("body")?),
            package: outer.and_then(|outer| self.symbols.class(outer).package),
            is_abstract: kind == ClassKind::Interface || node.has_modifier("abstract"),
            outer,
            is_inner: kind == ClassKind::Class
                && !node.has_modifier("static")
                && outer.is_some_and(|outer| !self.symbols.is_interface(outer)),
            variables: self.declare_variables(node)?,
            ..Class::default()
        };
        Ok(self.symbols.add_class(class))
    }

    pub fn name_nested(&mut self, outer: ClassId) -> Checked<()> {
        for node in self
            .symbols
            .class(outer)
            .members
            .clone()
            .into_iter()
            .filter(|member| kind_of(member).is_some())
        {
            let nested = self.name_class(node, Some(outer))?;
            self.symbols.class_mut(outer).nested.push(nested);
            self.name_nested(nested)?;
        }
        Ok(())
    }

    /// Finds the ancestors of all classes from `first` on.
    pub fn relate_classes(&mut self, first: ClassId) -> Checked<()> {
        for class in first..self.symbols.classes.len() as ClassId {
            self.relate(class, 0)?;
        }
        Ok(())
    }

    fn relate(&mut self, class: ClassId, depth: usize) -> Checked<()> {
        if !self.symbols.class(class).ancestors.is_empty() {
            return Ok(());
        }
        if self.symbols.class(class).supertypes.is_empty() && class != OBJECT {
            self.symbols.class_mut(class).supertypes =
                self.inside(class).written_supertypes(class)?;
        }
        let mut ancestors = vec![self.symbols.own_type(class)];
        for supertype in self.symbols.class(class).supertypes.clone() {
            let parent = supertype.class().unwrap_or(OBJECT);
            if let Some(node) = self.symbols.class(class).node.filter(|_| {
                depth.max(ancestors.len() + self.symbols.class(parent).ancestors.len())
                    > MAX_ANCESTORS
            }) {
                return Err(node.part("name")?.fault(text!(
                    "This class inherits from itself, or from too many others.",
                    "Diese Klasse erbt von sich selbst oder von zu vielen anderen."
                )));
            }
            self.relate(parent, depth + 1)?;
            for ancestor in self.symbols.ancestors(parent) {
                if ancestors
                    .iter()
                    .all(|known| known.class() != Some(ancestor))
                {
                    ancestors.extend(self.symbols.as_ancestor(&supertype, ancestor));
                }
            }
        }
        let rank = |of: &Type| {
            of.class()
                .filter(|class| self.symbols.is_interface(*class))
                .map(|class| std::cmp::Reverse(self.symbols.class(class).ancestors.len()))
        };
        ancestors[1..].sort_by_key(rank);
        self.work.add(ancestors.len().pow(2));
        self.symbols.class_mut(class).ancestors = ancestors;
        Ok(())
    }

    fn written_supertypes(&mut self, class: ClassId) -> Checked<Vec<Type>> {
        let Some(node) = self.symbols.class(class).node else {
            return Ok(vec![ANY_OBJECT]);
        };
        self.bound_variables(node, &self.symbols.class(class).variables.clone())?;
        let superclass = match (self.symbols.class(class).kind, node.child("superclass")) {
            (ClassKind::Enum, _) => {
                Type::Class(self.symbols.library["Enum"], vec![Type::raw(class)])
            }
            (ClassKind::Record, _) => self.symbols.library_type("Record"),
            (_, Some(written)) => self.written_superclass(written.first()?)?,
            (_, None) => ANY_OBJECT,
        };
        let mut supertypes = vec![superclass];
        let list = node
            .child("interfaces")
            .or(node.of_kind("extends_interfaces"));
        for written in list
            .iter()
            .flat_map(Node::children)
            .flat_map(|list| list.children())
        {
            match self.resolve(written, None) {
                Ok(of)
                    if of
                        .class()
                        .is_some_and(|class| self.symbols.is_interface(class)) =>
                {
                    supertypes.push(of)
                }
                other => {
                    return Err(other.err().unwrap_or_else(|| {
                        written.fault(text!(
                            "This is no interface. A class is inherited with `extends`.",
                            "Das ist kein Interface. Von einer Klasse erbt man mit `extends`."
                        ))
                    }));
                }
            }
        }
        Ok(supertypes)
    }

    fn written_superclass(&mut self, written: Node<'a>) -> Checked<Type> {
        let of = match self.resolve(written, None) {
            Err(_) if written.text().contains(self.dialect.base_class) => {
                return Err(self.unknown_base(written));
            }
            other => other?,
        };
        self.symbols.check_extensible(written, &of)?;
        if of
            .class()
            .is_some_and(|class| self.symbols.is_interface(class))
        {
            return Err(written.fault(text!(
                "This is an interface. Write `implements`.",
                "Das ist ein Interface. Schreibe `implements`."
            )));
        }
        Ok(of)
    }

    /// For a superclass that is in another file, or misspelt.
    fn unknown_base(&self, written: Node) -> crate::code::java::Fault {
        let members = &self.symbols.class(self.class).members;
        let entries = self.dialect.entries;
        let base = entries
            .iter()
            .find(|entry| {
                members
                    .iter()
                    .any(|member| member.is_method_named(entry.method))
            })
            .unwrap_or(&entries[0])
            .base_class;
        written.fault(text!(
            "The base class `{}` is unknown. Did you mean `{base}`?",
            "Die Oberklasse `{}` ist unbekannt. War `{base}` gemeint?",
            written.text()
        ))
    }
}
