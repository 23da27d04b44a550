//! Writing to the terminal, where users' text has to stay text.

use crate::files::Failure;
use crate::files::table::TableStyle;
use crate::text::{Language, Text};
use std::io;
use std::io::Write;

/// Writes to standard output. False once the reader has gone.
pub(crate) fn try_print(text: impl std::fmt::Display) -> Result<bool, Failure> {
    let mut output = io::stdout().lock();
    is_read(write!(output, "{text}").and_then(|()| output.flush())).map_err(|error| {
        Failure::Surroundings(Text::same(format!(
            "standard output cannot be written: {error}"
        )))
    })
}

/// A closed pipe is no fault: its reader has seen enough.
pub(crate) fn is_read(written: io::Result<()>) -> io::Result<bool> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        other => other.map(|()| true),
    }
}

pub(crate) fn print(text: impl std::fmt::Display) -> Result<(), Failure> {
    try_print(text).map(drop)
}

/// A line on standard error.
pub(crate) fn remark(line: impl std::fmt::Display) {
    writeln!(io::stderr(), "{}", printable(&line.to_string())).ok();
}

/// Without the characters that would steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() && !"\t\n".contains(letter),
        " ",
    )
}

/// The options of a command that writes a table.
#[derive(clap::Args)]
pub(crate) struct TableOptions {
    /// Write the CSV as a spreadsheet of that language opens it
    #[arg(long)]
    excel: bool,
    /// The language of the words, and of the spreadsheet
    #[arg(long, value_enum, default_value_t)]
    pub language: Language,
}

impl TableOptions {
    pub fn style(&self) -> TableStyle {
        match self.excel {
            true => TableStyle::Spreadsheet(self.language),
            false => TableStyle::Plain,
        }
    }
}
