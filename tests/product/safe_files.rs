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
