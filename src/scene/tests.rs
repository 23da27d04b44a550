use super::*;
use crate::sim::testing::*;
use bevy::prelude::World;

fn loaded(document: &Run) -> World {
    let mut world = World::new();
    load(&mut world, &document.log.built);
    world
}

#[test]
fn every_preset_opens_and_saves_to_the_same_world() {
    assert!(presets::ALL.len() >= 12);
    for preset in presets::ALL {
        let document = preset.scene().unwrap().build().unwrap();
        let words = [&document.presentation.title, &document.presentation.about];
        assert!(words.iter().all(|words| words.as_ref().is_some_and(|words| words.en != words.de)), "{}", preset.name);
        let reopened =
            scene_file::read(&scene_file::write(&document.log.built, &document.presentation)).unwrap().build().unwrap();
        assert_eq!(digest(&mut loaded(&reopened)), digest(&mut loaded(&document)), "{}", preset.name);
        assert_eq!(reopened.presentation, document.presentation);
    }
}

#[test]
fn every_cue_of_a_preset_comes_before_its_run_ends() {
    for preset in presets::ALL {
        let (document, mut world) = (preset.scene().unwrap().build().unwrap(), World::new());
        let last_cue = document.presentation.cues.last().map_or(0, |cue| cue.tick);
        Timeline::start(&mut world, document.log, None).seek(&mut world, last_cue, Deadline::Never);
        assert_eq!(clock(&world).tick, last_cue, "{}", preset.name);
    }
}

#[test]
fn a_typed_scene_needs_little_and_may_be_ragged() {
    let scene = scene_file::read("world = 'robots'\n[map]\nrows = '''\n\n  A.#  \n  ..#.a\n  B\n\n'''").unwrap();
    let world = loaded(&scene.build().unwrap());
    assert_eq!(world.resource::<Occupancy>().size(), Size::new(5, 3));
    assert_eq!(cells_of(&world, &worlds::robots::ROBOT), [Cell::new(0, 0), Cell::new(0, 2)]);
    assert_eq!(cells_of(&world, &worlds::robots::TARGET).len(), 2);
}

#[test]
fn a_broken_scene_names_line_cause_and_remedy() {
    for (text, expected) in [
        ("world = 'robot'", "line 1: the world `robot` is unknown. Did you mean `robots`?"),
        ("world = 'kara'\nsead = 1", "line 2: the name `sead` is unknown. Did you mean `seed`?"),
        ("world = 'kara'\n[parameters]\nwidht = 5", "line 3: the parameter `widht` is unknown. Did you mean `width`?"),
        ("world = 'kara'\n[parameters]\nwidth = 2", "line 3: `width` takes a whole number from 3 to 1000, not `2`."),
        ("world = 'kara'\n[map]\nrows = '''\n>.\n.?\n..\n'''", "line 5: `?` means nothing"),
        ("world = 'kara'\n[map]\nrows = '>>'", "second Kara"),
        ("world = 'ants'\n[map]\nrows = 'A.'\npieces = [{ kind = 'ant', x = 9, y = 0 }]", "outside the map"),
        (
            "world = 'ants'\n[map]\nrows = 'A.'\npieces = [{ kind = 'ant', x = 0, y = 0, count = 4000000000 }]",
            "line 4: a world holds at most",
        ),
        ("world = 'ants'\n[[cue]]\ntick = 4\nset = { fight = true }", "the cue at tick 4: the parameter `fight`"),
        ("version = 2\nworld = 'bees'\nhive = 1", "newer version"),
    ] {
        let problem = scene_file::read(text).and_then(Scene::build).err().unwrap().en;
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
        let with =
            |value: &str| RunLog::new(spec(worlds::named(source).unwrap(), 5, &[(key, &value)]).build().unwrap());
        let (mut original, mut replayed) = (World::new(), World::new());
        let mut timeline = Timeline::start(&mut original, with(stored), None);
        timeline.seek(&mut original, 150, Deadline::Never);
        let log = RunLog {
            built: with(other).built,
            ..Timeline::tape(timeline.log(), usize::MAX, &JobControl::default()).unwrap()
        };
        Timeline::start(&mut replayed, log, None).seek(&mut replayed, 150, Deadline::Never);
        assert_eq!(Layout::of(&replayed), Layout::of(&original), "{source}");
        assert_eq!((clock(&replayed), verdict(&replayed)), (clock(&original), verdict(&original)));
    }
}

fn crowd() -> BuiltWorld {
    spec(&robots::Robots, 1, &[("width", &100), ("height", &100), ("robots", &3000)]).build().unwrap()
}

#[test]
fn a_long_list_reads_piece_by_piece_and_its_faults_have_their_line() {
    let text = scene_file::write(&crowd(), &Presentation::default());
    assert!(piece_list::split(&text).unwrap().entries.len() > 5000);
    assert_eq!(scene_file::read(&text).unwrap().build().unwrap().log.built.layout, crowd().layout);
    let lines: Vec<&str> = text.lines().collect();
    for (at, fault) in [
        (1000, "{ kind = 'robbot', x = 1, y = 1 },"),
        (5000, "{ kind = },"),
        (3000, "{ kind = 'robot', x = 1, y = 1 }},"),
        (lines.len(), "colour = 1"),
    ] {
        let broken = [&lines[..at], &[fault], &lines[at..]].concat().join("\n");
        let problem = scene_file::read(&broken).err().unwrap().en;
        assert!(problem.starts_with(&format!("line {}:", at + 1)), "{problem}");
    }
    // A table that stays open shows where the next one begins.
    let unclosed = [&lines[..3000], &["{ kind = 'robot, x = 1, y = 1 },"], &lines[3000..]].concat().join("\n");
    assert!(scene_file::read(&unclosed).err().unwrap().en.starts_with("line 3002:"));
    assert!(scene_file::read(&lines[..5000].join("\n")).is_err(), "a file that is cut off");
}

#[test]
fn a_scene_too_large_to_open_is_left_to_its_seed_or_refused() {
    let short = scene_file::write_within(&crowd(), &Presentation::default(), 10_000).unwrap();
    assert!(short.len() < 10_000);
    assert_eq!(scene_file::read(&short).unwrap().build().unwrap().log.built.layout, crowd().layout);
    let drawn = crowd().spec.with_map(Layout::clone(&crowd().layout)).build().unwrap();
    assert!(scene_file::write_within(&drawn, &Presentation::default(), 10_000).unwrap_err().en.contains(".run"));
}
