//! A playing document, read-only: all that a picture is made from.

use super::actors::name_of;
use super::annotations::Annotations;
use super::camera::CameraRig;
use super::pace::has_ended;
use super::playhead::Mode;
use super::playhead::Playback;
use super::timetable::INSTANT;
use crate::document::comparison::Comparison;
use crate::document::cue::{Cue, CueKind};
use crate::document::entity::Shown;
use crate::document::former_run::FormerRun;
use crate::document::presentation::Presentation;
use crate::document::presentation::View;
use crate::document::scene::Run;
use crate::sim::{Listing, Simulation, WorldType};
use crate::text::Text;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use std::ops::RangeInclusive;

#[derive(QueryData)]
pub(crate) struct RunView {
    pub simulation: &'static Simulation,
    pub comparison: &'static Comparison,
    pub presentation: &'static Presentation,
    pub playback: &'static Playback,
    pub camera: &'static CameraRig,
    pub annotations: &'static Annotations,
    pub former: Option<&'static FormerRun>,
}

pub(crate) type ShownRun<'w, 's> = Single<'w, 's, RunView, With<Shown>>;

/// No further tick will come, and the last has been shown.
pub(super) fn is_over(
    playback: &Playback,
    simulation: &Simulation,
    comparison: &Comparison,
) -> bool {
    if playback.mode == Mode::Preview {
        return playback.is_film_over();
    }
    (has_ended(simulation, comparison) || playback.tick() >= playback.last_tick)
        && playback.is_at_rest()
        && !playback.is_holding()
}

/// A cue while it lasts.
#[derive(Clone, Copy)]
pub(crate) struct Showing<'a> {
    pub number: usize,
    pub cue: &'a Cue,
    /// In seconds.
    pub age: f64,
    pub left: f64,
}

impl<'w> RunViewItem<'w, '_> {
    /// In the order of their starts.
    pub fn showing(&self) -> impl Iterator<Item = Showing<'w>> + use<'w> {
        let cues = &self.presentation.cues;
        let table = &self.playback.timetable;
        let now = self.playback.time();
        let position = self.playback.position();

        let begun = table
            .order
            .iter()
            .take_while(move |number| table.has_begun(**number, position));
        begun.filter_map(move |&number| {
            let span = &table.timings[number].span;
            let showing = Showing {
                number,
                cue: cues.get(number)?,
                age: now - span.start,
                left: span.end - now,
            };
            (showing.left > INSTANT).then_some(showing)
        })
    }

    pub fn shows_card(&self) -> bool {
        self.showing()
            .any(|showing| matches!(showing.cue.kind, CueKind::Card(_)))
    }

    pub fn caption(&self) -> Option<&'w Text> {
        self.showing().find_map(|showing| match &showing.cue.kind {
            CueKind::Caption(words) if !words.en.is_empty() => Some(words),
            _ => None,
        })
    }

    pub fn world(&self) -> &'w World {
        self.simulation.world()
    }

    pub fn world_type(&self) -> &'static WorldType {
        self.simulation.world_type()
    }

    pub fn tick(&self) -> u64 {
        self.playback.tick()
    }

    /// The simulation, and that of a comparison.
    pub fn sides(&self) -> impl Iterator<Item = &'w Simulation> + use<'w> {
        [self.simulation].into_iter().chain(&self.comparison.0)
    }

    pub fn is_comparing(&self) -> bool {
        self.comparison.0.is_some()
    }

    pub fn to_run(&self) -> Run {
        Run::of(self.simulation, self.presentation)
    }

    /// As the user has set it, for saving.
    pub fn present_view(&self) -> View {
        View {
            kind: self.annotations.view,
            scores: self.annotations.scores,
            speed: Some(self.playback.speed),
            overlays: self.annotations.overlays.clone(),
            pinned: self
                .annotations
                .pinned
                .iter()
                .map(|param| param.key.into())
                .collect(),
            ..self.presentation.view.clone()
        }
    }

    /// The camera as it stands.
    pub fn camera_cue(&self) -> CueKind {
        let follow = self
            .camera
            .followed()
            .and_then(|actor| name_of(self.world(), actor));
        CueKind::Camera {
            view: Some(self.camera.destination()),
            rides: self.camera.is_riding() && follow.is_some(),
            follow,
        }
    }

    pub fn title(&self) -> Text {
        self.presentation.title_for(self.world_type())
    }

    pub fn listing(&self) -> Option<Listing> {
        self.simulation.listing()
    }

    /// The ticks that the timeline spans.
    pub fn span(&self) -> RangeInclusive<u64> {
        let first = self.sides().map(Simulation::first_tick).max().unwrap_or(0);
        let last = self
            .sides()
            .map(|side| side.log().end.tick)
            .max()
            .unwrap_or(0);
        first..=last.max(first)
    }

    pub fn is_over(&self) -> bool {
        is_over(self.playback, self.simulation, self.comparison)
    }

    /// Whether the next frame may look different from this one.
    pub fn is_animating(&self) -> bool {
        if self.playback.is_frozen() {
            return self.playback.is_working()
                || (self.camera.is_moving() && !self.camera.is_cued());
        }
        if self.playback.mode == Mode::Preview {
            return !self.is_over();
        }
        (self.playback.is_playing && !self.is_over())
            || !self.playback.is_at_rest()
            || self.annotations.note().is_some()
            || self.annotations.former_scores().is_some()
            || self.camera.is_moving()
            || (has_ended(self.simulation, self.comparison) && !self.playback.has_shown_end())
            || self.former.is_some_and(FormerRun::is_working)
    }
}
