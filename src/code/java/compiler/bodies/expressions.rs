//! Every expression leaves exactly one value on the stack.

use super::literals::literal;
use super::names::Referent;
use super::types::{Type, Typed};
use super::{BodyCompiler, Checked};
use crate::code::java::syntax::Node;
use crate::text::text;

impl<'a> BodyCompiler<'a> {
    pub(super) fn expression(&mut self, node: Node<'a>) -> Checked<Typed> {
        self.expression_for(node, None)
    }

    /// `expected` only helps to infer types. The value is not converted to it.
    pub(super) fn expression_for(
        &mut self,
        node: Node<'a>,
        expected: Option<&Type>,
    ) -> Checked<Typed> {
        self.spend(node, 0)?;
        match node.kind() {
"parenthesized_expression" => self.expression_for(node.first()?, expected),
"identifier" | "field_access" | "array_access" | "this" => { let start = self.code.here();
match self.referent(node)? {
Referent::Class(_) => Err(node.fault(text!("`{}` is a class, and no value.", "`{}` ist eine Klasse und kein Wert.", node.text()))),
referent => Ok(self.read(start, referent)), } }
"assignment_expression" | "update_expression" => self.assignment(node),
"binary_expression" => self.binary(node),
"unary_expression" => self.unary(node),
"cast_expression" => self.cast(node),
"ternary_expression" => self.choice(node, expected),
"switch_expression" => self.switch_expression(node, expected),
"instanceof_expression" => self.instance_test(node),
"class_literal" => self.class_literal(node),
"method_invocation" => self.call(node, expected).map(Typed::from),
"object_creation_expression" => self.new_object(node, expected).map(Typed::from),
"array_creation_expression" => self.new_array(node),
"lambda_expression" | "method_reference" => self.function_value(node, expected).map(Typed::from),
kind => match literal(node, false) {
Some((of, value)) => Ok(self.code.constant(of, value)),
None if kind.ends_with("integer_literal") => Err(node.fault(text!("This number is too large. A long ends in L.", "Diese Zahl ist zu groß. Ein long endet auf L."))),
None if kind == "character_literal" => Err(node.fault(text!("Single quotes hold one character. A text needs double quotes.", "In einfachen Anführungszeichen steht ein Zeichen. Ein Text braucht doppelte."))),
None if kind == "string_literal" => Err(node.fault(text!("This text has a line break or a `\\` that Java does not know. A backslash is written `\\\\`.", "Dieser Text enthält einen Zeilenumbruch oder ein `\\`, das Java nicht kennt. Einen Backslash schreibt man `\\\\`."))),
None => Err(node.unsupported()), }, }
    }
}
