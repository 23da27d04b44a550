//! Turns the entities of any `World` into batches of textured triangles. It only reads.
//!
//! The window hands the batches to Bevy's renderer and the recorder to its own rasteriser, so both
//! show the same.

pub mod art;
pub mod board;
pub mod canvas;
pub mod caption;
pub mod code;
pub mod look;
pub mod overlays;
mod podium;
pub mod stage;
pub mod teams;
pub mod theme;

use crate::text::Language;
use bevy::prelude::*;

/// How pictures and words come out.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub theme: theme::Theme,
    pub language: Language,
}
