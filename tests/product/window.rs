//! The real window under Xvfb, with real clicks.

use crate::support::*;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

/// In a window of 1280 × 720 with the robots' world.
const WORLD: &str = "880x560+50+60";
const WORLD_SIZE: (usize, usize) = (880, 560);
const ROBOTS_SLIDER: (u32, u32) = (1200, 132);
const RECORD_BUTTON: (u32, u32) = (955, 22);

struct Screen {
    _server: Running,
    display: String,
    folder: Folder,
}

impl Screen {
    fn new() -> Self {
        let folder = Folder::new();
        let mut server = folder
            .command("Xvfb -displayfd 1 -screen 0 1280x720x24 -noreset")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let number = BufReader::new(server.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            _server: Running(server),
            display: format!(":{number}"),
            folder,
        }
    }

    fn command(&self, line: &str) -> std::process::Command {
        let mut command = self.folder.command(line);
        command
            .env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", self.folder.path(""));
        command
    }

    fn world(&self) -> Vec<u8> {
        let pixels = self
            .command(&format!("import -window root -crop {WORLD} -depth 8 rgb:-"))
            .output()
            .unwrap()
            .stdout;
        assert_eq!(pixels.len(), 3 * WORLD_SIZE.0 * WORLD_SIZE.1);
        pixels
    }

    /// The picture once it shows something and has come to rest.
    fn still_world(&self) -> Vec<u8> {
        eventually("the world comes to rest", || {
            let before = self.world();
            std::thread::sleep(Duration::from_millis(700));
            (difference(&before, &vec![before[0]; before.len()]) > 10.0 && self.world() == before)
                .then_some(before)
        })
    }

    fn click(&self, (x, y): (u32, u32)) {
        assert!(
            self.command(&format!(
                "xdotool mousemove {x} {y} sleep 0.5 mousedown 1 sleep 0.7 mouseup 1"
            ))
            .status()
            .unwrap()
            .success()
        );
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick, ffmpeg and a Vulkan driver"]
fn a_slider_changes_the_world_and_closing_keeps_the_video_and_the_work() {
    let screen = Screen::new();
    let mut window = Running(screen.command("gridarium robots").spawn().unwrap());
    let before = screen.still_world();
    screen.click(RECORD_BUTTON);
    screen.click(ROBOTS_SLIDER);
    eventually("more robots show", || {
        (difference(&screen.world(), &before) > 3.0).then_some(())
    });
    eventually("a second is recorded", || {
        screen
            .folder
            .path("gridarium-robots-1.partial.mp4")
            .metadata()
            .ok()
            .filter(|file| file.len() > 9000)
    });
    assert!(window.interrupt().success());

    let frames = screen.folder.decode("gridarium-robots-1.mp4", 1280, 720);
    assert!(frames.len() >= 30 && difference(&frames[0], &frames[frames.len() - 1]) > 2.0);
    let colors = |pixels: &[u8]| {
        pixels
            .chunks(3)
            .map(Vec::from)
            .collect::<std::collections::HashSet<_>>()
    };
    screen.folder.text("gridarium record robots -o still.png");
    let still = colors(&screen.folder.decode("still.png", 1280, 720)[0]);
    let shared = before
        .chunks(3)
        .filter(|pixel| still.contains(*pixel))
        .count();
    assert!(
        shared * 100 > 95 * before.len() / 3,
        "the window and a still have the same colours"
    );

    let backup = screen
        .folder
        .path(".local/share/gridarium/unsaved")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    screen.folder.take(&backup.path());
    assert!(
        screen.folder.summary(&backup.file_name().to_string_lossy())["stats"]["robots"]
            .as_u64()
            .unwrap()
            > 50
    );
}

#[test]
#[ignore = "needs Xvfb, ImageMagick and a Vulkan driver"]
fn it_starts_despite_damaged_settings_and_wakes_for_a_changed_program() {
    let screen = Screen::new();
    std::fs::create_dir_all(screen.folder.path(".config/gridarium")).unwrap();
    std::fs::write(
        screen.folder.path(".config/gridarium/settings.toml"),
        b"scale = \xff\0[",
    )
    .unwrap();
    std::fs::write(screen.folder.path("mine.java"), "kara.turnLeft();").unwrap();
    let mut window = Running(screen.command("gridarium mine.java").spawn().unwrap());
    screen.still_world();
    // Past its opening, in which it draws anyway.
    std::thread::sleep(Duration::from_secs(4));
    let before = screen.still_world();
    std::fs::write(
        screen.folder.path("mine.java"),
        "kara.turnRight();\nkara.turnRight();",
    )
    .unwrap();
    eventually("the new program shows", || {
        (screen.world() != before).then_some(())
    });
    screen.still_world();
    assert!(window.interrupt().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn without_a_graphics_driver_it_gives_advice() {
    let screen = Screen::new();
    let output = screen
        .command("gridarium kara")
        .env("VK_ICD_FILENAMES", "none.json")
        .env("VK_DRIVER_FILES", "none.json")
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("mesa-vulkan-drivers")
    );
}
