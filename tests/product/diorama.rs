//! Films of the diorama.

use crate::support::*;
use std::process::Command;

const SIZE: &str = "--size 320x180 --frame world";

fn without_vulkan(command: &mut Command) -> &mut Command {
    command
        .env("VK_ICD_FILENAMES", "none.json")
        .env("VK_DRIVER_FILES", "none.json")
}

fn still(folder: &Folder, arguments: &str) -> Vec<u8> {
    let output = folder.output(&format!("gridarium record {arguments} {SIZE} -o still.png"));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    folder.decode("still.png", 320, 180).remove(0)
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_driver_a_film_is_flat_and_says_so() {
    let folder = Folder::new();
    let mut command = folder.command(&format!("gridarium record kara {SIZE} -o bare.png"));
    let output = without_vulkan(&mut command)
        .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
        .output()
        .unwrap();
    let words = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && words.contains("flat map: no graphics driver"),
        "{words}"
    );
    folder.text(&format!(
        "gridarium record kara {SIZE} --view flat -o flat.png"
    ));
    assert_eq!(folder.read("bare.png"), folder.read("flat.png"));
}

#[test]
#[ignore = "needs ffmpeg, and drivers for Vulkan and OpenGL"]
fn each_frame_of_a_film_is_the_still_of_its_moment_with_either_driver() {
    let folder = Folder::new();
    for source in [
        "robots-warehouse --overlay waiting",
        "kara-spiral",
        "ants --overlay visits,trails",
    ] {
        // At this pace a frame falls on each tick, and effects are as strong as in a still.
        folder.text(&format!(
            "gridarium record {source} {SIZE} --speed 1 --fps 1 --from 10 --seconds 6 -o %d.png"
        ));
        let frames = folder.decode("%d.png", 320, 180);
        let last = still(&folder, &format!("{source} --ticks 15"));
        assert!(difference(&frames[5], &last) < 0.005, "{source}");
        assert!(difference(&frames[4], &last) > 0.01, "{source}");
        assert!(
            difference(
                &last,
                &still(&folder, &format!("{source} --ticks 15 --view flat"))
            ) > 10.0
        );

        let mut command = folder.command(&format!(
            "gridarium record {source} {SIZE} --ticks 15 -o gl.png"
        ));
        let output = without_vulkan(&mut command).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert!(
            difference(&folder.decode("gl.png", 320, 180)[0], &last) < 1.5,
            "{source}"
        );
    }
}

#[test]
#[ignore = "needs ffmpeg and a Vulkan driver"]
fn trees_give_way_to_the_followed_kara_and_the_best_quality_adds_her_shadow() {
    let folder = Folder::new();
    let scene = |camera: &str| {
        let text = format!(
            "world = 'kara'\n[view]\nkind = 'diorama'\n[[cue]]\ntick = 0\n{camera}\n\
             [map]\nrows = '''\n.....\n..>..\n#####\n#####\n'''"
        );
        std::fs::write(folder.path("scene.toml"), text).unwrap();
    };
    let red = |pixels: &[u8]| {
        pixels
            .chunks(3)
            .filter(|pixel| pixel[0] > 150 && pixel[1] < 90)
            .count()
    };
    scene("camera = { x = 2, y = 1, zoom = 2, turn = 0, tilt = 78 }");
    let hidden = red(&still(&folder, "scene.toml"));
    scene("follow = 'kara'\ncamera = { zoom = 2, turn = 0, tilt = 78 }");
    let usual = still(&folder, "scene.toml");
    assert!(
        red(&usual) > 100 + 3 * hidden,
        "{} and {hidden}",
        red(&usual)
    );

    let best = still(&folder, "scene.toml --quality best");
    let darker = best
        .iter()
        .zip(&usual)
        .filter(|(best, usual)| usual.saturating_sub(**best) > 20);
    assert!((30..10_000).contains(&darker.count()));
}
