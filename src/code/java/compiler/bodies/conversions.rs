//! Widening, boxing and putting into words.

use super::context::Origin;
use super::model::Finality;
use super::types::{BOOLEAN, INT, TEXT, Type, Typed};
use super::{BodyCompiler, Checked};
use crate::code::java::bytecode::{OBJECT, Op};
use crate::code::java::syntax::Node;
use crate::code::java::value::Primitive;
use crate::text::text;

impl<'a> BodyCompiler<'a> {
    /// Converts the value at `depth` on the stack, if the two types are held differently.
    pub(super) fn convert(&mut self, from: &Type, to: &Type, depth: u8) {
        match (from.primitive(), to.primitive()) {
            (Some(from), None) => {
                let of = self.symbols.unboxed(to).unwrap_or(from);
                self.code.emit(Op::Box(of, depth));
            }
            (held, Some(to)) => {
                if held.is_none() {
                    self.code.emit(Op::Unbox(depth));
                }
                let is_held_alike = self
                    .symbols
                    .unboxed(from)
                    .is_some_and(|from| from == to || (to == Primitive::Int && from < to));
                if !is_held_alike {
                    self.code.emit(Op::Convert(to, depth));
                }
            }
            (None, None) => {}
        }
    }

    /// Compiles an expression or an array's `{…}` into a value of the type `wanted`.
    pub(super) fn value(&mut self, node: Node<'a>, wanted: &Type) -> Checked<Typed> {
        if let ("array_initializer", Type::Array(element)) = (node.kind(), wanted) {
            let elements = node.children();
            for value in &elements {
                self.value(*value, element)?;
            }
            let class = self.symbols.runtime_class(wanted);
            self.code.emit(Op::Gather(class, elements.len() as u32));
            return Ok(wanted.clone().into());
        }
        let typed = self.expression_for(node, Some(wanted))?;
        self.assign(node, typed, wanted)
    }

    /// Converts the top of the stack.
    pub(super) fn assign(&mut self, node: Node, typed: Typed, wanted: &Type) -> Checked<Typed> {
        if !self.symbols.fits(&typed, wanted) {
            return Err(self.symbols.misfit(node, &typed.of, wanted));
        }
        self.check_type_arguments(node, &typed.of, wanted)?;
        self.check_invariance(node, &typed.of, wanted)?;
        self.convert(&typed.of, wanted, 0);
        // What comes out of generic code may be of any class, so javac puts a cast here.
        let may_be_generic = matches!(node.kind(), "method_invocation" | "field_access");
        if may_be_generic
            && typed.constant.is_none()
            && wanted.is_reference()
            && !self.symbols.is_library(self.context.class)
        {
            let class = self.symbols.runtime_class(wanted);
            self.code
                .emit_all((class != OBJECT).then_some(Op::Cast(class)));
        }
        let of = if *wanted == Type::Unknown {
            typed.of.boxed()
        } else {
            wanted.clone()
        };
        Ok(Typed {
            constant: typed.constant_as(wanted),
            of,
        })
    }

    /// Puts the value at `depth` into words, as `+` does.
    pub(super) fn stringify(&mut self, node: Node, of: &Type, depth: u8) -> Checked<()> {
        if *of == Type::Void {
            return Err(node.fault(text!("This gives no value.", "Das liefert keinen Wert.")));
        }
        if *of != TEXT && self.symbols.unboxed(of).is_none() {
            let value_of = self.value_of()?;
            self.code
                .emit_all([Op::Swap(depth), Op::Call(value_of), Op::Swap(depth)]);
        }
        self.code.emit(Op::Stringify(of.primitive(), depth));
        Ok(())
    }

    pub(super) fn cast(&mut self, node: Node<'a>) -> Checked<Typed> {
        let start = self.code.here();
        let to = self.declarer().resolve(node.part("type")?, None)?;
        let typed = self.expression_for(
            node.part("value")?,
            Some(&to).filter(|_| node.child("value").is_some_and(|value| value.is_function())),
        )?;
        let of = &typed.of;
        let is_between_numbers = [of, &to]
            .iter()
            .all(|of| of.primitive().is_some_and(Primitive::is_number));
        let checked = if is_between_numbers
            || (self.symbols.is_convertible(of, &to) && *of != Type::Unknown)
        {
            None
        } else if of.is_reference() && self.symbols.may_overlap(of, &to.boxed()) {
            Some(self.symbols.runtime_class(&to))
        } else {
            return Err(node.fault(text!(
                "`{}` cannot be cast to `{}`.",
                "`{}` lässt sich nicht in `{}` umwandeln.",
                self.symbols.name_of(of),
                self.symbols.name_of(&to)
            )));
        };
        self.code
            .emit_all(checked.filter(|class| *class != OBJECT).map(Op::Cast));
        self.convert(of, &to, 0);
        Ok(self.code.folded(
            start,
            Typed {
                constant: typed.constant_as(&to),
                of: to,
            },
        ))
    }

    pub(super) fn instance_test(&mut self, node: Node<'a>) -> Checked<Typed> {
        let of = self.expression(node.part("left")?)?.of;
        let written = node.part("right")?;
        let wanted = self.declarer().resolve(written, None)?;
        if !wanted.is_reference() || !self.symbols.may_overlap(&of, &wanted) {
            return Err(node.fault(text!(
                "A `{}` can never be a `{}`.",
                "Ein `{}` kann nie ein `{}` sein.",
                self.symbols.name_of(&of),
                self.symbols.name_of(&wanted)
            )));
        }
        self.check_testable(written, &of, &wanted)?;
        let class = self.symbols.runtime_class(&wanted);
        if let Some(name) = node.child("name") {
            self.code.emit(Op::Store(self.context.locals.len() as u32));
            self.declare(name, wanted.into(), Finality::Variable, Origin::Pattern)?;
        }
        self.code.emit(Op::IsA(class));
        Ok(BOOLEAN.into())
    }

    pub(super) fn class_literal(&mut self, node: Node<'a>) -> Checked<Typed> {
        let of = self.declarer().resolve(node.first()?, None)?;
        let class = self.symbols.runtime_class(&of);
        self.code.push_null();
        self.code.push_int(class as i32);

        Ok(self
            .call_named(
                node,
                &self.symbols.library_type("Class"),
                "$numbered",
                &[INT],
            )?
            .into())
    }
}
