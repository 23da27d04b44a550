//! The microphone, through a real sound server whose source plays beeps.

use crate::support::{Running, eventually};
use crate::window::Screen;
use std::path::PathBuf;
use std::time::Duration;

/// What is played into the sink comes out of its monitor, which is the only source.
const SERVER: &str = "pulseaudio -n --daemonize=no --exit-idle-time=-1 --disable-shm \
    -L module-native-protocol-unix -L module-null-sink";

fn press(screen: &Screen, keys: &str) {
    // Without a window manager nothing gives it the focus.
    let line = format!(
        "xdotool search --onlyvisible --name Gridarium windowfocus sleep 0.5 key --window 0 --delay 300 {keys}"
    );
    assert!(screen.command(&line).status().unwrap().success());
}

/// Below the home folder, wherever the videos are kept.
fn find(screen: &Screen, name: &str) -> Option<PathBuf> {
    let found = screen.folder.text(&format!("find . -name {name}"));
    found.lines().next().map(PathBuf::from)
}

/// Speaks two beeps once the window listens, and returns their times in the file.
fn speak(screen: &Screen, keys: &str, name: &str) -> Vec<f64> {
    press(screen, keys);
    let file = eventually("the window listens", || find(screen, name));
    assert!(
        screen
            .command("paplay beeps.wav")
            .status()
            .unwrap()
            .success()
    );
    std::thread::sleep(Duration::from_secs(2));
    press(screen, keys);
    std::thread::sleep(Duration::from_secs(1));
    let beeps = screen.folder.beeps(file.to_str().unwrap());
    assert!(
        beeps.len() == 2 && (beeps[1] - beeps[0] - 1.0).abs() < 0.05,
        "{beeps:?}"
    );
    beeps
}

#[test]
#[ignore = "needs Xvfb, ffmpeg and PulseAudio"]
fn a_voice_gets_into_a_live_take_and_into_the_strip() {
    let screen = Screen::new();
    let folder = &screen.folder;
    folder.write_beeps("beeps.wav", "", &[0.5, 1.5]);
    let _server = Running(screen.command(SERVER).spawn().unwrap());
    eventually("the sound server answers", || {
        screen
            .command("pactl info")
            .output()
            .unwrap()
            .status
            .success()
            .then_some(())
    });
    std::fs::create_dir_all(folder.path(".config/gridarium")).unwrap();
    let settings =
        "version = 1\nrecords_voice = true\n[video]\nsize = { width = 640, height = 360 }\n";
    std::fs::write(folder.path(".config/gridarium/settings.toml"), settings).unwrap();
    std::fs::write(
        folder.path("scene.toml"),
        "world = 'robots'\n[view]\nspeed = 30\n",
    )
    .unwrap();
    let mut window = Running(screen.command("gridarium scene.toml").spawn().unwrap());
    screen.still_world();

    let spoken = speak(&screen, "ctrl+r", "gridarium-robots-1.wav");
    let video = eventually("the take is finished", || {
        find(&screen, "gridarium-robots-1.mp4")
    });
    let filmed = folder.beeps(video.to_str().unwrap());
    assert!(
        filmed.len() == 2 && (filmed[0] - spoken[0]).abs() < 0.04,
        "{filmed:?} for {spoken:?}"
    );

    press(&screen, "F2 sleep 2");
    speak(&screen, "ctrl+m", "gridarium-robots-2.wav");
    press(&screen, "ctrl+s");
    eventually("the scene has both voices", || {
        let scene = String::from_utf8(folder.read("scene.toml")).unwrap();
        (scene.contains("robots-1.wav") && scene.contains("robots-2.wav")).then_some(())
    });
    window.interrupt();
}
