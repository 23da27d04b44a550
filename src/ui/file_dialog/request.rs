//! What a panel asks of the file dialog, and the message that it wants the path in.

use crate::files;
use crate::text::Phrase;
use bevy::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Sends the message that a feature has named for a path.
#[derive(Clone)]
pub(crate) struct Recipient(Arc<dyn Fn(PathBuf, &mut Commands) + Send + Sync>);

impl Recipient {
    pub fn new<M: Message>(message: impl Fn(PathBuf) -> M + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |path, commands| {
            _ = commands.write_message(message(path))
        }))
    }

    pub fn send(&self, path: PathBuf, commands: &mut Commands) {
        (self.0)(path, commands);
    }
}

#[derive(Clone)]
pub(crate) enum Wanted {
    Folder,
    FileToRead {
        kind: Option<Phrase>,
        extensions: Vec<&'static str>,
    },
    FileToWrite {
        ending: String,
        takes_other_endings: bool,
    },
}

#[derive(Message, Clone)]
pub(crate) struct PickFile {
    pub(crate) wanted: Wanted,
    pub(crate) recipient: Recipient,
    pub(crate) stem: Option<String>,
    pub(crate) folder: Option<PathBuf>,
    /// The file that is written first, which may have another name than the one typed.
    pub(crate) first_file: fn(&Path) -> PathBuf,
}

impl PickFile {
    fn new<M: Message>(
        wanted: Wanted,
        message: impl Fn(PathBuf) -> M + Send + Sync + 'static,
    ) -> Self {
        Self {
            wanted,
            recipient: Recipient::new(message),
            stem: None,
            folder: None,
            first_file: Path::to_owned,
        }
    }

    pub fn folder<M: Message>(message: impl Fn(PathBuf) -> M + Send + Sync + 'static) -> Self {
        Self::new(Wanted::Folder, message)
    }

    /// Without a `kind`, the filter is called by its extensions.
    pub fn to_read<M: Message>(
        kind: Option<Phrase>,
        extensions: &[&'static str],
        message: impl Fn(PathBuf) -> M + Send + Sync + 'static,
    ) -> Self {
        Self::new(
            Wanted::FileToRead {
                kind,
                extensions: extensions.into(),
            },
            message,
        )
    }

    /// The name ends so whatever is typed, or nothing would find the file again.
    pub fn to_write<M: Message>(
        extension: &str,
        message: impl Fn(PathBuf) -> M + Send + Sync + 'static,
    ) -> Self {
        Self::new(
            Wanted::FileToWrite {
                ending: format!(".{extension}"),
                takes_other_endings: false,
            },
            message,
        )
    }

    /// The typed extension chooses the format. A name without one gets this ending.
    pub fn to_write_as_typed<M: Message>(
        ending: &str,
        message: impl Fn(PathBuf) -> M + Send + Sync + 'static,
    ) -> Self {
        Self::new(
            Wanted::FileToWrite {
                ending: ending.into(),
                takes_other_endings: true,
            },
            message,
        )
    }

    /// The name that the dialog offers, in place of the document's.
    pub fn named(self, stem: &str) -> Self {
        let is_safe = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
        let stem = stem.trim().replace(|letter| !is_safe(letter), "_");
        Self {
            stem: Some(stem),
            ..self
        }
    }

    pub fn in_folder(self, folder: PathBuf) -> Self {
        Self {
            folder: Some(folder),
            ..self
        }
    }

    /// Offers the very file that was written before.
    pub fn again(self, file: &Path) -> Self {
        let name = files::file_name(file).en;
        let stem = name.strip_suffix(self.ending()).map(String::from);
        Self {
            stem,
            folder: file.parent().map(PathBuf::from),
            ..self
        }
    }

    pub fn beginning_with(self, first_file: fn(&Path) -> PathBuf) -> Self {
        Self { first_file, ..self }
    }

    pub(crate) fn ending(&self) -> &str {
        match &self.wanted {
            Wanted::FileToWrite { ending, .. } => ending,
            _ => "",
        }
    }

    pub(crate) fn completed(&self, mut typed: PathBuf) -> PathBuf {
        if let Wanted::FileToWrite {
            ending,
            takes_other_endings,
        } = &self.wanted
        {
            let is_complete = match takes_other_endings {
                true => typed.extension().is_some(),
                false => *ending == format!(".{}", files::extension(&typed)),
            };
            if !is_complete {
                typed.as_mut_os_string().push(ending);
            }
        }
        typed
    }
}
