//! From what a class has delivered to its marks.
//!
//! [`submissions`] reads the files, [`roll`] says whose they are, [`editions`] which exercises they
//! are marked on, and [`class`] gives each program its [`mark`] by a [`trial`] on every world.

mod answers;
pub mod class;
pub mod doubts;
pub mod editions;
pub mod feedback;
pub mod list;
pub mod mark;
pub mod marker;
mod names;
pub mod roll;
pub mod submissions;
pub mod table;
pub mod trial;
