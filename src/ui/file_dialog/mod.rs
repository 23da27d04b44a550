//! Choosing a file. A panel sends a request, and gets the path back in a message of its own.

pub mod commands;
pub mod picker;
pub mod request;
