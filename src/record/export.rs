//! Films a range of a run in a `World` of its own: for `gridarium record`, and for the window's export.

use super::*;
use crate::files::Failure;
use crate::play::{CameraRig, Player};
use crate::scene::Run;
use crate::scene::presentation::{Overlays, Speed};
use crate::sim::{Deadline, Identity, JobControl, MemoryMeter};
use crate::view::Style;
use bevy::prelude::World;
use std::path::PathBuf;
use std::time::Duration;

/// How long the last picture stays.
const HOLD_SECONDS: u64 = 2;
/// The history serves only the chart here.
const HISTORY_MIB: u32 = 32;

pub(crate) struct Export {
    pub document: Run,
    pub path: PathBuf,
    pub format: Format,
    pub style: Style,
    pub first_tick: u64,
    pub last_tick: u64,
    /// Exactly this many frames. Without it, to the last tick or the end of the run, and a moment longer.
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
    pub fn new(document: Run, path: PathBuf, last_tick: u64) -> Self {
        let (format, style, first_tick, frames, speed, overlays, viewpoint) = Default::default();
        Self { document, path, format, style, first_tick, last_tick, frames, speed, overlays, viewpoint }
    }

    /// Works a player to its goal in slices, so that a cancel is heard.
    fn settle(world: &mut World, player: &mut Player, control: &JobControl) {
        while player.is_working() && !control.is_cancelled() {
            player.advance(world, 0.0, Deadline::after(Duration::from_millis(50)));
        }
    }

    fn player(&self, world: &mut World, control: &JobControl) -> Result<Player, Text> {
        let mut player = Player::new(world, self.document.clone(), Some(MemoryMeter::default()))?;
        (player.last_tick, player.budget_mib) = (self.last_tick, HISTORY_MIB);
        player.seek(self.first_tick);
        Self::settle(world, &mut player, control);
        player.speed = self.speed.unwrap_or(player.speed);
        player.overlays = self.overlays.clone().unwrap_or(player.overlays);
        player.camera.arrive(world);
        if let Some(viewpoint) = self.viewpoint {
            (player.camera, player.selected) = viewpoint;
        }
        Ok(player)
    }

    /// Plays the run without pictures, to know how long the video will be. Gives up on a run that is slow to play.
    /// Not for a run with outside bots, which would play another game.
    fn count_frames(&self, control: &JobControl) -> Option<u64> {
        let (mut world, deadline) = (World::new(), Deadline::after(Duration::from_millis(300)));
        let mut player = self.player(&mut world, control).ok()?;
        let mut frames = 0;
        while !player.is_over(&world) {
            player.advance(&mut world, 1.0 / f64::from(self.format.fps), deadline);
            frames += 1;
            if deadline.has_passed() {
                return None;
            }
        }
        Some(frames + HOLD_SECONDS * u64::from(self.format.fps))
    }

    /// Reports frames done and frames in all; the latter is 0 while it is not known.
    ///
    /// After a cancel, `keep` says whether the file is finished as far as it got, or thrown away.
    pub fn run(&self, control: &JobControl, keep: impl Fn() -> bool) -> Result<Exported, Failure> {
        let mut world = World::new();
        let mut player = self.player(&mut world, control)?;
        let mut recorder = Recorder::start(&self.path, self.format)?;
        let Format { size, fps, framing, .. } = recorder.format;
        let mut composer = FrameComposer::new(size, framing, self.style);
        let is_still = Container::of(&self.path)? == Container::Still;
        let mut last_frame = if is_still { self.frames.or(Some(1)) } else { self.frames };
        let estimate = last_frame
            .or_else(|| self.document.log.built.spec.external_bots.0.is_empty().then(|| self.count_frames(control))?)
            .unwrap_or(0);
        for frame in 1.. {
            if player.is_over(&world) {
                last_frame.get_or_insert(frame - 1 + HOLD_SECONDS * u64::from(fps));
            }
            let is_last = last_frame == Some(frame) || control.is_cancelled();
            let goes_on = (is_still && !is_last) || recorder.push(composer.compose(&world, &player));
            control.report(frame, last_frame.unwrap_or(estimate));
            if is_last || !goes_on {
                break;
            }
            player.advance(&mut world, 1.0 / f64::from(fps), Deadline::Never);
        }
        let frames = recorder.count();
        if control.is_cancelled() && !keep() {
            recorder.discard();
            return Ok(Exported { frames: 0, size });
        }
        recorder.finish().map(|()| Exported { frames, size })
    }
}
