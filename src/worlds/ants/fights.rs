//! Colonies that meet on a cell lose ants one for one.

use super::map::Sight;
use super::*;
use rand::RngExt;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

static FIGHT: MarkKind = MarkKind { label: Phrase("A fight", "Ein Kampf"), tone: Tone::Bad };

/// Dice for a lot on one cell. No lot depends on another, so no colony gains from its place in the order.
pub(super) fn lot(world: &World, cell: Cell, purpose: u64) -> SimRng {
    world.resource::<Seed>().rng(Stream::Rules, Digest::of(&(clock(world).tick, cell, purpose)))
}

pub(super) fn fight(world: &mut World, ants: &mut QueryState<(Entity, &Cell), With<Intent>>) {
    if !world.resource::<Params>().flag(&FIGHTS) {
        return;
    }
    let occupancy = world.resource::<Occupancy>();
    let mut battlefields = BTreeSet::new();
    // In a stack of several colonies, some ant stands right on a foe.
    ants.iter(world).for_each(|(ant, cell)| {
        if occupancy.stands_on_stranger(ant) {
            battlefields.insert(*cell);
        }
    });
    let mut fallen = Vec::new();
    for cell in battlefields {
        let losses = losses(world, cell);
        if !losses.is_empty() {
            world.resource_mut::<TickReport>().mark(&FIGHT, cell);
        }
        let dropped = losses.iter().filter_map(|ant| world.get::<Amount>(*ant)).map(|load| u64::from(load.0)).sum();
        spill_food(world, cell, dropped);
        fallen.extend(losses);
    }
    despawn(world, &fallen);
}

fn losses(world: &World, cell: Cell) -> Vec<Entity> {
    let occupancy = world.resource::<Occupancy>();
    let mut fighters: Vec<_> =
        occupancy.stack(cell).filter(|ant| map::ground(occupancy, cell, ant.identity.tag) != Sight::Home).collect();
    fighters.sort_unstable_by_key(|ant| (ant.identity.tag, ant.identity.id));
    let mut sides: BTreeMap<u32, Vec<Entity>> = BTreeMap::new();
    fighters.iter().for_each(|ant| sides.entry(ant.identity.tag).or_default().push(ant.entity));
    let mut sides: Vec<_> = sides.into_values().collect();
    let (mut rng, mut losses) = (lot(world, cell, 0), Vec::new());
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

/// Drops food on a cell. What does not fit goes to the nearest cells with room.
pub(super) fn spill_food(world: &mut World, origin: Cell, mut amount: u64) {
    let (mut queue, mut seen) = (VecDeque::from([origin]), BTreeSet::from([origin]));
    while let Some(cell) = queue.pop_front().filter(|_| amount > 0) {
        let portion = amount.min((MAX_FOOD - map::food_on(world, cell)).into());
        if portion > 0 && map::change_food(world, cell, portion as i32).is_ok() {
            amount -= portion;
        }
        let occupancy = world.resource::<Occupancy>();
        queue.extend(cell.neighbours().filter(|next| occupancy.is_walkable(*next) && seen.insert(*next)));
    }
}
