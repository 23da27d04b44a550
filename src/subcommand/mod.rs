//! What a subcommand is built from: its source, its output, and the place where it is registered.

pub mod commands;
pub mod output;
#[cfg(windows)]
pub mod parent;
pub mod progress;
pub mod sources;
pub mod starter_bots;
