//! Reading TOML, with errors in both languages.

use super::{check_version, piece_list};
use crate::text::{Phrase, Text};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Deserialize)]
pub(super) struct Versioned {
    pub version: Option<i64>,
}

/// A feature's table in a scene. An error names its line.
pub(crate) fn read_table<'a, T: Deserialize<'a>>(
    table: toml::de::ValueDeserializer<'a>,
    line_at: &dyn Fn(usize) -> usize,
) -> Result<T, Text> {
    T::deserialize(table).map_err(|error| {
        explain(&error).on_line(line_at(error.span().map_or(0, |span| span.start)))
    })
}

/// Turns serde's "unknown field `x`, expected one of `a`, `b`" into a hint at the nearest name.
pub(super) fn explain(error: &toml::de::Error) -> Text {
    let message = error.message().trim();
    let names: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match &names[..] {
        [unknown, known @ ..] if message.starts_with("unknown ") => Text::unknown(
            Phrase("the name", "der Name"),
            unknown,
            known.iter().copied(),
        ),
        _ => Text {
            en: message.into(),
            de: in_german(message, &names),
        },
    }
}

/// The gist of a message of the TOML reader, which has only English. `names` are those it quotes.
fn in_german(message: &str, names: &[&str]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    match message.split_whitespace().collect::<Vec<_>>()[..] {
        ["missing", "field", ..] => format!("{} fehlt", quoted.join(", ")),
        ["duplicate", ..] => "dieser Name kommt doppelt vor".into(),
        ["invalid", "type:" | "value:" | "length", ..] | ["the", ..] => {
            "dieser Wert passt hier nicht".into()
        }
        _ if quoted.is_empty() => "hier stimmt die Schreibweise nicht".into(),
        _ => format!(
            "hier stimmt die Schreibweise nicht; erwartet wird {}",
            quoted.join(" oder ")
        ),
    }
}

pub(super) fn line_at(text: &str, position: usize) -> usize {
    text.bytes()
        .take(position)
        .filter(|byte| *byte == b'\n')
        .count()
        + 1
}

/// For a file with a `version` up to `known`.
pub(crate) fn read_toml<T: DeserializeOwned>(text: &str, known: i64) -> Result<T, Text> {
    // The parser needs many times a file's size, and this refuses one that is swollen.
    piece_list::split(text)?;
    let version = toml::from_str::<Versioned>(text)
        .ok()
        .and_then(|file| file.version);
    check_version(version.unwrap_or(1), known)?;
    toml::from_str(text).map_err(|error| {
        explain(&error).on_line(line_at(text, error.span().map_or(0, |span| span.start)))
    })
}
