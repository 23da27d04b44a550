use super::{catalog, read_scene};
use crate::document::cue::Cue;
use crate::document::formats::{piece_list, scene_file};
use crate::document::presentation::Presentation;
use crate::document::scene::Scene;
use crate::jobs::{Deadline, JobControl};
use crate::sim::Ending;
use crate::sim::testing::{cells_of, digest, spec};
use crate::sim::{BuiltWorld, Cell, Layout, Occupancy, RunLog, Simulation, Size, verdict};
use crate::worlds::robots;
use crate::worlds::robots::rules::ROBOT_WORLD;

#[test]
fn every_preset_opens_and_saves_to_the_same_world() {
    assert!(catalog().presets().len() >= 12);
    for preset in catalog().presets() {
        let run = read_scene(preset.text).unwrap().build().unwrap();
        let words = [&run.presentation.title, &run.presentation.about];
        assert!(
            words
                .iter()
                .all(|words| words.as_ref().is_some_and(|words| words.en != words.de)),
            "{}",
            preset.name
        );
        let reopened = read_scene(&scene_file::write(
            &run.log.start,
            &run.presentation,
            &super::catalog(),
        ))
        .unwrap()
        .build()
        .unwrap();
        assert_eq!(
            digest(&mut reopened.log.start.spawn()),
            digest(&mut run.log.start.spawn()),
            "{}",
            preset.name
        );
        assert_eq!(reopened.presentation, run.presentation);
    }
}

#[test]
fn every_cue_of_a_preset_comes_before_its_run_ends() {
    for preset in catalog().presets() {
        let run = read_scene(preset.text).unwrap().build().unwrap();
        let ticks = run.presentation.cues.iter().map(|cue| cue.tick);
        let last_cue = ticks.filter(|tick| *tick != Cue::AT_END).max().unwrap_or(0);
        let mut simulation = Simulation::start(run.log, None);
        simulation.seek(last_cue, Deadline::Never);
        assert_eq!(simulation.clock().tick, last_cue, "{}", preset.name);
    }
}

#[test]
fn a_typed_scene_needs_little_and_may_be_ragged() {
    let scene =
        read_scene("world = 'robots'\n[map]\nrows = '''\n\n  A.#  \n  ..#.a\n  B\n\n'''").unwrap();
    let world = scene.build().unwrap().log.start.spawn();
    assert_eq!(world.resource::<Occupancy>().size(), Size::new(5, 3));
    assert_eq!(
        cells_of(&world, &robots::rules::pieces::ROBOT),
        [Cell::new(0, 0), Cell::new(0, 2)]
    );
    assert_eq!(cells_of(&world, &robots::rules::pieces::TARGET).len(), 2);
}

#[test]
fn a_broken_scene_names_line_cause_and_remedy() {
    for (text, expected) in [
        (
            "world = 'robot'",
            "line 1: the world `robot` is unknown. Did you mean `robots`?",
        ),
        (
            "world = 'kara'\nsead = 1",
            "line 2: the name `sead` is unknown. Did you mean `seed`?",
        ),
        (
            "world = 'kara'\n[parameters]\nwidht = 5",
            "line 3: the parameter `widht` is unknown. Did you mean `width`?",
        ),
        (
            "world = 'kara'\n[parameters]\nwidth = 2",
            "line 3: `width` takes a whole number from 3 to 1000, not `2`.",
        ),
        (
            "world = 'kara'\n[map]\nrows = '''\n>.\n.?\n..\n'''",
            "line 5: `?` means nothing",
        ),
        ("world = 'kara'\n[map]\nrows = '>>'", "second Kara"),
        (
            "world = 'ants'\n[map]\nrows = 'A.'\npieces = [{ kind = 'ant', x = 9, y = 0 }]",
            "outside the map",
        ),
        (
            "world = 'ants'\n[map]\nrows = 'A.'\npieces = [{ kind = 'ant', x = 0, y = 0, count = 4000000000 }]",
            "line 4: a world holds at most",
        ),
        (
            "world = 'ants'\n[[cue]]\ntick = 4\nset = { fight = true }",
            "the cue at tick 4: the parameter `fight`",
        ),
        ("version = 2\nworld = 'bees'\nhive = 1", "newer version"),
    ] {
        let problem = read_scene(text).and_then(Scene::build).err().unwrap().en;
        assert!(problem.contains(expected), "{problem}");
    }
}

#[test]
fn a_stored_run_plays_the_same_under_other_brains() {
    for (source, key, stored, other) in [
        ("robots", "strategy", "sidestep", "classic"),
        ("kara", "program", "first-exit", "right-hand"),
        ("ants", "bot_red", "forager", "random"),
    ] {
        let with = |value: &str| {
            RunLog::new(
                spec(catalog().world(source).unwrap(), 5, &[(key, &value)])
                    .build()
                    .unwrap(),
            )
        };
        let mut original = Simulation::start(with(stored), None);
        original.seek(150, Deadline::Never);
        let recorded =
            Simulation::record_moves(original.log(), usize::MAX, &JobControl::default()).unwrap();
        let mut replayed = Simulation::start(
            RunLog {
                start: with(other).start,
                ..recorded
            },
            None,
        );
        replayed.seek(150, Deadline::Never);
        assert_eq!(
            Layout::of(replayed.world()),
            Layout::of(original.world()),
            "{source}"
        );
        assert_eq!(replayed.clock(), original.clock());
        assert_eq!(verdict(replayed.world()), verdict(original.world()));
    }
}

fn crowd() -> BuiltWorld {
    spec(
        &ROBOT_WORLD,
        1,
        &[("width", &100), ("height", &100), ("robots", &3000)],
    )
    .build()
    .unwrap()
}

#[test]
fn a_long_list_reads_piece_by_piece_and_its_faults_have_their_line() {
    let text = scene_file::write(&crowd(), &Presentation::default(), &super::catalog());
    assert!(piece_list::split(&text).unwrap().entries.len() > 5000);
    assert_eq!(
        read_scene(&text).unwrap().build().unwrap().log.start.layout,
        crowd().layout
    );
    let lines: Vec<&str> = text.lines().collect();
    for (at, fault) in [
        (1000, "{ kind = 'robbot', x = 1, y = 1 },"),
        (5000, "{ kind = },"),
        (3000, "{ kind = 'robot', x = 1, y = 1 }},"),
        (lines.len(), "colour = 1"),
    ] {
        let broken = [&lines[..at], &[fault], &lines[at..]].concat().join("\n");
        let problem = read_scene(&broken).err().unwrap().en;
        assert!(
            problem.starts_with(&format!("line {}:", at + 1)),
            "{problem}"
        );
    }
    // A table that stays open shows where the next one begins.
    let unclosed = [
        &lines[..3000],
        &["{ kind = 'robot, x = 1, y = 1 },"],
        &lines[3000..],
    ]
    .concat()
    .join("\n");
    assert!(
        read_scene(&unclosed)
            .err()
            .unwrap()
            .en
            .starts_with("line 3002:")
    );
    assert!(
        read_scene(&lines[..5000].join("\n")).is_err(),
        "a file that is cut off"
    );
}

#[test]
fn a_scene_too_large_to_open_is_left_to_its_seed_or_refused() {
    let short = scene_file::write_within(
        &crowd(),
        &Presentation::default(),
        &super::catalog(),
        10_000,
    )
    .unwrap();
    assert!(short.len() < 10_000);
    assert_eq!(
        read_scene(&short)
            .unwrap()
            .build()
            .unwrap()
            .log
            .start
            .layout,
        crowd().layout
    );
    let drawn = crowd()
        .spec
        .with_map(Layout::clone(&crowd().layout))
        .build()
        .unwrap();
    assert!(
        scene_file::write_within(&drawn, &Presentation::default(), &super::catalog(), 10_000)
            .unwrap_err()
            .en
            .contains(".run")
    );
}

#[test]
fn in_the_gallerys_maze_kara_comes_to_her_leaf() {
    let mut simulation = Simulation::start(
        Scene::open("kara-maze".as_ref(), &catalog(), None)
            .unwrap()
            .build()
            .unwrap()
            .log,
        None,
    );
    simulation.run_to(1000, Deadline::Never);
    let ending = verdict(simulation.world()).map(|verdict| verdict.ending);
    assert_eq!(ending, Some(Ending::Finished));
}
