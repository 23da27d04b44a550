//! Cues in scene files, and as they play.

use super::film::{Film, run_of};
use super::read_scene;
use crate::document::formats::scene_file;
use crate::document::presentation::Sound;
use crate::document::scene::Scene;
use crate::document::tests::random_cues::random_cues;
use crate::jobs::Deadline;
use crate::playback::playhead::Mode;
use crate::sim::testing::cells_of;
use crate::sim::{Cell, Occupancy, Size, world_type};
use crate::worlds::kara::rules::pieces::KARA;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

#[test]
fn any_cues_and_sounds_are_read_as_they_were_written() {
    let mut run = run_of("world = 'robots'\n[map]\nrows = '''\nA..b\nB..a\n....'''");
    run.presentation.sounds = vec![Sound {
        file: "Stimme \"1\".ogg".into(),
        start: -0.25,
        volume: 0.5,
    }];
    for seed in 0..400 {
        run.presentation.cues = random_cues(&mut ChaCha8Rng::seed_from_u64(seed), 3);
        let text = scene_file::write(&run.log.start, &run.presentation, &super::catalog());
        assert_eq!(
            read_scene(&text).unwrap().presentation,
            run.presentation,
            "{text}"
        );
    }
}

#[test]
fn a_faulty_cue_or_sound_is_refused_with_its_cause() {
    for (table, cause) in [
        ("[[cue]]\ntick = 'ende'", "or \"end\""),
        (
            "[[cue]]\ntick = 3\ncaption = 'a'\nseconds = nan",
            "tick 3: `seconds` takes 0 to 3600",
        ),
        (
            "[[cue]]\ntick = 3\ncaption = 'a'\ndelay = -1",
            "`delay` takes 0 to",
        ),
        (
            "[[cue]]\ntick = 'end'\nset = { robots = 3 }",
            "needs a tick with a number",
        ),
        ("[[cue]]\nchart = 0", "counts from 1"),
        ("[[cue]]\nspotlite = 'A'", "`spotlight`"),
        (
            "[[sound]]\nfile = 'a.wav'\nvolume = 80",
            "`volume` from 0 to 4",
        ),
    ] {
        let scene = read_scene(&format!("world = 'robots'\n{table}"));
        let problem = scene.and_then(Scene::build).err().unwrap().en;
        assert!(problem.contains(cause), "{problem}");
    }
}

#[test]
fn the_cues_of_one_tick_and_those_after_the_end_all_play_in_order() {
    let cue = |tick: u64, caption: &str| {
        format!("[[cue]]\ntick = {tick}\npause = 1\ncaption = '{caption}'\n")
    };
    let cues = [
        cue(0, "a"),
        cue(0, "b"),
        cue(2, "c"),
        cue(2, "d"),
        cue(90, "e"),
        cue(91, "f"),
    ];
    let mut film = Film::of(run_of(&format!(
        "world = 'robots'\n[map]\nrows = 'A...a'\n{}",
        cues.concat()
    )));
    film.playback.settings().0.mode = Mode::Export;
    let mut seen = String::new();
    for _ in 0..100 {
        let caption = &film.playback.view().caption().unwrap().en;
        if !seen.ends_with(caption) {
            seen += caption;
        }
        film.playback.advance(0.1, Deadline::Never);
    }
    assert_eq!(seen, "abcdef");
}

#[test]
fn a_cue_that_sets_karas_source_keeps_the_map_and_runs_that_program() {
    let source = "kara.turnLeft(); kara.move();";
    let mut film = Film::of(run_of(&format!(
        "world = 'kara'\n[map]\nrows = '''\n..*\n>..\n'''\n[[cue]]\ntick = 1\nset = {{ source = '{source}' }}"
    )));
    film.seek(20);
    let world = film.playback.view().world();
    assert_eq!(world.resource::<Occupancy>().size(), Size::new(3, 2));
    assert_eq!(
        world_type(world)
            .program
            .unwrap()
            .listing(world)
            .unwrap()
            .source
            .text(),
        source
    );
    assert_eq!(cells_of(world, &KARA), [Cell::new(0, 0)]);
}
