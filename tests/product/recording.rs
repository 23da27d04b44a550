use crate::support::*;

const SIZE: &str = "--size 480x270";

fn frames(folder: &Folder, name: &str) -> Vec<Vec<u8>> {
    folder.decode(name, 480, 270)
}

#[test]
fn two_recordings_of_a_scene_are_the_same_file() {
    let folder = Folder::new();
    for extension in ["mp4", "gif", "png"] {
        let [first, second] = ["a", "b"].map(|name| {
            folder.text(&format!(
                "gridarium record ants-tour {SIZE} --from 30 --seconds 1 -o {name}.{extension}"
            ));
            folder.read(&format!("{name}.{extension}"))
        });
        assert!(first.len() > 5000 && first == second, "{extension}");
    }
    assert_eq!(
        folder.path("").read_dir().unwrap().count(),
        6,
        "nothing is left beside them"
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn each_world_gives_an_mp4_with_exactly_the_frames_asked_for() {
    let folder = Folder::new();
    for (world, fps, size, width) in [
        ("robots", 30, "480x270", 480),
        ("kara", 25, "333x201", 334),
        ("ants", 7, "16x16", 16),
    ] {
        folder.text(&format!(
            "gridarium record {world} --size {size} --fps {fps} --seconds 3 -o film.mp4"
        ));
        let stream = folder.probe("film.mp4");
        assert_eq!(stream["nb_read_frames"], (3 * fps).to_string());
        assert_eq!(
            (&stream["width"], &stream["r_frame_rate"]),
            (&width.into(), &format!("{fps}/1").into())
        );
        let tags = [
            ("duration", "3.000000"),
            ("codec_name", "h264"),
            ("pix_fmt", "yuv420p"),
            ("color_space", "bt709"),
            ("color_range", "tv"),
        ];
        for (key, value) in tags {
            assert_eq!(stream[key], value);
        }
        assert_eq!(
            &folder.read("film.mp4")[36..40],
            b"moov",
            "the index is in front"
        );
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_frame_shows_its_own_tick_in_the_colours_of_a_still() {
    let folder = Folder::new();
    let stills: Vec<_> = (0..12)
        .map(|tick| {
            folder.text(&format!(
                "gridarium record kara --view flat {SIZE} --ticks {tick} -o still.png"
            ));
            frames(&folder, "still.png").remove(0)
        })
        .collect();
    assert!(
        difference(&stills[0], &vec![stills[0][0]; stills[0].len()]) > 20.0,
        "the first picture is blank"
    );
    for (name, tolerance) in [("film.mp4", 4.5), ("film.gif", 2.0), ("%02d.png", 0.0)] {
        folder.text(&format!(
            "gridarium record kara --view flat {SIZE} --fps 4 --speed 4 --seconds 3 -o {name}"
        ));
        let film = frames(&folder, name);
        assert_eq!(film.len(), stills.len());
        for (tick, frame) in film.iter().enumerate() {
            let differences: Vec<f64> = stills
                .iter()
                .map(|still| difference(frame, still))
                .collect();
            assert!(
                differences.iter().all(|other| *other >= differences[tick])
                    && differences[tick] <= tolerance,
                "{name} {tick}: {differences:?}"
            );
            let is_flat = |pixels: &[u8]| pixels.chunks(3).all(|pixel| *pixel == pixels[..3]);
            let mut stretches = frame.chunks(48).zip(stills[tick].chunks(48));
            let (filmed, flat) = stretches.find(|(_, still)| is_flat(still)).unwrap();
            assert!(difference(filmed, flat) <= 2.0, "a flat colour is off");
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn by_default_it_films_to_the_end_and_holds_the_last_picture() {
    let folder = Folder::new();
    folder.text(&format!(
        "gridarium record kara {SIZE} --fps 10 --speed 10 -o film.gif"
    ));
    let film = frames(&folder, "film.gif");
    let ticks = folder.summary("kara")["ticks"].as_u64().unwrap() as usize;
    assert!(
        (ticks + 20..=ticks + 21).contains(&film.len()),
        "{} frames for {ticks} ticks",
        film.len()
    );
    assert!(
        film[film.len() - 2] == film[film.len() - 1],
        "the flourish is over"
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_killed_recording_plays_and_an_interrupted_one_is_finished() {
    let folder = Folder::new();
    std::fs::write(folder.path("film.mp4"), "the old film").unwrap();
    let start = |partial: &str| {
        let process = Running(
            folder
                .command(&format!(
                    "gridarium record ants {SIZE} --seconds 3000 -o {}",
                    partial.replace(".partial", "")
                ))
                .spawn()
                .unwrap(),
        );
        eventually("some seconds are written", || {
            folder
                .path(partial)
                .metadata()
                .ok()
                .filter(|file| file.len() > 80_000)
        });
        process
    };
    drop(start("film.partial.mp4"));
    assert_eq!(folder.read("film.mp4"), b"the old film");
    assert!(frames(&folder, "film.partial.mp4").len() >= 30);
    assert!(start("other.partial.mp4").interrupt().success());
    assert!(frames(&folder, "other.mp4").len() >= 30 && !folder.path("other.partial.mp4").exists());
}

#[test]
#[ignore = "needs ffmpeg and a Unix shell"]
fn a_full_disk_leaves_what_was_written() {
    let folder = Folder::new();
    let script = format!(
        "trap '' XFSZ; ulimit -f 300; exec \"$0\" record ants {SIZE} --seconds 3000 -o film.mp4"
    );
    let output = folder
        .command("sh -c")
        .args([&script, env!("CARGO_BIN_EXE_gridarium")])
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("film.partial.mp4")
    );
    assert!(frames(&folder, "film.partial.mp4").len() >= 30 && !folder.path("film.mp4").exists());
}

#[test]
fn a_saved_run_gives_the_same_film_as_its_source() {
    let folder = Folder::new();
    folder.text("gridarium run ants --ticks 150 --save saved.run");
    let [played, saved, plain] = ["ants", "saved.run", "ants --effects off"].map(|source| {
        folder.text(&format!(
            "gridarium record {source} {SIZE} --from 120 --seconds 1 -o film.gif"
        ));
        folder.read("film.gif")
    });
    assert!(played == saved && played != plain);
}

#[test]
#[ignore = "needs the DejaVu fonts"]
fn characters_that_only_the_system_has_are_not_boxes() {
    let folder = Folder::new();
    for pair in [["مر", "حب"], ["✓", "✗"]] {
        let [first, second] = pair.map(|words| {
            let scene = format!("world = 'kara'\ntitle = '{words}'");
            std::fs::write(folder.path("scene.toml"), scene).unwrap();
            folder.text("gridarium record scene.toml -o still.png");
            folder.read("still.png")
        });
        assert!(first != second, "{pair:?} look alike");
    }
}
