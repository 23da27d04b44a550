//! The shared machinery, on a world that exists only here.

mod edits;
mod movement;
mod timeline;
mod yard;
