//! Playing a document through time, the same for the window and the recorder: pace, cues, camera, undo.

mod camera;
mod comparison;
mod editing;
#[cfg(test)]
mod tests;

pub(crate) use camera::{CameraRig, placement};
pub(crate) use editing::{Change, Gesture};

use crate::scene::presentation::{Cue, Overlays, Speed};
use crate::scene::{Presentation, Run};
use crate::sim::*;
use crate::text::Text;
use bevy::prelude::World;
use comparison::Rival;
use std::sync::Arc;

pub(crate) const DEFAULT_BUDGET_MIB: u32 = 256;
/// How long the note on a changed parameter shows.
const NOTE_SECONDS: f64 = 3.0;
/// A single step glides at least this fast, in ticks a second.
const SLOWEST_GLIDE: f64 = 5.0;

/// Drives the simulation in a `World` that its caller owns.
pub(crate) struct Player {
    presentation: Arc<Presentation>,
    timeline: Timeline,
    rival: Option<Rival>,
    /// Present if a history is kept.
    meter: Option<MemoryMeter>,
    pub budget_mib: u32,
    journal: editing::Journal,

    /// It stays set at the end of a run, so that an edit lets the run carry on.
    pub playing: bool,
    pub speed: Speed,
    /// Playing stops here.
    pub last_tick: u64,
    tick: u64,
    /// How far the picture is from the previous tick to this one, up to 1.
    glide: f64,
    goal: Option<Goal>,
    /// Seconds left of a cue's pause.
    hold: f64,
    /// The cues before this tick have been played.
    next_cue_tick: u64,

    pub camera: CameraRig,
    pub overlays: Overlays,
    pub selected: Option<Identity>,
    pub caption: Option<Text>,
    note: Option<(Text, f64)>,
}

/// A tick that the run is working toward.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Step(u64),
    Seek(u64),
}

impl Player {
    pub fn new(world: &mut World, document: Run, meter: Option<MemoryMeter>) -> Result<Self, Text> {
        let rival = Rival::of(&document, meter.clone())?;
        let Run { presentation, log } = document;
        let mut player = Self {
            speed: Speed::UNLIMITED,
            timeline: Timeline::start(world, log, meter.clone()),
            presentation,
            rival,
            meter,
            budget_mib: DEFAULT_BUDGET_MIB,
            journal: editing::Journal::default(),
            playing: true,
            last_tick: u64::MAX,
            tick: 0,
            glide: 1.0,
            goal: None,
            hold: 0.0,
            next_cue_tick: 0,
            camera: CameraRig::default(),
            overlays: Overlays::new(),
            selected: None,
            caption: None,
            note: None,
        };
        player.stage_afresh(world);
        Ok(player)
    }

    /// Takes over how the scene wants to be shown.
    fn stage_afresh(&mut self, world: &World) {
        self.speed = self.presentation.view.speed.unwrap_or(Speed::new(rules(world).pace()));
        self.overlays = self.presentation.view.overlays.clone();
        (self.camera, self.selected, self.caption, self.note) = (CameraRig::default(), None, None, None);
        self.next_cue_tick = 0;
        self.play_cues(world);
    }

    pub fn document(&self) -> Run {
        Run { presentation: self.presentation.clone(), log: self.timeline.log().clone() }
    }

    pub fn presentation(&self) -> &Presentation {
        &self.presentation
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The second run of a comparison.
    pub fn rival(&self) -> Option<(&World, &Timeline)> {
        self.rival.as_ref().map(|rival| (&rival.world, &rival.timeline))
    }

    pub fn title(&self, world: &World) -> Text {
        self.presentation.title.clone().unwrap_or_else(|| rules(world).title().into())
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The ticks that the timeline spans.
    pub fn span(&self) -> std::ops::RangeInclusive<u64> {
        let timelines = || [Some(&self.timeline), self.rival().map(|(_, timeline)| timeline)].into_iter().flatten();
        let first = timelines().map(Timeline::first_tick).max().unwrap_or(0);
        first..=timelines().map(|timeline| timeline.log().end.tick).max().unwrap_or(0).max(first)
    }

    /// How far the actors of `side` have come since their previous tick.
    pub fn glide(&self, side: &World) -> f32 {
        if clock(side).tick == self.tick { self.glide as f32 } else { 1.0 }
    }

    pub fn note(&self) -> Option<&Text> {
        self.note.as_ref().map(|(note, _)| note)
    }

    /// The tick that a seek is still on its way to.
    pub fn seeking(&self) -> Option<u64> {
        if let Some(Goal::Seek(tick)) = self.goal { Some(tick) } else { None }
    }

    pub fn is_working(&self) -> bool {
        self.goal.is_some()
    }

    pub fn has_ended(&self, world: &World) -> bool {
        verdict(world).is_some() && self.rival().is_none_or(|(world, _)| verdict(world).is_some())
    }

    /// No further tick will come, and the last has been shown.
    pub fn is_over(&self, world: &World) -> bool {
        (self.has_ended(world) || self.tick >= self.last_tick)
            && self.glide >= 1.0
            && self.hold <= 0.0
            && self.goal.is_none()
    }

    /// Whether the next frame may look different from this one.
    pub fn is_animating(&self, world: &World) -> bool {
        (self.playing && !self.is_over(world))
            || self.glide < 1.0
            || self.goal.is_some()
            || self.note.is_some()
            || self.camera.is_moving()
    }

    pub fn seek(&mut self, tick: u64) {
        self.goal = Some(Goal::Seek(tick));
    }

    /// Pauses where the world is, even on the way to a tick.
    pub fn halt(&mut self, world: &World) {
        (self.playing, self.goal, self.tick) = (false, None, clock(world).tick);
        if let Some(rival) = &mut self.rival {
            rival.timeline.seek(&mut rival.world, self.tick, Deadline::Never);
        }
    }

    /// For the debugger, which also stops at beats that are no ticks. False if the history does not reach there.
    pub fn go_to_beat(&mut self, world: &mut World, beat: u64) -> bool {
        let has_gone = self.timeline.go_to_beat(world, beat);
        self.halt(world);
        self.glide = 1.0;
        has_gone
    }

    /// Pauses, and makes one tick.
    pub fn step(&mut self) {
        self.playing = false;
        self.goal.get_or_insert(Goal::Step(self.tick + 1));
    }

    /// Lets `seconds` of playing time pass. Ticks that do not fit into the patience are not made up for later.
    pub fn advance(&mut self, world: &mut World, seconds: f64, deadline: Deadline) {
        self.fade_note(seconds);
        if let Some(goal) = self.goal {
            if self.pursue(world, goal, deadline) {
                self.glide = 0.0;
            }
        } else if !self.playing {
            self.glide = (self.glide + seconds * self.speed.get().max(SLOWEST_GLIDE)).min(1.0);
        } else if self.hold > 0.0 {
            self.hold -= seconds;
        } else {
            self.play(world, seconds, deadline);
        }
        self.camera.advance(world, self.glide(world), seconds);
        self.keep_budget(world);
    }

    /// Lets `seconds` pass for the picture alone, without a tick.
    pub fn linger(&mut self, world: &World, seconds: f64) {
        self.fade_note(seconds);
        self.glide = (self.glide + seconds * self.speed.get()).min(1.0);
        self.camera.advance(world, self.glide(world), seconds);
    }

    fn fade_note(&mut self, seconds: f64) {
        self.note = self.note.take().map(|(note, left)| (note, left - seconds)).filter(|(_, left)| *left > 0.0);
    }

    fn play(&mut self, world: &mut World, seconds: f64, deadline: Deadline) {
        // Rounding must not bring a tick one video frame early.
        const SLACK: f64 = 1e-6;
        self.glide += seconds * self.speed.get();
        while self.glide > 1.0 + SLACK {
            let speed = self.speed;
            self.play_cues(world);
            let goes_on = self.hold <= 0.0 && self.speed == speed && self.tick < self.last_tick;
            if !(goes_on && self.pursue(world, Goal::Step(self.tick + 1), deadline)) {
                break;
            }
            self.glide -= 1.0;
            // Looking at the time costs as much as a small tick.
            if (self.tick.is_multiple_of(16) || world.resource::<Roster>().count() > 16) && deadline.has_passed() {
                break;
            }
        }
        self.glide = self.glide.min(1.0);
    }

    /// Works toward a goal, and keeps it if the patience runs out. True when a step has made a new tick.
    fn pursue(&mut self, world: &mut World, goal: Goal, deadline: Deadline) -> bool {
        let (Goal::Step(tick) | Goal::Seek(tick)) = goal;
        let go = if goal == Goal::Step(tick) { Timeline::run_to } else { Timeline::seek };
        let ours = go(&mut self.timeline, world, tick, deadline);
        let theirs = self.rival.as_mut().is_none_or(|rival| go(&mut rival.timeline, &mut rival.world, tick, deadline));
        self.goal = (!ours || !theirs).then_some(goal);
        if self.goal.is_some() && goal == Goal::Step(tick) {
            return false;
        }
        self.tick = clock(world).tick.max(self.rival().map_or(0, |(world, _)| clock(world).tick));
        if goal == Goal::Seek(tick) {
            (self.glide, self.caption, self.next_cue_tick) = (1.0, None, 0);
            self.play_cues(world);
            self.hold = if self.tick == 0 { self.hold } else { 0.0 };
            return false;
        }
        let edits = &self.timeline.log().edits;
        let due = edits[edits.partition_point(|dated| dated.at.tick < tick)..]
            .iter()
            .take_while(|dated| dated.at.tick == tick);
        if let Some(latest) = due.filter(|dated| matches!(dated.edit, Edit::Set { .. })).last() {
            self.note = Some((latest.edit.describe(rules(world)), NOTE_SECONDS));
        }
        self.tick == tick
    }

    fn play_cues(&mut self, world: &World) {
        let (presentation, due) = (self.presentation.clone(), self.next_cue_tick..=self.tick);
        self.next_cue_tick = self.tick + 1;
        presentation.cues.iter().filter(|cue| due.contains(&cue.tick)).for_each(|cue| self.play_cue(world, cue));
    }

    fn play_cue(&mut self, world: &World, cue: &Cue) {
        self.speed = cue.speed.unwrap_or(self.speed);
        self.hold = cue.pause.filter(|_| cue.tick == self.tick).unwrap_or(0.0);
        if let Some(caption) = &cue.caption {
            self.caption = Some(caption.clone()).filter(|caption| !caption.en.is_empty());
        }
        if let Some(overlays) = &cue.overlays {
            self.overlays = overlays.clone();
        }
        if let Some(camera) = cue.camera {
            self.camera.glide_to(camera);
            self.selected = None;
        }
        if let Some(name) = &cue.follow {
            self.selected = camera::find_mover(world, name);
            self.camera.followed = self.selected;
        }
    }

    fn keep_budget(&mut self, world: &World) {
        // The meter does not see what the allocator wastes, nor the keyframe in the making.
        let (Some(meter), budget) = (&self.meter, ((self.budget_mib as usize) << 20) / 8 * 7) else { return };
        while meter.bytes() > budget && self.journal.forget_oldest_history() {}
        self.timeline.trim(world, budget);
        if let Some(rival) = &mut self.rival {
            rival.timeline.trim(&rival.world, budget);
        }
    }

    pub fn history_bytes(&self) -> usize {
        self.meter.as_ref().map_or(0, MemoryMeter::bytes)
    }
}
