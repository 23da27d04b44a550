//! Where a document is in its run and in its film, and where it is going.

use bevy::prelude::{Component, World};

use super::moment::Moment;
use super::timetable::{INSTANT, Position, RunEnd, Timetable};
use crate::document::comparison::Comparison;
use crate::document::presentation::Presentation;
use crate::document::viewing::Speed;
use crate::jobs::Deadline;
use crate::sim::{Simulation, WorldType, clock, world_type};

/// After the end of a run its last effects fade and the flourish plays, for this many seconds.
pub(crate) const FLOURISH_SECONDS: f64 = 1.8;
/// The result has been read by then.
pub(super) const AFTERGLOW_SECONDS: f64 = 3.0;
/// What "as fast as possible" means on film.
const FASTEST_ON_FILM: f64 = 1000.0;
/// A playhead this near to a stop is at it.
const AT_STOP_SECONDS: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    /// The user has the last word on speed and camera.
    Free,
    /// Exactly as the film will be, up to its last second.
    Preview,
    /// The same, for as long as it is asked to.
    Export,
}

/// A tick that the run is working toward.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Step(u64),
    Seek(u64),
}

#[derive(Component)]
pub(crate) struct Playback {
    /// It stays set at the end of a run, so that an edit lets the run carry on.
    pub is_playing: bool,
    pub speed: Speed,
    /// Playing stops here.
    pub last_tick: u64,
    pub mode: Mode,
    /// A preview that is a talk.
    pub waits_at_stops: bool,
    pub timetable: Timetable,
    pub(super) position: Position,
    /// Seconds since the run was seen to end.
    pub(super) afterglow: f64,
    pub(super) goal: Option<Goal>,
    /// The second of the film that a seek is for, if it is not just for a tick.
    sought_time: Option<f64>,
    /// That seek leaves the camera and the selection as the user has them.
    keeps_view: bool,
    /// The speed before any cue.
    first_speed: Speed,
    /// This many cues have been played, in the timetable's order.
    played_cues: usize,
}

impl Playback {
    pub fn new(presentation: &Presentation, world_type: &WorldType, tick: u64) -> Self {
        let speed = presentation.first_speed(world_type);
        Self {
            is_playing: true,
            speed,
            last_tick: u64::MAX,
            mode: Mode::Free,
            waits_at_stops: false,
            timetable: Timetable::new(&presentation.cues, speed, None),
            position: Position::at(0),
            afterglow: 0.0,
            goal: Some(Goal::Seek(tick)),
            sought_time: None,
            keeps_view: false,
            first_speed: speed,
            played_cues: 0,
        }
    }

    pub fn tick(&self) -> u64 {
        self.position.tick
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// In seconds of film.
    pub fn time(&self) -> f64 {
        self.timetable.time_of(self.position)
    }

    /// The same, or where a seek is going.
    pub fn playhead(&self) -> f64 {
        self.sought_time.unwrap_or_else(|| self.time())
    }

    pub fn first_speed(&self) -> Speed {
        self.first_speed
    }

    /// Where the picture of one side is. Time runs on for a side that has ended.
    pub fn moment(&self, side: &World) -> Moment {
        let tick = clock(side).tick;
        let ahead = match self.goal {
            Some(Goal::Seek(_)) => 0.0,
            _ => self.tick() as f64 - tick as f64,
        };
        let after_end = self.afterglow.min(FLOURISH_SECONDS) * world_type(side).pace;
        Moment {
            tick,
            since: (ahead + self.position.glide - 1.0 + after_end).max(-1.0) as f32,
        }
    }

    /// Whether the end of the run has been on screen for long enough to be read.
    pub fn has_shown_end(&self) -> bool {
        self.afterglow >= AFTERGLOW_SECONDS
    }

    /// The tick that a seek is still on its way to.
    pub fn seeking(&self) -> Option<u64> {
        if let Some(Goal::Seek(tick)) = self.goal {
            Some(tick)
        } else {
            None
        }
    }

    pub fn is_working(&self) -> bool {
        self.goal.is_some()
    }

    /// A paused film stays between two ticks, where a paused run glides on to the next.
    pub fn is_frozen(&self) -> bool {
        self.mode != Mode::Free && !self.is_playing
    }

    /// The latest tick has been shown in full, and no other is asked for.
    pub(super) fn is_at_rest(&self) -> bool {
        self.position.glide >= 1.0 && self.goal.is_none()
    }

    pub(super) fn is_holding(&self) -> bool {
        self.position.held + INSTANT < self.timetable.hold(self.tick())
    }

    pub(super) fn is_film_over(&self) -> bool {
        let last = self.timetable.last_second();
        self.goal.is_none() && last.is_some_and(|last| self.time() + INSTANT >= last)
    }

    pub fn seek(&mut self, tick: u64) {
        self.goal = Some(Goal::Seek(tick));
        self.sought_time = None;
        self.keeps_view = false;
    }

    pub fn seek_time(&mut self, time: f64) {
        self.seek(self.timetable.position_at(time).tick.min(self.last_tick));
        self.sought_time = Some(time.max(0.0));
    }

    /// Playing gives the camera back to the cues, and after the last second starts at the first.
    pub(super) fn toggle_preview(&mut self) {
        let is_over = self.is_film_over();
        self.is_playing = is_over || !self.is_playing;
        if self.is_playing {
            self.seek_time(if is_over {
                self.timetable.first_second()
            } else {
                self.playhead()
            });
        }
    }

    /// After the cues have changed: the same second, as they now have it.
    pub fn refresh_at(&mut self, time: f64) {
        self.seek_time(time);
        self.keeps_view = true;
    }

    /// Likewise for a tick, after an undo.
    pub(super) fn refresh_at_tick(&mut self, tick: u64) {
        self.seek(tick);
        self.keeps_view = true;
    }

    pub fn next_stop(&self) -> Option<f64> {
        let after = self.playhead() + AT_STOP_SECONDS;
        self.timetable.stops().find(|stop| *stop > after)
    }

    pub fn previous_stop(&self) -> Option<f64> {
        let before = self.playhead() - AT_STOP_SECONDS;
        self.timetable.stops().rfind(|stop| *stop < before)
    }

    pub fn is_at_stop(&self) -> bool {
        self.timetable
            .stops()
            .any(|stop| (stop - self.playhead()).abs() <= AT_STOP_SECONDS)
    }

    /// Ends playing once this stop is reached.
    pub(super) fn wait_at(&mut self, stop: f64) {
        self.is_playing &= self.time() + AT_STOP_SECONDS < stop;
    }

    /// Where a seek that comes to `tick` ends.
    pub(super) fn sought_position(&self, tick: u64) -> Position {
        let table = &self.timetable;
        match self.sought_time.map(|time| table.position_at(time)) {
            Some(position) if position.tick == tick => position,
            _ => table.after_cues_of(tick),
        }
    }

    /// Returns whether the view stays as the user has it.
    pub(super) fn finish_seek(&mut self, tick: u64) -> bool {
        self.position = self.sought_position(tick);
        self.afterglow = if self.sought_time.take().is_some() {
            0.0
        } else {
            AFTERGLOW_SECONDS
        };
        self.goal = None;
        self.played_cues = 0;
        if self.mode != Mode::Free {
            self.speed = self.first_speed;
        }
        self.keeps_view
    }

    /// Pauses, and makes one tick more than is asked for already.
    pub(super) fn step(&mut self) {
        self.is_playing = false;
        match self.goal {
            Some(Goal::Seek(tick)) => self.seek(tick + 1),
            _ if self.mode != Mode::Free => self.seek(self.position.reached_tick() + 1),
            Some(Goal::Step(tick)) => self.goal = Some(Goal::Step(tick + 1)),
            None => self.goal = Some(Goal::Step(self.tick() + 1)),
        }
    }

    pub(super) fn step_back(&mut self) {
        let tick = self
            .goal
            .map_or(self.tick(), |(Goal::Seek(tick) | Goal::Step(tick))| tick);
        self.seek(tick.saturating_sub(1));
        self.is_playing = false;
    }

    /// An edit ends a seek, since it has replaced the future that the seek was heading for.
    pub(super) fn stop_seeking(&mut self, tick: u64) {
        if self
            .goal
            .take_if(|goal| matches!(goal, Goal::Seek(_)))
            .is_some()
        {
            self.sought_time = None;
            self.position = Position::at(tick);
        }
    }

    /// Pauses where the simulation is, even on the way to a tick or between two.
    pub fn halt(&mut self, simulation: &Simulation, comparison: &mut Comparison) {
        self.is_playing = false;
        self.goal = None;
        self.sought_time = None;
        self.position = self.sought_position(simulation.clock().tick);
        if let Some(second) = &mut comparison.0 {
            second.seek(self.tick(), Deadline::Never);
        }
    }

    /// How much of this time may be played.
    pub(super) fn playable(&self, seconds: f64) -> f64 {
        let last = self
            .timetable
            .last_second()
            .filter(|_| self.mode == Mode::Preview);
        let last = self.next_stop().filter(|_| self.waits_at_stops).or(last);
        last.map_or(seconds, |last| seconds.min(last - self.time()).max(0.0))
    }

    pub(super) fn speed_after(&self, tick: u64) -> Speed {
        match self.mode {
            Mode::Free => self.speed,
            Mode::Preview | Mode::Export => self.timetable.speed_after(tick),
        }
    }

    pub(super) fn glide_on(&mut self, ticks: f64) {
        self.position.glide = (self.position.glide + ticks).min(1.0);
    }

    /// Returns the seconds that are left over.
    pub(super) fn spend_on_glide(&mut self, seconds: f64) -> f64 {
        let speed = self.speed_after(self.tick().saturating_sub(1)).get();
        let to_go = 1.0 - self.position.glide;
        if seconds * speed < to_go - INSTANT {
            self.position.glide += seconds * speed;
            return 0.0;
        }
        self.position.glide = 1.0;
        (seconds - to_go / speed).max(0.0)
    }

    pub(super) fn take_due_cue(&mut self) -> Option<usize> {
        let number = *self.timetable.order.get(self.played_cues)?;
        let is_due = self.timetable.has_begun(number, self.position);
        self.played_cues += usize::from(is_due);
        is_due.then_some(number)
    }

    pub fn set_end(&mut self, end: Option<RunEnd>, presentation: &Presentation) {
        self.timetable
            .renew(&presentation.cues, self.first_speed, end);
        // Cues that have played at an end which is none play again when their tick comes.
        let played = self.timetable.order.iter().take(self.played_cues);
        self.played_cues = played
            .take_while(|number| self.timetable.has_begun(**number, self.position))
            .count();
    }

    /// Works out the timetable anew. A scene without cues is filmed at the window's speed.
    pub fn retime(
        &mut self,
        end: Option<RunEnd>,
        presentation: &Presentation,
        world_type: &WorldType,
    ) {
        self.first_speed = match presentation.is_scripted() {
            true => presentation.first_speed(world_type),
            false if self.speed == Speed::UNLIMITED => Speed::new(FASTEST_ON_FILM),
            false => self.speed,
        };
        self.set_end(end, presentation);
    }
}
