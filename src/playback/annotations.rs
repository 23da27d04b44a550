//! What is shown with the world: overlays, the selected actor, those that cues point at, and the
//! note on a changed parameter.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::actors::find_actor;
use super::camera::CameraRig;
use super::pace::{PlayTime, Played};
use super::playhead::{Mode, Playback};
use crate::document::cue::{Cue, CueKind};
use crate::document::entity::Shown;
use crate::document::presentation::Presentation;
use crate::document::viewing::{Overlays, ScoreCard, ViewKind};
use crate::sim::{Edit, Identity, Occupancy, Param, Params, Simulation, world_type};
use crate::text::Text;

const NOTE_SECONDS: f64 = 3.0;
/// For the card with the scores to come or go.
const SLIDING_SECONDS: f64 = 0.7;

#[derive(Component, Clone)]
pub(crate) struct Annotations {
    pub view: ViewKind,
    pub scores: ScoreCard,
    /// What a cue has just replaced, with the seconds that it has left.
    former_scores: Option<(ScoreCard, f64)>,
    pub overlays: Overlays,
    pub selected: Option<Identity>,
    /// The parameter whose meaning the world shows.
    pub explained: Option<&'static Param>,
    /// The parameters that stay in view.
    pub pinned: Vec<&'static Param>,
    /// The actor of each spotlight and callout that has begun, by the cue's number.
    pub pointed_at: BTreeMap<usize, Identity>,
    /// With the seconds that it has left.
    note: Option<(Text, f64)>,
}

impl Annotations {
    pub fn new(presentation: &Presentation, params: &Params) -> Self {
        let pinned = presentation.view.pinned.iter();
        Self {
            view: presentation.view.kind,
            scores: presentation.view.scores,
            former_scores: None,
            explained: None,
            pinned: pinned.filter_map(|key| params.find(key).ok()).collect(),
            overlays: presentation.view.overlays.clone(),
            selected: None,
            pointed_at: BTreeMap::new(),
            note: None,
        }
    }

    pub fn note(&self) -> Option<&Text> {
        self.note.as_ref().map(|(note, _)| note)
    }

    /// While the scores give way to others: the former ones, and how much of them is left.
    pub fn former_scores(&self) -> Option<(ScoreCard, f32)> {
        let (former, left) = self.former_scores?;
        let share = EaseFunction::SmoothStep.sample_clamped((left / SLIDING_SECONDS) as f32);
        Some((former, share))
    }

    pub(super) fn show_note(&mut self, note: Option<Text>) {
        self.note = note.map(|note| (note, NOTE_SECONDS));
    }

    /// `age` is the time since the cue began.
    fn show_cue(&mut self, number: usize, cue: &Cue, age: f64, world: &World) {
        match &cue.kind {
            CueKind::Overlays(overlays) => self.overlays = overlays.clone(),
            CueKind::View(kind) => self.view = *kind,
            CueKind::Scores(scores) => {
                let former = std::mem::replace(&mut self.scores, *scores);
                self.former_scores =
                    (age < SLIDING_SECONDS).then_some((former, SLIDING_SECONDS - age));
            }
            CueKind::Spotlight(actor) | CueKind::Callout { actor, .. }
                if cue.seconds.is_none_or(|seconds| age < seconds) =>
            {
                self.pointed_at
                    .extend(find_actor(world, actor).map(|actor| (number, actor)));
            }
            CueKind::Edits { edits, .. } if age < NOTE_SECONDS => {
                if let Some(setting) = edits.iter().rfind(|edit| matches!(edit, Edit::Set { .. })) {
                    self.note = Some((setting.describe(world_type(world)), NOTE_SECONDS - age));
                }
            }
            _ => {}
        }
    }
}

fn count_down<T>(passing: &mut Option<(T, f64)>, seconds: f64) {
    passing.take_if(|(_, left)| {
        *left -= seconds;
        *left <= 0.0
    });
}

/// The camera swings from cue to cue for the time between them, so a seek in a film finds it where
/// playing would have taken it.
pub(super) fn follow_run(
    time: Res<PlayTime>,
    mut played: ResMut<Messages<Played>>,
    run: Single<
        (
            &Simulation,
            &Presentation,
            &Playback,
            &mut Annotations,
            &mut CameraRig,
        ),
        With<Shown>,
    >,
) {
    let (simulation, presentation, playback, mut annotations, mut camera) = run.into_inner();
    let world = simulation.world();
    let map = world.resource::<Occupancy>().size();
    let moment = playback.moment(world);
    let is_film = playback.mode != Mode::Free && presentation.is_scripted();
    let mut unswung = if playback.is_frozen() && camera.is_cued() {
        0.0
    } else {
        time.seconds
    };
    let mut moves_camera = true;
    let mut selects = true;
    if !(playback.is_frozen() && is_film) {
        count_down(&mut annotations.note, time.seconds);
        count_down(&mut annotations.former_scores, time.seconds);
    }
    for event in played.drain() {
        match event {
            Played::Seeked { keeps_view } => {
                annotations.pointed_at.clear();
                selects = !keeps_view;
                moves_camera = !keeps_view || camera.is_cued();
                if is_film {
                    annotations.overlays = presentation.view.overlays.clone();
                    annotations.view = presentation.view.kind;
                    annotations.note = None;
                    annotations.scores = presentation.view.scores;
                    annotations.former_scores = None;
                    annotations.selected = annotations.selected.filter(|_| keeps_view);
                }
                if is_film && moves_camera {
                    *camera = CameraRig::default();
                    unswung = playback.time();
                }
            }
            Played::Cue(number) => {
                let cue = &presentation.cues[number];
                let start = playback.timetable.timings[number].span.start;
                let age = (playback.time() - start).max(0.0);
                annotations.show_cue(number, cue, age, world);
                let actor = || cue.kind.actor().and_then(|name| find_actor(world, name));
                if let CueKind::Camera { view, rides, .. } = cue.kind
                    && moves_camera
                {
                    camera.swing(map, (unswung - age).max(0.0) as f32);
                    unswung = unswung.min(age);
                    // A film opens on its first view.
                    let seconds = cue.seconds.or((start == 0.0).then_some(0.0));
                    camera.take_cue(view, actor(), rides, seconds, map);
                    camera.aim(world, moment);
                }
                if matches!(cue.kind, CueKind::Camera { .. } | CueKind::Select(_)) && selects {
                    // The inspector's marks would clutter a rider's way.
                    let rides = matches!(cue.kind, CueKind::Camera { rides: true, .. });
                    annotations.selected = if rides { None } else { actor() };
                }
            }
            Played::Setting(edit) => {
                annotations.show_note(Some(edit.describe(simulation.world_type())))
            }
        }
    }
    camera.aim(world, moment);
    camera.swing(map, unswung as f32);
}
