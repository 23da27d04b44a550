//! What the movers did, tick by tick, so that a stored run plays the same under other brains.
//!
//! Brains still think during a replay. While they agree with the tape their memory stays true, and the run can go
//! on beyond it as if it had never been saved. Once they disagree they are not asked again until the tape ends.

use super::*;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One beat on the tape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Take {
    /// A character a mover, in the roster's order: `a` to `y` for the 25 steps, a digit for an action.
    pub moves: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
}

fn encode(intent: &Intent) -> char {
    char::from(if intent.action == 0 { b'a' + intent.steps[0].code() } else { b'0' + intent.action })
}

fn decode(code: u8) -> Intent {
    match code {
        b'a'..=b'y' => Intent::step(Step::from_code(code - b'a')),
        b'1'..=b'9' => Intent::act(code - b'0'),
        _ => Intent::default(),
    }
}

/// The moves of the latest tick. They are noted while this resource exists.
#[derive(Resource, Default)]
pub(crate) struct Taping(String);

impl Take {
    pub fn of_steps(steps: impl IntoIterator<Item = Step>) -> Self {
        Self { moves: steps.into_iter().map(|step| encode(&Intent::step(step))).collect(), verdict: None }
    }

    pub fn of_latest_tick(world: &mut World) -> Self {
        Self { moves: std::mem::take(&mut world.get_resource_or_init::<Taping>().0), verdict: verdict(world).cloned() }
    }
}

pub(super) fn note_moves(mut taping: ResMut<Taping>, roster: Res<Roster>, intents: Query<&Intent>) {
    taping.0 = intents.iter_many(roster.entities()).map(encode).collect();
}

/// Exists while the next tick comes from a tape.
#[derive(Resource)]
pub(super) struct Replay {
    pub tape: Arc<[Take]>,
    pub diverged: bool,
}

impl Replay {
    pub fn has_diverged(&self) -> bool {
        self.diverged
    }
}

pub(super) fn brains_are_heard(replay: Option<Res<Replay>>) -> bool {
    replay.is_none_or(|replay| !replay.diverged)
}

pub(super) fn replay_intents(
    mut replay: ResMut<Replay>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    mut intents: Query<&mut Intent>,
) {
    let Replay { tape, diverged } = &mut *replay;
    let Some(take) = tape.get(clock.beat as usize) else { return };
    let mut codes = take.moves.bytes();
    for entity in roster.entities() {
        let Ok(mut intent) = intents.get_mut(entity) else { continue };
        let taped = codes.next().map(decode).unwrap_or_default();
        *diverged |= taped.action != intent.action || !intent.steps.contains(&taped.steps[0]);
        *intent = taped;
    }
}
