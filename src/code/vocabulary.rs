//! What can be written in one language for one world. Colours and the editor go by it.

use super::api::Api;
use super::language::Member;
use super::notation::Notation;
use super::source::Form;

#[derive(Clone, Copy)]
pub(crate) struct Vocabulary {
    pub form: Form,
    pub api: &'static Api,
}

impl Vocabulary {
    pub fn notation(self) -> &'static Notation {
        self.form.notation()
    }

    /// What can follow this name and a dot.
    pub fn members(self, owner: &str) -> Vec<Member> {
        match self.form {
            Form::Code(language) => (language.members)(owner, self.api),
            Form::Diagram => Vec::new(),
        }
    }
}
