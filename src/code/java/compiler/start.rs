//! Finds the program's class, and compiles the function that starts it.

use super::classes::{kind_of, members_of};
use super::members::{is_field, is_method};
use super::model::{CONSTRUCTOR, Class};
use super::types::Type;
use super::{Checked, Compiler};
use crate::code::java::bytecode::{ClassId, Op, PROGRAM_OBJECT, Variable};
use crate::code::java::dialect::Entry;
use crate::code::java::slips;
use crate::code::java::syntax::Node;
use crate::text::text;

impl<'a> Compiler<'a> {
    pub(super) fn declare_program(&mut self, root: Node<'a>) -> Checked<()> {
        self.new_function("");
        self.program.globals.push(Variable {
            name: String::new(),
            of: None,
        });
        let first = self.symbols.classes.len() as ClassId;
        let mut loose = Vec::new();
        for node in members_of(root) {
            match node.kind() {
                "package_declaration" => {}
                "import_declaration" => self.imports.push(node),
                _ if kind_of(&node).is_some() => {
                    let class = self.name_class(node, None)?;
                    self.top_level.push(class);
                    self.name_nested(class)?;
                }
                _ => loose.push(node),
            }
        }
        self.is_bare = !loose.is_empty();
        self.program_class = match self.class_with_entry(first) {
            Some(class) => class,
            None => self.bare_class(&loose),
        };
        self.symbols
            .class_mut(self.program_class)
            .members
            .extend(loose);
        self.relate_classes(first)?;
        let end = self.symbols.classes.len() as ClassId;
        (first..end).try_for_each(|class| self.declare_members(class))?;
        self.function(0, self.context_of(self.program_class), |compiler| {
            compiler.start(root)
        })?;
        (first..end).try_for_each(|class| self.require_whole(class))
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

    fn entry(&self) -> Option<&'static Entry> {
        let class = self.program_class;
        self.dialect.entries.iter().find(|entry| {
            let owners = self
                .symbols
                .ancestors(class)
                .into_iter()
                .filter(|owner| !self.symbols.is_library(*owner));
            let is_written = owners
                .flat_map(|owner| self.symbols.own_methods(owner, entry.method))
                .any(|method| self.symbols.methods[method].parameters.is_empty());
            is_written
                && (entry.driver.is_none()
                    || self
                        .symbols
                        .is_subclass(class, self.symbols.library[entry.base_class]))
        })
    }

    fn start(&mut self, root: Node<'a>) -> Checked<()> {
        let class = self.program_class;
        let of = Type::raw(class);
        self.note_instantiated(class)?;
        self.emit_all([Op::New(class), Op::StoreGlobal(PROGRAM_OBJECT)]);
        self.initialise_class(class);
        let constructor = self
            .symbols
            .own_methods(class, CONSTRUCTOR)
            .find(|method| self.symbols.methods[*method].parameters.is_empty());
        if let Some(constructor) = constructor {
            let function = self.function_of(constructor);
            self.emit_all([Op::Copy(1), Op::Call(function), Op::Pop]);
        }
        self.context.throws = vec![self.symbols.library_type("Throwable")];
        match self.entry() {
            Some(entry) if self.dialect.api.turn.is_some() => {
                self.push_null();
                self.emit(Op::Return);
                self.program.entry_call = self.here();
                self.emit(Op::LoadGlobal(PROGRAM_OBJECT));
                self.call_named(root, &of, entry.method, &[])?;
            }
            Some(entry) => {
                _ = self.call_named(root, &of, entry.driver.unwrap_or(entry.method), &[])?
            }
            None => self.check_without_entry(root)?,
        }
        Ok(())
    }

    fn check_without_entry(&mut self, root: Node<'a>) -> Checked<()> {
        let entry = self.dialect.entries[0].method;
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
            .class(self.program_class)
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
                "The program needs a method `public void {entry}()` to start with.",
                "Das Programm braucht zum Starten eine Methode `public void {entry}()`."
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
                    "`main` is not run. Put the commands into `public void {entry}()`.",
                    "`main` wird nicht ausgeführt. Schreibe die Befehle in `public void {entry}()`."
                ),
            );
        }
        Ok(())
    }
}
