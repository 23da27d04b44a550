//! Modules and their imports, which are all known before the program runs.

use super::bindings::Bindings;
use super::{Checked, Compiler, File, Scope, Unit};
use crate::code::python::bytecode::{Constant, Module, Op};
use crate::code::python::refusal;
use crate::text::text;
use ruff_python_ast::{Identifier, Stmt, StmtImport, StmtImportFrom};
use ruff_text_size::{Ranged, TextRange};
use std::sync::Arc;

/// Imports within imports.
const DEEPEST_IMPORT: usize = 100;

impl<'a> Compiler<'a> {
    /// Returns its number.
    pub(super) fn module(&mut self, unit: &'a Unit<'a>) -> Checked<u32> {
        let is_users = unit.offset.is_some();
        let is_it = |module: &Module| module.name == unit.name && module.is_users == is_users;
        if let Some(known) = self.made.modules.iter().position(is_it) {
            return Ok(known as u32);
        }
        let module = self.made.modules.len() as u32;
        self.made.modules.push(Module {
            name: unit.name.into(),
            is_users,
            body: 0,
            members: Default::default(),
        });
        self.files.push(File {
            unit,
            module,
            unknown: Default::default(),
            functions: Default::default(),
        });
        self.scopes.push(Scope::default());
        let line = std::mem::take(&mut self.line);

        let body = self.parse()?;
        self.bind_members(&body)?;
        self.body(&body, &mut Vec::new())?;
        self.line = 0;
        self.constant(Constant::None);
        self.emit(Op::Return);
        self.made.modules[module as usize].body = self.finish_scope();

        self.files.pop();
        self.line = line;
        Ok(module)
    }

    fn bind_members(&mut self, body: &[Stmt]) -> Checked {
        let bindings = Bindings::of_module(body);
        if let Some(name) = bindings.nonlocals.first() {
            return Err(self.no_outer_variable(name));
        }
        for spelling in self
            .file()
            .unit
            .given
            .iter()
            .map(String::as_str)
            .chain(bindings.bound.iter().copied())
        {
            self.bind_member(spelling);
        }
        for import in &bindings.star_imports {
            let source = self.source_of(import)?;
            self.public_members(source)
                .iter()
                .for_each(|spelling| self.bind_member(spelling));
        }
        for function in body.iter().filter_map(Stmt::as_function_def_stmt) {
            if function.decorator_list.is_empty()
                && !bindings.rebound.contains(function.name.as_str())
            {
                let entry = (
                    self.name(&function.name),
                    Bindings::of(&function.body).gives_value,
                );
                self.files
                    .last_mut()
                    .into_iter()
                    .for_each(|file| file.functions.extend([entry]));
            }
        }
        Ok(())
    }

    fn bind_member(&mut self, spelling: &str) {
        let (name, module) = (self.name(spelling), self.file().module as usize);
        if !self.made.modules[module].members.contains_key(&name) {
            let global = self.add_global(name);
            self.made.modules[module].members.insert(name, global);
        }
    }

    pub(super) fn public_members(&self, module: u32) -> Vec<Arc<str>> {
        let names = self.made.modules[module as usize].members.keys();
        let spellings = names.map(|name| self.made.names[name.0 as usize].clone());
        spellings
            .filter(|spelling| !spelling.starts_with('_'))
            .collect()
    }

    /// The user's own files come before the library.
    fn imported(&mut self, name: &Identifier) -> Checked<u32> {
        let is_users = self.is_users();
        let mut units = self
            .units
            .iter()
            .filter(|unit| is_users || unit.offset.is_none());
        match units.rfind(|unit| unit.name == name.as_str()) {
            Some(_) if self.files.len() > DEEPEST_IMPORT => Err(self.too_large(name.range)),
            Some(unit) => self.module(unit),
            None => Err(self.fault(name.range, refusal::no_module(name))),
        }
    }

    fn source_of(&mut self, import: &StmtImportFrom) -> Checked<u32> {
        match import.module.as_ref().filter(|_| import.level == 0) {
            Some(name) => self.imported(name),
            None => self.refuse(import.range, "from . import"),
        }
    }

    pub(super) fn import(&mut self, import: &StmtImport) -> Checked {
        for alias in &import.names {
            let module = self.imported(&alias.name)?;
            self.emit(Op::Import(module));
            self.constant(Constant::Module(module));
            self.store(alias.asname.as_ref().unwrap_or(&alias.name), alias.range())?;
        }
        Ok(())
    }

    pub(super) fn import_from(&mut self, import: &StmtImportFrom) -> Checked {
        let module = self.source_of(import)?;
        self.emit(Op::Import(module));
        for alias in &import.names {
            if &alias.name != "*" {
                self.check_member(module, &alias.name)?;
                self.take_member(
                    module,
                    &alias.name,
                    alias.asname.as_ref().unwrap_or(&alias.name),
                    alias.range(),
                )?;
            } else if self.scope().kind == super::ScopeKind::Module {
                for spelling in self.public_members(module) {
                    self.take_any_member(module, &spelling, alias.range())?;
                }
            } else {
                let words = text!(
                    "`import *` cannot stand in a function.",
                    "`import *` darf nicht in einer Funktion stehen."
                );
                return Err(self.fault(import.range, words));
            }
        }
        Ok(())
    }

    fn take_member(
        &mut self,
        module: u32,
        member: &str,
        variable: &str,
        place: TextRange,
    ) -> Checked {
        let member = self.intern(member);
        self.made.mentioned.insert(member);
        self.constant(Constant::Module(module));
        self.emit(Op::LoadAttribute(member));
        self.store(variable, place)
    }

    /// Passes over a name that the module has not come to bind.
    fn take_any_member(&mut self, module: u32, member: &str, place: TextRange) -> Checked {
        let end = self.label();
        self.built_in("_has_member");
        self.constant(Constant::Module(module));
        self.string(member);
        self.emit(Op::Call(2));
        self.jump_if(false, end);
        self.take_member(module, member, member, place)?;
        self.place(end);
        Ok(())
    }

    pub(super) fn check_member(&self, module: u32, member: &Identifier) -> Checked {
        if self.made.member(module, member).is_some() {
            return Ok(());
        }
        let members = self.public_members(module);
        let owner = &self.made.modules[module as usize].name;
        Err(self.fault(
            member.range,
            refusal::no_member(owner, member, members.iter().map(|known| &**known)),
        ))
    }
}
