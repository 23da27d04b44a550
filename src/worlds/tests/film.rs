//! A run in front of a camera.

use super::{catalog, read_scene};
use crate::document::scene::{Run, Scene};
use crate::document::viewing::{Speed, ViewKind};
use crate::jobs::{Deadline, JobControl};
use crate::playback::offscreen::OffscreenPlayback;
use crate::sim::{Cell, Occupancy};
use crate::view::Style;
use crate::view::animation::Effects;
use crate::view::diorama::shot::Shot;
use crate::view::look::Looks;
use crate::view::offscreen::composer::FrameComposer;
use crate::view::offscreen::picture::{Framing, Picture, PictureSize};
use crate::view::offscreen::raster::Rasteriser;
use crate::view::projection::Projection;
use crate::view::stage::StageLook;
use crate::view::stage::Words;
use crate::worlds::registry;
use egui::{Color32, Pos2, Rect, Vec2};
use std::sync::Arc;

const SIDE: u32 = 360;

/// `source` is a name, or the text of a scene.
pub(super) fn run_of(source: &str) -> Run {
    let built_in = Scene::built_in(source.as_ref(), &catalog());
    let scene = built_in.unwrap_or_else(|| read_scene(source));
    scene.unwrap().build().unwrap()
}

pub(super) fn look_of(run: &Run) -> StageLook {
    registry().resource::<Looks>().of_stage(run.world_type())
}

/// The world alone, at one pixel a point.
pub(super) struct Film {
    pub playback: OffscreenPlayback,
    composer: FrameComposer,
    look: StageLook,
}

impl Film {
    pub fn of(run: Run) -> Self {
        let size = PictureSize::new(SIDE, SIDE);
        let mut composer = FrameComposer::new(size, Framing::World, Style::default());
        composer.words = Words::None;
        composer.scale = 1.0;
        let look = look_of(&run);
        let mut playback = OffscreenPlayback::new(run, 0, 64).unwrap();
        playback.reach_goal(&JobControl::default());
        let mut film = Self {
            playback,
            composer,
            look,
        };
        film.set_speed(4.0);
        film
    }

    pub fn in_diorama(mut self) -> Self {
        self.composer.style.allows_diorama = true;
        self.playback.settings().1.view = ViewKind::Diorama;
        self
    }

    /// What a diorama's camera is given. It needs no driver.
    pub fn shot(&mut self) -> Arc<Shot> {
        self.composer
            .compose(&self.playback.view(), self.look)
            .shots()[0]
            .shot
            .clone()
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.playback.settings().0.speed = Speed::new(speed);
    }

    pub fn set_effects(&mut self, effects: Effects) {
        self.composer.style.effects = effects;
    }

    pub fn seek(&mut self, tick: u64) {
        self.playback.settings().0.seek(tick);
        self.playback.reach_goal(&JobControl::default());
    }

    pub fn play(&mut self, ticks: f64) {
        let seconds = ticks / self.playback.view().playback.speed.get();
        self.playback.advance(seconds, Deadline::Never);
    }

    pub fn picture(&mut self) -> Arc<Picture> {
        let frame = self.composer.compose(&self.playback.view(), self.look);
        Rasteriser::new(PictureSize::new(SIDE, SIDE)).draw(&frame)
    }

    /// The pixels within `reach` cells of a cell's middle that have about this colour.
    pub fn count(&mut self, color: Color32, cell: Cell, reach: f32) -> usize {
        let picture = self.picture();
        let run = self.playback.view();
        let frame = Rect::from_min_size(Pos2::ZERO, Vec2::splat(SIDE as f32));
        let projection = Projection::new(
            frame,
            frame,
            run.world().resource::<Occupancy>().size(),
            run.camera,
        );
        let area = projection
            .cell_rect(cell)
            .expand((reach - 0.5) * projection.scale);
        let pixels = picture.pixels.iter().zip(0..).filter(|(pixel, at)| {
            let is_alike = (0..3).all(|channel| pixel[channel].abs_diff(color[channel]) <= 24);
            is_alike && area.contains(Pos2::new((at % SIDE) as f32, (at / SIDE) as f32))
        });
        pixels.count()
    }
}
