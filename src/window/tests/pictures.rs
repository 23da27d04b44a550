//! Each world and each panel against a reference image.

use super::driver::{Window, with_window};
use super::reference;
use crate::film::encoding::pipeline::Container;
use crate::film::settings::FilmSettings;
use crate::text::Language;
use crate::ui::command::UiCommand;
use crate::ui::settings::Settings;
use crate::view::theme::Theme;
use egui::{Event, vec2};
use std::time::{Duration, Instant};

/// The pictures that are unlike their references.
#[derive(Default)]
struct Album(Vec<String>);

impl Album {
    /// The gallery's pictures are drawn in the background, so it looks more than once.
    fn look(&mut self, name: &str, window: &mut Window) {
        const PATIENCE: Duration = Duration::from_secs(30);
        const RESTING: Duration = Duration::from_secs(3);
        let is_updating = std::env::var_os("GRIDARIUM_UPDATE_PICTURES").is_some();
        let began = Instant::now();
        window.0.event(Event::PointerGone);
        let difference = loop {
            window.0.run_steps(30);
            window.settle();
            let difference = reference::difference(name, &window.picture());
            let is_done = if is_updating {
                began.elapsed() > RESTING
            } else {
                difference.is_none()
            };
            if is_done || began.elapsed() > PATIENCE {
                break difference;
            }
        };
        self.0.extend(difference);
    }

    fn assert_unchanged(self) {
        assert_eq!(self.0, [""; 0]);
    }
}

fn on_a_laptop(source: &str, tick: u64, test: impl FnOnce(&mut Window)) {
    with_window(source, |window, _| {
        window.0.set_size(vec2(1366.0, 768.0));
        window.play_to(tick);
        test(window);
    });
}

fn send(window: &mut Window, command: UiCommand) {
    window.app().send(command);
    window.settle();
}

#[test]
fn each_world_looks_as_its_reference_in_both_themes_and_languages() {
    let mut album = Album::default();
    for world in ["robots", "kara", "ants"] {
        on_a_laptop(world, 12, |window| {
            album.look(world, window);
            let mut settings = window.app().resource_mut::<Settings>();
            settings.follows_system_theme = false;
            settings.theme = Theme::Dark;
            settings.language = Some(Language::German);
            album.look(&format!("{world}-dark-german"), window);
        });
    }
    album.assert_unchanged();
}

#[test]
fn each_panel_and_dialog_looks_as_its_reference() {
    let mut album = Album::default();
    on_a_laptop("kara-tour", 6, |window| {
        // The dialog shows this path.
        window.app().resource_mut::<FilmSettings>().video_folder = Some(".".into());
        // A still has no estimate of its size, which would come at any moment.
        window.app().resource_mut::<FilmSettings>().container = Container::Still;
        for (name, command) in [
            ("settings", UiCommand::Settings),
            ("shortcuts", UiCommand::Shortcuts),
            ("study", UiCommand::Study),
            ("export", UiCommand::Film),
            ("presenting", UiCommand::Present),
            ("strip", UiCommand::Strip),
        ] {
            send(window, command);
            album.look(name, window);
            send(window, command);
        }
    });
    album.assert_unchanged();
}

#[test]
fn each_page_of_the_gallery_looks_as_its_reference() {
    let mut album = Album::default();
    on_a_laptop("kara", 0, |window| {
        // Not the scenes, whose cards show as much of a run as the computer has played in two seconds.
        for (name, page) in [
            ("class", "Mark a class"),
            ("tournament", "Tournament"),
            ("exercises", "Exercises"),
        ] {
            window.go_to_page(page);
            album.look(name, window);
        }
        window.click("1. Three steps");
        album.look("name", window);
        window.say_name("Anna");
        album.look("exercise", window);
        for label in ["New", "New state machine"] {
            window.click(label);
        }
        album.look("state-machine", window);
        window.go_to_page("Set exercises");
        window.click("New exercise: Kara");
        album.look("authoring", window);
    });
    album.assert_unchanged();
}

#[test]
fn one_tick_more_is_a_difference() {
    on_a_laptop("robots", 13, |window| {
        if std::env::var_os("GRIDARIUM_UPDATE_PICTURES").is_none() {
            assert!(reference::difference("robots", &window.picture()).is_some());
        }
    });
}
