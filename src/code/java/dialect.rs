//! What a world adds to Java: the objects that a program talks to, and where it starts.

use super::natives::{CONSTANTS, Constant, NAMESPACES, NATIVES, Native};

pub(crate) struct Dialect {
    /// What a program finds ready made. It may also reach them through `this`.
    pub objects: &'static [&'static str],
    /// The methods of those objects. A name that begins with `$` is for the library alone.
    pub methods: &'static [Native],
    pub constants: &'static [Constant],
    pub library: &'static [LibraryMethod],
    /// The methods with which a program may start. Messages recommend the first.
    pub entries: &'static [&'static str],
    /// A program may extend a class that has this in its name.
    pub base_class: &'static str,
}

/// A method of one of the objects that is written in Java, in a class named `$owner`.
pub struct LibraryMethod {
    pub owner: &'static str,
    pub name: &'static str,
    pub source: &'static str,
}

impl Dialect {
    /// All natives, in the order of the numbers that compiled code has for them.
    pub(super) fn natives(&self) -> impl Iterator<Item = &'static Native> + use<> {
        NATIVES.iter().chain(self.methods)
    }

    pub(super) fn native(&self, number: u16) -> &'static Native {
        let number = usize::from(number);
        NATIVES
            .get(number)
            .unwrap_or_else(|| &self.methods[number - NATIVES.len()])
    }

    pub(super) fn namespaces(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.objects.iter().copied().chain(NAMESPACES)
    }

    pub(super) fn all_constants(&self) -> impl Iterator<Item = &'static Constant> + use<> {
        self.constants.iter().chain(CONSTANTS)
    }

    /// The names that can follow `owner.`, each with whether it is a method.
    pub fn members(&self, owner: &str) -> Vec<(&'static str, bool)> {
        let natives = self
            .natives()
            .map(|native| (native.owner, native.name, true));
        let written = self
            .library
            .iter()
            .map(|method| (method.owner, method.name, true));
        let constants = self
            .all_constants()
            .map(|constant| (constant.0, constant.1, false));
        let mut members: Vec<_> = natives
            .chain(written)
            .chain(constants)
            .filter(|(of, name, _)| *of == owner && !name.starts_with('$'))
            .map(|(_, name, is_method)| (name, is_method))
            .collect();
        members.dedup();
        members
    }

    /// Whether every method of this name is called with empty brackets.
    pub fn takes_no_arguments(&self, owner: &str, name: &str) -> bool {
        self.natives()
            .filter(|native| (native.owner, native.name) == (owner, name))
            .all(|native| native.signature.starts_with(':'))
    }
}

/// Java alone.
impl Default for &Dialect {
    fn default() -> Self {
        &Dialect {
            objects: &[],
            methods: &[],
            constants: &[],
            library: &[],
            entries: &["run"],
            base_class: "Program",
        }
    }
}

impl std::fmt::Debug for Dialect {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_list().entries(self.objects).finish()
    }
}
