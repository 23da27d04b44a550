//! A run through time: play, seek, and edit anywhere along it.

use super::clock::{Clock, TickReport, clock};
use super::edit::Edit;
use super::empty_world;
use super::footprints::Heat;
use super::history::{History, MemoryMeter};
use super::lifecycle::{load, settle};
use super::move_recorder::MoveRecorder;
use super::outcome::{Outcome, verdict};
use super::outside::Reply;
use super::params::Params;
use super::program::Listing;
use super::replay::{NotedMoves, Replay};
use super::run_log::{DatedEdit, PlannedEdit, RunLog};
use super::tick::{TickResult, tick};
use super::world_type::WorldType;
use crate::code::Source;
use crate::jobs::{Deadline, JobControl};
use crate::text::Text;
use bevy::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// Where a run without a window stops unless told otherwise.
pub(crate) const DEFAULT_TICK_LIMIT: u64 = 100_000;
/// The moves that a timeline with a history keeps for backups, at a byte an actor and tick.
const KEPT_MOVES_BYTES: usize = 8 << 20;
/// Up to this size a state is restored within a frame or two.
const SMALL_STATE_BYTES: usize = 4 << 20;

/// All that is known of a run, without its entities. Copies share nearly all their memory.
#[derive(Clone)]
pub(crate) struct Timeline {
    log: RunLog,
    history: Option<History>,
    recorder: MoveRecorder,
    /// The beat at which the brains first disagreed with the logged moves.
    diverged_at: Option<u64>,
}

impl Timeline {
    pub fn log(&self) -> &RunLog {
        &self.log
    }

    /// The log with as many of its moves as are known.
    pub fn log_with_moves(&self) -> RunLog {
        let mut log = self.log.clone();
        if self.recorder.beats() > log.logged_beats {
            log.logged_beats = self.recorder.beats();
            log.moves = Arc::new(self.recorder.to_log());
        }
        log
    }

    /// Frees the history, and says whether there was one. The log can still be played again from
    /// its start.
    pub fn forget_history(&mut self) -> bool {
        self.recorder = MoveRecorder::default();
        self.history.take().is_some()
    }

    /// Whether going to `tick` takes too little time for the user to notice.
    pub fn is_quick_to_restore(&self, tick: u64) -> bool {
        let keyframe = self
            .history
            .as_ref()
            .and_then(|history| history.keyframe(tick));
        keyframe.is_some_and(|keyframe| keyframe.restored_bytes() <= SMALL_STATE_BYTES)
    }
}

/// The entities of a run, and its timeline. The world is always at some beat of that, after the
/// beat's edits.
#[derive(Component)]
pub(crate) struct Simulation {
    world: World,
    timeline: Timeline,
    version: Version,
    limit: Option<EditLimit>,
    /// This many of the present beat's edits wait for the limit to be raised.
    withheld: usize,
}

/// Lets a film show the edits of one tick one after the other. It never changes the run: what is
/// withheld is applied before the next beat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct EditLimit {
    pub tick: u64,
    pub count: usize,
}

/// Differs between any two simulations, and after any change that is not a tick. Pictures are
/// cached under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Version(u64);

impl Version {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Simulation {
    /// At the start of the log. With a meter, it keeps a history and can go back.
    pub fn start(log: RunLog, meter: Option<MemoryMeter>) -> Self {
        let mut world = empty_world(log.start.spec.world_type);
        if meter.is_some() {
            world.init_resource::<Heat>();
        }
        load(&mut world, &log.start);
        world.insert_resource(log.opening_reply());
        let recorder = MoveRecorder::up_to(if meter.is_some() { KEPT_MOVES_BYTES } else { 0 });
        let history = meter.map(|meter| History::begin(&mut world, meter));
        let is_untouched = !log.has_begun();
        let timeline = Timeline {
            log,
            history,
            recorder,
            diverged_at: None,
        };
        let mut simulation = Self {
            world,
            timeline,
            version: Version::fresh(),
            limit: None,
            withheld: 0,
        };
        if is_untouched {
            simulation.log_planned();
        }
        simulation.apply_edits();
        simulation
    }

    /// On a timeline that is known already, at its keyframe for `tick`.
    pub fn resume(timeline: Timeline, tick: u64, meter: MemoryMeter) -> Self {
        if timeline.history.is_none() {
            return Self::start(timeline.log, Some(meter));
        }
        let world = empty_world(timeline.log.start.spec.world_type);
        let mut simulation = Self {
            world,
            timeline,
            version: Version::fresh(),
            limit: None,
            withheld: 0,
        };
        simulation.rewind(tick);
        simulation
    }

    /// Like [`Simulation::resume`], in this world.
    pub fn switch_to(&mut self, timeline: Timeline, tick: u64) {
        self.timeline = timeline;
        self.limit = None;
        self.rewind(tick);
    }

    /// Plays a run again from its start and notes every move, up to `max_bytes` of them. `None` if
    /// cancelled.
    pub fn record_moves(log: &RunLog, max_bytes: usize, control: &JobControl) -> Option<RunLog> {
        let mut simulation = Self::start(log.clone(), None);
        simulation.timeline.recorder = MoveRecorder::up_to(max_bytes);
        while simulation.clock().beat < log.end.beat
            && simulation.timeline.recorder.wants(simulation.clock().beat)
            && simulation.step(Deadline::Never) == TickResult::Ticked
        {
            control.report(simulation.clock().beat, log.end.beat);
            if control.is_cancelled() {
                return None;
            }
        }
        Some(simulation.timeline.log_with_moves())
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For what is not part of the state, such as a debugger. All else changes by an [`Edit`].
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    pub fn world_type(&self) -> &'static WorldType {
        self.timeline.log.start.spec.world_type
    }

    /// `None` while no program steers.
    pub fn listing(&self) -> Option<Listing> {
        self.world_type().program?.listing(&self.world)
    }

    /// The user's own program, also while another is chosen.
    pub fn own_source(&self) -> Option<&Source> {
        self.world_type().program?.own_source(self.params())
    }

    /// Whether a program steers, and has worlds to be tried on.
    pub fn can_be_checked(&self) -> bool {
        let spec = &self.log().start.spec;
        let is_steered = self.listing().is_some() || !spec.external_bots.0.is_empty();
        let program = spec.world_type.program;
        is_steered
            && program.is_some_and(|program| spec.task.is_some() || program.has_task(self.params()))
    }

    /// A task that comes without its solution does not let the user choose a built-in program.
    pub fn withholds(&self, param: &super::Param) -> bool {
        let spec = &self.log().start.spec;
        let is_chooser = |program: &dyn super::Programmable| {
            program.chooser() == param && program.runs_own(self.params())
        };
        spec.task
            .as_ref()
            .is_some_and(|task| !task.allows_samples())
            && spec.world_type.program.is_some_and(is_chooser)
    }

    pub fn params(&self) -> &Params {
        self.world.resource()
    }

    pub fn clock(&self) -> Clock {
        clock(&self.world)
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn log(&self) -> &RunLog {
        &self.timeline.log
    }

    pub fn history(&self) -> Option<&History> {
        self.timeline.history.as_ref()
    }

    pub fn first_tick(&self) -> u64 {
        self.history().map_or(0, History::first_tick)
    }

    /// Runs one beat, logs it, and applies the edits that follow it.
    pub fn step(&mut self, deadline: Deadline) -> TickResult {
        self.release_edits(0);
        let beat = self.clock().beat;
        let notes_moves = self.timeline.recorder.wants(beat);
        self.world.resource_mut::<NotedMoves>().are_wanted = notes_moves;
        // What came from outside the first time holds for every later one.
        self.world.resource_mut::<Reply>().0 = self.log().replies.get(&beat).cloned();
        let result = if beat < self.log().logged_beats {
            self.replay_tick(beat, deadline)
        } else {
            tick(&mut self.world, deadline)
        };
        let reply = self.world.resource_mut::<Reply>().0.take();
        if result != TickResult::Ticked {
            return result;
        }
        if let Some(reply) = reply.filter(|_| !self.log().replies.contains_key(&beat)) {
            Arc::make_mut(&mut self.timeline.log.replies).insert(beat, reply);
        }
        if notes_moves {
            let moves = &self.world.resource::<NotedMoves>().moves;
            self.timeline
                .recorder
                .push(moves, verdict(&self.world).cloned());
        }
        self.arrive();
        result
    }

    fn replay_tick(&mut self, beat: u64, deadline: Deadline) -> TickResult {
        let Timeline {
            log, diverged_at, ..
        } = &mut self.timeline;
        let has_diverged = diverged_at.is_some_and(|first| first < beat);
        *self.world.resource_mut() = Replay {
            moves: Some(log.moves.clone()),
            has_diverged,

            is_tick: log.idle_beats.binary_search(&beat).is_err(),
        };
        let result = tick(&mut self.world, deadline);
        if std::mem::take(&mut *self.world.resource_mut::<Replay>()).has_diverged {
            diverged_at.get_or_insert(beat);
        }
        if result == TickResult::Ticked {
            if beat + 1 == log.logged_beats && diverged_at.is_some_and(|first| first <= beat) {
                // The brains take over again, and what they had in mind no longer holds.
                settle(&mut self.world, None);
            }
            *self.world.resource_mut() = Outcome(log.moves.verdict(beat));
        }
        result
    }

    fn arrive(&mut self) {
        if let Some(history) = &mut self.timeline.history {
            history.log(&mut self.world);
        }
        let now = self.clock();
        if now.beat <= self.log().end.beat {
            return self.apply_edits();
        }
        self.timeline.log.end = now;
        if self.world.resource::<TickReport>().idle {
            self.timeline.log.idle_beats.push(now.beat - 1);
        }
        self.log_planned();
        self.apply_edits();
    }

    /// How many of the log's edits are of this beat or an earlier one.
    fn edits_so_far(&self) -> usize {
        let beat = self.clock().beat;
        self.log()
            .edits
            .partition_point(|dated| dated.at.beat <= beat)
    }

    /// Those that the world has undergone.
    pub fn applied_edits(&self) -> &[DatedEdit] {
        &self.log().edits[..self.edits_so_far() - self.withheld]
    }

    /// It takes effect with the next [`Simulation::seek`] or [`Simulation::run_to`].
    pub fn limit_edits(&mut self, limit: Option<EditLimit>) {
        self.limit = limit;
    }

    pub fn withholds_edits(&self) -> bool {
        self.withheld > 0
    }

    /// How many of the edits so far lie beyond the limit.
    fn edits_over_limit(&self) -> usize {
        let Some(limit) = self.limit.filter(|limit| limit.tick == self.clock().tick) else {
            return 0;
        };
        let earlier = self
            .log()
            .edits
            .partition_point(|dated| dated.at.tick < limit.tick);
        self.edits_so_far().saturating_sub(earlier + limit.count)
    }

    /// For a world that has just come to its beat.
    fn apply_edits(&mut self) {
        let beat = self.clock().beat;
        let earlier = self
            .log()
            .edits
            .partition_point(|dated| dated.at.beat < beat);
        self.withheld = self.edits_so_far() - earlier;
        self.release_edits(self.edits_over_limit());
    }

    /// Applies the withheld edits but for the last `kept`.
    fn release_edits(&mut self, kept: usize) {
        if self.withheld <= kept {
            return;
        }
        let end = self.edits_so_far();
        for dated in &mut self.timeline.log.edits[end - self.withheld..end - kept] {
            // One from a file that does not fit is passed over.
            dated.effect = Some(dated.edit.apply(&mut self.world).unwrap_or_default());
        }
        self.withheld = kept;
        self.version = Version::fresh();
    }

    fn log_planned(&mut self) {
        let at = self.clock();
        let log = &mut self.timeline.log;
        let planned = log.planned_for(at.tick);
        if planned.is_empty() {
            return;
        }
        let idle_beats = log.idle_beats_before(at);
        let due = planned
            .iter()
            .filter(|planned| planned.idle_beats == idle_beats);
        let due: Vec<_> = due
            .map(|planned| DatedEdit {
                at,
                edit: planned.edit.clone(),
                effect: None,
            })
            .collect();
        log.edits.extend(due);
    }

    /// For a plan that agrees with the run up to now. With `is_same_run` it does so throughout.
    pub fn replan(&mut self, planned: Arc<[PlannedEdit]>, is_same_run: bool) {
        if !is_same_run {
            self.drop_future();
        }
        self.timeline.log.planned = planned;
    }

    fn drop_future(&mut self) {
        let at = self.clock();
        self.timeline.log.cut_off(at);
        self.timeline.recorder.truncate(at.beat);
        if let Some(history) = &mut self.timeline.history {
            history.truncate(at);
        }
    }

    /// Applies an edit now. Whatever came later is replaced by a new future.
    pub fn edit(&mut self, edit: Edit) -> Result<(), Text> {
        self.limit = None;
        self.release_edits(0);
        let effect = Some(edit.apply(&mut self.world)?);
        let at = self.clock();
        self.drop_future();
        self.timeline.log.edits.push(DatedEdit { at, edit, effect });
        self.version = Version::fresh();
        Ok(())
    }

    /// Sets the world to the keyframe for `tick`, whatever it holds now.
    fn rewind(&mut self, tick: u64) {
        self.world
            .insert_resource(self.timeline.log.opening_reply());
        match self
            .timeline
            .history
            .as_ref()
            .and_then(|history| history.keyframe(tick))
        {
            Some(keyframe) => keyframe.restore(&mut self.world),
            None => load(&mut self.world, &self.timeline.log.start),
        }
        self.version = Version::fresh();
        self.apply_edits();
    }

    /// True once the run is at `tick` and past the uncounted beats that it is known to have there.
    fn has_reached(&self, tick: u64) -> bool {
        let now = self.clock();
        now.tick > tick
            || (now.tick == tick && (self.withholds_edits() || !self.expects_idle_beat()))
    }

    fn expects_idle_beat(&self) -> bool {
        let now = self.clock();
        let log = self.log();
        let is_awaited = |planned: &PlannedEdit| {
            now == log.end && planned.idle_beats > log.idle_beats_before(now)
        };
        log.idle_beats.binary_search(&now.beat).is_ok()
            || log.planned_for(now.tick).iter().any(is_awaited)
    }

    /// Moves toward `tick`, or as near as the run goes. Call again until it returns true.
    pub fn seek(&mut self, tick: u64, deadline: Deadline) -> bool {
        let tick = tick.max(self.first_tick());
        if self.has_to_rewind(tick) {
            self.rewind(tick);
        }
        self.run_to(tick, deadline)
    }

    fn has_to_rewind(&self, tick: u64) -> bool {
        let now = self.clock();
        let keyframe = self.history().and_then(|history| history.keyframe(tick));
        let is_past =
            now.tick > tick || (now.tick == tick && self.edits_over_limit() > self.withheld);
        is_past || keyframe.is_some_and(|keyframe| keyframe.clock.beat > now.beat)
    }

    /// Whether a seek would begin with restoring more than fits into a frame or two.
    pub fn is_slow_to_seek(&self, tick: u64) -> bool {
        let tick = tick.max(self.first_tick());
        tick != self.clock().tick
            && self.history().is_some()
            && self.has_to_rewind(tick)
            && !self.timeline.is_quick_to_restore(tick)
    }

    /// Like [`Simulation::seek`], but forward only, and through every beat.
    pub fn run_to(&mut self, tick: u64, deadline: Deadline) -> bool {
        self.release_edits(self.edits_over_limit());
        while !self.has_reached(tick) {
            match self.step(deadline) {
                TickResult::Ended => break,
                TickResult::Thinking => return false,
                TickResult::Ticked if !self.has_reached(tick) && deadline.has_passed() => {
                    return false;
                }
                TickResult::Ticked => {}
            }
        }
        true
    }

    /// Like [`Simulation::run_to`], and false after a cancel.
    pub fn run_until_cancelled(&mut self, tick: u64, control: &JobControl) -> bool {
        while !self.run_to(tick, Deadline::after(Duration::from_millis(50))) {
            if control.is_cancelled() {
                return false;
            }
        }
        true
    }

    /// The uncounted beats that the present tick has had.
    pub fn idle_beats(&self) -> u64 {
        self.log().idle_beats_before(self.clock())
    }

    /// Goes to a beat, and says whether the history still holds it.
    pub fn go_to_beat(&mut self, beat: u64) -> bool {
        let history = self.timeline.history.as_ref();
        let Some(keyframe) = history.and_then(|history| history.keyframe_before_beat(beat)) else {
            return false;
        };
        keyframe.restore(&mut self.world);
        self.version = Version::fresh();
        self.limit = None;
        self.apply_edits();
        self.run_to_beat(beat);
        true
    }

    pub fn run_to_beat(&mut self, beat: u64) {
        while self.clock().beat < beat && self.step(Deadline::Never) == TickResult::Ticked {}
    }

    /// Drops the oldest history while all histories together are over `budget`.
    pub fn trim_past(&mut self, budget: usize) {
        if let Some(history) = &mut self.timeline.history {
            history.trim(budget, clock(&self.world));
        }
    }

    /// Drops the history after this moment. Playing on brings it back.
    pub fn trim_future(&mut self) {
        if let Some(history) = &mut self.timeline.history {
            history.truncate(clock(&self.world));
        }
    }
}
