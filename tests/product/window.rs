//! The real window under Xvfb, with real clicks.

use crate::support::*;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

/// In a window of 1280 × 720 with the robots' world.
const WORLD: &str = "880x560+50+60";
const WORLD_SIZE: (usize, usize) = (880, 560);
const ROBOTS_SLIDER: (u32, u32) = (1200, 132);
const RECORD_BUTTON: (u32, u32) = (622, 22);

pub struct Screen {
    _server: Running,
    display: String,
    pub folder: Folder,
}

impl Screen {
    pub fn new() -> Self {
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

    pub fn command(&self, line: &str) -> Command {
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
    pub fn still_world(&self) -> Vec<u8> {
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
    let mut command = screen.command("gridarium kara");
    let output = with_vulkan_driver(&mut command, "none.json")
        .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
        .output()
        .unwrap();
    let words = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1)
            && words.contains("mesa-vulkan-drivers")
            && !words.contains("panicked"),
        "{words}"
    );
}

fn with_vulkan_driver(
    command: &mut Command,
    manifest: impl AsRef<std::ffi::OsStr>,
) -> &mut Command {
    command
        .env("VK_ICD_FILENAMES", &manifest)
        .env("VK_DRIVER_FILES", &manifest)
}

/// Once the window has shown pictures for a while.
fn remembered_driver(folder: &Folder) -> String {
    eventually("a driver is remembered", || {
        let stored: toml::Table =
            std::fs::read_to_string(folder.path(".local/share/gridarium/window.toml"))
                .ok()?
                .parse()
                .ok()?;
        Some(stored.get("driver")?["api"].as_str()?.into())
    })
}

#[test]
#[ignore = "needs Xvfb, ImageMagick, and drivers for Vulkan and OpenGL"]
fn without_vulkan_it_draws_the_same_picture_with_opengl() {
    let pictures = ["vulkan", "gl"].map(|api| {
        let screen = Screen::new();
        let mut command = screen.command("gridarium robots");
        if api == "gl" {
            with_vulkan_driver(&mut command, "none.json");
        }
        let mut window = Running(command.spawn().unwrap());
        assert_eq!(remembered_driver(&screen.folder), api);
        let picture = screen.still_world();
        assert!(window.interrupt().success());
        picture
    });
    assert!(difference(&pictures[0], &pictures[1]) < 1.0);
}

#[test]
#[ignore = "needs Xvfb, ImageMagick, a C compiler and a driver for OpenGL"]
fn a_driver_that_crashes_gives_way_to_the_next_and_a_later_crash_is_explained() {
    let screen = Screen::new();
    let folder = &screen.folder;
    std::fs::write(
        folder.path("broken.c"),
        "__attribute__((constructor)) void load(void) { *(volatile int *)0 = 0; }",
    )
    .unwrap();
    folder.text("cc -shared -fPIC broken.c -o broken.so");
    let manifest = serde_json::json!({ "file_format_version": "1.0.0", "ICD": { "library_path": folder.path("broken.so"), "api_version": "1.3.0" } });
    std::fs::write(folder.path("broken.json"), manifest.to_string()).unwrap();
    let mut command = screen.command("gridarium robots");
    let window = with_vulkan_driver(&mut command, folder.path("broken.json"))
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut window = Running(window);
    assert_eq!(remembered_driver(folder), "gl");
    screen.still_world();

    folder.text(&format!("pkill -ABRT -P {}", window.0.id()));
    let words = std::io::read_to_string(window.0.stderr.take().unwrap()).unwrap();
    assert!(
        words.contains("has crashed") && words.contains("gridarium/unsaved"),
        "{words}"
    );
    assert_eq!(window.0.wait().unwrap().code(), Some(1));
}

#[test]
#[ignore = "needs Weston, ImageMagick and a Vulkan driver"]
fn it_opens_under_wayland_without_x11() {
    let folder = Folder::new();
    let command = |line: &str| {
        let mut command = folder.command(line);
        command
            .env("XDG_RUNTIME_DIR", folder.path(""))
            .env("WAYLAND_DISPLAY", "desktop");
        command
    };
    let compositor = "weston --backend=headless-backend.so --use-pixman --socket=desktop --width=1280 --height=800 --debug";
    let _weston = Running(command(compositor).stderr(Stdio::null()).spawn().unwrap());
    eventually("the compositor listens", || {
        folder.path("desktop").exists().then_some(())
    });
    let mut window = Running(command("gridarium kara").spawn().unwrap());
    remembered_driver(&folder);
    eventually("the meadow shows", || {
        assert!(command("weston-screenshooter").status().unwrap().success());
        let pixels = folder.bytes("convert wayland-screenshot-*.png -delete 0--2 -depth 8 rgb:-");
        let green = pixels
            .chunks(3)
            .filter(|pixel| pixel[1] > pixel[0] && pixel[1] > pixel[2].saturating_add(30));
        (green.count() > 100_000).then_some(())
    });
    assert!(window.interrupt().success());
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_window_opens_where_it_was_left() {
    let screen = Screen::new();
    let xdotool = |action: &str| {
        String::from_utf8(
            screen
                .command(&format!("xdotool search --name Gridarium {action}"))
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    let mut window = Running(screen.command("gridarium robots").spawn().unwrap());
    remembered_driver(&screen.folder);
    let before = screen.still_world();
    xdotool("windowmove %1 120 80 windowsize %1 900 500");
    eventually("the window follows", || {
        (screen.world() != before).then_some(())
    });
    screen.still_world();
    assert!(window.interrupt().success());

    let _window = Running(screen.command("gridarium robots").spawn().unwrap());
    eventually("it is back in its place", || {
        xdotool("getwindowgeometry --shell")
            .contains("X=120\nY=80\nWIDTH=900\nHEIGHT=500")
            .then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn a_crash_in_the_first_diorama_leads_to_the_flat_map_with_the_same_driver() {
    let screen = Screen::new();
    let folder = &screen.folder;
    let mut window = Running(screen.command("gridarium ants").spawn().unwrap());
    eventually("the window is there", || {
        let found = screen
            .command("xdotool search --name Gridarium")
            .output()
            .unwrap();
        found.status.success().then_some(())
    });
    folder.text(&format!("pkill -ABRT -P {}", window.0.id()));
    assert_eq!(remembered_driver(folder), "vulkan");
    let is_flat_sand = |pixel: &&[u8]| {
        pixel
            .iter()
            .zip([0xf1, 0xe1, 0xb8])
            .all(|(own, sand)| own.abs_diff(sand) < 4)
    };
    eventually("the flat map shows", || {
        (screen.world().chunks(3).filter(is_flat_sand).count() > 100_000).then_some(())
    });
    assert!(window.interrupt().success());
}
