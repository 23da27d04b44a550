//! A run through time: play, seek, and edit anywhere along it.

use super::replay::{Replay, Taping};
use super::*;
use crate::text::Text;
use bevy::prelude::*;
use std::sync::Arc;

/// Where a run without a window stops unless told otherwise.
pub(crate) const DEFAULT_TICK_LIMIT: u64 = 100_000;

/// Drives the simulation in a `World` along a [`RunLog`]. The world is always at some beat of it, after that beat's edits.
#[derive(Clone)]
pub(crate) struct Timeline {
    log: RunLog,
    history: Option<History>,
    /// The beat at which the brains first disagreed with the tape.
    diverged_at: Option<u64>,
}

impl Timeline {
    /// Loads the script's start into `world`. With a meter, it keeps a history and can go back.
    pub fn start(world: &mut World, log: RunLog, meter: Option<MemoryMeter>) -> Self {
        if meter.is_some() {
            world.init_resource::<Heat>();
        }
        load(world, &log.built);
        let history = meter.map(|meter| History::begin(world, meter));
        let untouched = log.end.beat == 0 && log.edits.is_empty();
        let mut timeline = Self { log, history, diverged_at: None };
        timeline.apply_edits(world);
        if untouched {
            timeline.apply_planned(world);
        }
        timeline
    }

    /// Plays a run again from its start and notes every move, until the tape is over `most_bytes`. `None` if cancelled.
    pub fn tape(log: &RunLog, most_bytes: usize, control: &JobControl) -> Option<RunLog> {
        let (world, mut tape) = (&mut World::new(), MoveLog::default());
        world.init_resource::<Taping>();
        let mut timeline = Self::start(world, log.clone(), None);
        while clock(world).beat < log.end.beat
            && tape.bytes() <= most_bytes
            && timeline.run_beat(world, Deadline::Never) == Progress::Ticked
        {
            let moves = std::mem::take(&mut world.resource_mut::<Taping>().0);
            tape.push(TickMoves { moves, verdict: verdict(world).cloned() });
            timeline.arrive(world);
            control.report(tape.beats(), log.end.beat);
            if control.is_cancelled() {
                return None;
            }
        }
        Some(RunLog { taped: tape.beats(), tape: tape.into(), ..log.clone() })
    }

    pub fn log(&self) -> &RunLog {
        &self.log
    }

    pub fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }

    pub fn first_tick(&self) -> u64 {
        self.history.as_ref().map_or(0, History::first_tick)
    }

    pub fn step(&mut self, world: &mut World, deadline: Deadline) -> Progress {
        let progress = self.run_beat(world, deadline);
        if progress == Progress::Ticked {
            self.arrive(world);
        }
        progress
    }

    /// One beat, with the reply from outside that it had before, or else keeping the one that it gets.
    fn run_beat(&mut self, world: &mut World, deadline: Deadline) -> Progress {
        let beat = clock(world).beat;
        let known = self.log.replies.get(&beat).cloned();
        let is_new = known.is_none();
        world.resource_mut::<Reply>().0 = known;
        let progress = self.follow_tape(world, beat, deadline);
        if let Some(reply) = world.resource_mut::<Reply>().0.take().filter(|_| is_new && progress == Progress::Ticked) {
            Arc::make_mut(&mut self.log.replies).insert(beat, reply);
        }
        progress
    }

    fn follow_tape(&mut self, world: &mut World, beat: u64, deadline: Deadline) -> Progress {
        if beat >= self.log.taped {
            return tick(world, deadline);
        }
        let diverged = self.diverged_at.is_some_and(|first| first < beat);
        world.insert_resource(Replay { tape: self.log.tape.clone(), diverged });
        let progress = tick(world, deadline);
        if world.remove_resource::<Replay>().is_some_and(|replay| replay.diverged) {
            self.diverged_at.get_or_insert(beat);
        }
        if progress == Progress::Ticked {
            if beat + 1 == self.log.taped && self.diverged_at.is_some_and(|first| first <= beat) {
                // The brains take over again, and what they had in mind no longer holds.
                rules(world).settle(world, None);
            }
            world.insert_resource(Outcome(self.log.tape.verdict(beat)));
        }
        progress
    }

    /// Logs the beat that has just run and applies the edits that follow it.
    fn arrive(&mut self, world: &mut World) {
        if let Some(history) = &mut self.history {
            history.log(world);
        }
        let now = clock(world);
        if now.beat <= self.log.end.beat {
            return self.apply_edits(world);
        }
        self.log.end = now;
        if world.resource::<TickReport>().idle {
            self.log.idle_beats.push(now.beat - 1);
        } else {
            self.apply_planned(world);
        }
    }

    fn apply_edits(&self, world: &mut World) {
        let beat = clock(world).beat;
        let first = self.log.edits.partition_point(|dated| dated.at.beat < beat);
        for dated in self.log.edits[first..].iter().take_while(|dated| dated.at.beat == beat) {
            // Each was accepted once. One from a file that no longer fits is passed over.
            dated.edit.apply(world).ok();
        }
    }

    fn apply_planned(&mut self, world: &mut World) {
        let at = clock(world);
        for (_, edit) in self.log.planned.iter().filter(|(tick, _)| *tick == at.tick) {
            if edit.apply(world).is_ok() {
                self.log.edits.push(DatedEdit { at, edit: edit.clone() });
            }
        }
    }

    /// Applies an edit now. Whatever came later is replaced by a new future.
    pub fn edit(&mut self, world: &mut World, edit: Edit) -> Result<(), Text> {
        edit.apply(world)?;
        let at = clock(world);
        self.log.cut_off(at);
        self.log.edits.push(DatedEdit { at, edit });
        if let Some(history) = &mut self.history {
            history.truncate(at);
        }
        Ok(())
    }

    /// Sets the world to the keyframe for `tick`, whatever it holds now.
    pub fn rewind(&self, world: &mut World, tick: u64) {
        match self.history.as_ref().and_then(|history| history.keyframe(tick)) {
            Some(keyframe) => keyframe.restore(world),
            None => load(world, &self.log.built),
        }
        self.apply_edits(world);
    }

    /// True once the run is at `tick` and past the uncounted beats that it is known to have there.
    pub fn has_reached(&self, world: &World, tick: u64) -> bool {
        let now = clock(world);
        now.tick > tick || (now.tick == tick && self.log.idle_beats.binary_search(&now.beat).is_err())
    }

    /// Frees the history. The script can still be played again from its start.
    pub fn forget(&mut self) -> bool {
        self.history.take().is_some()
    }

    /// Moves toward `tick`, or as near as the run goes. Call again until it returns true.
    pub fn seek(&mut self, world: &mut World, tick: u64, deadline: Deadline) -> bool {
        let (now, tick) = (clock(world), tick.max(self.first_tick()));
        let keyframe = self.history.as_ref().and_then(|history| history.keyframe(tick));
        if now.tick > tick || keyframe.is_some_and(|keyframe| keyframe.clock.beat > now.beat) {
            self.rewind(world, tick);
        }
        self.run_to(world, tick, deadline)
    }

    /// Goes to a beat that the history still holds.
    pub fn go_to_beat(&mut self, world: &mut World, beat: u64) -> bool {
        let Some(keyframe) = self.history.as_ref().and_then(|history| history.keyframe_before_beat(beat)) else {
            return false;
        };
        keyframe.restore(world);
        self.apply_edits(world);
        while clock(world).beat < beat && self.step(world, Deadline::Never) == Progress::Ticked {}
        true
    }

    /// Like [`Timeline::seek`], but forward only, and through every beat.
    pub fn run_to(&mut self, world: &mut World, tick: u64, deadline: Deadline) -> bool {
        loop {
            if self.has_reached(world, tick) {
                return true;
            }
            match self.step(world, deadline) {
                Progress::Ended => return true,
                Progress::Thinking => return false,
                Progress::Ticked if !self.has_reached(world, tick) && deadline.has_passed() => return false,
                Progress::Ticked => {}
            }
        }
    }

    pub fn trim(&mut self, world: &World, budget: usize) {
        if let Some(history) = &mut self.history {
            history.trim(budget, clock(world));
        }
    }
}
