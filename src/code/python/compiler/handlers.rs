//! `try`, `raise` and `with`, and the ways out of them.

use super::{Block, Blocks, Checked, Compiler, Label, ScopeKind};
use crate::code::python::bytecode::{Constant, Op, Slot};
use crate::text::text;
use ruff_python_ast::{
    ExceptHandler, ExceptHandlerExceptHandler, Expr, Stmt, StmtRaise, StmtReturn, StmtTry, WithItem,
};

/// What the world objects to is a `RuntimeError`.
fn heeds_the_world(class: Option<&Expr>) -> bool {
    match class {
        None => true,
        Some(Expr::Name(name)) => {
            ["BaseException", "Exception", "RuntimeError"].contains(&name.id.as_str())
        }
        Some(Expr::Tuple(classes)) => classes.iter().any(|class| heeds_the_world(Some(class))),
        Some(_) => false,
    }
}

fn clauses(attempt: &StmtTry) -> impl Iterator<Item = &ExceptHandlerExceptHandler> {
    attempt
        .handlers
        .iter()
        .map(|ExceptHandler::ExceptHandler(clause)| clause)
}

impl Compiler<'_> {
    /// Runs what the blocks from `depth` on have to do at their end, and then the way out.
    pub(super) fn leave_blocks(
        &mut self,
        blocks: &Blocks,
        depth: usize,
        leave: impl FnOnce(&mut Self),
    ) -> Checked {
        let (guard, line) = (self.scope().guard, self.line);
        for (number, (block, outer)) in blocks.iter().enumerate().skip(depth).rev() {
            self.scope().guard = *outer;
            match *block {
                Block::Loop { .. } => {}
                Block::Finally(body) => self.body(body, &mut blocks[..number].to_vec())?,
                Block::With { manager } => {
                    self.exit_call(manager, None);
                    self.emit(Op::Pop);
                }
            }
        }
        self.line = line;
        leave(self);
        self.scope().guard = guard;
        Ok(())
    }

    pub(super) fn leave_function(&mut self, exit: &StmtReturn, blocks: &Blocks) -> Checked {
        if self.scope().kind != ScopeKind::Function {
            let words = text!(
                "`return` can only stand in a function. Is it indented far enough?",
                "`return` darf nur in einer Funktion stehen. Ist es weit genug eingerückt?"
            );
            return Err(self.fault(exit.range, words));
        }
        self.value_or_none(exit.value.as_deref())?;
        if blocks
            .iter()
            .all(|(block, _)| matches!(block, Block::Loop { .. }))
        {
            self.emit(Op::Return);
            return Ok(());
        }
        let value = self.set_aside();
        self.leave_blocks(blocks, 0, |this| {
            this.load_slot(value);
            this.emit(Op::Return);
        })?;
        self.release(value);
        Ok(())
    }

    pub(super) fn raise(&mut self, raise: &StmtRaise) -> Checked {
        let caught = self.scope().caught.last().copied();
        match (&raise.exc, caught) {
            (None, Some(caught)) => self.load_slot(caught),
            (None, None) => {
                self.built_in("_being_handled");
                self.emit(Op::Call(0));
            }
            (Some(exception), _) => {
                self.built_in("_to_raise");
                self.expression(exception)?;
                raise
                    .cause
                    .iter()
                    .try_for_each(|cause| self.expression(cause))?;
                self.emit(Op::Call(1 + u16::from(raise.cause.is_some())));
            }
        }
        self.emit(Op::Raise);
        Ok(())
    }

    fn raise_again(&mut self, exception: Slot) {
        self.load_slot(exception);
        self.emit(Op::Raise);
        self.release(exception);
    }

    pub(super) fn attempt<'b>(&mut self, attempt: &'b StmtTry, blocks: &mut Blocks<'b>) -> Checked {
        if attempt.finalbody.is_empty() {
            return self.attempt_and_handle(attempt, blocks);
        }
        let (handler, end) = (self.label(), self.label());
        let outer = self.guard(handler, false);
        blocks.push((Block::Finally(&attempt.finalbody), outer));
        self.attempt_and_handle(attempt, blocks)?;
        blocks.pop();
        self.scope().guard = outer;
        self.body(&attempt.finalbody, blocks)?;
        self.jump(end);

        self.place(handler);
        let exception = self.set_aside();
        self.body(&attempt.finalbody, blocks)?;
        self.raise_again(exception);
        self.place(end);
        Ok(())
    }

    fn attempt_and_handle<'b>(&mut self, attempt: &'b StmtTry, blocks: &mut Blocks<'b>) -> Checked {
        let (handler, end) = (self.label(), self.label());
        let outer = self.guard(
            handler,
            clauses(attempt).any(|clause| heeds_the_world(clause.type_.as_deref())),
        );
        self.body(&attempt.body, blocks)?;
        self.scope().guard = outer;
        self.body(&attempt.orelse, blocks)?;
        self.jump(end);

        self.place(handler);
        let exception = self.set_aside();
        self.scope().caught.push(exception);
        clauses(attempt).try_for_each(|clause| self.clause(clause, exception, end, blocks))?;
        self.scope().caught.pop();
        self.raise_again(exception);
        self.place(end);
        Ok(())
    }

    fn clause<'b>(
        &mut self,
        clause: &'b ExceptHandlerExceptHandler,
        exception: Slot,
        end: Label,
        blocks: &mut Blocks<'b>,
    ) -> Checked {
        let (next, failed) = (self.label(), self.label());
        self.line = self.line_of(clause.range);
        if let Some(class) = &clause.type_ {
            self.built_in("_catches");
            self.load_slot(exception);
            self.expression(class)?;
            self.emit(Op::Call(2));
            self.jump_if(false, next);
        }
        if let Some(name) = &clause.name {
            self.load_slot(exception);
            self.store(name, name.range)?;
        }
        let outer = self.guard(failed, false);
        self.body(&clause.body, blocks)?;
        self.scope().guard = outer;
        if let Some(name) = &clause.name {
            let variable = self.variable(name, name.range)?;
            self.constant(Constant::None);
            self.emit_all([Op::Store(variable), Op::Delete(variable)]);
        }
        self.jump(end);

        // An exception in the clause notes the one that was being handled.
        self.place(failed);
        self.built_in("_in_context");
        self.emit(Op::Swap(1));
        self.load_slot(exception);
        self.emit_all([Op::Call(2), Op::Raise]);
        self.place(next);
        Ok(())
    }

    fn exit_call(&mut self, manager: Slot, exception: Option<Slot>) {
        self.built_in("_exit");
        self.load_slot(manager);
        match exception {
            Some(exception) => self.load_slot(exception),
            None => self.constant(Constant::None),
        }
        self.emit(Op::Call(2));
    }

    pub(super) fn with<'b>(
        &mut self,
        items: &'b [WithItem],
        body: &'b [Stmt],
        blocks: &mut Blocks<'b>,
    ) -> Checked {
        let Some((item, inner)) = items.split_first() else {
            return self.body(body, blocks);
        };
        self.check_size(item.range)?;
        let (handler, end, line) = (self.label(), self.label(), self.line);
        self.expression(&item.context_expr)?;
        let manager = self.set_aside();
        self.load_slot(manager);
        self.apply("_enter");
        let outer = self.guard(handler, false);
        match &item.optional_vars {
            Some(target) => self.assign(target)?,
            None => self.emit(Op::Pop),
        }
        blocks.push((Block::With { manager }, outer));
        self.with(inner, body, blocks)?;
        blocks.pop();
        self.scope().guard = outer;
        self.line = line;
        self.exit_call(manager, None);
        self.emit(Op::Pop);
        self.jump(end);

        self.place(handler);
        let exception = self.set_aside();
        self.exit_call(manager, Some(exception));
        self.jump_if(true, end);
        self.raise_again(exception);
        self.place(end);
        self.release(manager);
        Ok(())
    }
}
