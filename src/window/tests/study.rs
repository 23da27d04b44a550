//! The Study panel, used with the mouse.

use super::app::TestApp;
use super::driver::{Window, with_window};
use crate::document::parameter_map::ParameterMap;
use crate::document::presentation::Presentation;
use crate::document::requests::TabRequest;
use crate::sim::testing::{checked_tick, spec, stat, world_of};
use crate::sim::{Params, Value};
use crate::ui::command::UiCommand;
use crate::worlds::kara::rules::KARA_WORLD;
use crate::worlds::robots::rules::ROBOT_WORLD;
use crate::worlds::robots::rules::params::ROBOTS;
use egui::accesskit::Role;
use egui::vec2;
use egui_kittest::kittest::Queryable;
use std::sync::Arc;

/// The last of its counts does not fit on the map.
const HALL: &str = r#"
version = 1
world = "robots"

[parameters]
width = 12
height = 10
robots = 1
endless = true

[study]
figure = "deliveries"
ticks = 30
seeds = 3
vary = [{ key = "robots", values = [1, 4, 8, 500] }]
"#;

fn with_study(test: impl FnOnce(&mut Window, &std::path::Path)) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.toml");
    std::fs::write(&path, HALL).unwrap();
    with_window(path.to_str().unwrap(), |window, home| {
        window.click("Study");
        test(window, home);
    });
}

fn map_of(app: &TestApp) -> Arc<ParameterMap> {
    app.shown::<Presentation>().study.clone().unwrap()
}

fn robots(window: &Window) -> u32 {
    window.world().resource::<Params>().number(&ROBOTS)
}

fn deliveries_of_a_single_run(seed: u64, robots: u32) -> f64 {
    let settings: [(&str, &dyn ToString); 4] = [
        ("width", &12),
        ("height", &10),
        ("robots", &robots),
        ("endless", &true),
    ];
    let mut world = world_of(spec(&ROBOT_WORLD, seed, &settings));
    for _ in 0..30 {
        checked_tick(&mut world);
    }
    stat(&world, "deliveries").as_f64().unwrap()
}

#[test]
fn a_map_has_the_means_of_single_runs_and_says_why_a_point_is_missing() {
    with_study(|window, _| {
        window.click("Measure and draw");
        let map = map_of(window.app());
        for (point, robots) in [1, 4, 8].into_iter().enumerate() {
            let sum: f64 = (1..=3)
                .map(|seed| deliveries_of_a_single_run(seed, robots))
                .sum();
            assert!(
                (map.reading(point).unwrap().mean - sum / 3.0).abs() < 0.01,
                "{robots}"
            );
        }
        assert!(map.reading(3).is_none() && window.shows("builds no world"));
        assert!(window.shows("Best in the chart: Robots 8"));
    });
}

#[test]
fn a_click_on_the_map_applies_that_setting() {
    with_study(|window, _| {
        window.click("Measure and draw");
        let chart = window.0.get_by_label("Map of parameters").rect();
        let applied: std::collections::BTreeSet<u32> = (1..40)
            .map(|step| {
                window.drag(&[chart.lerp_inside(vec2(step as f32 / 40.0, 0.5))]);
                robots(window)
            })
            .collect();
        assert_eq!(Vec::from_iter(applied), [1, 4, 8]);
    });
}

#[test]
fn a_map_is_saved_exported_and_undone_and_belongs_to_its_own_world() {
    with_study(|window, home| {
        window.click("Measure and draw");
        let map = map_of(window.app());
        let path = home.join("measured.toml");
        window.app().save_as(&path);
        assert_eq!(map_of(&TestApp::open(&path, home)), map);

        window.click("Table…");
        window.pick(home.join("map.csv"));
        let table = std::fs::read_to_string(home.join("map.csv")).unwrap();
        assert_eq!(table.lines().count(), 5, "{table}");
        window.click("Picture…");
        window.pick(home.join("map.png"));
        assert!(
            std::fs::read(home.join("map.png"))
                .unwrap()
                .starts_with(b"\x89PNG")
        );

        window.app().send(TabRequest::ShowWorld(&KARA_WORLD));
        window.settle();
        assert!(window.shows("Measure and draw") && !window.shows("Map of parameters"));
        window.app().send(TabRequest::ShowWorld(&ROBOT_WORLD));
        window.app().send(UiCommand::Undo);
        assert!(!map_of(window.app()).is_measured());
        window.app().send(UiCommand::Redo);
        assert_eq!(map_of(window.app()), map);
    });
}

#[test]
fn the_list_of_parameters_opens_after_a_measurement() {
    with_study(|window, _| {
        window.click("Measure and draw");
        window
            .0
            .get_by_role_and_label(Role::ComboBox, "Parameter 2")
            .click();
        window.settle();
        window.click("Diagonal steps");
        window.click("Measure and draw");
        let map = map_of(window.app());
        assert_eq!(map.axes[1].values, [Value::Flag(false), Value::Flag(true)]);
        assert_eq!(map.points.len(), 8);
    });
}

#[test]
fn the_search_hands_its_winner_to_the_running_world() {
    with_study(|window, _| {
        window.click("Find the best");
        assert!(window.shows("% better than Robots 1"));
        window.click("Measure and draw");
        assert!(!window.shows("Best in the chart"));
        window.click("Use this setting");
        assert!(
            deliveries_of_a_single_run(0, robots(window)) > 3.0 * deliveries_of_a_single_run(0, 1)
        );
    });
}

#[test]
fn a_map_says_when_the_world_is_no_longer_the_one_that_was_measured() {
    with_study(|window, _| {
        window.click("Measure and draw");
        window.app().send(UiCommand::NewSeed);
        window.type_number("Robots", "3");
        assert!(!window.shows("was measured"));
        window.app().set("diagonal", Value::Flag(false));
        window.settle();
        assert!(window.shows("This was measured with Diagonal steps"));
        let occupancy = window.world().resource::<crate::sim::Occupancy>();
        let is_bare = |cell: &_| occupancy.top_down(*cell).next().is_none();
        let cell = occupancy.size().cells().find(is_bare).unwrap();
        window.app().paint("barrier", cell);
        window.settle();
        assert!(window.shows("The map has been changed"));
    });
}
