//! How far each effect has come at a moment of a run.
//!
//! Effects last a number of ticks and keep no clock of their own, so playing, scrubbing and a film
//! show the same.

use crate::playback::moment::Moment;
use crate::sim::{REMEMBERED_TICKS, TickEvent, recent_events, verdict, world_type};
use bevy::prelude::{Curve, EaseFunction, World};
use serde::{Deserialize, Serialize};

/// What would pass in less than the first of these seconds is left out, since it would only
/// flicker. From the second on it has its full strength.
const VISIBLE_SECONDS: [f32; 2] = [0.1, 0.25];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Effects {
    #[default]
    On,
    Off,
}

#[derive(Clone, Copy)]
pub(crate) struct Animation<'a> {
    pub world: &'a World,
    pub moment: Moment,
    pub effects: Effects,
    /// Ticks a second; 0 while paused.
    pub speed: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Effect {
    /// From 0 to 1.
    pub progress: f32,
    /// Below 1 at high speed.
    pub strength: f32,
}

impl Effect {
    /// Quick at first, then settling.
    pub fn eased(self) -> f32 {
        EaseFunction::CubicOut.sample_clamped(self.progress)
    }

    /// Full for the first half, and gone at the end.
    pub fn opacity(self) -> f32 {
        self.strength * EaseFunction::SmoothStep.sample_clamped(2.0 - 2.0 * self.progress)
    }

    /// The same, but over after this share of its time.
    pub fn shortened(self, share: f32) -> Self {
        let progress = (self.progress / share).min(1.0);
        Self { progress, ..self }
    }
}

impl<'a> Animation<'a> {
    /// From 0 to 1, for something that takes this many ticks.
    pub fn strength(&self, ticks: f32) -> f32 {
        let [least, full] = VISIBLE_SECONDS;
        match self.effects {
            Effects::On => ((ticks / self.speed - least) / (full - least)).clamp(0.0, 1.0),
            Effects::Off => 0.0,
        }
    }

    /// For what follows from the moves of `tick` and takes `ticks`, while it lasts.
    pub fn effect(&self, tick: u64, ticks: f32) -> Option<Effect> {
        debug_assert!(ticks < REMEMBERED_TICKS as f32);
        let progress = self.moment.age(tick) / ticks;
        let strength = self.strength(ticks);
        ((0.0..1.0).contains(&progress) && strength > 0.0).then_some(Effect { progress, strength })
    }

    /// The effects of one sort of event.
    pub fn effects_of<E: TickEvent>(
        &self,
        ticks: f32,
    ) -> impl Iterator<Item = (&'a E, Effect)> + use<'a, E> {
        let animation = *self;
        recent_events(self.world)
            .filter_map(move |(tick, event)| Some((event, animation.effect(tick, ticks)?)))
    }

    /// The events of the tick that the picture is in, and how far that has come.
    pub fn under_way<E: TickEvent>(&self) -> impl Iterator<Item = (&'a E, f32)> + use<'a, E> {
        let moment = self.moment;
        recent_events(self.world)
            .map(move |(tick, event)| (event, moment.since_start_of(tick)))
            .filter(|(_, share)| (0.0..1.0).contains(share))
    }

    /// The events that have happened in the simulation but not yet in the picture, since the actors
    /// are still on their way.
    pub fn pending<E: TickEvent>(&self) -> impl Iterator<Item = &'a E> + use<'a, E> {
        let moment = self.moment;
        recent_events(self.world)
            .filter(move |(tick, _)| moment.age(*tick) < 0.0)
            .map(|(_, event)| event)
    }

    /// The scale of something that appears after the moves of `tick`, and springs up in `ticks`.
    pub fn pop(&self, tick: u64, ticks: f32) -> f32 {
        match self.effect(tick, ticks) {
            _ if self.moment.age(tick) < 0.0 => 0.0,
            Some(effect) => 0.4 + 0.6 * EaseFunction::BackOut.sample_clamped(effect.progress),
            None => 1.0,
        }
    }

    /// From 0 to 1 every `ticks`; `None` where that is too quick to follow.
    pub fn cycle(&self, ticks: u64) -> Option<f32> {
        (self.strength(ticks as f32) > 0.0).then(|| self.moment.phase(ticks))
    }

    /// Which of three poses legs are in, for one who takes a full stride in `ticks`.
    pub fn stride(&self, ticks: u64) -> usize {
        self.cycle(ticks)
            .map_or(1, |phase| [1, 0, 1, 2][(phase * 4.0 + 0.5) as usize % 4])
    }

    /// At the world's usual pace; `None` while the picture has not reached the end of the run.
    pub fn seconds_since_end(&self) -> Option<f32> {
        let has_ended = verdict(self.world).is_some() && self.moment.since >= 0.0;
        has_ended.then(|| self.moment.since / world_type(self.world).pace as f32)
    }
}
