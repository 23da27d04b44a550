//! Reading text as people really save it, and never more than a limit.

use crate::text::{Text, text};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::fs::File;
use std::io;
use std::io::Read;
use std::path::Path;

pub(crate) const MAX_TEXT_BYTES: u64 = 64 << 20;

pub(crate) fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>, Text> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => text!("there is no such file", "diese Datei gibt es nicht"),
        _ => text!("cannot be read", "lässt sich nicht lesen").join(": ", super::cause(&error)),
    };
    if path.metadata().map_err(unreadable)?.len() > most {
        return Err(too_large(most));
    }
    super::inputs::note_input(path);
    read_at_most(File::open(path).map_err(unreadable)?, most)
        .map_err(unreadable)?
        .ok_or_else(|| too_large(most))
}

/// `None` if there is more.
pub(crate) fn read_at_most(source: impl Read, most: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    source.take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}

pub(crate) fn too_large(most: u64) -> Text {
    text!(
        "the file is larger than the limit of {} MiB",
        "die Datei ist größer als die Grenze von {} MiB",
        most >> 20
    )
}

/// The text with `\n` for line ends.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Text> {
    let (text, ..) = encoding_of(bytes).decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.contains('\0') {
        Err(text!("this is not a text file", "das ist keine Textdatei"))
    } else if text.trim().is_empty() {
        Err(text!("the file is empty", "die Datei ist leer"))
    } else {
        Ok(text)
    }
}

/// A byte-order mark overrules this when the text is decoded.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // It reads a few megabytes a second, and ASCII tells it nothing.
    for line in bytes
        .split_inclusive(|byte| *byte == b'\n')
        .filter(|line| !line.is_ascii())
    {
        detector.feed(line, false);
    }
    detector.feed(&[], true);
    detector.guess(Some(b"de"), Utf8Detection::Allow)
}

pub(crate) fn read_text(path: &Path, most: u64) -> Result<String, Text> {
    decode(&read_bytes(path, most)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_latin_1_letters_are_enough() {
        for words in [
            "Öl",
            "ß",
            "a\u{a0}= 1",
            "90° × 4",
            "„Kara“ – €",
            "Søren, André, Peña",
            "à è",
        ] {
            let line = format!("title = '{words}'");
            assert_eq!(
                decode(&encoding_rs::WINDOWS_1252.encode(&line).0).unwrap(),
                line
            );
        }
    }

    #[test]
    fn every_encoding_reads_the_same() {
        let windows = "Grüße\r\nKäfer\r\n";
        let utf16 = |to_bytes: fn(u16) -> [u8; 2], mark: &str| {
            mark.encode_utf16()
                .chain(windows.encode_utf16())
                .flat_map(to_bytes)
                .collect()
        };
        let variants: [Vec<u8>; 5] = [
            windows.into(),
            format!("\u{feff}{windows}").into(),
            windows.chars().map(|letter| letter as u8).collect(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
        ];
        for bytes in variants {
            assert_eq!(decode(&bytes).unwrap(), "Grüße\nKäfer\n");
        }
    }
}
