//! Expressions with several results: `? :`, and what it shares with `switch`.

use super::types::{BOOLEAN, Type, Typed};
use super::{BodyCompiler, Checked};
use crate::code::java::bytecode::Op;
use crate::code::java::syntax::Node;
use crate::text::text;

impl<'a> BodyCompiler<'a> {
    pub(super) fn choice(&mut self, node: Node<'a>, expected: Option<&Type>) -> Checked<Typed> {
        let start = self.code.here();
        let condition = self.value(node.part("condition")?, &BOOLEAN)?.constant;
        let to_else = self.code.emit(Op::JumpIf(false, 0));
        let a = self.expression_for(node.part("consequence")?, expected)?;
        let from_a = self.code.emit(Op::Jump(0));
        self.code.land(to_else);
        let b = self.expression_for(node.part("alternative")?, expected)?;
        let from_b = self.code.emit(Op::Jump(0));
        let of = self.join_results(node, &[(from_a, a.clone()), (from_b, b.clone())], expected)?;
        let both = a.constant_as(&of).zip(b.constant_as(&of));
        let constant = condition
            .zip(both)
            .map(|(truth, (a, b))| if truth.is_true() { a } else { b });
        Ok(self.code.folded(start, Typed { of, constant }))
    }

    /// Lands the jump of each result on its conversion to the type that all share.
    pub(super) fn join_results(
        &mut self,
        node: Node,
        results: &[(usize, Typed)],
        expected: Option<&Type>,
    ) -> Checked<Type> {
        let types: Vec<&Typed> = results.iter().map(|(_, typed)| typed).collect();
        let of = self.symbols.shared_type(&types, expected).ok_or_else(|| {
            node.fault(text!(
                "Each branch has to give a value here.",
                "Hier muss jeder Zweig einen Wert liefern."
            ))
        })?;
        self.land_results(results, &of);
        Ok(of)
    }

    pub(super) fn land_results(&mut self, results: &[(usize, Typed)], of: &Type) {
        let mut ends = Vec::new();
        for (jump, typed) in results {
            self.code.land(*jump);
            self.convert(&typed.of, of, 0);
            ends.push(self.code.emit(Op::Jump(0)));
        }
        self.code.land_all(ends);
    }
}
