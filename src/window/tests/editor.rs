//! The code editor's tools and its undo.

use super::driver::{Window, with_window};
use crate::document::catalog::Catalog;
use crate::document::requests::TabRequest;
use crate::sim::Value;
use crate::ui::settings::Settings;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

impl Window {
    fn click_into_code(&mut self) {
        let code = self.0.get_by_role_and_label(Role::TextInput, "Code").rect();
        self.drag(&[code.min + vec2(30.0, 6.0)]);
    }
}

#[test]
fn redo_works_until_the_text_changes() {
    with_window("kara", |window, _| {
        window.type_into("Code", "kara.move();");
        let typed = window.app().code().to_owned();
        window.press(Modifiers::COMMAND, Key::Z);
        assert_ne!(window.app().code(), typed);
        window.click_into_code();
        window.0.run_steps(80);
        window.press(Modifiers::COMMAND, Key::Y);
        assert_eq!(window.app().code(), typed);

        window.press(Modifiers::COMMAND, Key::Z);
        window.0.event(Event::Text("x".into()));
        window.settle();
        window.press(Modifiers::COMMAND, Key::Y);
        assert_ne!(window.app().code(), typed);
    });
}

#[test]
fn undo_after_another_world_takes_back_only_the_indent() {
    with_window("kara", |window, _| {
        window.type_into("Code", "kara.move();");
        for world in ["robots", "kara"] {
            let world = window.app().resource::<Catalog>().world(world).unwrap();
            window.app().send(TabRequest::ShowWorld(world));
            window.0.run_steps(2);
        }
        window.click_into_code();
        window.press(Modifiers::COMMAND, Key::A);
        window.press(Modifiers::NONE, Key::Tab);
        assert_eq!(window.app().code(), "  kara.move();");
        window.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(window.app().code(), "kara.move();");
    });
}

#[test]
fn the_editor_comments_finds_grows_and_explains() {
    with_window("kara", |window, _| {
        window.type_into("Code", "kara.move();\nkara.turnLeft();");
        assert!(window.shows("A quarter turn to the left."));
        window.press(Modifiers::COMMAND, Key::A);
        window.press(Modifiers::COMMAND, Key::Slash);
        assert_eq!(window.app().code(), "// kara.move();\n// kara.turnLeft();");
        window.press(Modifiers::COMMAND, Key::Plus);
        assert_eq!(window.app().resource::<Settings>().editor_size, 14);
        window.press(Modifiers::COMMAND, Key::F);
        window.0.event(Event::Text("KARA".into()));
        window.press(Modifiers::NONE, Key::Enter);
        assert!(window.shows("2 of 2"));
    });
}

#[test]
fn the_rule_is_debugged_for_the_selected_robot_and_checked_beside_the_strategies() {
    with_window("robots", |window, _| {
        assert!(!window.shows("Commands"));
        window
            .app()
            .set("strategy", Value::Name("classic-java".into()));
        window.settle();
        let robot = crate::sim::testing::cells_of(
            window.world(),
            &crate::worlds::robots::rules::pieces::ROBOT,
        )[2];
        window.drag_cells(&[(robot.x, robot.y)]);
        window.click("Code 16");
        window.press(Modifiers::NONE, Key::Space);
        window.0.run_steps(30);
        assert!(
            window.shows(&format!("x = {}", robot.x))
                && window.shows("step(), line 16")
                && window.app().tick() == 0
        );
        window.click("Check");
        assert!(window.shows("of 550. The built-in strategies reach: Classic"));
    });
}
