//! What Java needs of a world beside its [`Api`]: the classes of its objects, and where a program
//! starts.

use super::library::Library;
use super::machine::native::{Body, Native};
use crate::code::{Api, Member};
use std::sync::OnceLock;

pub(crate) struct Dialect {
    pub api: &'static Api,
    /// What a program finds ready made: each one's name and class.
    pub objects: &'static [(&'static str, &'static str)],
    /// Its classes, in Java. Their native methods are the commands.
    pub sources: &'static [&'static str],

    /// Messages recommend the first.
    pub entries: &'static [Entry],
    /// An unknown superclass with this in its name is taken for the entry's.
    pub base_class: &'static str,
    /// An empty program.
    pub blank: &'static str,
    pub library: OnceLock<Library>,
}

/// A method with which a program may start.
pub(crate) struct Entry {
    pub method: &'static str,
    /// The class that such a program extends.
    pub base_class: &'static str,
    /// A method of that class which runs instead, and calls the entry.
    pub driver: Option<&'static str>,
    pub parameters: usize,
    /// As messages show it.
    pub heading: &'static str,
}

impl Dialect {
    pub(super) fn library(&'static self) -> &'static Library {
        self.library.get_or_init(|| Library::parse(self.sources))
    }

    /// The command that a native method stands for.
    pub(super) fn native(&self, class: &str, method: &str) -> Option<Native> {
        let object = self.objects.iter().find(|(_, known)| *known == class);
        let object = object.map_or(class, |(name, _)| name);
        let mut commands = self.api.commands.iter();
        let command =
            commands.find(|command| command.object() == object && command.method() == method)?;
        Some((command.name, Body::Ask(command.call, command.takes)))
    }

    pub(super) fn has_object(&self, name: &str) -> bool {
        self.objects.iter().any(|(object, _)| *object == name)
    }

    /// Whether the library has a class of this name.
    pub fn has_class(&'static self, name: &str) -> bool {
        self.library().classes().any(|class| class.name == name)
    }

    /// `owner` is one of the objects, or a class.
    pub(super) fn members(&'static self, owner: &str) -> Vec<Member> {
        let objects = self.objects.iter().chain(&[("System.out", "PrintStream")]);
        let class = objects
            .filter(|(name, _)| *name == owner)
            .map(|(_, class)| *class)
            .next();
        self.library()
            .members(class.unwrap_or(owner), class.is_none())
    }
}
