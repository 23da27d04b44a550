//! The models of the robots' diorama.

mod barriers;
pub mod hall;
pub mod rover;
