//! The first values of fields, in Java's order: a class's when it is first used, and an object's
//! after its superclass's constructor.

use super::context::Context;
use super::declaring::classes::kind_of;
use super::declaring::members::{is_field, is_method};
use super::linker::JobBody;
use super::model::{Constant, Finality, Storage};
use super::types::{TEXT, Type};
use super::{BodyCompiler, Checked};
use crate::code::java::bytecode::{ClassId, Op};
use crate::code::java::syntax::Node;
use crate::code::java::value::Value;
use crate::text::text;

/// The fields of `Enum`.
const NAME_SLOT: u32 = 0;
const ORDINAL_SLOT: u32 = 1;

impl<'a> BodyCompiler<'a> {
    /// Fields with a value, blocks, and the statements of a bare program.
    fn initialising_members(&self, class: ClassId, is_static: bool) -> Vec<Node<'a>> {
        let does_something = |member: &Node| match is_field(member) {
            true => member
                .parts("declarator")
                .iter()
                .any(|declarator| declarator.child("value").is_some()),
            false => !is_method(member) && kind_of(member).is_none(),
        };
        self.symbols
            .class(class)
            .members
            .iter()
            .copied()
            .filter(|member| does_something(member) && self.symbols.is_static(*member) == is_static)
            .collect()
    }

    /// `None` if neither it nor a superclass has anything to do.
    pub(super) fn static_initialiser(&mut self, class: ClassId) -> Option<u32> {
        if let Some(known) = self.symbols.class(class).static_initialiser {
            return Some(known);
        }
        self.work.add(self.symbols.class(class).members.len());
        // The library's constants need no code.
        let is_constant = |member: &Node| {
            self.symbols.is_library(class)
                && member.has_modifier("final")
                && member.child("type").is_some_and(|of| {
                    of.text().starts_with(char::is_lowercase) && of.kind() != "array_type"
                })
        };
        let has_work = !self
            .initialising_members(class, true)
            .iter()
            .all(is_constant)
            || self
                .symbols
                .superclass(class)
                .and_then(|parent| self.static_initialiser(parent))
                .is_some();
        self.symbols.class_mut(class).static_initialiser =
            has_work.then(|| self.linker.enqueue("", JobBody::StaticInitialiser(class)));
        self.symbols.class(class).static_initialiser
    }

    pub(super) fn instance_initialiser(&mut self, class: ClassId) -> Option<u32> {
        if self.symbols.class(class).instance_initialiser.is_none()
            && !self.initialising_members(class, false).is_empty()
        {
            self.symbols.class_mut(class).instance_initialiser =
                Some(self.linker.enqueue("", JobBody::InstanceInitialiser(class)));
        }
        self.symbols.class(class).instance_initialiser
    }

    pub(super) fn initialise_class(&mut self, class: ClassId) {
        if self.static_initialiser(class).is_some() {
            self.code.emit_all([Op::Initialise(class), Op::Pop]);
        }
    }

    pub(super) fn compile_initialiser(
        &mut self,
        function: u32,
        class: ClassId,
        is_static: bool,
    ) -> Checked<()> {
        self.declarer().declare_members(class)?;
        self.linker.set_arguments(function, !is_static, 0);
        let throws = Vec::from_iter(
            self.unit
                .is_bare
                .then(|| self.symbols.library_type("Throwable")),
        );
        self.function(
            function,
            Context {
                is_initialising: true,
                throws,
                ..self.context_of(class)
            },
            |compiler| {
                if !is_static || compiler.symbols.is_library(class) {
                    return compiler.initialise_members(class, is_static);
                }
                let handler = compiler.code.emit(Op::Try(0, false));
                compiler.initialise_members(class, is_static)?;
                compiler.code.emit(Op::EndTry);
                let over = compiler.code.emit(Op::Jump(0));
                compiler.code.land(handler);
                compiler.code.emit(Op::FailInitialiser(class));
                compiler.code.land(over);
                Ok(())
            },
        )
    }

    fn initialise_members(&mut self, class: ClassId, is_static: bool) -> Checked<()> {
        match self.symbols.superclass(class) {
            Some(parent) if is_static => self.initialise_class(parent),
            _ if is_static => {}
            _ => self.bind_this(),
        }
        let members = self.initialising_members(class, is_static);
        for (number, member) in members.into_iter().enumerate() {
            match member.kind() {
                "enum_constant" => self.enum_constant(member, number)?,
                _ if is_field(&member) => self.first_values(member)?,
                kind => {
                    let statement = if kind == "static_initializer" {
                        member.first()?
                    } else {
                        member
                    };
                    super::definite_assignment::check(statement)?;
                    self.statement(statement)?;
                }
            }
        }
        Ok(())
    }

    fn own_field(&self, name: Node) -> Checked<(usize, Storage, Type)> {
        let mut fields = self
            .symbols
            .class(self.context.class)
            .fields
            .iter()
            .enumerate();
        let (number, field) = fields
            .find(|(_, field)| field.name == name.text())
            .ok_or_else(|| name.unsupported())?;
        Ok((number, field.storage, field.of.clone()))
    }

    fn first_values(&mut self, declaration: Node<'a>) -> Checked<()> {
        self.begin_statement(declaration);
        for declarator in declaration.parts("declarator") {
            let Some(value) = declarator.child("value") else {
                continue;
            };
            let (number, storage, of) = self.own_field(declarator.part("name")?)?;
            self.check_forward_reference(value, number)?;
            if matches!(storage, Storage::Field(_)) {
                self.code.emit(Op::Load(0));
            }
            self.value(value, &of)?;
            self.store(storage);
            self.code.emit(Op::Pop);
        }
        Ok(())
    }

    fn check_forward_reference(&mut self, value: Node<'a>, number: usize) -> Checked<()> {
        if self.symbols.is_library(self.context.class)
            || value.contains_kind(&["lambda_expression", "class_body"])
        {
            return Ok(());
        }
        let fields = &self.symbols.class(self.context.class).fields;
        let is_static = |number: usize| matches!(fields[number].storage, Storage::Global(..));
        let names = value.names_mentioned();
        let later = (number..fields.len()).find(|later| {
            is_static(*later) == is_static(number)
                && fields[*later].finality != Finality::Captured
                && names.contains(fields[*later].name)
        });
        if let Some(name) = later.map(|later| fields[later].name) {
            return Err(value.fault(text!(
                "`{name}` is used before it is declared.",
                "`{name}` wird benutzt, bevor es deklariert ist."
            )));
        }
        self.spend(value, value.text().len())
    }

    fn enum_constant(&mut self, node: Node<'a>, ordinal: usize) -> Checked<()> {
        let of = Type::raw(self.context.class);
        let name = node.part("name")?;
        let class = match node.child("body") {
            Some(body) => self.anonymous_class(node, body, vec![of.clone()])?,
            None => self.context.class,
        };
        self.allocate(name, class)?;
        self.code.emit(Op::Copy(1));
        self.code.constant(TEXT, name.text().into());
        self.code
            .emit_all([Op::StoreField(NAME_SLOT), Op::Pop, Op::Copy(1)]);
        self.code.push_int(ordinal as i32);
        self.code.emit_all([Op::StoreField(ORDINAL_SLOT), Op::Pop]);
        let arguments = node
            .child("arguments")
            .map_or(Vec::new(), |list| list.children());
        self.set_up(name, class, &of, &arguments, None)?;
        self.store(self.own_field(name)?.1);
        self.code.emit(Op::Pop);
        Ok(())
    }

    /// The value of a final field that is given by a constant expression, wherever that stands.
    pub(super) fn constant_of(&mut self, class: ClassId, number: usize) -> Option<Value> {
        let field = &mut self.symbols.class_mut(class).fields[number];
        let of = field.of.clone();
        // A circle of constants ends here.
        let value = match std::mem::replace(&mut field.constant, Constant::Known(None)) {
            Constant::Known(value) => value,
            Constant::Unasked(node) if node.may_be_constant() => {
                let start = self.code.here();
                let typed = self.within(self.context_of(class), |compiler| {
                    compiler.bind_this();
                    compiler.value(node, &of)
                });
                self.code.retract(start);
                typed.ok().and_then(|typed| typed.constant)
            }
            Constant::Unasked(_) => None,
        };
        self.symbols.class_mut(class).fields[number].constant = Constant::Known(value.clone());
        value
    }
}
