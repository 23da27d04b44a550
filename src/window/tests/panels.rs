//! The real panels, used with pointer and keys.

use super::driver::Window;
use super::driver::with_window;
use crate::document::entity::Document;
use crate::film::settings::FilmSettings;
use crate::playback::camera::CameraRig;
use crate::sim::testing::{cells_of, stat};
use crate::sim::{Cell, Direction, Edit, Occupancy, Piece, Roster, Size, Value, clock};
use crate::text::Language;
use crate::ui::command::UiCommand;
use crate::ui::file_dialog::picker::FilePicker;
use crate::ui::home::Home;
use crate::ui::screen::Screen;
use crate::ui::settings::Settings;
use crate::ui::world::viewport::Viewport;
use crate::view::projection::middle;
use crate::window::Stored;
use crate::worlds::kara::rules::KARA_WORLD;
use crate::worlds::kara::rules::pieces::{KARA, TREE};
use crate::worlds::robots::rules::pieces::ROBOT;
use crate::worlds::{kara, robots};
use bevy::prelude::*;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use std::path::Path;

#[test]
fn the_parameter_panel_tunes_refuses_and_resets() {
    with_window("robots", |window, _| {
        window.play_to(3);
        let slider = window
            .0
            .get_by_role_and_label(Role::Slider, "Robots")
            .rect();
        window.drag(&[slider.center(), slider.right_center()]);
        assert_eq!(
            (
                window.world().resource::<Roster>().count(),
                clock(window.world()).tick
            ),
            (1000, 3)
        );
        window.click("Reset: Robots");
        assert_eq!(window.world().resource::<Roster>().count(), 10);
        for (typed, reason) in [("5000", "from 2 to 2048"), ("4", "do not fit")] {
            window.type_number("Width", typed);
            assert!(
                window.shows(reason) && window.world().resource::<Occupancy>().size().width == 80
            );
        }
        window.type_number("Width", "300");
        assert_eq!(
            (
                window.world().resource::<Occupancy>().size().width,
                clock(window.world()).tick
            ),
            (300, 0)
        );
        window
            .0
            .get_by_role_and_label(Role::ComboBox, "Strategy")
            .click();
        window.settle();
        window.click("Classic");
        assert_eq!(
            robots::rules::params::strategy(window.world().resource()),
            robots::rules::params::Strategy::Classic
        );
    });
}

#[test]
fn the_transport_plays_steps_and_scrubs() {
    with_window("ants", |window, _| {
        window.click("One tick on");
        window.press(Modifiers::NONE, Key::ArrowRight);
        window.click("One tick back");
        assert_eq!(clock(window.world()).tick, 1);
        window.press(Modifiers::NONE, Key::Space);
        window.0.run_steps(20);
        assert!(clock(window.world()).tick > 10);
        window.play_to(100);
        for (label, ticks) in [("Timeline", 49..=51), ("Chart", 30..=60)] {
            window.play_to(100);
            let middle = window.0.get_by_label(label).rect().center();
            window.drag(&[middle]);
            assert!(ticks.contains(&clock(window.world()).tick), "{label}");
        }
        window.click("Restart");
        assert_eq!(clock(window.world()).tick, 0);
    });
}

#[test]
fn a_mark_on_the_timeline_leads_to_its_event() {
    with_window("kara-passes-exit", |window, _| {
        window.play_to(32);
        let bar = window.0.get_by_label("Timeline").rect();
        window.drag(&[bar.left_center() + vec2(11.0 + (bar.width() - 22.0) * 3.0 / 32.0, 15.0)]);
        assert_eq!(
            window.app().resource::<Viewport>().spotlight.0,
            Some((3, Cell::new(3, 3)))
        );
    });
}

#[test]
fn the_tools_paint_drag_turn_and_undo() {
    with_window("kara-circles", |window, _| {
        let trees = |window: &Window| cells_of(window.world(), &TREE).len();
        let before = trees(window);
        window.click("Paint: Tree");
        window.drag_cells(&[(0, 1), (5, 1)]);
        assert!(trees(window) == before + 5 && window.shows("No room on (3, 1): Kara"));
        window.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(trees(window), before);
        window.click("Redo");
        window.click("Erase");
        window.drag_cells(&[(0, 1)]);
        assert_eq!(trees(window), before + 4);
        window.click("Select and drag");
        window.drag_cells(&[(3, 1), (6, 2), (9, 1)]);
        window.click("Turn");
        window.drag_cells(&[(9, 1)]);
        let kara = Piece::of(window.world(), Roster::of(window.world())[0]).unwrap();
        assert_eq!(
            (kara.cell, kara.facing),
            (Cell::new(9, 1), Direction::South)
        );
    });
}

#[test]
fn the_inspector_explains_and_follows() {
    with_window("robots-stuck", |window, _| {
        window.play_to(6);
        let robot = cells_of(window.world(), &ROBOT)[0];
        window.drag_cells(&[(robot.x, robot.y)]);
        assert!(window.shows("Robot A") && window.shows("Cannot go to (6, 1): Barrier"));
        window.click("Follow with the camera");
        window.0.run_steps(80);
        let centre = window.app().shown::<CameraRig>().centre(Size::new(22, 11));
        assert!(centre.distance(middle(robot)) < 0.05);
    });
}

#[test]
fn overlays_comparison_and_the_chart_export_work() {
    with_window("ants", |window, home| {
        window.click("Territory");
        assert!(window.shows("To rival"));
        window.press(Modifiers::NONE, Key::G);
        window.click("Kara: the labyrinth");
        window.click("Compare");
        window.0.run_steps(20);
        window.0.get_by_label_contains("Add a parameter").click();
        window.settle();
        window.click("Program");
        window.play_to(4);
        window.click("File");
        window
            .0
            .get_all_by_label("Export the chart as CSV…")
            .last()
            .unwrap()
            .click();
        window.settle();
        window.pick(home.join("chart"));
        window.settle();
        let csv = std::fs::read_to_string(home.join("chart.csv")).unwrap();
        assert!(
            csv.lines().next().unwrap().ends_with("Turns (second run)")
                && csv.lines().nth(1) == Some("0,0,0,0,0"),
            "{csv}"
        );
    });
}

#[test]
fn settings_are_remembered_and_a_damaged_file_does_no_harm() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings.toml"), "scale = [").unwrap();
    let mut window = Window::open("kara", home.path());
    for label in ["Settings", "Dark", "Deutsch", "Schließen", "Tastenkürzel"] {
        window.click(label);
    }
    assert!(window.shows("Strg+Z"));
    drop(window);
    let settings = Settings::load(&Home::within(home.path()));
    assert_eq!(
        (settings.language, settings.theme),
        (Some(Language::German), crate::view::theme::Theme::Dark)
    );
    let home = Home::within(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1"));
    let first_version = Settings::load(&home);
    let of_films = Stored::<FilmSettings>::read_or_default(&home.settings);
    assert_eq!(
        (
            first_version.scale,
            of_films.video.fps,
            first_version.recent.len()
        ),
        (1.25, 25, 1)
    );
}

#[test]
fn unsaved_work_survives_closing_until_it_is_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open("robots", home.path());
    window.play_to(5);
    window.type_number("Robots", "17");
    window.play_to(9);
    let state = window.app().digest();
    drop(window);
    let mut window = Window::open("kara", home.path());
    for label in ["Gallery", "Go on with: Robots"] {
        window.click(label);
    }
    assert_eq!(window.app().digest(), state);
    window.pick_for(UiCommand::SaveAs, home.path().join("lesson"));
    window.settle();
    assert!(window.app().backups().is_empty() && window.shows("lesson.toml"));
    window.pick_for(UiCommand::SaveAs, home.path().join("lesson"));
    window.settle();
    assert!(window.shows("Replace it?"));
}

#[test]
fn recording_and_export_write_files_and_overwrite_none() {
    with_window("kara", |window, home| {
        window.app().resource_mut::<FilmSettings>().video.size =
            crate::view::offscreen::picture::PictureSize::new(160, 90);
        for number in 1..=2 {
            window.click("Record");
            window.press(Modifiers::COMMAND, Key::R);
            assert!(window.shows(&format!("gridarium-kara-{number}.mp4")));
        }
        for label in ["Video settings and export", "PNG still", "Save this tick…"] {
            window.click(label);
        }
        assert!(window.app().resource::<FilePicker>().is_open());
        window.pick(home.join("still"));
        window.settle();
        assert!(
            std::fs::read(home.join("still.png"))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
    });
}

#[test]
fn a_tiny_window_and_presentation_mode_do_not_panic() {
    with_window("ants-tour", |window, _| {
        for (width, height) in [(1.0, 1.0), (320.0, 240.0), (400.0, 90.0), (1024.0, 600.0)] {
            window.0.set_size(vec2(width, height));
            for key in [Key::F11, Key::Escape, Key::F1, Key::Escape, Key::G, Key::G] {
                window.press(Modifiers::NONE, key);
            }
        }
        assert!(window.projection().unwrap().viewport.width() > 600.0);
    });
}

#[test]
fn the_editor_completes_reports_and_reloads() {
    with_window("kara-circles", |window, home| {
        let path = home.join("mine.java");
        std::fs::write(&path, "if (true) {").unwrap();
        window.app().open_source(&path);
        window.settle();
        assert!(window.shows("line 1: ") && cells_of(window.world(), &TREE).len() == 12);
        window.0.get_by_label("Code").focus();
        window.settle();
        for typed in ["", "kara.turnL", ";", "}"] {
            window.0.event(Event::Text(typed.into()));
            window.settle();
            window.press(Modifiers::NONE, Key::Enter);
        }
        assert_eq!(window.app().code(), "if (true) {\n  kara.turnLeft();\n}\n");
        window.press(Modifiers::NONE, Key::F5);
        window.0.run_steps(20);
        assert_eq!(stat(window.world(), "turns"), 1);
        window.press(Modifiers::COMMAND, Key::S);
        std::fs::write(
            &path,
            "tools.println(\"got \" + 2 * tools.intInput(\"How many?\"));",
        )
        .unwrap();
        std::fs::File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_modified(std::time::SystemTime::UNIX_EPOCH)
            .unwrap();
        window.settle();
        window.press(Modifiers::NONE, Key::F5);
        assert!(window.shows("How many?"));
        window.0.event(Event::Text("21".into()));
        window.click("OK");
        window.0.run_steps(10);
        assert!(window.shows("got 42"));
    });
}

#[test]
fn the_debugger_steps_into_over_and_back() {
    with_window("kara-circles", |window, _| {
        let code = "void myProgram() {\nint n = 1;\nwalk(n);\nn = 5;\nwalk(n);\n}\nvoid walk(int k) {\nkara.move();\nk++;\n}";
        window.app().edit(Edit::set(
            &kara::rules::params::SOURCE,
            Value::Name(code.into()),
        ));
        window.settle();
        let mut walk = |keys: &[Key]| -> Vec<(u32, u64)> {
            let press = |key: &Key| {
                window.press(Modifiers::NONE, *key);
                window.0.run_steps(25);
                (
                    KARA_WORLD
                        .program
                        .unwrap()
                        .listing(window.world())
                        .unwrap()
                        .line,
                    clock(window.world()).tick,
                )
            };
            keys.iter().map(press).collect()
        };
        assert_eq!(
            walk(&[Key::F7; 5]),
            [(2, 0), (3, 0), (8, 0), (9, 1), (4, 1)]
        );
        assert_eq!(walk(&[Key::F9; 3]), [(9, 1), (8, 0), (3, 0)]);
        assert_eq!(walk(&[Key::F8; 2]), [(4, 1), (5, 1)]);
        window.click("Code 9");
        window.press(Modifiers::NONE, Key::Space);
        window.0.run_steps(25);
        assert!(
            clock(window.world()).tick == 2
                && window.shows("k = 5")
                && window.shows("myProgram(), line 5")
        );
    });
}

#[test]
fn keys_steer_kara_and_a_check_opens_the_smallest_failure() {
    with_window("kara-passes-exit", |window, _| {
        for key in [Key::W, Key::W, Key::A, Key::W] {
            window.press(Modifiers::NONE, key);
        }
        assert_eq!(cells_of(window.world(), &KARA), [Cell::new(3, 3)]);
        window.click("Check");
        assert!(window.shows("Passed on 0 of 100"));
        assert_eq!(
            window.world().resource::<Occupancy>().size(),
            Size::new(3, 4)
        );
    });
}

#[test]
fn the_lobby_seats_a_bot_and_says_why_it_is_put_out() {
    with_window("ants", |window, _| {
        window.click("Lobby");
        window.0.run_steps(20);
        window
            .0
            .get_by_role_and_label(Role::TextInput, "A bot's command or address")
            .focus();
        window.settle();
        window.0.event(Event::Text("cmd:no-such-program".into()));
        window.settle();
        window.click("blue: cmd:no-such-program");
        window.play_to(2);
        assert!(
            window.shows("no-such-program (blue) was put out: it cannot be reached or started")
        );
        assert_eq!(window.world().resource::<Roster>().tagged(1).len(), 0);
    });
}

#[test]
fn tab_indents_the_selected_lines() {
    with_window("kara", |window, _| {
        window.app().type_code("kara.move();\nkara.move();");
        window.0.get_by_label("Code").focus();
        window.settle();
        window.press(Modifiers::COMMAND, Key::A);
        window.press(Modifiers::NONE, Key::Tab);
        assert_eq!(window.app().code(), "  kara.move();\n  kara.move();");
        window.press(Modifiers::SHIFT, Key::Tab);
        assert_eq!(window.app().code(), "kara.move();\nkara.move();");
    });
}

#[test]
fn typing_into_a_sample_keeps_the_users_program() {
    with_window("kara", |window, _| {
        window.app().type_code("// mine");
        window
            .app()
            .set("program", Value::Name("first-exit".into()));
        window.settle();
        window.0.get_by_label("Code").focus();
        window.settle();
        window.0.event(Event::Text(" ".into()));
        window.click("Edit a copy");
        assert!(window.app().code().contains("kara.move()"));
        window.click("Close: Copy of the sample");
        window.click("Back to my program");
        assert_eq!(window.app().code(), "// mine");
    });
}

#[test]
fn unsaved_work_is_discarded_only_after_a_question() {
    with_window("robots", |window, _| {
        window.type_number("Robots", "17");
        window.app().wait_for_backups();
        for (answer, backups) in [("Cancel", 1), ("Discard", 0)] {
            window
                .app()
                .resource_mut::<NextState<Screen>>()
                .set(Screen::Gallery);
            window.settle();
            window.click("Discard: Robots");
            window.click(answer);
            assert_eq!(window.app().backups().len(), backups);
        }
    });
}

#[test]
fn a_mended_program_goes_back_to_the_document_that_was_checked() {
    with_window("kara-passes-exit", |window, _| {
        window.app().type_code("// broken");
        window.click("Check");
        window.app().type_code("// mended");
        window.settle();
        window.click("Use this program in “The right-hand rule walks past an exit”");
        assert!(window.app().shown::<Document>().parent.is_none());
        assert_eq!(window.app().code(), "// mended");
        assert!(!window.shows("Passed on"));
        window.click("Undo");
        assert_eq!(window.app().code(), "// broken");
    });
}
