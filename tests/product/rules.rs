//! The robots' rule as an outside program, and marking on the command line.

use crate::support::{Folder, project};

#[test]
#[ignore = "needs Python and PHP"]
fn the_starter_rules_in_python_and_php_are_classic_move_for_move() {
    let folder = Folder::new();
    folder.text("gridarium starter-bots .");

    let commands = ["python3 robot_rule.py", "php robot_rule.php"];
    for (command, seed) in commands
        .iter()
        .flat_map(|command| (0..4).map(move |seed| (command, seed)))
    {
        let run =
            format!("robots --seed {seed} --set width=30 --set height=14 --set time_limit=60000");
        let classic = folder.trace(&format!("{run} --set strategy=classic"));
        let mut ours = folder.command(&format!(
            "gridarium run {run} --trace ours.jsonl --save ours.run --bot"
        ));
        assert!(
            ours.arg(format!("cmd:{command}"))
                .output()
                .unwrap()
                .status
                .success()
        );
        let trace = String::from_utf8(folder.read("ours.jsonl")).unwrap();
        let trace: Vec<serde_json::Value> = trace
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        // Its memory cannot be seen, so a loop takes longer to be called one.
        assert!(
            trace.starts_with(&classic) && trace.len() < classic.len() + 200,
            "{command}, seed {seed}"
        );
        assert_eq!(folder.trace("ours.run"), trace);
    }
}

#[test]
#[ignore = "needs Python"]
fn an_outside_rule_that_fails_ends_the_run_with_its_reason() {
    let folder = Folder::new();
    for (code, words) in [
        ("input(); print('N')", "answered `N`"),
        ("input(); 1 / 0", "ZeroDivisionError"),
        ("import time; input(); time.sleep(60)", "too slow"),
        ("while True: print('x' * 9999, end='')", "floods"),
    ] {
        std::fs::write(folder.path("rule.py"), code).unwrap();
        let limit = if words == "too slow" { 300 } else { 60_000 };
        let mut command = folder.command(&format!(
            "gridarium run robots --set time_limit={limit} --json --bot"
        ));
        let summary: serde_json::Value =
            serde_json::from_slice(&command.arg("cmd:python3 rule.py").output().unwrap().stdout)
                .unwrap();
        assert!(
            summary["outcome"] == "error" && summary["message"].as_str().unwrap().contains(words),
            "{summary}"
        );
    }
}

#[test]
fn a_rule_is_run_swept_and_checked_like_any_strategy() {
    let folder = Folder::new();
    folder.take(&project("assets/java/robots/classic.java"));
    assert_eq!(
        folder.trace("robots --program classic.java"),
        folder.trace("robots --set strategy=classic")
    );
    assert_eq!(folder.summary("classic.java")["world"], "robots");
    folder.text("gridarium sweep robots --program classic.java --vary strategy=own,classic -o table.csv --excel --language de");
    let table = String::from_utf8(folder.read("table.csv")).unwrap();
    let lines: Vec<&str> = table.lines().collect();
    assert!(
        lines[0].starts_with("\u{feff}seed;strategy;")
            && lines[1].replace("own", "classic") == lines[2],
        "{table}"
    );

    let marks = folder.text("gridarium check classic.java --task dead-end");
    assert!(
        marks.contains("failed") && marks.contains("Cooperative 100"),
        "{marks}"
    );
    folder.text("gridarium check classic.java --task dead-end --csv marks.csv");
    let table = String::from_utf8(folder.read("marks.csv")).unwrap();
    let recipe = table.lines().nth(1).unwrap().split(',').nth(4).unwrap();
    assert_ne!(
        folder.summary(&format!("{recipe} --program classic.java"))["outcome"],
        "solved"
    );
}

#[test]
fn check_marks_hand_ins_in_german_and_names_what_it_leaves_out() {
    let folder = Folder::new();
    for name in ["week.tasks", "class/anna.handin"] {
        folder.take(&project("tests/fixtures/v1/lesson").join(name));
    }
    let output =
        folder.output("gridarium check . --task week.tasks --language de --excel --csv marks.csv");
    assert!(String::from_utf8_lossy(&output.stdout).contains("nicht bestanden"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("ausgelassen: ./week.tasks"));
    let table = String::from_utf8(folder.read("marks.csv")).unwrap();
    assert!(
        table
            .lines()
            .nth(1)
            .unwrap()
            .ends_with("bestanden;2;2;;;Anna;Tidy up;"),
        "{table}"
    );
}
