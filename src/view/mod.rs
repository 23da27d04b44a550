//! Turns the entities of any `World` into a picture: a flat map of textured triangles, or a
//! [`diorama`]. It only reads.
//!
//! The window hands the triangles to Bevy's renderer and the recorder to its own rasteriser, so both
//! show the same.

pub mod anchor;
pub mod animation;
pub mod art;
pub mod board;
pub mod cache;
pub mod canvas;
pub mod cell_image;
pub mod chance;
pub mod chart;
pub mod code;
mod compass;
mod crowd;
pub mod dashboard;
pub mod diorama;
pub mod flourish;
pub mod fonts;
pub mod frame_division;
pub mod frame_layout;
pub mod layers;
pub mod legend;
pub mod look;
pub mod map_chart;
pub mod marks;
pub mod miniature;
pub mod offscreen;
pub mod overlays;
pub mod podium;
pub mod posing;
pub mod programs;
pub mod projection;
pub mod prose;
pub mod ribbon;
pub mod scale;
pub mod scenery;
mod score_line;
mod scores;
mod sketches;
pub mod stage;
pub mod teams;
pub mod theme;

use crate::text::Language;
use bevy::prelude::Resource;

/// How pictures and words come out.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub theme: theme::Theme,
    pub language: Language,
    pub effects: animation::Effects,
    /// Otherwise every map is flat.
    pub allows_diorama: bool,
}
