//! `gridarium check` on classes as they are delivered, and what files give away.

use crate::support::*;
use serde_json::Value;

fn classes() -> Folder {
    let folder = Folder::new();
    copy_tree(&project("tests/fixtures/lesson"), &folder.path(""));
    folder
}

/// Such as "Anna passed".
fn results(folder: &Folder, arguments: &str) -> Vec<String> {
    let rows: Vec<Value> =
        serde_json::from_str(&folder.text(&format!("gridarium check {arguments} --json"))).unwrap();
    let word = |row: &Value, key: &str| row[key].as_str().unwrap().to_owned();
    rows.iter()
        .map(|row| format!("{} {}", word(row, "pupil"), word(row, "result")))
        .collect()
}

#[test]
fn each_mark_goes_to_its_own_pupil() {
    let folder = classes();
    let leas = &[
        "Lea Huber failed",
        "Lea Huber failed",
        "Lea Meier passed",
        "Lea Meier failed",
    ];
    let cases: [(&str, &[&str]); 13] = [
        ("dots", &["anna.mueller passed", "anna.schmidt passed"]),
        ("borrow --task tunnel", &["Anna passed", "Ben broken"]),
        ("borrow/Ben.java --task tunnel", &["Ben broken"]),
        ("other-task --task tunnel", &["anna passed"]),
        ("scenario --task tunnel", &["anna passed"]),
        (
            "greenfoot --task collect-leaves",
            &["Anna passed", "Ben failed"],
        ),
        ("javac --task tunnel", &["Unset broken"]),
        (
            "wrapped-class --task tidy.toml",
            &["Anna passed", "Ben failed"],
        ),
        (
            "teams --task tidy.toml",
            &["Anna A passed", "Ben B passed", "Cem C failed"],
        ),
        (
            "teams --task week.tasks",
            &[
                "Anna A passed",
                "Anna A failed",
                "Ben B missing",
                "Ben B missing",
                "Cem C missing",
                "Cem C missing",
            ],
        ),
        ("two-leas --task week.tasks", leas),
        ("class.zip --task week.tasks", leas),
        (
            "two-leas --task week.tasks#2",
            &["Lea Huber failed", "Lea Meier failed"],
        ),
    ];
    for (arguments, expected) in cases {
        assert_eq!(results(&folder, arguments), expected, "{arguments}");
    }
    assert!(
        folder
            .text("gridarium check javac --task tunnel")
            .contains("`steps` may have no value yet")
    );
    let remarks = folder
        .output("gridarium check other-task --task tunnel")
        .stderr;
    assert!(
        String::from_utf8_lossy(&remarks)
            .contains("leaves.java: the program is for another exercise")
    );
}

#[test]
fn folders_with_the_pupils_names_count_for_more_than_a_typed_name() {
    let folder = classes();
    let hand_in = |name: &str, source: &str| {
        format!(
            "version = 2\nname = '{name}'\nworkbook = '1'\n[[program]]\ntask = 'tunnel'\nsource = '''{source}'''"
        )
    };
    let solution = include_str!("../../assets/java/solutions/tunnel.java");
    for (pupil, typed, source) in [
        ("Anna Berger", "Anna", solution),
        ("Anna Zeller", "Anna", "k"),
        ("ben", "Ben Meier", solution),
        ("Clara Neu", "Ben Meier", "k"),
    ] {
        let place = folder.path(&format!("7b/{pupil}/Aufgabe/Version 1"));
        std::fs::create_dir_all(&place).unwrap();
        std::fs::write(place.join("a.handin"), hand_in(typed, source)).unwrap();
    }
    assert_eq!(
        results(&folder, "7b"),
        [
            "Anna Berger passed",
            "Anna Zeller broken",
            "Ben Meier passed",
            "Clara Neu broken"
        ]
    );
    for (file, typed, source) in [
        ("late/Anna Berger/a.handin", "Anna Berger", "k"),
        ("late/Nachgereicht/b.handin", "Ben Meier", solution),
        ("twice/Anna Berger/a.handin", "Anna Berger", solution),
        ("twice/Nachgereicht/a.handin", "Anna Berger", solution),
        (
            "moodle/Anna Meier_1_assignsubmission_file/a.handin",
            "Anna Meier",
            solution,
        ),
        (
            "moodle/Anna Meier_1_assignsubmission_file/b.handin",
            "Ben Meier",
            "k",
        ),
        ("flat/Anna.handin", "Anna", solution),
    ] {
        std::fs::create_dir_all(folder.path(file).parent().unwrap()).unwrap();
        std::fs::write(folder.path(file), hand_in(typed, source)).unwrap();
    }
    std::fs::write(folder.path("flat/Anna.java"), "kara.move();").unwrap();
    assert_eq!(
        results(&folder, "late"),
        ["Anna Berger broken", "Ben Meier passed"]
    );
    assert_eq!(results(&folder, "twice"), ["Anna Berger passed"]);
    assert_eq!(results(&folder, "moodle"), ["Anna Meier passed"]);
    assert_eq!(results(&folder, "flat --task tunnel"), ["Anna passed"]);
}

#[test]
#[cfg(unix)]
fn a_link_lends_a_pupil_no_code() {
    let folder = classes();
    std::fs::create_dir_all(folder.path("linked/Ben")).unwrap();
    std::fs::copy(
        folder.path("borrow/Ben.java"),
        folder.path("linked/Ben/Ben.java"),
    )
    .unwrap();
    std::os::unix::fs::symlink(
        folder.path("borrow/Anna.java"),
        folder.path("linked/Ben/Anna.java"),
    )
    .unwrap();
    assert_eq!(results(&folder, "linked --task tunnel"), ["Ben broken"]);
}

#[test]
fn a_german_spreadsheet_is_german_throughout() {
    let folder = classes();
    folder.text("gridarium check two-leas --task week.tasks --language de --excel --csv marks.csv --feedback pages");
    let table = String::from_utf8(folder.read("marks.csv")).unwrap();
    assert!(
        table.starts_with("\u{feff}Programm;Ergebnis;")
            && table.contains(";Welt 1;")
            && !table.contains("case"),
        "{table}"
    );
    let page = String::from_utf8(folder.read("pages/Lea Huber.html")).unwrap();
    assert!(page.contains("Rückmeldung für Lea Huber") && page.contains("data:image/png"));
}

#[test]
fn a_scene_or_run_of_an_exercise_holds_no_secret() {
    let folder = classes();
    for file in ["feedback.toml", "feedback.run"] {
        folder.text(&format!(
            "gridarium run secrets.tasks#1 --program by-heart.java --save {file}"
        ));
        let bytes = folder.bytes(&format!("gzip -cdf {file}"));
        let text = String::from_utf8(bytes).unwrap();
        assert!(
            text.contains(">*.*#") && !text.contains("TEACHER") && !text.contains(".**..*"),
            "{text}"
        );
        assert_eq!(folder.summary(file)["outcome"], "solved");
    }
}
