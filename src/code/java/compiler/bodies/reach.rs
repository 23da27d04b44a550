//! Brings classes within the program's reach, also those that stand in a method.

use super::model::{ClassKind, Finality};
use super::types::ANY_OBJECT;
use super::{BodyCompiler, Checked};
use crate::code::java::bytecode::{ClassId, STRING};
use crate::code::java::syntax::Node;

impl<'a> BodyCompiler<'a> {
    pub(super) fn note_instantiated(&mut self, class: ClassId) -> Checked<()> {
        self.symbols
            .class_mut(class)
            .dispatch
            .get_or_insert_default();
        self.declarer().declare_members(class)
    }

    /// The user's code is checked whether it is called or not.
    pub(super) fn require_whole(&mut self, class: ClassId) -> Checked<()> {
        self.declarer().declare_members(class)?;
        self.declarer().check_inheritance(class)?;
        self.static_initialiser(class);
        self.instance_initialiser(class);
        for method in self.symbols.class(class).methods.clone() {
            if !self.symbols.methods[method].is_abstract() {
                self.linker.function_of(&mut self.symbols, method);
            }
        }
        Ok(())
    }

    /// The function of `String.valueOf(Object)`.
    pub(super) fn value_of(&mut self) -> Checked<u32> {
        self.declarer().declare_members(STRING)?;
        let method = self
            .symbols
            .own_methods(STRING, "valueOf")
            .find(|method| self.symbols.methods[*method].parameters == [ANY_OBJECT]);
        Ok(self
            .linker
            .function_of(&mut self.symbols, method.expect("the library has it")))
    }

    /// A class that stands in a method, with copies of the variables that it mentions.
    pub(super) fn complete_local_class(&mut self, class: ClassId, body: Node<'a>) -> Checked<()> {
        let has_this = self.context.slot_of(super::context::THIS).is_some();
        let scope = self.context.scope.clone();
        let local = self.symbols.class_mut(class);
        local.scope = scope;
        local.is_inner &= has_this;
        let captures = matches!(local.kind, ClassKind::Class | ClassKind::Anonymous);
        self.declarer().name_nested(class)?;
        self.declarer().relate_classes(class)?;
        let end = self.symbols.classes.len() as ClassId;
        self.declarer().declare_members(class)?;
        if captures {
            for (_, local) in self.captured_by(body)? {
                self.declarer()
                    .add_capture(class, local.name, local.typed, Finality::Captured);
            }
        }
        (class..end).try_for_each(|class| self.require_whole(class))
    }

    pub(super) fn local_class(&mut self, node: Node<'a>) -> Checked<()> {
        let outer = self.context.class;
        let class = self.declarer().name_class(node, Some(outer))?;
        self.context.scope.classes.push(class);
        self.complete_local_class(class, node.part("body")?)
    }
}
