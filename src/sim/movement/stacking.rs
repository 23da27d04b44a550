//! The move rule for [`Policy::Stacking`].

use super::{AllowedSteps, MoveRule, Movers};
use crate::sim::grid::{Cell, Step};
use crate::sim::intent::Intent;
use crate::sim::occupancy::Occupancy;
use crate::sim::piece::Layer;
use crate::sim::prefetch::LOOK_AHEAD;
use bevy::prelude::*;

/// For a map swept of its actors. Piling all up anew is quicker than taking each out of the middle
/// of its stack.
pub(super) struct Restacking(AllowedSteps);

pub(super) fn sweep(
    allowed_steps: AllowedSteps,
    occupancy: &mut Occupancy,
    movers: &Movers,
) -> Restacking {
    for (_, cells, ..) in movers.contiguous_iter().into_iter().flatten() {
        for (at, cell) in cells.iter().enumerate() {
            // Further ahead than usual, as there is so little to do for each.
            occupancy.prefetch(*cells.get(at + 4 * LOOK_AHEAD).unwrap_or(cell));
            occupancy.sweep(*cell);
        }
    }
    Restacking(allowed_steps)
}

pub(super) fn finish(occupancy: &mut Occupancy, movers: &Movers) {
    for (entities, ..) in movers.contiguous_iter().into_iter().flatten() {
        for mover in entities {
            occupancy.link_upward(*mover);
        }
    }
}

impl MoveRule for Restacking {
    #[inline(always)]
    fn allow(
        &mut self,
        occupancy: &mut Occupancy,
        mover: Entity,
        from: Cell,
        intent: &Intent,
    ) -> Option<(Step, Cell)> {
        for step in &intent.steps {
            let Some(to) = self.0.destination(occupancy, from, *step) else {
                continue;
            };
            occupancy.pile_on(Layer::Actors, mover, to);
            return Some((*step, to));
        }
        occupancy.pile_on(Layer::Actors, mover, from);
        None
    }
}
