//! What is valid Python and yet most likely a slip.

use super::{BUILTINS, Compiler};
use crate::code::python::refusal;
use crate::text::{Text, text};
use ruff_python_ast::Expr;
use ruff_text_size::{Ranged, TextRange};

const MAX_WARNINGS: usize = 50;

impl Compiler<'_> {
    fn warn(&mut self, place: TextRange, words: impl FnOnce(&Self) -> Text) {
        if self.is_users() && self.made.warnings.len() < MAX_WARNINGS {
            let warning = self.fault(place, words(self));
            self.made.warnings.push(warning);
        }
    }

    pub(super) fn warn_of_unknown(&mut self, spelling: &str, place: TextRange) {
        self.warn(place, |this| {
            let globals = [this.file().module, BUILTINS].map(|module| this.public_members(module));
            let locals = this
                .scopes
                .iter()
                .flat_map(|scope| scope.code.variables.iter().flatten());
            let locals = locals.map(|name| &*this.made.names[name.0 as usize]);
            refusal::unknown_name(
                spelling,
                globals.iter().flatten().map(|name| &**name).chain(locals),
            )
        });
    }

    /// If it is one of the module's own functions, whether that returns a value.
    fn own_function(&mut self, expression: &Expr) -> Option<bool> {
        let name = self.name(&expression.as_name_expr()?.id);
        let returns = self.file().functions.get(&name).copied()?;
        self.is_global(name).then_some(returns)
    }

    /// The text of an expression that names a function and does not call it.
    fn uncalled(&mut self, expression: &Expr) -> Option<String> {
        let is_command = |this: &mut Self| {
            let member = expression
                .as_attribute_expr()
                .filter(|member| member.attr.starts_with(char::is_lowercase))?;
            this.object_named(&member.value.as_name_expr()?.id)
        };
        let is_function = self.own_function(expression).is_some() || is_command(self).is_some();
        is_function.then(|| self.file().unit.source[expression.range()].into())
    }

    pub(super) fn check_condition(&mut self, condition: &Expr) {
        if let Some(function) = self.uncalled(condition) {
            self.warn(condition.range(), |_| {
                text!(
                    "`{function}` without brackets is always true. Write `{function}()`.",
                    "`{function}` ist ohne Klammern immer wahr. Schreibe `{function}()`."
                )
            });
        } else if let Expr::Call(call) = condition
            && self.own_function(&call.func) == Some(false)
        {
            let function = &self.file().unit.source[call.func.range()];
            self.warn(condition.range(), |_| text!(
                "`{function}()` returns nothing, so this condition is always false. Does it lack a `return`?",
                "`{function}()` gibt nichts zurück, daher ist diese Bedingung immer falsch. Fehlt dort ein `return`?"
            ));
        }
    }

    pub(super) fn check_statement(&mut self, expression: &Expr) {
        if let Some(function) = self.uncalled(expression) {
            self.warn(expression.range(), |_| {
                text!(
                    "`{function}` without brackets does nothing. Write `{function}()`.",
                    "`{function}` tut ohne Klammern nichts. Schreibe `{function}()`."
                )
            });
        } else if matches!(expression, Expr::Compare(comparison) if matches!(*comparison.ops, [ruff_python_ast::CmpOp::Eq]))
        {
            self.warn(expression.range(), |_| {
                text!(
                    "`==` only compares. Assign with a single `=`.",
                    "`==` vergleicht nur. Weise mit einem einzelnen `=` zu."
                )
            });
        }
    }
}
