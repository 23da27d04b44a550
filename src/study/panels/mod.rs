//! The Study dialog.

pub mod dialog;
mod sweep_chart;
