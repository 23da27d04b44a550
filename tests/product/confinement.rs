//! Bots that come from files are confined, and play all the same.

use crate::support::*;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::Value;
use std::os::unix::process::CommandExt;
use std::process::Command;

const TRIAL: &str = "gridarium tournament --bots class --trial --json --set time_limit=20000";
const HOLDING: &str = "import json, sys\nfor line in sys.stdin:\n    print(json.dumps(['H'] * json.loads(line).get('count', 0)))\n";

fn class(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, code) in files {
        let path = folder.path("class").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, code).unwrap();
    }
    folder
}

/// For each bot, by name, why it fails.
fn faults(mut command: Command) -> Vec<String> {
    let output = command.output().unwrap();
    let trials: Value = serde_json::from_slice(&output.stdout).expect("the trial is played");
    let reason = |trial: &Value| trial["reason"].as_str().unwrap_or_default().to_owned();
    trials["trials"]
        .as_array()
        .unwrap()
        .iter()
        .map(reason)
        .collect()
}

/// As on a system that has no Landlock.
fn without_landlock(mut command: Command) -> Command {
    let filter = SeccompFilter::new(
        [(libc::SYS_landlock_create_ruleset, Vec::new())].into(),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::ENOSYS as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    // SAFETY: applying the filter only makes system calls.
    unsafe {
        command.pre_exec(move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other))
    };
    command
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_bot_reaches_only_its_own_files_and_a_typed_command_is_the_users() {
    let folder = class(&[("rival.py", HOLDING)]);
    let nosy = std::fs::read_to_string(project("tests/bots/nosy.py")).unwrap();
    let nosy = nosy.replace("CLASS_FOLDER", folder.path("class").to_str().unwrap());
    // The name of a folder's main file must not open the class's folder to it.
    std::fs::write(folder.path("class/main.py"), nosy).unwrap();
    let mut trial = folder.command(TRIAL);
    trial.env("TEACHERS_SECRET", "1234");
    let faults = faults(trial);
    assert!(
        faults[0].ends_with("`could write its scratch folder, read itself, start a program`")
            && faults[1].is_empty(),
        "{faults:?}"
    );
    assert!(!folder.path("marks.csv").exists() && !folder.path("class/notes.txt").exists());

    let mut typed = folder.command("gridarium run ants --json");
    let output = typed
        .args(["--bot", "cmd:python3 class/main.py"])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("read a rival, list the class"));
    assert!(folder.path("marks.csv").exists());
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_bot_beyond_a_cap_is_put_out_and_told_which() {
    let each = |count: u32, work: &str| {
        format!(
            "import os, time\nfor n in range({count}):\n    if os.fork() == 0:\n        {work}\n        break\ntime.sleep(60)"
        )
    };
    let folder = class(&[
        ("a.py", &each(30, "pass")),
        ("b.py", &each(3, "held = b'x' * (400 << 20)")),
        (
            "c.py",
            &each(3, "open(f'{n}.log', 'wb').write(bytes(30 << 20))"),
        ),
    ]);
    let faults = faults(folder.command(TRIAL));
    for (fault, cap) in faults.iter().zip([
        "16 processes",
        "1024 MiB of memory",
        "written more than 64 MiB",
    ]) {
        assert!(fault.contains(cap), "{faults:?}");
    }
}

#[test]
#[ignore = "needs Python, Java, PHP and Node"]
fn bots_in_each_language_play_and_none_hides_a_module_from_the_others() {
    let folder = class(&[
        ("anna.py", &format!("import random\nrandom.seed(1)\n{HOLDING}")),
        ("random.py", HOLDING),
        ("Ben/main.py", "import helper"),
        ("Ben/helper.py", &format!("open('data/map.txt').read()\n{HOLDING}")),
        ("Ben/data/map.txt", "#"),
        (
            "Cem.java",
            r#"public class Cem { public static void main(String[] words) {
                for (var lines = new java.util.Scanner(System.in); lines.hasNextLine(); ) {
                    int ants = lines.nextLine().split("xcoord").length - 1;
                    System.out.println(java.util.Collections.nCopies(ants, "\"H\""));
                } } }"#,
        ),
        (
            "dora.php",
            "<?php while ($line = fgets(STDIN)) echo json_encode(array_fill(0, json_decode($line)->count ?? 0, 'H')), \"\\n\";",
        ),
        (
            "eli.js",
            "require('readline').createInterface({ input: process.stdin })
                .on('line', line => console.log(JSON.stringify(Array(JSON.parse(line).count).fill('H'))));",
        ),
    ]);
    assert_eq!(faults(folder.command(TRIAL)), [""; 6]);
}

#[test]
fn where_nothing_can_confine_a_class_needs_an_explicit_yes() {
    let folder = class(&[]);
    std::fs::create_dir(folder.path("class")).unwrap();
    let started = folder.path("started");
    std::fs::write(
        folder.path("class/anna.sh"),
        format!("touch '{}'", started.display()),
    )
    .unwrap();
    let refused = without_landlock(folder.command(TRIAL)).output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("--trust-bots") && !started.exists());
    faults(without_landlock(
        folder.command(&format!("{TRIAL} --trust-bots")),
    ));
    assert!(started.exists());
}
