//! What names, fields and elements refer to.

use super::context::THIS;
use super::model::{Finality, Storage};
use super::types::{INT, Type, Typed};
use super::{BodyCompiler, Checked, hint};
use crate::code::java::Fault;
use crate::code::java::bytecode::{ClassId, Op, PROGRAM_OBJECT};
use crate::code::java::slips;
use crate::code::java::syntax::Node;
use crate::text::text;

pub struct Place {
    pub typed: Typed,
    pub storage: Storage,
    pub finality: Finality,
}

pub enum Referent {
    /// Its object, or array and index, are on the stack.
    Variable(Place),
    /// It is on the stack, and cannot be assigned to.
    Value(Typed),
    /// Nothing is on the stack.
    Class(ClassId),
}

impl<'a> BodyCompiler<'a> {
    pub(super) fn load(&mut self, storage: Storage) {
        let op = match storage {
            Storage::Local(slot) => Op::Load(slot),
            Storage::Global(slot, owner) => {
                self.initialise_other(owner);
                Op::LoadGlobal(slot)
            }
            Storage::Field(slot) => Op::LoadField(slot),
            Storage::Element => Op::LoadElement,
        };
        self.code.emit(op);
    }

    pub(super) fn store(&mut self, storage: Storage) {
        let op = match storage {
            Storage::Local(slot) => Op::Store(slot),
            Storage::Global(slot, owner) => {
                self.initialise_other(owner);
                Op::StoreGlobal(slot)
            }
            Storage::Field(slot) => Op::StoreField(slot),
            Storage::Element => Op::StoreElement,
        };
        self.code.emit(op);
    }

    /// The running class is initialised already.
    pub(super) fn initialise_other(&mut self, class: ClassId) {
        if class != self.context.class || self.symbols.is_interface(class) {
            self.initialise_class(class);
        }
    }

    /// `start` is where its code began. A class leaves a null.
    pub(super) fn read(&mut self, start: u32, referent: Referent) -> Typed {
        match referent {
            Referent::Value(typed) => typed,
            Referent::Class(class) => {
                self.code.push_null();
                Type::raw(class).into()
            }
            Referent::Variable(Place { typed, storage, .. }) => {
                let has_effects = self.code.ops[start as usize..].iter().any(|op| {
                    !matches!(
                        op,
                        Op::Load(_)
                            | Op::LoadField(_)
                            | Op::LoadGlobal(_)
                            | Op::Constant(_)
                            | Op::Pop
                    )
                });
                if typed.constant.is_some() && !has_effects {
                    return self.code.folded(start, typed);
                }
                match (typed.constant, storage) {
                    (Some(value), Storage::Global(..)) => {
                        _ = self.code.constant(typed.of.clone(), value)
                    }
                    _ => self.load(storage),
                }
                typed.of.into()
            }
        }
    }

    pub(super) fn referent(&mut self, node: Node<'a>) -> Checked<Referent> {
        self.spend(node, 0)?;
        match node.kind() {
            "parenthesized_expression" => self.referent(node.first()?),
            "identifier" => self.name(node),
            "this" => {
                let class = self.context.class;
                let host = if self.context.slot_of(THIS).is_some() {
                    class
                } else {
                    self.unit.program_class
                };
                self.load_enclosing(node, host)?;
                Ok(Referent::Value(self.symbols.own_type(host).into()))
            }
            "field_access" => self.field(node),
            "array_access" => {
                let array = node.part("array")?;
                let Type::Array(element) = self.expression(array)?.of else {
                    return Err(array.fault(text!(
                        "Only an array can be followed by `[ ]`.",
                        "Nur hinter einem Array kann `[ ]` stehen."
                    )));
                };
                self.value(node.part("index")?, &INT)?;
                Ok(Referent::Variable(Place {
                    typed: Type::clone(&element).into(),
                    storage: Storage::Element,
                    finality: Finality::Variable,
                }))
            }
            _ => self.expression(node).map(Referent::Value),
        }
    }

    /// The classes in which a simple name is looked for. The last is the program's, which
    /// [`Self::check_host`] allows only where there is no class round it.
    pub(super) fn hosts(&mut self) -> Checked<Vec<ClassId>> {
        let mut hosts: Vec<ClassId> = self.symbols.enclosing(self.context.class).collect();
        if !self.symbols.is_library(self.context.class) {
            let paths = self
                .unit
                .imports
                .iter()
                .filter(|import| import.text().contains(" static "))
                .filter_map(|import| import.first().ok());
            let imported = paths.filter_map(|path| {
                path.text()
                    .rsplit('.')
                    .find_map(|name| self.symbols.library.get(name))
            });
            hosts.extend(imported.chain([&self.unit.program_class]));
        }
        hosts
            .iter()
            .try_for_each(|host| self.declarer().declare_members(*host))?;
        Ok(hosts)
    }

    pub(super) fn check_host(&self, node: Node, host: ClassId) -> Checked<()> {
        if host == self.unit.program_class
            && !self.unit.is_bare
            && self
                .symbols
                .enclosing(self.context.class)
                .all(|class| class != host)
        {
            let owner = self.symbols.class(host).name;
            return Err(node.fault(text!(
                "`{}` belongs to `{owner}`, and is unknown outside it.",
                "`{}` gehört zu `{owner}` und ist außerhalb unbekannt.",
                node.text()
            )));
        }
        Ok(())
    }

    /// Pushes the nearest object round this code whose class fits, if there is one.
    pub(super) fn try_load_enclosing(&mut self, fits: impl Fn(&Self, ClassId) -> bool) -> bool {
        let Some(this) = self.context.slot_of(THIS) else {
            return false;
        };
        let mut ops = vec![Op::Load(this)];
        let mut class = self.context.class;
        while !fits(self, class) {
            let Some((slot, outer)) = self
                .symbols
                .class(class)
                .outer_slot
                .zip(self.symbols.class(class).outer)
            else {
                return false;
            };
            ops.push(Op::LoadField(slot));
            class = outer;
        }
        self.code.emit_all(ops);
        true
    }

    pub(super) fn load_enclosing(&mut self, node: Node, host: ClassId) -> Checked<()> {
        if self.try_load_enclosing(|_, class| class == host) {
            return Ok(());
        }
        let name = node.text();
        let words = text!(
            "`{name}` belongs to an object, and static code has none.",
            "`{name}` gehört zu einem Objekt, und statischer Code hat keines."
        );
        // The classes of a program without a class round it reach its object.
        let is_beside = self.unit.is_bare
            && self
                .symbols
                .enclosing(self.context.class)
                .all(|class| class != host);
        if host != self.unit.program_class || !is_beside {
            return Err(node.fault(words));
        }
        self.code.emit(Op::LoadGlobal(PROGRAM_OBJECT));
        Ok(())
    }

    /// Of a variable alone.
    pub(super) fn variable_named(&mut self, node: Node, name: &str) -> Checked<Option<Place>> {
        if let Some(slot) = self.context.slot_of(name) {
            let local = &self.context.locals[slot as usize];
            return Ok(Some(Place {
                typed: local.typed.clone(),
                storage: Storage::Local(slot),
                finality: local.finality,
            }));
        }
        for host in self.hosts()? {
            let Some(place) = self.field_of(node, &self.symbols.own_type(host), name)? else {
                continue;
            };
            self.check_host(node, host)?;
            if matches!(place.storage, Storage::Field(_)) {
                self.load_enclosing(node, host)?;
            }
            return Ok(Some(place));
        }
        Ok(None)
    }

    fn name(&mut self, node: Node<'a>) -> Checked<Referent> {
        let name = node.text();
        if let Some(place) = self.variable_named(node, name)? {
            return Ok(Referent::Variable(place));
        }
        if let Some(object) = self.stray_object(node, name)? {
            return Ok(object);
        }
        if let Some(class) = self.declarer().named_type(node).and_then(|of| of.class()) {
            return Ok(Referent::Class(class));
        }
        if let Some(reason) = self.symbols.why_out_of_sight(self.context.class, name) {
            return Err(node.fault(reason));
        }
        let hosts = self.hosts()?;
        let fields = hosts
            .iter()
            .flat_map(|host| self.symbols.member_names(&Type::raw(*host)))
            .map(|(name, _)| name);
        let known = self
            .context
            .locals
            .iter()
            .map(|local| local.name)
            .chain(fields)
            .chain(self.symbols.library.keys().copied())
            .chain(["true", "false"]);
        let mut known: Vec<&str> = known.collect();
        known.sort_unstable();
        Err(node.fault(hint(
            text!(
                "`{name}` is unknown: no such variable has been declared.",
                "`{name}` ist unbekannt: So eine Variable wurde nicht deklariert."
            ),
            name,
            known,
        )))
    }

    /// One of the dialect's objects, in a program that does not inherit it. Their methods are static.
    fn stray_object(&mut self, node: Node, name: &str) -> Checked<Option<Referent>> {
        let mut objects = self.dialect.objects.iter();
        let Some((_, class)) = objects.find(|(object, _)| *object == name) else {
            return Ok(None);
        };
        let base = self.dialect.entries[0].base_class;
        if !self.unit.is_bare {
            return Err(node.fault(text!(
                "`{name}` is only known in a class that extends `{base}`.",
                "`{name}` ist nur in einer Klasse bekannt, die von `{base}` erbt."
            )));
        }
        self.code.push_null();
        Ok(Some(Referent::Value(
            self.symbols.library_type(class).into(),
        )))
    }

    fn field_of(&mut self, node: Node, of: &Type, name: &str) -> Checked<Option<Place>> {
        let Some(class) = self.symbols.erased(of).class() else {
            return Ok(None);
        };
        self.declarer().declare_members(class)?;
        self.spend(node, self.symbols.class(class).slots.len())?;
        let Some((owner, number)) = self.symbols.find_field(self.context.class, class, name) else {
            return Ok(None);
        };
        let field = self.symbols.class(owner).fields[number].clone();
        self.check_access(node, owner, field.access)?;
        let bindings = self
            .symbols
            .as_ancestor(of, owner)
            .map_or(Vec::new(), |owner| self.symbols.bindings(&owner));
        Ok(Some(Place {
            typed: Typed {
                of: field.of.substituted(&bindings),
                constant: self.constant_of(owner, number),
            },
            storage: field.storage,
            finality: field.finality,
        }))
    }

    /// What stands before a dot.
    pub(super) fn owner(&mut self, node: Node<'a>) -> Checked<Referent> {
        if node.kind() == "super" {
            let class = self.context.class;
            self.load_enclosing(node, class)?;
            return Ok(Referent::Value(
                self.symbols
                    .class(class)
                    .supertypes
                    .first()
                    .cloned()
                    .ok_or_else(|| node.unsupported())?
                    .into(),
            ));
        }
        let start = self.code.here();
        Ok(match self.referent(node)? {
            Referent::Class(class) => Referent::Class(class),
            other => Referent::Value(self.read(start, other)),
        })
    }

    fn field(&mut self, node: Node<'a>) -> Checked<Referent> {
        let object = node.part("object")?;
        let field = node.part("field")?;
        let name = field.text();
        let is_package = ["java.", "javax."]
            .iter()
            .any(|root| object.text().starts_with(root))
            && !object.text().contains(char::is_uppercase);
        if let Some(class) = self.symbols.library.get(name).filter(|_| is_package) {
            return Ok(Referent::Class(*class));
        }
        let (of, has_object) = match self.owner(object)? {
            Referent::Class(class) if field.kind() == "this" => {
                self.load_enclosing(node, class)?;
                return Ok(Referent::Value(self.symbols.own_type(class).into()));
            }
            Referent::Class(class) => (Type::raw(class), false),
            Referent::Value(typed) | Referent::Variable(Place { typed, .. }) => (typed.of, true),
        };
        if matches!(of, Type::Array(_)) && name == "length" {
            self.code.emit(Op::Length);
            return Ok(Referent::Value(INT.into()));
        }
        if let Some(place) = self.field_of(field, &of, name)? {
            match (place.storage, has_object) {
                (Storage::Global(..), true) => _ = self.code.emit(Op::Pop),
                (Storage::Field(_), false) => return Err(self.needs_object(field, &of)),
                _ => {}
            }
            return Ok(Referent::Variable(place));
        }
        if let Some(nested) = of
            .class()
            .filter(|_| !has_object)
            .and_then(|class| self.symbols.nested_class(self.context.class, class, name))
        {
            return Ok(Referent::Class(nested));
        }
        if of.class() == Some(self.unit.program_class)
            && has_object
            && let Some(object) = self.stray_object(field, name)?
        {
            self.code.emit(Op::DropUnder);
            return Ok(object);
        }
        Err(self.no_such_field(field, &of))
    }

    /// For a member of an object that is called by the name of its class.
    pub(super) fn needs_object(&self, member: Node, of: &Type) -> Fault {
        let words = text!(
            "`{}` belongs to an object, and not to the class `{}`.",
            "`{}` gehört zu einem Objekt, nicht zur Klasse `{}`.",
            member.text(),
            self.symbols.name_of(of)
        );
        let class = self.symbols.name_of(of);
        if let Some((object, _)) = self
            .dialect
            .objects
            .iter()
            .find(|(object, _)| object.eq_ignore_ascii_case(&class))
        {
            return member.fault(slips::wrong_case(&class, object));
        }
        member.fault(words)
    }

    fn no_such_field(&self, field: Node, of: &Type) -> Fault {
        let name = field.text();
        let known = self.symbols.member_names(of);
        let owner = self.symbols.name_of(of);
        field.fault(match known.contains(&(name, true)) {
            true => text!(
                "`{name}` is a method, so it needs brackets: `{name}()`.",
                "`{name}` ist eine Methode und braucht Klammern: `{name}()`."
            ),
            false => hint(
                text!("`{owner}` has no `{name}`.", "`{owner}` hat kein `{name}`."),
                name,
                known.into_iter().map(|(name, _)| name),
            ),
        })
    }
}
