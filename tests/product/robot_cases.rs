//! The robots' files and hard starts in `../shared/cases/robots`.

use crate::support::*;
use serde_json::{Value, json};

fn cases() -> Folder {
    let folder = Folder::new();
    let source = project("../shared/cases/robots");
    for entry in source.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() {
            folder.take(&path);
        }
    }
    std::fs::create_dir(folder.path("scenarios")).unwrap();
    std::fs::copy(
        source.join("scenarios/yard.scen"),
        folder.path("scenarios/yard.scen"),
    )
    .unwrap();
    folder
}

fn message(summary: &Value) -> &str {
    summary["message"].as_str().unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn solutions_play_in_every_layout_and_are_judged_by_the_benchmarks_rules() {
    let folder = cases();
    for arguments in [
        "yard.scen --solution yard-plain.txt",
        "yard.scen --solution yard-per-agent.txt",
        "yard.scen --solution yard-headings.txt",
        "yard-per-agent.txt --map yard.map",
        "scenarios/yard.scen",
        "scenarios/yard.scen --map decimal-size.map",
    ] {
        let summary = folder.summary(arguments);
        let figures = [
            &summary["outcome"],
            &summary["stats"]["makespan"],
            &summary["stats"]["sum_of_costs"],
        ];
        assert_eq!(
            figures,
            [&json!("solved"), &json!(3), &json!(4)],
            "{arguments}"
        );
    }
    for (arguments, ticks, words) in [
        ("tiny.map --solution diag.txt", 0, "whole solution: 2."),
        (
            "tiny.map --solution diag.txt --play-on",
            2,
            "whole solution: 2.",
        ),
        ("tiny.map --solution lacam-short.txt", 1, "0 of 1"),
    ] {
        let summary = folder.summary(arguments);
        assert!(
            summary["ticks"] == ticks && message(&summary).contains(words),
            "{summary}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn maps_and_scenarios_from_the_field_open() {
    let folder = cases();
    for (map, barriers) in [("stations.map", [[1, 1]]), ("decimal-size.map", [[1, 1]])] {
        assert_eq!(
            barrier_corners(&folder, &format!("{map} --set robots=2")),
            barriers
        );
    }
    assert_eq!(barrier_corners(&folder, "space-rows.toml"), [[4, 0]]);
    let output = folder.output("gridarium run yard-single-agent.scen");
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("left out: 1 of 2"));
}

fn barrier_corners(folder: &Folder, arguments: &str) -> Vec<[i64; 2]> {
    let trace = folder.trace(&format!("{arguments} --ticks 0"));
    let entities = trace[0]["entities"].as_array().unwrap().iter();
    let barriers = entities.filter(|entity| entity["kind"] == "barrier");
    barriers
        .map(|barrier| ["x", "y"].map(|axis| barrier[axis].as_i64().unwrap()))
        .collect()
}

#[test]
#[ignore = "needs ../shared"]
fn hard_starts_are_solved_with_any_seed_and_a_jam_ends_the_run() {
    let folder = cases();
    for scene in ["rooms-500.toml", "maze-small-100.toml"] {
        for seed in 0..3 {
            assert_eq!(
                folder.summary(&format!("{scene} --seed {seed}"))["outcome"],
                "solved"
            );
        }
    }
    let jammed = folder.summary("rooms-500.toml --set strategy=shortest");
    assert!(
        jammed["outcome"] == "stuck" && message(&jammed).contains("jam"),
        "{jammed}"
    );
}
