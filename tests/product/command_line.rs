use crate::support::*;
use serde_json::{Value, json};

fn keys(object: &Value) -> String {
    object
        .as_object()
        .unwrap()
        .keys()
        .cloned()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn summaries_and_traces_have_the_promised_fields() {
    let folder = Folder::new();
    for (world, stats, entities) in [
        (
            "robots",
            "robots arrived moves sum_of_costs makespan lower_bound",
            &["barrier w h", "target name", "robot name"][..],
        ),
        (
            "kara",
            "moves turns reached_leaf leaves_taken exits_passed output",
            &["tree", "leaf", "kara facing"],
        ),
        (
            "ants",
            "colonies total_score best_score red_score total_ants winner food_grown food_hatched hills map",
            &["water", "food amount", "hill color", "ant color food"],
        ),
    ] {
        let summary = folder.summary(&format!("{world} --ticks 3"));
        assert_eq!(
            keys(&summary),
            "world seed width height ticks outcome message seconds warnings stats"
        );
        assert_eq!(
            (&summary["ticks"], &summary["outcome"]),
            (&json!(3), &json!("tick_limit"))
        );
        assert!(keys(&summary["stats"]).starts_with(stats));
        let trace = folder.trace(&format!("{world} --ticks 3"));
        assert_eq!(
            trace
                .iter()
                .map(|line| line["tick"].as_u64().unwrap())
                .collect::<Vec<_>>(),
            [0, 1, 2, 3]
        );
        let describe =
            |entity: &Value| keys(entity).replace("id kind x y", entity["kind"].as_str().unwrap());
        let mut found: Vec<_> = trace[0]["entities"]
            .as_array()
            .unwrap()
            .iter()
            .map(describe)
            .collect();
        found.dedup();
        assert_eq!(found, entities);
    }
}

#[test]
fn the_terminal_picture_is_the_exercises() {
    let folder = Folder::new();
    std::fs::write(
        folder.path("tiny.TOML"),
        "\u{feff}world = 'robots'\r\n[map]\r\nrows = '''\r\nA.a\r\n##.\r\n'''\r\n",
    )
    .unwrap();
    let output = folder.text("gridarium run tiny.TOML --ascii");
    assert!(
        output.starts_with("A a\n** \nstep 0\n Aa\n** \nstep 1\n  A\n** \nstep 2\n"),
        "{output}"
    );
    assert!(output.ends_with("solved after 2 steps\n"));
}

#[test]
fn saved_scenes_and_runs_play_the_same() {
    let folder = Folder::new();
    for source in [
        "robots --seed 18446744073709551615 --set robots=40",
        "kara --seed 2",
        "ants --bot forager --bot random",
        "robots-tour",
    ] {
        for file in ["saved.toml", "saved.run"] {
            assert_eq!(
                folder.summary(&format!("{source} --save {file}")),
                folder.summary(file),
                "{source}"
            );
        }
    }
}

#[test]
fn files_of_the_first_version_open_whole() {
    let folder = Folder::new();
    for world in ["robots", "kara", "ants"] {
        let fixture = |extension: &str| project(&format!("tests/fixtures/v1/{world}.{extension}"));
        let expected: Vec<Value> =
            serde_json::from_slice(&std::fs::read(fixture("json")).unwrap()).unwrap();
        for extension in ["toml", "run"] {
            folder.take(&fixture(extension));
        }
        assert_eq!(
            folder.trace(&format!("{world}.toml --ticks 0"))[0],
            expected[0]
        );
        assert_eq!(
            folder.trace(&format!("{world}.run")).last(),
            expected.last()
        );
    }
}

/// Today's planner takes other ways from the same start.
#[test]
fn a_cooperative_run_of_the_first_version_replays_move_for_move() {
    let folder = Folder::new();
    for extension in ["run", "txt"] {
        folder.take(&project(&format!(
            "tests/fixtures/v1/cooperative.{extension}"
        )));
    }
    folder.text("gridarium run cooperative.run --save replayed.txt");
    assert!(folder.read("replayed.txt") == folder.read("cooperative.txt"));
}

/// Today's compiler takes another number of beats for each stretch of computing.
#[test]
fn a_computing_program_of_the_first_version_keeps_in_step_with_its_run() {
    let folder = Folder::new();
    folder.take(&project("tests/fixtures/v1/computing.run"));
    let expected: Value = serde_json::from_slice(
        &std::fs::read(project("tests/fixtures/v1/computing.json")).unwrap(),
    )
    .unwrap();
    let summary = folder.summary("computing.run");
    assert_eq!(
        [&summary["ticks"], &summary["stats"]],
        [&expected["ticks"], &expected["stats"]]
    );
}

/// Scenes and the first backups hold no moves, so they only stay the same if the brains do.
#[test]
fn a_seed_gives_the_run_that_it_gave_in_the_first_version() {
    let runs: Value = serde_json::from_slice(
        &std::fs::read(project("tests/fixtures/v1/seeded_runs.json")).unwrap(),
    )
    .unwrap();
    for (arguments, expected) in runs.as_object().unwrap() {
        let summary = Folder::new().summary(arguments);
        assert_eq!(
            [&summary["ticks"], &summary["outcome"]],
            [&expected["ticks"], &expected["outcome"]],
            "{arguments}"
        );
        for (key, value) in expected["stats"].as_object().unwrap() {
            assert_eq!(&summary["stats"][key], value, "{key} of {arguments}");
        }
    }
}

#[test]
fn every_command_has_help_with_an_example_and_completions() {
    let folder = Folder::new();
    assert_eq!(
        folder.text("gridarium --version").trim(),
        concat!("gridarium ", env!("CARGO_PKG_VERSION"))
    );
    let completions = ["bash", "zsh", "fish", "powershell"]
        .map(|shell| folder.text(&format!("gridarium completions {shell}")));
    for command in [
        "",
        "run",
        "record",
        "check",
        "sweep",
        "tune",
        "tournament",
        "starter-bots",
        "params",
        "presets",
        "bench",
        "completions",
    ] {
        assert!(
            folder
                .text(&format!("gridarium {command} --help"))
                .contains(&format!("\n  gridarium {command}")),
            "{command}"
        );
        assert!(
            completions.iter().all(|script| script.contains(command)),
            "{command}"
        );
    }
}

#[test]
fn the_bench_gives_each_figure_with_its_baseline() {
    let figures: Vec<Value> =
        serde_json::from_str(&Folder::new().text("gridarium bench --only seeking --json")).unwrap();
    assert_eq!(figures.len(), 3);
    for figure in figures {
        assert_eq!(
            keys(&figure),
            "name value unit baseline_name baseline ratio"
        );
        let [value, baseline, ratio] =
            ["value", "baseline", "ratio"].map(|key| figure[key].as_f64().unwrap());
        assert!((ratio * baseline / value - 1.0).abs() < 1e-9);
    }
}

#[test]
fn faults_have_their_status_and_name_the_cause() {
    let folder = Folder::new();
    std::fs::write(folder.path("empty.world"), "").unwrap();
    std::fs::write(folder.path("broken.run"), b"\x1f\x8b\x08 and no more").unwrap();
    std::fs::File::create(folder.path("huge.toml"))
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    for (arguments, status, cause) in [
        ("run robtos", 2, "Did you mean `robots`?"),
        (
            "run robots --set stratgy=classic",
            2,
            "Did you mean `strategy`?",
        ),
        ("run robots --set width=2049", 2, "from 2 to 2048"),
        ("run ants --set size_factor=600", 2, "1 to 2048"),
        ("run ants --set start_ants=300000", 2, "at most 1000000"),
        ("run robots --bot random", 2, "has to begin with cmd:"),
        ("run empty.world", 2, "empty.world: the file is empty"),
        ("run broken.run", 2, "broken.run: this is not a run file"),
        ("run huge.toml", 2, "64 MiB"),
        ("run kara --save x.doc", 2, ".toml"),
        ("run kara --save no/x.toml", 1, "Create its folder"),
        ("record kara -o x.avi", 2, ".mp4"),
        ("record kara -o x.mp4 --size 4000x3000", 2, "3840x2160"),
        ("record kara -o x.mp4 --fps 0", 2, "1 to 120"),
        ("record kara -o x.mp4 --seconds nan", 2, "--seconds"),
        ("record kara -o no/x.mp4", 1, "Create its folder"),
        #[cfg(target_os = "linux")]
        ("kara", 1, "no display"),
    ] {
        let output = folder.output(&format!("gridarium {arguments}"));
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && error.contains(cause),
            "{arguments}: {error}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let folder = Folder::new();
    for arguments in [
        "run ants --ascii",
        "run ants --json",
        "params ants",
        "presets",
        "completions bash",
        "--help",
        "tournament --bot random --bot random --games 2",
        #[cfg(target_os = "linux")]
        "run ants --trace /dev/stdout",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut child = folder
            .command(&format!("gridarium {arguments}"))
            .stdout(writer)
            .spawn()
            .unwrap();
        // A pipe cannot be opened by name once its reader has gone.
        if arguments.contains("--trace") {
            std::io::Read::read_exact(&mut &reader, &mut [0]).unwrap();
        }
        drop(reader);
        assert!(child.wait().unwrap().success(), "{arguments}");
    }
}

#[test]
fn the_events_have_a_line_a_tick_and_agree_with_the_summary() {
    let folder = Folder::new();
    let summary = folder.summary("robots --events events.jsonl");
    let lines = serde_json::Deserializer::from_slice(&folder.read("events.jsonl"))
        .into_iter::<Value>()
        .collect::<Result<Vec<_>, _>>()
        .unwrap();
    assert_eq!(lines[0], json!({ "tick": 0, "events": [] }));
    assert_eq!(lines.last().unwrap()["tick"], summary["ticks"]);
    let events = lines
        .iter()
        .flat_map(|line| line["events"].as_array().unwrap());
    let arrivals = events.filter(|event| event["event"] == "arrived");
    assert_eq!(arrivals.count(), summary["stats"]["arrived"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_plan_is_the_same_on_one_core_as_on_all() {
    let folder = Folder::new();
    let crowd = "run robots --set width=90 --set height=90 --set terrain=warehouse --set robots=2000 --set parked=yield --set diagonal=false --set effort=8";
    folder.text(&format!("gridarium {crowd} --save all.txt"));
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_gridarium"), folder.path("built")).unwrap();
    folder.text(&format!(
        "taskset --cpu-list 0 ./built {crowd} --save one.txt"
    ));
    assert!(folder.read("one.txt") == folder.read("all.txt"));
}
