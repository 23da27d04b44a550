//! `throw`, `try`, `catch` and `finally`.

use super::context::{Cleanup, Enclosure, Origin};
use super::model::Finality;
use super::types::Type;
use super::{BodyCompiler, Checked};
use crate::code::java::bytecode::{Op, THROWABLE};
use crate::code::java::syntax::Node;
use crate::text::text;

const ANY_EXCEPTION: Type = Type::raw(THROWABLE);

/// Code under a handler, which starts right after it.
struct Guarded {
    goes_on: bool,
    /// The jump over the handler.
    over: usize,
    thrown: Vec<Type>,
}

struct Catch<'a> {
    clause: Node<'a>,
    types: Vec<Type>,
}

impl<'a> BodyCompiler<'a> {
    pub(super) fn note_thrown(&mut self, node: Node, of: &Type) -> Checked<()> {
        if !self.symbols.is_checked(of) {
            return Ok(());
        }
        for index in (0..self.context.enclosures.len()).rev() {
            let Enclosure::Try {
                catches, thrown, ..
            } = &mut self.context.enclosures[index]
            else {
                continue;
            };
            thrown.push(of.clone());
            if catches
                .clone()
                .iter()
                .any(|caught| self.symbols.is_subtype(of, caught))
            {
                return Ok(());
            }
        }
        if !self
            .context
            .throws
            .iter()
            .any(|declared| self.symbols.is_subtype(of, declared))
        {
            let name = self.symbols.name_of(of);
            return Err(node.fault(text!("`{name}` can be thrown here, so it needs a `catch` or a `throws`.", "Hier kann `{name}` geworfen werden, darum braucht es ein `catch` oder ein `throws`.")));
        }
        Ok(())
    }

    pub(super) fn throw(&mut self, value: Node<'a>) -> Checked<()> {
        let typed = self.expression(value)?;
        let local = self
            .context
            .slot_of(value.text())
            .map(|slot| &self.context.locals[slot as usize]);
        // What is thrown on counts as what the `try` could throw.
        if local.is_none_or(|local| local.origin != Origin::Caught) {
            self.note_thrown(value, &typed.of)?;
        }
        self.assign(value, typed, &ANY_EXCEPTION)?;
        self.code.emit(Op::Throw);
        Ok(())
    }

    /// Leaves all enclosures but the first `kept`, cleaning up after each.
    pub(super) fn unwind(&mut self, kept: usize) -> Checked<()> {
        let mut left = Vec::new();
        while self.context.enclosures.len() > kept {
            left.extend(self.context.enclosures.pop());
            if let Some(Enclosure::Try { cleanup, .. }) = left.last() {
                self.code.emit(Op::EndTry);
                cleanup
                    .as_ref()
                    .map(|cleanup| self.clean_up(cleanup))
                    .transpose()?;
            }
        }
        self.context.enclosures.extend(left.into_iter().rev());
        Ok(())
    }

    /// The same, with the value on the stack set aside meanwhile.
    pub(super) fn unwind_with_value(&mut self, kept: usize) -> Checked<()> {
        if !self.context.enclosures[kept..]
            .iter()
            .any(|enclosure| matches!(enclosure, Enclosure::Try { .. }))
        {
            return Ok(());
        }
        self.scoped(|compiler| {
            let slot = compiler.set_aside(Type::Null);
            compiler.unwind(kept)?;
            compiler.code.emit(Op::Load(slot));
            Ok(())
        })
    }

    fn clean_up(&mut self, cleanup: &Cleanup<'a>) -> Checked<bool> {
        match *cleanup {
            // The variables of the `try` block are out of sight in there, but keep their slots.
            Cleanup::Finally(block, visible) => {
                let names: Vec<&str> = self.context.locals[visible..]
                    .iter_mut()
                    .map(|local| std::mem::take(&mut local.name))
                    .collect();
                let goes_on = self.block(block)?;
                for (local, name) in self.context.locals[visible..].iter_mut().zip(names) {
                    local.name = name;
                }
                Ok(goes_on)
            }
            Cleanup::Close(node, slot) => {
                let of = self.context.locals[slot as usize].typed.of.clone();
                let closeable = self.symbols.runtime_class(&of);
                self.code.emit_all([Op::Load(slot), Op::IsA(closeable)]);
                let is_null = self.code.emit(Op::JumpIf(false, 0));
                self.code.emit(Op::Load(slot));
                self.call_named(node, &of, "close", &[])?;
                self.code.emit(Op::Pop);
                self.code.land(is_null);
                Ok(true)
            }
        }
    }

    fn guarded(
        &mut self,
        cleanup: Option<Cleanup<'a>>,
        catches: Vec<Type>,
        body: impl FnOnce(&mut Self) -> Checked<bool>,
    ) -> Checked<Guarded> {
        let objection = self.symbols.library_type("RuntimeException");
        let heeds_the_world = cleanup.is_some()
            || catches
                .iter()
                .any(|caught| self.symbols.is_subtype(&objection, caught));
        let handler = self.code.emit(Op::Try(0, heeds_the_world));
        self.context.enclosures.push(Enclosure::Try {
            cleanup,
            catches,
            thrown: Vec::new(),
        });
        let goes_on = body(self)?;
        let thrown = match self.context.enclosures.pop() {
            Some(Enclosure::Try { thrown, .. }) => thrown,
            _ => Vec::new(),
        };
        self.code.emit(Op::EndTry);
        let over = self.code.emit(Op::Jump(0));
        self.code.land(handler);
        Ok(Guarded {
            goes_on,
            over,
            thrown,
        })
    }

    fn with_cleanup(
        &mut self,
        cleanup: Cleanup<'a>,
        body: impl FnOnce(&mut Self) -> Checked<bool>,
    ) -> Checked<bool> {
        let Guarded { goes_on, over, .. } =
            self.guarded(Some(cleanup.clone()), Vec::new(), body)?;
        self.scoped(|compiler| {
            let slot = compiler.set_aside(Type::Null);
            match cleanup {
                Cleanup::Finally(..) => _ = compiler.clean_up(&cleanup)?,
                Cleanup::Close(node, _) => compiler.close_after_exception(&cleanup, node, slot)?,
            }
            compiler.code.emit_all([Op::Load(slot), Op::Throw]);
            Ok(())
        })?;
        self.code.land(over);
        Ok(self.clean_up(&cleanup)? && goes_on)
    }

    /// An exception from `close` is added to the one in this slot.
    fn close_after_exception(
        &mut self,
        cleanup: &Cleanup<'a>,
        node: Node<'a>,
        slot: u32,
    ) -> Checked<()> {
        let Guarded { over, .. } = self.guarded(None, vec![ANY_EXCEPTION], |compiler| {
            compiler.clean_up(cleanup)
        })?;
        self.code.emit_all([Op::Load(slot), Op::Swap(1)]);
        self.call_named(node, &ANY_EXCEPTION, "addSuppressed", &[ANY_EXCEPTION])?;
        self.code.emit(Op::Pop);
        self.code.land(over);
        Ok(())
    }

    pub(super) fn attempt(&mut self, node: Node<'a>) -> Checked<bool> {
        match node.of_kind("finally_clause") {
            Some(clause) => self.with_cleanup(
                Cleanup::Finally(clause.first()?, self.context.locals.len()),
                |compiler| compiler.catching(node),
            ),
            None => self.catching(node),
        }
    }

    fn with_resources(&mut self, resources: &[Node<'a>], body: Node<'a>) -> Checked<bool> {
        let Some((&first, rest)) = resources.split_first() else {
            return self.block(body);
        };
        self.scoped(|compiler| {
            compiler.begin_statement(first);
            let slot = match first.child("type") {
                Some(_) => compiler.variable(first, first)?,
                None => {
                    let of = compiler.expression(first.first()?)?.of;
                    compiler.set_aside(of)
                }
            };
            compiler.with_cleanup(Cleanup::Close(first, slot), |compiler| {
                compiler.with_resources(rest, body)
            })
        })
    }

    fn catches(&mut self, node: Node<'a>) -> Checked<Vec<Catch<'a>>> {
        let mut catches = Vec::new();
        for clause in node
            .children()
            .into_iter()
            .filter(|child| child.kind() == "catch_clause")
        {
            let mut types = Vec::new();
            for written in clause
                .first()?
                .of_kind("catch_type")
                .iter()
                .flat_map(Node::children)
            {
                let of = self.declarer().resolve(written, None)?;
                if !self.symbols.is_subtype(&of, &ANY_EXCEPTION) {
                    return Err(written.fault(text!(
                        "`{}` is no exception.",
                        "`{}` ist keine Ausnahme.",
                        written.text()
                    )));
                }
                self.spend(written, catches.len())?;
                if catches
                    .iter()
                    .flat_map(|earlier: &Catch| &earlier.types)
                    .any(|earlier| self.symbols.is_subtype(&of, earlier))
                {
                    return Err(written.fault(text!(
                        "An earlier `catch` takes this already.",
                        "Das fängt schon ein früheres `catch`."
                    )));
                }
                if types.iter().any(|other| {
                    self.symbols.is_subtype(&of, other) || self.symbols.is_subtype(other, &of)
                }) {
                    return Err(written.fault(text!(
                        "One of these exceptions takes in the other. Leave one out.",
                        "Eine dieser Ausnahmen schließt die andere ein. Lass eine weg."
                    )));
                }
                types.push(of);
            }
            catches.push(Catch { clause, types });
        }
        Ok(catches)
    }

    fn catching(&mut self, node: Node<'a>) -> Checked<bool> {
        let catches = self.catches(node)?;
        let resources = node
            .child("resources")
            .map_or(Vec::new(), |list| list.children());
        if let Some(excess) = resources.get(super::declaring::members::MAX_ARGUMENTS) {
            return Err(excess.unsupported());
        }
        if catches.is_empty() {
            return self.with_resources(&resources, node.part("body")?);
        }
        let types = catches
            .iter()
            .flat_map(|catch| catch.types.clone())
            .collect();
        let Guarded {
            mut goes_on,
            over,
            thrown,
        } = self.guarded(None, types, |compiler| {
            compiler.with_resources(&resources, node.part("body")?)
        })?;
        let mut ends = vec![over];
        for Catch { clause, types } in catches {
            let parameter = clause.first()?;
            let mut matches = Vec::new();
            for of in &types {
                let is_specific = self.symbols.is_checked(of)
                    && !self
                        .symbols
                        .is_subtype(&self.symbols.library_type("Exception"), of);
                if is_specific
                    && !thrown
                        .iter()
                        .any(|thrown| self.symbols.may_overlap(thrown, of))
                {
                    return Err(parameter.fault(text!(
                        "Nothing in the `try` throws `{}`.",
                        "Nichts im `try` wirft `{}`.",
                        self.symbols.name_of(of)
                    )));
                }
                let class = self.symbols.runtime_class(of);
                self.code.emit_all([Op::Copy(1), Op::IsA(class)]);
                matches.push(self.code.emit(Op::JumpIf(true, 0)));
            }
            let to_next = self.code.emit(Op::Jump(0));
            self.code.land_all(matches);
            let of = types.iter().fold(Type::Null, |common, of| {
                self.symbols.common_ancestor(&common, of)
            });
            goes_on |= self.scoped(|compiler| {
                compiler.put_into_next_slot();
                compiler.declare(
                    parameter.part("name")?,
                    of.into(),
                    Finality::Variable,
                    Origin::Caught,
                )?;
                compiler.block(clause.part("body")?)
            })?;
            ends.push(self.code.emit(Op::Jump(0)));
            self.code.land(to_next);
        }
        self.code.emit(Op::Throw);
        self.code.land_all(ends);
        Ok(goes_on)
    }
}
