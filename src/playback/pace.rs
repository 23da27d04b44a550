//! When ticks happen: at the chosen speed, one at a time, or as many as it takes to reach a tick.

use super::moment::Moment;
use crate::document::comparison::Comparison;
use crate::document::entity::Shown;
use crate::document::presentation::{Presentation, Speed};
use crate::document::tasks::Progress;
use crate::jobs::Deadline;
use crate::sim::{Edit, Roster, Simulation, WorldType, clock};
use crate::sim::{verdict, world_type};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use std::time::Duration;

/// A single step glides at least this fast, in ticks a second.
const SLOWEST_GLIDE: f64 = 5.0;

/// After the end of a run its last effects fade and the flourish plays, for this many seconds.
pub(crate) const FLOURISH_SECONDS: f64 = 1.8;
/// The result has been read by then.
const AFTERGLOW_SECONDS: f64 = 3.0;

/// What one fixed step may do.
#[derive(Resource, Default)]
pub(crate) struct PlayTime {
    pub seconds: f64,
    /// Ticks that do not fit before it are not made up for later.
    pub deadline: Deadline,
    /// The frame has no room for another tick, so only the picture moves.
    pub is_used_up: bool,
}

/// The part of a frame that ticks may take. The rest is for drawing and input.
#[derive(Resource)]
pub(crate) struct TickBudget {
    pub a_frame: Duration,
    /// Set by a frame's first fixed step, which therefore always gets to tick.
    deadline: Option<Deadline>,
}

impl Default for TickBudget {
    fn default() -> Self {
        Self {
            a_frame: Duration::from_millis(12),
            deadline: None,
        }
    }
}

pub(super) fn begin_frame(mut budget: ResMut<TickBudget>) {
    budget.deadline = None;
}

pub(super) fn measure_time(
    time: Res<Time<Fixed>>,
    mut budget: ResMut<TickBudget>,
    mut play_time: ResMut<PlayTime>,
) {
    // A slow frame owes many steps. With a heavy tick in each, the next frame would be slower
    // still.
    let is_used_up = budget.deadline.is_some_and(Deadline::has_passed);
    let a_frame = budget.a_frame;
    let deadline = *budget
        .deadline
        .get_or_insert_with(|| Deadline::after(a_frame));
    *play_time = PlayTime {
        seconds: time.delta_secs_f64(),
        deadline,
        is_used_up,
    };
}

#[derive(Component)]
pub(crate) struct Playback {
    /// It stays set at the end of a run, so that an edit lets the run carry on.
    pub is_playing: bool,
    pub speed: Speed,
    /// Playing stops here.
    pub last_tick: u64,
    tick: u64,
    /// How far the picture is from the previous tick to this one, up to 1.
    glide: f64,
    /// Seconds since the run was seen to end.
    afterglow: f64,
    goal: Option<Goal>,
    /// Seconds left of a cue's pause.
    hold: f64,
    /// The cues before this tick have been played.
    next_cue_tick: u64,
}

/// A tick that the run is working toward.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Step(u64),
    Seek(u64),
}

/// What has happened in a fixed step, for the picture to follow.
#[derive(Message)]
pub(super) enum Played {
    /// The cues from the start follow.
    Seeked,
    /// By its place among the scene's.
    Cue(usize),
    /// A parameter was set at a tick that has just been reached.
    Setting(Edit),
}

impl Playback {
    pub fn new(presentation: &Presentation, world_type: &WorldType, tick: u64) -> Self {
        Self {
            is_playing: true,
            speed: presentation
                .view
                .speed
                .unwrap_or(Speed::new(world_type.pace)),
            last_tick: u64::MAX,
            tick: 0,
            glide: 1.0,
            afterglow: 0.0,
            goal: Some(Goal::Seek(tick)),
            hold: 0.0,
            next_cue_tick: 0,
        }
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Where the picture of one side is. Time runs on for a side that has ended.
    pub fn moment(&self, side: &World) -> Moment {
        let tick = clock(side).tick;
        let ahead = match self.goal {
            Some(Goal::Seek(_)) => 0.0,
            _ => self.tick as f64 - tick as f64,
        };
        let after_end = self.afterglow.min(FLOURISH_SECONDS) * world_type(side).pace;
        Moment {
            tick,
            since: (ahead + self.glide - 1.0 + after_end).max(-1.0) as f32,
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

    /// The latest tick has been shown in full, and no other is asked for.
    pub(super) fn is_at_rest(&self) -> bool {
        self.glide >= 1.0 && self.goal.is_none()
    }

    pub(super) fn is_holding(&self) -> bool {
        self.hold > 0.0
    }

    pub fn seek(&mut self, tick: u64) {
        self.goal = Some(Goal::Seek(tick));
    }

    /// Pauses, and makes one tick more than is asked for already.
    pub(super) fn step(&mut self) {
        self.is_playing = false;
        self.goal = Some(match self.goal {
            Some(Goal::Seek(tick)) => Goal::Seek(tick + 1),
            Some(Goal::Step(tick)) => Goal::Step(tick + 1),
            None => Goal::Step(self.tick + 1),
        });
    }

    pub(super) fn step_back(&mut self) {
        let tick = self
            .goal
            .map_or(self.tick, |(Goal::Seek(tick) | Goal::Step(tick))| tick);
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
            self.tick = tick;
        }
    }

    /// Pauses where the simulation is, even on the way to a tick or between two.
    pub fn halt(&mut self, simulation: &Simulation, comparison: &mut Comparison) {
        self.is_playing = false;
        self.goal = None;
        self.tick = simulation.clock().tick;
        self.glide = 1.0;
        if let Some(second) = &mut comparison.0 {
            second.seek(self.tick, Deadline::Never);
        }
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Playing {
    playback: &'static mut Playback,
    simulation: &'static mut Simulation,
    comparison: &'static mut Comparison,
    presentation: &'static Presentation,
}

/// Runs the [`Tick`](crate::sim::Tick) schedule of the shown document as often as the time asks
/// for.
///
/// A document with a [`Progress`] is being rebuilt, and stands still meanwhile.
pub(super) fn run_ticks(
    time: Res<PlayTime>,
    run: Single<Playing, (With<Shown>, Without<Progress>)>,
    mut played: MessageWriter<Played>,
) {
    let mut run = run.into_inner();
    let playback = &mut *run.playback;
    let was_at_rest = playback.is_at_rest();
    if time.is_used_up {
        playback.glide = (playback.glide + time.seconds * playback.speed.get()).min(1.0);
    } else if let Some(goal) = playback.goal {
        if run.pursue(goal, time.deadline, &mut played) {
            run.playback.glide = 0.0;
        }
    } else if !playback.is_playing {
        let speed = playback.speed.get().max(SLOWEST_GLIDE);
        playback.glide = (playback.glide + time.seconds * speed).min(1.0);
    } else if playback.is_holding() {
        playback.hold -= time.seconds;
    } else {
        run.play(&time, &mut played);
    }

    if !has_ended(&run.simulation, &run.comparison) || !run.playback.is_at_rest() {
        run.playback.afterglow = 0.0;
    } else if was_at_rest {
        run.playback.afterglow = (run.playback.afterglow + time.seconds).min(AFTERGLOW_SECONDS);
    }
}

pub(super) fn has_ended(simulation: &Simulation, comparison: &Comparison) -> bool {
    let mut sides = [simulation].into_iter().chain(&comparison.0);
    sides.all(|side| verdict(side.world()).is_some())
}

impl PlayingItem<'_, '_> {
    fn play(&mut self, time: &PlayTime, played: &mut MessageWriter<Played>) {
        // Rounding must not bring a tick one video frame early.
        const SLACK: f64 = 1e-6;
        let speed = self.playback.speed;
        let is_crowd = self.simulation.world().resource::<Roster>().count() > 16;
        self.playback.glide += time.seconds * speed.get();
        while self.playback.glide > 1.0 + SLACK {
            self.play_cues(played);
            let tick = self.playback.tick;
            let goes_on = !self.playback.is_holding()
                && self.playback.speed == speed
                && tick < self.playback.last_tick;
            if !(goes_on && self.pursue(Goal::Step(tick + 1), time.deadline, played)) {
                break;
            }
            self.playback.glide -= 1.0;
            // Looking at the time costs as much as a small tick.
            if (is_crowd || (tick + 1).is_multiple_of(16)) && time.deadline.has_passed() {
                break;
            }
        }
        self.playback.glide = self.playback.glide.min(1.0);
    }

    /// Works toward a goal, and keeps it if the deadline passes. True when a step has made a new
    /// tick.
    fn pursue(
        &mut self,
        goal: Goal,
        deadline: Deadline,
        played: &mut MessageWriter<Played>,
    ) -> bool {
        let go = |simulation: &mut Simulation| match goal {
            Goal::Step(tick) => simulation.run_to(tick, deadline),
            Goal::Seek(tick) => simulation.seek(tick, deadline),
        };
        let is_reached = go(&mut self.simulation) & self.comparison.0.as_mut().is_none_or(go);
        self.playback.goal = (!is_reached).then_some(goal);
        let second_tick = self
            .comparison
            .0
            .as_ref()
            .map_or(0, |second| second.clock().tick);
        let now = self.simulation.clock().tick.max(second_tick);
        match goal {
            Goal::Step(_) if !is_reached => false,
            Goal::Step(tick) => {
                self.playback.tick = now;
                played.write_batch(self.setting_at(tick).map(Played::Setting));
                now == tick
            }
            Goal::Seek(_) => {
                self.playback.tick = now;
                self.playback.glide = 1.0;
                self.playback.afterglow = AFTERGLOW_SECONDS;
                self.playback.next_cue_tick = 0;
                played.write(Played::Seeked);
                self.play_cues(played);
                if now > 0 {
                    self.playback.hold = 0.0;
                }
                false
            }
        }
    }

    fn setting_at(&self, tick: u64) -> Option<Edit> {
        let edits = &self.simulation.log().edits;
        let from_then = &edits[edits.partition_point(|dated| dated.at.tick < tick)..];
        let due = from_then.iter().take_while(|dated| dated.at.tick == tick);
        due.map(|dated| &dated.edit)
            .filter(|edit| matches!(edit, Edit::Set { .. }))
            .last()
            .cloned()
    }

    fn play_cues(&mut self, played: &mut MessageWriter<Played>) {
        let playback = &mut *self.playback;
        let due = playback.next_cue_tick..=playback.tick;
        playback.next_cue_tick = playback.tick + 1;
        for (number, cue) in self
            .presentation
            .cues
            .iter()
            .enumerate()
            .filter(|(_, cue)| due.contains(&cue.tick))
        {
            playback.speed = cue.speed.unwrap_or(playback.speed);
            playback.hold = cue
                .pause
                .filter(|_| cue.tick == playback.tick)
                .unwrap_or(0.0);
            played.write(Played::Cue(number));
        }
    }
}
