//! The move rule for [`Policy::AtOnce`].

use super::{AllowedSteps, MoveRule, Movers};
use crate::sim::grid::{Cell, Step};
use crate::sim::intent::Intent;
use crate::sim::occupancy::Occupancy;
use crate::sim::piece::Layer;
use crate::sim::roster::Roster;
use bevy::prelude::*;

/// Lets those move whose wish has been granted and booked already.
pub(super) struct Settled;

impl MoveRule for Settled {
    fn allow(
        &mut self,
        _: &mut Occupancy,
        _: Entity,
        from: Cell,
        intent: &Intent,
    ) -> Option<(Step, Cell)> {
        intent
            .granted
            .then(|| (intent.steps[0], from + intent.steps[0]))
    }
}

/// Grants the first wishes that can come true together, and shifts those movers in the occupancy.
pub(super) fn settle(
    allowed_steps: AllowedSteps,
    roster: &Roster,
    occupancy: &mut Occupancy,
    movers: &mut Movers,
) -> Settled {
    let wish_on = |cell: Cell| {
        Some(
            movers
                .get(occupancy.at(Layer::Actors, cell)?.entity)
                .ok()?
                .3
                .steps[0],
        )
    };
    let mut wishes = Vec::new();
    for entity in roster.entities() {
        let Ok((_, &from, _, intent)) = movers.get(entity) else {
            continue;
        };
        let step = intent.steps[0];
        let Some(to) = allowed_steps.destination(occupancy, from, step) else {
            continue;
        };
        let swaps = wish_on(to) == Some(step.reversed());
        let crosses = step.is_diagonal()
            && (wish_on(Cell::new(to.x, from.y)) == Some(Step::new(-step.x, step.y))
                || wish_on(Cell::new(from.x, to.y)) == Some(Step::new(step.x, -step.y)));
        if !swaps && !crosses {
            wishes.push((entity, from, to));
        }
    }
    for &(entity, from, _) in &wishes {
        occupancy.lift(Layer::Actors, entity, from);
    }
    for (entity, _, to) in wishes {
        if !occupancy.has(Layer::Actors, to) {
            occupancy.put(Layer::Actors, entity, to);
            if let Ok((.., mut intent)) = movers.get_mut(entity) {
                intent.granted = true;
            }
            continue;
        }
        // It stays, and sends back whoever has followed it already.
        let mut returning = Some(entity);
        while let Some(entity) = returning {
            let Ok((_, home, _, mut intent)) = movers.get_mut(entity) else {
                break;
            };
            intent.granted = false;
            returning = occupancy
                .at(Layer::Actors, *home)
                .map(|follower| follower.entity);
            if let Some(follower) = returning {
                occupancy.lift(Layer::Actors, follower, *home);
            }
            occupancy.put(Layer::Actors, entity, *home);
        }
    }
    Settled
}
