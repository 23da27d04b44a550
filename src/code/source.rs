//! A program's text together with its language, and how files hold the two.

use super::api::Api;
use super::compiling;
use super::fault::Fault;
use super::language::ProgrammingLanguage;
use super::machine::Program;
use super::notation::Notation;
use super::{LANGUAGES, MAX_BYTES, python};
use crate::files;
use crate::text::text;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    Code(&'static ProgrammingLanguage),
    /// A state machine. Its text is XML, and its world shows and runs it.
    Diagram,
}

impl Default for Form {
    fn default() -> Self {
        Self::Code(LANGUAGES[0])
    }
}

impl Form {
    fn all() -> impl Iterator<Item = Self> {
        LANGUAGES
            .iter()
            .copied()
            .map(Self::Code)
            .chain([Self::Diagram])
    }

    /// That of files with this extension, if it is a language's.
    pub fn of_extension(extension: &str) -> Option<Self> {
        let mut languages = LANGUAGES.iter().copied();
        languages
            .find(|language| language.extension == extension)
            .map(Self::Code)
    }

    pub fn notation(self) -> &'static Notation {
        match self {
            Self::Code(language) => &language.notation,
            Self::Diagram => &Notation::PLAIN,
        }
    }

    /// The line that names it before a stored program.
    fn heading(self) -> String {
        match self {
            Self::Code(language) => format!("#!{}\n", language.name),
            Self::Diagram => "#!diagram\n".into(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) struct Source {
    form: Form,
    text: Arc<str>,
}

/// Scenes store an empty text for no program at all, and so this for an empty program.
const STORED_EMPTY: &str = " ";

impl Source {
    pub fn new(form: Form, text: &str) -> Self {
        Self {
            form,
            text: text.into(),
        }
    }

    pub fn code(language: &'static ProgrammingLanguage, text: &str) -> Self {
        Self::new(Form::Code(language), text)
    }

    pub fn diagram(xml: &str) -> Self {
        Self::new(Form::Diagram, xml)
    }

    /// The text of a file with this extension.
    pub fn of_file(extension: &str, text: &str) -> Self {
        match Form::of_extension(extension) {
            Some(form) => Self::new(form, text),
            None => Self::of_stored(text).unwrap_or_default(),
        }
    }

    /// As scenes, runs and hand-ins hold it. Java and a state machine's XML need no heading there.
    pub fn of_stored(stored: &str) -> Option<Self> {
        let under_heading =
            |form: Form| Some(Self::new(form, stored.strip_prefix(&form.heading())?));
        let is_xml = || stored.trim_start().starts_with('<') && stored.contains("<XmlStateMachine");
        match stored {
            "" => None,
            STORED_EMPTY => Some(Self::default()),
            _ if let Some(source) = Form::all().find_map(under_heading) => Some(source),
            _ if is_xml() => Some(Self::diagram(stored)),
            _ => Some(Self::new(Form::default(), stored)),
        }
    }

    /// With a heading wherever it would else be read as another program.
    pub fn stored(&self) -> String {
        let plain = if self.text.is_empty() {
            STORED_EMPTY
        } else {
            &self.text
        };
        match Self::of_stored(plain).as_ref() == Some(self) {
            true => plain.into(),
            false => self.form.heading() + &self.text,
        }
    }

    pub fn form(&self) -> Form {
        self.form
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Another program in the same language.
    pub fn with_text(&self, text: &str) -> Self {
        Self::new(self.form, text)
    }

    pub fn language(&self) -> Option<&'static ProgrammingLanguage> {
        match self.form {
            Form::Code(language) => Some(language),
            Form::Diagram => None,
        }
    }

    /// It is shown and edited as a picture, not as text.
    pub fn is_diagram(&self) -> bool {
        self.form == Form::Diagram
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn compile(&self, api: &'static Api) -> Result<Arc<dyn Program>, Fault> {
        let language = self.language().ok_or_else(|| {
            Fault::without_line(text!(
                "This is a state machine, which this world does not run.",
                "Das ist ein Automat, und diese Welt führt keine Automaten aus."
            ))
        })?;
        compiling::compile(language, &self.text, api)
    }

    /// A Python program together with the files that it imports, or `None` if it needs none.
    pub fn with_imports(&self, beside: &dyn Fn(&str) -> Option<String>) -> Option<Self> {
        let whole = (self.language() == Some(&python::LANGUAGE))
            .then(|| python::with_own_files(&self.text, beside))??;
        Some(self.with_text(&whole))
    }

    /// The same, for a program that lies at `path`.
    pub fn with_imports_beside(&self, path: &Path) -> Option<Self> {
        self.with_imports(&|name| {
            let other = Some(path.with_file_name(name))
                .filter(|other| other != path && !other.is_symlink())?;
            files::read_text(&other, MAX_BYTES as u64).ok()
        })
    }

    /// Whether it is code with a place to start, unlike a helper class.
    pub fn has_entry(&self, api: &'static Api) -> bool {
        self.language()
            .is_some_and(|language| (language.has_entry)(&self.text, api))
    }

    /// Its words and signs, without what can be changed to no effect.
    pub fn essence(&self) -> Vec<String> {
        match self.language() {
            Some(language) => (language.essence)(&self.text),
            None => self.text.split_whitespace().map(String::from).collect(),
        }
    }
}

impl From<String> for Source {
    fn from(stored: String) -> Self {
        Self::of_stored(&stored).unwrap_or_default()
    }
}

impl From<Source> for String {
    fn from(source: Source) -> Self {
        source.stored()
    }
}

/// Tests write their programs as they are stored.
#[cfg(test)]
impl From<&str> for Source {
    fn from(stored: &str) -> Self {
        stored.to_owned().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const XML: &str = "<XmlStateMachines/>";

    #[test]
    fn every_text_is_read_back_in_its_own_form() {
        let texts = ["", " ", "  ", "move();", XML, "#!Java\n", "#!diagram\nx"];
        for form in Form::all() {
            for text in texts {
                let source = Source::new(form, text);
                assert_eq!(Source::of_stored(&source.stored()), Some(source));
            }
        }
    }

    #[test]
    fn java_and_state_machines_are_stored_as_their_bare_text() {
        let java = Source::of_file("java", "move();");
        let stored = [&java, &java.with_text(""), &Source::diagram(XML)].map(Source::stored);
        assert_eq!(stored, ["move();", " ", XML]);
    }
}
