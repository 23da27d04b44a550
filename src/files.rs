//! Reading text as people really save it, and saving without ever leaving half a file.

use crate::text::{Text, text};
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

pub(crate) const MOST_TEXT_BYTES: u64 = 64 << 20;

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
        let advice = match error.kind() {
            io::ErrorKind::NotFound => text!("Create its folder first.", "Lege zuerst den Ordner an."),
            io::ErrorKind::StorageFull => text!("Free some space on the disk.", "Schaffe Platz auf dem Datenträger."),
            _ => text!("Choose another place.", "Wähle einen anderen Ort."),
        };
        Self::Surroundings(
            about(path, text!("cannot be written: {error}.", "lässt sich nicht schreiben: {error}.")).join(" ", advice),
        )
    }
}

impl From<Text> for Failure {
    fn from(words: Text) -> Self {
        Self::BadInput(words)
    }
}

/// Puts the file's name before a problem.
pub(crate) fn about(path: &Path, problem: Text) -> Text {
    Text::same(path.display()).join(": ", problem)
}

/// In small letters, without the dot.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>, Text> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => text!("there is no such file", "diese Datei gibt es nicht"),
        _ => text!("cannot be read: {error}", "lässt sich nicht lesen: {error}"),
    };
    if path.metadata().map_err(unreadable)?.len() > most {
        return Err(too_large(most));
    }
    read_at_most(File::open(path).map_err(unreadable)?, most).map_err(unreadable)?.ok_or_else(|| too_large(most))
}

/// `None` if there is more.
pub(crate) fn read_at_most(source: impl Read, most: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    source.take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}

pub(crate) fn too_large(most: u64) -> Text {
    text!("the file is larger than the limit of {} MiB", "die Datei ist größer als die Grenze von {} MiB", most >> 20)
}

/// The text with `\n` for line ends, from UTF-8, UTF-16 or Latin-1.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Text> {
    let encoding = match (encoding_rs::Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (None, [1..=255, 0, _, 0, ..]) => encoding_rs::UTF_16LE,
        (None, [0, 1..=255, 0, _, ..]) => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    let text = encoding.decode_with_bom_removal(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    if text.contains('\0') {
        Err(text!("this is not a text file", "das ist keine Textdatei"))
    } else if text.trim().is_empty() {
        Err(text!("the file is empty", "die Datei ist leer"))
    } else {
        Ok(text)
    }
}

pub(crate) fn read_text(path: &Path, most: u64) -> Result<String, Text> {
    decode(&read_bytes(path, most)?)
}

/// A file in the making beside its target, which it replaces only when it is complete.
pub(crate) struct Draft {
    file: BufWriter<tempfile::NamedTempFile>,
    target: PathBuf,
}

impl Draft {
    pub fn of(target: &Path) -> io::Result<Self> {
        // A link is followed, not replaced.
        let target = target.canonicalize().unwrap_or_else(|_| target.into());
        if target.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Created like any file, so that it gets the usual permissions and not those of a private temporary one.
        let file = tempfile::Builder::new().prefix(".gridarium-").make_in(folder, |path| File::create_new(path))?;
        Ok(Self { file: BufWriter::new(file), target })
    }

    pub fn commit(self) -> io::Result<()> {
        let file = self.file.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(&self.target).map(drop).map_err(|refusal| refusal.error)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub(crate) fn save_with(path: &Path, write: impl FnOnce(&mut Draft) -> io::Result<()>) -> Result<(), Failure> {
    let attempt = Draft::of(path).and_then(|mut draft| write(&mut draft).and_then(|()| draft.commit()));
    attempt.map_err(|error| Failure::writing(path, &error))
}

pub(crate) fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    save_with(path, |draft| draft.write_all(contents.as_ref()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_the_same() {
        let windows = "Grüße\r\nKäfer\r\n";
        let utf16 = |to_bytes: fn(u16) -> [u8; 2], mark: &str| {
            mark.encode_utf16().chain(windows.encode_utf16()).flat_map(to_bytes).collect()
        };
        let variants: [Vec<u8>; 6] = [
            windows.into(),
            format!("\u{feff}{windows}").into(),
            windows.chars().map(|letter| letter as u8).collect(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
            utf16(u16::to_le_bytes, ""),
        ];
        for bytes in variants {
            assert_eq!(decode(&bytes).unwrap(), "Grüße\nKäfer\n");
        }
    }

    #[test]
    fn a_failed_save_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lesson.toml");
        save(&path, "old").unwrap();
        let full_disk =
            |draft: &mut Draft| draft.write_all(&[b'x'; 100_000]).and(Err(io::ErrorKind::StorageFull.into()));
        assert!(matches!(save_with(&path, full_disk), Err(Failure::Surroundings(_))));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
