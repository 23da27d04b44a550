//! Reading and saving files, and saying what went wrong with one.

mod inputs;
mod late;
mod reading;
mod saving;
pub mod stored;
pub mod table;
mod watching;

pub(crate) use inputs::{check_apart, note_input, protect_inputs};
pub(crate) use late::LateFiles;
pub(crate) use reading::{MAX_TEXT_BYTES, decode, read_at_most, read_bytes, read_text, too_large};
#[cfg(test)]
pub(crate) use saving::FullDisk;
pub(crate) use saving::{
    PendingFile, check_report, check_writable, exit_interrupted, make_folder, name_for_unfinished,
    save, save_with,
};
pub(crate) use watching::WatchedFile;

use crate::text::{Text, text};
use std::io;
use std::path::Path;

/// Whose fault a failure is. This decides the exit status.
#[derive(Clone, Debug)]
pub(crate) enum Failure {
    BadInput(Text),
    /// The disk, the display or the graphics driver.
    Surroundings(Text),
}

impl Failure {
    pub fn words(self) -> Text {
        let (Self::BadInput(words) | Self::Surroundings(words)) = self;
        words
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        if error
            .get_ref()
            .is_some_and(|cause| cause.is::<ReplacesInput>())
        {
            return about(path, replaces_input()).into();
        }
        let advice = match error.kind() {
            io::ErrorKind::NotFound => {
                text!("Create its folder first.", "Lege zuerst den Ordner an.")
            }
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                text!(
                    "Free some space on the disk.",
                    "Schaffe Platz auf dem Datenträger."
                )
            }
            _ => text!("Choose another place.", "Wähle einen anderen Ort."),
        };
        Self::Surroundings(
            about(
                path,
                text!("cannot be written", "lässt sich nicht schreiben").join(": ", cause(error)),
            )
            .join(". ", advice),
        )
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", replaces_input())]
struct ReplacesInput;

fn replaces_input() -> Text {
    text!(
        "this file is an input, and the output would replace it. Give the output a name of its own.",
        "diese Datei ist eine Eingabe, und die Ausgabe würde sie ersetzen. Gib der Ausgabe einen eigenen Namen."
    )
}

impl From<Text> for Failure {
    fn from(words: Text) -> Self {
        Self::BadInput(words)
    }
}

/// Puts the file's name before a problem.
pub(crate) fn about(path: &Path, problem: Text) -> Text {
    Text::same(path.display()).join(": ", problem.abridged())
}

/// The system's words, which are English.
pub(crate) fn cause(error: &io::Error) -> Text {
    use io::ErrorKind::*;
    let german = match error.kind() {
        NotFound => "nicht gefunden",
        PermissionDenied | ReadOnlyFilesystem => "kein Zugriff",
        AlreadyExists => "das gibt es schon",
        IsADirectory => "das ist ein Ordner",
        NotADirectory => "der Pfad führt durch keinen Ordner",
        InvalidFilename => "der Name ist nicht erlaubt",
        StorageFull | QuotaExceeded | FileTooLarge => "kein Platz mehr",
        AddrInUse => "die Adresse ist belegt",
        ConnectionRefused => "die Verbindung wurde abgelehnt",
        ConnectionReset | ConnectionAborted | BrokenPipe => "die Verbindung ist abgebrochen",
        TimedOut => "keine Antwort",
        _ => return text!("{error}", "Systemfehler `{error}`"),
    };
    Text {
        en: error.to_string(),
        de: german.into(),
    }
}

/// In small letters, without the dot.
pub(crate) fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

pub(crate) fn file_name(path: &Path) -> Text {
    Text::same(path.file_name().unwrap_or_default().to_string_lossy())
}

/// The name without its extension.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
