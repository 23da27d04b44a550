//! A lesson in the panels: the pupil's path, the teacher's pages, and the editor's tools.

use super::driver::{Window, with_window};
use crate::document::entity::{Breakpoints, Document};
use crate::document::exercises::hand_in::HandIn;
use crate::sim::{Occupancy, Size, Value};
use crate::ui::file_picker::Purpose;
use crate::ui::settings::Settings;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use std::path::Path;

const COLLECT: &str = include_str!("../../../assets/java/solutions/leaves.java");

impl Window {
    pub(super) fn go_to_page(&mut self, page: &str) {
        if self.0.query_by_role_and_label(Role::Button, page).is_none() {
            self.click("Gallery");
        }
        self.click(page);
    }

    pub(super) fn type_into(&mut self, label: &str, words: &str) {
        let is_field = |role| [Role::TextInput, Role::MultilineTextInput].contains(&role);
        self.0
            .get_all_by_label(label)
            .find(|node| is_field(egui_kittest::kittest::NodeT::accesskit_node(node).role()))
            .unwrap()
            .focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(words.into()));
        self.settle();
    }

    fn write_program(&mut self, code: &str) {
        self.app().type_code(code);
        self.press(Modifiers::NONE, Key::R);
    }

    /// In a map of the exercise's form, which is `width` cells wide.
    fn click_cell(&mut self, map: &str, width: f32, (x, y): (f32, f32)) {
        let rect = self.0.get_by_role_and_label(Role::Image, map).rect();
        self.drag(&[rect.min + vec2(x + 0.5, y + 0.5) * rect.width() / width]);
    }
}

#[test]
fn each_exercise_keeps_its_program_and_breakpoints_for_next_week() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open("kara", home.path());
    window.go_to_page("Exercises");
    window.click("1. Collect leaves");
    assert!(!window.app().code().contains("kara."));
    window.write_program("kara.move();");
    window.click("Check");
    assert!(
        window.shows("smallest on which it fails")
            && window.world().resource::<Occupancy>().size() == Size::new(5, 3)
    );

    window.click("Solution");
    assert_eq!(window.app().code(), COLLECT);
    window.click("Close: Sample solution: Collect leaves");
    assert_eq!(window.app().code(), "kara.move();");

    window.write_program(COLLECT);
    for label in ["Code 2", "Check", "Next"] {
        window.click(label);
    }
    assert_eq!(window.app().shown::<Document>().name.en, "Tunnel");
    window.app().type_code("// typed as the bell rang");
    drop(window);

    let mut window = Window::open("robots", home.path());
    assert!(window.app().backups().is_empty());
    window.go_to_page("Exercises");
    assert!(window.shows("1 of 8 passed"));
    window.click("1. Collect leaves");
    assert_eq!(window.app().code(), COLLECT);
    assert_eq!(window.app().shown::<Breakpoints>().0, [2].into());
    window.click("Next");
    assert_eq!(window.app().code(), "// typed as the bell rang");

    window.go_to_page("Exercises");
    window.type_into("Your name", "Anna");
    window.click("Hand in…");
    window.pick(
        home.path().join("anna"),
        Purpose::Other("hand-in", "handin"),
    );
    let hand_in = HandIn::read(&home.path().join("anna.handin")).unwrap();
    assert_eq!(
        (
            hand_in.name.as_str(),
            hand_in.programs.len(),
            hand_in.programs[0].source.as_str()
        ),
        ("Anna", 2, COLLECT)
    );
}

#[test]
fn a_sample_earns_no_tick_and_a_saved_program_opens_with_its_task() {
    with_window("kara", |window, home| {
        window.go_to_page("Exercises");
        window.click("2. Tunnel");
        window.write_program("// first");
        window.pick(home.join("mine"), Purpose::Save("java"));
        window.app().set("program", Value::Name("solution".into()));
        window.click("Check");
        assert!(window.shows("Passed on 100"));
        window.click("Back to my program");
        window.write_program("// second");
        window.go_to_page("Exercises");
        assert!(window.shows("0 of 8 passed"));

        window.app().open_source(home.join("mine.java"));
        window.settle();
        assert!(window.shows("A tunnel has trees") && window.app().code().starts_with("// first"));
        let stored =
            || std::fs::read_to_string(home.join("exercises/answers/tunnel.toml")).unwrap();
        assert!(stored().contains("// second"));
        window.click("Make it my answer");
        window.click("Replace");
        assert!(stored().contains("// first"));
    });
}

#[test]
fn a_teacher_sets_an_exercise_hands_it_out_and_marks_the_class() {
    let school = tempfile::tempdir().unwrap();
    let teachers = tempfile::tempdir().unwrap();
    let solution = "while (!kara.onLeaf()) kara.move(); kara.removeLeaf();";
    let mut window = Window::open("kara", teachers.path());
    window.go_to_page("Set exercises");
    window.click("New exercise: Kara");
    window.type_into("Title", "Fetch");
    window.click("Paint: Leaf");
    window.click_cell("Start", 9.0, (4.0, 2.0));
    for label in ["+ World", "Select and drag"] {
        window.click(label);
    }
    let rect = window.0.get_by_role_and_label(Role::Image, "Start").rect();
    window.drag(&[rect.center(), rect.center() + vec2(rect.width() / 9.0, 0.0)]);
    window.0.get_by_label("hidden").click();
    window.type_into("Solution", solution);
    for label in ["Take the goals from the solution", "Check the solution"] {
        window.click(label);
    }
    assert!(window.shows("passes on every world"));
    window.click("Hand out as one file…");
    window.pick(school.path().join("week"), Purpose::Other("set", "tasks"));
    drop(window);
    assert!(
        !std::fs::read_to_string(school.path().join("week.tasks"))
            .unwrap()
            .contains("removeLeaf")
    );

    let by_heart = "kara.move(); kara.move(); kara.move(); kara.removeLeaf();";
    for (name, code, words) in [
        ("=Ben", by_heart, "not shown"),
        ("Anna", solution, "Passed on 2 of 2"),
    ] {
        with_window("kara", |window, _| {
            window.app().open_source(school.path().join("week.tasks"));
            window.write_program(code);
            window.click("Check");
            assert!(window.shows(words) && !window.shows("Solution"));
            window.go_to_page("Exercises");
            window.type_into("Your name", name);
            window.pick(
                school.path().join(name),
                Purpose::Other("hand-in", "handin"),
            );
        });
    }

    let mut window = Window::open("kara", teachers.path());
    window.write_program("// the teacher's own");
    window.go_to_page("Mark a class");
    window.pick(school.path().into(), Purpose::Folder("submissions"));
    assert!(window.shows("Anna: Fetch: passed") && window.shows("week.tasks: these are exercises"));
    window.pick(
        teachers.path().join("marks"),
        Purpose::Other("marks", "csv"),
    );
    let table = std::fs::read_to_string(teachers.path().join("marks.csv")).unwrap();
    assert!(
        table.starts_with("\u{feff}Name,Passed,Fetch,Fetch: reason\n'=Ben,0,failed,")
            && table.ends_with("Anna,1,passed,\n"),
        "{table}"
    );
    window.click("=Ben: Fetch: failed");
    assert_eq!(window.app().code(), by_heart);
    window.click("Close: =Ben: Fetch");
    assert_eq!(window.app().code(), "// the teacher's own");
    assert!(!teachers.path().join("exercises/answers").exists());
}

#[test]
fn a_new_program_in_an_exercise_says_that_it_is_not_the_answer_yet() {
    with_window("kara", |window, home| {
        window.go_to_page("Exercises");
        window.click("2. Tunnel");
        window.write_program("// first");
        window.click("New");
        window.0.get_by_label_contains("Java").click();
        window.settle();
        window.write_program("// second");
        for label in ["Make it my answer", "Replace"] {
            window.click(label);
        }
        let stored = std::fs::read_to_string(home.join("exercises/answers/tunnel.toml")).unwrap();
        assert!(stored.contains("// second"));
    });
}

#[test]
fn the_teachers_solution_is_not_replaced_unasked() {
    with_window("kara", |window, _| {
        window.go_to_page("Set exercises");
        window.click("New exercise: Kara");
        window.type_into("Solution", "kara.turnLeft();");
        window
            .0
            .get_all_by_label("Take it from the tab Kara")
            .last()
            .unwrap()
            .click();
        window.settle();
        for label in ["Cancel", "Try it"] {
            window.click(label);
        }
        assert_eq!(window.app().code(), "kara.turnLeft();");
    });
}

#[test]
fn the_first_version_of_the_workbook_opens_and_a_damaged_one_is_not_written_over() {
    with_window("kara", |window, home| {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1/lesson");
        let answers = home.join("exercises/answers");
        std::fs::create_dir_all(&answers).unwrap();
        std::fs::copy(
            fixtures.join("answer.toml"),
            answers.join("collect-leaves.toml"),
        )
        .unwrap();
        std::fs::write(answers.join("tunnel.toml"), "source = '").unwrap();
        window.go_to_page("Exercises");
        assert!(window.shows("1 of 8 passed") && window.shows("tunnel.toml"));
        window.click("2. Tunnel");
        window.write_program("// new");
        assert_eq!(
            std::fs::read_to_string(answers.join("tunnel.toml")).unwrap(),
            "source = '"
        );
    });
}

#[test]
fn the_editor_comments_finds_grows_and_explains() {
    with_window("kara", |window, _| {
        window.type_into("Code", "kara.move();\nkara.turnLeft();");
        assert!(window.shows("A quarter turn to the left."));
        window.press(Modifiers::COMMAND, Key::A);
        window.press(Modifiers::COMMAND, Key::Slash);
        assert_eq!(window.app().code(), "// kara.move();\n// kara.turnLeft();");
        window.press(Modifiers::COMMAND, Key::Plus);
        assert_eq!(window.app().resource::<Settings>().editor_size, 14);
        window.press(Modifiers::COMMAND, Key::F);
        window.0.event(Event::Text("KARA".into()));
        window.press(Modifiers::NONE, Key::Enter);
        assert!(window.shows("2 of 2"));
    });
}

#[test]
fn the_rule_is_debugged_for_the_selected_robot_and_checked_beside_the_strategies() {
    with_window("robots", |window, _| {
        assert!(!window.shows("Commands"));
        window
            .app()
            .set("strategy", Value::Name("classic-java".into()));
        window.settle();
        let robot = crate::sim::testing::cells_of(
            window.world(),
            &crate::worlds::robots::rules::pieces::ROBOT,
        )[2];
        window.drag_cells(&[(robot.x, robot.y)]);
        window.click("Code 16");
        window.press(Modifiers::NONE, Key::Space);
        window.0.run_steps(30);
        assert!(
            window.shows(&format!("x = {}", robot.x))
                && window.shows("step(), line 16")
                && window.app().tick() == 0
        );
        window.click("Check");
        assert!(window.shows("of 550. The built-in strategies reach: Classic"));
    });
}
