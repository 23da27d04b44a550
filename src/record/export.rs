//! Films a range of a run in an app of its own: for `gridarium record`, and for the window's
//! export.

use super::composer::FrameComposer;
use super::pipeline::{Container, Recorder};
use super::{Format, PictureSize};
use crate::document::presentation::{Overlays, Speed};
use crate::document::scene::Run;
use crate::files::Failure;
use crate::jobs::{Deadline, JobControl};
use crate::playback::camera::CameraRig;
use crate::playback::offscreen::OffscreenPlayback;
use crate::sim::Identity;
use crate::text::Text;
use crate::view::Style;
use crate::view::look::{Look, Looks};
use std::path::PathBuf;
use std::time::Duration;

/// How long the last picture stays.
const HOLD_SECONDS: u64 = 2;
/// The history serves only the chart here.
const HISTORY_MIB: u32 = 32;

pub(crate) struct Export {
    pub run: Run,
    pub look: &'static dyn Look,
    pub path: PathBuf,
    pub format: Format,
    pub style: Style,
    pub first_tick: u64,
    pub last_tick: u64,
    /// Exactly this many frames. Without it, to the last tick or the end of the run, and a moment
    /// longer.
    pub frames: Option<u64>,
    /// These replace the scene's own.
    pub speed: Option<Speed>,
    pub overlays: Option<Overlays>,
    pub viewpoint: Option<(CameraRig, Option<Identity>)>,
}

pub(crate) struct Exported {
    pub frames: u64,
    pub size: PictureSize,
}

impl Export {
    pub fn new(run: Run, looks: &Looks, path: PathBuf, last_tick: u64) -> Self {
        Self {
            look: looks.of(run.world_type()),
            run,
            path,
            last_tick,
            format: Format::default(),
            style: Style::default(),
            first_tick: 0,
            frames: None,
            speed: None,
            overlays: None,
            viewpoint: None,
        }
    }

    /// At the first tick of the film.
    fn playback(&self, control: &JobControl) -> Result<OffscreenPlayback, Text> {
        let mut offscreen = OffscreenPlayback::new(self.run.clone(), self.first_tick, HISTORY_MIB)?;
        offscreen.reach_goal(control);
        let (mut playback, mut annotations, mut camera, simulation) = offscreen.settings();
        playback.last_tick = self.last_tick;
        playback.speed = self.speed.unwrap_or(playback.speed);
        if let Some(overlays) = &self.overlays {
            annotations.overlays = overlays.clone();
        }
        camera.arrive(simulation.world());
        if let Some((rig, selected)) = self.viewpoint {
            *camera = rig;
            annotations.selected = selected;
        }
        Ok(offscreen)
    }

    /// Plays the run without pictures, to know how long the video will be. Gives up on a run that
    /// is slow to play.
    fn count_frames(&self, control: &JobControl) -> Option<u64> {
        // Outside bots would play another game.
        if !self.run.log.start.spec.external_bots.0.is_empty() {
            return None;
        }
        let deadline = Deadline::after(Duration::from_millis(300));
        let mut playback = self.playback(control).ok()?;
        let mut frames = 0;
        while !playback.view().is_over() {
            playback.advance(1.0 / f64::from(self.format.fps), deadline);
            frames += 1;
            if deadline.has_passed() {
                return None;
            }
        }
        Some(frames + HOLD_SECONDS * u64::from(self.format.fps))
    }

    /// Reports frames done and frames in all; the latter is 0 while it is not known.
    ///
    /// After a cancel the file is thrown away, and after an early stop it is finished as far as it
    /// got.
    pub fn write(&self, control: &JobControl) -> Result<Exported, Failure> {
        let mut playback = self.playback(control)?;
        let mut recorder = Recorder::start(&self.path, self.format)?;
        let Format {
            size, fps, framing, ..
        } = recorder.format;
        let mut composer = FrameComposer::new(size, framing, self.style);
        let is_still = Container::of(&self.path)? == Container::Still;
        let mut last_frame = if is_still {
            self.frames.or(Some(1))
        } else {
            self.frames
        };
        let estimate = last_frame
            .or_else(|| self.count_frames(control))
            .unwrap_or(0);
        for frame in 1.. {
            if playback.view().is_over() {
                last_frame.get_or_insert(frame - 1 + HOLD_SECONDS * u64::from(fps));
            }
            let is_last = last_frame == Some(frame) || control.is_cancelled();
            let goes_on = (is_still && !is_last)
                || recorder.push(composer.compose(&playback.view(), self.look));
            control.report(frame, last_frame.unwrap_or(estimate));
            if is_last || !goes_on {
                break;
            }
            playback.advance(1.0 / f64::from(fps), Deadline::Never);
        }
        let frames = recorder.count();
        if control.is_cancelled() && !control.keeps_partial_result() {
            recorder.discard();
            return Ok(Exported { frames: 0, size });
        }
        recorder.finish().map(|()| Exported { frames, size })
    }
}
