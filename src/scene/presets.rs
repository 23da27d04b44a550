//! The scenes that are built into the program.

use super::{Scene, scene_file};
use crate::text::Text;

pub(crate) struct Preset {
    pub name: &'static str,
    pub(super) text: &'static str,
    /// The tick that its picture in the gallery shows.
    pub picture_tick: u64,
}

impl Preset {
    pub fn scene(&self) -> Result<Scene, Text> {
        scene_file::read(self.text)
    }
}

macro_rules! presets {
    ($($name:literal at $tick:literal,)+) => {
        &[$(Preset { name: $name, text: include_str!(concat!("../../assets/presets/", $name, ".toml")), picture_tick: $tick }),+]
    };
}

/// In the order of the gallery.
pub(crate) static ALL: &[Preset] = presets![
    "robots-exercise" at 8,
    "robots-stuck" at 40,
    "robots-traffic" at 20,
    "robots-swarm" at 20,
    "robots-race" at 50,
    "robots-warehouse" at 30,
    "robots-puzzle" at 2,
    "robots-tour" at 30,
    "kara-exercise" at 9,
    "kara-passes-exit" at 30,
    "kara-circles" at 9,
    "kara-mushroom" at 3,
    "kara-tour" at 12,
    "ants-exercise" at 80,
    "ants-duel" at 150,
    "ants-trails" at 120,
    "ants-tiles" at 40,
    "ants-sixteen" at 60,
    "ants-tour" at 120,
];
