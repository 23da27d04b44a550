//! Finds the variable that a name means.

use super::{BUILTINS, Checked, Compiler, ScopeKind};
use crate::code::python::bytecode::{Constant, Op, Place, Slot};
use crate::code::python::names::Name;
use crate::code::python::refusal;
use ruff_text_size::TextRange;
use unicode_normalization::UnicodeNormalization;

impl Compiler<'_> {
    /// Within a class, `__name` is that class's own.
    pub(super) fn name(&mut self, spelling: &str) -> Name {
        let spelling: String = spelling.nfkc().collect();
        let is_private = spelling.starts_with("__") && !spelling.ends_with("__");
        match self.scope().class.clone().filter(|_| is_private) {
            Some(class) => self.intern(&format!("_{}{spelling}", class.trim_start_matches('_'))),
            None => self.intern(&spelling),
        }
    }

    pub(super) fn declare(&mut self, spelling: &str) {
        let name = self.name(spelling);
        let scope = self.scope();
        if !scope.locals.contains_key(&name) {
            let slot = scope.add_variable(Some(name));
            scope.locals.insert(name, slot);
        }
    }

    /// Its slot in the scope at `depth`, if a function round that has such a variable.
    pub(super) fn captured(&mut self, depth: usize, name: Name) -> Option<Slot> {
        let outer = depth
            .checked_sub(1)
            .filter(|_| self.scopes[depth].kind != ScopeKind::Module)?;
        let code = &self.scopes[depth].code;
        let mut known = code.captures.iter().map(|(_, here)| *here);
        if let Some(here) = known.find(|here| code.variables[usize::from(*here)] == Some(name)) {
            return Some(here);
        }
        let scope = &mut self.scopes[outer];
        let is_visible = scope.kind == ScopeKind::Function || name == Name::CLASS;
        if is_visible && scope.globals.contains(&name) {
            return None;
        }
        let there = match scope.locals.get(&name).filter(|_| is_visible) {
            Some(&slot) => {
                if !scope.code.cells.contains(&slot) {
                    scope.code.cells.push(slot);
                }
                slot
            }
            None => self.captured(outer, name)?,
        };
        let here = self.scopes[depth].add_variable(Some(name));
        self.scopes[depth].code.captures.push((there, here));
        Some(here)
    }

    /// `None` for a name that no function binds.
    fn slot(&mut self, name: Name) -> Option<Slot> {
        if self.scope().globals.contains(&name) {
            return None;
        }
        let own = self.scope().locals.get(&name).copied();
        own.or_else(|| self.captured(self.scopes.len() - 1, name))
    }

    /// Whether it means a name of the module, or a built-in one.
    pub(super) fn is_global(&mut self, name: Name) -> bool {
        self.slot(name).is_none()
    }

    fn own_global(&self, name: Name) -> Option<u32> {
        self.made.modules[self.file().module as usize]
            .members
            .get(&name)
            .copied()
    }

    /// The module of one of the world's objects, if that is what the name means.
    pub(super) fn object_named(&mut self, spelling: &str) -> Option<u32> {
        let is_object = self
            .units
            .iter()
            .any(|unit| unit.is_object && unit.name == spelling);
        let name = is_object.then(|| self.name(spelling))?;
        if !self.is_global(name) || self.own_global(name).is_some() {
            return None;
        }
        let mut modules = self.made.modules.iter();
        modules
            .position(|module| !module.is_users && module.name == spelling)
            .map(|module| module as u32)
    }

    pub(super) fn add_global(&mut self, name: Name) -> u32 {
        self.made.globals.push(name);
        self.made.globals.len() as u32 - 1
    }

    fn global(&mut self, name: Name, place: TextRange) -> Checked<u32> {
        let spelling = self.made.names[name.0 as usize].clone();
        let is_hidden = self.is_users() && spelling.starts_with('_');
        let built_in = self.made.member(BUILTINS, &spelling).filter(|_| !is_hidden);
        if let Some(global) =
            self.own_global(name)
                .or(built_in)
                .or(self.file().unknown.get(&name).copied())
        {
            return Ok(global);
        }
        if refusal::is_left_out(&spelling) {
            return self.refuse(place, &spelling);
        }
        self.warn_of_unknown(&spelling, place);
        let global = self.add_global(name);
        self.files
            .last_mut()
            .into_iter()
            .for_each(|file| _ = file.unknown.insert(name, global));
        Ok(global)
    }

    pub(super) fn variable(&mut self, spelling: &str, place: TextRange) -> Checked<Place> {
        let name = self.name(spelling);
        self.check_size(place)?;
        match self.slot(name) {
            Some(slot) => Ok(Place::Local(slot)),
            None => self.global(name, place).map(Place::Global),
        }
    }

    pub(super) fn store(&mut self, spelling: &str, place: TextRange) -> Checked {
        let variable = self.variable(spelling, place)?;
        self.emit(Op::Store(variable));
        Ok(())
    }

    pub(super) fn load(&mut self, spelling: &str, place: TextRange) -> Checked {
        if spelling == "__name__" {
            self.string(self.file().unit.name);
            return Ok(());
        }
        if let Some(module) = self.object_named(spelling) {
            self.constant(Constant::Module(module));
            return Ok(());
        }
        let name = self.name(spelling);
        let variable = self.variable(spelling, place)?;
        if let (Place::Local(slot), ScopeKind::Class) = (variable, self.scope().kind)
            && self.scope().locals.contains_key(&name)
        {
            // Until a class's body has bound a name, that means the global.
            let (own, end) = (self.label(), self.label());
            self.emit(Op::JumpIfSet(slot, own.0));
            let warnings = self.made.warnings.len();
            let global = self
                .global(name, place)
                .unwrap_or_else(|_| self.add_global(name));
            self.made.warnings.truncate(warnings);
            self.emit(Op::Load(Place::Global(global)));
            self.jump(end);
            self.place(own);
            self.emit(Op::Load(variable));
            self.place(end);
            return Ok(());
        }
        self.emit(Op::Load(variable));
        Ok(())
    }
}
