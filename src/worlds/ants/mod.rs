//! Ant colonies that compete for food on a fair map.

mod flags;
mod highlights;
pub mod library;
pub mod lobby;
mod look;
mod messages_pane;
mod narration;
pub mod places;
mod programming;
pub mod rules;

mod territory_table;
pub mod tournament;

use crate::document::catalog::{CatalogAppExt, Preset, presets};
use crate::document::catalog::{ParamGroup, ParamSubject};
use crate::document::viewing::CameraView;
use crate::subcommand::starter_bots::StarterAppExt;
use crate::subcommand::starter_bots::starter_bot;
use crate::text::Phrase;
use bevy::prelude::*;
use rules::ANT_WORLD;
use rules::params;

pub(super) fn plugin(app: &mut App) {
    app.add_world(&ANT_WORLD)
        .add_presets(PRESETS)
        .add_entry(&narration::NARRATOR)
        .add_param_group(&BOT_GROUP)
        .add_param_subjects(&SUBJECTS)
        .add_starter_bot(starter_bot!("stdio_bot.py"))
        .add_starter_bot(starter_bot!("tcp_bot.py"))
        .add_plugins((
            look::plugin,
            territory_table::plugin,
            lobby::plugin,
            flags::plugin,
            highlights::plugin,
            messages_pane::plugin,
            programming::plugin,
            tournament::plugin,
        ));
}

static PRESETS: &[Preset] = presets![
    "ants-roads" at 330, CameraView::near(69.0, 46.0, 1.12);
    "ants-bridge" at 260, CameraView::WHOLE_MAP;
    "ants-wall" at 900, CameraView::WHOLE_MAP;
    "ants-trails" at 140, CameraView::near(19.0, 21.0, 1.9);
    "ants-exercise" at 80, CameraView::near(16.0, 16.0, 1.15);
    "ants-duel" at 150, CameraView::near(12.0, 12.0, 1.5);
    "ants-tiles" at 40, CameraView::WHOLE_MAP;
    "ants-sixteen" at 60, CameraView::WHOLE_MAP;
    "ants-course" at 160, CameraView::near(12.0, 20.0, 1.6);
    "ants-tour" at 120, CameraView::near(10.0, 10.0, 2.2);
];

static BOT_GROUP: ParamGroup = ParamGroup {
    label: Phrase("Bots", "Bots"),
    params: &params::BOTS,
};

static SUBJECTS: [ParamSubject; 3] = [
    ParamSubject {
        label: Phrase("Food and growth", "Nahrung und Wachstum"),
        params: &[
            &params::FOOD_EVERY,
            &params::NEW_PILE,
            &params::FAR_FOOD,
            &params::HATCH_COST,
            &params::MAX_ANTS,
        ],
        is_open: true,
    },
    ParamSubject {
        label: Phrase("Game", "Spiel"),
        params: &[&params::FIGHTS, &params::REVIVE_AFTER, &params::ROUNDS],
        is_open: true,
    },
    ParamSubject {
        label: Phrase("Time for outside bots", "Zeit für fremde Bots"),
        params: &[&params::TIME_LIMIT, &params::START_LIMIT],
        is_open: false,
    },
];
