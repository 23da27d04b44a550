//! A pupil's way through the exercises.

use super::{COLLECT, TUNNEL, fixture, open_window, sources, window_of};
use crate::document::entity::{Breakpoints, Document};
use crate::lessons::sheets::Sheet;
use crate::sim::Breakpoint;
use crate::sim::{Occupancy, Simulation, Size, Value};
use crate::ui::command::UiCommand;
use egui::accesskit::Role;
use egui::vec2;
use egui_kittest::kittest::Queryable;

#[test]
fn the_first_exercise_asks_for_a_name_and_the_steps_lead_to_the_tasks() {
    let home = tempfile::tempdir().unwrap();
    let mut window = open_window("kara", home.path());
    window.go_to_page("Exercises");
    window.click("1. Three steps");
    assert!(window.shows("Who are you?"));
    window.say_name("Anna");
    assert!(!window.shows("three times"));
    window.click("Hint");
    assert!(window.shows("three times"));
    for _ in 0..6 {
        window.click("Next");
    }
    assert_eq!(window.app().shown::<Document>().name.en, "Collect leaves");
    assert!(!window.shows("Who are you?"));
}

#[test]
fn each_exercise_keeps_its_program_and_breakpoints_for_next_week() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna", home.path());
    window.answer("1. Collect leaves", "kara.move();");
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

    let mut window = window_of(" ANNA", home.path());
    assert!(window.app().backups().is_empty() && window.shows("1 of 8 passed"));
    window.click("1. Collect leaves");
    assert_eq!(window.app().code(), COLLECT);
    assert_eq!(
        window.app().shown::<Breakpoints>().0,
        [Breakpoint::Line(2)].into()
    );
    window.click("Next");
    assert_eq!(window.app().code(), "// typed as the bell rang");
    let hand_in = window.hand_in(&home.path().join("anna.handin"));
    assert_eq!(
        (&hand_in.name[..], sources(&hand_in)),
        ("Anna", vec![COLLECT, "// typed as the bell rang"])
    );
}

#[test]
fn a_sample_earns_no_tick_and_a_saved_program_opens_with_its_task() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna", home.path());
    window.answer("2. Tunnel", "// first");
    window.click("Save the program as…");
    window.pick(home.path().join("mine"));
    window.app().set("program", Value::Name("solution".into()));
    window.click("Check");
    assert!(window.shows("Passed on 100"));
    window.click("Back to my program");
    window.write_program("// second");
    window.go_to_page("Exercises");
    assert!(window.shows("0 of 8 passed"));

    window.open_file("robots");
    window.open_file("kara");
    window.open_file(home.path().join("mine.java"));
    assert!(window.shows("A tunnel has trees") && window.app().code().starts_with("// first"));
    assert_eq!(window.history("tunnel")[0], "// second");
    window.click("Make it my answer");
    let hand_in = window.hand_in(&home.path().join("anna.handin"));
    assert!(sources(&hand_in)[0].starts_with("// first"));
}

#[test]
fn a_new_machine_becomes_the_answer_by_one_button_and_the_program_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let machine = include_str!("../../../../assets/machines/labyrinth.kara");
    let mut window = window_of("Anna", home.path());
    window.answer("6. Labyrinth", TUNNEL);
    for label in ["New", "New state machine"] {
        window.click(label);
    }
    assert!(!window.shows("Use this program"));
    window.write_program(machine);
    for label in ["Check", "Make it my answer"] {
        window.click(label);
    }
    assert!(window.app().shown::<Sheet>().has_passed());
    drop(window);

    let mut window = window_of("Anna", home.path());
    assert!(window.shows("1 of 8 passed"));
    window.click("6. Labyrinth");
    assert_eq!(window.app().code(), machine);
    window.click("Earlier versions");
    let earlier = window
        .history("labyrinth")
        .iter()
        .position(|source| source == TUNNEL)
        .unwrap();
    let is_version = |node: &egui_kittest::kittest::AccessKitNode| {
        node.role() == Role::Button
            && node
                .label()
                .is_some_and(|label| label.matches(':').count() == 2)
    };
    window
        .0
        .query_all_by(is_version)
        .nth(earlier)
        .unwrap()
        .click();
    window.settle();
    window.click("Go on with this version");
    assert_eq!(window.app().code(), TUNNEL);
    assert!(window.history("labyrinth").contains(&machine.into()));
}

#[test]
fn a_tick_does_not_outlive_a_correction_of_its_exercise() {
    let home = tempfile::tempdir().unwrap();
    let corrected = home.path().join("corrected.tasks");
    let monday = std::fs::read_to_string(fixture("lesson/monday.tasks")).unwrap();
    std::fs::write(
        &corrected,
        monday.replace(">.#", ">..#").replace(".>#", "..>#"),
    )
    .unwrap();
    let mut window = window_of("Anna", home.path());
    window.open_file(fixture("lesson/monday.tasks"));
    window.write_program("kara.move();");
    window.click("Check");
    window.go_to_page("Exercises");
    assert!(window.shows("1 of 2 passed"));
    window.open_file(corrected);
    assert_eq!(window.app().code(), "kara.move();");
    window.go_to_page("Exercises");
    assert!(window.shows("0 of 2 passed") && !window.shows("1 of 2 passed"));
}

#[test]
fn a_new_seed_leaves_the_world_of_an_exercise_alone() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna", home.path());
    window.open_file(fixture("lesson/monday.tasks"));
    let before = window
        .app()
        .shown::<Simulation>()
        .log()
        .start
        .layout
        .clone();
    window.app().send(UiCommand::NewSeed);
    window.settle();
    assert_eq!(
        window.app().shown::<Simulation>().log().start.layout,
        before
    );
}

#[test]
fn presenting_shows_the_exercises_own_text_and_goal() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna", home.path());
    window.open_file(fixture("v1/lesson/week.tasks"));
    window.app().send(UiCommand::Present);
    window.settle();
    let shapes = window.0.output().shapes.iter();
    let texts = shapes.filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) => Some(text.galley.text().to_owned()),
        _ => None,
    });
    let words: String = texts.collect();
    assert!(
        words.contains("on the way to the tree") && !words.contains("exit"),
        "{words}"
    );
    assert!(
        window
            .0
            .query_by_role_and_label(Role::Image, "Goal")
            .is_some()
    );
}

#[test]
fn the_buttons_of_a_new_machine_are_in_view_on_a_small_laptop() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna", home.path());
    window.click("3. Round the corner");
    window.0.set_size(vec2(1366.0, 700.0));
    window.write_program("kara.move();");
    for label in ["New", "New state machine", "+ Row"] {
        window.click(label);
    }
    let transport = window
        .0
        .get_by_role_and_label(Role::Button, "Restart")
        .rect();
    for label in ["+ Sensor", "+ Row", "Row 1: next state"] {
        let button = window.0.get_by_role_and_label(Role::Button, label).rect();
        assert!(button.bottom() <= transport.top(), "{label} at {button}");
    }
}

#[test]
fn each_language_leads_back_to_what_was_written_in_it() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna", home.path());
    window.answer("6. Labyrinth", TUNNEL);
    window.click("Python");
    window.write_program("#!Python\nkara.turnLeft()\n");
    window.click("Java");
    assert_eq!(window.app().code(), TUNNEL);
    window.app().wait_a_second();
    drop(window);

    let mut window = window_of("Anna", home.path());
    window.click("6. Labyrinth");
    assert_eq!(window.app().code(), TUNNEL);
    window.click("Python");
    assert!(window.app().code().ends_with("kara.turnLeft()\n"));
}
