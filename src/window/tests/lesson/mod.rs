//! A lesson in the panels, as pupils and teachers go through it.

mod keeping;
mod model;
mod pupil;
mod teacher;
mod upgrading;

use super::driver::Window;
use crate::lessons::formats::hand_in::HandIn;
use crate::lessons::sheets::Pupil;
use crate::lessons::workbook::Workbook;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use std::path::{Path, PathBuf};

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

    pub(super) fn write_program(&mut self, code: &str) {
        self.app().type_code(code);
        self.press(Modifiers::NONE, Key::R);
    }

    /// In a map of the exercise's form, which is `width` cells wide.
    pub(super) fn click_cell(&mut self, map: &str, width: f32, (x, y): (f32, f32)) {
        let rect = self.0.get_by_role_and_label(Role::Image, map).rect();
        self.drag(&[rect.min + vec2(x + 0.5, y + 0.5) * rect.width() / width]);
    }

    pub(super) fn say_name(&mut self, name: &str) {
        self.type_into("First name and surname", name);
        let is_known = self.shows("That is me");
        self.click(if is_known { "That is me" } else { "Go on" });
    }

    /// From wherever the window is.
    fn become_pupil(&mut self, name: &str) {
        self.go_to_page("Exercises");
        let button = if self.shows("Choose your name…") {
            "Choose your name…"
        } else {
            "I am somebody else…"
        };
        self.click(button);
        self.say_name(name);
    }

    fn answer(&mut self, exercise: &str, code: &str) {
        self.go_to_page("Exercises");
        self.0
            .get_all_by_role_and_label(Role::Button, exercise)
            .next()
            .unwrap()
            .click();
        self.settle();
        self.write_program(code);
    }

    fn hand_in(&mut self, file: &Path) -> HandIn {
        self.go_to_page("Exercises");
        self.click("Hand in…");
        if self.shows("Hand in the present program") {
            self.click("Hand in the present program");
        }
        self.pick(file.into());
        HandIn::read(file).unwrap()
    }

    fn open_file(&mut self, file: impl Into<PathBuf>) {
        self.app().open_source(file);
        self.settle();
    }

    /// The programs in the dialog of earlier versions.
    fn history(&mut self, task: &str) -> Vec<String> {
        let name = self.app().resource::<Pupil>().0.clone().unwrap();
        let task = task.to_owned().try_into().unwrap();
        let history = self.app().resource::<Workbook>().history(&name, &task);
        history
            .into_iter()
            .map(|(_, answer)| answer.source.stored())
            .collect()
    }
}

/// Room for every card.
fn open_window(source: &str, home: &Path) -> Window {
    let mut window = Window::open(source, home);
    window.0.set_size(vec2(1280.0, 2200.0));
    window.settle();
    window
}

fn window_of(name: &str, home: &Path) -> Window {
    let mut window = open_window("kara", home);
    window.become_pupil(name);
    window
}

fn sources(hand_in: &HandIn) -> Vec<&str> {
    hand_in
        .programs
        .iter()
        .map(|program| program.source.text())
        .collect()
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

const COLLECT: &str = include_str!("../../../../assets/java/solutions/leaves.java");
const TUNNEL: &str = include_str!("../../../../assets/java/solutions/tunnel.java");
