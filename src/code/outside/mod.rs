//! Programs in any language, which run as a process of their own or behind a port.

pub mod frame;
mod link;
mod process;

pub(crate) use link::{Address, Link};

/// How much of a request or an answer is kept to show.
const SHOWN_CHARACTERS: usize = 400;

/// The beginning of a message, on one line.
pub(crate) fn shortened(text: &str) -> String {
    let letters = text.chars().take(SHOWN_CHARACTERS);
    letters
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect()
}
