//! Turns the entities of any `World` into batches of textured triangles. It only reads.
//!
//! The window hands the batches to Bevy's renderer and the recorder to its own rasteriser, so both show the same.

pub mod art;
mod board;
mod canvas;
pub mod caption;
pub mod code;
pub mod looks;
mod overlays;
mod podium;
pub mod stage;
pub mod theme;

pub(crate) use canvas::Projection;

use crate::text::Language;

/// How pictures and words come out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub theme: theme::Theme,
    pub language: Language,
}
