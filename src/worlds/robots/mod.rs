//! Robots that find their targets among barriers.

pub mod formats;
mod look;
mod narration;
mod programming;
pub mod rules;

use crate::document::catalog::{CatalogAppExt, Preset, presets};
use crate::document::viewing::CameraView;
use bevy::prelude::*;
use rules::ROBOT_WORLD;

pub(super) fn plugin(app: &mut App) {
    app.add_world(&ROBOT_WORLD)
        .add_presets(PRESETS)
        .add_entry(&narration::NARRATOR)
        .add_plugins((look::plugin, formats::plugin, programming::plugin));
}

static PRESETS: &[Preset] = presets![
    "robots-warehouse" at 60, CameraView::near(13.0, 12.0, 1.8);
    "robots-exercise" at 8, CameraView::near(24.0, 12.0, 1.4);
    "robots-stuck" at 40, CameraView::WHOLE_MAP;
    "robots-traffic" at 20, CameraView::near(18.0, 12.0, 1.6);
    "robots-swarm" at 20, CameraView::near(160.0, 100.0, 2.5);
    "robots-race" at 50, CameraView::WHOLE_MAP;
    "robots-puzzle" at 2, CameraView::WHOLE_MAP;
    "robots-tour" at 30, CameraView::WHOLE_MAP;
];
