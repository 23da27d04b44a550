//! The models of the ants' diorama.

pub mod ant;
pub mod food;
pub mod hill;
pub mod island;
mod shore;
