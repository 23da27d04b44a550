//! Noticing a change of lead, a raid and a wipe-out.

use super::colonies::Colonies;
use super::events::{Raided, Stole, TookLead, WipedOut};
use crate::sim::{Clock, Roster, Saved};
use bevy::prelude::*;

/// Thefts from one hill belong to one raid until there is none for so many rounds.
const QUIET_ROUNDS: u64 = 25;
/// The first few deliveries decide nothing.
const TELLING_SCORE: u64 = 5;

#[derive(Resource, Clone, Debug, Default, Hash)]
pub(super) struct Story {
    leader: Option<u32>,
    colonies: Vec<ColonyStory>,
}

#[derive(Clone, Debug, Default, Hash)]
struct ColonyStory {
    robbed_at: Option<u64>,
    is_wiped_out: bool,
}

impl Saved for Story {
    #[cfg(test)]
    const IS_STATE: bool = false;
}

pub(super) fn begin_story(colonies: Res<Colonies>, mut story: ResMut<Story>) {
    *story = Story {
        leader: None,
        colonies: vec![default(); colonies.all.len()],
    };
}

pub(super) fn notice_lead(
    colonies: Res<Colonies>,
    mut story: ResMut<Story>,
    mut changes: MessageWriter<TookLead>,
) {
    let Some(leader) = colonies.leader() else {
        return;
    };
    let colony = &colonies.all[leader as usize];
    if let Some(from) = story.leader.replace(leader)
        && from != leader
        && colony.score >= TELLING_SCORE
    {
        changes.write(TookLead {
            cell: colony.hill,
            colony: leader,
            from,
        });
    }
}

pub(super) fn notice_raids(
    clock: Res<Clock>,
    thefts: Res<Messages<Stole>>,
    mut story: ResMut<Story>,
    mut raids: MessageWriter<Raided>,
) {
    for &Stole {
        cell,
        colony,
        victim,
        ..
    } in thefts.iter_current_update_messages()
    {
        let before = story.colonies[victim as usize]
            .robbed_at
            .replace(clock.tick);
        if before.is_none_or(|tick| clock.tick - tick > QUIET_ROUNDS) {
            raids.write(Raided {
                cell,
                colony,
                victim,
            });
        }
    }
}

pub(super) fn notice_wipe_outs(
    colonies: Res<Colonies>,
    roster: Res<Roster>,
    mut story: ResMut<Story>,
    mut wipe_outs: MessageWriter<WipedOut>,
) {
    for ((colony, story), tag) in colonies.all.iter().zip(&mut story.colonies).zip(0..) {
        let is_wiped_out = roster.tagged(tag).len() == 0;
        if is_wiped_out && !story.is_wiped_out && colony.expulsion.is_none() {
            wipe_outs.write(WipedOut {
                cell: colony.hill,
                colony: tag,
            });
        }
        story.is_wiped_out = is_wiped_out;
    }
}
