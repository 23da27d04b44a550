//! What earlier versions have stored, and a copy that keeps its data beside itself.

use super::{fixture, open_window, sources, window_of};
use crate::document::scene::Scene;
use crate::ui::home::Home;
use crate::window::tests::app::TestApp;
use crate::window::tests::driver::Window;
use std::path::Path;

fn copy(from: &str, to: &Path) {
    std::fs::create_dir_all(to.parent().unwrap()).unwrap();
    std::fs::copy(fixture(from), to).unwrap();
}

/// As version 1 has left it.
fn write_first_workbook(home: &Path) {
    copy(
        "v1/lesson/answer.toml",
        &home.join("exercises/answers/collect-leaves.toml"),
    );
    copy("v1/lesson/week.tasks", &home.join("exercises/own.tasks"));
    copy(
        "lesson/monday.tasks",
        &home.join("exercises/sets/00c0ffee00c0ffee.tasks"),
    );
    std::fs::write(home.join("settings.toml"), "version = 1\npupil = 'Anna'").unwrap();
}

fn assert_first_workbook_is_whole(window: &mut Window) {
    window.become_pupil("Anna");
    assert!(window.shows("1 of 8 passed") && window.shows("2. monday"));
    window.click("1. Collect leaves");
    assert!(
        window
            .app()
            .code()
            .contains("if (kara.treeFront()) return;")
    );
    assert_eq!(
        window
            .app()
            .shown::<crate::document::entity::Breakpoints>()
            .0,
        [crate::sim::Breakpoint::Line(3)].into()
    );
    window.go_to_page("Set exercises");
    assert!(window.shows("2. Round the block") && window.shows("2 (hidden)"));
}

#[test]
fn the_first_version_of_the_workbook_opens_whole_and_a_damaged_file_stays() {
    let home = tempfile::tempdir().unwrap();
    write_first_workbook(home.path());
    let damaged = home.path().join("exercises/answers/tunnel.toml");
    std::fs::write(&damaged, "source = '").unwrap();
    for _ in 0..2 {
        let mut window = open_window("kara", home.path());
        assert!(window.shows("tunnel.toml"));
        assert_first_workbook_is_whole(&mut window);
    }
    assert_eq!(std::fs::read_to_string(damaged).unwrap(), "source = '");
}

#[test]
fn the_second_version_of_the_workbook_opens() {
    let home = tempfile::tempdir().unwrap();
    let mut pending = vec![fixture("v2/workbook")];
    while let Some(path) = pending.pop() {
        match path.read_dir() {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => {
                let within = path.strip_prefix(fixture("v2/workbook")).unwrap();
                copy(
                    path.to_str().unwrap(),
                    &home.path().join("exercises").join(within),
                );
            }
        }
    }
    assert_first_workbook_is_whole(&mut open_window("kara", home.path()));
}

#[test]
fn work_goes_on_from_a_hand_in_of_each_version() {
    for version in ["v1", "v2"] {
        let home = tempfile::tempdir().unwrap();
        let file = fixture(version).join("lesson/class/anna.handin");
        let mut window = window_of("Ben", home.path());
        window.open_file(&file);
        window.click("It is mine: go on");
        let [old, new] = [
            super::HandIn::read(&file).unwrap(),
            window.hand_in(&home.path().join("again.handin")),
        ];
        let [mut before, mut after] = [sources(&old), sources(&new)];
        before.sort();
        after.sort();
        assert_eq!((&old.name, before), (&new.name, after), "{version}");
    }
}

#[test]
fn a_copy_with_its_mark_keeps_its_data_beside_itself_and_offers_to_fetch_the_computers() {
    let [computer, stick] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    write_first_workbook(computer.path());
    let home = || Home::within(computer.path()).for_program(&stick.path().join("gridarium.exe"));
    assert!(home().workbook.starts_with(computer.path()));
    std::fs::write(stick.path().join("portable.txt"), "").unwrap();
    assert!(
        [home().workbook, home().backups, home().settings]
            .iter()
            .all(|path| path.starts_with(stick.path()))
    );

    let open = || {
        let scene =
            Scene::open("kara".as_ref(), crate::worlds::registry().resource(), None).unwrap();
        let mut window = Window::of(TestApp::at_home(scene, "kara".as_ref(), home()));
        window.0.set_size(egui::vec2(1280.0, 2200.0));
        window.settle();
        window
    };
    open().click("Copy it here");
    let mut window = open();
    assert!(!window.shows("Copy it here") && computer.path().join("exercises/own.tasks").exists());
    assert_first_workbook_is_whole(&mut window);
}
