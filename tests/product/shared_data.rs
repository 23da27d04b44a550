use crate::support::*;
use serde_json::json;
use std::collections::HashSet;

#[test]
#[ignore = "needs ../shared"]
fn the_original_labyrinths_give_the_known_figures() {
    let folder = Folder::new();
    let exercise = std::fs::read_to_string(project("../shared/exercises/kara.de.txt")).unwrap();
    std::fs::write(
        folder.path("exercise.java"),
        &exercise[exercise.find("public void").unwrap()..],
    )
    .unwrap();
    for (number, figures, best_moves) in [
        (1, [32, 11, 2], 14),
        (2, [8, 3, 0], 8),
        (3, [31, 11, 2], 11),
        (4, [6, 3, 0], 6),
    ] {
        folder.take(&project(&format!(
            "../shared/data/kara/labyrinth-{number}.world"
        )));
        let right_hand = folder.summary(&format!(
            "labyrinth-{number}.world --set program=right-hand"
        ));
        assert_eq!(
            folder.summary(&format!("labyrinth-{number}.world --program exercise.java")),
            right_hand
        );
        assert_eq!(
            ["moves", "turns", "exits_passed"].map(|key| right_hand["stats"][key].clone()),
            figures
        );
        assert_eq!(right_hand["outcome"], "failed");
        let first_exit = folder.summary(&format!("labyrinth-{number}.world"));
        assert_eq!(
            (&first_exit["outcome"], &first_exit["stats"]["moves"]),
            (&json!("solved"), &json!(best_moves))
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_public_kara_world_opens_with_all_its_points() {
    let folder = Folder::new();
    let files = project("../shared/data/kara")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let worlds: Vec<_> = files
        .filter(|path| {
            path.extension() == Some("world".as_ref()) && path.metadata().unwrap().len() > 0
        })
        .collect();
    assert!(worlds.len() > 10);
    for path in worlds {
        folder.take(&path);
        let xml = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let trace = folder.trace(&format!(
            "{} --ticks 0 --save copy.world",
            path.file_name().unwrap().display()
        ));
        assert_eq!(folder.trace("copy.world --ticks 0"), trace);
        assert_eq!(
            trace[0]["entities"].as_array().unwrap().len(),
            xml.matches("<XmlPoint ").count() + xml.matches("<XmlKara ").count()
        );
    }
}

/// Checks a saved solution against map and scenario, and returns its sum of costs.
fn validate(folder: &Folder, map: &str, scenario: &str) -> usize {
    let text = |name: &str| String::from_utf8(folder.read(name)).unwrap();
    let numbers = |line: &str| {
        line.split(|glyph: char| !glyph.is_ascii_digit())
            .filter_map(|word| word.parse().ok())
            .collect::<Vec<usize>>()
    };
    let rows: Vec<Vec<u8>> = text(map).lines().skip(4).map(Vec::from).collect();
    let ticks: Vec<Vec<[usize; 2]>> = text("solution.txt")
        .lines()
        .map(|line| numbers(line)[1..].as_chunks().0.to_vec())
        .collect();
    for pair in ticks.windows(2) {
        let mut cells = HashSet::new();
        let mut middles = HashSet::new();
        for (from, to) in pair[0].iter().zip(&pair[1]) {
            assert!(
                from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]) <= 1
                    && rows[to[1]][to[0]] == b'.'
            );
            assert!(
                cells.insert(to) && middles.insert([from[0] + to[0], from[1] + to[1]]),
                "two robots share a cell or swap"
            );
        }
    }
    let cost = |(robot, line): (usize, &str)| {
        let trip = numbers(&line.split('\t').collect::<Vec<_>>()[4..8].join(" "));
        assert!(ticks[0][robot] == trip[..2] && ticks[ticks.len() - 1][robot] == trip[2..]);
        ticks
            .iter()
            .rposition(|tick| tick[robot] != trip[2..])
            .map_or(0, |last_away| last_away + 1)
    };
    text(scenario)
        .lines()
        .filter(|line| line.contains('\t'))
        .take(ticks[0].len())
        .enumerate()
        .map(cost)
        .sum()
}

fn solve(folder: &Folder, map: &str, suffix: &str, settings: &str) -> (usize, serde_json::Value) {
    let scenario = format!("{map}{suffix}.scen");
    let map = format!("{map}.map");
    for name in [&map, &scenario] {
        folder.take(&project(&format!("../shared/data/movingai/{name}")));
    }
    let summary = folder.summary(&format!("{scenario} {settings} --save solution.txt"));
    let cost = validate(folder, &map, &scenario);
    assert_eq!(
        (&summary["outcome"], &summary["stats"]["sum_of_costs"]),
        (&json!("solved"), &json!(cost)),
        "{scenario}"
    );
    assert_eq!(
        folder.summary(&format!("{scenario} --solution solution.txt"))["stats"],
        summary["stats"]
    );
    (cost, summary)
}

#[test]
#[ignore = "needs ../shared"]
fn the_three_puzzles_are_solved() {
    for puzzle in ["tree", "tunnel", "corners"] {
        assert!(solve(&Folder::new(), puzzle, "", "").0 > 0);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn benchmark_plans_are_valid_and_no_dearer_than_lacams() {
    let table = [
        ("empty-32-32", 400, 15144.0, 8574),
        ("random-32-32-20", 400, 26551.0, 8944),
        ("maze-32-32-2", 333, 74007.0, 17986),
        ("random-64-64-20", 1000, 105180.0, 44409),
        ("room-64-64-8", 1000, 329388.0, 58784),
        ("den520d", 1000, 222786.0, 167907),
        ("Paris_1_256", 1000, 234851.0, 189158),
        ("warehouse-10-20-10-2-1", 1000, 233312.0, 80355),
        ("warehouse-20-40-10-2-2", 1000, 242996.0, 177578),
    ];
    let ratios = table.map(|(map, robots, peer, lower_bound)| {
        let (cost, summary) = solve(
            &Folder::new(),
            map,
            "-random-1",
            &format!("--set robots={robots}"),
        );
        assert_eq!(summary["stats"]["lower_bound"], lower_bound);
        cost as f64 / peer
    });
    assert!(
        ratios.iter().product::<f64>() <= 1.0 && ratios.iter().all(|ratio| *ratio <= 1.1),
        "{ratios:?}"
    );
    let (refined, _) = solve(
        &Folder::new(),
        "random-32-32-20",
        "-random-1",
        "--set robots=400 --set effort=8",
    );
    assert!(refined as f64 <= 0.8 * table[1].2);
}

#[test]
#[ignore = "needs ../shared"]
fn every_public_greenfoot_world_opens() {
    let folder = Folder::new();
    for name in [
        "climbing-WorldSetup.txt",
        "mushroom-WorldSetup.txt",
        "sokoban-Levels.txt",
    ] {
        folder.take(&project(&format!("../shared/data/kara/{name}")));
        let text = String::from_utf8_lossy(&folder.read(name)).into_owned();
        let worlds = text
            .lines()
            .filter(|line| line.starts_with("World:") || line.starts_with("Level:"))
            .count();
        for number in 1..=worlds {
            assert!(
                folder.trace(&format!("{name}#{number} --ticks 0"))[0]
                    .to_string()
                    .contains("kara")
            );
        }
        assert_eq!(
            folder
                .output(&format!("gridarium run {name}#{}", worlds + 1))
                .status
                .code(),
            Some(2)
        );
    }
}
