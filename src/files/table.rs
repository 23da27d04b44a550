//! Tables as CSV, in which users' text stays text.

use crate::text::{Language, Text};
use std::fmt::Display;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum TableStyle {
    /// Commas and decimal points, for programs.
    Plain,
    /// As the spreadsheet of this language opens it on a double click.
    Spreadsheet(Language),
}

pub(crate) enum Field {
    Text(String),
    Number(String),
}

impl Field {
    pub fn text(words: impl Display) -> Self {
        Self::Text(words.to_string())
    }

    pub fn number(number: impl Display) -> Self {
        Self::Number(number.to_string())
    }
}

impl TableStyle {
    /// Without this mark, Excel does not take a file for UTF-8.
    pub fn opening(self) -> &'static [u8] {
        match self {
            Self::Plain => b"",
            Self::Spreadsheet(_) => "\u{feff}".as_bytes(),
        }
    }

    pub fn line(self, fields: impl IntoIterator<Item = Field>) -> Vec<u8> {
        let language = match self {
            Self::Plain => Language::English,
            Self::Spreadsheet(language) => language,
        };
        let mut csv = csv::WriterBuilder::new()
            .delimiter(language.pick(b',', b';'))
            .from_writer(Vec::new());
        let cells = fields.into_iter().map(|field| match field {
            Field::Text(words) => inert(&words),
            Field::Number(digits) => Text::number(digits).get(language).to_owned(),
        });
        // Writing to memory does not fail.
        csv.write_record(cells).ok();
        csv.into_inner().unwrap_or_default()
    }

    pub fn table(self, rows: impl IntoIterator<Item = Vec<Field>>) -> Vec<u8> {
        let lines = rows.into_iter().flat_map(|row| self.line(row));
        self.opening().iter().copied().chain(lines).collect()
    }
}

/// A spreadsheet runs a cell that begins like a formula. One that is set to another separator finds
/// the beginnings of cells inside a text too.
fn inert(words: &str) -> String {
    let mut inert = String::with_capacity(words.len());
    let mut may_begin_cell = true;
    for letter in words
        .chars()
        .map(|letter| if letter.is_control() { ' ' } else { letter })
    {
        if may_begin_cell && "=+-@".contains(letter) {
            inert.push('\'');
        }
        inert.push(letter);
        may_begin_cell = ",;".contains(letter) || (may_begin_cell && " \"".contains(letter));
    }
    inert
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn german_spreadsheets_get_semicolons_and_decimal_commas() {
        let row = || vec![Field::text("Jörg; 1.5"), Field::number(-1.5)];
        assert_eq!(
            TableStyle::Plain.table([row()]),
            "Jörg; 1.5,-1.5\n".as_bytes()
        );
        assert_eq!(
            TableStyle::Spreadsheet(Language::German).table([row()]),
            "\u{feff}\"Jörg; 1.5\";-1,5\n".as_bytes()
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn no_separator_finds_a_formula(words in "[a=+@,;\t\n\r\" -]{0,12}", is_german: bool) {
            let style = TableStyle::Spreadsheet(if is_german { Language::German } else { Language::English });
            let line = String::from_utf8(style.line([Field::text("x"), Field::text(words)])).unwrap();
            for cell in line.split([',', ';', '\t', '\n', '\r']) {
                prop_assert!(!cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']), "{line}");
            }
        }
    }
}
