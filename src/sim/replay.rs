//! The systems that note a tick's moves, and that play those of a [`MoveLog`].
//!
//! Brains still think during a replay. While they agree with the log their memory stays true, and
//! the run can go on beyond it as if it had never been saved. Once they disagree they are not asked
//! again until the log ends.

use super::clock::Clock;
use super::intent::Intent;
use super::move_log::{MoveLog, TickMoves};
use super::movement::move_actors;
use super::roster::Roster;
use super::schedules::{Phase, Tick};
use bevy::prelude::*;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Replay>()
        .init_resource::<NotedMoves>()
        .configure_sets(Tick, Phase::Decide.run_if(brains_are_heard))
        .add_systems(
            Tick,
            (
                replay_intents.before(move_actors),
                note_moves.after(move_actors),
            )
                .in_set(Phase::Move),
        );
}

#[derive(Resource, Default)]
pub(crate) struct Replay {
    /// Set while the next tick comes from a log.
    pub moves: Option<Arc<MoveLog>>,
    pub has_diverged: bool,

    /// Whether the log counts this beat as a tick.
    pub is_tick: bool,
}

#[derive(Resource, Default)]
pub(super) struct NotedMoves {
    pub are_wanted: bool,
    /// Those of the latest tick, as in [`TickMoves`].
    pub moves: String,
}

fn brains_are_heard(replay: Res<Replay>) -> bool {
    !replay.has_diverged
}

fn replay_intents(
    mut replay: ResMut<Replay>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    mut intents: Query<&mut Intent>,
) {
    let Replay {
        moves,
        has_diverged,
        ..
    } = &mut *replay;
    let Some(moves) = moves.as_ref().filter(|moves| clock.beat < moves.beats()) else {
        return;
    };
    let mut logged = moves.intents(clock.beat);
    for entity in roster.entities() {
        let Ok(mut intent) = intents.get_mut(entity) else {
            continue;
        };
        let logged = logged.next().unwrap_or_default();
        *has_diverged |= logged.action != intent.action || !intent.steps.contains(&logged.steps[0]);
        *intent = logged;
    }
}

fn note_moves(mut noted: ResMut<NotedMoves>, roster: Res<Roster>, intents: Query<&Intent>) {
    if noted.are_wanted {
        noted.moves.clear();
        noted.moves.extend(
            intents
                .iter_many(roster.entities())
                .copied()
                .map(TickMoves::code),
        );
    }
}
