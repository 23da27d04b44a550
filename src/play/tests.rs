use super::*;
use crate::scene::Scene;
use crate::sim::testing::*;
use crate::worlds;
use proptest::prelude::*;

fn open(spec: WorldSpec) -> (World, Player) {
    let mut world = World::new();
    let player = Player::new(&mut world, Scene::new(spec).build().unwrap(), Some(MemoryMeter::default())).unwrap();
    (world, player)
}

fn small(which: usize, seed: u64) -> WorldSpec {
    match which {
        0 => spec(
            worlds::ALL[0],
            seed,
            &[
                ("width", &14),
                ("height", &12),
                ("strategy", &["classic", "shortest", "cooperative"][seed as usize % 3]),
            ],
        ),
        1 => spec(worlds::ALL[1], seed, &[("corridors", &5)]),
        _ => spec(worlds::ALL[2], seed, &[("colonies", &3), ("size_factor", &4)]),
    }
}

fn go_to(world: &mut World, player: &mut Player, tick: u64) {
    player.seek(tick);
    player.advance(world, 0.0, Deadline::Never);
}

#[derive(Clone, Debug)]
enum Move {
    Play(u64),
    Seek(u64),
    Edit(u8, Cell, Cell),
    Undo,
    Redo,
    Reopen,
}

fn moves() -> impl Strategy<Value = Move> {
    let cell = || (0..13, 0..12).prop_map(|(x, y)| Cell::new(x, y));
    prop_oneof![
        3 => (1..90u64).prop_map(Move::Play),
        2 => (0..100u64).prop_map(Move::Seek),
        6 => (any::<u8>(), cell(), cell()).prop_map(|(which, from, to)| Move::Edit(which, from, to)),
        2 => Just(Move::Undo),
        1 => Just(Move::Redo),
        1 => Just(Move::Reopen),
    ]
}

fn edit(world: &World, which: u8, cell: Cell, to: Cell) -> Edit {
    let (rules, params) = (rules(world), world.resource::<Params>());
    let mover = Roster::of(world).first().and_then(|mover| world.get::<Cell>(*mover).copied()).unwrap_or(cell);
    let live: Vec<_> =
        params.iter().map(|(param, _)| param).filter(|param| param.effect == params::Effect::Live).collect();
    match which % 7 {
        0 | 1 => {
            Edit::Paint { kind: rules.kinds()[usize::from(which / 7) % rules.kinds().len()].name.into(), tag: 0, cell }
        }
        2 => Edit::Erase { cell },
        3 => Edit::Drag { from: mover, to },
        4 if rules.can_turn() => Edit::Turn { cell: mover },
        4 => Edit::Act { name: "new-targets".into(), tag: None },
        _ => {
            let param = live[usize::from(which / 7) % live.len()];
            Edit::set(
                param,
                match &param.domain {
                    params::Domain::Number { .. } => Value::Number(i64::from(cell.x) + 1),
                    params::Domain::Flag { .. } | params::Domain::Text { .. } => Value::Flag(cell.x % 2 == 0),
                    params::Domain::Choice { options, .. } => {
                        Value::Name(options[cell.x as usize % options.len()].name.into())
                    }
                },
            )
        }
    }
}

/// The state that ticking straight through gives, with no timeline, snapshot or file.
fn straight(spec: &WorldSpec, edits: &[(u64, Edit)], beat: u64) -> u64 {
    let mut world = world_of(spec.clone());
    for now in 0..=beat {
        edits.iter().filter(|(at, _)| *at == now).for_each(|(_, edit)| edit.apply(&mut world).unwrap());
        assert!(now == beat || tick(&mut world, Deadline::Never) == Progress::Ticked);
    }
    digest(&mut world)
}

proptest! {
    #![proptest_config(seeded(90))]

    #[test]
    fn any_mix_of_edits_seeks_undo_and_reopening_equals_the_straight_run(
        which in 0..3usize, seed in 0..1000u64, moves in prop::collection::vec(moves(), 1..24),
    ) {
        let (spec, folder) = (small(which, seed), tempfile::tempdir().unwrap());
        let (mut world, mut player) = open(spec.clone());
        let (mut edits, mut undo, mut redo) = (Vec::new(), Vec::new(), Vec::new());
        for step in moves {
            let now = player.tick();
            match step {
                Move::Play(ticks) => go_to(&mut world, &mut player, now + ticks),
                Move::Seek(percent) => {
                    let tick = player.span().end() * percent / 100;
                    go_to(&mut world, &mut player, tick);
                    prop_assert_eq!(clock(&world).tick, tick);
                }
                Move::Edit(which, cell, to) => {
                    let (edit, beat) = (edit(&world, which, cell, to), clock(&world).beat);
                    if player.change(&mut world, Change::Edit(edit.clone()), None).is_ok() {
                        undo.push(edits.clone());
                        redo.clear();
                        edits.retain(|(at, _)| *at <= beat);
                        edits.push((beat, edit));
                    }
                }
                Move::Undo | Move::Redo => {
                    let (from, to, change) = if matches!(step, Move::Undo) { (&mut undo, &mut redo, Change::Undo) } else { (&mut redo, &mut undo, Change::Redo) };
                    if let Some(other) = from.pop() {
                        to.push(std::mem::replace(&mut edits, other));
                    }
                    player.change(&mut world, change, None).unwrap();
                    player.playing = false;
                    player.advance(&mut world, 0.0, Deadline::Never);
                }
                Move::Reopen => {
                    let path = folder.path().join("lesson.run");
                    player.document().save(&path, &JobControl::default()).unwrap();
                    player = Player::new(&mut world, Scene::read(&path).unwrap().build().unwrap(), Some(MemoryMeter::default())).unwrap();
                    (undo, redo) = Default::default();
                    go_to(&mut world, &mut player, now);
                }
            }
            Occupancy::validate(&world).unwrap();
            prop_assert_eq!(digest(&mut world), straight(&spec, &edits, clock(&world).beat));
        }
    }
}

#[test]
fn speed_frame_rate_and_patience_do_not_change_a_run() {
    for &rules in worlds::ALL {
        let spec = if rules.name() == "robots" { spec(rules, 4, &[("robots", &200)]) } else { spec(rules, 4, &[]) };
        let states = [(0.5, 1.0, true), (60.0, 0.007, true), (1e9, 0.02, false)].map(|(speed, seconds, patient)| {
            let (mut world, mut player) = open(spec.clone());
            (player.speed, player.last_tick) = (Speed::new(speed), 30);
            while !player.is_over(&world) {
                player.advance(
                    &mut world,
                    seconds,
                    if patient { Deadline::Never } else { Deadline::after(std::time::Duration::ZERO) },
                );
            }
            digest(&mut world)
        });
        assert_eq!(states, [straight(&spec, &[], 30); 3], "{}", rules.name());
    }
}

#[test]
fn the_history_keeps_its_budget_and_undo_outlives_it() {
    let spec = spec(worlds::ALL[2], 0, &[("rounds", &100_000), ("max_ants", &5)]);
    let (mut world, mut player) = open(spec.clone());
    player.budget_mib = 1;
    go_to(&mut world, &mut player, 10);
    player
        .change(&mut world, Change::Edit(Edit::Set { key: "fights".into(), value: Value::Flag(false) }), None)
        .unwrap();
    (1..=20).for_each(|hundreds| go_to(&mut world, &mut player, hundreds * 100));
    let first = *player.span().start();
    assert!(player.history_bytes() <= 1 << 20 && first > 100);
    go_to(&mut world, &mut player, 0);
    assert_eq!(player.tick(), first);
    player.change(&mut world, Change::Undo, None).unwrap();
    player.advance(&mut world, 0.0, Deadline::Never);
    assert_eq!(digest(&mut world), straight(&spec, &[], 10));
}

#[test]
fn a_rebuild_can_be_undone_and_an_impossible_one_changes_nothing() {
    let (mut world, mut player) = open(spec(worlds::ALL[0], 2, &[]));
    go_to(&mut world, &mut player, 7);
    let (before, set) = (digest(&mut world), |key: &str, number| {
        Change::Edit(Edit::Set { key: key.into(), value: Value::Number(number) })
    });
    assert!(player.change(&mut world, set("width", 4), None).is_err() && !player.can_undo());
    assert_eq!(digest(&mut world), before);
    for width in [50, 40] {
        player.change(&mut world, set("width", width), Some(Gesture(1))).unwrap();
    }
    assert_eq!(digest(&mut world), straight(&spec(worlds::ALL[0], 2, &[("width", &40)]), &[], 0));
    player.change(&mut world, Change::Undo, None).unwrap();
    player.advance(&mut world, 0.0, Deadline::Never);
    assert_eq!(digest(&mut world), before);
}

#[test]
fn a_restart_keeps_the_parameters_and_the_paint() {
    let (mut world, mut player) = open(spec(worlds::ALL[0], 2, &[]));
    let (start, wall) = (cells_of(&world, &worlds::robots::ROBOT), Cell::new(0, 0));
    go_to(&mut world, &mut player, 7);
    for edit in [
        Edit::Paint { kind: "barrier".into(), tag: 0, cell: wall },
        Edit::Set { key: "diagonal".into(), value: Value::Flag(false) },
    ] {
        player.change(&mut world, Change::Edit(edit), None).unwrap();
    }
    player.change(&mut world, Change::Restart, None).unwrap();
    assert_eq!((player.tick(), cells_of(&world, &worlds::robots::ROBOT)), (0, start));
    assert!(!world.resource::<Occupancy>().is_walkable(wall) && !world.resource::<Movement>().diagonal);
}

#[test]
fn a_comparison_runs_both_settings_on_one_clock() {
    let (mut world, mut player) = open(spec(worlds::ALL[1], 1, &[]));
    let differences = [("program".into(), Value::Name("right-hand".into()))].into();
    player.change(&mut world, Change::Compare(differences), None).unwrap();
    go_to(&mut world, &mut player, 10_000);
    let mut alone = world_of(spec(worlds::ALL[1], 1, &[("program", &"right-hand")]));
    finish(&mut alone);
    assert_eq!(stat(player.rival().unwrap().0, "moves"), stat(&alone, "moves"));
    assert_eq!(player.tick(), clock(&alone).tick.max(clock(&world).tick));
    go_to(&mut world, &mut player, 5);
    assert_eq!([clock(&world).tick, clock(player.rival().unwrap().0).tick], [5, 5]);
}
