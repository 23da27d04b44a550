//! A round after the moves and fights: carrying, hatching, growing, and the end of the game.

use super::map::Sight;
use super::*;
use rand::RngExt;
use rand::seq::SliceRandom;
use std::collections::BTreeMap;

static HATCHING: MarkKind = MarkKind { label: Phrase("An ant hatches", "Eine Ameise schlüpft"), tone: Tone::Good };

type Carriers = QueryState<(Entity, &'static Identity, &'static Cell, &'static Amount, &'static Intent)>;

/// Deliveries come first; then the ants without food take from piles and from foreign stores.
pub(super) fn carry_food(world: &mut World, ants: &mut Carriers) {
    let occupancy = world.resource::<Occupancy>();
    let (mut deliveries, mut takers) = (Vec::new(), BTreeMap::<Cell, Vec<(Id, Entity)>>::new());
    let on_something = ants.iter(world).filter(|(_, _, cell, ..)| occupancy.has(Layer::Ground, **cell));
    on_something.for_each(|(entity, ant, &cell, load, intent)| {
        match (map::ground(occupancy, cell, ant.tag), load.0, intent.granted) {
            (Sight::Home, 1.., _) => deliveries.push((entity, ant.tag)),
            (Sight::Food, 0, _) | (Sight::Hill, 0, true) => takers.entry(cell).or_default().push((ant.id, entity)),
            _ => {}
        }
    });
    let round = clock(world).tick + 1;
    for (ant, tag) in deliveries {
        world.entity_mut(ant).insert(Amount(0));
        let colony = &mut world.resource_mut::<Colonies>().into_inner().all[tag as usize];
        (colony.score, colony.store, colony.scored_at) = (colony.score + 1, colony.store + 1, round);
    }
    for (cell, mut takers) in takers {
        let taken = take(world, cell, takers.len());
        if taken < takers.len() {
            takers.sort_unstable_by_key(|(id, _)| *id);
            takers.shuffle(&mut fights::lot(world, cell, 1));
        }
        world.insert_batch(takers[..taken].iter().map(|(_, ant)| (*ant, Amount(1))));
    }
}

/// Takes up to `wanted` from the pile or the store on a cell, and says how much there was.
fn take(world: &mut World, cell: Cell, wanted: usize) -> usize {
    if let Some(victim) = world.resource_mut::<Colonies>().all.iter_mut().find(|colony| colony.hill == cell) {
        let taken = victim.store.min(wanted as u64);
        victim.store -= taken;
        return taken as usize;
    }
    let taken = wanted.min(map::food_on(world, cell).into());
    map::change_food(world, cell, -(taken as i32)).map_or(0, |()| taken)
}

pub(super) fn hatch(world: &mut World) {
    let params = world.resource::<Params>();
    let [cost, cap, revive_after] =
        [&HATCH_COST, &MAX_ANTS, &REVIVE_AFTER].map(|param| u64::from(params.number(param)));
    let mut brood = Vec::new();
    for tag in 0..world.resource::<Colonies>().all.len() {
        if world.resource::<Colonies>().all[tag].expulsion.is_some() {
            continue;
        }
        let roster = world.resource::<Roster>();
        let (ants, room) =
            (roster.tagged(tag as u32).len() as u64, u64::from(MAX_ACTORS) - (roster.count() + brood.len()) as u64);
        let colonies = world.resource_mut::<Colonies>().into_inner();
        let colony = &mut colonies.all[tag];
        let paid = (colony.store / cost).min(cap.saturating_sub(ants)).min(room);
        colony.store -= paid * cost;
        colonies.spent_on_hatching += paid * cost;
        // The round of the loss itself is not one of the wait.
        let free = ants + paid == 0 && revive_after > 0 && u64::from(colony.rounds_without_ants) >= revive_after;
        let (hill, hatched) = (colony.hill, paid + u64::from(free));
        colony.rounds_without_ants = if ants + hatched == 0 { colony.rounds_without_ants + 1 } else { 0 };
        brood.extend(std::iter::repeat_n(Piece::tagged(&ANT, hill, tag as u32), hatched.min(room) as usize));
    }
    if let Some(first) = brood.first() {
        world.resource_mut::<TickReport>().mark(&HATCHING, first.cell);
        spawn_all(world, brood);
    }
}

pub(super) fn grow_food(world: &mut World) {
    let params = world.resource::<Params>();
    let [every, largest, far] = [&FOOD_EVERY, &NEW_PILE, &FAR_FOOD].map(|param| params.number(param));
    let round = clock(world).tick + 1;
    if !round.is_multiple_of(every.into()) {
        return;
    }
    let mut rng = world.resource::<Seed>().rng(Stream::Map, round);
    let (amount, contested) = (rng.random_range(largest.div_ceil(4)..=largest), rng.random_ratio(far, 100));
    let territory = Territory::cached(world);
    let occupancy = world.resource::<Occupancy>();
    for cell in territory.matched_cells(contested, |cell| !occupancy.has(Layer::Ground, cell), &mut rng) {
        if map::change_food(world, cell, amount as i32).is_ok() {
            world.resource_mut::<Colonies>().grown += u64::from(amount);
        }
    }
}

/// Out for good: its bot was put out, or it has no ant left and no free one to come.
pub(super) fn is_out(world: &World, tag: u32) -> bool {
    let is_extinct =
        world.resource::<Roster>().tagged(tag).len() == 0 && world.resource::<Params>().number(&REVIVE_AFTER) == 0;
    is_extinct || world.resource::<Colonies>().all[tag as usize].expulsion.is_some()
}

/// Higher is better: the score, and of equal scores the one reached first. A bot that was put out comes last.
pub(super) fn rank(colony: &Colony) -> impl Ord + use<> {
    (colony.expulsion.is_none(), colony.score, std::cmp::Reverse(colony.scored_at))
}

/// `None` in a dead heat.
pub(crate) fn leader(world: &World) -> Option<u32> {
    let colonies = &world.resource::<Colonies>().all;
    let best = colonies.iter().map(rank).max()?;
    let mut leaders = colonies.iter().zip(0..).filter(|(colony, _)| rank(colony) == best).map(|(_, tag)| tag);
    leaders.next().filter(|_| leaders.next().is_none())
}

pub(super) fn judge(world: &mut World) {
    judge_at(world, clock(world).tick + 1);
}

pub(super) fn judge_at(world: &mut World, round: u64) {
    let (params, colonies) = (world.resource::<Params>(), &world.resource::<Colonies>().all);
    let still_in = (0..colonies.len() as u32).filter(|tag| !is_out(world, *tag)).count();
    let food_is_gone =
        || world.try_query::<&Amount>().is_none_or(|mut all| all.iter(world).all(|amount| amount.0 == 0));
    let reason = if round >= params.number(&ROUNDS).into() {
        text!("Round {round} was the last.", "Runde {round} war die letzte.")
    } else if still_in < colonies.len().min(2) {
        text!("No rival is left.", "Es ist kein Gegner mehr übrig.")
    } else if params.number(&FOOD_EVERY) == 0 && food_is_gone() {
        text!("All food has been brought home.", "Alle Nahrung ist eingebracht.")
    } else {
        return;
    };
    let result = match leader(world) {
        Some(tag) => {
            let points =
                Text::count(colonies[tag as usize].score, Phrase("point.", "Punkt."), Phrase("points.", "Punkten."));
            text!("Colony", "Volk").join(" ", color(tag)).join(" ", text!("wins with", "gewinnt mit")).join(" ", points)
        }
        None => text!("It is a draw.", "Unentschieden."),
    };
    let words = result.join(" ", reason);
    external_bots::dismiss(world, None, &words.en);
    world.resource_mut::<Outcome>().end(Ending::Finished, words);
}
