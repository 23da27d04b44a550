//! Programs in any language, which run as a process of their own or behind a port.

pub mod allowance;
mod asking;
mod bot;
mod confinement;
mod error_output;
pub mod frame;
mod interpreter;
mod launch;
mod link;
pub mod own_files;
mod process;
mod process_group;
mod python;

pub(crate) use bot::{Address, Bot, MAX_NAME_LETTERS, tidy_name};
pub(crate) use confinement::can_confine;
pub(crate) use link::{Link, TimeLimits};

/// How much of a request or an answer is kept to show.
const SHOWN_CHARACTERS: usize = 400;

/// The beginning of a message, on one line.
pub(crate) fn shortened(text: &str) -> String {
    let letters = text.chars().take(SHOWN_CHARACTERS);
    letters
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect()
}
