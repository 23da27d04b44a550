//! Exercises in files, and a class that is marked on them.

mod class;

use super::catalog;
use crate::code::Form;
use crate::code::{LANGUAGES, MemberKind};
use crate::document::formats::scene_file;
use crate::jobs::JobControl;
use crate::lessons::exercise::{Audience, Exercise, ExerciseSet};
use crate::lessons::formats::{exercise_file, set_file};
use crate::lessons::marking::class::{Assignment, Class};
use crate::lessons::marking::mark::{Grade, Mark};
use crate::lessons::marking::marker::KnownMarks;
use crate::lessons::marking::roll::Roll;
use crate::lessons::marking::submissions::Delivery;
use crate::lessons::workbook::library::Library;
use crate::sim::mangling::mangled;
use crate::text::Text;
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
    exercise_file::read(text, &catalog()).unwrap()
}

fn marked(text: &str, code: &str) -> Mark {
    Mark::of(&exercise(text), &code.into(), &catalog())
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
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
        (with("max_steps = 7"), TIDY, 1, "It took 8 ticks"),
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
    let spiral = include_str!("../../../../assets/machines/spiral.kara");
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
        ("\"kara\"", "\"ants\"", "`>` means nothing"),
    ] {
        let problem = exercise_file::read(&TIDY_UP.replacen(old, new, 1), &catalog())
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
        Library::built_in(&catalog())
            .exercises()
            .into_iter()
            .cloned(),
    );
    assert_eq!(exercises[0].task.cases[0].start.pieces.len(), 5);
    for exercise in &exercises {
        let scene = exercise.scene_with(&"// mine".into()).unwrap();
        let saved = scene_file::write(
            &scene.spec.build().unwrap(),
            &scene.presentation,
            &catalog(),
        );
        assert_eq!(
            exercise_file::read(&saved, &catalog()).unwrap().task,
            exercise.without_hidden_worlds().without_solution().task
        );
    }
    let set = ExerciseSet {
        title: crate::text::Text::same("Woche 3"),
        exercises,
        audience: Some(Audience::Teacher),
        written: Some(chrono::Utc::now()),
    };
    assert!(set_file::read(&set_file::write(&set), &catalog()).unwrap() == set);
}

#[test]
fn each_built_in_exercise_has_a_hint_and_is_passed_by_its_solution_and_not_by_its_starter() {
    let library = Library::built_in(&catalog());
    assert!(library.problems.is_empty() && library.exercises().len() == 26);
    for exercise in library.exercises() {
        let task = &exercise.task;
        assert!(
            task.hint.en != task.hint.de && task.text.en != task.text.de,
            "{}",
            exercise.title
        );
        for form in LANGUAGES.iter().copied().map(Form::Code) {
            let codes = [exercise.solution_in(form), exercise.starter_in(form)];
            assert!(
                codes.iter().all(|code| code.form() == form),
                "{}",
                exercise.title
            );
            // Java's on generated worlds are tried where those are tested.
            if !task.cases.is_empty() || form != Form::default() {
                let grades = codes.map(|code| Mark::of(exercise, &code, &catalog()).grade);
                assert_eq!(
                    grades,
                    [Grade::Passed, Grade::Failed],
                    "{}, {form:?}",
                    exercise.title
                );
            }
        }
    }
}

#[test]
fn a_set_for_pupils_and_a_scene_hold_no_solution_in_either_language() {
    let library = Library::built_in(&catalog());
    let exercise = library
        .find(&"ants-in-sight".to_owned().try_into().unwrap())
        .unwrap();
    let written =
        |exercise: Exercise| set_file::write(&ExerciseSet::new(Text::default(), vec![exercise]));
    let whole = written(exercise.clone());
    assert_eq!(whole.matches("solution =").count(), 2);
    assert!(set_file::read(&whole, &catalog()).unwrap().exercises == [exercise.clone()]);

    let run = exercise
        .scene_with(&exercise.starter())
        .unwrap()
        .build()
        .unwrap();
    let scene = scene_file::write(&run.log.start, &run.presentation, &catalog());
    for text in [written(exercise.without_solution()), scene] {
        assert_eq!(
            (
                text.matches("solution =").count(),
                text.matches("starter =").count()
            ),
            (0, 2)
        );
    }
}

fn mark_folder(folder: &Path, exercises: Vec<Exercise>) -> Class {
    let roll = Roll::of(Delivery::read(&[folder.into()], &catalog()).unwrap());
    let known = &mut KnownMarks::default();
    Class::mark(
        roll,
        &Assignment::on(exercises),
        known,
        &catalog(),
        &JobControl::default(),
    )
    .unwrap()
}

#[test]
fn each_version_of_sets_and_hand_ins_is_marked() {
    for (version, file) in [("v1", "week.tasks"), ("v2", "week-teacher.tasks")] {
        let lesson = fixture(version).join("lesson");
        let set = set_file::open(&lesson.join(file), &catalog()).unwrap();
        let class = mark_folder(&lesson.join("class"), set.exercises);
        let grades: Vec<_> = class.rows[0]
            .cells
            .iter()
            .flatten()
            .map(|cell| cell.mark.grade)
            .collect();
        assert_eq!(grades, [Grade::Passed, Grade::Failed], "{version}");
    }
}

#[test]
fn the_second_version_of_a_pupils_copy_opens() {
    let set = set_file::open(&fixture("v2/lesson/week.tasks"), &catalog()).unwrap();
    let class = mark_folder(&fixture("v2/lesson/class"), set.exercises);
    let first = class.rows[0].cells[0].as_ref().unwrap();
    assert_eq!(first.mark.grade, Grade::Incomplete);
}

#[test]
fn mangled_sets_and_hand_ins_are_refused_or_marked() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read_to_string(fixture(name)).unwrap();
    let set = set_file::read(&read("v1/lesson/week.tasks"), &catalog()).unwrap();
    let samples = [read("v1/lesson/week.tasks")];
    let readable = mangled(&samples, 400).filter_map(|text| set_file::read(&text, &catalog()).ok());
    let again = readable.map(|set| set_file::read(&set_file::write(&set), &catalog()).unwrap());
    assert!(again.count() > 8);

    for text in mangled(&[read("v1/lesson/class/anna.handin")], 150) {
        std::fs::write(folder.path().join("x.handin"), &*text).unwrap();
        let class = mark_folder(folder.path(), set.exercises.clone());
        assert!(
            class.rows[0].cells.iter().flatten().all(|cell| !cell
                .mark
                .reason
                .en
                .contains("internal error"))
        );
    }
}

#[test]
fn every_command_has_its_line_of_help() {
    for program in catalog().worlds().iter().filter_map(|world| world.program) {
        let api = program.api();
        for command in api.commands {
            let object = command.object();
            let members = LANGUAGES
                .iter()
                .flat_map(|language| (language.members)(object, api));
            for member in members
                .filter(|member| member.kind != MemberKind::Field && member.name != "toString")
            {
                let command = format!("{object}.{}(", member.name);
                assert!(
                    api.help
                        .iter()
                        .any(|(known, _)| known.starts_with(&command)),
                    "{command}"
                );
            }
        }
    }
}

#[test]
fn a_case_has_as_many_ants_as_its_exercise_says() {
    let exercise = exercise(
        "world = 'ants'\n[parameters]\nstart_ants = 7\n[task]\n[[task.case]]\nstart = 'A.1'",
    );
    let pieces = &exercise.task.cases[0].start.pieces;
    assert_eq!(
        pieces
            .iter()
            .filter(|piece| piece.kind.name == "ant")
            .count(),
        7
    );
}
