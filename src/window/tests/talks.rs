//! From one click to a film, and a talk by the keys alone.

use super::driver::{Window, with_window};
use crate::document::catalog::Catalog;
use crate::document::entity::Document;
use crate::document::notice::Notice;
use crate::document::presentation::Presentation;
use crate::playback::playhead::Playback;
use crate::sim::{Params, Value};
use crate::text::Text;
use crate::ui::command::UiCommand;
use crate::ui::screen::Screen;
use crate::worlds::robots::rules::params::ROBOTS;
use bevy::prelude::State;
use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use std::path::PathBuf;

/// It waits at the seconds 1 and 2.
const TALK: &str = "world = 'robots'\n[view]\nspeed = 4\npinned = ['robots']\n\
    [[cue]]\ntick = 4\nstop = true\n[[cue]]\ntick = 8\nstop = true\n";

fn with_talk(test: impl FnOnce(&mut Window)) {
    let folder = tempfile::tempdir().unwrap();
    let scene = folder.path().join("1.toml");
    std::fs::write(&scene, TALK).unwrap();
    std::fs::write(folder.path().join("2.toml"), "world = 'kara'").unwrap();
    with_window(scene.to_str().unwrap(), |window, _| {
        window.press(Modifiers::NONE, Key::F11);
        test(window);
    });
}

impl Window {
    /// Returns the tick at which the talk comes to wait.
    fn click_on(&mut self, key: Key) -> u64 {
        self.press(Modifiers::NONE, key);
        while self.app().shown::<Playback>().is_playing {
            self.app().pass_frame();
        }
        self.settle();
        self.app().tick()
    }

    fn robots(&mut self) -> Value {
        self.world().resource::<Params>().value(&ROBOTS).clone()
    }
}

#[test]
fn a_talk_waits_at_its_stops_and_going_back_first_takes_back_what_was_tuned() {
    with_talk(|window| {
        assert_eq!(window.app().tick(), 0);
        let ticks = [Key::PageDown, Key::PageDown, Key::PageUp].map(|key| window.click_on(key));
        assert_eq!(ticks, [4, 8, 4]);

        let usual = window.robots();
        window.app().set("robots", Value::Number(3));
        window.app().set("robots", Value::Number(4));
        assert_eq!(
            (window.click_on(Key::PageUp), window.robots()),
            (4, usual.clone())
        );
        window.app().set("robots", Value::Number(5));
        assert_eq!(
            (window.click_on(Key::PageDown), window.robots()),
            (8, Value::Number(5))
        );

        assert_eq!((window.click_on(Key::PageUp), window.robots()), (4, usual));

        window.press(Modifiers::COMMAND, Key::PageDown);
        assert_eq!(window.app().shown::<Presentation>().cues, []);
    });
}

#[test]
fn a_slider_takes_only_its_own_keys_and_a_notice_waits_for_the_end_of_the_talk() {
    with_talk(|window| {
        window
            .app()
            .send(Notice::refusal(Text::same("Not for the projector")));
        window.0.get_by_role(Role::Slider).focus();
        window.settle();
        window.press(Modifiers::NONE, Key::ArrowRight);
        assert!(
            matches!(window.robots(), Value::Number(12..=20)),
            "{}",
            window.robots()
        );
        assert_eq!(window.click_on(Key::Space), 4);
        window.press(Modifiers::NONE, Key::Escape);
        assert_eq!(
            *window.app().resource::<State<Screen>>(),
            Screen::Presenting
        );
        assert!(!window.shows("Not for the projector"));
        window.press(Modifiers::NONE, Key::Escape);
        assert!(window.shows("Not for the projector"));
    });
}

#[test]
fn one_key_directs_a_film_of_the_length_set_and_undo_takes_it_back() {
    with_window("kara", |window, _| {
        window.press(Modifiers::SHIFT, Key::F2);
        while !window.app().shown::<Presentation>().has_stops() {
            window.settle();
        }
        assert!((window.wait_for_length() - 30.0).abs() < 0.01);
        window.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(window.app().shown::<Presentation>().cues, []);
    });
}

#[test]
fn the_directors_words_go_with_their_run_and_come_back_with_it() {
    fn told(window: &mut Window) -> Vec<u64> {
        let cues = &window.app().shown::<Presentation>().cues;
        cues.iter()
            .filter(|cue| cue.is_told && cue.kind.is_drawn())
            .map(|cue| cue.tick)
            .collect()
    }

    with_window("robots", |window, _| {
        window.press(Modifiers::SHIFT, Key::F2);
        while told(window).is_empty() {
            window.settle();
        }
        let all = told(window);
        window.press(Modifiers::NONE, Key::F2);
        window.app().send(UiCommand::Restart);
        assert_eq!(told(window), all);

        window.app().send(UiCommand::NewSeed);
        window.settle();
        assert_eq!(told(window), [0; 0]);
        assert!(window.shows("Direct it again"));
        window.app().send(UiCommand::Undo);
        assert_eq!(told(window), all);

        let middle = all[all.len() / 2];
        window.app().go_to(middle);
        window.app().set("strategy", Value::Name("sidestep".into()));
        assert_eq!(told(window), all[..=all.len() / 2]);
    });
}

#[test]
fn the_next_scene_after_a_preset_is_the_preset_after_it() {
    with_window("kara-maze", |window, _| {
        let presets = window.app().resource::<Catalog>().presets();
        let mut names = presets.iter().map(|preset| preset.name);
        names.find(|name| *name == "kara-maze");
        let next = names.next().map(PathBuf::from);
        window.press(Modifiers::NONE, Key::F11);
        window.press(Modifiers::COMMAND, Key::PageDown);
        assert_eq!(window.app().shown::<Document>().preset, next);
    });
}

#[test]
fn a_strip_without_room_for_its_ruler_still_draws() {
    with_window("robots", |window, _| {
        window.app().send(UiCommand::Strip);
        for width in (100..160).step_by(4) {
            window.0.set_size(egui::vec2(width as f32, 600.0));
            window.0.run_steps(2);
        }
        window.0.set_size(egui::vec2(1280.0, 720.0));
        window.settle();
        assert!(window.shows("Playhead"));
    });
}
