//! New piles: food that grows, and food that fallen ants drop.

use super::colonies::Colonies;
use super::events::{FoodDropped, FoodGrew};
use super::params::{FAR_FOOD, FOOD_EVERY, NEW_PILE};
use super::pieces::{FOOD, Food, MAX_FOOD};
use super::territory::TerritoryCache;
use crate::sim::SetTask;
use crate::sim::{
    Amount, Cell, Clock, Layer, Occupancy, Params, Piece, PieceCommands, Seed, Stream,
};
use bevy::prelude::*;
use rand::RngExt;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// What does not fit on its cell goes to the nearest ones with room.
pub(super) fn spill_dropped_food(
    mut dropped: MessageReader<FoodDropped>,
    occupancy: Res<Occupancy>,
    mut piles: Query<&mut Amount, With<Food>>,
    mut commands: Commands,
) {
    let mut new_piles: Vec<Piece> = Vec::new();
    let mut new_pile_on: BTreeMap<Cell, usize> = BTreeMap::new();
    for &FoodDropped {
        cell: origin,
        mut amount,
    } in dropped.read()
    {
        let mut queue = VecDeque::from([origin]);
        let mut seen = BTreeSet::from([origin]);
        while let Some(cell) = queue.pop_front().filter(|_| amount > 0) {
            let pile = match occupancy.at(Layer::Ground, cell) {
                // A hill holds none.
                Some(ground) => piles
                    .get_mut(ground.entity)
                    .ok()
                    .map(|pile| &mut pile.into_inner().0),
                None => {
                    let index = *new_pile_on.entry(cell).or_insert_with(|| {
                        new_piles.push(Piece::new(&FOOD, cell));
                        new_piles.len() - 1
                    });
                    Some(&mut new_piles[index].amount)
                }
            };
            if let Some(pile) = pile {
                let portion = amount.min((MAX_FOOD - *pile).into());
                *pile += portion as u8;
                amount -= portion;
            }
            queue.extend(
                cell.neighbours()
                    .filter(|next| occupancy.is_walkable(*next) && seen.insert(*next)),
            );
        }
    }
    commands.spawn_pieces(new_piles);
}

/// A matched set of piles, one a hill, so that the map stays fair.
pub(super) fn grow_food(
    params: Res<Params>,
    seed: Res<Seed>,
    clock: Res<Clock>,
    occupancy: Res<Occupancy>,
    mut territory: ResMut<TerritoryCache>,
    mut colonies: ResMut<Colonies>,
    task: Res<SetTask>,
    mut grew: MessageWriter<FoodGrew>,
    mut commands: Commands,
) {
    let round = clock.tick + 1;
    // The task of a single colony is to bring all food home.
    let is_to_be_cleared = task.0.is_some() && colonies.all.len() == 1;
    if is_to_be_cleared || !round.is_multiple_of(params.number(&FOOD_EVERY).into()) {
        return;
    }
    let mut rng = seed.rng(Stream::Map, round);
    let largest = params.number(&NEW_PILE);
    let amount = rng.random_range(largest.div_ceil(4)..=largest) as u8;
    let is_contested = rng.random_ratio(params.number(&FAR_FOOD), 100);
    let is_bare = |cell| !occupancy.has(Layer::Ground, cell);
    let mut piles = Vec::new();
    for cell in territory
        .get(&occupancy, &colonies)
        .matched_cells(is_contested, is_bare, &mut rng)
    {
        piles.push(Piece {
            amount,
            ..Piece::new(&FOOD, cell)
        });
        colonies.grown += u64::from(amount);
        grew.write(FoodGrew { cell, amount });
    }
    commands.spawn_pieces(piles);
}
