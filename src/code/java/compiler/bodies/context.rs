//! The function that is being compiled: its variables, and the statements that are open.

use super::model::{Finality, TypeScope};
use super::types::{Type, Typed};
use super::{BodyCompiler, Checked};
use crate::code::java::bytecode;
use crate::code::java::bytecode::{ClassId, Op, Variable};
use crate::code::java::syntax::Node;
use crate::text::text;

pub const THIS: &str = "this";

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Declared,
    /// Declared without a value.
    Blank,
    Pattern,
    Caught,
}

#[derive(Clone)]
pub struct Local<'a> {
    /// Empty for one that serves the compiler, or is out of sight.
    pub name: &'a str,
    pub typed: Typed,
    pub finality: Finality,
    pub origin: Origin,
    pub is_changed: bool,
    pub is_captured: bool,
    /// The address from which it exists.
    pub born: u32,
}

/// What has to be done on any way out of a `try`.
#[derive(Clone)]
pub enum Cleanup<'a> {
    /// The block, and how many variables it can see.
    Finally(Node<'a>, usize),
    Close(Node<'a>, u32),
}

#[derive(Default)]
pub struct Target<'a> {
    pub label: Option<&'a str>,
    pub is_loop: bool,
    pub takes_break: bool,
    pub breaks: Vec<usize>,
    pub continues: Vec<usize>,
}

/// A statement that a jump may leave or go to.
pub enum Enclosure<'a> {
    Target(Target<'a>),
    Try {
        cleanup: Option<Cleanup<'a>>,
        catches: Vec<Type>,
        thrown: Vec<Type>,
    },
    /// A `switch` that gives a value, with the jump of each `yield`.
    Choice {
        wanted: Option<Type>,
        results: Vec<(usize, Typed)>,
    },
}

#[derive(Default)]
pub struct Context<'a> {
    pub class: ClassId,
    pub scope: TypeScope,
    pub result: Option<Type>,
    /// The type of the first value that is returned.
    pub returned: Option<Type>,
    pub throws: Vec<Type>,
    /// In a constructor or an initialiser, where final fields get their values.
    pub is_initialising: bool,
    pub locals: Vec<Local<'a>>,
    pub most_locals: usize,
    /// Those whose scope has ended.
    pub finished: Vec<bytecode::Local>,
    pub enclosures: Vec<Enclosure<'a>>,
    /// That of its first ops.
    pub first_line: u32,
}

impl Context<'_> {
    pub fn slot_of(&self, name: &str) -> Option<u32> {
        self.locals
            .iter()
            .rposition(|local| local.name == name)
            .map(|slot| slot as u32)
    }
}

impl<'a> BodyCompiler<'a> {
    pub(super) fn context_of(&self, class: ClassId) -> Context<'a> {
        Context {
            class,
            ..Context::default()
        }
    }

    pub(super) fn within<T>(
        &mut self,
        context: Context<'a>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer_line = std::mem::replace(&mut self.code.line, context.first_line);
        let outer = std::mem::replace(&mut self.context, context);
        let result = work(self);
        self.context = outer;
        self.code.line = outer_line;
        result
    }

    pub(super) fn declare(
        &mut self,
        name: Node<'a>,
        typed: Typed,
        finality: Finality,
        origin: Origin,
    ) -> Checked<u32> {
        self.spend(name, 0)?;
        let is_rival = |local: &Local| {
            local.name == name.text()
                && local.origin != Origin::Pattern
                && local.finality != Finality::Captured
        };
        if self.context.locals.iter().any(is_rival) {
            return Err(name.fault(text!(
                "There is a variable `{}` here already.",
                "Hier gibt es schon eine Variable `{}`.",
                name.text()
            )));
        }
        let slot = self.bind(name.text(), typed, finality);
        self.context.locals[slot as usize].origin = origin;
        Ok(slot)
    }

    pub(super) fn bind(&mut self, name: &'a str, typed: Typed, finality: Finality) -> u32 {
        let born = self.code.here();
        let Context {
            locals,
            most_locals,
            ..
        } = &mut self.context;
        locals.push(Local {
            name,
            typed,
            finality,
            origin: Origin::Declared,
            is_changed: false,
            is_captured: false,
            born,
        });
        *most_locals = locals.len().max(*most_locals);
        locals.len() as u32 - 1
    }

    /// Moves the top of the stack into the slot of the next variable.
    pub(super) fn put_into_next_slot(&mut self) {
        self.code
            .emit_all([Op::Store(self.context.locals.len() as u32), Op::Pop]);
    }

    /// Moves the top of the stack into a new variable without a name.
    pub(super) fn set_aside(&mut self, of: Type) -> u32 {
        self.put_into_next_slot();
        self.bind("", of.into(), Finality::Variable)
    }

    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let outer = self.context.locals.len();
        let classes = self.context.scope.classes.len();
        let result = work(self)?;
        let here = self.code.here();
        let inner = self
            .context
            .locals
            .split_off(outer)
            .into_iter()
            .zip(outer as u32..);
        let finished = inner
            .filter(|(local, _)| !local.name.is_empty())
            .map(|(local, slot)| bytecode::Local {
                variable: Variable {
                    name: local.name.into(),
                    of: local.typed.of.primitive(),
                },
                slot,
                life: local.born..here,
            });
        self.context.finished.extend(finished);
        self.context.scope.classes.truncate(classes);
        Ok(result)
    }

    /// The variables that a lambda or a local class mentions.
    pub(super) fn captured_by(&mut self, node: Node<'a>) -> Checked<Vec<(u32, Local<'a>)>> {
        self.spend(node, node.text().len())?;
        let names = node.names_mentioned();
        let mut captured = Vec::new();
        for slot in 0..self.context.locals.len() {
            let name = self.context.locals[slot].name;
            if !names.contains(name) || self.context.slot_of(name) != Some(slot as u32) {
                continue;
            }
            let local = &mut self.context.locals[slot];
            local.is_captured = true;
            captured.push((
                slot as u32,
                Local {
                    finality: Finality::Captured,
                    ..local.clone()
                },
            ));
            self.check_capture(node, slot)?;
        }
        Ok(captured)
    }

    pub(super) fn check_capture(&self, node: Node, slot: usize) -> Checked<()> {
        if let Local {
            is_captured: true,
            is_changed: true,
            name,
            ..
        } = self.context.locals[slot]
        {
            return Err(node.fault(text!("`{name}` is used in a lambda or an inner class, so it must never change.", "`{name}` wird in einem Lambda oder einer inneren Klasse benutzt und darf sich darum nie ändern.")));
        }
        Ok(())
    }
}
