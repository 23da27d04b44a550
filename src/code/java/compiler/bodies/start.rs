//! Compiles the function that starts the program.

use super::declaring::members::is_method;
use super::model::CONSTRUCTOR;
use super::types::Type;
use super::{BodyCompiler, Checked};
use crate::code::java::bytecode::{Op, PROGRAM_OBJECT};
use crate::code::java::dialect::Entry;
use crate::code::java::slips;
use crate::code::java::syntax::Node;
use crate::text::text;

impl<'a> BodyCompiler<'a> {
    fn entry(&self) -> Option<&'static Entry> {
        let class = self.unit.program_class;
        self.dialect.entries.iter().find(|entry| {
            let owners = self
                .symbols
                .ancestors(class)
                .into_iter()
                .filter(|owner| !self.symbols.is_library(*owner));
            let is_written = owners
                .flat_map(|owner| self.symbols.own_methods(owner, entry.method))
                .any(|method| self.symbols.methods[method].parameters.len() == entry.parameters);
            is_written
                && (entry.driver.is_none()
                    || self
                        .symbols
                        .is_subclass(class, self.symbols.library[entry.base_class]))
        })
    }

    pub(super) fn start(&mut self, root: Node<'a>) -> Checked<()> {
        let class = self.unit.program_class;
        let of = Type::raw(class);
        self.note_instantiated(class)?;
        self.code
            .emit_all([Op::New(class), Op::StoreGlobal(PROGRAM_OBJECT)]);
        self.initialise_class(class);
        let constructor = self
            .symbols
            .own_methods(class, CONSTRUCTOR)
            .find(|method| self.symbols.methods[*method].parameters.is_empty());
        if let Some(constructor) = constructor {
            let function = self.linker.function_of(&mut self.symbols, constructor);
            self.code
                .emit_all([Op::Copy(1), Op::Call(function), Op::Pop]);
        }
        self.context.throws = vec![self.symbols.library_type("Throwable")];
        match self.entry() {
            Some(entry) if self.dialect.api.turn.is_some() => {
                self.code.push_null();
                self.code.emit(Op::Return);
                self.code.entry_call = self.code.here();
                self.code.emit(Op::LoadGlobal(PROGRAM_OBJECT));
                self.call_named(root, &of, entry.driver.unwrap_or(entry.method), &[])?;
            }
            Some(entry) => {
                _ = self.call_named(root, &of, entry.driver.unwrap_or(entry.method), &[])?
            }
            None => self.check_without_entry(root)?,
        }
        Ok(())
    }

    fn check_without_entry(&mut self, root: Node<'a>) -> Checked<()> {
        let Entry {
            method: entry,
            heading,
            ..
        } = self.dialect.entries[0];
        let classes = || {
            self.symbols
                .classes
                .iter()
                .filter(|class| class.package.is_none())
        };
        let bodies = classes()
            .filter_map(|class| class.node?.child("body"))
            .chain([root]);
        let main = bodies.flat_map(|body| body.children()).find(Node::is_main);
        let has_statements = self
            .symbols
            .class(self.unit.program_class)
            .members
            .iter()
            .any(|member| !is_method(member));
        let method = classes()
            .flat_map(|class| &class.members)
            .find(|member| is_method(member));
        let is_needed = self.dialect.api.turn.is_some() || (method.is_some() && !has_statements);
        if is_needed {
            let name = method.and_then(|method| method.child("name"));
            let words = text!(
                "The program needs a method `{heading}` to start with.",
                "Das Programm braucht zum Starten eine Methode `{heading}`."
            );
            let words = match name
                .filter(|name| name.text().eq_ignore_ascii_case(entry) && name.text() != entry)
            {
                Some(name) => words.join(" ", slips::wrong_case(name.text(), entry)),
                None => words,
            };
            return Err(name.unwrap_or(root).fault(words));
        }
        if let Some(main) = main {
            self.warn(
                main.part("name")?,
                text!(
                    "`main` is not run. Put the commands into `{heading}`.",
                    "`main` wird nicht ausgeführt. Schreibe die Befehle in `{heading}`."
                ),
            );
        }
        Ok(())
    }
}
