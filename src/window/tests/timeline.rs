//! Edits, seeks, undo and reopening against a run that only goes forward.

use super::app::TestApp;
use crate::document::comparison::Comparison;
use crate::document::memory::HistoryBudget;
use crate::document::requests::{Change, ChangeRequest};
use crate::document::scene::Scene;
use crate::document::undo::{Gesture, Travel, UndoStack};
use crate::document::viewing::Speed;
use crate::jobs::Deadline;
use crate::playback::offscreen::OffscreenPlayback;
use crate::playback::playhead::Playback;
use crate::sim::testing::{cells_of, checked_tick, digest, finish, seeded, spec, stat, world_of};
use crate::sim::{
    Cell, Edit, Layout, Movement, Occupancy, Params, Roster, Simulation, TickResult, Value,
    WorldSpec, clock, params, tick, world_type,
};
use crate::sim::{Ending, verdict};
use crate::ui::command::UiCommand;
use crate::ui::settings::Settings;
use crate::worlds::ants::rules::ANT_WORLD;
use crate::worlds::kara::rules::KARA_WORLD;
use crate::worlds::robots::rules::ROBOT_WORLD;
use crate::worlds::robots::rules::pieces::ROBOT;
use bevy::prelude::*;
use proptest::prelude::*;
use std::path::Path;
use std::time::Duration;

fn open(spec: WorldSpec, home: &Path) -> TestApp {
    let source = spec.world_type.name;
    TestApp::of_scene(Scene::new(spec), source.as_ref(), home)
}

fn small(which: usize, seed: u64) -> WorldSpec {
    match which {
        0 => spec(
            &ROBOT_WORLD,
            seed,
            &[
                ("width", &14),
                ("height", &12),
                (
                    "strategy",
                    &["classic", "shortest", "cooperative"][seed as usize % 3],
                ),
            ],
        ),
        1 => spec(&KARA_WORLD, seed, &[("corridors", &5)]),
        _ => spec(&ANT_WORLD, seed, &[("colonies", &3), ("size_factor", &4)]),
    }
}

#[derive(Clone, Debug)]
enum Move {
    Play(u64),
    Seek(u64),
    Edit(u8, Cell, Cell),
    Travel(Travel),
    Reopen,
}

fn moves() -> impl proptest::strategy::Strategy<Value = Move> {
    let cell = || (0..13, 0..12).prop_map(|(x, y)| Cell::new(x, y));
    prop_oneof![
        3 => (1..90u64).prop_map(Move::Play),
        2 => (0..100u64).prop_map(Move::Seek),
        6 => (any::<u8>(), cell(), cell()).prop_map(|(which, from, to)| Move::Edit(which, from, to)),
        2 => Just(Move::Travel(Travel::Back)),
        1 => Just(Move::Travel(Travel::Forward)),
        1 => Just(Move::Reopen),
    ]
}

fn edit(world: &World, which: u8, cell: Cell, to: Cell) -> Edit {
    let world_type = world_type(world);
    let params = world.resource::<Params>();
    let mover = Roster::of(world)
        .first()
        .and_then(|mover| world.get::<Cell>(*mover).copied())
        .unwrap_or(cell);
    let live: Vec<_> = params
        .iter()
        .map(|(param, _)| param)
        .filter(|param| param.effect == params::Effect::Live)
        .collect();
    match which % 7 {
        0 | 1 => Edit::Paint {
            kind: world_type.kinds[usize::from(which / 7) % world_type.kinds.len()]
                .name
                .into(),
            tag: 0,
            cell,
        },
        2 => Edit::Erase { cell },
        3 => Edit::Drag { from: mover, to },
        4 if world_type.can_turn => Edit::Turn { cell: mover },
        4 => Edit::Act {
            name: "new-targets".into(),
            tag: None,
        },
        _ => {
            let param = live[usize::from(which / 7) % live.len()];
            Edit::set(
                param,
                match &param.domain {
                    params::Domain::Number { .. } => Value::Number(i64::from(cell.x) + 1),
                    params::Domain::Flag { .. } | params::Domain::Program => {
                        Value::Flag(cell.x % 2 == 0)
                    }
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
        for (_, edit) in edits.iter().filter(|(at, _)| *at == now) {
            edit.apply(&mut world).unwrap();
        }
        assert!(now == beat || tick(&mut world, Deadline::Never) == TickResult::Ticked);
    }
    digest(&mut world)
}

proptest! {
    #![proptest_config(seeded(90))]

    #[test]
    fn any_mix_of_edits_seeks_undo_and_reopening_equals_the_straight_run(
        which in 0..3usize, seed in 0..1000u64, moves in prop::collection::vec(moves(), 1..24),
    ) {
        let spec = small(which, seed);
        let home = tempfile::tempdir().unwrap();
        let mut app = open(spec.clone(), home.path());
        let mut edits = Vec::new();
        let mut undo = Vec::new();
        let mut redo = Vec::new();
        for step in moves {
            let now = app.tick();
            match step {
                Move::Play(ticks) => app.go_to(now + ticks),
                Move::Seek(percent) => {
                    let tick = app.shown::<Simulation>().log().end.tick * percent / 100;
                    app.go_to(tick);
                    prop_assert_eq!(app.tick(), tick);
                }
                Move::Edit(which, cell, to) => {
                    let edit = edit(app.world(), which, cell, to);
                    // That would start a new run, which `tuning.rs` tests.
                    let is_over = verdict(app.world()).is_some_and(|verdict| {
                        matches!(verdict.ending, Ending::Solved | Ending::Finished | Ending::Failed)
                    });
                    if is_over && matches!(edit, Edit::Set { .. }) {
                        continue;
                    }
                    let beat = clock(app.world()).beat;
                    let version = app.shown::<Simulation>().version();
                    app.edit(edit.clone());
                    if app.shown::<Simulation>().version() != version {
                        undo.push(edits.clone());
                        redo.clear();
                        edits.retain(|(at, _)| *at <= beat);
                        edits.push((beat, edit));
                    }
                }
                Move::Travel(way) => {
                    let (from, to) = match way {
                        Travel::Back => (&mut undo, &mut redo),
                        Travel::Forward => (&mut redo, &mut undo),
                    };
                    if let Some(other) = from.pop() {
                        to.push(std::mem::replace(&mut edits, other));
                    }
                    app.change(Change::Travel(way));
                }
                Move::Reopen => {
                    let path = home.path().join("lesson.run");
                    app.save_as(&path);
                    app = TestApp::open(&path, home.path());
                    undo.clear();
                    redo.clear();
                    app.go_to(now);
                }
            }
            Occupancy::validate(app.world()).unwrap();
            prop_assert_eq!(
                app.digest(),
                straight(&spec, &edits, clock(app.world()).beat)
            );
        }
    }
}

#[test]
fn speed_frame_rate_and_patience_do_not_change_a_run() {
    for spec in [
        spec(&ROBOT_WORLD, 4, &[("robots", &200)]),
        spec(&KARA_WORLD, 4, &[]),
        spec(&ANT_WORLD, 4, &[]),
    ] {
        let states = [(0.5, 1.0, true), (60.0, 0.007, true), (1e9, 0.02, false)].map(
            |(speed, seconds, is_patient)| {
                let mut offscreen =
                    OffscreenPlayback::new(Scene::new(spec.clone()).build().unwrap(), 0, 64)
                        .unwrap();
                let (mut playback, ..) = offscreen.settings();
                playback.speed = Speed::new(speed);
                playback.last_tick = 30;
                while !offscreen.view().is_over() {
                    offscreen.advance(
                        seconds,
                        if is_patient {
                            Deadline::Never
                        } else {
                            Deadline::after(Duration::ZERO)
                        },
                    );
                }
                (
                    offscreen.view().tick(),
                    Layout::of(offscreen.view().world()),
                )
            },
        );
        let mut world = world_of(spec);
        for _ in 0..30 {
            checked_tick(&mut world);
        }
        assert!(
            states
                .iter()
                .all(|state| *state == (30, Layout::of(&world)))
        );
    }
}

#[test]
fn the_history_keeps_its_budget_and_undo_outlives_it() {
    let spec = spec(&ANT_WORLD, 0, &[("rounds", &100_000), ("max_ants", &5)]);
    let home = tempfile::tempdir().unwrap();
    let mut app = open(spec.clone(), home.path());
    app.resource_mut::<Settings>().history_mib = 1;
    app.go_to(10);
    app.set("fights", Value::Flag(false));
    for hundreds in 1..=20 {
        app.go_to(hundreds * 100);
    }
    let first = app.shown::<Simulation>().first_tick();
    assert!(app.resource::<HistoryBudget>().meter.bytes() <= 1 << 20 && first > 100);
    app.go_to(0);
    assert_eq!(app.tick(), first);
    app.send(UiCommand::Undo);
    assert_eq!(app.digest(), straight(&spec, &[], 10));
}

#[test]
fn a_rebuild_can_be_undone_and_an_impossible_one_changes_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut app = open(spec(&ROBOT_WORLD, 2, &[]), home.path());
    app.go_to(7);
    let before = app.digest();
    app.set("width", Value::Number(4));
    assert!(app.digest() == before && !app.shown::<UndoStack>().can_go(Travel::Back));
    for width in [50, 40] {
        let change = Change::Edit(Edit::Set {
            key: "width".into(),
            value: Value::Number(width),
        });
        app.send(ChangeRequest {
            change,
            gesture: Some(Gesture::Pointer(1)),
        });
    }
    assert_eq!(
        app.digest(),
        straight(&spec(&ROBOT_WORLD, 2, &[("width", &40)]), &[], 0)
    );
    app.send(UiCommand::Undo);
    assert_eq!(app.digest(), before);
}

#[test]
fn a_restart_keeps_the_parameters_and_the_paint() {
    let home = tempfile::tempdir().unwrap();
    let mut app = open(spec(&ROBOT_WORLD, 2, &[]), home.path());
    let start = cells_of(app.world(), &ROBOT);
    let wall = Cell::new(0, 0);
    app.go_to(7);
    app.paint("barrier", wall);
    app.set("diagonal", Value::Flag(false));
    app.send(UiCommand::Restart);
    let world = app.world();
    assert_eq!((app.tick(), cells_of(world, &ROBOT)), (0, start));
    assert!(
        !world.resource::<Occupancy>().is_walkable(wall) && !world.resource::<Movement>().diagonal
    );
}

#[test]
fn a_comparison_runs_both_settings_on_one_clock() {
    let home = tempfile::tempdir().unwrap();
    let mut app = open(spec(&KARA_WORLD, 1, &[]), home.path());
    app.change(Change::Compare(
        [("program".into(), Value::Name("right-hand".into()))].into(),
    ));
    app.go_to(10_000);
    let mut alone = world_of(spec(&KARA_WORLD, 1, &[("program", &"right-hand")]));
    finish(&mut alone);
    assert_eq!(stat(second(&app).world(), "moves"), stat(&alone, "moves"));
    assert_eq!(
        app.shown::<Playback>().tick(),
        clock(&alone).tick.max(app.tick())
    );
    app.go_to(5);
    assert_eq!([app.tick(), second(&app).clock().tick], [5, 5]);
}

fn second(app: &TestApp) -> &Simulation {
    app.shown::<Comparison>().0.as_ref().unwrap()
}

#[test]
fn a_seek_in_a_huge_world_goes_on_in_the_background_and_arrives() {
    let huge = || {
        let settings: [(&str, &dyn ToString); 4] = [
            ("width", &2048),
            ("height", &2048),
            ("robots", &50),
            ("strategy", &"sidestep"),
        ];
        spec(&ROBOT_WORLD, 1, &settings)
    };
    let home = tempfile::tempdir().unwrap();
    let mut app = open(huge(), home.path());
    app.go_to(9);
    assert!(app.shown::<Simulation>().is_slow_to_seek(4));
    app.post(crate::playback::requests::PlaybackRequest::GoTo(4));
    app.pass_frame();
    assert_eq!(app.tick(), 9);
    app.settle();
    let mut straight = world_of(huge());
    for _ in 0..4 {
        tick(&mut straight, Deadline::Never);
    }
    assert_eq!((app.tick(), app.digest()), (4, digest(&mut straight)));
}
