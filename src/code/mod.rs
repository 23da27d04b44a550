//! Programs that can pause and be copied. This room knows no world: a world hands it an API.

pub mod java;
pub mod outside;
pub mod source;
