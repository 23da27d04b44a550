//! `sweep --chart` and `tune`.

use crate::support::Folder;
use serde_json::Value;

const HALL: &str = "robots --set width=14 --set height=10 --set endless=true --ticks 40";

#[test]
fn a_range_has_both_ends_and_a_chart_needs_no_table() {
    let folder = Folder::new();
    folder.text(&format!(
        "gridarium sweep {HALL} --vary robots=2..9:3 -o table.csv"
    ));
    let table = String::from_utf8(folder.read("table.csv")).unwrap();
    let counts: Vec<_> = table
        .lines()
        .filter_map(|line| line.split(',').nth(1))
        .collect();
    assert_eq!(counts, ["robots", "2", "5", "8", "9"]);

    let chart = |rest: &str| {
        folder.text(&format!(
            "gridarium sweep {HALL} --vary robots=2..9:3 --chart chart.png {rest}"
        ));
        folder.read("chart.png")
    };
    let curve = chart("--figure deliveries");
    assert!(curve.starts_with(b"\x89PNG"));
    assert_ne!(curve, chart("--figure moves"));
    assert_ne!(
        curve,
        chart("--figure deliveries --vary diagonal=true,false")
    );
}

#[test]
fn a_study_that_cannot_be_done_is_refused_with_the_cause() {
    let folder = Folder::new();
    for (line, cause) in [
        (
            "sweep robots --vary robots=9..2 -o t.csv",
            "lower end first",
        ),
        (
            "sweep robots --vary robots=2..9:0 -o t.csv",
            "step of 1 or more",
        ),
        (
            "sweep robots --vary robots=2..9 --chart c.png --figure luck",
            "deliveries",
        ),
        ("sweep robots --chart c.png", "one or two"),
        ("tune robots --maximize luck --vary robots", "deliveries"),
        (
            "tune robots --maximize moves --vary robots --vary robots",
            "varied twice",
        ),
    ] {
        let output = folder.output(&format!("gridarium {line}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && message.contains(cause),
            "{line}: {message}"
        );
    }
}

#[test]
fn tune_gives_the_same_on_any_threads_and_its_figures_are_those_of_single_runs() {
    let folder = Folder::new();
    let tune = |rest: &str| -> Value {
        let line = format!(
            "gridarium tune {HALL} --set robots=1 --vary robots=1..30 --runs 60 --json {rest}"
        );
        serde_json::from_str(&folder.text(&line)).unwrap()
    };
    let found = tune("--maximize deliveries --threads 1 --save best.toml");
    assert_eq!(found, tune("--maximize deliveries --threads 3"));
    assert_eq!(found["beats_present"], true);

    let best = &found["best"]["robots"];
    assert_eq!(
        &folder.summary("best.toml --ticks 0")["stats"]["robots"],
        best
    );
    let [first, last] = [0, 1].map(|end| found["fresh_seeds"][end].as_u64().unwrap());
    let deliveries = |seed| {
        let summary = folder.summary(&format!("{HALL} --set robots={best} --seed {seed}"));
        summary["stats"]["deliveries"].as_f64().unwrap()
    };
    let mean = (first..=last).map(deliveries).sum::<f64>() / (last - first + 1) as f64;
    assert!((mean - found["best_figure"]["mean"].as_f64().unwrap()).abs() < 1e-9);

    let least = tune("--minimize deliveries");
    assert!(least["best"]["robots"] == 1 && least["beats_present"] == false);
}
