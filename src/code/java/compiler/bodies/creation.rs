//! `new`.

use super::calls::{Call, Receiver};
use super::declaring::classes::members_of;
use super::model::{CONSTRUCTOR, Class, ClassKind, Finality, Storage};
use super::symbols::inference::is_diamond;
use super::types::{ANY_OBJECT, INT, TEXT, Type, Typed};
use super::{BodyCompiler, Checked};
use crate::code::java::bytecode::{ClassId, Op};
use crate::code::java::syntax::Node;
use crate::text::text;

impl<'a> BodyCompiler<'a> {
    pub(super) fn new_object(&mut self, node: Node<'a>, expected: Option<&Type>) -> Checked<Type> {
        let written = node.part("type")?;
        let arguments = node.part("arguments")?.children();
        let outer =
            node.children().into_iter().next().filter(|first| {
                first.start() < written.start() && first.kind() != "type_arguments"
            });
        let outer = outer
            .map(|outer| self.expression(outer))
            .transpose()?
            .map(|typed| typed.of);
        let nested = outer.as_ref().and_then(|outer| {
            self.symbols
                .nested_class(self.context.class, outer.class()?, written.text())
        });
        let of = match nested {
            Some(class) => Type::raw(class),
            None => self.declarer().resolve(written, None)?,
        };
        if of == TEXT || (of.is_reference() && self.symbols.unboxed(&of).is_some()) {
            let call = Call {
                written,
                receiver: Receiver::Class(of.clone()),
                candidates: self.candidates(&of, "$new")?,
                expected: None,
            };
            let arguments = self.arguments(&call, &arguments)?;
            return self.finish_call(call, &arguments);
        }
        let Some(body) = node.of_kind("class_body") else {
            let class = self.symbols.instantiable(written, &of)?;
            self.allocate_within(written, class, outer.is_some())?;
            return self.set_up(written, class, &of, &arguments, expected);
        };
        self.symbols.check_extensible(written, &of)?;
        let of = self.symbols.completed(&of, expected);
        let supertypes = if of
            .class()
            .is_some_and(|class| self.symbols.is_interface(class))
        {
            vec![ANY_OBJECT, of]
        } else {
            vec![of]
        };
        let superclass = supertypes[0].clone();
        let class = self.anonymous_class(node, body, supertypes)?;
        self.allocate_within(written, class, outer.is_some())?;
        self.set_up(written, class, &superclass, &arguments, None)?;
        Ok(Type::raw(class))
    }

    pub(super) fn anonymous_class(
        &mut self,
        node: Node<'a>,
        body: Node<'a>,
        supertypes: Vec<Type>,
    ) -> Checked<ClassId> {
        let outer = self.context.class;
        let class = self.symbols.add_class(Class {
            kind: ClassKind::Anonymous,
            node: Some(node),
            members: members_of(body),
            package: self.symbols.class(outer).package,
            outer: Some(outer),
            is_inner: true,
            supertypes,
            ..Class::default()
        });
        self.complete_local_class(class, body)?;
        Ok(class)
    }

    pub(super) fn allocate(&mut self, written: Node, class: ClassId) -> Checked<()> {
        self.allocate_within(written, class, false)
    }

    /// Leaves an object that knows the objects round it, and the variables that it has captured. With
    /// `has_outer`, the one that it belongs to is on the stack.
    fn allocate_within(
        &mut self,
        written: Node,
        class: ClassId,
        mut has_outer: bool,
    ) -> Checked<()> {
        self.note_instantiated(class)?;
        self.initialise_other(class);
        self.code.emit(Op::New(class));
        for owner in self.symbols.ancestors(class) {
            if let Some((slot, outer)) = self
                .symbols
                .class(owner)
                .outer_slot
                .zip(self.symbols.class(owner).outer)
            {
                if has_outer && self.symbols.class(owner).kind != ClassKind::Anonymous {
                    self.code.emit_all([Op::Tuck(1), Op::Swap(1)]);
                    has_outer = false;
                } else {
                    self.code.emit(Op::Copy(1));
                    self.load_outer(written, owner, outer)?;
                }
                self.code.emit_all([Op::StoreField(slot), Op::Pop]);
            }
            for field in self.symbols.class(owner).fields.clone() {
                let (Finality::Captured, Storage::Field(slot)) = (field.finality, field.storage)
                else {
                    continue;
                };
                self.code.emit(Op::Copy(1));
                let place = self
                    .variable_named(written, field.name)?
                    .ok_or_else(|| written.unsupported())?;
                self.load(place.storage);
                self.code.emit_all([Op::StoreField(slot), Op::Pop]);
            }
        }
        if has_outer {
            self.code.emit(Op::DropUnder);
        }
        Ok(())
    }

    fn load_outer(&mut self, written: Node, inner: ClassId, outer: ClassId) -> Checked<()> {
        if self.try_load_enclosing(|compiler, class| compiler.symbols.is_subclass(class, outer)) {
            return Ok(());
        }
        let [inner, outer] = [inner, outer].map(|class| self.symbols.class(class).name);
        Err(written.fault(text!(
            "A `{inner}` needs a `{outer}` to belong to, and there is none here. Make the class `static`.",
            "Ein `{inner}` braucht ein `{outer}`, zu dem es gehört, und hier ist keines. Mach die Klasse `static`."
        )))
    }

    /// Runs a constructor of `of` on the new object on the stack, which stays there.
    pub(super) fn set_up(
        &mut self,
        written: Node<'a>,
        class: ClassId,
        of: &Type,
        arguments: &[Node<'a>],
        expected: Option<&Type>,
    ) -> Checked<Type> {
        self.code.emit(Op::Copy(1));
        let made = self.construct(written, of, arguments, expected)?;
        self.code.emit(Op::Pop);
        if self.symbols.class(class).kind == ClassKind::Anonymous
            && let Some(initialiser) = self.instance_initialiser(class)
        {
            self.code
                .emit_all([Op::Copy(1), Op::Call(initialiser), Op::Pop]);
        }
        Ok(made)
    }

    /// Calls a constructor on the object on the stack. Returns its type, with a `< >` filled in.
    pub(super) fn construct(
        &mut self,
        written: Node<'a>,
        of: &Type,
        arguments: &[Node<'a>],
        expected: Option<&Type>,
    ) -> Checked<Type> {
        let call = self.constructor_call(written, of, expected)?;
        let arguments = self.arguments(&call, arguments)?;
        self.finish_call(call, &arguments)
    }

    pub(super) fn constructor_call<'b>(
        &mut self,
        written: Node<'a>,
        of: &Type,
        expected: Option<&'b Type>,
    ) -> Checked<Call<'a, 'b>> {
        let of = self.symbols.completed(of, expected);
        let open = of.class().filter(|_| is_diamond(&of));
        let made = open.map_or(of, |class| self.symbols.own_type(class));
        let mut candidates = self.candidates(&made, CONSTRUCTOR)?;
        for candidate in &mut candidates {
            candidate.result = made.clone();
            candidate.variables.extend(
                open.iter()
                    .flat_map(|class| &self.symbols.class(*class).variables),
            );
        }
        Ok(Call {
            written,
            receiver: Receiver::Exact,
            candidates,
            expected,
        })
    }

    pub(super) fn new_array(&mut self, node: Node<'a>) -> Checked<Typed> {
        let (sized, open): (Vec<_>, Vec<_>) = node
            .parts("dimensions")
            .into_iter()
            .partition(|part| part.kind() == "dimensions_expr");
        let written = node.part("type")?;
        let innermost = self.declarer().resolve(written, open.first().copied())?;
        if let Some(values) = node.child("value") {
            return self.value(values, &innermost);
        }
        if sized.len() > super::declaring::type_names::MAX_DIMENSIONS || innermost == Type::Void {
            return Err(node.unsupported());
        }
        if matches!(innermost, Type::Variable(_))
            || (written.kind() == "generic_type" && !written.text().contains('?'))
        {
            return Err(written.fault(text!(
                "An array of a generic type cannot be made.",
                "Ein Array eines generischen Typs lässt sich nicht anlegen."
            )));
        }
        for length in &sized {
            self.value(length.first()?, &INT)?;
        }
        let of = sized.iter().fold(innermost, |element, _| element.array());
        let class = self.symbols.runtime_class(&of);
        self.code.emit(Op::NewArray(class, sized.len() as u8));
        Ok(of.into())
    }
}
