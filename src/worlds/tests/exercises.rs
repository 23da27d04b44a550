//! Exercises in files, and a class that is marked on them.

use super::catalog;
use crate::code::java::MemberKind;
use crate::document::exercises::hand_in::{HandIn, HandedProgram};
use crate::document::exercises::{Exercise, ExerciseSet, set_file};
use crate::document::formats::scene_file;
use crate::jobs::JobControl;
use crate::sim::mangling::mangled;
use crate::study::class::{Assignment, Class, Grade, Marked};
use crate::study::submissions::Submissions;
use std::path::{Path, PathBuf};

const TIDY_UP: &str = r#"
world = "kara"
title = "Tidy up"

[task]
text = "Pick up every leaf on the way to the tree."
starter = "public void myProgram() {\n}"

[[task.case]]
start = ">*.*#"
goal = "....#"

[[task.case]]
hidden = true
start = ">**..*#"
goal = "......#"
"#;

const TIDY: &str =
    "while (!kara.treeFront()) { kara.move(); if (kara.onLeaf()) kara.removeLeaf(); }";
const BY_HEART: &str =
    "kara.move(); kara.removeLeaf(); kara.move(); kara.move(); kara.removeLeaf();";

fn exercise(text: &str) -> Exercise {
    set_file::read_exercise(text, &catalog()).unwrap()
}

fn marked(text: &str, code: &str) -> Marked {
    let exercise = exercise(text);
    Marked::of(
        Path::new(""),
        &exercise,
        exercise.spec_with(code),
        &catalog(),
    )
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/v1")
        .join(name)
}

#[test]
fn a_program_has_to_leave_every_goal_within_the_limits() {
    let cheat = "for (int x = 0; x < world.getSizeX(); x++) if (world.isLeaf(x, 0)) world.setLeaf(x, 0, false);";
    let with = |line: &str| TIDY_UP.replace("[task]", &format!("[task]\n{line}"));
    for (text, code, passed, reason) in [
        (TIDY_UP.into(), TIDY, 2, ""),
        (TIDY_UP.into(), BY_HEART, 1, "pick up a leaf"),
        (
            TIDY_UP.into(),
            "kara.move();",
            0,
            "A leaf is left on (1, 0)",
        ),
        (TIDY_UP.into(), cheat, 0, "does not count"),
        (with("may_change_world = true"), cheat, 2, ""),
        (with("max_steps = 8"), TIDY, 2, ""),
        (with("max_steps = 7"), TIDY, 1, "It took 8 steps"),
        (with("max_states = 2"), TIDY, 0, "asks for a state machine"),
        (TIDY_UP.replace("\"....#", "\"...>#"), TIDY, 2, ""),
        (
            TIDY_UP.replace("\"....#", "\">...#"),
            TIDY,
            1,
            "should stop on (0, 0)",
        ),
        (
            TIDY_UP.replace("\"....#", "\"...^#"),
            TIDY,
            1,
            "should face",
        ),
    ] {
        let marked = marked(&text, code);
        assert!(
            marked.passed == passed && marked.reason.en.contains(reason),
            "{code} on {text}: {} {}",
            marked.passed,
            marked.reason
        );
    }
}

#[test]
fn states_and_the_robots_steps_are_counted() {
    let spiral = include_str!("../../../assets/machines/spiral.kara");
    let task = |most| {
        format!(
            "world = 'kara'\n[task]\nmax_states = {most}\n[[task.case]]\nstart = '''>...\n....\n....\n....'''\ngoal = '''***.\n..*.\n***.\n....'''"
        )
    };
    assert_eq!(marked(&task(2), spiral).grade, Grade::Passed);
    assert!(
        marked(&task(1), spiral)
            .reason
            .en
            .contains("2 states beside Stop")
    );

    let task = |most| {
        format!("world = 'robots'\n[task]\nmax_steps = {most}\n[[task.case]]\nstart = 'A..a'")
    };
    let grades = [3, 2].map(|most| marked(&task(most), "void step() { robot.move(1, 0); }").grade);
    assert_eq!(grades, [Grade::Passed, Grade::Failed]);
}

#[test]
fn a_bad_task_is_refused_with_its_cause() {
    for (old, new, words) in [
        ("goal = \"....#\"", "", "line 10: this case needs a `goal`"),
        ("\"....#\"", "\"...#\"", "as large as"),
        (">*.*#", ">*?*#", "line 10: `?` means nothing"),
        (">*.*#", ">*>*#", "second Kara"),
        (
            "start = \">*.*#\"",
            "hidden = true\nstart = \">*.*#\"",
            "not hidden",
        ),
        ("[task]", "[task]\nid = '../x'", "small letters"),
        ("starter", "stater", "starter"),
        ("\"kara\"", "\"ants\"", "no program"),
    ] {
        let problem = set_file::read_exercise(&TIDY_UP.replacen(old, new, 1), &catalog())
            .err()
            .unwrap();
        assert!(problem.en.contains(words), "{problem}");
    }
}

#[test]
fn exercises_survive_their_files_and_a_saved_scene() {
    let stacked = TIDY_UP.replace(
        "start = \">*.*#\"",
        "start = \"**.*#\"\nstart_pieces = [{ kind = 'kara', x = 0, y = 0, facing = 'west' }]",
    );
    let mut exercises = vec![
        exercise(&stacked),
        exercise("world = 'robots'\n[task]\nsolution = \"'''\"\n[[task.case]]\nstart = 'A##a'"),
    ];
    exercises.extend(
        catalog()
            .courses()
            .flat_map(|course| course.exercises().exercises),
    );
    assert_eq!(exercises[0].task.cases[0].start.pieces.len(), 5);
    for exercise in &exercises {
        let scene = exercise.scene_with("// mine").unwrap();
        let saved = scene_file::write(&scene.spec.build().unwrap(), &scene.presentation);
        assert_eq!(
            set_file::read_exercise(&saved, &catalog()).unwrap().task,
            exercise.task
        );
    }
    let set = ExerciseSet {
        title: crate::text::Text::same("Woche 3"),
        exercises,
    };
    assert!(set_file::read(&set_file::write(&set), &catalog()).unwrap() == set);
}

fn mark_folder(folder: &Path, exercises: Vec<Exercise>) -> Class {
    let submissions = Submissions::collect(&[folder.into()], &catalog()).unwrap();
    let assignment = Assignment {
        exercises,
        fallback: None,
        lists_all: true,
    };
    Class::mark(
        submissions,
        &assignment,
        &catalog(),
        2,
        &JobControl::default(),
    )
}

#[test]
fn a_bad_submission_costs_only_its_own_row_and_every_other_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let tidy_up = exercise(TIDY_UP);
    let hand_in = |name: &str, source: &str| {
        let program = HandedProgram {
            task: tidy_up.id().clone(),
            title: String::new(),
            source: source.into(),
        };
        HandIn::new(name.into(), vec![program]).to_text()
    };
    write("a.handin", &hand_in("Anna", TIDY));
    write(
        "b.handin",
        &hand_in("Ben", "for (long n = 0; true; n++) {}"),
    );
    write(
        "c.handin",
        &hand_in("Cem", "int[] all = new int[2000000000];"),
    );
    write("d.handin", &hand_in("Dora", &"/".repeat(2 << 20)));
    write("e.handin", "name = ");
    write(
        "f.handin",
        &hand_in("Finn", TIDY).replace(tidy_up.id().as_str(), "other"),
    );
    std::fs::create_dir(folder.path().join("Gül")).unwrap();
    write(
        "Gül/x.java",
        &format!("{TIDY}\n// Gridarium task: {}", tidy_up.id().as_str()),
    );
    for name in ["h.java", "i.zip", "._j.java", "k.py"] {
        write(name, TIDY);
    }

    let class = mark_folder(folder.path(), vec![tidy_up.clone()]);
    let rows: Vec<_> = class
        .pupils
        .iter()
        .map(|pupil| {
            (
                pupil.name.as_str(),
                pupil.cells[0].as_ref().map(|cell| cell.grade),
                pupil.problem.is_some(),
            )
        })
        .collect();
    use Grade::*;
    assert_eq!(
        rows,
        [
            ("Gül", Some(Passed), false),
            ("Anna", Some(Passed), false),
            ("Ben", Some(Failed), false),
            ("Cem", Some(Failed), false),
            ("Dora", Some(Broken), false),
            ("e", None, true),
            ("Finn", None, false)
        ]
    );
    let mut left_out: Vec<_> = class
        .left_out
        .iter()
        .map(|(file, _)| crate::files::file_name(file).en)
        .collect();
    left_out.sort();
    assert_eq!(
        left_out,
        ["._j.java", "f.handin", "h.java", "i.zip", "k.py"]
    );
}

#[test]
fn the_first_version_of_sets_and_hand_ins_is_marked() {
    let set = set_file::read(
        &std::fs::read_to_string(fixture("lesson/week.tasks")).unwrap(),
        &catalog(),
    )
    .unwrap();
    let class = mark_folder(&fixture("lesson/class"), set.exercises);
    let grades: Vec<_> = class.pupils[0]
        .cells
        .iter()
        .map(|cell| cell.as_ref().unwrap().grade)
        .collect();
    assert_eq!(grades, [Grade::Passed, Grade::Failed]);
}

#[test]
fn mangled_sets_and_hand_ins_are_refused_or_marked() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read_to_string(fixture(name)).unwrap();
    let set = set_file::read(&read("lesson/week.tasks"), &catalog()).unwrap();
    let samples = [read("lesson/week.tasks")];
    let readable = mangled(&samples, 400).filter_map(|text| set_file::read(&text, &catalog()).ok());
    let again = readable.map(|set| set_file::read(&set_file::write(&set), &catalog()).unwrap());
    assert!(again.count() > 8);

    for text in mangled(&[read("lesson/class/anna.handin")], 150) {
        std::fs::write(folder.path().join("x.handin"), &*text).unwrap();
        let class = mark_folder(folder.path(), set.exercises.clone());
        assert!(
            class.pupils[0]
                .cells
                .iter()
                .flatten()
                .all(|cell| !cell.reason.en.contains("internal error"))
        );
    }
}

#[test]
fn every_command_has_its_line_of_help() {
    for program in catalog().worlds().iter().filter_map(|world| world.program) {
        let dialect = program.dialect();
        for (object, _) in dialect.objects {
            for member in dialect
                .members(object)
                .iter()
                .filter(|member| member.kind != MemberKind::Field && member.name != "toString")
            {
                let command = format!("{object}.{}(", member.name);
                assert!(
                    dialect
                        .help
                        .iter()
                        .any(|(known, _)| known.starts_with(&command)),
                    "{command}"
                );
            }
        }
    }
}
