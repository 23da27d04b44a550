//! Declares the user's file, and finds the class that is the program.

use super::classes::{kind_of, members_of};
use super::members::{is_field, is_method};
use super::model::Class;
use super::{Checked, Declarer};
use crate::code::java::bytecode::{ClassId, Variable};
use crate::code::java::syntax::Node;

impl<'a> Declarer<'_, 'a> {
    pub(super) fn declare_program(&mut self, root: Node<'a>) -> Checked<()> {
        self.symbols.globals.push(Variable {
            name: String::new(),
            of: None,
        });
        let first = self.symbols.classes.len() as ClassId;
        let mut loose = Vec::new();
        for node in members_of(root) {
            match node.kind() {
                "package_declaration" => {}
                "import_declaration" => self.unit.imports.push(node),
                _ if kind_of(&node).is_some() => {
                    let class = self.name_class(node, None)?;
                    self.unit.top_level.push(class);
                    self.name_nested(class)?;
                }
                _ => loose.push(node),
            }
        }
        self.unit.is_bare = !loose.is_empty();
        self.unit.program_class = match self.class_with_entry(first) {
            Some(class) => class,
            None => self.bare_class(&loose),
        };
        self.symbols
            .class_mut(self.unit.program_class)
            .members
            .extend(loose);
        self.relate_classes(first)?;
        self.unit.classes = first..self.symbols.classes.len() as ClassId;
        self.unit
            .classes
            .clone()
            .try_for_each(|class| self.declare_members(class))
    }

    fn written_parent(&self, class: ClassId) -> Option<&'a str> {
        Some(
            self.symbols
                .class(class)
                .node?
                .child("superclass")?
                .first()
                .ok()?
                .text(),
        )
    }

    /// Of those that have an entry or inherit one, the first that no other extends.
    fn class_with_entry(&self, first: ClassId) -> Option<ClassId> {
        let own = || first..self.symbols.classes.len() as ClassId;
        self.dialect.entries.iter().find_map(|entry| {
            let has_entry = |class: &ClassId| {
                self.symbols
                    .class(*class)
                    .members
                    .iter()
                    .any(|member| member.is_method_named(entry.method))
            };
            let is_kin =
                |class: &ClassId| entry.driver.is_none() || self.written_parent(*class).is_some();
            let mut class = own().filter(has_entry).find(is_kin)?;
            for _ in own() {
                let is_abstract = self.symbols.class(class).is_abstract;
                let heirs = own().filter(|other| {
                    self.written_parent(*other) == Some(self.symbols.class(class).name)
                });
                match heirs
                    .filter(|heir| is_abstract || has_entry(heir))
                    .find(|heir| self.symbols.class(*heir).outer.is_none())
                {
                    Some(heir) => class = heir,
                    None => break,
                }
            }
            Some(class)
        })
    }

    fn bare_class(&mut self, loose: &[Node]) -> ClassId {
        let entries = self.dialect.entries;
        let has_statements = loose.iter().any(|node| !is_method(node) && !is_field(node));
        let entry = entries.iter().find(|entry| {
            !has_statements && loose.iter().any(|node| node.is_method_named(entry.method))
        });
        let supertypes = vec![
            self.symbols
                .library_type(entry.unwrap_or(&entries[0]).base_class),
        ];
        self.symbols.add_class(Class {
            supertypes,
            ..Class::default()
        })
    }
}
