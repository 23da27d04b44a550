//! The move rules for [`Policy::InTurn`].

use super::{AllowedSteps, MoveRule};
use crate::sim::clock::Clock;
use crate::sim::grid::{Cell, Direction, Step};
use crate::sim::intent::Intent;
use crate::sim::occupancy::{Occupancy, Occupant};
use crate::sim::piece::{Layer, Pose, Role};
use bevy::prelude::*;

pub(in crate::sim) type Pushables<'w, 's> =
    Query<'w, 's, (&'static mut Cell, &'static mut Pose), Without<Intent>>;

/// For a map with solid edges and nothing to push.
pub(super) struct Plain(pub AllowedSteps);

impl MoveRule for Plain {
    #[inline(always)]
    fn allow(
        &mut self,
        occupancy: &mut Occupancy,
        mover: Entity,
        from: Cell,
        intent: &Intent,
    ) -> Option<(Step, Cell)> {
        let step = *intent
            .steps
            .iter()
            .find(|step| self.0.allows(**step) && occupancy.is_free(from + **step))?;
        occupancy.hop(mover, from, from + step);
        Some((step, from + step))
    }
}

pub(super) struct Pushing<'w, 's> {
    pub allowed_steps: AllowedSteps,
    pub pushables: Pushables<'w, 's>,
    pub clock: Clock,
}

impl MoveRule for Pushing<'_, '_> {
    fn allow(
        &mut self,
        occupancy: &mut Occupancy,
        mover: Entity,
        from: Cell,
        intent: &Intent,
    ) -> Option<(Step, Cell)> {
        let (step, to) = intent.steps.into_iter().find_map(|step| {
            let to = self.allowed_steps.destination(occupancy, from, step)?;
            // On a torus that is one or two cells round, the mover is in its own way.
            let is_free = !occupancy.has(Layer::Actors, to);
            (is_free || push(occupancy, &mut self.pushables, to, step, &self.clock))
                .then_some((step, to))
        })?;
        occupancy.shift(mover, from, to);
        Some((step, to))
    }
}

/// Shoves what stands on `to` one cell further, if it can be pushed and there is room.
fn push(
    occupancy: &mut Occupancy,
    pushables: &mut Pushables,
    to: Cell,
    step: Step,
    clock: &Clock,
) -> bool {
    let pushable = |occupant: &Occupant| occupant.identity.kind.role == Role::Pushable;
    let Some(pushed) = occupancy.at(Layer::Actors, to).filter(pushable) else {
        return false;
    };
    let has_room = |cell: &Cell| occupancy.is_free(*cell);
    let Some(behind) = occupancy.destination(to, step).filter(has_room) else {
        return false;
    };
    let Ok((mut cell, mut pose)) = pushables.get_mut(pushed.entity) else {
        return false;
    };
    occupancy.shift(pushed.entity, to, behind);
    *cell = behind;
    pose.change(Direction::North, step, clock);
    true
}
