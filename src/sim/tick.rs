//! One tick: its phases, their order, and the clock.

use super::replay::{Replay, Taping};
use super::*;
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// The order of a tick. Edits come between ticks, so they also work on a paused world.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// Brains write intents.
    Decide,
    /// Intents become moves, as far as the occupancy allows.
    Move,
    /// What follows from the moves: picking up, fighting, hatching.
    Interact,
    /// Has the run ended?
    Judge,
    /// Footprints and the clock.
    Log,
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// Counted ticks, as users see them.
    pub tick: u64,
    /// All ticks, also those that only found the run to be over. Edits are filed under beats.
    pub beat: u64,
}

impl Saved for Clock {}

/// What the systems of one tick tell each other and the timeline.
#[derive(Resource, Default)]
pub(crate) struct TickReport {
    pub moved: u32,
    /// Nothing happened but the end of the run, so the tick is not counted.
    pub idle: bool,
    /// The tick took much work, so a seek should not have to repeat it.
    pub costly: bool,
    pub(super) events: Vec<(&'static MarkKind, Cell)>,
}

impl TickReport {
    /// One mark of a sort is enough for a tick.
    pub fn mark(&mut self, what: &'static MarkKind, cell: Cell) {
        if self.events.iter().all(|(known, _)| *known != what) {
            self.events.push((what, cell));
        }
    }
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct TickLabel;

/// The systems of the loaded world. Empty only while they run.
#[derive(Resource)]
pub(super) struct TickSchedule(Option<Schedule>);

impl TickSchedule {
    pub fn new(rules: &dyn Rules) -> Self {
        use Phase::*;
        let mut schedule = Schedule::new(TickLabel);
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        schedule.configure_sets((Decide.run_if(replay::brains_are_heard), Move, Interact, Judge, Log).chain());
        schedule.add_systems((
            (
                replay::replay_intents.run_if(resource_exists::<Replay>),
                movement::move_actors,
                replay::note_moves.run_if(resource_exists::<Taping>),
            )
                .chain()
                .in_set(Move),
            (footprints::leave.run_if(resource_exists::<Heat>), advance_clock).chain().in_set(Log),
        ));
        rules.add_systems(&mut schedule);
        Self(Some(schedule))
    }
}

fn advance_clock(mut clock: ResMut<Clock>, report: Res<TickReport>) {
    clock.beat += 1;
    clock.tick += u64::from(!report.idle);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Ticked,
    /// A brain needs more time. The world is unchanged.
    Thinking,
    Ended,
}

pub(crate) fn clock(world: &World) -> Clock {
    *world.resource()
}

pub(crate) fn verdict(world: &World) -> Option<&Verdict> {
    world.resource::<Outcome>().0.as_ref()
}

pub(crate) fn tick(world: &mut World, deadline: Deadline) -> Progress {
    if verdict(world).is_some() {
        return Progress::Ended;
    }
    let silenced = world.get_resource::<Replay>().is_some_and(|replay| replay.diverged);
    if !silenced && !rules(world).think(world, deadline) {
        return Progress::Thinking;
    }
    *world.resource_mut() = TickReport::default();
    if let Some(mut schedule) = world.resource_mut::<TickSchedule>().0.take() {
        schedule.run(world);
        world.resource_mut::<TickSchedule>().0 = Some(schedule);
    }
    Progress::Ticked
}

/// As the summary and tables give it.
pub(crate) fn outcome_name(world: &World) -> String {
    let name = verdict(world).and_then(|verdict| serde_json::to_value(verdict.ending).ok());
    name.as_ref().and_then(|name| name.as_str()).unwrap_or("tick_limit").into()
}
