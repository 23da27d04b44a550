//! Changing a run while it is watched.

use super::app::TestApp;
use super::driver::{Window, with_window};
use crate::document::former_run::FormerRun;
use crate::document::notice::Notice;
use crate::playback::annotations::Annotations;
use crate::playback::camera::CameraRig;
use crate::playback::playhead::Playback;
use crate::playback::requests::{PlaybackRequest, ViewRequest};
use crate::sim::testing::{cells_of, checked_tick, finish, spec, stat, world_of};
use crate::sim::{Cell, Ending, Outcome, Params, Seed, Simulation, Value, clock, recent_events};
use crate::text::{Language, Text};
use crate::ui::command::UiCommand;
use crate::ui::settings::Settings;
use crate::worlds::ants::rules::ANT_WORLD;
use crate::worlds::ants::rules::params::{COLONIES, VIEW_RANGE};
use crate::worlds::kara::rules::pieces::KARA;
use crate::worlds::robots::rules::ROBOT_WORLD;
use crate::worlds::robots::rules::events::Arrived;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, pos2, vec2};
use egui_kittest::kittest::Queryable;

fn with_app(source: &str, test: impl FnOnce(&mut TestApp)) {
    let home = tempfile::tempdir().unwrap();
    test(&mut TestApp::open(source, home.path()));
}

impl TestApp {
    fn ending(&self) -> Option<Ending> {
        self.world().resource::<Outcome>().ending()
    }

    fn play_for(&mut self, frames: usize) {
        for _ in 0..frames {
            self.0.update();
        }
    }

    fn choose(&mut self, key: &str, name: &str) {
        self.set(key, Value::Name(name.into()));
    }
}

#[test]
fn a_new_rule_in_a_run_that_is_over_plays_it_again_and_is_one_step_of_undo() {
    with_app("robots", |app| {
        app.go_to(1000);
        let solved = app.digest();
        app.choose("strategy", "classic");
        assert!(app.tick() < 5 && app.ending().is_none() && app.shown::<Playback>().is_playing);
        app.go_to(1000);
        let mut alone = world_of(spec(&ROBOT_WORLD, 0, &[("strategy", &"classic")]));
        assert_eq!(app.ending(), Some(finish(&mut alone)));
        assert_eq!(stat(app.world(), "moves"), stat(&alone, "moves"));
        app.send(UiCommand::Undo);
        assert_eq!(app.digest(), solved);
    });
    with_app("kara", |app| {
        app.go_to(1000);
        app.choose("program", "own");
        assert_eq!((app.tick(), app.ending()), (0, Some(Ending::Failed)));
    });
}

#[test]
fn a_stuck_run_and_one_with_more_to_do_carry_on() {
    for (source, key, value) in [
        ("robots-stuck", "strategy", Value::Name("shortest".into())),
        ("robots", "robots", Value::Number(20)),
        ("ants", "rounds", Value::Number(600)),
    ] {
        with_app(source, |app| {
            app.go_to(1000);
            let end = app.tick();
            app.set(key, value);
            assert!(app.tick() == end && app.ending().is_none(), "{source}");
        });
    }
}

#[test]
fn painting_does_not_run_a_finished_program_again_but_lets_one_carry_on_after_a_mistake() {
    with_app("kara", |app| {
        app.go_to(1000);
        app.send(PlaybackRequest::Play);
        let end = app.tick();
        app.paint("leaf", Cell::new(0, 0));
        app.play_for(40);
        assert_eq!(app.tick(), end);
    });
    with_app("kara-mushroom", |app| {
        app.go_to(1000);
        app.send(PlaybackRequest::Play);
        let end = app.tick();
        app.edit(crate::sim::Edit::Erase {
            cell: Cell::new(6, 2),
        });
        app.play_for(40);
        assert!(app.tick() > end);
    });
}

#[test]
fn a_rebuild_keeps_the_camera() {
    with_app("robots", |app| {
        let centre = pos2(20.0, 10.0);
        app.send(ViewRequest::Zoom {
            centre,
            anchor: centre,
            factor: 3.0,
        });
        app.set("width", Value::Number(120));
        let camera = app.shown::<CameraRig>();
        assert_eq!(
            (camera.zoom(), camera.centre(crate::sim::Size::new(120, 40))),
            (3.0, centre)
        );
    });
}

#[test]
fn the_old_future_is_that_of_the_run_without_the_change() {
    with_app("ants", |app| {
        app.go_to(50);
        app.set("view_range", Value::Number(6));
        app.go_to(300);
        while app.shown::<FormerRun>().last_tick() < 300 {
            app.0.update();
        }
        let mut unchanged = world_of(spec(&ANT_WORLD, 0, &[]));
        for (tick, values) in &app.shown::<FormerRun>().rows {
            while clock(&unchanged).tick < *tick {
                checked_tick(&mut unchanged);
            }
            assert_eq!(
                stat(&unchanged, "red_score"),
                values[0] as u64,
                "tick {tick}"
            );
        }
        app.send(UiCommand::Undo);
        assert!(app.shown::<FormerRun>().rows.is_empty());
    });
}

#[test]
fn endless_mode_from_mid_run_has_the_arrivals_before_it() {
    with_app("robots", |app| {
        let mut arrivals = 0;
        for tick in 1..=40 {
            app.go_to(tick);
            arrivals += recent_events::<Arrived>(app.world())
                .filter(|(then, _)| *then == tick)
                .count();
        }
        app.set("endless", Value::Flag(true));
        let history = app.shown::<Simulation>().history().unwrap();
        assert!(arrivals > 3);
        assert_eq!(history.values(40).unwrap()[1], arrivals as f32 / 40.0);
    });
}

#[test]
fn it_keeps_going_with_the_next_seed_but_keeps_a_painted_map() {
    for (paints, seed) in [(false, 1), (true, 0)] {
        with_app("robots", |app| {
            if paints {
                app.paint("barrier", Cell::new(0, 0));
            }
            app.go_to(1000);
            app.send(UiCommand::KeepGoing);
            app.play_for(10);
            assert_eq!(
                (*app.world().resource::<Seed>(), app.ending()),
                (Seed(seed), None)
            );
        });
    }
}

#[test]
fn a_slider_stays_under_the_pointer_while_it_adds_colonies() {
    with_window("ants", |window, _| {
        let slider = |window: &Window| {
            window
                .0
                .get_by_role_and_label(Role::Slider, "Colonies")
                .rect()
        };
        let before = slider(window);
        let path: Vec<_> = (4..=20)
            .map(|step| before.lerp_inside(vec2(step as f32 / 20.0, 0.5)))
            .collect();
        window.drag(&path);
        assert_eq!(window.world().resource::<Params>().number(&COLONIES), 16);
        assert_eq!(slider(window), before);
    });
}

#[test]
fn a_pinned_parameter_is_there_when_presenting_and_in_the_saved_scene() {
    with_window("ants", |window, home| {
        window.click("Pin: View range");
        window.press(Modifiers::NONE, Key::F11);
        let slider = window
            .0
            .get_by_role_and_label(Role::Slider, "View range")
            .rect();
        window.drag(&[slider.right_center() - vec2(2.0, 0.0)]);
        assert_eq!(window.world().resource::<Params>().number(&VIEW_RANGE), 10);
        assert_eq!(
            window.app().shown::<Annotations>().explained,
            Some(&VIEW_RANGE)
        );
        window.click("One tick on");
        assert_eq!(clock(window.world()).tick, 1);

        let path = home.join("talk.toml");
        window.app().save_as(&path);
        assert_eq!(
            TestApp::open(&path, home).shown::<Annotations>().pinned,
            [&VIEW_RANGE]
        );
    });
}

fn press_in_one_frame(window: &mut Window, keys: &[Key]) {
    for &key in keys {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        window
            .0
            .input_mut()
            .events
            .extend([event(true), event(false)]);
    }
    window.settle();
}

#[test]
fn no_quick_key_is_lost() {
    with_window("kara-passes-exit", |window, _| {
        window.play_to(20);
        press_in_one_frame(window, &[Key::ArrowLeft; 5]);
        assert_eq!(clock(window.world()).tick, 15);
        press_in_one_frame(window, &[Key::ArrowRight; 3]);
        assert_eq!(clock(window.world()).tick, 18);
        press_in_one_frame(window, &[Key::ArrowUp; 3]);
        assert_eq!(window.app().shown::<Playback>().speed.get(), 10.0);
        window.play_to(0);
        press_in_one_frame(window, &[Key::W, Key::W, Key::A, Key::W]);
        assert_eq!(cells_of(window.world(), &KARA), [Cell::new(3, 3)]);
    });
}

#[test]
fn a_notice_sets_its_code_and_goes_away() {
    with_window("robots", |window, _| {
        window
            .app()
            .send(Notice::refusal(Text::same("Is a `;` missing?")).lasting());
        window.settle();
        assert!(window.shows("Is a ; missing?"));
        window.app().play_for(20 * 20);
        window.settle();
        assert!(!window.shows("missing?"));
    });
}

#[test]
fn the_list_of_shortcuts_is_whole() {
    with_window("robots", |window, _| {
        window.press(Modifiers::NONE, Key::F1);
        let labels = UiCommand::ALL.iter().map(|command| command.label().0);
        for label in labels.chain(["Zoom", "Pan"]) {
            assert!(
                window
                    .0
                    .query_all_by_role_and_label(Role::Label, label)
                    .next()
                    .is_some(),
                "{label}"
            );
        }
    });
}

#[test]
fn german_has_its_own_numbers_plurals_and_measures() {
    with_window("ants-duel", |window, _| {
        window.type_number("Rounds", "30");
        window.type_number("View range", "1");
        window.app().resource_mut::<Settings>().language = Some(Language::German);
        window.settle();
        let field = window
            .0
            .get_by_role_and_label(Role::SpinButton, "Sichtweite");
        assert_eq!(field.value().unwrap(), "1 Feld");
        for label in ["Untersuchen", "Messen und zeichnen"] {
            window.click(label);
        }
        let figure = window.0.get_by_role_and_label(Role::ComboBox, "Messwert");
        assert_eq!(figure.value().unwrap(), "Punkte insgesamt");
        assert!(window.shows("Im Diagramm am besten") && !window.shows("_score"));
    });
    let scene = [("strategy", &"classic" as &dyn ToString), ("robots", &4)];
    let one_home = (0..50).find_map(|seed| {
        let mut world = world_of(spec(&ROBOT_WORLD, seed, &scene));
        finish(&mut world);
        (stat(&world, "arrived") == 1)
            .then(|| crate::sim::verdict(&world).unwrap().words.de.clone())
    });
    assert!(one_home.unwrap().contains("1 von 4 Robotern ist im Ziel"));
}
