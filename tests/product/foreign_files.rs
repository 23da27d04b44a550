//! Scenarios, worlds and problems as other programs have written them.

use crate::support::*;

fn folder() -> Folder {
    let folder = Folder::new();
    copy_tree(&project("tests/fixtures/files"), &folder.path(""));
    folder
}

/// Standard output and standard error, and the exit status.
fn said(folder: &Folder, arguments: &str) -> (String, i32) {
    let output = folder.output(&format!("gridarium run {arguments}"));
    let words = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (words, output.status.code().unwrap())
}

fn write(folder: &Folder, name: &str, text: &str) {
    std::fs::write(folder.path(name), text).unwrap();
}

fn map(folder: &Folder, source: &str) -> String {
    let picture = folder.text(&format!("gridarium run {source} --ticks 0 --ascii"));
    let rows = picture.lines().take_while(|line| !line.starts_with("step"));
    rows.collect::<Vec<_>>().join("/").replace(' ', ".")
}

#[test]
fn a_program_opens_in_its_own_world() {
    let folder = folder();
    for (source, size, moves) in [
        ("java-world", "7 x 3", 3),
        ("commented-world/MyKara.java", "8 x 2", 6),
        ("one-row", "5 x 1", 0),
        ("machine-folder/solution.kara", "6 x 3", 4),
        ("note-none.txt --program OwnCanMove.java", "5 x 2", 3),
        ("note-none.txt --program OwnModulo.java", "5 x 2", 1),
    ] {
        let summary = folder.summary(source);
        assert!(
            summary["outcome"] == "finished" && summary["stats"]["moves"] == moves,
            "{source}: {summary}"
        );
        assert!(said(&folder, source).0.contains(size), "{source}");
    }
    assert_eq!(folder.summary("java-world")["stats"]["leaves_taken"], 1);
    assert_eq!(
        map(&folder, "note-above.txt"),
        map(&folder, "note-none.txt")
    );
}

#[test]
fn a_world_in_java_is_run_as_greenfoot_would_and_what_differs_is_said() {
    let folder = folder();
    let garden = |body: &str| {
        let code = format!(
            "import greenfoot.*; public class Garden extends World {{ static final int WIDTH = 4;
            public Garden() {{ super(WIDTH, 2, 28); setPaintOrder(Kara.class, Leaf.class); {body} }} }}"
        );
        write(&folder, "java-world/Garden.java", &code);
    };
    write(
        &folder,
        "java-world/Clock.java",
        "public class Clock extends Actor { java.util.Date now; }",
    );
    garden(
        "for (int x = 0; x < getWidth(); x++) addObject(new Tree(), x, 7);
        Leaf gone = new Leaf(); addObject(gone, 0, 0); removeObject(gone);
        MyKara kara = new MyKara(); addObject(kara, 1, 0); kara.setLocation(3, 0); kara.turnLeft();
        addObject(new Mushroom(), 2, 0); addObject(new Clock(), 0, 0);",
    );
    assert_eq!(map(&folder, "java-world"), "..o^/####");
    assert!(
        said(&folder, "java-world --ticks 0")
            .0
            .contains("left out: Clock")
    );
    for (body, words) in [
        ("getBackground();", "getBackground"),
        ("while (true) {}", "come to an end"),
    ] {
        garden(body);
        let (said, _) = said(&folder, "java-world --ticks 0");
        assert!(
            said.contains("not in its own world") && said.contains(words),
            "{said}"
        );
    }
    std::fs::remove_file(folder.path("commented-world/WorldSetup.txt")).unwrap();
    std::fs::remove_file(folder.path("commented-world/WorldSetup2.txt")).unwrap();
    assert!(
        said(&folder, "commented-world --ticks 0")
            .0
            .contains("names the world `WorldSetup2.txt`")
    );
}

#[test]
fn the_three_common_forms_of_a_problem_give_the_same_robots() {
    let folder = folder();
    write(
        &folder,
        "two.scen",
        "version 1\n0 yard.map 5 3 0 0 4 2 6\n0 yard.map 5 3 0 2 4 0 6",
    );
    write(
        &folder,
        "two.yml",
        "agents:\n- goal: [4, 2]\n  start: &corner [0, 0]\n- {start: [0, 2], goal: [4, 0]}\n\
        map:\n  dimensions: [5, 3]\n  obstacles:\n  - !!python/tuple [1, 1]",
    );
    let expected = folder.trace("two.scen");
    for source in [
        "course-instance.txt",
        "pibt-instance.txt",
        "pibt-instance.txt --map yard.map",
        "two.yml",
    ] {
        assert_eq!(folder.trace(source), expected, "{source}");
    }
    assert_eq!(folder.summary("problem.yaml")["outcome"], "solved");
}

#[test]
fn what_is_wrong_or_left_out_is_named() {
    let folder = folder();
    let doubled: String = (1..40)
        .map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1))
        .collect();
    write(&folder, "doubled.yaml", &format!("a0: &a0 [1]\n{doubled}"));
    write(
        &folder,
        "choice.yaml",
        "map: {dimensions: [2, 2]}\nagents: [{potentialGoals: []}]",
    );
    write(&folder, "short.txt", "1 2\n. .\n2\n0 0 0 1");
    write(
        &folder,
        "drawn.txt",
        "map_file=yard.map\nagents=3\nrandom_problem=1",
    );
    for (arguments, status, words) in [
        ("no-class-this.java", 2, "`this` has no method `hop`"),
        (
            "ClassroomKara.java",
            2,
            "base class `KaraProgramm` is unknown",
        ),
        ("runners.json", 2, "League of Robot Runners"),
        ("beside/result.txt", 0, "The solution is legal"),
        ("beside/result.txt --play-on", 0, "The solution is legal"),
        ("yard.scen --solution x-first.txt", 2, "x and y are swapped"),
        ("diagonal.txt --map yard.map", 0, "diagonal=true"),
        (
            "diagonal.txt --map yard.map --set diagonal=true",
            0,
            "The solution is legal",
        ),
        ("spaces.map --set robots=1", 0, "5 x 3"),
        ("other-size.scen", 0, "for a map of 2 × 2 cells"),
        (
            "two-maps.scen",
            0,
            "another map are left out: 1, the first in line 3, for `wall.map`",
        ),
        ("doubled.yaml", 2, "values"),
        ("choice.yaml", 2, "potentialGoals"),
        ("short.txt", 2, "announces 2 robots, and lists 1"),
        ("drawn.txt", 0, "at random"),
    ] {
        let said = said(&folder, arguments);
        assert!(
            said.0.contains(words) && said.1 == status,
            "{arguments}: {said:?}"
        );
    }
}
