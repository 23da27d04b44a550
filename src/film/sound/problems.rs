//! Why a sound file cannot be used.

use super::SAMPLE_RATE;
use crate::files;
use crate::text::{Text, text};
use std::io;
use symphonia::core::errors::Error;

/// In stereo that is 690 MB of memory.
const MAX_SECONDS: u64 = 3600;

pub(super) fn unreadable(error: Error) -> Text {
    match error {
        Error::IoError(error) if error.kind() != io::ErrorKind::UnexpectedEof => not_opened(&error),
        _ => no_sound(),
    }
}

pub(super) fn not_opened(error: &io::Error) -> Text {
    text!("the sound cannot be read", "der Ton lässt sich nicht lesen")
        .join(": ", files::cause(error))
}

fn save_again() -> Text {
    text!(
        "Save it again as WAV, MP3, M4A, Ogg or FLAC.",
        "Speichere sie neu als WAV, MP3, M4A, Ogg oder FLAC."
    )
}

pub(super) fn no_sound() -> Text {
    let problem = text!(
        "this is no sound file that Gridarium knows, or it is damaged",
        "das ist keine Tondatei, die Gridarium kennt, oder sie ist beschädigt"
    );
    problem.join(". ", save_again())
}

pub(super) fn unsupported(codec: &str) -> Text {
    let problem = text!(
        "its sound is coded as {codec}, which Gridarium cannot play",
        "ihr Ton ist als {codec} kodiert, was Gridarium nicht abspielen kann"
    );
    problem.join(". ", save_again())
}

/// `samples` of one channel.
pub(super) fn check_length(samples: u64, rate: Option<u32>) -> Result<(), Text> {
    if samples / u64::from(rate.unwrap_or(SAMPLE_RATE).max(1)) <= MAX_SECONDS {
        return Ok(());
    }
    Err(text!(
        "the sound lasts more than an hour. Shorten it.",
        "der Ton dauert über eine Stunde. Kürze ihn."
    ))
}
