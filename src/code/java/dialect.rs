//! What a world adds to Java: the objects that a program talks to, and where it starts.

use super::library::Library;
use super::library::Member;
use super::machine::native::Native;
use crate::text::Phrase;
use std::sync::OnceLock;

pub(crate) struct Dialect {
    /// What a program finds ready made: each one's name and class.
    pub objects: &'static [(&'static str, &'static str)],
    /// Its classes, in Java.
    pub sources: &'static [&'static str],
    /// Their native methods.
    pub natives: &'static [Native],
    /// Messages recommend the first.
    pub entries: &'static [Entry],
    /// An unknown superclass with this in its name is taken for the entry's.
    pub base_class: &'static str,
    /// Each command as it is written, and what it does.
    pub help: &'static [(&'static str, Phrase)],
    pub library: OnceLock<Library>,
}

/// A method with which a program may start.
pub(crate) struct Entry {
    pub method: &'static str,
    /// The class that such a program extends.
    pub base_class: &'static str,
    /// A method of that class which runs instead, and calls the entry.
    pub driver: Option<&'static str>,
    /// It is not called at the start, but again and again by `Machine::call_entry`.
    pub is_repeated: bool,
}

impl Dialect {
    pub(super) fn library(&'static self) -> &'static Library {
        self.library.get_or_init(|| Library::parse(self.sources))
    }

    pub fn has_object(&self, name: &str) -> bool {
        self.objects.iter().any(|(object, _)| *object == name)
    }

    /// Whether the library has a class of this name.
    pub fn has_class(&'static self, name: &str) -> bool {
        self.library().classes().any(|class| class.name == name)
    }

    /// `owner` is one of the objects, or a class.
    pub fn members(&'static self, owner: &str) -> Vec<Member> {
        let objects = self.objects.iter().chain(&[("System.out", "PrintStream")]);
        let class = objects
            .filter(|(name, _)| *name == owner)
            .map(|(_, class)| *class)
            .next();
        self.library()
            .members(class.unwrap_or(owner), class.is_none())
    }
}
