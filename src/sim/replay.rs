//! The systems that write a [`MoveLog`] and play one.
//!
//! Brains still think during a replay. While they agree with the tape their memory stays true, and the run can go
//! on beyond it as if it had never been saved. Once they disagree they are not asked again until the tape ends.

use super::*;
use bevy::prelude::*;
use std::sync::Arc;

/// The moves of the latest tick. They are noted while this resource exists.
#[derive(Resource, Default)]
pub(super) struct Taping(pub String);

pub(super) fn note_moves(mut taping: ResMut<Taping>, roster: Res<Roster>, intents: Query<&Intent>) {
    taping.0 = TickMoves::of_intents(intents.iter_many(roster.entities()).copied()).moves;
}

/// Exists while the next tick comes from a tape.
#[derive(Resource)]
pub(super) struct Replay {
    pub tape: Arc<MoveLog>,
    pub diverged: bool,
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
    if clock.beat >= tape.beats() {
        return;
    }
    let mut taped = tape.intents(clock.beat);
    for entity in roster.entities() {
        let Ok(mut intent) = intents.get_mut(entity) else { continue };
        let taped = taped.next().unwrap_or_default();
        *diverged |= taped.action != intent.action || !intent.steps.contains(&taped.steps[0]);
        *intent = taped;
    }
}
