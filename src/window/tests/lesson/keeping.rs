//! The ways in which a pupil or a teacher might lose work.

use super::Workbook;
use super::{COLLECT, TUNNEL, fixture, open_window, sources, window_of};
use crate::document::scene::Scene;
use crate::files::FullDisk;
use crate::lessons::formats::hand_in::HandIn;
use crate::lessons::sheets::ChooseName;
use crate::lessons::workbook::pupils::Name;
use crate::ui::file_dialog::picker::FilePicker;
use crate::ui::quitting::Quitting;
use crate::window::tests::app::TestApp;
use crate::window::tests::driver::Window;
use bevy::prelude::{AppExit, Messages};
use egui::{Key, Modifiers};

#[test]
fn each_name_has_its_own_answers() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna", home.path());
    window.answer("1. Collect leaves", COLLECT);
    window.answer("2. Tunnel", TUNNEL);
    drop(window);

    let mut window = window_of("Ben", home.path());
    window.click("2. Tunnel");
    assert!(!window.app().code().contains("kara."));
    window.write_program("// Ben's");
    assert_eq!(
        sources(&window.hand_in(&home.path().join("ben.handin"))),
        ["// Ben's"]
    );

    window.become_pupil("Anna");
    assert_eq!(
        sources(&window.hand_in(&home.path().join("anna.handin"))),
        [COLLECT, TUNNEL]
    );
    assert_eq!(window.app().code(), TUNNEL);
    assert_eq!(window.hand_in(&home.path().join("ben.handin")).name, "Ben");
    assert!(window.shows("is not replaced"));
}

#[test]
fn work_without_a_name_can_be_given_one() {
    let home = tempfile::tempdir().unwrap();
    let mut window = open_window("kara", home.path());
    window.go_to_page("Exercises");
    for label in ["2. Tunnel", "Without a name"] {
        window.click(label);
    }
    window.write_program(TUNNEL);
    window.go_to_page("Exercises");
    window.click("Put my name on these programs…");
    window.say_name("Anna");
    assert_eq!(
        sources(&window.hand_in(&home.path().join("anna.handin"))),
        [TUNNEL]
    );
    for label in ["I am somebody else…", "Without a name"] {
        window.click(label);
    }
    assert!(window.shows("not written a program yet"));
}

#[test]
fn two_windows_keep_both_answers_and_show_the_newer() {
    let home = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| window_of("Anna", home.path()));
    first.answer("2. Tunnel", "// in the first");
    second.answer("2. Tunnel", "// in the second");
    for _ in 0..2 {
        first.app().wait_a_second();
        second.app().wait_a_second();
    }
    first.settle();
    assert_eq!(
        first.history("tunnel"),
        ["// in the second", "// in the first"]
    );
    assert_eq!(first.app().code(), "// in the second");
}

#[test]
fn two_windows_keep_both_their_exercises() {
    let home = tempfile::tempdir().unwrap();
    let mut first = open_window("kara", home.path());
    first.go_to_page("Set exercises");
    first.click("New exercise: Kara");
    first.app().wait_a_second();
    let mut second = open_window("kara", home.path());
    second.go_to_page("Set exercises");
    second.click("New exercise: Robots");
    second.type_into("Title", "Made in the second");
    first.type_into("Title", "Edited in the first");
    drop((second, first));

    let mut window = open_window("kara", home.path());
    window.go_to_page("Set exercises");
    assert!(window.shows("1. Edited in the first") && window.shows("2. Made in the second"));
}

#[test]
fn a_kill_amid_steady_typing_loses_less_than_a_second_of_an_answer() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna", home.path());
    window.click("2. Tunnel");
    // A key in each frame, which is a twentieth of a second.
    for length in 1..=100 {
        window.app().type_code("x".repeat(length));
        window.app().pass_frame();
    }
    window.app().kill();
    let mut window = window_of("Anna", home.path());
    window.click("2. Tunnel");
    assert!(window.app().code().len() > 80, "{}", window.app().code());
}

#[test]
fn steady_typing_outside_an_exercise_reaches_the_backup_too() {
    let home = tempfile::tempdir().unwrap();
    let mut app = TestApp::open("kara", home.path());
    for length in 1.. {
        app.type_code(format!("// {length}"));
        app.0.update();
        if !app.backups().is_empty() {
            break;
        }
        // It only keeps a broken test from hanging.
        assert!(length < 6000);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let backup = Scene::read(&app.backups()[0], app.resource(), None).unwrap();
    assert!(backup.spec.own_source().unwrap().text().starts_with("// "));
}

impl Window {
    /// Returns whether it has.
    fn ask_to_close(&mut self) -> bool {
        self.app().resource_mut::<Quitting>().begin();
        self.app().wait_a_second();
        self.settle();
        !self.app().resource::<Messages<AppExit>>().is_empty()
    }
}

#[test]
fn on_a_full_disk_the_hand_in_has_what_is_on_the_screen_and_closing_asks() {
    let [home, stick] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut window = window_of("Anna", home.path());
    window.answer("2. Tunnel", "// old");
    window.app().wait_a_second();

    let disk = FullDisk::at(home.path());
    window.write_program("// new");
    window.answer("1. Collect leaves", "// other");
    assert_eq!(
        sources(&window.hand_in(&stick.path().join("anna.handin"))),
        ["// other", "// new"]
    );
    assert!(!window.ask_to_close() && window.shows("not on the disk"));
    window.click("Go back");

    drop(disk);
    assert!(window.ask_to_close());
    window.app().kill();
    assert_eq!(
        window_of("Anna", home.path()).history("tunnel")[0],
        "// new"
    );
}

#[test]
fn the_answers_to_every_set_are_handed_in() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna", home.path());
    window.open_file(fixture("lesson/monday.tasks#2"));
    window.write_program("// Monday");
    assert_eq!(
        sources(&window.hand_in(&home.path().join("first.handin"))),
        ["// Monday"]
    );
    window.open_file(fixture("lesson/friday.tasks#2"));
    window.write_program("// Friday");
    assert_eq!(
        sources(&window.hand_in(&home.path().join("second.handin"))),
        ["// Friday", "// Monday"]
    );
    assert!(window.shows("2. monday") && window.shows("2. friday"));
}

#[test]
fn work_goes_on_from_a_hand_in_on_a_computer_that_has_reset_itself() {
    let [before, after, stick] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let file = stick.path().join("anna.handin");
    let mut window = window_of("Anna", before.path());
    window.open_file(fixture("lesson/monday.tasks#2"));
    window.write_program("// an attempt that was given up");
    window.write_program("kara.move();");
    window.click("Check");
    let first = window.hand_in(&file);

    let mut window = open_window(file.to_str().unwrap(), after.path());
    window.click("It is mine: go on");
    assert!(window.shows("1 of 2 passed"));
    window.click("2. monday");
    assert_eq!(
        window.history("monday"),
        ["kara.move();", "// an attempt that was given up"]
    );
    window.write_program("kara.move(); // on");
    let second = window.hand_in(&file);
    assert_eq!(
        (sources(&second), &second.workbook),
        (vec!["kara.move(); // on"], &first.workbook)
    );
}

#[test]
fn handing_in_over_last_weeks_file_keeps_its_programs() {
    let [before, after, stick] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let file = stick.path().join("anna.handin");
    let mut window = window_of("Anna", before.path());
    window.answer("2. Tunnel", TUNNEL);
    window.hand_in(&file);

    let mut window = window_of("Anna", after.path());
    window.answer("1. Collect leaves", COLLECT);
    assert_eq!(sources(&window.hand_in(&file)), [TUNNEL]);
    assert!(window.shows("somebody of the same name") && window.history("tunnel").is_empty());
    window.click("It is mine: add to it");
    assert_eq!(sources(&HandIn::read(&file).unwrap()), [COLLECT, TUNNEL]);
    window.hand_in(&file);
    assert!(!window.shows("somebody of the same name"));
}

#[test]
fn a_stray_key_on_a_reset_computer_does_not_cost_last_weeks_pass() {
    let [before, after, stick] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let file = stick.path().join("anna.handin");
    let mut window = window_of("Anna", before.path());
    // Without Check, so there is no tick to go by.
    window.answer("2. Tunnel", TUNNEL);
    window.hand_in(&file);

    let mut window = window_of("Anna", after.path());
    window.answer("2. Tunnel", "k");
    window.open_file(&file);
    for label in ["It is mine: go on", "Hand in…"] {
        window.click(label);
    }
    assert!(window.shows("Hand in the present program"));
    window.click("Take the version that passes");
    window.pick(file.clone());
    assert_eq!(sources(&HandIn::read(&file).unwrap()), [TUNNEL]);
    assert!(window.history("tunnel").contains(&"k".into()));
    assert!(window.shows("1 of") && window.app().code() == TUNNEL);
}

#[test]
fn a_program_that_has_solved_its_world_outlasts_a_stray_key_and_comes_before_an_older_tick() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("anna.handin");
    let newer = format!("// newer\n{TUNNEL}");
    let mut window = window_of("Anna", home.path());
    window.answer("2. Tunnel", TUNNEL);
    window.click("Check");
    window.write_program(&newer);
    window.app().go_to(200);
    window.write_program(&format!("{newer}x"));
    window.go_to_page("Exercises");
    for label in ["Hand in…", "Take the version that passes"] {
        window.click(label);
    }
    window.pick(file.clone());
    assert_eq!(sources(&HandIn::read(&file).unwrap()), [newer]);
}

#[test]
fn handing_in_tells_of_a_program_that_does_not_run_and_of_a_newer_draft() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna", home.path());
    window.answer("2. Tunnel", "k");
    window.go_to_page("Exercises");
    window.click("Hand in…");
    assert!(window.shows("does not run") && !window.shows("Take the version that passes"));
    window.click("Cancel");

    window.answer("2. Tunnel", TUNNEL);
    for label in ["New", "New Java program"] {
        window.click(label);
    }
    window.write_program(&format!("// newer\n{TUNNEL}"));
    window.go_to_page("Exercises");
    window.click("Hand in…");
    assert!(window.shows("a newer program in another tab"));
}

#[test]
fn a_better_program_without_a_tick_is_handed_in_unasked() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna", home.path());
    window.answer("2. Tunnel", TUNNEL);
    window.click("Check");
    window.write_program(&format!("// Anna\n{TUNNEL}"));
    window.go_to_page("Exercises");
    window.click("Hand in…");
    assert!(window.app().resource::<FilePicker>().is_open());
}

#[test]
fn a_touched_starter_does_not_replace_a_program_in_the_pupils_own_file() {
    let [before, after, stick] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let file = stick.path().join("anna.handin");
    let mut window = window_of("Anna", before.path());
    window.answer("1. Collect leaves", COLLECT);
    window.click("Check");
    window.answer("2. Tunnel", TUNNEL);
    window.hand_in(&file);

    let mut window = window_of("Anna", after.path());
    window.answer("1. Collect leaves", "k");
    window.click("Next");
    let touched = format!("{} // x", window.app().code());
    window.write_program(&touched);
    window.hand_in(&file);
    window.click("It is mine: add to it");
    assert!(window.shows("Hand in the present program"));
    window.click("Take the version that passes");
    assert_eq!(sources(&HandIn::read(&file).unwrap()), [COLLECT, TUNNEL]);
}

#[test]
fn a_name_that_is_corrected_into_another_keeps_its_programs() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna Meier", home.path());
    window.answer("2. Tunnel", TUNNEL);
    for name in ["Anna Maier", "Dora Maier"] {
        window.app().send(ChooseName::Rename(Name::new(name)));
    }
    let names = window.app().resource::<Workbook>().names();
    assert_eq!(names, ["Anna Maier", "Dora Maier"].map(Name::new));
    window.become_pupil("Anna Maier");
    assert_eq!(window.history("tunnel"), [TUNNEL]);
}

#[test]
fn a_pupil_is_told_that_somebody_has_worked_under_her_name() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna Meier", home.path());
    window.answer("2. Tunnel", TUNNEL);
    window.click("Check");
    window.write_program(&format!("// Ben's\n{TUNNEL}"));
    window.app().send(ChooseName::Rename(Name::new("Ben Berg")));
    window.become_pupil("Anna Meier");
    window.go_to_page("Exercises");
    window.click("Hand in…");
    assert!(window.shows("Ben Berg has this very program too"));
}

#[test]
fn a_namesake_does_not_get_anothers_programs_by_pressing_enter() {
    let home = tempfile::tempdir().unwrap();
    let mut window = window_of("Anna", home.path());
    window.answer("2. Tunnel", TUNNEL);
    window.go_to_page("Exercises");
    window.click("I am somebody else…");
    window.type_into("First name and surname", "anna");
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("has programs here already"));
}
