//! Ants deliver food to their hill, and take it from piles and from foreign stores.

use super::colonies::Colonies;
use super::events::{Delivered, Stole, Took};
use super::fights::{Lot, Lots};
use super::map;
use super::map::Sight;
use super::pieces::{Ant, Food, Hill};
use crate::sim::{
    Amount, Cell, Clock, Id, Identity, Intent, Layer, Occupancy, Occupant, PieceCommands,
};
use bevy::prelude::*;
use rand::seq::SliceRandom;
use std::collections::BTreeMap;

/// An ant with food on its own hill scores a point, and adds to the store.
pub(super) fn deliver_food(
    occupancy: Res<Occupancy>,
    clock: Res<Clock>,
    mut colonies: ResMut<Colonies>,
    mut ants: Query<(&Identity, &mut Amount), With<Ant>>,
    mut delivered: MessageWriter<Delivered>,
) {
    for (colony, tag) in colonies.all.iter_mut().zip(0..) {
        for on_hill in occupancy
            .stack(colony.hill)
            .filter(|ant| ant.identity.tag == tag)
        {
            if let Ok((ant, mut load)) = ants.get_mut(on_hill.entity)
                && load.0 > 0
            {
                load.0 = 0;
                colony.score += 1;
                colony.store += 1;
                colony.scored_at = clock.tick + 1;
                delivered.write(Delivered {
                    ant: ant.id,
                    cell: colony.hill,
                    colony: tag,
                });
            }
        }
    }
}

/// Ants without food take one each. Where there is too little, lots decide.
pub(super) fn take_food(
    occupancy: Res<Occupancy>,
    lots: Lots,
    mut colonies: ResMut<Colonies>,
    sources: Query<&Cell, Or<(With<Food>, With<Hill>)>>,
    mut ants: Query<(&Identity, &mut Amount, &Intent), With<Ant>>,
    mut piles: Query<&mut Amount, (With<Food>, Without<Ant>)>,
    mut took: MessageWriter<Took>,
    mut stole: MessageWriter<Stole>,
    mut commands: Commands,
) {
    let occupancy = &*occupancy;
    let mut takers = BTreeMap::<Cell, Vec<(Id, Entity)>>::new();
    for &cell in sources
        .iter()
        .filter(|cell| occupancy.has(Layer::Actors, **cell))
    {
        for Occupant { entity, identity } in occupancy.stack(cell) {
            let Ok((_, load, intent)) = ants.get(entity) else {
                continue;
            };
            let ground = map::ground(occupancy, cell, identity.tag);
            // A thief has to step onto the hill; one that waits there gets nothing.
            if let (Sight::Food, 0, _) | (Sight::Hill, 0, true) = (ground, load.0, intent.granted) {
                takers.entry(cell).or_default().push((identity.id, entity));
            }
        }
    }

    let mut emptied = Vec::new();
    for (cell, mut takers) in takers {
        let Some(source) = occupancy.at(Layer::Ground, cell) else {
            continue;
        };
        let is_pile = piles.contains(source.entity);
        let taken = if let Ok(mut pile) = piles.get_mut(source.entity) {
            let taken = takers.len().min(pile.0.into());
            pile.0 -= taken as u8;
            if pile.0 == 0 {
                emptied.push(source.entity);
            }
            taken
        } else {
            let store = &mut colonies.all[source.identity.tag as usize].store;
            let taken = (*store).min(takers.len() as u64);
            *store -= taken;
            taken as usize
        };
        takers.sort_unstable_by_key(|(id, _)| *id);
        if taken < takers.len() {
            takers.shuffle(&mut lots.rng(cell, Lot::WhoTakes));
        }
        for &(id, entity) in &takers[..taken] {
            let Ok((ant, mut load, _)) = ants.get_mut(entity) else {
                continue;
            };
            load.0 = 1;
            if is_pile {
                took.write(Took { ant: id, cell });
            } else {
                stole.write(Stole {
                    ant: id,
                    cell,
                    colony: ant.tag,
                    victim: source.identity.tag,
                });
            }
        }
    }
    commands.despawn_pieces(emptied);
}
