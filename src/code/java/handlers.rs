//! `try`, `catch` and `finally`.

use super::code::Op;
use super::compiler::{Checked, Compiler, Enclosure};
use super::syntax::Node;
use super::types::{EXCEPTIONS, INT, Type};
use crate::text::text;

impl<'a> Compiler<'a> {
    /// Leaves all enclosures but the first `kept`, running their `finally` blocks.
    pub fn unwind(&mut self, kept: usize) -> Checked<()> {
        let mut left = Vec::new();
        while self.enclosures.len() > kept {
            left.extend(self.enclosures.pop());
            if let Some(&Enclosure::Try { finally }) = left.last() {
                self.emit(Op::EndTry);
                finally
                    .map(|finally| self.finally_from_inside(finally))
                    .transpose()?;
            }
        }
        self.enclosures.extend(left.into_iter().rev());
        Ok(())
    }

    /// The variables of the `try` block are out of sight in there, but keep their slots.
    fn finally_from_inside(&mut self, (finally, visible): (Node<'a>, usize)) -> Checked<bool> {
        let names: Vec<String> = self.locals[visible..]
            .iter_mut()
            .map(|local| std::mem::take(&mut local.name))
            .collect();
        let goes_on = self.block(finally)?;
        for (local, name) in self.locals[visible..].iter_mut().zip(names) {
            local.name = name;
        }
        Ok(goes_on)
    }

    /// Runs `body` under a handler. Returns whether it goes on, and the jump over the handler,
    /// which starts right after.
    fn guarded(
        &mut self,
        finally: Option<Node<'a>>,
        body: impl FnOnce(&mut Self) -> Checked<bool>,
    ) -> Checked<(bool, usize)> {
        let handler = self.emit(Op::Try(0));
        self.enclosures.push(Enclosure::Try {
            finally: finally.map(|finally| (finally, self.locals.len())),
        });
        let goes_on = body(self)?;
        self.enclosures.pop();
        self.emit(Op::EndTry);
        let over = self.emit(Op::Jump(0));
        self.land(handler);
        Ok((goes_on, over))
    }

    pub fn attempt(&mut self, node: Node<'a>) -> Checked<bool> {
        let Some(finally) = node
            .of_kind("finally_clause")
            .map(|clause| clause.first())
            .transpose()?
        else {
            return self.catching(node);
        };
        let (goes_on, over) = self.guarded(Some(finally), |compiler| compiler.catching(node))?;
        self.scoped(|compiler| {
            let slot = compiler.bind("", INT.into(), false);
            compiler.put(slot);
            compiler.block(finally)?;
            compiler.emit(Op::Load(slot));
            Ok(compiler.emit(Op::Throw))
        })?;
        self.land(over);
        Ok(self.block(finally)? && goes_on)
    }

    fn catching(&mut self, node: Node<'a>) -> Checked<bool> {
        let (mut goes_on, over) =
            self.guarded(None, |compiler| compiler.block(node.part("body")?))?;
        let mut ends = vec![over];
        for clause in node
            .children()
            .into_iter()
            .filter(|child| child.kind() == "catch_clause")
        {
            let parameter = clause.first()?;
            let mut matches = Vec::new();
            let mut of = Type::Void;
            for written in parameter
                .of_kind("catch_type")
                .map_or(Vec::new(), |types| types.children())
            {
                let class = self.resolve(written, None)?;
                let index = EXCEPTIONS
                    .iter()
                    .position(|(name, _)| class == Type::Exception(name));
                let index = index.ok_or_else(|| {
                    written.fault(text!(
                        "`{class}` is no exception.",
                        "`{class}` ist keine Ausnahme."
                    ))
                })?;
                of = if matches.is_empty() {
                    class
                } else {
                    Type::Exception("Throwable")
                };
                self.emit(Op::Copy(1));
                self.emit(Op::IsA(index as u8));
                matches.push(self.emit(Op::JumpIf(true, 0)));
            }
            let to_next = self.emit(Op::Jump(0));
            for jump in matches {
                self.land(jump);
            }
            goes_on |= self.scoped(|compiler| {
                compiler.put(compiler.locals.len() as u32);
                compiler.declare(parameter.part("name")?, of.into(), false)?;
                compiler.block(clause.part("body")?)
            })?;
            ends.push(self.emit(Op::Jump(0)));
            self.land(to_next);
        }
        self.emit(Op::Throw);
        for jump in ends {
            self.land(jump);
        }
        Ok(goes_on)
    }
}
