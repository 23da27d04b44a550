//! Plain statements, branches and loops.

use super::expressions::operator;
use super::{ANNOTATED, Block, Blocks, Checked, Compiler, Label, ScopeKind};
use crate::code::python::bytecode::{Constant, Op};
use crate::text::text;
use ruff_python_ast::{
    Expr, Stmt, StmtAnnAssign, StmtAssert, StmtAssign, StmtAugAssign, StmtFor, StmtIf, StmtWhile,
};
use ruff_text_size::{Ranged, TextRange};

impl Compiler<'_> {
    pub(super) fn body<'b>(&mut self, body: &'b [Stmt], blocks: &mut Blocks<'b>) -> Checked {
        body.iter()
            .try_for_each(|statement| self.statement(statement, blocks))
    }

    /// Where the debugger may stop.
    pub(super) fn begin_statement(&mut self, place: TextRange) {
        self.line = self.line_of(place);
        if self.is_users() {
            self.emit(Op::Statement);
        }
    }

    fn statement<'b>(&mut self, statement: &'b Stmt, blocks: &mut Blocks<'b>) -> Checked {
        let place = statement.range();
        self.check_size(place)?;
        match statement {
            Stmt::Expr(unused) if unused.value.is_string_literal_expr() => return Ok(()),
            Stmt::Global(_) | Stmt::Nonlocal(_) => return Ok(()),
            Stmt::While(repetition) => return self.while_loop(repetition, blocks),
            Stmt::For(repetition) if !repetition.is_async => {
                return self.for_loop(repetition, blocks);
            }
            _ => self.begin_statement(place),
        }
        match statement {
            Stmt::Expr(unused) => {
                self.check_statement(&unused.value);
                self.expression(&unused.value)?;
                self.emit(Op::Pop);
                Ok(())
            }
            Stmt::Assign(assignment) => self.assignment(assignment),
            Stmt::AugAssign(assignment) => self.augmented_assignment(assignment),
            Stmt::AnnAssign(assignment) => self.annotated_assignment(assignment),
            Stmt::Delete(deletion) => deletion
                .targets
                .iter()
                .try_for_each(|target| self.delete(target)),
            Stmt::If(branches) => self.branches(branches, blocks),
            Stmt::Match(cases) => self.cases(cases, blocks),
            Stmt::Break(_) | Stmt::Continue(_) => self.leave_loop(statement, blocks),
            Stmt::Return(exit) => self.leave_function(exit, blocks),
            Stmt::Raise(raise) => self.raise(raise),
            Stmt::Assert(assertion) => self.assertion(assertion),
            Stmt::Try(attempt) if attempt.is_star => self.refuse(place, "except*"),
            Stmt::Try(attempt) => self.attempt(attempt, blocks),
            Stmt::With(with) if !with.is_async => self.with(&with.items, &with.body, blocks),
            Stmt::FunctionDef(function) if !function.is_async => self.function_definition(function),
            Stmt::ClassDef(class) => self.class_definition(class),
            Stmt::Import(import) => self.import(import),
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::Pass(_) => Ok(()),
            Stmt::TypeAlias(_) => self.refuse(place, "type"),
            _ => self.refuse(place, "async"),
        }
    }

    fn assignment(&mut self, assignment: &StmtAssign) -> Checked {
        // The commonest unpacking needs no tuple.
        if let ([Expr::Tuple(targets)], Expr::Tuple(values)) =
            (&assignment.targets[..], &*assignment.value)
            && let ([first, second], [one, other]) = (&targets.elts[..], &values.elts[..])
            && ![first, second, one, other]
                .iter()
                .any(|part| part.is_starred_expr())
        {
            self.expression(one)?;
            self.expression(other)?;
            self.emit(Op::Swap(1));
            self.assign(first)?;
            return self.assign(second);
        }
        self.expression(&assignment.value)?;
        for (number, target) in assignment.targets.iter().enumerate() {
            if number + 1 < assignment.targets.len() {
                self.emit(Op::Copy(0));
            }
            self.assign(target)?;
        }
        Ok(())
    }

    /// Takes the value on top.
    pub(super) fn assign(&mut self, target: &Expr) -> Checked {
        match target {
            Expr::Name(name) => return self.store(&name.id, name.range),
            Expr::Tuple(targets) => return self.unpack(&targets.elts),
            Expr::List(targets) => return self.unpack(&targets.elts),
            Expr::Attribute(attribute) => {
                self.expression(&attribute.value)?;
                let name = self.name(&attribute.attr);
                self.emit(Op::StoreAttribute(name));
            }
            Expr::Subscript(subscript) => {
                self.expression(&subscript.value)?;
                self.expression(&subscript.slice)?;
                self.emit(Op::SetItem);
            }
            _ => return Err(self.misplaced_star(target.range())),
        }
        Ok(())
    }

    pub(super) fn unpacking(
        &self,
        count: usize,
        star: Option<usize>,
        place: TextRange,
    ) -> Checked<Op> {
        let Some(star) = star else {
            return Ok(Op::Unpack(count as u32));
        };
        let before = u16::try_from(star).map_err(|_| self.too_large(place))?;
        Ok(Op::UnpackAround(before, (count - star - 1) as u32))
    }

    fn unpack(&mut self, targets: &[Expr]) -> Checked {
        let star = targets.iter().position(Expr::is_starred_expr);
        let place = targets.first().map(Ranged::range).unwrap_or_default();
        self.emit(self.unpacking(targets.len(), star, place)?);
        targets
            .iter()
            .enumerate()
            .try_for_each(|(number, target)| match target {
                Expr::Starred(rest) if star == Some(number) => self.assign(&rest.value),
                _ => self.assign(target),
            })
    }

    fn augmented_assignment(&mut self, assignment: &StmtAugAssign) -> Checked {
        let storing = match &*assignment.target {
            Expr::Attribute(attribute) => {
                let name = self.name(&attribute.attr);
                self.expression(&attribute.value)?;
                self.emit_all([Op::Copy(0), Op::LoadAttribute(name)]);
                vec![Op::Swap(1), Op::StoreAttribute(name)]
            }
            Expr::Subscript(subscript) => {
                self.expression(&subscript.value)?;
                self.expression(&subscript.slice)?;
                self.emit_all([Op::Copy(1), Op::Copy(1), Op::GetItem]);
                vec![Op::Swap(2), Op::Swap(1), Op::SetItem]
            }
            Expr::Name(name) => {
                self.load(&name.id, name.range)?;
                vec![Op::Store(self.variable(&name.id, name.range)?)]
            }
            other => return Err(self.misplaced_star(other.range())),
        };
        self.expression(&assignment.value)?;
        self.emit(Op::InPlace(operator(assignment.op)));
        self.emit_all(storing);
        Ok(())
    }

    fn annotated_assignment(&mut self, assignment: &StmtAnnAssign) -> Checked {
        if let (Expr::Name(name), ScopeKind::Class) = (&*assignment.target, self.scope().kind) {
            let spelling = self.name(&name.id);
            self.string(&self.file().unit.source[assignment.annotation.range()]);
            self.load(ANNOTATED, name.range)?;
            self.string(&self.made.names[spelling.0 as usize].clone());
            self.emit(Op::SetItem);
        }
        let Some(value) = &assignment.value else {
            return Ok(());
        };
        self.expression(value)?;
        self.assign(&assignment.target)
    }

    fn delete(&mut self, target: &Expr) -> Checked {
        let op = match target {
            Expr::Name(name) => Op::Delete(self.variable(&name.id, name.range)?),
            Expr::Tuple(targets) => {
                return targets.iter().try_for_each(|target| self.delete(target));
            }
            Expr::List(targets) => {
                return targets.iter().try_for_each(|target| self.delete(target));
            }
            Expr::Attribute(attribute) => {
                self.expression(&attribute.value)?;
                Op::DeleteAttribute(self.name(&attribute.attr))
            }
            Expr::Subscript(subscript) => {
                self.expression(&subscript.value)?;
                self.expression(&subscript.slice)?;
                Op::DeleteItem
            }
            _ => return Err(self.misplaced_star(target.range())),
        };
        self.emit(op);
        Ok(())
    }

    fn branches<'b>(&mut self, branches: &'b StmtIf, blocks: &mut Blocks<'b>) -> Checked {
        let end = self.label();
        let others = branches
            .elif_else_clauses
            .iter()
            .map(|clause| (clause.test.as_ref(), &clause.body[..]));
        let mut all = [(Some(&*branches.test), &branches.body[..])]
            .into_iter()
            .chain(others)
            .enumerate()
            .peekable();
        while let Some((number, (condition, body))) = all.next() {
            let next = self.label();
            if let Some(condition) = condition {
                if number > 0 {
                    self.begin_statement(condition.range());
                }
                self.condition(condition, false, next)?;
            }
            self.body(body, blocks)?;
            if all.peek().is_some() {
                self.jump(end);
            }
            self.place(next);
        }
        self.place(end);
        Ok(())
    }

    fn while_loop<'b>(&mut self, repetition: &'b StmtWhile, blocks: &mut Blocks<'b>) -> Checked {
        let (next, done) = (self.label(), self.label());
        self.place(next);
        self.begin_statement(repetition.range);
        self.condition(&repetition.test, false, done)?;
        self.loop_body([&repetition.body, &repetition.orelse], [next, done], blocks)
    }

    fn for_loop<'b>(&mut self, repetition: &'b StmtFor, blocks: &mut Blocks<'b>) -> Checked {
        let (first, next, done) = (self.label(), self.label(), self.label());
        self.begin_statement(repetition.range);
        self.expression(&repetition.iter)?;
        self.emit(Op::Iterate);
        let iterator = self.set_aside();
        self.jump(first);
        self.place(next);
        self.begin_statement(repetition.range);
        self.place(first);
        self.emit(Op::Next(iterator, done.0));
        self.assign(&repetition.target)?;
        self.loop_body([&repetition.body, &repetition.orelse], [next, done], blocks)?;
        self.release(iterator);
        Ok(())
    }

    fn loop_body<'b>(
        &mut self,
        [body, otherwise]: [&'b [Stmt]; 2],
        [next, done]: [Label; 2],
        blocks: &mut Blocks<'b>,
    ) -> Checked {
        let (exit, line) = (self.label(), self.line);
        blocks.push((Block::Loop { next, exit }, self.scope().guard));
        self.body(body, blocks)?;
        blocks.pop();
        self.line = line;
        self.jump(next);
        self.place(done);
        self.body(otherwise, blocks)?;
        self.place(exit);
        Ok(())
    }

    fn leave_loop(&mut self, statement: &Stmt, blocks: &Blocks) -> Checked {
        let innermost =
            blocks
                .iter()
                .enumerate()
                .rev()
                .find_map(|(depth, (block, _))| match *block {
                    Block::Loop { next, exit } => Some((
                        depth,
                        if statement.is_break_stmt() {
                            exit
                        } else {
                            next
                        },
                    )),
                    _ => None,
                });
        let Some((depth, target)) = innermost else {
            let words = text!(
                "`break` and `continue` can only stand in a loop.",
                "`break` und `continue` dürfen nur in einer Schleife stehen."
            );
            return Err(self.fault(statement.range(), words));
        };
        self.leave_blocks(blocks, depth, |this| this.jump(target))
    }

    fn assertion(&mut self, assertion: &StmtAssert) -> Checked {
        let end = self.label();
        self.condition(&assertion.test, true, end)?;
        self.built_in("AssertionError");
        assertion
            .msg
            .iter()
            .try_for_each(|message| self.expression(message))?;
        self.emit_all([Op::Call(assertion.msg.is_some().into()), Op::Raise]);
        self.place(end);
        Ok(())
    }

    pub(super) fn value_or_none(&mut self, value: Option<&Expr>) -> Checked {
        match value {
            Some(value) => self.expression(value)?,
            None => self.constant(Constant::None),
        }
        Ok(())
    }
}
