//! The scenes that head the gallery play on their cards.

use crate::document::catalog::{Catalog, Preset};
use crate::document::formats::scene_file;
use crate::jobs::{Deadline, Job};
use crate::playback::offscreen::OffscreenPlayback;
use crate::ui::context::PanelContext;
use crate::view::animation::Effects;
use crate::view::frame_layout::FrameLayout;
use crate::view::look::Looks;
use crate::view::stage::{Stage, Words};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use egui::{Painter, Rect, Ui};
use std::collections::HashMap;
use std::time::Duration;

/// After so long without a key or a move of the pointer they stand still, and the window sleeps.
const ATTENTION_SECONDS: f64 = 20.0;
/// A card begins anew after so long.
const LOOP_SECONDS: f64 = 50.0;
/// What the ticks of one card may take in a frame.
const TICK_TIME: Duration = Duration::from_millis(4);
const HISTORY_MIB: u32 = 16;

enum Film {
    Starting(Job<Option<OffscreenPlayback>>),
    Playing(Box<OffscreenPlayback>),
    Failed,
}

#[derive(Default)]
struct Films {
    by_preset: HashMap<&'static str, Film>,
    /// In egui's seconds.
    latest_input: f64,
}

#[derive(SystemParam)]
pub(super) struct PlayingCards<'w, 's> {
    catalog: Res<'w, Catalog>,
    looks: Res<'w, Looks>,
    films: Local<'s, Films>,
}

fn start(preset: &Preset, catalog: &Catalog) -> Option<OffscreenPlayback> {
    let run = scene_file::read(preset.text, catalog).ok()?.build().ok()?;
    let mut playback = OffscreenPlayback::new(run, preset.picture_tick, HISTORY_MIB).ok()?;
    playback.advance(0.0, Deadline::Never);
    let (mut playhead, _, mut rig, simulation) = playback.settings();
    playhead.is_playing = true;
    rig.glide_to(preset.picture_camera);
    rig.arrive(simulation.world());
    Some(playback)
}

impl PlayingCards<'_, '_> {
    /// Once in each pass. Returns the seconds by which the cards go on.
    pub fn seconds_to_play(&mut self, ui: &Ui, panel: &mut PanelContext) -> f64 {
        let (now, passed, has_input) =
            ui.input(|input| (input.time, input.unstable_dt, !input.events.is_empty()));
        if has_input {
            self.films.latest_input = now;
        }
        if now - self.films.latest_input > ATTENTION_SECONDS || panel.style.effects == Effects::Off
        {
            return 0.0;
        }
        panel.stay_awake();
        f64::from(passed).min(0.2)
    }

    pub fn paint(
        &mut self,
        painter: &Painter,
        room: Rect,
        preset: &'static Preset,
        seconds: f64,
        panel: &mut PanelContext,
    ) {
        let film = self.films.by_preset.entry(preset.name).or_insert_with(|| {
            let catalog = self.catalog.clone();
            Film::Starting(Job::start(move |_| start(preset, &catalog)))
        });
        if let Film::Starting(job) = film {
            match job.poll() {
                Some(Ok(Some(playback))) => *film = Film::Playing(playback.into()),
                Some(_) => *film = Film::Failed,
                None => panel.stay_awake(),
            }
        }
        let Film::Playing(playback) = film else {
            return;
        };
        let run = playback.view();
        let played =
            run.tick().saturating_sub(preset.picture_tick) as f64 / run.playback.speed.get();
        if run.is_over() || played > LOOP_SECONDS {
            playback.settings().0.seek(preset.picture_tick);
        }
        playback.advance(seconds, Deadline::after(TICK_TIME));
        let run = playback.view();
        let stage = Stage {
            run: &run,
            look: self.looks.of_stage(run.world_type()),
            style: *panel.style,
            words: Words::None,
        };
        stage.paint(painter, room, &FrameLayout::bare(room));
    }
}
