use crate::jobs::Deadline;
use crate::sim::testing::{cells_of, checked_tick, drawn, finish, seeded, spec, stat, world_of};
use crate::sim::{
    Ending, Intent, Occupancy, Outcome, Params, Roster, Seed, TickResult, WorldSpec, clock, tick,
    verdict, world_type,
};
use crate::worlds::robots::rules::ROBOT_WORLD;
use crate::worlds::robots::rules::params::{DIAGONAL, parks};
use crate::worlds::robots::rules::pieces::{ROBOT, TARGET};
use bevy::prelude::*;
use proptest::prelude::*;
use std::collections::HashSet;

/// Runs to the end, holding every tick against the rules for moving at once.
fn validated(world: &mut World, last_tick: u64) -> Option<Ending> {
    let mut before = cells_of(world, &ROBOT);
    let diagonal = world.resource::<Params>().flag(&DIAGONAL);
    let parks = parks(world.resource());
    while clock(world).tick < last_tick && tick(world, Deadline::Never) == TickResult::Ticked {
        let now = cells_of(world, &ROBOT);
        let targets = cells_of(world, &TARGET);
        assert!(
            Roster::of(world)
                .iter()
                .all(|robot| !world.get::<Intent>(*robot).unwrap().is_refused()),
            "a planned step was refused"
        );
        assert_eq!(now.iter().collect::<HashSet<_>>().len(), now.len());
        // Two steps swap or cross exactly if they have the same middle.
        let middles: Vec<_> = before
            .iter()
            .zip(&now)
            .map(|(from, to)| (from.x + to.x, from.y + to.y))
            .collect();
        assert_eq!(middles.iter().collect::<HashSet<_>>().len(), now.len());
        for ((from, to), target) in before.iter().zip(&now).zip(&targets) {
            assert!(world.resource::<Occupancy>().is_walkable(*to) && from.distance(*to) <= 1);
            assert!(
                (diagonal || from.x == to.x || from.y == to.y)
                    && (!parks || from != target || to == target)
            );
        }
        before = now;
    }
    Occupancy::validate(world).unwrap();
    world.resource::<Outcome>().ending()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn cooperative_robots_all_get_home_legally_and_effort_never_costs_steps(
        seed: u64, diagonal: bool, yields: bool, terrain in prop::sample::select(&["grid", "random", "rooms", "maze", "warehouse"][..]),
    ) {
        let (parked, robots) = if yields { ("yield", 70) } else { ("stay", 20) };
        let costs = [0, 5].map(|effort| {
            let settings: [(&str, &dyn ToString); 7] =
                [("width", &23), ("height", &17), ("terrain", &terrain), ("robots", &robots), ("diagonal", &diagonal), ("parked", &parked), ("effort", &effort)];
            let mut world = world_of(spec(&ROBOT_WORLD, seed, &settings));
            assert_eq!(validated(&mut world, 5000), Some(Ending::Solved), "{:?}", verdict(&world));
            assert!(stat(&world, "sum_of_costs").as_u64() >= stat(&world, "lower_bound").as_u64());
            stat(&world, "sum_of_costs").as_u64()
        });
        prop_assert!(costs[1] <= costs[0]);
    }
}

#[test]
fn no_robot_parks_where_it_cuts_another_off() {
    let rows = "A.....###/.....Bb.a/......###";
    assert_eq!(
        finish(&mut drawn(&ROBOT_WORLD, rows, &[("strategy", &"shortest")])),
        Ending::Stuck
    );
    for diagonal in [false, true] {
        assert_eq!(
            validated(
                &mut drawn(&ROBOT_WORLD, rows, &[("diagonal", &diagonal)]),
                100
            ),
            Some(Ending::Solved)
        );
    }
}

#[test]
fn who_cannot_get_home_is_named_and_the_others_do() {
    let mut world = drawn(&ROBOT_WORLD, "A...#.b/.B.a#../C..c#..", &[]);
    assert_eq!(
        (validated(&mut world, 100), stat(&world, "arrived")),
        (Some(Ending::Stuck), 2.into())
    );
    assert!(
        verdict(&world)
            .unwrap()
            .words
            .en
            .ends_with("Barriers close every way for B.")
    );
    let mut corridor = drawn(&ROBOT_WORLD, "bA.Ba", &[("parked", &"yield")]);
    finish(&mut corridor);
    assert!(
        verdict(&corridor)
            .unwrap()
            .words
            .en
            .contains("cannot all get past each other")
    );
}

#[test]
fn endless_robots_keep_delivering() {
    let deliveries = ["shortest", "cooperative"].map(|strategy| {
        let settings: [(&str, &dyn ToString); 6] = [
            ("width", &30),
            ("height", &20),
            ("terrain", &"warehouse"),
            ("robots", &80),
            ("endless", &true),
            ("strategy", &strategy),
        ];
        let mut world = world_of(spec(&ROBOT_WORLD, 1, &settings));
        if strategy == "cooperative" {
            assert_eq!(validated(&mut world, 300), None);
        }
        while clock(&world).tick < 300 && checked_tick(&mut world) {}
        stat(&world, "deliveries").as_u64().unwrap()
    });
    assert!(
        deliveries.iter().all(|count| *count > 400),
        "{deliveries:?}"
    );
}

/// A small field with passages one cell wide.
fn narrow(terrain: &str, robots: u32, seed: u64, settings: &[(&str, &dyn ToString)]) -> WorldSpec {
    let field: [(&str, &dyn ToString); 5] = [
        ("width", &27),
        ("height", &19),
        ("passage", &1),
        ("terrain", &terrain),
        ("robots", &robots),
    ];
    spec(&ROBOT_WORLD, seed, &[&field, settings].concat())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn in_narrow_passages_plans_are_legal_and_no_seed_brings_more_home(
        seed: u64,
        diagonal: bool,
        robots in 20u32..90,
        terrain in prop::sample::select(&["random", "rooms", "maze", "warehouse"][..]),
    ) {
        let spec = narrow(terrain, robots, seed, &[("diagonal", &diagonal)]);
        let start = (*spec.clone().build().unwrap().layout).clone();
        let results = [1, 2].map(|seed| {
            let mut world = world_of(WorldSpec { seed: Seed(seed), ..spec.clone() }.with_map(start.clone()));
            (validated(&mut world, 100_000), stat(&world, "arrived"))
        });
        prop_assert!(results[0].0.is_some());
        prop_assert_eq!(&results[0], &results[1]);
    }
}

#[test]
fn without_a_plan_for_all_it_names_a_setting_that_has_one() {
    // To reach the siding, B has to cross its own target.
    let mut world = drawn(&ROBOT_WORLD, "A.ba.B/#.####", &[("diagonal", &false)]);
    assert_eq!(validated(&mut world, 100), Some(Ending::Stuck));
    assert_eq!(stat(&world, "arrived"), 1);
    assert!(verdict(&world).unwrap().words.en.contains("`parked=yield`"));
    let mut world = drawn(
        &ROBOT_WORLD,
        "A.ba.B/#.####",
        &[("diagonal", &false), ("parked", &"yield")],
    );
    assert_eq!(validated(&mut world, 100), Some(Ending::Solved));
}

#[test]
fn endless_robots_never_jam_in_narrow_passages() {
    for terrain in ["grid", "rooms", "warehouse"] {
        for diagonal in [false, true] {
            let mut world = world_of(narrow(
                terrain,
                80,
                1,
                &[("endless", &true), ("diagonal", &diagonal)],
            ));
            let mut before = 0;
            for last_tick in (1000..=10_000).step_by(1000) {
                assert_eq!(validated(&mut world, last_tick), None);
                let deliveries = stat(&world, "deliveries").as_u64().unwrap();
                assert!(
                    deliveries > before + 500,
                    "{terrain}: {deliveries} at tick {last_tick}"
                );
                assert!(world_type(&world).report.warnings(&world).is_empty());
                before = deliveries;
            }
        }
    }
}

#[test]
fn effort_delivers_more_in_endless_mode() {
    let deliveries = |terrain: &str, effort: u32| {
        let mut world = world_of(narrow(
            terrain,
            120,
            2,
            &[
                ("endless", &true),
                ("diagonal", &false),
                ("effort", &effort),
            ],
        ));
        assert_eq!(validated(&mut world, 300), None);
        stat(&world, "deliveries").as_u64().unwrap()
    };
    let in_aisles = [0, 1, 10].map(|effort| deliveries("warehouse", effort));
    assert!(
        in_aisles.is_sorted_by(|less, more| less < more),
        "{in_aisles:?}"
    );
    // Effort 1 only adds lanes, which gain nothing on average where everybody waits at the doors.
    let in_rooms = [1, 10].map(|effort| deliveries("rooms", effort));
    assert!(4 * in_rooms[1] > 5 * in_rooms[0], "{in_rooms:?}");
}

#[test]
fn a_jam_is_said_under_every_strategy_that_goes_on_moving() {
    // Those in the corridor face each other for good, while C has a room of its own.
    for strategy in ["classic", "sidestep", "shortest", "cooperative"] {
        let mut world = drawn(
            &ROBOT_WORLD,
            "bA.Ba/#####/C...c",
            &[("strategy", &strategy), ("endless", &true)],
        );
        while clock(&world).tick < 500 && checked_tick(&mut world) {}
        let said = verdict(&world).map_or_else(
            || world_type(&world).report.warnings(&world),
            |verdict| vec![verdict.words.clone()],
        );
        assert!(
            said.iter().any(|words| ["jam", "Stuck", "repeating"]
                .iter()
                .any(|word| words.en.contains(word))),
            "{strategy}: {said:?}"
        );
    }
}
