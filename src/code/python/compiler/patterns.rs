//! The `match` statement.

use super::{Blocks, Checked, Compiler, Label};
use crate::code::python::bytecode::{Comparison, Constant, Op, Slot};
use ruff_python_ast::{
    Identifier, Pattern, PatternMatchClass, PatternMatchMapping, Singleton, StmtMatch,
};
use ruff_text_size::Ranged;

impl Compiler<'_> {
    pub(super) fn cases<'b>(
        &mut self,
        statement: &'b StmtMatch,
        blocks: &mut Blocks<'b>,
    ) -> Checked {
        let end = self.label();
        self.expression(&statement.subject)?;
        let subject = self.set_aside();
        for case in &statement.cases {
            let next = self.label();
            self.begin_statement(case.range);
            self.pattern(&case.pattern, subject, next)?;
            case.guard
                .iter()
                .try_for_each(|guard| self.condition(guard, false, next))?;
            self.body(&case.body, blocks)?;
            self.jump(end);
            self.place(next);
        }
        self.place(end);
        self.release(subject);
        Ok(())
    }

    fn pattern(&mut self, pattern: &Pattern, subject: Slot, mismatch: Label) -> Checked {
        self.check_size(pattern.range())?;
        match pattern {
            Pattern::MatchValue(wanted) => {
                self.load_slot(subject);
                self.expression(&wanted.value)?;
                self.emit(Op::Compare(Comparison::Equal));
                self.jump_if(false, mismatch);
            }
            Pattern::MatchSingleton(wanted) => {
                self.load_slot(subject);
                self.constant(match wanted.value {
                    Singleton::None => Constant::None,
                    flag => Constant::Flag(flag == Singleton::True),
                });
                self.emit(Op::Is);
                self.jump_if(false, mismatch);
            }
            Pattern::MatchAs(capture) => {
                capture
                    .pattern
                    .iter()
                    .try_for_each(|inner| self.pattern(inner, subject, mismatch))?;
                self.capture(capture.name.as_ref(), subject)?;
            }
            Pattern::MatchStar(star) => self.capture(star.name.as_ref(), subject)?,
            Pattern::MatchOr(alternatives) => {
                let end = self.label();
                for alternative in &alternatives.patterns {
                    let next = self.label();
                    self.pattern(alternative, subject, next)?;
                    self.jump(end);
                    self.place(next);
                }
                self.jump(mismatch);
                self.place(end);
            }
            Pattern::MatchSequence(sequence) => {
                self.built_in("_match_sequence");
                self.load_slot(subject);
                self.number(sequence.patterns.len());
                match sequence.patterns.iter().position(Pattern::is_match_star) {
                    Some(star) => self.number(star),
                    None => self.constant(Constant::None),
                }
                self.emit(Op::Call(3));
                self.parts(sequence.patterns.iter(), None, mismatch)?;
            }
            Pattern::MatchMapping(mapping) => self.mapping_pattern(mapping, subject, mismatch)?,
            Pattern::MatchClass(class) => self.class_pattern(class, subject, mismatch)?,
        }
        Ok(())
    }

    fn capture(&mut self, name: Option<&Identifier>, subject: Slot) -> Checked {
        name.iter().try_for_each(|name| {
            self.load_slot(subject);
            self.store(name, name.range)
        })
    }

    fn mapping_pattern(
        &mut self,
        mapping: &PatternMatchMapping,
        subject: Slot,
        mismatch: Label,
    ) -> Checked {
        self.built_in("_match_mapping");
        self.load_slot(subject);
        self.list(mapping.keys.iter())?;
        self.emit(Op::Call(2));
        self.parts(mapping.patterns.iter(), mapping.rest.as_ref(), mismatch)
    }

    fn class_pattern(
        &mut self,
        class: &PatternMatchClass,
        subject: Slot,
        mismatch: Label,
    ) -> Checked {
        let (positional, named) = (&class.arguments.patterns, &class.arguments.keywords);
        self.built_in("_match_class");
        self.load_slot(subject);
        self.expression(&class.cls)?;
        self.number(positional.len());
        named.iter().for_each(|keyword| self.string(&keyword.attr));
        self.emit_all([Op::BuildList(named.len() as u32), Op::Call(4)]);
        self.parts(
            positional
                .iter()
                .chain(named.iter().map(|keyword| &keyword.pattern)),
            None,
            mismatch,
        )
    }

    /// Takes `None`, or a list with a value for each pattern and then one for `rest`.
    fn parts<'b>(
        &mut self,
        patterns: impl Iterator<Item = &'b Pattern>,
        rest: Option<&Identifier>,
        mismatch: Label,
    ) -> Checked {
        let values = self.set_aside();
        self.load_slot(values);
        self.constant(Constant::None);
        self.emit(Op::Is);
        self.jump_if(true, mismatch);
        let take = |this: &mut Self, number| {
            this.load_slot(values);
            this.number(number);
            this.emit(Op::GetItem);
        };
        let mut number = 0;
        for pattern in patterns {
            take(self, number);
            let part = self.set_aside();
            self.pattern(pattern, part, mismatch)?;
            self.release(part);
            number += 1;
        }
        if let Some(rest) = rest {
            take(self, number);
            self.store(rest, rest.range)?;
        }
        self.release(values);
        Ok(())
    }
}
