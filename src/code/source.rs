//! A program, and the language that it is in.

/// Scenes and hand-ins store only a program's text. [`Source::of`] is the one place that tells its
/// language from that, and everything else matches on this type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source<'a> {
    Java(&'a str),
    /// The XML of a state machine.
    Machine(&'a str),
}

impl<'a> Source<'a> {
    /// By how it begins, so that it also holds for a damaged one.
    pub fn of(text: &'a str) -> Self {
        match text.trim_start().starts_with('<') && text.contains("<XmlStateMachine") {
            true => Self::Machine(text),
            false => Self::Java(text),
        }
    }

    pub fn text(self) -> &'a str {
        match self {
            Self::Java(text) | Self::Machine(text) => text,
        }
    }

    /// It is shown and edited as a picture, not as text.
    pub fn is_diagram(self) -> bool {
        matches!(self, Self::Machine(_))
    }
}
