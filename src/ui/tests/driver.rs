//! The panels in a harness, with a hand that clicks, drags and types.

use super::*;
use std::time::Duration;

/// With this in the world a frame does not wait for a brain, as in the real window.
#[derive(bevy::prelude::Resource)]
pub(super) struct Hasty;

pub(super) struct Window(pub Harness<'static, (World, Desk)>);

impl Window {
    pub fn open(source: &str, home: &Path) -> Self {
        let mut world = World::new();
        let document = Scene::open(source.as_ref()).unwrap().build().unwrap();
        let mut desk = Desk::new(&mut world, document, Home::within(home), Language::English).unwrap();
        desk.player.playing = false;
        let frame = |ui: &mut Ui, (world, desk): &mut (World, Desk)| {
            let deadline =
                if world.contains_resource::<Hasty>() { Deadline::after(Duration::ZERO) } else { Deadline::Never };
            desk.advance(world, 0.05, deadline);
            show(ui, desk, world);
            desk.catch_up(world);
        };
        let mut window = Self(
            Harness::builder().with_size([1280.0, 1100.0]).with_step_dt(0.02).build_ui_state(frame, (world, desk)),
        );
        window.settle();
        window
    }

    pub fn settle(&mut self) {
        self.0.run_steps(4);
        while !self.desk().tasks.is_empty() {
            self.0.step();
        }
        self.0.run_steps(2);
    }

    pub fn desk(&mut self) -> &mut Desk {
        &mut self.0.state_mut().1
    }

    pub fn world(&self) -> &World {
        &self.0.state().0
    }

    pub fn click(&mut self, label: &str) {
        self.0.get_by_role_and_label(Role::Button, label).click();
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn drag(&mut self, points: &[Pos2]) {
        self.stroke(points);
        self.settle();
    }

    /// Presses at the first point and lets go at the last.
    pub fn stroke(&mut self, points: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = points.iter().copied().map(Event::PointerMoved);
        for event in [Event::PointerMoved(points[0]), button(points[0], true)]
            .into_iter()
            .chain(moves)
            .chain([button(points[points.len() - 1], false)])
        {
            self.0.event(event);
            self.0.step();
        }
    }

    pub fn drag_cells(&mut self, cells: &[(i32, i32)]) {
        let projection = self.desk().hand.projection.unwrap();
        self.drag(&cells.iter().map(|(x, y)| projection.cell_rect(Cell::new(*x, *y)).center()).collect::<Vec<_>>());
    }

    pub fn type_number(&mut self, label: &str, number: &str) {
        self.0.get_by_role_and_label(Role::SpinButton, label).focus();
        self.settle();
        self.0.event(Event::Text(number.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn play_to(&mut self, tick: u64) {
        self.desk().scrub(tick);
        self.settle();
    }

    pub fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }
}

pub(super) fn with_window(source: &str, test: impl FnOnce(&mut Window, &Path)) {
    let home = tempfile::tempdir().unwrap();
    test(&mut Window::open(source, home.path()), home.path());
}
