//! Picture, sound and subtitles of an MP4, as ffmpeg and Chromium read them.

use crate::support::{Folder, Running, difference, eventually};

const FRAME: f64 = 1.0 / 30.0;
const RATE: usize = 48_000;

/// Kara stands still for as long as a test needs.
const STANDING: &str = "world = 'kara'\n[[cue]]\npause = 3600\n";

impl Folder {
    /// Silence with a beep of a fifth of a second at each of these seconds.
    pub fn write_beeps(&self, name: &str, options: &str, beeps: &[f64]) {
        let gates: Vec<_> = beeps
            .iter()
            .map(|at| format!("between(t,{at},{at}+0.2)"))
            .collect();
        let length = beeps[beeps.len() - 1] + 0.5;
        let source = format!(
            "aevalsrc='0.5*sin(2*PI*880*t)*({})':s=44100:d={length}",
            gates.join("+")
        );
        self.text(&format!(
            "ffmpeg -v error -f lavfi -i {source} {options} {name}"
        ));
    }

    fn samples(&self, name: &str) -> Vec<f32> {
        let bytes = self.bytes(&format!(
            "ffmpeg -v error -xerror -i {name} -af pan=mono|c0=c0 -ar {RATE} -f f32le -"
        ));
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|sample| f32::from_le_bytes(*sample))
            .collect()
    }

    /// The seconds at which it gets loud after a silence. AAC has a faint echo before that.
    pub fn beeps(&self, name: &str) -> Vec<f64> {
        let samples = self.samples(name);
        let loud: Vec<_> = (0..samples.len())
            .filter(|at| samples[*at].abs() > 0.1)
            .collect();
        let beeps = loud.chunk_by(|a, b| b - a < RATE / 10);
        beeps.map(|beep| beep[0] as f64 / RATE as f64).collect()
    }

    /// The seconds at which the picture changes.
    fn cuts(&self, name: &str, width: usize, height: usize) -> Vec<f64> {
        let frames = self.decode(name, width, height);
        let changes =
            (1..frames.len()).filter(|at| difference(&frames[at - 1], &frames[*at]) > 1.5);
        changes.map(|at| at as f64 * FRAME).collect()
    }

    fn write_scene(&self, cues: &str) {
        std::fs::write(self.path("scene.toml"), cues).unwrap();
    }
}

#[track_caller]
fn assert_times(got: &[f64], wanted: &[f64], tolerance: f64) {
    let are_near = got
        .iter()
        .zip(wanted)
        .all(|(got, wanted)| (got - wanted).abs() <= tolerance);
    assert!(
        got.len() == wanted.len() && are_near,
        "{got:?} for {wanted:?}"
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn picture_sound_and_subtitles_agree() {
    let folder = Folder::new();
    folder.write_beeps("voice.wav", "", &[1.5, 4.0]);
    folder.write_scene(
        "world = 'kara'\n\
        [[sound]]\nfile = 'voice.wav'\nstart = 0.5\nvolume = 0.5\n\
        [[cue]]\ndelay = 1\ntrim = 'in'\n\
        [[cue]]\ndelay = 2\nseconds = 1\ncaption = { en = 'One', de = 'Die <b>erste</b> Zeile' }\n\
        [[cue]]\ndelay = 4.5\nseconds = 0.7\ncaption = \"Zwei & drei\\n\\nund --> vier, x<3 and 5>y\"\n\
        [[cue]]\ndelay = 6\ntrim = 'out'\n\
        [[cue]]\npause = 9",
    );
    folder.text(
        "gridarium record scene.toml -o film.mp4 --size 480x270 --language de --subtitles film.srt",
    );

    let packets = folder
        .text("ffprobe -v error -show_entries packet=pts_time,duration_time -of csv=p=0 film.srt");
    let mut subtitles = Vec::new();
    for (start, duration) in packets.lines().filter_map(|line| line.split_once(',')) {
        let start: f64 = start.parse().unwrap();
        subtitles.extend([start, start + duration.parse::<f64>().unwrap()]);
    }
    assert_times(&subtitles, &[1.0, 2.0, 3.5, 4.2], 1e-3);
    assert_times(&folder.cuts("film.mp4", 480, 270), &subtitles, 1e-3);
    assert_times(
        &folder.beeps("film.mp4"),
        &[subtitles[0], subtitles[2]],
        2e-3,
    );

    let words = folder
        .text("ffmpeg -v error -i film.srt -c:s text -f srt -")
        .replace('\u{2060}', "");
    assert!(
        words.contains("Die <b>erste</b> Zeile") && words.contains("und --> vier, x<3 and 5>y"),
        "{words}"
    );
    let loudest = folder.samples("film.mp4").into_iter().fold(0.0, f32::max);
    assert!((0.22..0.3).contains(&loudest), "half of 0.5, not {loudest}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_sound_is_in_step_after_ten_minutes() {
    let folder = Folder::new();
    folder.write_beeps("voice.mp3", "", &[1.0, 600.0]);
    folder.write_scene(
        "world = 'kara'\n[[cue]]\ndelay = 600\nfade = 'out'\nseconds = 0\npause = 3600",
    );
    folder.text("gridarium record scene.toml -o film.mp4 --size 32x18 --frame world --seconds 601 --audio voice.mp3");
    assert_times(&folder.cuts("film.mp4", 32, 18), &[600.0], FRAME + 1e-3);
    assert_times(&folder.beeps("film.mp4"), &[1.0, 600.0], 2e-3);
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_kind_of_sound_file_keeps_its_times() {
    let folder = Folder::new();
    folder.write_scene(STANDING);
    for (name, options) in [
        ("phone.wav", "-ar 8000 -c:a pcm_u8"),
        ("studio.wav", "-ar 96000 -ac 2 -c:a pcm_s24le"),
        ("float.WAV", "-c:a pcm_f32le"),
        ("cinema.flac", "-af pan=5.1|c0=c0|c1=c0|c2=c0"),
        ("tagged.mp3", "-ac 2 -q:a 4 -metadata title=Größe"),
        ("speech.mp3", "-ar 22050 -b:a 32k"),
        ("music.ogg", "-ac 2"),
        ("memo.m4a", ""),
        ("slow.m4a", "-ar 16000"),
        ("lossless.m4a", "-c:a alac"),
        ("message.opus", "-b:a 16k -application voip"),
        ("opus.ogg", "-ac 2 -c:a libopus"),
        ("opus.mp4", "-c:a libopus"),
        ("browser.webm", "-c:a libopus"),
        ("editor.aiff", ""),
        ("apple.caf", ""),
        ("misnamed.wav", "-f mp3"),
    ] {
        folder.write_beeps(name, options, &[0.5, 1.5]);
        folder.text(&format!(
            "gridarium record scene.toml -o {name}.mp4 --size 32x18 --seconds 2 --audio {name}"
        ));
        println!("{name}");
        assert_times(&folder.beeps(&format!("{name}.mp4")), &[0.5, 1.5], 5e-3);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_sound_plays_whole_and_as_it_was_trimmed() {
    let folder = Folder::new();
    folder.write_scene(STANDING);
    let join = |name: &str, parts: [&str; 2]| {
        std::fs::write(
            folder.path(name),
            parts.map(|part| folder.read(part)).concat(),
        )
        .unwrap()
    };
    for (name, options) in [
        ("a.mp3", ""),
        ("b.mp3", "-ar 48000 -ac 2"),
        ("a.ogg", ""),
        ("b.ogg", "-ar 22050 -serial_offset 7"),
    ] {
        folder.write_beeps(name, options, &[0.5, 1.5]);
    }
    join("joined.mp3", ["a.mp3", "a.mp3"]);
    join("mixed.mp3", ["a.mp3", "b.mp3"]);
    join("chained.ogg", ["a.ogg", "b.ogg"]);
    // Without a header its length is guessed from its beginning, where the bits are many.
    folder.write_beeps("piped.mp3", "-q:a 4 -write_xing 0", &[0.0, 7.0]);
    folder.write_beeps("long.m4a", "", &[0.5, 3.0]);
    folder.text("ffmpeg -v error -itsoffset -2 -i long.m4a -c copy trimmed.m4a");
    let twice = [0.5, 1.5, 2.5, 3.5];
    // The pieces of an MP3 bring their lead-ins with them.
    for (name, beeps, tolerance) in [
        ("joined.mp3", &twice[..], 0.08),
        ("mixed.mp3", &twice, 0.08),
        ("chained.ogg", &twice, 0.02),
        ("piped.mp3", &[0.0, 7.0], FRAME),
        ("trimmed.m4a", &[1.0], 5e-3),
    ] {
        folder.text(&format!(
            "gridarium record scene.toml -o {name}.mp4 --size 32x18 --seconds 8 --audio {name}"
        ));
        println!("{name}");
        assert_times(&folder.beeps(&format!("{name}.mp4")), beeps, tolerance);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_centre_channel_is_three_decibels_down_and_a_foreign_codec_is_named() {
    let folder = Folder::new();
    folder.write_scene(STANDING);
    folder.write_beeps("centre.wav", "-af pan=5.1|FC=c0", &[0.5]);
    let record = "gridarium record scene.toml -o film.mp4 --size 32x18 --seconds 1 --audio";
    folder.text(&format!("{record} centre.wav"));
    let loudest = folder.samples("film.mp4").into_iter().fold(0.0, f32::max);
    assert!(
        (0.32..0.42).contains(&loudest),
        "0.5 less 3 dB, not {loudest}"
    );
    folder.write_beeps("cinema.mka", "-c:a ac3", &[0.5]);
    let refusal = folder.output(&format!("{record} cinema.mka")).stderr;
    assert!(String::from_utf8_lossy(&refusal).contains("coded as Dolby"));
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_film_lasts_until_its_voice_has_ended_unless_it_is_trimmed() {
    let folder = Folder::new();
    folder.write_beeps("voice.wav", "", &[19.5]);
    let frames = |scene: &str, options: &str| {
        folder.write_scene(&format!("world = 'kara'\n{scene}"));
        folder.text(&format!(
            "gridarium record scene.toml -o film.mp4 --size 32x18 --fps 10 {options}"
        ));
        folder.decode("film.mp4", 32, 18).len()
    };
    let sound = "[[sound]]\nfile = 'voice.wav'\nstart = 1\n";
    assert_eq!(frames("", "--audio voice.wav"), 200);
    assert_times(&folder.beeps("film.mp4"), &[19.5], 5e-3);
    assert_eq!(frames(sound, ""), 210);
    assert_eq!(
        frames(&format!("{sound}[[cue]]\ndelay = 3\ntrim = 'out'"), ""),
        30
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_steady_tone_has_no_clicks_where_the_encoder_starts_anew() {
    let folder = Folder::new();
    folder.write_scene(STANDING);
    folder.text("ffmpeg -v error -f lavfi -i aevalsrc=0.5*sin(2*PI*440*t):s=48000:d=25 tone.wav");
    folder
        .text("gridarium record scene.toml -o film.mp4 --size 32x18 --seconds 25 --audio tone.wav");
    let [tone, filmed] = ["tone.wav", "film.mp4"].map(|name| folder.samples(name));
    let worst = |seconds: std::ops::Range<usize>| {
        let errors =
            (seconds.start * RATE..seconds.end * RATE).map(|at| (tone[at] - filmed[at]).abs());
        errors.fold(0.0, f32::max)
    };
    // It starts anew every 10.24 s. AAC hides noise under a loud tone, also where there is no seam,
    // so a fixed bound would measure that noise. A click would be as loud as the tone, 0.5.
    let usual = worst(1..10);
    assert!(
        usual < 0.1 && worst(10..24) < 1.1 * usual,
        "{usual}, {}",
        worst(10..24)
    );
}

#[test]
fn a_sound_that_cannot_be_read_is_named() {
    let folder = Folder::new();
    std::fs::write(folder.path("broken.mp3"), "RIFF and then no sound").unwrap();
    std::fs::write(folder.path("empty.wav"), "").unwrap();
    for name in ["broken.mp3", "empty.wav", "missing.ogg"] {
        folder.write_scene(&format!("{STANDING}[[sound]]\nfile = '{name}'"));
        let record = "gridarium record scene.toml -o film.mp4 --size 32x18 --seconds 1";
        for (line, status) in [(format!("{record} --audio {name}"), 2), (record.into(), 0)] {
            let output = folder.output(&line);
            assert!(
                String::from_utf8_lossy(&output.stderr).contains(name),
                "{line}"
            );
            assert_eq!(output.status.code(), Some(status), "{line}");
            assert_eq!(
                std::fs::remove_file(folder.path("film.mp4")).is_ok(),
                status == 0
            );
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_killed_recording_plays_with_its_sound() {
    let folder = Folder::new();
    folder.write_beeps("voice.wav", "", &[0.3, 1.0]);
    let line = "gridarium record ants --size 480x270 --seconds 3000 --audio voice.wav -o film.mp4";
    let process = Running(folder.command(line).spawn().unwrap());
    eventually("some seconds are written", || {
        folder
            .path("film.partial.mp4")
            .metadata()
            .ok()
            .filter(|file| file.len() > 400_000)
    });
    drop(process);
    assert!(folder.decode("film.partial.mp4", 480, 270).len() >= 60);
    assert_times(&folder.beeps("film.partial.mp4"), &[0.3, 1.0], FRAME);
}

const PLAYER: &str = r#"<video src="film.mp4" autoplay></video><script>
const video = document.querySelector("video");
video.onerror = () => console.log(`result: ${video.error.message}`);
video.onended = () => console.log(`result: ${video.videoWidth} wide, ${video.duration.toFixed(1)} s, `
    + `pictures ${video.webkitVideoDecodedByteCount > 0}, sound ${video.webkitAudioDecodedByteCount > 0}`);
setTimeout(() => console.log("result: it never ended"), 60000);
</script>"#;

#[test]
#[ignore = "needs ffmpeg and Chromium"]
fn chromium_plays_a_film_with_sound_to_its_end() {
    let folder = Folder::new();
    folder.write_beeps("voice.wav", "", &[1.0]);
    folder.text("gridarium record robots-tour --seconds 3 --audio voice.wav -o film.mp4");
    std::fs::write(folder.path("player.html"), PLAYER).unwrap();
    let result = folder.result_in_chromium("player.html");
    assert!(
        result.contains("1280 wide, 3.0 s, pictures true, sound true"),
        "{result}"
    );
}
