use super::fleet::Fleet;
use super::notation::{name, tag_of};
use super::params::ROBOTS;
use super::pieces::{BARRIER, ROBOT, TARGET};
use super::{ROBOT_WORLD, params};
use crate::jobs::Deadline;
use crate::sim::params::Choice;
use crate::sim::testing::map;
use crate::sim::testing::{
    cells_of, checked_tick, digest, drawn, finish, seeded, spec, stat, walks, world_of,
};
use crate::sim::{Cell, Edit, Ending, Occupancy, Size, Value, clock, verdict};
use crate::sim::{Clock, DatedEdit, RunLog, Simulation};
use bevy::prelude::*;
use proptest::prelude::*;
use std::collections::HashSet;

/// The exercise's `move()` on plain arrays. Returns the ending, the steps and where the robots are.
fn exercise(world: &World, jumps: bool, sidestep: bool) -> (Ending, u64, Vec<Cell>) {
    let occupancy = world.resource::<Occupancy>();
    let targets = cells_of(world, &TARGET);
    let mut robots = cells_of(world, &ROBOT);
    let size = occupancy.size();
    let mut dodges = vec![(1, 1); robots.len()];
    let mut seen = HashSet::new();
    for steps in 0.. {
        if robots == targets {
            return (Ending::Solved, steps, robots);
        }
        if !seen.insert((robots.clone(), dodges.clone())) {
            return (Ending::Looping, steps, robots);
        }
        let before = robots.clone();
        for (index, target) in targets
            .iter()
            .enumerate()
            .filter(|(index, target)| before[*index] != **target)
        {
            let at = robots[index];
            let (dx, dy) = &mut dodges[index];
            *dx = if at.x == 0 {
                1
            } else if at.x == size.width - 1 {
                -1
            } else {
                *dx
            };
            *dy = if at.y == 0 {
                1
            } else if at.y == size.height - 1 {
                -1
            } else {
                *dy
            };
            let taken = |cell: Cell| {
                !occupancy.is_walkable(cell)
                    || robots.contains(&cell)
                    || (!jumps && cell.distance(at) > 1)
            };
            let mut next = Cell::new(
                at.x + (target.x - at.x).signum(),
                at.y + (target.y - at.y).signum(),
            );
            if taken(next) {
                next = if sidestep {
                    Cell::new(at.x + *dx, at.y)
                } else {
                    Cell::new(next.x + *dx, next.y)
                };
                if taken(next) {
                    next = if sidestep {
                        Cell::new(at.x, at.y + *dy)
                    } else {
                        Cell::new(next.x, next.y + *dy)
                    };
                }
            }
            if !taken(next) {
                robots[index] = next;
            }
        }
        if robots == before {
            return (Ending::Stuck, steps, robots);
        }
    }
    unreachable!()
}

#[test]
fn the_dodging_rules_follow_the_exercise_step_for_step_and_get_its_share_home() {
    for (strategy, jumps, share) in [
        ("classic", false, 47),
        ("classic", true, 58),
        ("sidestep", false, 88),
    ] {
        let mut arrived = 0;
        for seed in 0..300 {
            let mut world = world_of(spec(
                &ROBOT_WORLD,
                seed,
                &[("height", &24), ("strategy", &strategy), ("jumps", &jumps)],
            ));
            let expected = exercise(&world, jumps, strategy == "sidestep");
            assert_eq!(
                (
                    finish(&mut world),
                    clock(&world).tick,
                    cells_of(&world, &ROBOT)
                ),
                expected,
                "{strategy}, seed {seed}"
            );
            arrived += world.resource::<Fleet>().arrived;
        }
        assert!(
            (arrived / 30).abs_diff(share) <= 4,
            "{strategy}: {} %",
            arrived / 30
        );
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn no_robot_shares_a_cell_or_jumps(
        seed: u64,
        diagonal: bool,
        robots in 1..70,
        strategy in prop::sample::select(Vec::from_iter(params::Strategy::OPTIONS)),
    ) {
        let settings: [(&str, &dyn ToString); 5] = [
            ("width", &17),
            ("height", &13),
            ("robots", &robots),
            ("strategy", &strategy.name),
            ("diagonal", &diagonal),
        ];
        let mut world = world_of(spec(&ROBOT_WORLD, seed, &settings));
        let mut before = cells_of(&world, &ROBOT);
        let targets = cells_of(&world, &TARGET);
        while clock(&world).tick < 60 && checked_tick(&mut world) {
            let now = cells_of(&world, &ROBOT);
            prop_assert_eq!(now.iter().collect::<HashSet<_>>().len(), now.len());
            for ((from, to), target) in before.iter().zip(&now).zip(&targets) {
                prop_assert!(
                    world.resource::<Occupancy>().is_walkable(*to) && from.distance(*to) <= 1
                );
                prop_assert!(from != target || to == target, "a robot left its target");
                prop_assert!(
                    diagonal
                        || !params::strategy(world.resource()).plans()
                        || from.x == to.x
                        || from.y == to.y
                );
            }
            before = now;
        }
    }

    #[test]
    fn a_lone_robot_takes_a_shortest_path(seed: u64, diagonal: bool) {
        let mut world = world_of(spec(
            &ROBOT_WORLD,
            seed,
            &[
                ("robots", &1),
                ("strategy", &"shortest"),
                ("diagonal", &diagonal),
            ],
        ));
        let occupancy = world.resource::<Occupancy>();
        let start = cells_of(&world, &ROBOT)[0];
        let target = cells_of(&world, &TARGET)[0];
        let shortest = walks(occupancy.size(), start, diagonal, |cell| {
            occupancy.is_walkable(cell)
        })[&target];
        prop_assert_eq!(finish(&mut world), Ending::Solved);
        for key in ["moves", "sum_of_costs", "makespan", "lower_bound"] {
            prop_assert_eq!(stat(&world, key), shortest);
        }
    }
}

#[test]
fn the_default_strategy_gets_everybody_home() {
    for seed in 0..200 {
        assert_eq!(
            finish(&mut world_of(spec(&ROBOT_WORLD, seed, &[]))),
            Ending::Solved,
            "seed {seed}"
        );
    }
}

#[test]
fn barriers_follow_the_formula_or_are_refused() {
    let layout = spec(
        &ROBOT_WORLD,
        0,
        &[("barrier_rows", &2), ("barrier_cols", &4)],
    )
    .build()
    .unwrap()
    .layout;
    let barriers: Vec<_> = layout
        .all(&BARRIER)
        .map(|piece| (piece.cell.x, piece.cell.y, piece.extent))
        .collect();
    let expected = [4, 22]
        .into_iter()
        .flat_map(|y| [4, 22, 40, 58].map(|x| (x, y, Size::new(9, 9))));
    assert_eq!(barriers, expected.collect::<Vec<_>>());
    assert_eq!(
        spec(&ROBOT_WORLD, 0, &[("barrier_cols", &0)])
            .build()
            .unwrap()
            .layout
            .all(&BARRIER)
            .count(),
        0
    );
    assert!(
        spec(&ROBOT_WORLD, 0, &[("barrier_rows", &20)])
            .build()
            .err()
            .unwrap()
            .en
            .contains("at most 19 rows")
    );
    assert!(
        spec(&ROBOT_WORLD, 0, &[("robots", &2499)])
            .build()
            .err()
            .unwrap()
            .en
            .contains("2498 free cells")
    );
    assert!(spec(&ROBOT_WORLD, 0, &[("robots", &2498)]).build().is_ok());
}

#[test]
fn names_go_on_after_z() {
    for (tag, expected) in [
        (0, "A"),
        (25, "Z"),
        (26, "AA"),
        (27, "AB"),
        (701, "ZZ"),
        (702, "AAA"),
    ] {
        assert_eq!(
            (name(tag).as_str(), tag_of(expected)),
            (expected, Some(tag))
        );
    }
}

#[test]
fn robots_join_and_leave_a_running_world() {
    let mut world = world_of(spec(&ROBOT_WORLD, 3, &[]));
    for _ in 0..5 {
        checked_tick(&mut world);
    }
    let before = cells_of(&world, &ROBOT);
    for count in [40, 4] {
        Edit::set(&ROBOTS, Value::Number(count as i64))
            .apply(&mut world)
            .unwrap();
        assert_eq!(
            (
                cells_of(&world, &ROBOT).len(),
                cells_of(&world, &TARGET).len()
            ),
            (count, count)
        );
        assert_eq!(cells_of(&world, &ROBOT)[..4], before[..4]);
        Occupancy::validate(&world).unwrap();
    }
    let state = digest(&mut world);
    assert!(
        Edit::set(&ROBOTS, Value::Number(5000))
            .apply(&mut world)
            .is_err()
    );
    assert_eq!(digest(&mut world), state);
}

#[test]
fn an_ended_run_carries_on_after_an_edit() {
    let mut world = drawn(&ROBOT_WORLD, "A.#.a/..#../..#..", &[]);
    assert_eq!(finish(&mut world), Ending::Stuck);
    Edit::Erase {
        cell: Cell::new(2, 1),
    }
    .apply(&mut world)
    .unwrap();
    assert_eq!(
        cells_of(&world, &BARRIER),
        [Cell::new(2, 0), Cell::new(2, 2)]
    );
    assert_eq!(finish(&mut world), Ending::Solved);
    Edit::Act {
        name: "new-targets".into(),
        tag: None,
    }
    .apply(&mut world)
    .unwrap();
    assert!(verdict(&world).is_none() && cells_of(&world, &TARGET) != [Cell::new(4, 0)]);
    assert_eq!(finish(&mut world), Ending::Solved);
}

#[test]
fn edits_stored_without_moves_are_all_made_when_the_run_goes_another_way() {
    let dated = |beat, edit| DatedEdit {
        at: Clock { tick: beat, beat },
        edit,
        effect: None,
    };
    let barrier = |x| Edit::Paint {
        kind: "barrier".into(),
        tag: 0,
        cell: Cell::new(x, 0),
    };
    let start =
        spec(&ROBOT_WORLD, 0, &[]).with_map(map(&ROBOT_WORLD, "A......a./#########/B......b."));
    let edits = vec![
        // A stands there at that beat.
        dated(2, barrier(2)),
        // B is a cell further by then.
        dated(
            4,
            Edit::Drag {
                from: Cell::new(3, 2),
                to: Cell::new(8, 2),
            },
        ),
        // The run is over by then.
        dated(20, barrier(0)),
    ];
    let stored = RunLog {
        edits,
        end: Clock { tick: 20, beat: 20 },
        ..RunLog::new(start.build().unwrap())
    };
    let log = crate::document::refit::refitted(stored);
    assert_eq!(log.edits.len(), 3);
    let mut simulation = Simulation::start(log, None);
    simulation.seek(4, Deadline::Never);
    assert_eq!(cells_of(simulation.world(), &ROBOT)[1], Cell::new(8, 2));
    simulation.seek(20, Deadline::Never);
    let occupancy = simulation.world().resource::<Occupancy>();
    assert!(
        [0, 2]
            .iter()
            .all(|x| !occupancy.is_walkable(Cell::new(*x, 0)))
    );
}
