//! A rule that the user writes: in the editor, or as an outside program.
//!
//! It is called once a tick for each robot that is not home, in the order of their names, and sees
//! the moves before it. All of that is played on a [`Board`] before the tick.

pub mod api;
mod board;
mod brain;
mod outside;
pub mod program;
#[cfg(test)]
mod tests;

use super::params::{SOURCE, STRATEGY, rule_source};
use super::pieces::Robot;
use crate::code::Program;
use crate::digest::Digest;
use crate::jobs::JobControl;
use crate::sim::{
    Cell, Ending, ExternalBots, Id, Identity, Intent, LatestEdit, Links, Outcome, Params, PlanTask,
    Reply, Roster, Saved, Seed, Settle, SnapshotAppExt, Start, Step, TickGate, Workload, share_of,
};
use crate::text::{Text, text};
use bevy::prelude::*;
use board::{BarrierCache, Board, Situation};
use brain::{Brain, Turn};
use std::collections::{BTreeMap, VecDeque};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(super) use outside::ask_outside_rule;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        PlanTask::<Round>::plugin,
        PlanTask::<outside::Answer>::plugin,
    ))
    .init_resource::<BarrierCache>()
    .init_state_resource::<RuleState>()
    .add_systems(Start, |mut state: ResMut<RuleState>| {
        *state = RuleState::default()
    })
    .add_systems(Settle, follow_edit.in_set(RuleSettles));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RuleSettles;

/// A round of fewer machine steps is over before another thread could begin it.
const LIGHT_WORK: u64 = 100_000;
/// Of all robots' programs together.
const MAX_BYTES: usize = 256 << 20;
const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// An outside program's memory cannot be seen, so it is taken to repeat itself when so many ticks
/// in a row have come before.
const OUTSIDE_REPEAT: usize = 64;

#[derive(Resource, Clone, Default)]
pub(crate) struct RuleState {
    brains: Arc<BTreeMap<Id, Brain>>,
    pub output: Arc<String>,
    /// Machine steps: in all, and in the latest round.
    pub work: u64,
    latest_work: Option<u64>,
    pub fault: Option<RuleFault>,
    /// Digests of where the robots stood in the latest ticks that an outside program has steered.
    outside_past: VecDeque<u64>,
}

#[derive(Clone, Hash)]
pub(crate) struct RuleFault {
    robot: Option<Id>,
    /// 0 if it has none.
    pub line: u32,
    pub words: Text,
}

impl Hash for RuleState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.memory(), &self.output, self.work, &self.fault).hash(hasher);
    }
}

impl Saved for RuleState {
    fn heap_bytes(&self) -> usize {
        share_of(&self.brains, self.brains.values().map(Brain::bytes).sum())
            + share_of(&self.output, self.output.len())
    }
}

impl RuleState {
    /// A digest of what the rule remembers; `None` if that is too much to compare.
    pub(super) fn memory(&self) -> Option<u64> {
        let past = self
            .outside_past
            .iter()
            .enumerate()
            .map(|tick| Some(Digest::of(&tick)));
        let mut parts = self.brains.values().map(Brain::memory).chain(past);
        parts.try_fold(0, |sum: u64, part| Some(sum.wrapping_add(part?)))
    }
}

/// All robots' turns of one tick.
#[derive(Default)]
pub(super) struct Round {
    /// In the roster's order.
    steps: Vec<Step>,
    brains: BTreeMap<Id, Brain>,
    printed: String,
    work: u64,
    fault: Option<RuleFault>,
}

impl Round {
    /// The turns of the robots before the one at `end`.
    fn play(
        board: &mut Board,
        end: usize,
        earlier: &BTreeMap<Id, Brain>,
        (program, seed): (&Arc<dyn Program>, Seed),
        control: &JobControl,
    ) -> Self {
        let mut round = Self::default();
        let mut bytes = 0;
        for number in (0..end).take_while(|_| !control.is_cancelled()) {
            control.report(number as u64, end as u64);
            let robot = board.robots[number];
            let known = earlier.get(&robot.identity.id).cloned();
            if robot.is_home() {
                round
                    .brains
                    .extend(known.map(|brain| (robot.identity.id, brain)));
                round.steps.push(Step::STAY);
                continue;
            }
            let mut brain = known.unwrap_or_else(|| Brain::new(program.clone(), robot.identity));
            let mut turn = Turn::new(&mut brain, board, robot, seed);
            let step = turn.finish();
            round.work += turn.work();
            round.printed += &std::mem::take(&mut brain.printed);
            bytes += brain.bytes();
            let step = step.and_then(|step| check_room(bytes, round.printed.len()).map(|()| step));
            let line = brain.line;
            round.brains.insert(robot.identity.id, brain);
            match step {
                Ok(step) => {
                    board.take_step(number, step);
                    round.steps.push(step);
                }
                Err(words) => {
                    let words = robot.label().join(", ", words.on_line(line as usize));
                    round.fault = Some(RuleFault {
                        robot: Some(robot.identity.id),
                        line,
                        words,
                    });
                    break;
                }
            }
        }
        round
    }
}

fn check_room(bytes: usize, printed: usize) -> Result<(), Text> {
    if bytes > MAX_BYTES || printed > MAX_OUTPUT_BYTES {
        return Err(text!(
            "The robots' programs need too much memory, or print too much.",
            "Die Programme der Roboter brauchen zu viel Speicher oder geben zu viel aus."
        ));
    }
    Ok(())
}

/// Has the [`Round`] ready, or holds the tick until it is.
pub(super) fn think(
    params: Res<Params>,
    bots: Res<ExternalBots>,
    reply: Res<Reply>,
    seed: Res<Seed>,
    state: Res<RuleState>,
    situation: Situation,
    mut barriers: ResMut<BarrierCache>,
    mut task: ResMut<PlanTask<Round>>,
    mut gate: ResMut<TickGate>,
) {
    let Some(source) = rule_source(&params) else {
        return;
    };
    if reply.0.is_some() || outside::seated(&params, &bots).is_some() {
        return;
    }
    task.pursue(&mut gate, || {
        let mut board = situation.board(&mut barriers);
        // Compiling is looked up here, where it is remembered.
        let program = source.compile(&api::RULE_API);
        let brains = state.brains.clone();
        let seed = *seed;
        let is_light = state.latest_work.is_some_and(|work| work < LIGHT_WORK);
        let play = move |control: &JobControl| match program {
            Ok(program) => {
                let count = board.robots.len();
                Round::play(&mut board, count, &brains, (&program, seed), control)
            }
            Err(fault) => Round {
                fault: Some(RuleFault {
                    robot: None,
                    line: fault.line,
                    words: fault.into(),
                }),
                ..default()
            },
        };
        (
            if is_light {
                Workload::Light
            } else {
                Workload::Heavy
            },
            play,
        )
    });
}

/// After a fault nobody moves.
pub(super) fn decide(
    reply: Res<Reply>,
    roster: Res<Roster>,
    mut task: ResMut<PlanTask<Round>>,
    mut state: ResMut<RuleState>,
    mut robots: Query<(&Identity, &Cell, &mut Intent), With<Robot>>,
) {
    let mut round = task.take().unwrap_or_default();
    if let Some(reply) = &reply.0 {
        round = outside::round_of(reply);
        let places = robots
            .iter()
            .map(|(identity, cell, _)| Digest::of(&(identity.tag, cell)));
        state.outside_past.truncate(OUTSIDE_REPEAT - 1);
        state
            .outside_past
            .push_front(places.fold(0, u64::wrapping_add));
    }
    let mut steps = round
        .steps
        .iter()
        .copied()
        .filter(|_| round.fault.is_none());
    for robot in roster.entities() {
        if let Ok((.., mut intent)) = robots.get_mut(robot) {
            *intent = Intent::step(steps.next().unwrap_or(Step::STAY));
        }
    }
    state.take(round);
}

impl RuleState {
    fn take(&mut self, mut round: Round) {
        if round.fault.is_some() {
            // Those whose turn did not come keep what they had.
            for (id, brain) in self.brains.iter() {
                round.brains.entry(*id).or_insert_with(|| brain.clone());
            }
        }
        self.brains = Arc::new(round.brains);
        self.work += round.work;
        self.latest_work = Some(round.work);
        self.fault = round.fault;
        if !round.printed.is_empty() {
            let output = Arc::make_mut(&mut self.output);
            output.push_str(&round.printed);
            if output.len() > MAX_OUTPUT_BYTES {
                output.drain(..output.ceil_char_boundary(output.len() - MAX_OUTPUT_BYTES / 2));
            }
        }
    }
}

/// After the judge, whose verdict on a round without moves it replaces.
pub(super) fn end_rule(
    state: Res<RuleState>,
    mut outcome: ResMut<Outcome>,
    mut links: ResMut<Links>,
) {
    if let Some(fault) = &state.fault {
        outcome.end(Ending::Error, fault.words.clone());
    }
    if let Some(verdict) = outcome
        .0
        .clone()
        .filter(|verdict| matches!(verdict.ending, Ending::Stuck | Ending::Looping))
        && let Some(([x, y], line)) = state.brains.values().find_map(|brain| brain.overlong_step)
    {
        let hint = text!(
            "`robot.move({x}, {y})` in line {line} is too far for one step, so the robot waits.",
            "`robot.move({x}, {y})` in Zeile {line} ist zu weit für einen Schritt, also wartet der Roboter."
        );
        outcome.end(verdict.ending, verdict.words.clone().join(" ", hint));
    }
    if let Some(verdict) = &outcome.0 {
        links.dismiss(None, &verdict.words.en);
    }
}

/// Another rule starts afresh, and a fault is tried again.
fn follow_edit(edit: Res<LatestEdit>, mut state: ResMut<RuleState>) {
    state.fault = None;
    if edit
        .0
        .as_ref()
        .is_some_and(|edit| edit.sets(&STRATEGY) || edit.sets(&SOURCE))
    {
        *state = RuleState::default();
    }
}
