//! A live take: noted frame by frame, turned into cues, and kept on disk.

pub mod kept;
mod pace;
pub mod take;
