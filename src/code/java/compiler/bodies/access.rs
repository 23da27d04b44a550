//! The rules for private and protected members.

use super::model::Access;
use super::symbols::overloads::Candidate;
use super::types::Type;
use super::{BodyCompiler, Checked};
use crate::code::java::bytecode::{ClassId, OBJECT};
use crate::code::java::syntax::Node;
use crate::text::text;

impl BodyCompiler<'_> {
    /// `clone` is protected, so only an object's own class may call it, unless that makes it public.
    pub(super) fn check_protected(
        &self,
        written: Node,
        of: &Type,
        candidates: &[Candidate],
    ) -> Checked<()> {
        let is_protected = |candidate: &Candidate| {
            let method = &self.symbols.methods[candidate.method];
            method.owner == OBJECT && method.access == Access::Protected
        };
        let mut hosts = self.symbols.enclosing(self.context.class);
        let is_own = self.symbols.is_library(self.context.class)
            || hosts.any(|host| self.symbols.is_subtype(of, &Type::raw(host)));
        if !is_own && !candidates.is_empty() && candidates.iter().all(is_protected) {
            return Err(written.fault(text!(
                "This is protected in `Object`.",
                "Das ist in `Object` protected."
            )));
        }
        Ok(())
    }

    pub(super) fn check_access(&self, node: Node, owner: ClassId, access: Access) -> Checked<()> {
        let [own, theirs] =
            [self.context.class, owner].map(|class| self.symbols.enclosing(class).last());
        if access == Access::Private
            && own != theirs
            && (!self.unit.is_bare || self.symbols.is_library(owner))
            && !self.symbols.is_library(self.context.class)
        {
            let owner = self.symbols.class(owner).name;
            return Err(node.fault(text!(
                "This is private in `{owner}`.",
                "Das ist in `{owner}` private."
            )));
        }
        Ok(())
    }
}
