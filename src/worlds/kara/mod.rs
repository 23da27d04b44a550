//! Kara the ladybug, on a torus with trees, leaves and mushrooms.

mod course;
pub mod formats;
mod look;
mod narration;

pub mod panels;
pub mod rules;

use crate::document::catalog::{CatalogAppExt, Preset, presets};
use crate::document::viewing::CameraView;
use bevy::prelude::*;
use rules::KARA_WORLD;

pub(super) fn plugin(app: &mut App) {
    app.add_world(&KARA_WORLD)
        .add_presets(PRESETS)
        .add_entry(&narration::NARRATOR)
        .add_entry(&course::COURSE)
        .add_plugins((look::plugin, formats::plugin, panels::plugin));
}

static PRESETS: &[Preset] = presets![
    "kara-maze" at 150, CameraView::near(14.0, 8.0, 1.05);
    "kara-exercise" at 16, CameraView::near(5.0, 3.0, 1.15);
    "kara-passes-exit" at 30, CameraView::WHOLE_MAP;
    "kara-circles" at 9, CameraView::WHOLE_MAP;
    "kara-mushroom" at 3, CameraView::WHOLE_MAP;
    "kara-both-ways" at 14, CameraView::WHOLE_MAP;
    "kara-slalom" at 44, CameraView::WHOLE_MAP;
    "kara-spiral" at 240, CameraView::WHOLE_MAP;
    "kara-pascal" at 900, CameraView::WHOLE_MAP;
    "kara-langton" at 33000, CameraView::WHOLE_MAP;
    "kara-tour" at 12, CameraView::WHOLE_MAP;
];
