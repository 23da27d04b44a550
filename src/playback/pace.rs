//! When ticks happen: at the chosen speed, one at a time, or as many as it takes to reach a tick.

use std::time::Duration;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use super::playhead::{AFTERGLOW_SECONDS, Goal, Mode, Playback};
use super::timetable::{INSTANT, Position, RunEnd};
use crate::document::background::Progress;
use crate::document::comparison::Comparison;
use crate::document::cue::CueKind;
use crate::document::entity::Shown;
use crate::document::presentation::Presentation;
use crate::jobs::Deadline;
use crate::sim::{Edit, Roster, Simulation, verdict};

/// A single step glides at least this fast, in ticks a second.
const SLOWEST_GLIDE: f64 = 5.0;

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

/// What has happened in a fixed step, for the picture to follow.
#[derive(Message)]
pub(super) enum Played {
    /// The cues from the start follow.
    Seeked { keeps_view: bool },
    /// By its place among the scene's.
    Cue(usize),
    /// The user has set a parameter at a tick that has just been reached.
    Setting(Edit),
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
        if !playback.is_frozen() {
            playback.glide_on(time.seconds * playback.speed.get());
        }
        return;
    }
    match playback.goal {
        Some(Goal::Step(tick)) => _ = run.step_to(tick, time.deadline, &mut played),
        Some(Goal::Seek(tick)) => run.seek(tick, time.deadline, &mut played),
        None if playback.is_playing => {
            let stop = playback.next_stop().filter(|_| playback.waits_at_stops);
            run.play(&time, &mut played);
            if let Some(stop) = stop {
                run.playback.wait_at(stop);
            }
        }
        None if playback.is_frozen() => {}
        None => playback.glide_on(time.seconds * playback.speed.get().max(SLOWEST_GLIDE)),
    }
    if run.playback.goal.is_none() {
        run.play_cues(time.deadline, &mut played);
    }

    let shows_end = has_ended(&run.simulation, &run.comparison) && run.playback.is_at_rest();
    let playback = &mut *run.playback;
    playback.afterglow = match playback.mode {
        _ if !shows_end => 0.0,
        Mode::Free if was_at_rest => (playback.afterglow + time.seconds).min(AFTERGLOW_SECONDS),
        Mode::Free => playback.afterglow,
        Mode::Preview | Mode::Export => playback.afterglow.max(playback.position.held),
    };
}

pub(super) fn has_ended(simulation: &Simulation, comparison: &Comparison) -> bool {
    let mut sides = [simulation].into_iter().chain(&comparison.0);
    sides.all(|side| verdict(side.world()).is_some() && !side.withholds_edits())
}

impl PlayingItem<'_, '_> {
    /// Spends the time on gliding, holding and stepping in turn, so that none of it is lost.
    fn play(&mut self, time: &PlayTime, played: &mut MessageWriter<Played>) {
        let is_crowd = self.simulation.world().resource::<Roster>().count() > 16;
        let mut left = self.playback.playable(time.seconds);
        loop {
            left = self.playback.spend_on_glide(left);
            if self.playback.position.glide < 1.0 {
                return;
            }
            self.play_cues(time.deadline, played);
            let Position { tick, held, .. } = self.playback.position;
            let hold = (self.playback.timetable.hold(tick) - held).max(0.0);
            let speed = self.playback.speed_after(tick).get();
            if (left - hold) * speed <= INSTANT || self.is_at_end() {
                self.playback.position.held += left;
                return;
            }
            if hold > 0.0 {
                // Cues in the hold may change the speed or the run.
                self.playback.position.held += hold;
                self.play_cues(time.deadline, played);
                left -= hold;
            }
            if !self.step_to(tick + 1, time.deadline, played) {
                if self.playback.goal.is_none() {
                    self.playback.position.held += left;
                }
                return;
            }
            // Looking at the time costs as much as a small tick.
            if (is_crowd || (tick + 1).is_multiple_of(16)) && time.deadline.has_passed() {
                self.playback.spend_on_glide(left);
                return;
            }
        }
    }

    fn is_at_end(&self) -> bool {
        self.playback.tick() >= self.playback.last_tick
            || has_ended(&self.simulation, &self.comparison)
    }

    /// Takes both sides toward a position. False if the deadline has passed before they got there.
    fn go(
        &mut self,
        to: Position,
        deadline: Deadline,
        way: fn(&mut Simulation, u64, Deadline) -> bool,
    ) -> bool {
        let limit = self.playback.timetable.edit_limit(to);
        let go = |simulation: &mut Simulation| {
            simulation.limit_edits(limit);
            way(simulation, to.tick, deadline)
        };
        go(&mut self.simulation) & self.comparison.0.as_mut().is_none_or(go)
    }

    fn present_tick(&self) -> u64 {
        let second_tick = self
            .comparison
            .0
            .as_ref()
            .map_or(0, |second| second.clock().tick);
        self.simulation.clock().tick.max(second_tick)
    }

    /// Keeps the goal if the deadline passes. True when it has made a new tick.
    fn step_to(
        &mut self,
        tick: u64,
        deadline: Deadline,
        played: &mut MessageWriter<Played>,
    ) -> bool {
        let gliding = Position {
            glide: 0.0,
            ..Position::at(tick)
        };
        let is_reached = self.go(gliding, deadline, Simulation::run_to);
        self.playback.goal = (!is_reached).then_some(Goal::Step(tick));
        let now = self.present_tick();
        if is_reached && now != self.playback.tick() {
            self.playback.position = Position {
                tick: now,
                ..gliding
            };
            played.write_batch(self.setting_at(now).map(Played::Setting));
        }
        is_reached && now >= tick
    }

    fn seek(&mut self, tick: u64, deadline: Deadline, played: &mut MessageWriter<Played>) {
        let is_reached = self.go(
            self.playback.sought_position(tick),
            deadline,
            Simulation::seek,
        );
        let now = self.present_tick();
        self.playback.position = Position::at(now);
        if !is_reached {
            return;
        }
        self.note_end(deadline);
        let keeps_view = self.playback.finish_seek(now);
        played.write(Played::Seeked { keeps_view });
    }

    /// That the run is stuck may take a beat to find out. Where that is foreseen it is found out at
    /// once, so that the verdict is in all of the last tick's hold.
    fn note_end(&mut self, deadline: Deadline) {
        let tick = self.playback.tick();
        if self.playback.timetable.end == Some(RunEnd::Over(tick)) {
            if !self.simulation.withholds_edits() {
                self.go(Position::at(tick + 1), deadline, Simulation::run_to);
            }
        } else if has_ended(&self.simulation, &self.comparison) {
            self.playback
                .set_end(Some(RunEnd::Over(tick)), self.presentation);
        } else if tick >= self.playback.last_tick && self.playback.timetable.end.is_none() {
            self.playback
                .set_end(Some(RunEnd::Cut(tick)), self.presentation);
        }
    }

    fn setting_at(&self, tick: u64) -> Option<Edit> {
        let log = self.simulation.log();
        let from_then = &log.edits[log.edits.partition_point(|dated| dated.at.tick < tick)..];
        let due = from_then.iter().take_while(|dated| dated.at.tick == tick);
        let settings =
            due.filter(|dated| matches!(dated.edit, Edit::Set { .. }) && !log.is_planned(dated));
        settings.last().map(|dated| dated.edit.clone())
    }

    fn play_cues(&mut self, deadline: Deadline, played: &mut MessageWriter<Played>) {
        if self.simulation.withholds_edits()
            || self
                .comparison
                .0
                .as_ref()
                .is_some_and(Simulation::withholds_edits)
        {
            self.go(self.playback.position, deadline, Simulation::run_to);
        }
        if self.playback.position.glide >= 1.0 {
            self.note_end(deadline);
        }
        while let Some(number) = self.playback.take_due_cue() {
            if let CueKind::Speed(speed) = self.presentation.cues[number].kind {
                self.playback.speed = speed;
            }
            played.write(Played::Cue(number));
        }
    }
}
