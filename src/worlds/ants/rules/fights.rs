//! Colonies that meet on a cell lose ants one for one.

use super::events::{FoodDropped, Fought};
use super::map;
use super::map::Sight;
use super::params::FIGHTS;
use super::pieces::Ant;
use crate::digest::Digest;
use crate::sim::Pose;
use crate::sim::{
    Amount, Cell, Clock, Occupancy, Occupant, Params, PieceCommands, Seed, SimRng, Stream,
};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rand::RngExt;
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub(super) enum Lot {
    WhoFalls,
    WhoTakes,
}

/// Draws lots on single cells. No lot depends on another, so no colony gains from its place in the
/// order.
#[derive(SystemParam)]
pub(super) struct Lots<'w> {
    seed: Res<'w, Seed>,
    clock: Res<'w, Clock>,
}

impl Lots<'_> {
    pub fn rng(&self, cell: Cell, lot: Lot) -> SimRng {
        self.seed.rng(
            Stream::Rules,
            Digest::of(&(self.clock.tick, cell, lot as u64)),
        )
    }
}

pub(super) fn fight(
    params: Res<Params>,
    occupancy: Res<Occupancy>,
    lots: Lots,
    ants: Query<(Entity, &Cell, &Amount, &Pose), With<Ant>>,
    mut fought: MessageWriter<Fought>,
    mut dropped: MessageWriter<FoodDropped>,
    mut commands: Commands,
) {
    if !params.flag(&FIGHTS) {
        return;
    }
    let occupancy = &*occupancy;
    let mut battlefields = BTreeSet::new();
    // In a stack of several colonies, some ant stands right on a foe.
    for (entities, cells, ..) in ants.contiguous_iter().into_iter().flatten() {
        for (ant, cell) in entities.iter().zip(cells) {
            if occupancy.stands_on_stranger(*ant) {
                battlefields.insert(*cell);
            }
        }
    }
    let mut fallen = Vec::new();
    for cell in battlefields {
        let mut amount = 0;
        for Occupant { entity, identity } in losses(occupancy, cell, lots.rng(cell, Lot::WhoFalls))
        {
            let Ok((.., load, &pose)) = ants.get(entity) else {
                continue;
            };
            amount += u64::from(load.0);
            fought.write(Fought {
                ant: identity.id,
                cell,
                colony: identity.tag,
                pose,
                had_food: load.0 > 0,
            });
            fallen.push(entity);
        }
        if amount > 0 {
            dropped.write(FoodDropped { cell, amount });
        }
    }
    commands.despawn_pieces(fallen);
}

fn losses(occupancy: &Occupancy, cell: Cell, mut rng: SimRng) -> Vec<Occupant> {
    let is_exposed = |ant: &Occupant| map::ground(occupancy, cell, ant.identity.tag) != Sight::Home;
    let mut fighters: Vec<_> = occupancy.stack(cell).filter(is_exposed).collect();
    fighters.sort_unstable_by_key(|ant| (ant.identity.tag, ant.identity.id));
    let mut sides: Vec<_> = fighters
        .chunk_by(|a, b| a.identity.tag == b.identity.tag)
        .map(Vec::from)
        .collect();
    let mut losses = Vec::new();
    while sides.len() > 1 {
        let count = sides.len() as u32;
        let first = rng.random_range(0..count);
        for side in [first, (first + rng.random_range(1..count)) % count] {
            let side = &mut sides[side as usize];
            losses.push(side.swap_remove(rng.random_range(0..side.len() as u32) as usize));
        }
        sides.retain(|side| !side.is_empty());
    }
    losses
}
