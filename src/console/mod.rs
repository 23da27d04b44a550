//! What all subcommands share, and where a world registers its own flags and subcommands.

pub mod commands;
pub mod output;
#[cfg(windows)]
pub mod parent;
pub mod progress;
pub mod sources;
pub mod starter_bots;
