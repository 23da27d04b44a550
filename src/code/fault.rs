//! What is wrong with a program, found before it runs.

use crate::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    /// 0 if it has none.
    pub line: u32,
    /// In bytes.
    pub span: std::ops::Range<usize>,
    pub words: Text,
}

impl Fault {
    pub fn without_line(words: Text) -> Self {
        Self {
            line: 0,
            span: 0..0,
            words,
        }
    }
}

impl From<Fault> for Text {
    fn from(fault: Fault) -> Self {
        match fault.line {
            0 => fault.words,
            line => fault.words.on_line(line as usize),
        }
    }
}
