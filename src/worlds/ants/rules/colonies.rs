//! Each colony's colour, score and store.

use super::expulsion::Expulsion;
use super::params::REVIVE_AFTER;
use crate::sim::{Cell, Params, Roster, Saved};
use bevy::prelude::*;
use std::sync::Arc;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Colony {
    pub hill: Cell,
    pub score: u64,
    pub store: u64,
    /// The round in which it reached its score, which breaks a tie.
    pub scored_at: u64,
    pub rounds_without_ants: u32,
    /// The name of the outside bot that has played its latest round.
    pub external_bot: Option<String>,
    pub expulsion: Option<Arc<Expulsion>>,
}

/// The colonies by tag, and the food's ledger.
#[derive(Resource, Clone, Debug, Default, Hash)]
pub(crate) struct Colonies {
    pub all: Vec<Colony>,
    pub grown: u64,
    pub spent_on_hatching: u64,
}

impl Saved for Colonies {}

impl Colony {
    /// Higher is better: the score, and of equal scores the one reached first. A bot that was put
    /// out comes last.
    pub fn rank(&self) -> impl Ord + use<> {
        (
            self.expulsion.is_none(),
            self.score,
            std::cmp::Reverse(self.scored_at),
        )
    }
}

impl Colonies {
    /// `None` in a dead heat.
    pub fn leader(&self) -> Option<u32> {
        let best = self.all.iter().map(Colony::rank).max()?;
        let mut leaders = self
            .all
            .iter()
            .zip(0..)
            .filter(|(colony, _)| colony.rank() == best)
            .map(|(_, tag)| tag);
        leaders.next().filter(|_| leaders.next().is_none())
    }

    /// Out for good: its bot was put out, or it has no ant left and no free one to come.
    pub fn is_out(&self, tag: u32, roster: &Roster, params: &Params) -> bool {
        let is_extinct = roster.tagged(tag).len() == 0 && params.number(&REVIVE_AFTER) == 0;
        is_extinct || self.all[tag as usize].expulsion.is_some()
    }
}
