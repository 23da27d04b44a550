//! Robots that find their targets among barriers.

pub mod formats;
mod look;
pub mod rules;

use crate::document::catalog::{CatalogAppExt, Preset, presets};
use crate::document::presentation::CameraView;
use bevy::prelude::*;
use rules::ROBOT_WORLD;

pub(super) fn plugin(app: &mut App) {
    app.add_world(&ROBOT_WORLD)
        .add_presets(PRESETS)
        .add_plugins((look::plugin, formats::plugin));
}

static PRESETS: &[Preset] = presets![
    "robots-warehouse" at 30, CameraView::WHOLE_MAP;
    "robots-exercise" at 8, CameraView::WHOLE_MAP;
    "robots-stuck" at 40, CameraView::WHOLE_MAP;
    "robots-traffic" at 20, CameraView::WHOLE_MAP;
    "robots-swarm" at 20, CameraView::WHOLE_MAP;
    "robots-race" at 50, CameraView::WHOLE_MAP;
    "robots-puzzle" at 2, CameraView::WHOLE_MAP;
    "robots-tour" at 30, CameraView::WHOLE_MAP;
];
