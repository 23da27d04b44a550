use super::colonies::Colonies;
use super::food::grow_food;
use super::map::Sight;
use super::pieces::{ANT, FOOD, HILL, WATER};
use super::{ANT_WORLD, hills, map};
use crate::sim::spawning::spawn;
use crate::sim::testing::{
    cells_of, checked_tick, drawn, finish, replay, seeded, spec, walks, world_of,
};
use crate::sim::{Cell, Clock, Layout, Piece, Roster, Step, TickMoves, clock, despawn, pieces};
use bevy::prelude::*;
use proptest::prelude::*;

fn assert_fair(layout: &Layout, tiled: bool) {
    let water: std::collections::HashSet<Cell> =
        layout.all(&WATER).map(|piece| piece.cell).collect();
    let size = layout.size;
    let hills = layout.all(&HILL).map(|hill| hill.cell).collect::<Vec<_>>();
    let from: Vec<_> = hills
        .iter()
        .map(|hill| walks(size, *hill, true, |cell| !water.contains(&cell)))
        .collect();
    let to_edge = |cell: Cell| {
        cell.x
            .min(cell.y)
            .min(size.width - 1 - cell.x)
            .min(size.height - 1 - cell.y)
    };
    assert!(size.cells().all(|cell| water.contains(&cell) || (to_edge(cell) > 0 && from[0].contains_key(&cell))));
    assert!(tiled || hills.iter().all(|hill| (2..=3).contains(&to_edge(*hill))));
    let seats = 0..hills.len();
    let nearest = |seat: usize| {
        seats
            .clone()
            .filter(|other| *other != seat)
            .map(|other| from[seat][&hills[other]])
            .min()
    };
    let gaps = seats.clone().map(|seat| {
        if tiled {
            nearest(seat).unwrap_or(0)
        } else {
            from[seat][&hills[(seat + 1) % hills.len()]]
        }
    });
    assert!(gaps.clone().max().unwrap() - gaps.min().unwrap() <= 1);
    let mut shares = vec![Vec::new(); hills.len()];
    for pile in layout.all(&FOOD) {
        let walk = from.iter().map(|walks| walks[&pile.cell]).min().unwrap();
        let first: Vec<_> = seats
            .clone()
            .filter(|seat| from[*seat][&pile.cell] == walk)
            .collect();
        assert!(
            (1..=99).contains(&pile.amount) && (first.len() == 1 || first.len() == hills.len())
        );
        for seat in first {
            shares[seat].push((walk, pile.amount));
        }
    }
    for share in shares.iter_mut() {
        share.sort_unstable();
    }
    assert!(!shares[0].is_empty() && shares.iter().all(|share| *share == shares[0]));
}

#[test]
fn every_map_is_fair_by_an_independent_search() {
    for (layout, colonies) in ["random", "tiles"]
        .into_iter()
        .flat_map(|layout| (1..=16).map(move |colonies| (layout, colonies)))
    {
        for (seed, (factor, water)) in
            (colonies..).zip([(4, 30), (4, 0), (5, 20), (6, 30), (8, 10)])
        {
            let settings: [(&str, &dyn ToString); 4] = [
                ("layout", &layout),
                ("colonies", &colonies),
                ("size_factor", &factor),
                ("water", &water),
            ];
            let map = spec(&ANT_WORLD, seed, &settings).build().unwrap().layout;
            assert!(layout == "tiles" || map.size.width as u64 == colonies * factor + 2);
            assert_fair(&map, layout == "tiles");
        }
    }
}

#[test]
fn hills_can_be_spread_for_every_count_and_size() {
    for (count, factor) in (2..=16).flat_map(|count| (4..=24).map(move |factor| (count, factor))) {
        let ring = hills::ring(3, count * factor - 5);
        assert!(
            (0..ring.len()).any(|start| hills::spread(&ring, start, count as usize).is_some()),
            "{count} × {factor}"
        );
    }
}

#[test]
fn new_food_keeps_the_map_fair() {
    for colonies in [2, 3, 5] {
        let mut world = world_of(spec(
            &ANT_WORLD,
            1,
            &[("colonies", &colonies), ("food_every", &1)],
        ));
        let piles = cells_of(&world, &FOOD).len();
        for round in 0..25 {
            world.resource_mut::<Clock>().tick = round;
            world.run_system_cached(grow_food).unwrap();
        }
        assert!(cells_of(&world, &FOOD).len() >= piles + 20);
        assert_fair(&Layout::of(&world), false);
    }
}

/// All the food there is or was, less what has grown.
fn food_ledger(world: &World) -> u64 {
    let colonies = world.resource::<Colonies>();
    let loose: u64 = pieces::<()>(world)
        .iter()
        .map(|(_, piece)| u64::from(piece.amount))
        .sum();
    loose + colonies.all.iter().map(|colony| colony.store).sum::<u64>() + colonies.spent_on_hatching
        - colonies.grown
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn food_is_conserved(seed: u64, colonies in 1..6, start_ants in 1..30, random: bool) {
        let bot = if random { "random" } else { "forager" };
        let settings: [(&str, &dyn ToString); 5] = [
            ("colonies", &colonies),
            ("size_factor", &4),
            ("start_ants", &start_ants),
            ("bot_red", &bot),
            ("rounds", &120),
        ];
        let mut world = world_of(spec(&ANT_WORLD, seed, &settings));
        let at_start = food_ledger(&world);
        while checked_tick(&mut world) {
            prop_assert_eq!(food_ledger(&world), at_start);
        }
    }
}

fn scores(seed: u64, blue: &str) -> (u64, u64) {
    let mut world = world_of(spec(
        &ANT_WORLD,
        seed,
        &[("colonies", &2), ("bot_blue", &blue)],
    ));
    finish(&mut world);
    let colonies = &world.resource::<Colonies>().all;
    (colonies[0].score, colonies[1].score)
}

#[test]
fn the_forager_beats_chance_and_equal_bots_seldom_draw() {
    assert!(
        (0..20)
            .map(|seed| scores(seed, "random"))
            .all(|(forager, random)| forager > 100 && forager > 2 * random)
    );
    assert!(
        (0..40)
            .map(|seed| scores(seed, "forager"))
            .filter(|(red, blue)| red == blue)
            .count()
            < 4
    );
}

/// One round on a drawn map, with these ants alone: colony, column, load and step along the only
/// row.
fn round(row: &str, ants: &[(u32, i32, u8, i8)], stores: [u64; 2]) -> World {
    let mut world = drawn(&ANT_WORLD, row, &[("food_every", &1000)]);
    let starters = Roster::of(&world);
    despawn(&mut world, &starters);
    for (colony, store) in world.resource_mut::<Colonies>().all.iter_mut().zip(stores) {
        colony.store = store;
    }
    for &(tag, x, amount, _) in ants {
        spawn(
            &mut world,
            Piece {
                amount,
                ..Piece::tagged(&ANT, Cell::new(x, 0), tag)
            },
        );
    }

    replay(
        &mut world,
        [TickMoves::of_steps(
            ants.iter().map(|ant| Step::new(ant.3, 0)),
        )],
    );
    checked_tick(&mut world);
    world
}

fn ants(world: &World) -> Vec<(u32, i32, u8)> {
    let all = Roster::of(world)
        .into_iter()
        .filter_map(|ant| Piece::of(world, ant));
    all.map(|ant| (ant.tag, ant.cell.x, ant.amount)).collect()
}

#[test]
fn ants_take_deliver_hatch_and_steal() {
    let world = round(
        "A.3.B",
        &[(0, 1, 1, -1), (0, 1, 0, 1), (0, 3, 0, 1)],
        [4, 2],
    );
    assert_eq!(ants(&world), [(0, 0, 0), (0, 2, 1), (0, 4, 1), (0, 0, 0)]);
    assert_eq!(map::food_on(&world, Cell::new(2, 0)), 2);
    let colonies: Vec<_> = world
        .resource::<Colonies>()
        .all
        .iter()
        .map(|colony| (colony.score, colony.store))
        .collect();
    assert_eq!(colonies, [(1, 0), (0, 1)]);
}

#[test]
fn fights_cost_one_for_one_and_the_own_hill_is_safe() {
    let world = round(
        "A...B",
        &[
            (0, 1, 1, 1),
            (0, 1, 1, 1),
            (0, 3, 0, 1),
            (1, 3, 1, -1),
            (1, 4, 0, 0),
        ],
        [0, 0],
    );
    assert_eq!(ants(&world), [(0, 2, 1), (0, 4, 0), (1, 4, 0)]);
    assert_eq!(map::food_on(&world, Cell::new(2, 0)), 2);
}

#[test]
fn a_colony_without_ants_gets_one_after_ten_rounds() {
    let mut world = round("A.~.B", &[(0, 1, 0, 0)], [0, 0]);
    while world.resource::<Roster>().tagged(1).len() == 0 {
        checked_tick(&mut world);
    }
    assert_eq!(clock(&world).tick, 1 + 10);
}

#[test]
fn an_area_shows_the_first_state_that_applies() {
    use Sight::*;
    let mut world = drawn(&ANT_WORLD, "A5B/~55", &[]);
    for (x, y, colony) in [(1, 0, 1), (1, 0, 0), (1, 1, 1)] {
        map::add_ant(&mut world, Cell::new(x, y), colony).unwrap();
    }
    assert_eq!(
        map::show_area(&world, Cell::new(1, 0), 0, 1),
        [Water, Water, Water, Home, Friend, Hill, Water, Foe, Food]
    );
    assert_eq!(
        map::show_map(&world),
        [
            ["hill red", "ant blue", "hill blue"],
            ["water", "ant blue", "food"]
        ]
    );
    assert_eq!(
        map::move_ant(&mut world, Cell::new(1, 0), Cell::new(2, 0)),
        Ok(Home)
    );
}

#[test]
fn in_the_default_game_a_better_bot_earns_clearly_more() {
    let earned = |bot: &str| -> u64 {
        let score = |seed| {
            let mut world = world_of(spec(&ANT_WORLD, seed, &[("bot_red", &bot)]));
            finish(&mut world);
            world.resource::<Colonies>().all[0].score
        };
        (1..=10).map(score).sum()
    };
    let [forager, trail, random] = ["forager", "trail", "random"].map(earned);
    assert!(
        4 * forager > 5 * trail && trail > 10 * random,
        "{forager} {trail} {random}"
    );
}
