//! Which classes and fields a name can mean, as seen `from` the code of one class.

use super::Symbols;
use crate::code::java::bytecode::ClassId;
use crate::code::java::compiler::model::{Access, Field};
use crate::text::{Text, text};

impl Symbols<'_> {
    pub fn nested_class(&self, from: ClassId, outer: ClassId, name: &str) -> Option<ClassId> {
        let owners = [outer].into_iter().chain(self.ancestors(outer));
        owners
            .flat_map(|owner| &self.class(owner).nested)
            .copied()
            .find(|nested| self.is_called(from, *nested, name))
    }

    /// The library's private classes are hidden from the user's code.
    pub fn is_called(&self, from: ClassId, class: ClassId, name: &str) -> bool {
        let is_hidden = || {
            self.is_library(class)
                && !self.is_library(from)
                && self
                    .class(class)
                    .node
                    .is_some_and(|node| node.has_modifier("private"))
        };
        self.class(class).name == name && !is_hidden()
    }

    pub fn any_class_called(&self, from: ClassId, name: &str) -> Option<ClassId> {
        let is_library = self.is_library(from);
        (0..self.classes.len() as ClassId).rev().find(|class| {
            self.is_called(from, *class, name) && (!is_library || self.is_library(*class))
        })
    }

    /// For a class that exists, but not under this name in this place.
    pub fn why_out_of_sight(&self, from: ClassId, name: &str) -> Option<Text> {
        let class = self.class(self.any_class_called(from, name)?);
        if let Some(outer) = class.outer.map(|outer| self.class(outer).name) {
            return Some(text!(
                "From here the class is called `{outer}.{name}`.",
                "Von hier aus heißt die Klasse `{outer}.{name}`."
            ));
        }
        let import = format!("import {}.{name};", class.package?);
        Some(text!(
            "`{import}` is missing at the top.",
            "Oben fehlt `{import}`."
        ))
    }

    /// Its class and its number there. The class has to be declared.
    pub fn find_field(
        &self,
        from: ClassId,
        class: ClassId,
        name: &str,
    ) -> Option<(ClassId, usize)> {
        let is_for_library = self.is_library(from);
        self.ancestors(class).into_iter().find_map(|owner| {
            let is_visible = |field: &Field| {
                is_for_library || !self.is_library(owner) || field.access >= Access::Protected
            };
            Some((
                owner,
                self.class(owner)
                    .fields
                    .iter()
                    .position(|field| field.name == name && is_visible(field))?,
            ))
        })
    }
}
