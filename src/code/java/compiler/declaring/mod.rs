//! The pass that turns declarations into symbols. It emits no code.
//!
//! The library's members and the classes inside methods are declared only when a body needs them.

pub mod classes;
mod inheritance;
pub mod members;
mod program;
pub mod type_names;

use super::model::{self, TypeScope};
use super::symbols::Symbols;
use super::types::{self, Type};
use super::work::Work;
use super::{Checked, hint};
use crate::code::java::Dialect;
use crate::code::java::bytecode::ClassId;
use crate::code::java::syntax::Node;
use std::ops::Range;

/// The user's file.
#[derive(Default)]
pub struct Unit<'a> {
    /// Without those inside methods.
    pub classes: Range<ClassId>,
    top_level: Vec<ClassId>,
    pub imports: Vec<Node<'a>>,
    pub program_class: ClassId,
    /// The program has no class round it. It then needs no imports, and its classes count as inner ones.
    pub is_bare: bool,
    /// Its types with `< >`, whose bounds are checked last.
    written_generics: Vec<(Node<'a>, Type)>,
}

/// What this pass hands to the next.
pub struct Declarations<'a> {
    pub dialect: &'static Dialect,
    pub symbols: Symbols<'a>,
    pub unit: Unit<'a>,
    pub work: Work,
}

impl<'a> Declarations<'a> {
    pub fn of(root: Node<'a>, dialect: &'static Dialect) -> Checked<Self> {
        let mut declarations = Self {
            dialect,
            symbols: Symbols::default(),
            unit: Unit::default(),
            work: Work::default(),
        };
        let mut declarer = Declarer {
            dialect,
            symbols: &mut declarations.symbols,
            unit: &mut declarations.unit,
            work: &mut declarations.work,
            class: ClassId::default(),
            scope: TypeScope::default(),
        };
        declarer.declare_library()?;
        declarer.declare_program(root)?;
        Ok(declarations)
    }
}

/// Declares things, and reads the names of types as they are meant in one place.
pub struct Declarer<'d, 'a> {
    pub dialect: &'static Dialect,
    pub symbols: &'d mut Symbols<'a>,
    pub unit: &'d mut Unit<'a>,
    pub work: &'d mut Work,
    /// The place.
    pub class: ClassId,
    pub scope: TypeScope,
}

impl<'a> Declarer<'_, 'a> {
    fn inside(&mut self, class: ClassId) -> Declarer<'_, 'a> {
        Declarer {
            dialect: self.dialect,
            symbols: self.symbols,
            unit: self.unit,
            work: self.work,
            class,
            scope: TypeScope::default(),
        }
    }

    fn spend(&mut self, node: Node, more: usize) -> Checked<()> {
        self.work.spend(node, self.symbols, more)
    }
}
