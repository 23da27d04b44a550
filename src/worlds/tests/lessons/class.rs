//! Whose file is whose, in the shapes in which classes are delivered.

use super::{BY_HEART, TIDY, TIDY_UP, catalog, exercise, mark_folder};
use crate::lessons::formats::hand_in::{HandIn, HandedProgram};
use crate::lessons::marking::class::Class;
use crate::lessons::marking::mark::Grade;
use crate::lessons::marking::submissions::Delivery;
use chrono::DateTime;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;

type Files<'a> = &'a [(&'a str, &'a str)];

fn hand_in(name: &str, workbook: Option<&str>, second: i64, source: &str) -> String {
    let mut program = HandedProgram::new(exercise(TIDY_UP).id().clone(), source.into());
    program.written = DateTime::from_timestamp(second, 0);
    let mut hand_in = HandIn::new(name.into(), vec![program]);
    hand_in.workbook = workbook.map(String::from);
    hand_in.into_text().unwrap()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn write(folder: &Path, name: &str, contents: impl AsRef<[u8]>) {
    let file = folder.join(name);
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(file, contents).unwrap();
}

fn marked(files: Files) -> Class {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        write(folder.path(), name, text);
    }
    mark_folder(folder.path(), vec![exercise(TIDY_UP)])
}

/// Such as "Anna passed".
fn results(class: &Class) -> Vec<String> {
    let rows = class.rows.iter();
    rows.map(|row| {
        let grade = row.cells[0]
            .as_ref()
            .map_or("missing", |cell| cell.mark.grade.label().0);
        format!("{} {grade}", row.name)
    })
    .collect()
}

/// As folders, and as the same in a zip.
fn assert_rows(files: Files, expected: &[&str]) {
    assert_eq!(results(&marked(files)), expected);
    let folder = tempfile::tempdir().unwrap();
    let entries: Vec<_> = files
        .iter()
        .map(|(name, text)| (*name, text.as_bytes()))
        .collect();
    write(folder.path(), "class.zip", zipped(&entries));
    let class = mark_folder(&folder.path().join("class.zip"), vec![exercise(TIDY_UP)]);
    assert_eq!(results(&class), expected, "in a zip");
}

#[test]
fn wrappers_are_no_pupils() {
    let both = ["Anna passed", "Ben failed"];
    assert_rows(
        &[("Klasse/Anna.java", TIDY), ("Klasse/Ben.java", BY_HEART)],
        &both,
    );
    assert_rows(
        &[("a/b/Anna/x.java", TIDY), ("a/b/Ben/x.java", BY_HEART)],
        &both,
    );
    assert_rows(
        &[("Anna/a/b/x.java", TIDY), ("Ben/a/b/x.java", BY_HEART)],
        &both,
    );
    assert_rows(&[("Anna/x.java", TIDY)], &["Anna passed"]);
    assert_rows(
        &[
            ("7a/Anna/x.java", TIDY),
            ("7a/Ben/x.java", BY_HEART),
            ("7b/Anna/x.java", BY_HEART),
            ("7b/Özge/x.java", TIDY),
        ],
        &[
            "Anna (7a) passed",
            "Anna (7b) failed",
            "Ben failed",
            "Özge passed",
        ],
    );
}

#[test]
fn moodle_and_teams_name_the_pupils() {
    assert_rows(
        &[
            ("Lea Huber_1_assignsubmission_file_x.java", TIDY),
            ("Lea Huber_2_assignsubmission_file_x.java", BY_HEART),
            ("Tim Roth_3_assignsubmission_file/essay.pdf", "%PDF"),
        ],
        &[
            "Lea Huber (1) passed",
            "Lea Huber (2) failed",
            "Tim Roth missing",
        ],
    );
    assert_rows(
        &[
            ("Submitted files/Anna/Week 3/Version 10/x.java", TIDY),
            ("Submitted files/Anna/Week 3/Version 9/x.java", BY_HEART),
            ("Working files/Anna/Week 3/x.java", BY_HEART),
        ],
        &["Anna passed"],
    );
}

#[test]
fn a_second_version_counts_and_a_namesake_does_not_take_its_place() {
    let older = hand_in("Lea", Some("1"), 100, BY_HEART);
    let newer = hand_in("LEA ", Some("1"), 200, TIDY);
    let namesake = hand_in("Lea", Some("2"), 300, BY_HEART);
    let files = [
        ("z.handin", &older[..]),
        ("a.handin", &newer),
        ("b.handin", &namesake),
    ];
    let class = marked(&files);
    assert_eq!(
        results(&class),
        ["LEA (a.handin) passed", "Lea (b.handin) failed"]
    );
    assert!(class.left_out[0].0.ends_with("z.handin") && class.left_out.len() == 1);
    assert_rows(
        &[("anna.java", BY_HEART), ("anna_v2.java", TIDY)],
        &["anna passed"],
    );
    assert_rows(
        &[
            ("anna/try1.java", BY_HEART),
            ("anna/try2.java", TIDY),
            ("ben/x.java", TIDY),
        ],
        &["anna passed", "ben passed"],
    );
}

#[test]
fn a_failing_program_is_pointed_out_if_an_earlier_version_passes() {
    let with_earlier = |name, earlier: &str| {
        let mut hand_in = HandIn::parse(&hand_in(name, None, 100, BY_HEART)).unwrap();
        hand_in.earlier = vec![HandedProgram::new(
            exercise(TIDY_UP).id().clone(),
            earlier.into(),
        )];
        hand_in.into_text().unwrap()
    };
    let class = marked(&[
        ("anna.handin", &with_earlier("Anna", TIDY)),
        ("ben.handin", &with_earlier("Ben", "kara.move();")),
        ("cem.handin", &hand_in("Cem", Some("1"), 100, TIDY)),
        ("cem (2).handin", &hand_in("Cem", Some("1"), 200, BY_HEART)),
    ]);
    assert_eq!(results(&class), ["Anna failed", "Ben failed", "Cem failed"]);
    let remarks = class
        .rows
        .iter()
        .map(|row| row.cells[0].as_ref().unwrap().remark());
    let are_pointed_out: Vec<_> = remarks
        .map(|remark| {
            remark
                .unwrap_or_default()
                .en
                .starts_with("An earlier version passes")
        })
        .collect();
    assert_eq!(are_pointed_out, [true, false, true]);
}

#[test]
fn an_empty_folder_among_the_pupils_is_listed() {
    let class = marked(&[
        ("Anna/x.java", TIDY),
        ("Ben/photo.png", ""),
        ("Cem/x.java", TIDY),
    ]);
    assert!(class.left_out.iter().any(|(path, _)| path.ends_with("Ben")));
}

#[test]
fn a_hand_in_under_another_name_is_pointed_out() {
    let annas = hand_in("Anna", Some("1"), 100, TIDY);
    let class = marked(&[
        ("Ben Roth_1_assignsubmission_file_/x.handin", &annas),
        ("Anna Kern_2_assignsubmission_file_/x.handin", &annas),
    ]);
    let remarks: Vec<_> = class
        .rows
        .iter()
        .map(|row| row.remark().map(|remark| remark.en))
        .collect();
    assert_eq!(
        remarks,
        [
            None,
            Some("The hand-in in this pupil's folder has the name “Anna”.".into())
        ]
    );
}

#[test]
fn equal_programs_are_pointed_out_unless_they_are_short() {
    let long = format!("{TIDY} kara.turnLeft(); kara.turnRight();");
    let disguised = format!("// my own\n{}", long.replace(' ', "\n  "));
    let short = "kara.move(); kara.removeLeaf();";
    let class = marked(&[
        ("a.java", &long),
        ("b.java", &disguised),
        ("c.java", TIDY),
        ("d.java", short),
        ("e.java", short),
    ]);
    let same: Vec<_> = class
        .rows
        .iter()
        .map(|row| row.cells[0].as_ref().unwrap().same_as.join(","))
        .collect();
    assert_eq!(same, ["b", "a", "", "", ""]);
}

#[test]
fn a_pupils_zipped_project_is_marked_with_its_helper() {
    let program = "public class MyKara extends Tidy { public void myProgram() { tidy(); } }";
    let helper = format!(
        "public class Tidy extends JavaKaraProgram {{ public void myProgram() {{}} void tidy() {{ {TIDY} }} }}"
    );
    let project = zipped(&[
        ("p/MyKara.java", program.as_bytes()),
        ("p/Tidy.java", helper.as_bytes()),
    ]);
    let folder = tempfile::tempdir().unwrap();
    write(
        folder.path(),
        "class.zip",
        zipped(&[
            ("Anna/work.zip", &project),
            ("Ben/MyKara.java", program.as_bytes()),
            ("Cem.zip", b"PK"),
        ]),
    );
    let class = mark_folder(&folder.path().join("class.zip"), vec![exercise(TIDY_UP)]);
    assert_eq!(results(&class), ["Anna passed", "Ben broken"]);
    assert!(class.left_out.len() == 1 && class.left_out[0].1.en.contains("cannot be read"));
}

#[test]
fn a_zip_that_unpacks_to_too_much_costs_only_its_own_mark() {
    let folder = tempfile::tempdir().unwrap();
    write(
        folder.path(),
        "class.zip",
        zipped(&[
            ("a.java", &vec![b' '; 3 << 20]),
            ("../../b.java", TIDY.as_bytes()),
        ]),
    );
    let class = mark_folder(&folder.path().join("class.zip"), vec![exercise(TIDY_UP)]);
    assert_eq!(results(&class), ["a broken", "b passed"]);
    write(folder.path(), "cut.zip", &zipped(&[("a.java", b"x")])[..40]);
    let problem = Delivery::read(&[folder.path().join("cut.zip")], &catalog())
        .err()
        .unwrap();
    assert!(problem.en.contains("cut.zip: this zip cannot be read"));
}

#[test]
fn a_bad_submission_costs_only_its_own_row_and_every_other_file_is_named() {
    let of = |name: &str, source: &str| hand_in(name, None, 0, source);
    let class = marked(&[
        ("a.handin", &of("Anna", TIDY)),
        ("b.handin", &of("Ben", "for (long n = 0; true; n++) {}")),
        ("c.handin", &of("Cem", "int[] all = new int[2000000000];")),
        ("d.handin", &of("Dora", &"/".repeat(2 << 20))),
        ("e.handin", "name = "),
        (
            "f.handin",
            &of("Finn", TIDY).replace(exercise(TIDY_UP).id().as_str(), "other"),
        ),
        ("Gül/x.java", TIDY),
        ("h.java", "// Gridarium task: other"),
        ("i.zip", TIDY),
        ("._j.java", TIDY),
        ("k.rb", TIDY),
    ]);
    assert_eq!(
        results(&class),
        [
            "Anna passed",
            "Ben failed",
            "Cem failed",
            "Dora broken",
            "e missing",
            "Finn missing",
            "Gül passed"
        ]
    );
    assert!(
        class.rows[4]
            .remark()
            .unwrap()
            .en
            .starts_with("e.handin cannot be read")
    );
    let left_out: Vec<_> = class
        .left_out
        .iter()
        .map(|(file, _)| crate::files::file_name(file).en)
        .collect();
    assert_eq!(
        left_out,
        ["._j.java", "f.handin", "h.java", "i.zip", "k.rb"]
    );
}

#[test]
fn a_pupils_copy_gives_no_pass() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "a.java", BY_HEART);
    write(folder.path(), "b.java", "kara.move();");
    let class = mark_folder(
        folder.path(),
        vec![exercise(TIDY_UP).without_hidden_worlds()],
    );
    let mark = &class.rows[0].cells[0].as_ref().unwrap().mark;
    assert!(mark.grade == Grade::Incomplete && mark.reason.en.contains("without 1 hidden world"));
    assert_eq!(results(&class)[1], "b failed");
}
