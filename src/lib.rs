//! Gridarium brings three classroom exercises to life: robots, Kara the ladybug, and ant colonies.
//!
//! The product is the `gridarium` program. As a library it offers the map of the ant game, in
//! [`ants`].

mod cli;
mod code;
mod digest;
mod document;
mod files;
mod film;
mod jobs;
mod lessons;
mod playback;
mod programming;
mod sim;
mod study;
mod subcommand;
mod text;
mod ui;
mod view;
mod window;
mod worlds;

#[doc(hidden)]
pub use cli::main;

/// The map of the ant game, with the seven operations of its exercise.
pub mod ants {
    pub use crate::worlds::ants::library::{Hill, Map, MapError};
    pub use crate::worlds::ants::rules::map::Sight;
}
