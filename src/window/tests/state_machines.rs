//! The editor of state machines, used with the pointer alone.

use super::driver::{Window, with_window};
use crate::sim::clock;
use crate::worlds::kara::rules::automaton::{Automaton, file};
use crate::worlds::kara::rules::runner::Runner;
use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::kittest::Queryable;

impl Window {
    fn automaton(&mut self) -> Automaton {
        file::read(&self.app().code()).unwrap()
    }

    fn middle_of(&self, label: &str) -> Pos2 {
        self.0.get_by_label(label).rect().center()
    }

    /// The lit row and command, and the tick.
    fn lit_after(&mut self, key: Key) -> (usize, usize, u64) {
        self.press(Modifiers::NONE, key);
        self.0.run_steps(40);
        let spot = Runner::shown(self.world())
            .unwrap()
            .engine
            .automaton()
            .unwrap()
            .lit
            .unwrap();
        (spot.row.row, spot.command, clock(self.world()).tick)
    }
}

#[test]
fn a_machine_is_built_checked_saved_and_opened_again() {
    with_window("kara", |window, home| {
        window
            .app()
            .set("task", crate::sim::Value::Name("collect-leaves".into()));
        window.settle();
        for label in [
            "New",
            "New state machine",
            "+ Sensor",
            "On a leaf?",
            "+ Sensor",
            "Tree in front?",
            "+ Row",
            "Row 1: Add a command",
            "Pick up the leaf",
        ] {
            window.click(label);
        }
        assert!(window.shows("No row fits this case: On a leaf? no."));
        let [handle, stop] =
            ["Arrow from State 1", "State: Stop"].map(|label| window.middle_of(label));
        window.drag(&[handle, handle.lerp(stop, 0.5), stop]);
        for label in [
            "Row 2: Tree in front?",
            "+ Row",
            "Row 3: Add a command",
            "One step forward",
        ] {
            window.click(label);
        }
        assert!(!window.shows("No row fits") && !window.shows("can both fit"));

        window.click("Row 3: Tree in front?");
        assert!(window.shows("Rows 2 and 3 can both fit"));
        window.click("Undo");
        assert!(
            !window.shows("can both fit")
                && window.automaton().states[0].rows[2].commands.len() == 1
        );

        let before = window.automaton().states[1].place;
        window.drag(&[stop, stop - vec2(30.0, 0.0), stop - vec2(90.0, 0.0)]);
        assert!(window.automaton().states[1].place.x < before.x - 50.0);

        let built = window.automaton();
        window.click("Save the program as…");
        window.pick(home.join("mine.java"));
        assert!(window.shows("end the name in .kara") && !home.join("mine.java").exists());
        window.click("Save the program as…");
        window.pick(home.join("mine"));
        window.click("State: State 1");
        window.click("Delete this state");
        assert_eq!(window.automaton().states.len(), 1);

        window.app().open_source(home.join("mine.kara"));
        window.settle();
        assert_eq!(window.automaton(), built);
        window.click("Check");
        assert!(window.shows("Passed on 100 of 100"));
    });
}

#[test]
fn a_new_machine_leaves_the_users_program_alone() {
    with_window("kara", |window, _| {
        window.app().type_code("// mine");
        window.press(Modifiers::NONE, Key::R);
        for label in ["New", "New state machine", "+ State"] {
            window.click(label);
        }
        assert_eq!(window.automaton().states.len(), 3);
        window.click("Close: New state machine");
        assert_eq!(window.app().code(), "// mine");
    });
}

#[test]
fn the_debugger_steps_through_commands_and_rows() {
    with_window("kara-spiral", |window, _| {
        let steps =
            [Key::F7, Key::F7, Key::F7, Key::F9, Key::F8, Key::F8].map(|key| window.lit_after(key));
        assert_eq!(
            steps,
            [
                (0, 0, 0),
                (0, 1, 1),
                (0, 0, 2),
                (0, 1, 1),
                (0, 0, 2),
                (0, 0, 4)
            ]
        );
        window.click("Row 2: breakpoint");
        window.press(Modifiers::NONE, Key::Space);
        window.0.run_steps(100);
        assert_eq!(clock(window.world()).tick, 28);
        assert_eq!(window.lit_after(Key::F7), (1, 1, 29));
    });
}
