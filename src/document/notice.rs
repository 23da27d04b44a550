//! What the user is told in passing.

use crate::files::Failure;
use crate::sim::Tone;
use crate::text::Phrase;
use crate::text::{Text, text};
use bevy::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Message, Clone)]
pub(crate) struct Notice {
    pub words: Text,
    pub tone: Tone,
    /// A file that has been written.
    pub file: Option<PathBuf>,
    /// It stays for longer.
    pub is_lasting: bool,
    pub offer: Option<Offer>,
}

/// A button on a notice.
#[derive(Clone)]
pub(crate) struct Offer {
    pub label: Phrase,
    pub send: Arc<dyn Fn(&mut Commands) + Send + Sync>,
}

impl Offer {
    pub fn new(label: Phrase, request: impl Message + Clone) -> Self {
        Self {
            label,
            send: Arc::new(move |commands| _ = commands.write_message(request.clone())),
        }
    }
}

impl Notice {
    pub fn new(words: Text, tone: Tone) -> Self {
        Self {
            words,
            tone,
            file: None,
            is_lasting: false,
            offer: None,
        }
    }

    pub fn refusal(reason: Text) -> Self {
        Self::new(reason, Tone::Bad)
    }

    pub fn cancelled() -> Self {
        Self::new(text!("Cancelled.", "Abgebrochen."), Tone::Neutral)
    }

    pub fn of_file(path: PathBuf) -> Self {
        let words = text!("Saved as {}", "Gespeichert als {}", path.display());
        Self {
            file: Some(path),
            ..Self::new(words, Tone::Good)
        }
    }

    pub fn of_saving(path: &Path, result: Result<(), Failure>) -> Self {
        match result {
            Ok(()) => Self::of_file(path.into()),
            Err(failure) => Self::refusal(failure.words()),
        }
        .lasting()
    }

    /// For edits of mid-run that could not be worked into the start.
    pub fn left_out(edits: &[Text]) -> Option<Self> {
        let head = match edits.len() {
            0 => return None,
            1 => text!(
                "One edit does not fit the start and is left out.",
                "Eine Änderung passt nicht zum Anfang und fehlt dort."
            ),
            count => text!(
                "{count} edits do not fit the start and are left out.",
                "{count} Änderungen passen nicht zum Anfang und fehlen dort."
            ),
        };
        Some(Self::new(head.join("\n", edits[0].clone()), Tone::Warning).lasting())
    }

    pub fn lasting(self) -> Self {
        Self {
            is_lasting: true,
            ..self
        }
    }
}
