//! A command that cannot finish its file says so at once, and leaves nothing behind.

use crate::support::{Folder, Running, eventually};

/// It would run for hours.
const ENDLESS: &str = "gridarium run robots --set endless=true --ticks 4000000000";

fn names(folder: &Folder) -> Vec<String> {
    let entries = folder.path("").read_dir().unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_run() {
    let folder = Folder::new();
    let kept = folder.path("kept.toml");
    std::fs::write(&kept, "mine").unwrap();
    let mut permissions = kept.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&kept, permissions).unwrap();
    for flag in ["--save", "--trace", "--events"] {
        for (file, cause) in [
            ("kept.toml", "write-protected"),
            ("missing/new.toml", "missing/new.toml"),
        ] {
            let output = folder.output(&format!("{ENDLESS} {flag} {file}"));
            let problem = String::from_utf8_lossy(&output.stderr);
            assert!(
                output.status.code() == Some(1) && problem.contains(cause),
                "{problem}"
            );
        }
    }
    assert!(folder.read("kept.toml") == b"mine" && names(&folder) == ["kept.toml"]);
}

#[test]
#[cfg(unix)]
fn an_interrupted_trace_leaves_nothing() {
    let folder = Folder::new();
    let mut run = Running(
        folder
            .command(&format!("{ENDLESS} --trace big.jsonl"))
            .spawn()
            .unwrap(),
    );
    eventually("the trace has begun", || names(&folder).pop());
    assert_eq!(run.interrupt().code(), Some(130));
    assert_eq!(names(&folder), [""; 0]);
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::new();
    let files = [
        ("e.toml", "world = 'kara'"),
        ("anna.handin", "name = 'Anna'"),
        ("bot.py", "print(1)"),
        ("lane.txt", "World: lane\n@ #"),
        ("cem.java.txt", "kara.move();"),
    ];
    for (name, text) in files {
        std::fs::write(folder.path(name), text).unwrap();
    }
    for line in [
        "run e.toml --trace e.toml",
        "run e.toml --save ./e.toml",
        "run lane.txt --events lane.txt",
        "run kara --trace both.jsonl --events both.jsonl",
        "sweep lane.txt -o lane.txt",
        "check --csv anna.handin cem.java.txt --task tunnel",
        "check cem.java.txt --task tunnel --csv cem.java.txt",
        "tournament --bot file:bot.py --bot forager --csv bot.py",
    ] {
        let output = folder.output(&format!("gridarium {line}"));
        let problem = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && problem.contains("name of its own"),
            "{line}: {problem}"
        );
    }
    for (name, text) in files {
        assert_eq!(folder.read(name), text.as_bytes());
    }
    assert_eq!(names(&folder).len(), files.len());
}

#[test]
#[cfg(unix)]
fn a_stopped_film_leaves_the_finished_one_and_a_killed_one_is_cleared_away() {
    let folder = Folder::new();
    std::fs::write(folder.path("film.gif"), "finished").unwrap();
    let hidden = || {
        let is_begun = |name: &String| {
            name.starts_with('.') && folder.path(name).metadata().is_ok_and(|it| it.len() > 0)
        };
        names(&folder)
            .into_iter()
            .filter(is_begun)
            .collect::<Vec<_>>()
    };
    let start = || {
        let before = hidden();
        let line = "gridarium record ants --size 320x180 --seconds 3000 -o film.gif";
        let recording = Running(folder.command(line).spawn().unwrap());
        eventually("it has begun", || {
            hidden().into_iter().find(|name| !before.contains(name))
        });
        recording
    };
    let mut stopped = start();
    drop(start());
    assert_eq!(hidden().len(), 2, "a file in the making stays");
    assert!(stopped.interrupt().success());
    assert!(
        folder.read("film.gif") == b"finished"
            && folder.read("film.stopped-1.gif").starts_with(b"GIF")
    );
    folder.text("gridarium record kara --size 32x18 -o still.png");
    assert_eq!(hidden(), [""; 0]);
}
