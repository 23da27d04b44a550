//! New ants: paid for from the store, or free for a colony that has lost all.

use super::colonies::Colonies;
use super::events::Hatched;
use super::params::{HATCH_COST, MAX_ANTS, REVIVE_AFTER};
use super::pieces::ANT;
use crate::sim::{MAX_ACTORS, Params, Piece, PieceCommands, Roster};
use bevy::prelude::*;

pub(super) fn hatch(
    params: Res<Params>,
    roster: Res<Roster>,
    colonies: ResMut<Colonies>,
    mut hatched: MessageWriter<Hatched>,
    mut commands: Commands,
) {
    let cost = u64::from(params.number(&HATCH_COST));
    let max_ants = u64::from(params.number(&MAX_ANTS));
    let revive_after = params.number(&REVIVE_AFTER);
    let Colonies {
        all,
        spent_on_hatching,
        ..
    } = colonies.into_inner();
    let mut brood = Vec::new();
    for (colony, tag) in all
        .iter_mut()
        .zip(0..)
        .filter(|(colony, _)| colony.expulsion.is_none())
    {
        let ants = roster.tagged(tag).len() as u64;
        let room = u64::from(MAX_ACTORS) - (roster.count() + brood.len()) as u64;
        let paid = (colony.store / cost)
            .min(max_ants.saturating_sub(ants))
            .min(room);
        colony.store -= paid * cost;
        *spent_on_hatching += paid * cost;
        // The round of the loss itself is not one of the wait.
        let is_revived =
            ants + paid == 0 && revive_after > 0 && colony.rounds_without_ants >= revive_after;
        let due = paid + u64::from(is_revived);
        colony.rounds_without_ants = if ants + due == 0 {
            colony.rounds_without_ants + 1
        } else {
            0
        };
        if let count @ 1.. = due.min(room) {
            brood.extend(std::iter::repeat_n(
                Piece::tagged(&ANT, colony.hill, tag),
                count as usize,
            ));
            hatched.write(Hatched {
                cell: colony.hill,
                colony: tag,
                count,
            });
        }
    }
    commands.spawn_pieces(brood);
}
