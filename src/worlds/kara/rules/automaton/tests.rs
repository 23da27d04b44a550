use super::{Automaton, Case, MAX_STATES, Row, State, file};
use crate::document::catalog::Catalog;
use crate::document::scene::Scene;
use crate::jobs::{Deadline, JobControl};
use crate::lessons::marking::trial;
use crate::sim::testing::{cells_of, checked_tick, drawn, finish, spec, stat, world_of};
use crate::sim::{Cell, Ending, Layout, SeenStates, TickResult, clock, tick, verdict};
use crate::worlds::kara::course::COURSE;
use crate::worlds::kara::formats::world_file;
use crate::worlds::kara::rules::KARA_WORLD;
use crate::worlds::kara::rules::kara_action::KaraAction::{self, *};
use crate::worlds::kara::rules::pieces::{DIRECTIONS, KARA, LEAF, kara};
use crate::worlds::kara::rules::sensors::Sensor;
use bevy::prelude::World;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;
use std::path::Path;

const GO: usize = 0;
const STOP: usize = 1;

/// One state, `go`, that asks for a tree in front.
fn one_state(rows: &[(Option<bool>, &[KaraAction], usize)]) -> Automaton {
    let mut automaton = Automaton::blank("go".into());
    automaton.states[GO].toggle_sensor(Sensor::TreeFront);
    for &(answer, commands, next) in rows {
        let case = Case::default().with(Sensor::TreeFront, answer);
        automaton.states[GO].rows.push(Row {
            case,
            commands: commands.into(),
            next,
        });
    }
    automaton
}

fn ended(rows: &str, automaton: &Automaton) -> World {
    let mut world = drawn(&KARA_WORLD, rows, &[("source", &file::write(automaton))]);
    finish(&mut world);
    world
}

fn random_state(rng: &mut ChaCha8Rng) -> State {
    let mut state = State {
        sensors: Sensor::ALL.into_iter().filter(|_| rng.random()).collect(),
        ..State::default()
    };
    for _ in 0..rng.random_range(0..7) {
        let mut case = Case::default();
        for sensor in &state.sensors {
            case = case.with(*sensor, rng.random_ratio(3, 4).then(|| rng.random()));
        }
        let commands = (0..rng.random_range(0..4))
            .map(|_| KaraAction::ALL[rng.random_range(0..5)])
            .collect();
        state.rows.push(Row {
            case,
            commands,
            next: rng.random_range(0..2),
        });
    }
    state
}

#[test]
#[ignore = "needs ../shared"]
fn shared_data_machines_end_as_in_the_original() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/kara/machines");
    let read = |name: &str| crate::files::read_text(&folder.join(name), 1 << 20).unwrap();
    let table = read("EXPECTED.tsv");
    assert_eq!(table.lines().count(), 41);
    for line in table.lines().skip(1) {
        let cells: Vec<&str> = line.split('\t').collect();
        let map = world_file::read(&read(cells[1])).unwrap().0;
        let mut world =
            world_of(spec(&KARA_WORLD, 0, &[("source", &read(cells[0]))]).with_map(map));
        // The original does not notice that it goes round in circles.
        while stat(&world, "transitions") != 2000 && checked_tick(&mut world) {
            world.insert_resource(SeenStates::default());
        }
        let outcome = match verdict(&world) {
            None => "limit",
            Some(verdict) if verdict.words.en.contains("Several rows fit") => "ambiguous",
            Some(verdict) if matches!(verdict.ending, Ending::Error | Ending::Looping) => "other",
            Some(_) => "stopped",
        };
        let kara = kara(&world).unwrap().1;
        let ours = format!(
            "{outcome} {} {} {} {} {} {} {}",
            stat(&world, "transitions"),
            clock(&world).tick,
            stat(&world, "state").as_str().unwrap(),
            kara.cell.x,
            kara.cell.y,
            DIRECTIONS
                .iter()
                .position(|direction| *direction == kara.facing)
                .unwrap(),
            cells_of(&world, &LEAF).len()
        );
        assert_eq!(ours, cells[2..].join(" "), "{line}");
    }
}

#[test]
fn exactly_one_row_has_to_fit() {
    let walk = (Some(false), &[Move][..], GO);
    for (rows, moves, words) in [
        (
            vec![walk],
            2,
            "State “go”: No row fits this case: Tree in front? yes.",
        ),
        (
            vec![walk, (None, &[], STOP)],
            0,
            "State “go”: Several rows fit: 1, 2.",
        ),
        (vec![], 0, "State “go”: No row fits"),
    ] {
        let world = ended(">..#", &one_state(&rows));
        let verdict = verdict(&world).unwrap();
        assert!(
            verdict.ending == Ending::Error && verdict.words.en.starts_with(words),
            "{verdict:?}"
        );
        assert_eq!(stat(&world, "moves"), moves);
    }
}

#[test]
fn a_mistake_keeps_the_earlier_commands_and_the_state() {
    let world = ended(">.#", &one_state(&[(None, &[PutLeaf, Move, Move], STOP)]));
    assert_eq!(
        (cells_of(&world, &LEAF), cells_of(&world, &KARA)),
        (vec![Cell::new(0, 0)], vec![Cell::new(1, 0)])
    );
    assert_eq!(
        (stat(&world, "state"), stat(&world, "transitions")),
        ("go".into(), 0.into())
    );
    assert!(
        verdict(&world)
            .unwrap()
            .words
            .en
            .starts_with("State “go”, row 1: Kara cannot move")
    );
}

#[test]
fn rows_without_commands_take_no_tick_and_may_loop() {
    let world = ended(
        ">.#",
        &one_state(&[(Some(false), &[Move], GO), (Some(true), &[], STOP)]),
    );
    assert_eq!(
        (
            clock(&world).tick,
            stat(&world, "transitions"),
            stat(&world, "state")
        ),
        (1, 2.into(), "Stop".into())
    );
    let world = ended(">.#", &one_state(&[(None, &[], GO)]));
    assert_eq!(
        (verdict(&world).unwrap().ending, clock(&world).tick),
        (Ending::Looping, 0)
    );
}

#[test]
fn lots_are_even_and_follow_the_seed() {
    let source = file::write(&one_state(&[(None, &[Move], GO), (None, &[TurnLeft], GO)]));
    let moves = |seed| {
        let mut world = world_of(spec(
            &KARA_WORLD,
            seed,
            &[("task", &"none"), ("source", &source), ("draw_lots", &true)],
        ));
        assert!((0..1000).all(|_| checked_tick(&mut world)));
        stat(&world, "moves").as_u64().unwrap()
    };
    assert!((440..560).contains(&moves(1)) && moves(1) == moves(1) && moves(1) != moves(2));
}

#[test]
fn gaps_and_overlaps_agree_with_trying_every_case() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let case = |bits: u32| {
        Sensor::ALL
            .into_iter()
            .fold(Case::default(), |case, sensor| {
                case.with(sensor, Some(bits >> sensor as u32 & 1 == 1))
            })
    };
    let is_possible = |case: &Case| {
        case.answer(Sensor::TreeFront) == Some(false)
            || case.answer(Sensor::MushroomFront) == Some(false)
    };
    for _ in 0..2000 {
        let state = random_state(rng);
        let mut overlaps = BTreeSet::new();
        for case in (0..32).map(case).filter(is_possible) {
            let fitting: Vec<usize> = (0..state.rows.len())
                .filter(|row| state.rows[*row].case.covers(case))
                .collect();
            let gaps = state
                .gaps()
                .into_iter()
                .filter(|gap| gap.covers(case))
                .count();
            assert_eq!(gaps, usize::from(fitting.is_empty()), "{state:?}");
            for (at, second) in fitting.iter().enumerate() {
                overlaps.extend(fitting[..at].iter().map(|first| [*first, *second]));
            }
        }
        assert_eq!(state.overlaps().collect::<BTreeSet<_>>(), overlaps);
    }
}

#[test]
fn a_machine_survives_its_file_and_the_loss_of_a_state() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for name in ["<Käfer & \"Co\">", " 'x' ", "向左"]
        .into_iter()
        .cycle()
        .take(60)
    {
        let mut automaton = Automaton::blank("go".into());
        automaton.states.push(State {
            name: name.into(),
            description: "a < b".into(),
            ..random_state(rng)
        });
        assert_eq!(file::read(&file::write(&automaton)).unwrap(), automaton);

        let led_to_stop: Vec<bool> = automaton.states[2]
            .rows
            .iter()
            .map(|row| row.next == STOP)
            .collect();
        automaton.remove_state(GO);
        let nexts = automaton.states[1]
            .rows
            .iter()
            .map(|row| automaton.states[row.next].name.as_str());
        assert!(
            nexts.eq(led_to_stop
                .into_iter()
                .map(|stops| if stops { "Stop" } else { name }))
        );
        assert_eq!(automaton.start, Some(1));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = file::write(&one_state(&[(Some(false), &[Move], GO)]));
    let many: String = (0..MAX_STATES)
        .map(|number| format!("<XmlState name='{number}'/>"))
        .collect();
    for (old, new, words) in [
        ("1.0 kara", "1.0 multikara", "MultiKara"),
        ("1.0 kara", "1.0 turingkara", "TuringKara"),
        ("\"move\"", "\"mvoe\"", "move"),
        (
            "<XmlSensor name=\"treeFront",
            "<XmlSensor name=\"treeBack",
            "treeBack",
        ),
        ("value=\"2\"", "value=\"3\"", "0, 1 or 2"),
        ("to=\"go\"", "to=\"gone\"", "gone"),
        ("name=\"Stop\"", "name=\"go\"", "two states"),
        ("finalstate=\"true\"", "", "one final state"),
        ("</XmlCommands>", "</XmlCommand>", "line 21"),
        ("</XmlStateMachines>", "", "cut off"),
        (
            "</XmlStateMachine>",
            &format!("{many}</XmlStateMachine>"),
            "more than 200 states",
        ),
    ] {
        let problem = file::read(&good.replace(old, new)).unwrap_err();
        assert!(problem.en.contains(words), "{problem}");
    }
}

#[test]
fn the_labyrinth_machine_passes_check_and_moves_as_the_java_does() {
    let sample = spec(&KARA_WORLD, 0, &[("program", &"first-exit-machine")]);
    assert_eq!(
        trial::mark(&COURSE, &sample, &JobControl::default())
            .unwrap()
            .passed,
        100
    );
    for seed in 0..20 {
        let [mut java, mut machine] = ["first-exit", "first-exit-machine"]
            .map(|program| world_of(spec(&KARA_WORLD, seed, &[("program", &program)])));
        while checked_tick(&mut java) | checked_tick(&mut machine) {
            assert_eq!(Layout::of(&java), Layout::of(&machine));
        }
    }
}

fn preset(name: &str) -> World {
    let registry = crate::worlds::registry();
    world_of(
        Scene::open(name.as_ref(), registry.resource::<Catalog>(), None)
            .unwrap()
            .spec,
    )
}

fn leaves(world: &World) -> BTreeSet<Cell> {
    cells_of(world, &LEAF).into_iter().collect()
}

#[test]
fn the_classics_draw_what_they_are_named_for() {
    let mut pascal = preset("kara-pascal");
    assert_eq!(finish(&mut pascal), Ending::Finished);
    // x + y choose x is odd where x and y have no bit in common.
    let odd = (0..16).flat_map(|x| {
        (0..16)
            .filter(move |y| x & y == 0)
            .map(move |y| Cell::new(x + 1, y + 1))
    });
    assert_eq!(leaves(&pascal), odd.collect());

    let mut spiral = preset("kara-spiral");
    assert_eq!(finish(&mut spiral), Ending::Finished);
    let mut line = vec![Cell::new(0, 0)];
    let ways = [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().cycle();
    for (length, (x, y)) in [12, 12, 12, 10, 10, 8, 8, 6, 6, 4, 4, 2, 2]
        .into_iter()
        .zip(ways)
    {
        let corner = line[line.len() - 1];
        line.extend((1..=length).map(|step| Cell::new(corner.x + step * x, corner.y + step * y)));
    }
    assert_eq!(leaves(&spiral), line.into_iter().collect());

    let mut slalom = preset("kara-slalom");
    assert_eq!(
        (finish(&mut slalom), stat(&slalom, "moves")),
        (Ending::Finished, 36.into())
    );

    // On its road the ant is two cells further each way after 104 steps of three ticks.
    let mut ant = preset("kara-langton");
    let mut after = |ticks| {
        assert!((0..ticks).all(|_| tick(&mut ant, Deadline::Never) == TickResult::Ticked));
        cells_of(&ant, &KARA)[0]
    };
    let [first, second] = [after(31_500), after(312)];
    assert_eq!(
        [(first.x - second.x).abs(), (first.y - second.y).abs()],
        [2, 2]
    );
}
