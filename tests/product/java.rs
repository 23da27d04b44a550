use crate::support::*;
use std::io::Write;
use std::process::Stdio;

#[test]
fn dialogs_read_standard_input_and_a_saved_run_remembers_the_answers() {
    let folder = Folder::new();
    let code = "tools.println(tools.stringInput(\"a\") + tools.intInput(\"b\") + tools.doubleInput(\"c\") + tools.stringInput(\"d\"));";
    std::fs::write(folder.path("ask.java"), code).unwrap();
    let mut child = folder
        .command("gridarium run ask.java --save asked.run")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"Kara\r\n 7\n2.5\n")
        .unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(
        folder.summary("asked.run")["stats"]["output"][0],
        "Kara72.5null"
    );
}

#[test]
fn check_marks_a_folder_and_a_broken_program_does_not_stop_it() {
    let folder = Folder::new();
    folder.take(&project("assets/java/solutions/tunnel.java"));
    for (name, code) in [
        ("=broken.java", "kara.mvoe();"),
        ("endless.java", "while (true) kara.move();"),
    ] {
        std::fs::write(folder.path(name), code).unwrap();
    }
    folder.text("gridarium check =broken.java . --task tunnel --csv marks.csv");
    let csv = String::from_utf8(folder.read("marks.csv"))
        .unwrap()
        .replace('\\', "/");
    for row in [
        "'=broken.java,broken,0,100,,\"line 1:",
        "./endless.java,failed,0,100,kara --seed 0",
        "./tunnel.java,passed,100,100",
    ] {
        assert!(csv.lines().any(|line| line.starts_with(row)), "{csv}");
    }
    assert_eq!(
        folder
            .output("gridarium run kara --program =broken.java")
            .status
            .code(),
        Some(2)
    );
}

fn programs_in(folder: &Folder, source: &str) -> Vec<String> {
    let paths = project(source)
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut names = Vec::new();
    for path in paths.filter(|path| path.is_file()) {
        folder.take(&path);
        if path.extension() == Some("java".as_ref()) {
            names.push(path.file_stem().unwrap().to_string_lossy().into_owned());
        }
    }
    assert!(names.len() > 5);
    names
}

/// A Kara program that calls the `run` of a class.
fn write_caller(folder: &Folder, name: &str) {
    let class = String::from_utf8(folder.read(&format!("{name}.java"))).unwrap();
    let caller = format!(
        "class Caller extends JavaKaraProgram {{ public void myProgram() {{ new {name}().run(); }} }}"
    );
    std::fs::write(folder.path("caller.txt"), format!("{class}\n{caller}")).unwrap();
}

/// Each line of `members.txt` gets a class of its own.
fn refused_programs(folder: &Folder) -> Vec<String> {
    let mut names = programs_in(folder, "tests/java/refused");
    let members = String::from_utf8(folder.read("members.txt")).unwrap();
    for (line, number) in members.lines().zip(1..) {
        let name = format!("Line{number}");
        let class = format!("import java.util.*; class {name} {{ void run() {{}} {line} }}");
        std::fs::write(folder.path(&format!("{name}.java")), class).unwrap();
        names.push(name);
    }
    names
}

#[test]
fn nothing_that_javac_refuses_runs() {
    let folder = Folder::new();
    for name in refused_programs(&folder) {
        write_caller(&folder, &name);
        let output = folder.output("gridarium run kara --program caller.txt");
        assert_eq!(output.status.code(), Some(2), "{name}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn javac_refuses_those_programs() {
    let folder = Folder::new();
    for name in refused_programs(&folder) {
        let output = folder.output(&format!("javac {name}.java"));
        assert!(!output.status.success(), "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_data_java_cases_print_what_javakara_does() {
    let folder = Folder::new();
    for name in programs_in(&folder, "../shared/cases/java") {
        let expected = String::from_utf8(folder.read(&format!("{name}.out"))).unwrap();
        let ours = folder.summary(&format!("empty.world --program {name}.java"));
        assert_eq!(
            ours["stats"]["output"].as_array().unwrap(),
            &expected.lines().collect::<Vec<_>>(),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_data_kara_cases_run_or_are_refused_by_name() {
    let folder = Folder::new();
    programs_in(&folder, "../shared/cases/kara");
    let lane = folder.summary("lane.txt --program MyKara.java");
    assert_eq!(
        [&lane["stats"]["moves"], &lane["stats"]["leaves_taken"]],
        [4, 2]
    );
    let walk = folder.summary("lane.txt --program walk.kara --save lane.world");
    assert_eq!(
        [&walk["stats"]["moves"], &walk["stats"]["transitions"]],
        [4, 5]
    );
    assert!(String::from_utf8_lossy(&folder.read("lane.world")).contains("KaraX 1.0 kara"));
    for arguments in ["OwnLane.java", "blank.world --program Ripple.java"] {
        let summary = folder.summary(arguments);
        assert_eq!(
            [&summary["outcome"], &summary["stats"]["output"][0]],
            ["finished", "done"]
        );
    }
    for (arguments, words) in [
        ("lane.txt --program lane.py", "Leaves taken: 2"),
        ("two-karas.world", "MultiKara"),
        ("blank.world --program InMain.java", "`main` is not run"),
        ("blank.world --program JavacRefuses.java", "takes (String)"),
        ("kara --program nbsp.java", "Moves: "),
        ("gf-note.txt", "3 x 2"),
        ("gf-wide.txt", "3 x 2"),
    ] {
        let output = folder.output(&format!("gridarium run {arguments}"));
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains(words), "{arguments}: {said}");
    }
}

#[test]
fn a_greenfoot_folder_opens_with_its_world_and_the_pupils_other_class() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("lesson")).unwrap();
    for (name, text) in [
        (
            "Kara.java",
            "public class Kara extends Actor { public void act() {} }",
        ),
        (
            "KaraWorld.java",
            "public class KaraWorld extends World { String WORLD_SETUP_FILE = \"Lane.txt\"; }",
        ),
        ("Lane.txt", "World: Lane\nX: 5\nY: 1\n@   #"),
        (
            "MyKara.java",
            "public class MyKara extends Walker { public void act() { walk(); stop(); } }",
        ),
        (
            "Walker.java",
            "import greenfoot.*; public class Walker extends Kara { void walk() { while (!treeFront()) move(); } }",
        ),
    ] {
        std::fs::write(folder.path(&format!("lesson/{name}")), text).unwrap();
    }
    for source in ["lesson", "lesson/MyKara.java"] {
        let summary = folder.summary(source);
        assert!(
            summary["outcome"] == "finished" && summary["stats"]["moves"] == 3,
            "{summary}"
        );
    }
}

#[test]
fn check_takes_renamed_programs_and_scenes_and_nothing_that_javac_would_refuse() {
    let folder = Folder::new();
    let solution = std::fs::read_to_string(project("assets/java/solutions/tunnel.java")).unwrap();
    std::fs::write(
        folder.path("anna.java.txt"),
        format!("{solution}\nvoid unused() {{ tools.println(1); }}"),
    )
    .unwrap();
    std::fs::write(
        folder.path("ben.toml"),
        format!("world = 'kara'\n[parameters]\nsource = '''{solution}'''"),
    )
    .unwrap();
    std::fs::write(folder.path("._Cem.java"), [0, 5, 22, 7]).unwrap();
    let marks = folder.text("gridarium check . --task tunnel");
    let lines: Vec<&str> = marks.lines().collect();
    assert!(lines.len() == 2 && lines[1].contains("passed"), "{marks}");
    assert!(
        lines[0].contains("broken") && lines[0].contains("takes (String)"),
        "{marks}"
    );
}

#[test]
fn stored_runs_replay_also_where_javac_would_refuse_their_program() {
    let folder = Folder::new();
    for name in ["lenient", "classless"] {
        folder.take(&project(&format!("tests/fixtures/v1/{name}.run")));
        let stored = std::fs::read(project(&format!("tests/fixtures/v1/{name}.json"))).unwrap();
        let stored: serde_json::Value = serde_json::from_slice(&stored).unwrap();
        let replayed = folder.summary(&format!("{name}.run"));
        for key in [
            "/outcome",
            "/message",
            "/ticks",
            "/stats/moves",
            "/stats/turns",
            "/stats/leaves_taken",
        ] {
            assert!(
                stored.pointer(key).is_some() && replayed.pointer(key) == stored.pointer(key),
                "{name}{key}: {replayed}"
            );
        }
    }
}
