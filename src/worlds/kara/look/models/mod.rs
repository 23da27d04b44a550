//! The models of Kara's diorama.

pub mod ladybug;
pub mod meadow;
pub mod pieces;
