//! The world on the screen, the tools that work on it, and the panels that tell of it.

pub mod chart_export;
pub mod chart_panel;
pub mod compare_panel;
pub mod inspector;
pub mod pointer;
pub mod steering;
pub mod tools;
pub mod viewport;
pub mod warnings;
