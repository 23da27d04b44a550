//! Notes a live take frame by frame, and turns it into cues that play the same film.

use bevy::prelude::Entity;
use std::path::PathBuf;

use std::sync::Arc;

use super::pace::{PaceSample, pace_cues};
use crate::document::cue::{Cue, CueKind, MAX_SECONDS, Trim};
use crate::document::presentation::{MAX_SOUNDS, Presentation, Sound};
use crate::document::recue::with_amended_start;
use crate::document::scene::Run;
use crate::document::viewing::{CameraView, Overlays, ScoreCard, Speed, ViewKind};
use crate::film::script::{Script, rounded};
use crate::playback::actors::name_of;
use crate::playback::run_view::RunViewItem;
use crate::playback::timetable::RunEnd;
use crate::sim::{Clock, Edit, Identity, RunLog};
use crate::text::Text;

/// A hand that rests for longer than this has ended its move of the camera.
const GESTURE_GAP: f64 = 0.2;
/// A longer move becomes several cues, so that its path is kept.
const LONGEST_GESTURE: f64 = 1.5;
/// The edits of one tick within this time share a cue.
const STROKE_SECONDS: f64 = 0.3;

/// A stretch of a take in which one run went forward. Cues cannot go back or start anew.
#[derive(Clone)]
pub(crate) struct TakePart {
    /// The one that was filmed.
    pub document: Entity,
    pub run: Arc<Run>,
    pub seconds: f64,
}

#[derive(Clone, Default)]
pub(crate) struct Take {
    stretches: Vec<Stretch>,
    seconds: f64,
    /// What is said during it.
    voice: Option<PathBuf>,
}

impl Take {
    pub fn with_voice(voice: Option<PathBuf>) -> Self {
        Self {
            voice,
            ..Self::default()
        }
    }

    pub fn drop_voice(&mut self) {
        self.voice = None;
    }

    /// For each frame that is filmed.
    pub fn note(&mut self, document: Entity, run: &RunViewItem, frame_seconds: f64) {
        if !self
            .stretches
            .last()
            .is_some_and(|stretch| stretch.document == document && stretch.goes_on_in(run))
        {
            self.stretches.pop_if(|stretch| stretch.is_fleeting());
            self.stretches
                .push(Stretch::new(document, run, self.seconds, frame_seconds));
        }
        if let Some(stretch) = self.stretches.last_mut() {
            stretch.note(run);
        }
        self.seconds += frame_seconds;
    }

    /// It may have to build a world.
    pub fn finish(mut self) -> Vec<TakePart> {
        self.stretches.pop_if(|stretch| stretch.is_fleeting());
        self.stretches
            .into_iter()
            .filter_map(|stretch| stretch.into_part(self.voice.clone()).ok())
            .collect()
    }
}

/// What the cues so far leave the picture with.
#[derive(Clone, Default)]
struct Seen {
    overlays: Overlays,
    view: ViewKind,
    scores: ScoreCard,
    camera: CameraView,
    followed: Option<Identity>,
    rides: bool,
    selected: Option<Identity>,
    /// The scene's own cues that show, each with its place among the notes.
    showing: Vec<(usize, usize)>,
    edits: usize,
    last_edit: Option<(Clock, Edit)>,
}

#[derive(Clone)]
struct Stretch {
    document: Entity,
    log: RunLog,
    presentation: Presentation,
    /// In seconds of the take.
    began: f64,
    frame_seconds: f64,
    samples: Vec<PaceSample>,
    /// With their times in the take.
    notes: Vec<(f64, Cue)>,
    seen: Seen,
    /// Where the run ended, if it has in the latest frame.
    end: Option<RunEnd>,
}

impl Stretch {
    fn new(document: Entity, run: &RunViewItem, began: f64, frame_seconds: f64) -> Self {
        let mut presentation = Presentation {
            view: run.present_view(),
            ..run.presentation.clone()
        };
        presentation.view.film_ticks = None;
        Self {
            document,
            log: run.simulation.log().clone(),
            presentation,
            began,
            frame_seconds,
            samples: Vec::new(),
            notes: Vec::new(),
            seen: Seen {
                overlays: run.annotations.overlays.clone(),
                view: run.annotations.view,
                scores: run.annotations.scores,
                ..Seen::default()
            },
            end: None,
        }
    }

    fn now(&self) -> f64 {
        self.samples.len() as f64 * self.frame_seconds
    }

    /// Dragging a slider that rebuilds the world makes a run a frame.
    fn is_fleeting(&self) -> bool {
        self.now() < 0.5
    }

    fn goes_on_in(&self, run: &RunViewItem) -> bool {
        let log = run.simulation.log();
        let applied = run.simulation.applied_edits();
        let last_edit = self
            .seen
            .edits
            .checked_sub(1)
            .and_then(|last| applied.get(last));
        Arc::ptr_eq(&self.log.start.layout, &log.start.layout)
            && self.presentation.compare == run.presentation.compare
            && last_edit.map(|dated| (dated.at, dated.edit.clone())) == self.seen.last_edit
            && self
                .samples
                .last()
                .is_none_or(|last| last.ticks <= PaceSample::ticks_of(run.playback))
    }

    fn note(&mut self, run: &RunViewItem) {
        self.note_edits(run);
        self.note_view(run);
        self.note_cues(run);
        let log = run.simulation.log();
        self.log.replies = log.replies.clone();
        self.log.logged_beats = log.logged_beats;
        self.end = run
            .playback
            .timetable
            .end
            .filter(|end| *end == RunEnd::Over(run.tick()));
        self.samples.push(PaceSample::of(run));
    }

    fn push(&mut self, kind: CueKind, seconds: Option<f64>) {
        self.notes.push((
            self.now(),
            Cue {
                seconds,
                ..Cue::new(0, kind)
            },
        ));
    }

    fn note_edits(&mut self, run: &RunViewItem) {
        let log = run.simulation.log();
        let applied = run.simulation.applied_edits();
        let now = self.now();
        for dated in &applied[self.seen.edits..] {
            self.seen.last_edit = Some((dated.at, dated.edit.clone()));
            // What was done to the start before the take is worked into the start.
            if dated.at.beat == 0 && self.samples.is_empty() && !log.is_planned(dated) {
                continue;
            }
            let planned = log.as_planned(dated);
            if let Some((time, cue)) = self.notes.last_mut()
                && let CueKind::Edits { edits, idle_beats } = &mut cue.kind
                && (cue.tick, *idle_beats) == (planned.tick, planned.idle_beats)
                && now - *time < STROKE_SECONDS
            {
                edits.push(planned.edit);
            } else {
                self.notes.push((now, Cue::of_edit(planned)));
            }
        }
        self.seen.edits = applied.len();
    }

    fn note_view(&mut self, run: &RunViewItem) {
        let name = |actor: Option<Identity>| actor.and_then(|actor| name_of(run.world(), actor));
        if self.seen.overlays != run.annotations.overlays {
            self.seen.overlays = run.annotations.overlays.clone();
            self.push(CueKind::Overlays(self.seen.overlays.clone()), None);
        }
        if self.seen.view != run.annotations.view {
            self.seen.view = run.annotations.view;
            self.push(CueKind::View(self.seen.view), None);
        }
        if self.seen.scores != run.annotations.scores {
            self.seen.scores = run.annotations.scores;
            self.push(CueKind::Scores(self.seen.scores), None);
        }
        let camera = (
            run.camera.destination(),
            run.camera.followed(),
            run.camera.is_riding(),
        );
        if camera != (self.seen.camera, self.seen.followed, self.seen.rides) {
            (self.seen.camera, self.seen.followed, self.seen.rides) = camera;
            let known_notes = self.notes.len();
            let kind = run.camera_cue();
            match run.camera.glide_seconds() {
                _ if self.samples.is_empty() => self.push(kind, Some(0.0)),
                Some(0.0) => self.note_hand_on_camera(kind),
                seconds => self.push(kind, seconds),
            }
            // A new cue for the camera selects whom it follows without riding, or nobody.
            if self.notes.len() > known_notes {
                self.seen.selected = run.camera.followed().filter(|_| !run.camera.is_riding());
            }
        }
        if self.seen.selected != run.annotations.selected {
            self.seen.selected = run.annotations.selected;
            self.push(
                CueKind::Select(name(self.seen.selected).unwrap_or_default()),
                None,
            );
        }
    }

    /// Dragging or turning the wheel moves the camera a little in each frame.
    fn note_hand_on_camera(&mut self, kind: CueKind) {
        let now = self.now();
        let is_camera = |(_, cue): &(f64, Cue)| matches!(cue.kind, CueKind::Camera { .. });
        if let Some(number) = self.notes.iter().rposition(is_camera)
            && let (start, cue) = &mut self.notes[number]
            && cue
                .seconds
                .is_some_and(|seconds| seconds > 0.0 && now - (*start + seconds) <= GESTURE_GAP)
            && now - *start <= LONGEST_GESTURE
        {
            cue.kind = kind;
            cue.seconds = Some(rounded(now - *start));
            return;
        }
        let cue = Cue::new(0, kind).lasting(rounded(self.frame_seconds));
        self.notes.push((now - self.frame_seconds, cue));
    }

    /// The scene's captions and the like go into the take for as long as they have shown in it.
    fn note_cues(&mut self, run: &RunViewItem) {
        let before = std::mem::take(&mut self.seen.showing);
        let now = self.now();
        for showing in run.showing() {
            if !showing.cue.kind.is_drawn() || showing.cue.kind.holds() {
                continue;
            }
            let known = before.iter().find(|(number, _)| *number == showing.number);
            let place = known.map_or(self.notes.len(), |(_, place)| *place);
            if known.is_none() {
                self.push(showing.cue.kind.clone(), None);
            }
            let (start, cue) = &mut self.notes[place];
            cue.seconds = Some(rounded(now + self.frame_seconds - *start).min(MAX_SECONDS));
            self.seen.showing.push((showing.number, place));
        }
    }

    fn into_part(mut self, voice: Option<PathBuf>) -> Result<TakePart, Text> {
        let seconds = self.now();
        let first = &self.samples[0];
        let first_speed = if first.speed == Speed::UNLIMITED {
            self.presentation
                .first_speed(self.log.start.spec.world_type)
        } else {
            first.speed
        };
        let (cues, offset) = pace_cues(&self.samples, self.frame_seconds, first_speed);
        self.presentation.view.speed = Some(first_speed);
        self.presentation.cues = cues;
        let mut script = Script::new(self.presentation, first_speed, self.end);
        for (time, cue) in self.notes {
            // A take that begins in mid-run has its first view from the start.
            let at = if time == 0.0 && matches!(cue.kind, CueKind::Camera { .. }) {
                0.0
            } else {
                offset + time
            };
            match cue.kind {
                CueKind::Edits { .. } => script.place_at_own_tick(cue, at),
                _ => _ = script.place(cue, at),
            }
        }
        script.trim(Trim::In, offset);
        script.trim(Trim::Out, offset + seconds);

        let mut presentation = script.presentation;
        if let Some(file) = voice.filter(|_| presentation.sounds.len() < MAX_SOUNDS) {
            presentation
                .sounds
                .push(Sound::new(file, rounded(offset - self.began)));
        }
        let log = with_amended_start(&self.log)?.replanned(presentation.planned_edits(), u64::MAX);
        Ok(TakePart {
            document: self.document,
            run: Arc::new(Run { presentation, log }),
            seconds,
        })
    }
}
