//! Python through the command line, beside CPython 3.11.

use crate::support::*;
use std::process::Command;

fn cpython(folder: &Folder, arguments: &[&str]) -> String {
    let mut command = Command::new("python3");
    let output = command
        .args(["-X", "utf8", "-W", "ignore"])
        .args(arguments)
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs CPython 3.11"]
fn generated_programs_print_what_cpython_prints() {
    let folder = Folder::new();
    assert!(cpython(&folder, &["--version"]).starts_with("Python 3.11."));
    let generator = project("tests/python/tools/generate.py");
    for seed in ["1", "2", "3"] {
        let program = cpython(&folder, &[generator.to_str().unwrap(), seed, "2000"]);
        std::fs::write(folder.path("generated.py"), &program).unwrap();
        let (expected, summary) = (
            cpython(&folder, &["generated.py"]),
            folder.summary("generated.py"),
        );
        let printed = summary["stats"]["output"].as_array().unwrap();
        assert_eq!(printed.len(), 2000, "{}", summary["stats"]["error"]);
        let expressions = program.lines().filter(|line| line.starts_with("show("));
        for ((printed, expected), expression) in
            printed.iter().zip(expected.lines()).zip(expressions)
        {
            assert_eq!(printed, expected, "{expression}");
        }
    }
}

#[test]
fn a_script_for_kara_runs_in_either_spelling_and_with_a_file_beside_it() {
    let folder = Folder::new();
    std::fs::write(
        folder.path("walking.py"),
        "def walk(steps):\n    for _ in range(steps):\n        kara.move()\n",
    )
    .unwrap();
    let script = b"from walking import walk\r\nworld.clearAll()\r\nkara.set_position(1, 1)\r\nwalk(3)\r\n\
        gr\xf6\xdfe = kara.getPosition()\r\ngr\xf6\xdfe.x += 1\r\ntools.println(gr\xf6\xdfe.x)\r\n\
        try:\r\n    kara.removeLeaf()\r\nexcept Exception:\r\n    print('kein Blatt f\xfcr Kara', kara.tree_front())\r\n";
    std::fs::write(folder.path("main.py"), script).unwrap();
    assert_eq!(
        folder.summary("main.py")["stats"]["output"],
        serde_json::json!(["5", "kein Blatt für Kara False"])
    );
}

#[test]
fn a_rule_in_python_walks_as_its_twin_in_java() {
    let folder = Folder::new();
    let [java, python] = ["java/robots/explorer.java", "python/robots/explorer.py"].map(|file| {
        folder.take(&project(&format!("assets/{file}")));
        folder.trace(&format!(
            "robots --ticks 60 --program {}",
            file.rsplit('/').next().unwrap()
        ))
    });
    assert!(java.len() > 30);
    assert_eq!(java[1..], python[1..]);
}

const BOT: &str =
    "import random\ndef choose(ant):\n    return random.choice(['N', 'E', 'S', 'W'])\n";

#[test]
fn a_saved_game_holds_its_bots_and_plays_the_same_without_their_files() {
    let folder = Folder::new();
    std::fs::write(folder.path("anna.py"), BOT).unwrap();
    std::fs::write(
        folder.path("ben.java"),
        "String choose(Ant ant) { return Math.random() < 0.5 ? \"NE\" : \"SW\"; }",
    )
    .unwrap();
    let game = "ants --set rounds=80 --bot code:anna.py --bot Benno=code:ben.java";
    let played = folder.summary(&format!("{game} --save game.run"));
    for file in ["anna.py", "ben.java"] {
        std::fs::remove_file(folder.path(file)).unwrap();
    }
    assert_eq!(folder.summary("game.run")["stats"], played["stats"]);
    assert!(
        ["anna", "Benno"]
            .iter()
            .all(|name| played["stats"].to_string().contains(name)),
        "{played}"
    );
}

#[test]
fn a_tournament_takes_bots_from_files_and_hand_ins_and_a_broken_one_hurts_only_itself() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("class")).unwrap();
    let hand_in = format!(
        "version = 2\nname = 'Jörg'\n[[program]]\ntask = 'ants-in-sight'\nsource = \"\"\"#!Python\n{BOT}\"\"\"\n"
    );
    for (file, text) in [
        ("anna.py", BOT),
        ("broken.py", "def choose(ant):\n    return 1 / 0\n"),
        ("x.handin", &hand_in),
    ] {
        std::fs::write(folder.path(&format!("class/{file}")), text).unwrap();
    }
    let play = || folder.text("gridarium tournament --bots class --games 3 --set rounds=40 --json");
    let (first, second) = (play(), play());
    assert_eq!(first, second);
    let results: serde_json::Value = serde_json::from_str(&first).unwrap();
    let standings = results["standings"].as_array().unwrap().iter();
    let mut put_out: Vec<_> = standings
        .map(|row| {
            (
                row["name"].as_str().unwrap(),
                row["put_out"].as_u64().unwrap(),
            )
        })
        .collect();
    put_out.sort();
    assert_eq!(put_out, [("Jörg", 0), ("anna", 0), ("broken", 3)]);
}
