//! All that the rest of the app knows of a programming language.

use super::api::Api;
use super::fault::Fault;
use super::machine::Program;
use super::notation::Notation;
use std::sync::Arc;

pub(crate) struct ProgrammingLanguage {
    /// As people write it. Stored programs name it too, so it never changes.
    pub name: &'static str,
    /// Of its files.
    pub extension: &'static str,
    pub notation: Notation,
    pub compile: fn(&str, &'static Api) -> Result<Arc<dyn Program>, Fault>,
    /// An empty program to begin with.
    pub blank: fn(&'static Api) -> String,
    /// What can follow this name and a dot.
    pub members: fn(&str, &'static Api) -> Vec<Member>,
    /// Whether a file has a place to start, unlike a helper. It also holds for one with a fault.
    pub has_entry: fn(&str, &'static Api) -> bool,
    /// A program's words and signs, without what can be changed to no effect.
    pub essence: fn(&str) -> Vec<String>,
}

impl PartialEq for ProgrammingLanguage {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for ProgrammingLanguage {}

impl std::hash::Hash for ProgrammingLanguage {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}

impl std::fmt::Debug for ProgrammingLanguage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

/// What can follow a name and a dot.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Member {
    pub name: &'static str,
    pub kind: MemberKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MemberKind {
    Field,
    Method,
    MethodWithArguments,
}
