//! `=`, `+=` and its like, `++` and `--`.

use super::context::Origin;
use super::model::{Finality, Storage};
use super::names::{Place, Referent};
use super::types::{TEXT, Type, Typed};
use super::{BodyCompiler, Checked};
use crate::code::java::bytecode::Op;
use crate::code::java::syntax::Node;
use crate::text::text;

impl<'a> BodyCompiler<'a> {
    pub(super) fn assignment(&mut self, node: Node<'a>) -> Checked<Typed> {
        let right = node.child("right");
        let (of, storage) = self.changeable(node.first()?)?;
        let is_prefix = node.text().starts_with("++") || node.text().starts_with("--");
        let symbol = match node.child("operator") {
            Some(operator) => operator.text().trim_end_matches('='),
            None if is_prefix => &node.text()[..1],
            None => &node.text()[node.text().len() - 1..],
        };
        if let ("", Some(right)) = (symbol, right) {
            self.value(right, &of)?;
            self.store(storage);
            return Ok(of.into());
        }
        let held = match storage {
            Storage::Local(_) | Storage::Global(..) => 0,
            Storage::Field(_) => 1,
            Storage::Element => 2,
        };
        if held > 0 {
            self.code.emit(Op::Copy(held));
        }
        self.load(storage);
        let gives_old_value = right.is_none() && !is_prefix;
        if gives_old_value {
            self.code.emit(Op::Tuck(held));
        }
        let operand = match right {
            Some(right) => self.expression(right)?,
            None => self.code.push_int(1),
        };
        let result = self.operate(node, symbol, of.clone().into(), operand)?.of;
        match self.symbols.unboxed(&of).map(Type::Primitive) {
            Some(plain)
                if result.primitive().is_some()
                    && (right.is_none() || of == plain || result == plain) =>
            {
                self.convert(&result, &plain, 0);
                self.convert(&plain, &of, 0);
            }
            None if result == TEXT && right.is_some() && self.symbols.is_subtype(&TEXT, &of) => {}
            _ => {
                return Err(node.fault(text!(
                    "The result does not fit a variable of type `{}`.",
                    "Das Ergebnis passt nicht in eine Variable vom Typ `{}`.",
                    self.symbols.name_of(&of)
                )));
            }
        }
        self.store(storage);
        if gives_old_value {
            self.code.emit(Op::Pop);
        }
        Ok(of.into())
    }

    fn changeable(&mut self, target: Node<'a>) -> Checked<(Type, Storage)> {
        let name = target.text();
        let is_final = || {
            text!(
                "`{name}` cannot be changed: it is final, or no variable.",
                "`{name}` lässt sich nicht ändern: Es ist final oder keine Variable."
            )
        };
        let Referent::Variable(Place {
            typed,
            storage,
            finality,
        }) = self.referent(target)?
        else {
            return Err(target.fault(is_final()));
        };
        let mut may_be_first = self.context.is_initialising;
        if let Storage::Local(slot) = storage {
            let local = &mut self.context.locals[slot as usize];
            may_be_first = local.origin == Origin::Blank;
            local.is_changed |= !may_be_first;
            self.check_capture(target, slot as usize)?;
        }
        match finality {
            Finality::Fixed => Err(target.fault(is_final())),
            Finality::Blank if !may_be_first => Err(target.fault(is_final())),
            Finality::Captured => Err(target.fault(text!(
                "A lambda or an inner class cannot change `{name}`, a variable of the method round it.",
                "Ein Lambda oder eine innere Klasse kann `{name}` nicht ändern: Es ist eine Variable der umgebenden Methode."
            ))),
            Finality::Blank | Finality::Variable => Ok((typed.of, storage)),
        }
    }
}
